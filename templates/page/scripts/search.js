// The search on a course's index. Its data is in the page, since a page on disk may fetch nothing.
const RESULTS_AT_ONCE = 20;
const SNIPPET_BEFORE = 50;
const SNIPPET_LENGTH = 180;
// Enough to rank a section by. One letter may occur thousands of times in it.
const MOST_HITS = 30;
const IN_WORD = /[\p{L}\p{N}]/u;

// Folding makes İ, I, ı and i one letter, and takes the marks off ç, ğ, ö, ş, ü, â and their like.
// Each character stays one character, so a place in the folded text is that place in the text.
const plainSigns = new Map(Object.entries({ "ı": "i", "’": "'", "‘": "'", "−": "-", "–": "-" }));

// Each is lowered by itself, since Σ would become ς at a word's end and σ within it.
function foldedSign(sign) {
  if (!plainSigns.has(sign)) plainSigns.set(sign, sign.normalize("NFD")[0].toLowerCase());
  return plainSigns.get(sign);
}

const folded = (text) => text.replace(/[^\0-\x7f]/g, foldedSign).toLowerCase();

let handouts;
const sectionsByLanguage = new Map();

// Returns the sections that a reader of this language gets. They are read only once they are needed.
function sectionsIn(wanted) {
  handouts ??= JSON.parse(document.getElementById("search-data").textContent);
  if (!sectionsByLanguage.has(wanted)) {
    const sections = handouts.flatMap(({ folder, sections: own }) => {
      const language = wanted in own ? wanted : Object.keys(own)[0];
      const title = own[language][0].heading;
      return own[language].map(({ id, heading, text }) => ({
        folder, language, id, title,
        heading: { text: heading, folded: folded(heading) },
        body: { text, folded: folded(text) },
      }));
    });
    sectionsByLanguage.set(wanted, sections);
  }
  return sectionsByLanguage.get(wanted);
}

