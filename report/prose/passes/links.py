"""Where each link leads: to a name on the page, to the web, or to another handout of the course."""

import re
from urllib.parse import quote, unquote

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from report.handout.folder import PROSE_ENDINGS
from report.prose.labels import anchor, unknown_name
from report.prose.page import Page
from report.support.places import Place
from report.support.text import quoted, visible

_OUTSIDE_LINK = re.compile(r"(?:https?|ftp)://|mailto:|tel:", re.IGNORECASE)
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.\s-]*:", re.IGNORECASE)


def resolve_links(page: Page) -> None:
    mistakes = []
    gaps: dict[tuple[Place, str], None] = {}
    opened: list[Token] = []
    for link, place in page.walk("link_open", "link_close"):
        if link.type == "link_close":
            opening = opened.pop()
            link.hidden, link.tag = opening.hidden, opening.tag
            continue
        target = str(link.attrs["href"])
        link.hidden = any(outer.tag == "a" for outer in opened)  # a link cannot hold another
        opened.append(link)
        try:
            link.attrs["href"] = _address(page, target, place)
        except ValueError as error:
            mistakes.append((place, str(error)))
        if not link.attrs["href"]:
            gaps[place, target] = None
            _mark_as_gap(page.at(place), link, target)
    page.refuse_all(mistakes)
    _warn_of_gaps(page, list(gaps))


def _mark_as_gap(page: Page, link: Token, target: str) -> None:
    """Leave a link's words, with a note that names what they stood for."""
    note = page.language.pick(tr="burada yer almıyor", en="not included")
    name = visible(unquote(target))
    link.tag = "span"
    link.attrs = {"class": "unlinked", "data-note": f"{name}: {note}" if name else note}


def _warn_of_gaps(page: Page, gaps: list[tuple[Place, str]]) -> None:
    if not gaps:
        return
    (first, target), *others = gaps
    message = f"{quoted(target)} is not in this build, so a note stands after the link's words."
    if others:
        message += f" Also {', '.join(f'{quoted(name)} at {place}' for place, name in others)}."
    page.warn(first, message)


def _address(page: Page, target: str, place: Place) -> str:
    """Return the address for a link's target, or nothing if it is not in the build."""
    if target in page.folder.promised:
        return f"#{anchor(page, target[1:])}" if target.startswith("#") else target
    if target.startswith("#"):
        return f"#{anchor(page, _name_on_page(page, target[1:]))}"
    if target.startswith("//"):
        return normalizeLink(f"https:{target}")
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
    return ""


def _name_on_page(page: Page, typed: str) -> str:
    """Return the label that a fragment means. It may be encoded, or be a heading's own words."""
    decoded = unquote(typed)
    slugs, slug = page.env["slugs"], "-".join(decoded.replace("İ", "i").lower().split())
    for name in (typed, decoded, slugs.get(decoded), slugs.get(slug)):
        if name in page.labels:
            return str(name)
    # Each site makes its own names of a heading's signs and capitals.
    alike = {name for own, name in slugs.items() if _letters(own) == _letters(slug)}
    if len(alike) == 1 and _letters(slug):
        return str(alike.pop())
    raise ValueError(unknown_name(page, decoded))


def _letters(slug: str) -> str:
    return re.sub(r"(?<![0-9])[\W_]+|[\W_]+(?![0-9])", "", slug.lower())
