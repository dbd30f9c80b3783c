"""What a caption makes an exhibit of: a pipe table, an image that stands alone, and a fence."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token

from report.prose.page import Page
from report.prose.slots import Exhibit
from report.prose.syntax import tables
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    Attributes,
    attributes_of,
    inline_token,
    line_text,
    push_line,
    text_token,
    words_of,
)

_CAPTION = re.compile(r"(?:[Tt]able)?:[ \t]+")
_FIGURE_LINE = re.compile(r"!\[.*\]\(.*\)\{[^{}]*#fig-.*\}")
_EXHIBIT_NAME = re.compile(r"\{[^{}]*#(tbl|fig)-[^{}]*\}")
_UNPLACED = {
    "tbl": "this caption has no table. Write `: Caption {#tbl-name}` just above or below one "
    "that has | between its cells.",
    "fig": "this figure would lose its caption and number. Write ![caption](file){#fig-name} "
    "as a paragraph of its own.",
}


def plugin(parser: MarkdownIt) -> None:
    rules = parser.block.ruler
    rules.before("paragraph", "figure", _beside_figure, {"alt": ["paragraph"]})
    rules.before("table", "caption", _caption, {"alt": ["blockquote"]})
    rules.before("deflist", "above_caption", _line_above_caption)


def _beside_figure(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    """End a paragraph at a named figure's line, so that it makes one of its own."""
    return silent and any(_FIGURE_LINE.fullmatch(line_text(state, n)) for n in (row - 1, row))


def _line_above_caption(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Read a line as a paragraph, where the caption below would make it a term to define."""
    is_above = row + 2 < end and state.isEmpty(row + 1) and _heads_table(state, row + 2, end)
    return is_above and paragraph(state, row, end, silent)


def _caption(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    if not (lead := _CAPTION.match(line_text(state, row))):
        return False
    if silent:  # asked whether this line ends the table above it
        return str(state.parentType) == "table"
    is_below = bool(state.tokens) and state.tokens[-1].type == "table_close"
    if not is_below and not _heads_table(state, row, end):
        return False
    after = _end_of_caption(state, row, end)
    text = "\n".join(line_text(state, n) for n in range(row, after))[lead.end() :]
    ending = FINAL_ATTRIBUTES.search(text)
    caption = push_line(state, row, "inline", text[: ending.start()] if ending else text)
    caption.meta["exhibit"] = Exhibit("table", attributes_of(ending[1]).name if ending else "", ())
    caption.meta["is_below"], caption.map, state.line = is_below, [row, after], after
    return True


def _heads_table(state: StateBlock, row: int, end: int) -> bool:
    if not _CAPTION.match(line_text(state, row)):
        return False
    header = state.skipEmptyLines(_end_of_caption(state, row, end))
    return header + 1 < end and tables.is_header(state, header)


def _end_of_caption(state: StateBlock, row: int, end: int) -> int:
    row += 1
    while row < end and line_text(state, row)[:3] not in ("", ":::"):
        row += 1
    return row


def add_captions(page: Page) -> None:
    tokens: list[Token] = []
    start, is_waiting = 0, False
    for token in page.tokens:
        closing = Token("exhibit_close", "", 0, meta={"place": token.meta["place"]})
        start = len(tokens) if token.type == "table_open" else start
        if token.meta.get("is_below"):
            tokens[start:] = [token, *tokens[start:], closing]
        elif token.type == "table_close" and is_waiting:
            tokens += [token, closing]
            is_waiting = False
        elif token.type == "paragraph_close" and (caption := _figure_caption(tokens[-1])):
            tokens[-2:] = [caption, tokens[-1], closing]
        elif token.type == "fence" and (caption := _listing_caption(page, token)):
            tokens += [caption, token, closing]
        else:
            is_waiting |= "is_below" in token.meta
            tokens.append(token)
    page.tokens[:] = tokens


def require_captions_placed(page: Page) -> None:
    mistakes = []
    for before, inline in pairwise(page.tokens):
        if before.type == "heading_open":
            continue
        for word in inline.children or ():
            name, place = word.meta.get("attributes", Attributes()).name, inline.meta["place"]
            if word.type == "image" and name.startswith("fig-"):
                if getattr(before.meta.get("exhibit"), "name", "") != name:
                    mistakes.append((word.meta.get("place", place), _UNPLACED["fig"]))
            elif word.type == "text" and (left := _EXHIBIT_NAME.search(word.content)):
                is_escaped = "\\" + left[0] in inline.content
                if not is_escaped:
                    mistakes.append((word.meta.get("place", place), _UNPLACED[left[1]]))
    page.refuse_all(mistakes)


def _figure_caption(inline: Token) -> Token | None:
    words = words_of(inline)
    if len(words) != 1 or (image := words[0]).type != "image" or image.meta.get("is_tag"):
        return None
    name = image.meta.get("attributes", Attributes()).name
    if not name and not image.children:
        return None
    caption = inline_token((word.copy() for word in image.children or ()), inline.meta["place"])
    caption.meta["exhibit"] = Exhibit("figure", name, ())
    return caption


def _listing_caption(page: Page, fence: Token) -> Token | None:
    given = attributes_of(fence.info.partition("{")[2].removesuffix("}"))
    (parsed,) = page.parser.parseInline(given.keys.get("lst-cap", ""), page.env)
    words = parsed.children or []
    if file := given.keys.get("filename"):
        words += [text_token(" "), Token("code_inline", "code", 0, content=file)]
    name = given.name if given.name.startswith("lst-") else ""
    if not name and not words:
        return None
    caption = inline_token(words, fence.meta["place"])
    caption.meta["exhibit"] = Exhibit("listing", name, ())
    return caption
