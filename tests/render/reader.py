"""What a reader does with a page in the browser, and sees of it."""

from tests.render.scripts import SECTION_IN_VIEW, SHOWN_LANGUAGES

VIEWS = {"tr": ["tr"], "en": ["en"], "both": ["tr", "en"]}


def shown_languages(page):
    return page.evaluate(SHOWN_LANGUAGES)


def section_in_view(page):
    return page.evaluate(SECTION_IN_VIEW)


def top_of(element):
    return element.bounding_box()["y"]


def scroll_to(element, height=300):
    """Scrolls until the element stands this far from the top of the window."""
    element.evaluate(f"element => scrollBy(0, element.getBoundingClientRect().top - {height})")


def link_to(page, name):
    """Returns the first link in the text whose address ends in this name."""
    return page.locator(f".edition p a[href$='{name}']:visible").first


def choose(page, view):
    """Clicks where the switch shows this view. That is a radio button, or else a link."""
    box = page.locator(f"#show-{view}").evaluate("input => input.getBoundingClientRect().toJSON()")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