// Returns the words that were typed, less the quotes and commas around them.
function wordsOf(query) {
  const typed = query.normalize("NFC").replace(/\u0307/g, "").split(/\s+/);
  const words = typed.map((word) => word.replace(/^["“”'‘’(]+|["“”'‘’),.;:?!]+$/g, "") || word);
  return [...new Set(words)].filter(Boolean).map((text) => ({ text, folded: folded(text) }));
}

// Returns where a word is in a passage. It counts for more at the start of a word, which suits
// Turkish suffixes, and where it has the very letters that were typed: sınır is not sinir.
function hitsOf(word, passage, language) {
  const hits = [];
  const typed = word.text.toLocaleLowerCase(language);
  let start = passage.folded.indexOf(word.folded);
  while (start >= 0 && hits.length < MOST_HITS) {
    const end = start + word.folded.length;
    const startsWord = !IN_WORD.test(passage.text[start - 1] ?? "");
    const isAsTyped = passage.text.slice(start, end).toLocaleLowerCase(language) === typed;
    hits.push({ start, end, weight: 1 + (startsWord ? 8 : 0) + (isAsTyped ? 4 : 0) });
    start = passage.folded.indexOf(word.folded, end);
  }
  return hits;
}

const bestOf = (hits) => hits.reduce((best, hit) => (hit.weight > best.weight ? hit : best), { weight: 0 });

function scoreOf(section, words) {
  let score = 0;
  for (const word of words) {
    const inHeading = bestOf(hitsOf(word, section.heading, section.language)).weight;
    const inBody = hitsOf(word, section.body, section.language);
    score += Math.max(inHeading && inHeading + 3, bestOf(inBody).weight) + inBody.length / MOST_HITS;
  }
  const phrase = words.map((word) => word.folded).join(" ");
  return score + (words.length > 1 && has(section, phrase) ? 8 : 0);
}

const has = (section, text) => section.heading.folded.includes(text) || section.body.folded.includes(text);

// Returns the sections that have all the words: the best first, and else in the course's order.
function sectionsWith(words, language) {
  return sectionsIn(language)
    .filter((section) => words.every((word) => has(section, word.folded)))
    .map((section) => ({ section, score: scoreOf(section, words) }))
    .sort((one, other) => other.score - one.score)
    .map(({ section }) => section);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Returns a text as nodes, with the words marked. None of it is ever read as HTML.
function marked(text, words, language) {
  const passage = { text, folded: folded(text) };
  const hits = words.flatMap((word) => hitsOf(word, passage, language));
  const nodes = [];
  let done = 0;
  for (const { start, end } of hits.sort((one, other) => one.start - other.start)) {
    if (end <= done) continue;
    nodes.push(text.slice(done, start), element("mark", {}, text.slice(Math.max(start, done), end)));
    done = end;
  }
  return [...nodes, text.slice(done)];
}

// Returns the text around the phrase, or else around the best hit, cut between words.
function snippetOf({ body, language }, words) {
  const phrase = words.length > 1 ? body.folded.indexOf(words.map((word) => word.folded).join(" ")) : -1;
  const hit = phrase >= 0 ? phrase : bestOf(words.flatMap((word) => hitsOf(word, body, language))).start ?? 0;
  let start = Math.max(hit - SNIPPET_BEFORE, 0);
  const firstSpace = body.text.indexOf(" ", start - 1);
  if (start > 0 && firstSpace >= 0 && firstSpace < hit) start = firstSpace + 1;
  let end = start + SNIPPET_LENGTH;
  const lastSpace = body.text.lastIndexOf(" ", end);
  if (end < body.text.length && lastSpace > hit) end = lastSpace;
  return (start > 0 ? "… " : "") + body.text.slice(start, end) + (end < body.text.length ? " …" : "");
}

const addressOf = (section) => `${encodeURIComponent(section.folder)}/index.html${fragmentFor(section.id, view)}`;

function resultFor(section, words) {
  const { heading, language, title } = section;
  const link = element("a", { href: addressOf(section) }, ...marked(heading.text, words, language));
  // The view may be changed while the results are shown.
  for (const kind of ["focus", "pointerdown"]) link.addEventListener(kind, () => (link.href = addressOf(section)));
  const handout = section.id === language ? [] : [" ", element("span", { className: "handout" }, title)];
  const snippet = element("p", {}, ...marked(snippetOf(section, words), words, language));
  return element("li", { lang: language }, link, ...handout, snippet);
}

function startSearch(form) {
  const [input, status, list, more] = ["input", "[role=status]", "ol", "button"].map((query) => form.querySelector(query));
  const language = form.closest(".edition").lang;
  let words = [];
  let found = [];

  function showMore() {
    const next = found.slice(list.children.length, list.children.length + RESULTS_AT_ONCE);
    list.append(...next.map((section) => resultFor(section, words)));
    more.hidden = list.children.length === found.length;
  }

  function search() {
    words = wordsOf(input.value);
    found = words.length ? sectionsWith(words, language) : [];
    const message = [form.dataset.none, form.dataset.one][found.length] ?? form.dataset.many;
    status.textContent = words.length ? message.replace("#", found.length) : "";
    list.replaceChildren();
    showMore();
  }

  input.addEventListener("input", search);
  more.addEventListener("click", () => {
    const shown = list.children.length;
    showMore();
    list.children[shown].querySelector("a").focus();
  });
  // On a phone, this also puts away the keyboard, which hides the results.
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    list.querySelector("a")?.focus();
  });
  form.addEventListener("keydown", (event) => {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const stops = [input, ...list.querySelectorAll("a"), ...(more.hidden ? [] : [more])];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      stops[stops.indexOf(event.target) + step]?.focus();
      event.preventDefault();
    } else if (event.key === "Escape") {
      input.value = "";
      search();
      input.focus();
    }
  });
  // After Back, the browser puts the words into the field again, without an event.
  addEventListener("pageshow", (event) => event.persisted || setTimeout(() => input.value && !words.length && search()));
  form.hidden = false;
}

document.querySelectorAll("form.search").forEach(startSearch);
