"""Boxes and exhibits become HTML from the inside out, since each may hold the others."""

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.passes.boxes import place_box
from report.prose.passes.exhibits import place_exhibit

_PLACE = {"box_close": place_box, "exhibit_close": place_exhibit}


def place_blocks(page: Page) -> None:
    opened: list[list[Token]] = [[]]
    for token in page.tokens:
        if token.type == "box_open" or "exhibit" in token.meta:
            opened.append([token])
        elif token.type in _PLACE:
            block = _PLACE[token.type](page, opened.pop())
            opened[-1].append(block)
        elif token.type != "div_open":  # the place of a list of references that has none
            opened[-1].append(token)
    page.tokens[:] = opened.pop()
