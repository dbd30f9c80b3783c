"""The title, its block and the abstract. Afterwards the title is the only `h1`."""

import contextlib
import re
from pathlib import Path

from markdown_it.token import Token
from markupsafe import Markup

from report.language.formats import LANGUAGES
from report.prose.jinja.generated import with_formulas
from report.prose.page import Page
from report.prose.passes.abstract import abstract_tokens
from report.prose.passes.logo import logo_html
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    attributes_of,
    heading_tokens,
    html_token,
    inline_token,
    is_outermost,
    plain_text,
    text_token,
)
from report.support.text import visible

_TITLE_ATTRIBUTES = re.compile(r"\s*(\{[#.-][^{}]*\})\s*$")
_STYLED = re.compile(
    r"`(?P<code>[^`]+)`|(?: ?<br ?/?>)+ ?"
    r"|(?<![\w*)])(?P<stars>\*{1,3})(?P<starred>[^\s*].{0,300}?)(?<![\s*])(?P=stars)(?![\w*(])"
    r"|<(?P<tag>b|i|em|strong|small|code)>(?P<tagged>.{1,300}?)</(?P=tag)>"
    r"|\[(?P<spanned>[^\[\]]+)\]\{\.(?:smallcaps|underline|mark|smaller|small)\}"
)
_TYPED_NUMBER = re.compile(r"\W*[01]\b")
_ONLY_COUNTS = re.compile(r"(?i)[^\W\d]*[ _-]?\d+[a-z]?|index|notes|readme")
_ISO_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T]\d.*)?")


def add_title(page: Page) -> None:
    _level_headings(page)
    title = _take_own_title(page) or _title_of_front_matter(page)
    _raise_headings(page)
    own = page.at(page.title_place)
    page.tokens[:0] = [*title, *_title_block(own), *abstract_tokens(own)]
    page.edition.authors = page.source.metadata.author


def _level_headings(page: Page) -> None:
    """Give the headings of a translation and of its source the same levels."""
    deepenings = page.alignment.deepenings if page.alignment else {}
    for index, token in enumerate(page.tokens if deepenings else ()):
        if token.type == "heading_open":
            level = int(token.tag[1]) + deepenings.get(token.meta["place"], 0)
            token.tag = page.tokens[index + 2].tag = f"h{level}"


def _take_own_title(page: Page) -> list[Token]:
    """Take out the first heading, if it is the only `#` and the front matter has no other title."""
    tokens, title = page.tokens, page.source.metadata.title
    headings = _outer_headings(page)
    tops = [index for index in headings if tokens[index].tag == "h1"]
    opens_notebook = bool(page.source.notebook) and not title and _is_title_first(page, headings)
    if opens_notebook:
        tops = tops or headings[:1]
    if (
        (page.folder.surroundings.chapter or opens_notebook or _opens_lecture(page, headings))
        and not title
        and tops[:1] == headings[:1]
    ):
        # A file is one chapter, so each later `#` begins a section of it.
        for token in tokens[tops[1] :] if len(tops) > 1 else ():
            if token.type in ("heading_open", "heading_close"):
                token.tag = f"h{int(token.tag[1]) + 1}"
        tops = tops[:1]
    if (
        not tops
        or tops != headings[:1]
        or (title and not _repeats(page, tokens[tops[0] + 1], title))
    ):
        return []
    heading = slice(tops[0], tops[0] + 3)
    own, tokens[heading] = tokens[heading], []
    own[0].tag = own[2].tag = "h1"
    return own


def _opens_lecture(page: Page, headings: list[int]) -> bool:
    """Whether the first heading names a course's file better than a name such as 01.md does."""
    name = Path(page.source.name).name.partition(".")[0]
    if not page.folder.is_in_course or not _ONLY_COUNTS.fullmatch(name):
        return False
    tops = [plain_text(page.tokens[n + 1]) for n in headings if page.tokens[n].tag == "h1"]
    # "Exercise 1" is no title if "Exercise 2" follows.
    series = [re.split(r"\d", top)[0] for top in tops]
    return bool(tops) and series[0] not in series[1:] and _is_title_first(page, headings)


