// Keeps the address and the browser's history in step with the reader.
// Each entry of the history has a key, under which its place is remembered. A browser's own memory
// is of no use: it is in pixels, which another view moves, and it loses to the address's fragment.
const newKey = () => Math.random().toString(36).slice(2);
let key;
// Where the page was last put: the id that the address names, the place, and how far down that was.
// These hold until the reader scrolls, so that a round of changes of view ends where it began.
let rest;
// The visit as it was last measured. When the window's width changes, it is too late to measure.
let latest;

function restAt(id, place = measurePlace(view)) {
  rest = { id, place, y: scrollY };
  markInGuide(targetOf(id)?.closest(".pair") ?? pairInView());
}

const hasMoved = () => Math.abs(scrollY - rest.y) > 2;

function visitNow(language = view) {
  const id = hasMoved() ? headingOf(pairInView()).id : rest.id;
  const place = hasMoved() ? measurePlace(language) : rest.place;
  return { key, view, id, place, y: scrollY, folds: openFolds(), time: Date.now() };
}

function addressOf(visit) {
  if (!visit.id && view === browserLanguage()) return location.href.split("#")[0];
  const id = (targetOf(visit.id) ?? headingOf(pairs[0])).id;
  return new URL(fragmentFor(id, shownView()), location.href).href;
}

// Safari throws an error at the 101st change of the history in 30 seconds. After 40, each waits a second.
let recentWrites = [];
let waitingWrite;

function keepVisit() {
  const visit = (latest = visitNow());
  remember(key, visit);
  const address = addressOf(visit);
  const isWritten = history.state?.key === key && history.state.view === view && address === location.href;
  if (isWritten) return;

  const now = Date.now();
  recentWrites = recentWrites.filter((time) => now - time < 30000);
  clearTimeout(waitingWrite);
  if (recentWrites.length >= 40 && now - recentWrites.at(-1) < 1000) {
    waitingWrite = setTimeout(keepVisit, 1000);
    return;
  }
  recentWrites.push(now);
  history.replaceState(visit, "", address);
}

function goTo(id) {
  const target = targetOf(id);
  markFollowed(id);
  if (target) {
    unfoldAround(target);
    (target.closest(".equation") ?? target).scrollIntoView();
  }
  restAt(id);
}

function resume(visit) {
  showView(visit.view);
  markFollowed(visit.id);
  if (returnTo(visit.place)) restAt(visit.id, visit.place);
  else goTo(visit.id);
}

// Shows the entry of the history that the browser is at, be it an old or a new one.
function arrive() {
  history.scrollRestoration = "manual";
  const visit = earlierVisit();
  key = visit?.key ?? newKey();
  if (visit) {
    resume(visit);
  } else {
    const named = readFragment(location.hash);
    showView(named.view ?? view);
    goTo(named.id);
  }
  keepVisit();
}

function changeView(wanted) {
  const visit = visitNow(wanted);
  remember("choice", { view: wanted, time: Date.now() });
  resume({ ...visit, view: wanted, id: visit.id || headingOf(pairs[0]).id });
  keepVisit();
}

// The link by which each entry was left, so that the keyboard goes on from it after Back.
const leftBy = new Map();

function follow(link) {
  const named = readFragment(link.hash);
  history.pushState(null, "", link.href);
  recentWrites.push(Date.now());
  leftBy.set(key, link);
  key = newKey();
  if (link.matches(".other, .both")) showView(named.view);
  goTo(named.id);
  keepVisit();

  const target = targetOf(named.id);
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented) return;
  keepVisit();
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (opensElsewhere || !link.getAttribute("href").startsWith("#")) return;
  // In this order, the browser follows the link itself if it refuses a new entry.
  follow(link);
  event.preventDefault();
});

for (const input of all(".switch input")) {
  input.addEventListener("change", () => changeView(input.id.slice("show-".length)));
}

let scrollPause;
addEventListener("scroll", () => {
  latest = visitNow();
  if (hasMoved()) markInGuide(pairInView());
  clearTimeout(scrollPause);
  scrollPause = setTimeout(keepVisit, 120);
}, { passive: true });

// A phone is turned, or a window is narrowed. If a margin changes, the browser leaves the page at
// the same offset, where other text now stands.
let width = document.documentElement.clientWidth;
addEventListener("resize", () => {
  if (width === document.documentElement.clientWidth) return;
  width = document.documentElement.clientWidth;
  if (isScrolledTo(latest.y)) resume(latest);
});

addEventListener("popstate", () => {
  // An address that was typed may have moved the page already. Back and Forward have not.
  if (history.state?.key) remember(key, visitNow());
  arrive();
  const link = leftBy.get(key);
  if (link && isInSight(link)) link.focus({ preventScroll: true });
});
// A reload that meets a change of address loses the entry's state, and from a disk it may lose the
// storage. So the address now stays as it is, and the entry itself gets the place.
addEventListener("beforeunload", () => {
  clearTimeout(scrollPause);
  clearTimeout(waitingWrite);
  history.replaceState(visitNow(), "");
});
addEventListener("pagehide", () => remember(key, visitNow()));
// The browser kept the whole page, and the view may have been changed on another since.
addEventListener("pageshow", (event) => event.persisted && arrive());
