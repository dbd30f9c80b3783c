// Keeps the same text in view when a preview loads a page again. It goes by the text itself, since
// what is added above moves every offset, and changes the numbers and the names of the sections.
const BLOCKS = ".edition :is(h1, h2, h3, h4, h5, h6, p, li, dt, dd, pre, tr, summary, img, .drawing, .equation)";

function shownBlocks() {
  return [...document.querySelectorAll(BLOCKS)].filter(
    (block) => block.getClientRects().length && !block.closest("nav, details:not([open]) > :not(summary)") && !block.querySelector(BLOCKS));
}

// Less the numbers of sections and figures.
function wordsOf(block) {
  const number = block.querySelector(".number, .caption > b:first-child")?.textContent ?? "";
  return (block.alt ?? block.textContent.replace(number, "")).slice(0, 300);
}

// Returns where the text at `index` stands in the new list. Of several alike, it is the one with the
// longest run of the same neighbours.
function twinOf(index, before, after) {
  let best = { at: -1, run: 0 };
  after.forEach((words, at) => {
    if (words !== before[index]) return;
    let run = 1;
    for (const step of [-1, 1]) {
      for (let far = step; index + far in before && before[index + far] === after[at + far]; far += step) run++;
    }
    if (run > best.run) best = { at, run };
  });
  return best;
}

function storePlace(page) {
  const blocks = shownBlocks(), folds = [...document.querySelectorAll(".edition details")];
  if (!blocks.length) return; // the page is away for now, and its place waits for it
  const boxes = blocks.map((block) => block.getBoundingClientRect());
  const line = document.querySelector(".bar")?.getBoundingClientRect().bottom ?? 0;
  const place = {
    words: blocks.map(wordsOf),
    tops: boxes.map((box) => Math.round(box.top)),
    first: boxes.findIndex((box) => box.bottom > Math.max(line, 0)),
    y: scrollY,
    folds: folds.map(wordsOf),
    open: folds.flatMap((fold, index) => (fold.open ? [index] : [])),
  };
  try {
    sessionStorage.setItem(page, JSON.stringify(place));
  } catch {} // the storage is full, and the new page matters more than the place
}

function scrollToPlace({ words, tops, first, y }) {
  const blocks = shownBlocks(), now = blocks.map(wordsOf);
  const isAlone = (index) => [words, now].every((list) => list.filter((text) => text === words[index]).length === 1);
  const indexes = [...words.keys()];
  const inView = indexes.filter((index) => index >= first && tops[index] < innerHeight);
  const byRun = inView.map((index) => ({ index, ...twinOf(index, words, now) })).sort((one, other) => other.run - one.run);
  // If all that was in view has been rewritten, the nearest text that has not stays where it was.
  const nearest = () => indexes.sort((one, other) => Math.abs(tops[one]) - Math.abs(tops[other])).find(isAlone);
  const index = inView.find(isAlone) ?? (byRun[0]?.run ? byRun[0].index : nearest());
  const twin = blocks[twinOf(index, words, now).at];
  scrollTo({ top: twin && y ? scrollY + twin.getBoundingClientRect().top - tops[index] : y, behavior: "instant" });
}

function restorePlace(page) {
  const place = JSON.parse(sessionStorage.getItem(page));
  if (!place || !document.querySelector(".edition")) return;
  sessionStorage.removeItem(page);
  const folds = [...document.querySelectorAll(".edition details")], now = folds.map(wordsOf);
  const open = place.open.map((index) => {
    const { at } = twinOf(index, place.folds, now);
    return at < 0 && now.length === place.folds.length ? index : at; // its own text was changed
  });
  // The page may have opened others, which stand where these stood.
  folds.forEach((fold, index) => (fold.open = open.includes(index)));
  const restore = () => scrollToPlace(place);
  restore();
  // Again once the fonts are in, and after the browser and the page have tried their own ways.
  addEventListener("load", () => document.fonts.ready.then(() => {
    restore();
    requestAnimationFrame(restore);
  }));
}
