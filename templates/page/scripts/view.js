// Showing a view, and carrying it in the links: to this page, to the course's others, and to the PDF.
const idOf = (link) => readFragment(link.hash).id;
const linksWithin = all(".edition a[href^='#']:not(.other, .both), .guide a[href^='#']");
const linksToPages = all("a[href*='index.html#']:not([href*=':'])");
const linkIds = new Map([...linksWithin, ...linksToPages].map((link) => [link, idOf(link)]));

function showView(wanted) {
  view = wanted;
  nameView();
  if (PAGE_LANGUAGES.length > 1) byId("show-" + view).checked = true;

  for (const link of linksWithin) {
    link.setAttribute("href", (shownView() === "both" ? "#both-" : "#") + linkIds.get(link));
  }
  for (const link of linksToPages) {
    link.setAttribute("href", link.getAttribute("href").split("#")[0] + fragmentFor(linkIds.get(link), view));
  }
  // The page above a class's sheets leads to them by a form.
  for (const form of all("form[data-target*='#']")) {
    form.dataset.target = "index.html" + fragmentFor(form.closest(".edition").lang, view);
  }
  const start = shownLanguage() === PAGE_LANGUAGES[0] ? "" : "#nameddest=" + shownLanguage();
  for (const link of all(".pdf-link")) link.href = "report.pdf" + start;
}

// Returns the elements of the text that have this id or its translation, with its own first.
function namedBy(id) {
  const ids = new Set([id, ...PAGE_LANGUAGES.map((language) => translatedId(id, language))]);
  return [...ids].map(byId).filter((element) => element?.closest(".edition"));
}

// Returns the element to show for an id. One that only a hidden language has gives its section.
function targetOf(id) {
  const named = namedBy(id);
  const shown = named.find((element) => isShown(element.closest(".edition")));
  return shown ?? (named.length ? headingOf(named[0].closest(".pair")) : undefined);
}

// Returns what an address calls a section in this view. The opening goes by its language alone.
function headingOf(pair) {
  const edition = pair.querySelector(`.edition[lang=${shownLanguage()}]`);
  const isOpening = edition.matches(".opening") && shownView() !== "both";
  return isOpening ? edition : edition.querySelector("h1, h2, h3, h4, h5, h6");
}

function markFollowed(id) {
  for (const element of all(".followed")) element.classList.remove("followed");
  // The second line of an equation has only an empty mark of its own.
  for (const element of namedBy(id)) (element.closest(".equation") ?? element).classList.add("followed");
}
