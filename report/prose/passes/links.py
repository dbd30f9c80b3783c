"""Where each link leads: to a name on the page, to the web, to another handout, or to a file."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from report.handout.links.files import NotPublished, linked_file
from report.handout.links.handouts import Handouts, linked_path
from report.handout.paths import is_there
from report.prose.labels import anchor, can_refer_to, name_for_fragment, unknown_name
from report.prose.page import Page
from report.prose.syntax.kinds import PREFIXES
from report.prose.withheld_files import reasons_to_withhold
from report.render.references import OpenAddress
from report.support.places import Place
from report.support.text import quoted, visible

_OUTSIDE_LINK = re.compile(r"(?:https?|ftp)://|mailto:|tel:", re.IGNORECASE)
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.\s-]*:", re.IGNORECASE)
_LABEL = re.compile(f"(?:{'|'.join(PREFIXES)})-")
_HANDOUT_ENDINGS = (".md", ".qmd", "/")


class _Gap(NamedTuple):
    """A link whose target is not in the build."""

    place: Place
    target: str
    reason: str

    @property
    def description(self) -> str:
        return f" ({self.reason})" if self.reason else ""


def resolve_links(page: Page) -> None:
    mistakes, handouts = [], Handouts(page.folder)
    gaps: dict[_Gap, None] = {}
    opened: list[Token] = []
    for link, place in page.walk("link_open", "link_close"):
        if link.type == "link_close":
            opening = opened.pop()
            link.hidden, link.tag = opening.hidden, opening.tag
            continue
        link.hidden = any(outer.tag == "a" for outer in opened)  # a link cannot hold another
        opened.append(link)
        target = str(link.attrs["href"])
        try:
            if target.startswith("#"):
                _lead_to_name(page, link, target[1:], place)
            else:
                link.attrs["href"] = _address(page, target, place, handouts)
        except ValueError as error:
            mistakes.append((place, str(error)))
        except NotPublished as refusal:
            gaps[_Gap(place, target, str(refusal))] = None
            _mark_as_gap(page.at(place), link, target)
    page.refuse_all(mistakes)
    _warn_of_gaps(page, list(gaps))
    _warn_of_names_elsewhere(page)


def _lead_to_name(page: Page, link: Token, typed: str, place: Place) -> None:
    """Give a link the address of a name: the page's own, or else another handout's."""
    slugs = {} if link.meta.get("is_reference") else page.env["slugs"]
    if f"#{typed}" in page.folder.promised:
        link.attrs["href"] = f"#{anchor(page, typed)}"
    elif name := name_for_fragment(typed, page.labels, slugs):
        link.attrs["href"] = f"#{anchor(page, name)}"
    elif page.folder.is_site_page(page.source.name) and not link.meta.get("is_reference"):
        raise NotPublished()  # it leads nowhere on that site either
    elif page.source.notebook and not _means_label(page, link, typed):
        raise NotPublished("no heading has this name")  # such as Colab's #scrollTo=
    elif not typed or not can_refer_to(page, unquote(typed)):
        raise ValueError(unknown_name(page, unquote(typed)))
    elif page.folder.is_in_course:
        link.attrs["href"] = page.edition.references.mark(OpenAddress(place, unquote(typed)))
    else:
        page.env.setdefault("names_elsewhere", {})[place, unquote(typed)] = None
        note = page.language_at(place).pick(tr="başka bir bölümde", en="in another chapter")
        link.tag, link.attrs = "span", {"class": "unlinked", "data-note": note}


def _means_label(page: Page, link: Token, typed: str) -> bool:
    """Whether a notebook's link is a cross-reference, and not one of its own table of contents."""
    is_known = unquote(typed) in page.folder.surroundings.names
    return is_known or bool(link.meta.get("is_reference") or _LABEL.match(typed))


