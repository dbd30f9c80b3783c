"""Checks that run inside a page, and so in any browser."""

# From within each section, through every change of view: the sections whose place was lost.
LOST_PLACES = """(() => {
  const pairs = [...document.querySelectorAll(".pair")], lost = [];
  const top = (element) => element.getBoundingClientRect().top;
  const choose = (view) => document.getElementById("show-" + view).click();
  for (const pair of pairs.slice(1, -1)) {
    choose("en");
    const [heading, block = heading] = pair.querySelector(".edition[lang=en]").children;
    scrollBy(0, top(block) - 60);
    for (const view of ["both", "tr", "en", "tr", "both", "en"]) {
      choose(view);
      const box = pair.getBoundingClientRect();
      if (box.top > 120 || box.bottom < 60) lost.push(pair.id + " " + view);
    }
  }
  return pairs.length > 10 ? lost : ["too few sections"];
})()"""

SHOWN_LANGUAGES = """[...document.querySelectorAll(".opening")]
  .filter((edition) => edition.offsetParent).map((edition) => edition.lang)"""

# The section just below the bar, by its name in the page's first language.
SECTION_IN_VIEW = """[...document.querySelectorAll(".pair")]
  .findLast((pair) => pair.getBoundingClientRect().top < 125).id.replace(/^both-..-/, "")"""
