"""Filling the slots, and the links and cross-references that waited for their labels."""

import re
from functools import partial, reduce
from urllib.parse import quote, unquote

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from report.handout.folder import PROSE_ENDINGS
from report.language.numbers import Printed
from report.language.suffixes import agreeing_suffixes, with_suffix
from report.prose.labels import anchor
from report.prose.page import Page, unknown
from report.prose.slots import SLOT, Exhibit, Formula, Reference
from report.prose.syntax.tokens import text_token
from report.support.places import Place
from report.support.text import quoted, visible_lines

_OUTSIDE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.\s-]*:", re.IGNORECASE)
_TYPED_SUFFIX = re.compile(r"['’]([^\W\d]+)")
_EQUALS = re.compile(rf"(?<![<>!=])=\s*({SLOT.pattern})")


def require_known_names(page: Page) -> None:
    named = [(token.content, line) for token, line in page.walk("reference")]
    for line in page.lines:
        contents = (page.slots[index] for index in page.slots.indexes(line.text))
        named += [(c.name, line.place) for c in contents if isinstance(c, Reference)]
    page.refuse_all((line, _unknown(page, name)) for name, line in named if name not in page.labels)


def write_references(page: Page) -> None:
    """`@fig-a`. A suffix typed after it is made to agree with the number that it gets."""
    for inline, _ in page.walk("inline"):
        words, inline.children = inline.children or [], []
        for word, following in zip(words, [*words[1:], text_token("")], strict=False):
            if word.type != "reference":
                inline.children.append(word)
                continue
            label = page.labels[word.content]
            text = word.info.format(label=label, number=label.rpartition("\xa0")[2])
            typed = following.type == "text" and _TYPED_SUFFIX.match(following.content)
            takes_suffix = page.language.code == "tr" and label.spoken
            if typed and takes_suffix and (suffixes := agreeing_suffixes(label, typed[1])):
                text += f"’{suffixes[0]}"
                following.content = following.content[typed.end() :]
            link = Token("link_open", "a", 1, {"href": f"#{word.content}"}, meta=word.meta)
            inline.children += [link, text_token(text), Token("link_close", "a", -1)]


def fill_slots(page: Page) -> None:
    for token, place in page.walk():
        if token.type == "text":
            token.content = _EQUALS.sub(partial(_without_equals_before_bound, page), token.content)
        if token.type != "inline":  # its content is its source
            token.content = filled(page, token.content, place)
            token.attrs = {key: filled(page, str(text), place) for key, text in token.attrs.items()}


def _without_equals_before_bound(page: Page, found: re.Match[str]) -> str:
    """So that `p = {{ p | pvalue }}` never reads "p = < 0.001"."""
    value = page.slots[int(found[2])]
    return found[1] if isinstance(value, Printed) and value.startswith("<") else found[0]


def filled(page: Page, text: str, place: Place) -> str:
    def content(slot: re.Match[str]) -> str:
        value = page.slots[int(slot[1])]
        if isinstance(value, Exhibit):
            raise page.mistake(place, f"the {value.kind} must stand in a paragraph of its own.")
        if isinstance(value, Reference) and value.name not in page.labels:
            raise page.mistake(place, _unknown(page, value.name))
        if isinstance(value, Reference):
            try:
                return reduce(with_suffix, value.cases, page.labels[value.name])
            except ValueError as error:
                raise page.mistake(place, str(error)) from None
        return value.source if isinstance(value, Formula) else visible_lines(value)

    return SLOT.sub(content, text)


def resolve_links(page: Page) -> None:
    mistakes = []
    opened: list[Token] = []
    for link, place in page.walk("link_open", "link_close"):
        if link.type == "link_close":
            link.hidden = opened.pop().hidden
            continue
        target = str(link.attrs["href"])
        path, _, name = map(unquote, target.partition("#"))
        link.hidden = bool(opened)  # a link cannot hold another
        opened.append(link)
        if target.startswith("#"):
            name = target[1:] if target[1:] in page.labels else name
            name = name if name in page.labels else page.env.get("slugs", {}).get(name, name)
            if name not in page.labels:
                mistakes.append((place, _unknown(page, name)))
            link.attrs["href"] = f"#{anchor(page, name)}"
        elif _OUTSIDE_LINK.match(target):
            link.attrs["href"] = normalizeLink(target)
        elif neighbour := not _SCHEME.match(target) and page.folder.neighbour(
            path, page.language.code
        ):
            handout, code = neighbour
            fragment = f"{code}-{name}" if name else code
            link.attrs["href"] = f"../{quote(handout)}/index.html#{quote(fragment)}"
            page.edition.links.append((str(place), handout, name))
        elif page.folder.is_in_course and _is_missing_prose(page, path):
            mistakes.append(
                (place, f"the link leads to {quoted(path)}, and there is no such file.")
            )
        elif not _SCHEME.match(target):
            page.warn(
                place, f"{quoted(target)} is not in this build, so the link keeps only its words."
            )
            link.hidden = True
        else:
            cause = f"the link to {quoted(target)} would break, since the page and the PDF stand"
            remedy = "Link to #name, or to an https: or mailto: address."
            mistakes.append((place, f"{cause} alone. {remedy}"))
    page.refuse_all(mistakes)


def _is_missing_prose(page: Page, path: str) -> bool:
    is_prose = path.endswith((*PROSE_ENDINGS, "/")) and not _SCHEME.match(path)
    return is_prose and not (page.folder.path / path).exists()


def _unknown(page: Page, name: str) -> str:
    message = unknown("section, table, figure, equation or box", name, page.labels)
    if page.edition.withholds:
        return f"{message} What a solution holds can be named only inside one."
    return message
