"""Parsing a page's Markdown, which has no errors: it drops things, or prints them, in silence."""

import re
from collections.abc import Sequence
from functools import partial

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from report.prose.page import Page
from report.prose.passes.references import filled
from report.prose.syntax.lists import numbered_rows
from report.support.text import quoted

# What Markdown leaves as text when a footnote, a link's label or an image's path is at fault.
_UNRESOLVED = re.compile(r"\[\^[^\]\s]+\]|(?<![\w\]])\[[^\]]+\]\[[^\]]+\]|!\[[^\]]*\]\([^)]*\)")


def block_tokens(page: Page, rows: Sequence[str]) -> list[Token]:
    """Only the blocks of Pandoc's syntax, which is quicker, with footnotes where they stand."""
    return _blocks(page, numbered_rows(rows, partial(_blocks, page))[0])


def parse_markdown(page: Page) -> None:
    rows, markers = [line.text for line in page.lines], dict[int, str]()
    if page.is_pandoc:
        rows, markers = numbered_rows(rows, partial(_blocks, page))
    page.env["docId"] = page.language.code
    page.env["has_bibliography"] = page.source.metadata and page.source.metadata.bibliography
    page.tokens.extend(page.parser.parse("\n".join(rows), page.env))
    first_row = 0
    for block in page.tokens:
        first_row = row = block.map[0] if block.map else first_row
        if block.type == "list_item_open" and row in markers and block.info:
            block.meta["marker"] = markers.pop(row)
        for token in (block, *(block.children or ())):
            token.meta["line"] = page.lines[row].number
            row += token.type in ("softbreak", "hardbreak") and not token.markup


def require_nothing_dropped(page: Page) -> None:
    mistakes = []
    for label, number in page.env.get("footnotes", {}).get("refs", {}).items():
        if number < 0:
            mark = f"[^{label[1:]}]"
            line = next(line.number for line in page.lines if f"{mark}:" in line.text)
            remedy = "Put its mark in, or remove it."
            mistakes.append((line, f"nothing refers to the footnote {mark}. {remedy}"))
    columns, source = 0, ""
    for token, line in page.walk():
        source = token.content if token.type == "inline" else source
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        if token.type == "tr_open" and token.map and columns:
            cells = escapedSplit(page.lines[token.map[0]].text.lstrip(" \t>").removeprefix("|"))
            if any(cell.strip() for cell in cells[columns:]):
                remedy = "Write \\| for a bar."
                mistakes.append((line, f"the row has more cells than the header. {remedy}"))
        broken = token.type == "text" and "\\[" not in source and _UNRESOLVED.search(token.content)
        if broken:
            cause = f"{quoted(filled(page, broken[0], line))} leads nowhere. Define its label,"
            remedy = "put a path with spaces in <>, or write \\[ for a plain bracket."
            mistakes.append((line, f"{cause} {remedy}"))
    page.refuse_all(mistakes)


def _blocks(page: Page, rows: Sequence[str]) -> list[Token]:
    tokens: list[Token] = []
    page.parser.block.parse("\n".join(rows), page.parser, {}, tokens)
    return tokens
