"""Blocks, code and words that are for the page alone, or for the paper alone.

::: {.content-visible when-format="pdf"}
"""

import re
from dataclasses import replace
from itertools import pairwise

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.divs import paired_divs
from report.prose.syntax.hiding import (
    MEDIA_KEY,
    PAGE,
    PAPER,
    is_conditional,
    seen_on,
    without_conditions,
)
from report.prose.syntax.tokens import (
    Attributes,
    attributes_of,
    descendants,
    html_token,
    inline_token,
)
from report.render.edition import END_OF_ONLY, PAGE_ONLY, PAPER_ONLY, without_marked

_MARKS = {PAGE: PAGE_ONLY, PAPER: PAPER_ONLY}
_NAME = re.compile(r' id="([^"]+)"')
_TARGET = re.compile(r' href="#([^"]+)"')


def enclose_conditional_code(page: Page) -> None:
    """Move the conditions of each fence to a block around it."""
    tokens = []
    for token in page.tokens:
        given = attributes_of(token.info) if token.type == "fence" else Attributes()
        if not is_conditional(given) or not token.map:
            tokens.append(token)
            continue
        place, (first, after) = token.meta["place"], token.map
        token.info = without_conditions(token.info)
        others = attributes_of(token.info)
        conditions = Attributes(
            classes=tuple(name for name in given.classes if name not in others.classes),
            pairs=tuple(pair for pair in given.pairs if pair not in others.pairs),
            flags=page.at(place).flags,
        )
        opening = Token("div_open", "", 0, map=[first, first], level=token.level, block=True)
        opening.meta = {"place": place, "attributes": conditions}
        title = inline_token([], place)
        title.level, title.meta["unescaped"] = token.level, ""
        closing = replace(opening, type="div_close", map=[after - 1] * 2, meta={"place": place})
        tokens += [opening, title, token, closing]
    page.tokens[:] = tokens


def mark_spans(page: Page) -> None:
    """Put marks around each span for one medium. Headings and captions are used in both."""
    for before, inline in pairwise(page.tokens):
        words, opened = list[Token](), list[str | None]()
        for word in inline.children or ():
            words.append(word)
            if word.type == "span_open":
                given = word.meta.get("attributes", Attributes())
                opened.append(mark := _MARKS.get(given.keys.get(MEDIA_KEY, "")))
                if mark and before.type not in ("paragraph_open", "td_open", "th_open"):
                    cause = "a span for one format cannot stand in a heading or a caption."
                    raise page.mistake(inline.meta["place"], f"{cause} Move it into the text.")
                if mark:
                    words.insert(-1, _inline_mark(mark, word))
                    row = (before.map or [0])[0]
                    page.env["rows_of_one_medium"].append(range(row, row))
            elif word.type == "span_close" and opened and opened.pop():
                words.append(_inline_mark(END_OF_ONLY, word))
        if inline.children:
            inline.children[:] = words


def mark_footnotes(page: Page) -> None:
    """Give each footnote, and each of its ways back, only to the media that show its mark."""
    if not (rows := page.env["rows_of_one_medium"]):
        return
    uses: dict[int, dict[int, set[str]]] = {}  # the marks around each use of each note
    opened: list[set[str]] = []
    tokens, may_skip = list[Token](), False
    for token in page.tokens:
        around, number = set[str](), token.meta.get("id", 0)
        if token.type == "footnote_block_open":
            every_use = [use for note in uses.values() for use in note.values()]
            around = set.intersection(*every_use or [around])
        elif token.type == "footnote_open":
            around = set.intersection(*uses.get(number, {0: around}).values())
            token.meta["may_skip"] = may_skip
            may_skip |= bool(around)
        elif token.type == "footnote_anchor":
            around = uses.get(number, {}).get(token.meta["subId"], around)
        if token.type == "footnote_block_open":
            token.content = "".join(sorted(around))
        else:
            tokens += [html_token(mark, token.meta["place"]) for mark in sorted(around)]
        tokens.append(token)
        if token.type in ("footnote_block_open", "footnote_open", "footnote_anchor"):
            opened.append(around)
        if token.type in ("footnote_block_close", "footnote_close", "footnote_anchor"):
            tokens += [html_token(END_OF_ONLY, token.meta["place"]) for _ in opened.pop()]
        if token.type == "inline" and token.map and may_skip and any(opened):
            rows.append(range(*token.map))
        for word in descendants([token]):
            if word.type.startswith("html_") and word.content in _MARKS.values():
                opened.append({word.content})
            elif word.type.startswith("html_") and word.content == END_OF_ONLY:
                opened.pop()
            elif word.type == "footnote_ref":
                uses.setdefault(word.meta["id"], {})[word.meta["subId"]] = set().union(*opened)
    page.tokens[:] = tokens


def _inline_mark(mark: str, beside: Token) -> Token:
    return Token("html_inline", "", 0, content=mark, meta={"place": beside.meta["place"]})


def mark_media(page: Page) -> None:
    """Put marks around each such block, at which the other medium cuts it out."""
    tokens, marked = page.tokens, []
    before: dict[int, Token] = {}
    after: dict[int, Token] = {}
    page.env["rows_of_one_medium"] = rows = list[range]()
    for start, end in paired_divs(tokens).pairs:
        if len(media := seen_on(tokens[start].meta["attributes"])) == 1:
            place = tokens[start].meta["place"]
            before[start] = html_token(_MARKS[media.pop()], place)
            after[end] = html_token(END_OF_ONLY, place)
            before[start].meta["opens_medium"] = after[end].meta["closes_medium"] = True
            rows.append(range((tokens[start].map or [0])[0], (tokens[end].map or [0])[0]))
    for index, token in enumerate(tokens):
        marked += [each for each in (before.get(index), token, after.get(index)) if each]
    tokens[:] = marked


def finish_media(page: Page) -> None:
    """Refuse links that only one medium can follow, and unlist the values that only one prints."""
    if not (blocks := page.env["rows_of_one_medium"]):
        return
    html = "".join(section.html for section in page.edition.sections)
    for mark in _MARKS.values():
        kept = without_marked(html, mark)
        lost = set(_NAME.findall(html)) - set(_NAME.findall(kept))
        if not lost.isdisjoint(_TARGET.findall(kept)):
            raise page.mistake(
                page.lines[blocks[0].start].place,
                "a block for one format, here or below, holds something that other "
                "text refers to. Move that out of the block.",
            )
    # The results are the same for both, and a build may have only one of them.
    for row in (row for rows in blocks for row in rows):
        page.lines[row] = page.lines[row]._replace(text="", claims=())
