"""The one parse of the Markdown that Jinja made."""

from collections.abc import Iterable
from dataclasses import replace

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.slots import BAR_MARK
from report.prose.syntax.grammar import markdown_parser


def parse_markdown(page: Page) -> None:
    """Give the page its tokens, each of which knows its line in the source."""
    page.env["slots"] = page.slots
    page.env["docId"] = page.language.code
    page.env["language_of_row"] = lambda row: page.language_at(page.lines[row].place).code
    page.env["has_bibliography"] = page.source.metadata.bibliography
    text = "\n".join(line.text for line in page.lines)
    page.tokens.extend(markdown_parser().parse(text, page.env))
    row = 0
    for block in page.tokens:
        row = block.map[0] if block.map else row
        _finish(page, [block], row)


def _fill_names(page: Page, token: Token) -> None:
    """Put values into names and classes, so that a loop can write `{#exr-part{{ n }}}`."""
    filled, meta = page.slots.as_typed, token.meta
    if given := meta.get("attributes"):
        classes = tuple(map(filled, given.classes))
        pairs = tuple(
            (key, filled(value) if key.startswith(("when-", "unless-")) else value)
            for key, value in given.pairs
        )
        flags = page.at(meta["place"]).flags
        meta["attributes"] = replace(
            given, name=filled(given.name), classes=classes, pairs=pairs, flags=flags
        )
    if exhibit := meta.get("exhibit"):
        meta["exhibit"] = replace(exhibit, name=filled(exhibit.name))
    if token.type.startswith("footnote_ref") and "label" in meta:
        meta["label"] = filled(meta["label"])


def _finish(page: Page, tokens: Iterable[Token], row: int) -> int:
    """Place the tokens and give their code its bars back. Return the row that they end on."""
    for token in tokens:
        token.meta["place"] = page.lines[row].place
        if BAR_MARK in token.content:  # otherwise a `LimitMessage` would become plain text
            token.content = token.content.replace(BAR_MARK, "|")
        _fill_names(page, token)
        if token.children:
            row = _finish(page, token.children, row)
        elif token.type in ("softbreak", "hardbreak") and not token.markup:
            row += 1
    return row