def _address(page: Page, target: str, place: Place, handouts: Handouts) -> str:
    """Return the address for a link's target. Raise `NotPublished` if it is not in the build."""
    if target in page.folder.promised:
        return target
    if target.startswith("//"):
        return normalizeLink(f"https:{target}")
    if _OUTSIDE_LINK.match(target):
        return normalizeLink(target)
    if _SCHEME.match(target) and page.source.notebook:  # it may lie in a stored output
        raise NotPublished("only web and mail addresses are kept")
    if _SCHEME.match(target):
        raise ValueError(
            f"the link to {quoted(target)} would break, since the page and the PDF stand alone. "
            "Link to #name, or to an https: or mailto: address."
        )
    typed, _, fragment = target.partition("#")
    path = unquote(typed.partition("?")[0])
    if not path or path != visible(path):
        raise NotPublished()
    try:
        return _address_in_project(page, path, fragment, place, handouts)
    except (OSError, RuntimeError):  # a name that is too long, or links that lead to one another
        raise NotPublished() from None


def _address_in_project(
    page: Page, path: str, fragment: str, place: Place, handouts: Handouts
) -> str:
    folder, handout = page.folder, handouts.find(path)
    if handout and folder.is_in_course:
        if not handout.name:
            return f"../index.html#{page.edition.language}"
        return page.edition.references.mark(OpenAddress(place, unquote(fragment), *handout))
    if linked_path(folder, path) == folder.path / page.source.name:
        name = name_for_fragment(fragment, page.labels, page.env["slugs"])
        if fragment and not name:
            raise ValueError(unknown_name(page, unquote(fragment)))
        return f"#{anchor(page, name) if name else page.edition.language}"
    if handout:
        raise NotPublished()
    # One from the site's root may mean any page of the author's site.
    means_handout = path.endswith(_HANDOUT_ENDINGS) and not path.startswith("/")
    if folder.is_in_course and means_handout and not is_there(folder.path / path):
        if folder.is_site_page(page.source.name):
            raise NotPublished("there is no such file")  # it leads nowhere on that site either
        raise ValueError(f"the link leads to {quoted(path)}, and there is no such file.")
    file = linked_file(folder, path)
    reasons = reasons_to_withhold(file.path, folder, is_from_draft=page.source.metadata.draft)
    reason = next(reasons, "")
    if reason and not (page.edition.is_key and _is_in_solution(page, place)):
        raise NotPublished(reason)
    page.edition.linked_files[file.name] = file.path
    return quote(file.name) + (f"#{quote(unquote(fragment), safe='=&,')}" if fragment else "")


def _is_in_solution(page: Page, place: Place) -> bool:
    return {each.is_in_solution for each in page.segments if each.place == place} == {True}


def _mark_as_gap(page: Page, link: Token, target: str) -> None:
    """Leave a link's words, with a note that names what they stood for."""
    note = page.language.pick(tr="burada yer almıyor", en="not included")
    name = "" if _SCHEME.match(target) else visible(unquote(target))
    link.tag = "span"
    link.attrs = {"class": "unlinked", "data-note": f"{name}: {note}" if name else note}


def _warn_of_gaps(page: Page, gaps: list[_Gap]) -> None:
    if not gaps:
        return
    first, *others = gaps
    message = (
        f"{quoted(first.target)} is not in this build{first.description}, "
        "so a note stands after the link's words."
    )
    if others:
        listed = (f"{quoted(gap.target)} at {gap.place}{gap.description}" for gap in others)
        message += f" Also {', '.join(listed)}."
    page.warn(first.place, message)


def _warn_of_names_elsewhere(page: Page) -> None:
    if not page.env.get("names_elsewhere"):
        return
    (first, name), *others = sorted(page.env["names_elsewhere"])
    message = (
        f"{quoted(name)} is in another chapter, so the reference has no number and no link here. "
        "Build the whole course to get them."
    )
    if others:
        message += f" Also {', '.join(f'{quoted(name)} at {place}' for place, name in others)}."
    page.warn(first, message)
