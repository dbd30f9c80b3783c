"""Where each link leads: to a name on the page, to the web, or to another handout of the course."""

import re
from urllib.parse import quote, unquote

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from report.handout.folder import PROSE_ENDINGS
from report.prose.labels import anchor, unknown_name
from report.prose.page import Page
from report.support.places import Place
from report.support.text import quoted

_OUTSIDE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.\s-]*:", re.IGNORECASE)


def resolve_links(page: Page) -> None:
    mistakes = []
    opened: list[Token] = []
    for link, place in page.walk("link_open", "link_close"):
        if link.type == "link_close":
            link.hidden = opened.pop().hidden
            continue
        try:
            address = _address(page, str(link.attrs["href"]), place)
        except ValueError as error:
            mistakes.append((place, str(error)))
            address = ""
        link.attrs["href"] = address
        link.hidden = not address or bool(opened)  # a link cannot hold another
        opened.append(link)
    page.refuse_all(mistakes)


def _address(page: Page, target: str, place: Place) -> str:
    """Return the address for a link's target, or nothing if only its words can stay."""
    if target.startswith("#"):
        return f"#{anchor(page, _name_on_page(page, target[1:]))}"
    if _OUTSIDE_LINK.match(target):
        return normalizeLink(target)
    if _SCHEME.match(target):
        raise ValueError(
            f"the link to {quoted(target)} would break, since the page and the PDF stand alone. "
            "Link to #name, or to an https: or mailto: address."
        )

    path, _, name = map(unquote, target.partition("#"))
    if neighbour := page.folder.neighbour(path, page.language.code):
        handout, code = neighbour
        page.edition.links.append((str(place), handout, name))
        fragment = f"{code}-{name}" if name else code
        return f"../{quote(handout)}/index.html#{quote(fragment)}"
    is_prose = path.endswith((*PROSE_ENDINGS, "/"))
    if page.folder.is_in_course and is_prose and not (page.folder.path / path).exists():
        raise ValueError(f"the link leads to {quoted(path)}, and there is no such file.")
    page.warn(place, f"{quoted(target)} is not in this build, so the link keeps only its words.")
    return ""


def _name_on_page(page: Page, typed: str) -> str:
    """Return the label that a fragment means. It may be encoded, or be a heading's own words."""
    decoded = unquote(typed)
    for name in (typed, decoded, page.env["slugs"].get(decoded)):
        if name in page.labels:
            return str(name)
    raise ValueError(unknown_name(page, decoded))
