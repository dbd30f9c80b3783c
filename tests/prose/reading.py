"""What a reader sees of a page's prose, in forms that are easy to compare."""

from tests.support import edition_text, page_in, text_of


def words(language="en", folder="out"):
    """The text below the title."""
    return edition_text(page_in(folder), language).removeprefix("Title").strip()


def html(selector="main section > :not(h1, .tools)"):
    """The markup below the title, with each formula as <m>its spoken text</m>."""
    page = page_in()
    for later_part in page.select("wbr + .formula, wbr:has(+ .formula)"):
        later_part.extract()
    for formula in page.select(".formula"):
        formula.string = formula.svg["aria-label"]
        formula.name, formula.attrs = "m", {}
    return "".join(map(str, page.select(selector))).replace("\n", " ").strip()


def items(page=None):
    """Each list item's depth, the marker that a browser shows for it, and its own words."""
    found = []
    for item in (page or page_in()).select("main section li"):
        if item.find_parent(class_=["footnotes", "contents"]):
            continue
        own = [part for part in item.children if part.name not in ("ol", "ul")]
        found.append((len(item.find_parents("li")), _marker(item), text_of(*own)))
    return found


def _marker(item):
    if "list-style-type" in item.get("style", ""):
        return item["style"].split("'")[1].strip()
    if item.parent.name == "ul":
        return "-"
    return f"{int(item.parent.get('start', 1)) + len(item.find_previous_siblings('li'))}."
