"""Marking where a translation is behind, and saying which language stands there."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.tokens import html_token
from report.render.html import render_template
from report.support.places import Place


def other_language(page: Page, place: Place) -> str:
    """Return the language of the prose at a place, or nothing if that is the page's own."""
    code = page.language_at(place).code
    return "" if code == page.edition.language else code


def with_marks(page: Page, heading: Place, body: Sequence[Token]) -> list[Token]:
    """Return a section's tokens with a mark above each stretch that is behind."""
    if not page.alignment:
        return list(body)
    end = next((n for n, t in enumerate(body) if t.type == "footnote_block_open"), len(body))
    for token in body[end:]:
        if token.type == "paragraph_open" and (code := other_language(page, token.meta["place"])):
            token.attrs["lang"] = code

    marked = _mark(page, heading)
    above = _standing(page, heading)
    for standing, group in groupby(_blocks(body[:end]), lambda b: _standing(page, _place(b))):
        blocks = list(group)
        place = _place(blocks[0])
        if blocks[0][0].type == "heading_open" and standing:
            if code := other_language(page, place):
                blocks[0][0].attrs["lang"] = code
            marked += [*blocks.pop(0), *_mark(page, place)]
        elif standing != above:
            marked += _mark(page, place)
        marked += _in_its_language(page, place, [token for block in blocks for token in block])
        above = standing
    return [*marked, *body[end:]]


def _standing(page: Page, place: Place) -> str:
    """Return the kind of mark that the prose at a place needs, if any."""
    assert page.alignment
    if other_language(page, place):
        return "untranslated"
    return "unfinished" if place in page.alignment.unfinished else ""


def _mark(page: Page, place: Place) -> list[Token]:
    if not (standing := _standing(page, place)):
        return []
    assert page.alignment
    page.edition.is_behind, page.edition.is_untranslated = True, not page.alignment.is_begun
    return [
        html_token(render_template("behind.html", kind=standing, language=page.language), place)
    ]


def _in_its_language(page: Page, place: Place, tokens: list[Token]) -> list[Token]:
    if not tokens or not (code := other_language(page, place)):
        return tokens
    opening = html_token(f'<div class="in-source" lang="{code}">\n', place)
    return [opening, *tokens, html_token("</div>\n", place)]


def _blocks(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Yield the tokens of each outermost block."""
    start = depth = 0
    for index, token in enumerate(tokens):
        depth += token.nesting
        if not depth:
            yield tokens[start : index + 1]
            start = index + 1
    if start < len(tokens):
        yield tokens[start:]


def _place(block: Sequence[Token]) -> Place:
    return Place(*block[0].meta["place"])