def _is_title_first(page: Page, headings: list[int]) -> bool:
    """Whether the first heading is the highest, or is a `#` that begins no numbered series.

    A notebook has no other place for its title, and Quarto takes that one too.
    """
    if not headings:
        return False
    tokens, (first, *others) = page.tokens, headings
    peers = [index for index in others if tokens[index].tag <= tokens[first].tag]
    is_numbered = _TYPED_NUMBER.match(plain_text(tokens[first + 1]))
    return not peers or (tokens[first].tag == "h1" and not is_numbered)


def _title_of_front_matter(page: Page) -> list[Token]:
    if title := page.source.metadata.title:
        # In a book, Quarto reads `title: Preface {.unnumbered}` as it does a heading.
        given = _TITLE_ATTRIBUTES.search(title) if page.folder.surroundings.chapter else None
        words = _title_words(page, title[: given.start()] if given else title)
        heading = heading_tokens(1, words, page.title_place)
        if given:
            heading[1].meta["attributes"] = attributes_of(given[1])
        return heading
    name, owner = Path(page.source.name).stem, "file"
    if name in LANGUAGES and page.folder.is_in_course:  # where "en" would tell no week from another
        name, owner = page.folder.path.name, "folder"
    page.warn(
        page.title_place, f"there is no title, so the {owner}'s name stands in. Add `title:`."
    )
    return heading_tokens(1, visible(name), page.title_place)


def _title_words(page: Page, text: str) -> str:
    """Return a line of the title block as plain text. Quarto reads markup there, so that goes."""
    words = with_formulas(page, text, page.title_place)
    return _without_styles(words) if page.source.name.endswith(".qmd") else words


def _without_styles(words: str) -> str:
    def plain(styled: re.Match[str]) -> str:
        if styled["code"]:
            return styled["code"]
        inner = styled["starred"] or styled["tagged"] or styled["spanned"]
        return _without_styles(inner) if inner else " "

    return _STYLED.sub(plain, words).strip()


def _raise_headings(page: Page) -> None:
    """Make the sections of the highest level that is in use below the title."""
    highest = min((int(page.tokens[index].tag[1]) for index in _outer_headings(page)), default=2)
    for token, _ in page.walk("heading_open", "heading_close"):
        level = int(token.tag[1]) + 2 - highest
        least = 2 if is_outermost(token) else 4
        token.tag = f"h{min(max(level, least), 6)}"


def _title_block(page: Page) -> list[Token]:
    metadata = page.source.metadata
    date = metadata.date  # any other form is shown as it was typed
    if day := _ISO_DATE.fullmatch(date):
        with contextlib.suppress(ValueError):
            date = page.language.date(day[1])
    authors = page.language.listed(metadata.author) if metadata.author else ""
    lines = [("subtitle", metadata.subtitle), ("byline", " · ".join(filter(None, [authors, date])))]
    lines += [("institute", name) for name in metadata.institute.get(page.language.code, ())]

    block, logo = [], logo_html(page)
    for kind, text in lines:
        if text:
            opening = html_token(Markup('<p class="{}">').format(kind), page.title_place)
            words = inline_token([text_token(_title_words(page, text))], page.title_place)
            block += [opening, words, html_token("</p>\n", page.title_place)]
    if not block and not logo:
        return []
    closing = html_token("</div>\n", page.title_place)
    closing.meta["closes_title_block"] = True
    return [html_token(f'<div class="title-block">\n{logo}', page.title_place), *block, closing]


def _repeats(page: Page, heading: Token, title: str) -> bool:
    texts = (page.slots.as_typed(text) for text in (plain_text(heading), heading.content))
    return any(FINAL_ATTRIBUTES.sub("", text).split() == title.split() for text in texts)


def _outer_headings(page: Page) -> list[int]:
    numbered = enumerate(page.tokens)
    return [n for n, token in numbered if token.type == "heading_open" and is_outermost(token)]
