"""Pipe tables. Markdown drops the cells that the rule has no column for, so those are refused.

| Event | Chance |
|-------|-------:|
| Heads |    0.5 |
"""

import re
from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from report.handout.model import MAX_TABLE_CELLS, TABLE_TO_SPLIT
from report.prose.syntax.tokens import line_text, push_line

UNESCAPED_BAR = re.compile(r"(?<!\\)\|")

_RULE = re.compile(r"(?=.*\|)\|?(?:[ \t]*:?-+:?[ \t]*(?:\||$))+")
_BAR_REMEDY = "Write \\| for a bar."
OVERFULL_ROW = f"the row has more cells than the header. {_BAR_REMEDY}"


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.enable("table")
    parser.add_render_rule("table_open", _render_opening)
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")


def is_header(state: StateBlock, row: int) -> bool:
    """Whether the row has bars, and a table's rule stands below it."""
    below = row + 1
    if below >= state.lineMax or state.sCount[below] < state.blkIndent:
        return False
    if state.is_code_block(row) or state.is_code_block(below):
        return False
    return "|" in line_text(state, row) and is_rule(line_text(state, below))


def is_rule(text: str) -> bool:
    return not text.startswith("- ") and bool(_RULE.fullmatch(text))


def _table(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    if not is_header(state, row):
        return False
    if silent:
        return True
    headings, columns = len(cells_of(state, row)), len(cells_of(state, row + 1))
    first_too_many = row + 2 + MAX_TABLE_CELLS // columns
    if not table(state, row, min(end, first_too_many + 1), silent):
        counts = f"the table's header has {headings} cells, but its rule has {columns}."
        remedy = _BAR_REMEDY if headings > columns else "Give each column a heading, if empty."
        push_line(state, row, "mistake", f"{counts} {remedy}")
        state.line = row + 2
        return True
    after = state.line
    if after > first_too_many:
        push_line(state, row, "mistake", TABLE_TO_SPLIT)
        state.line = next((below for below in range(after, end) if state.isEmpty(below)), end)
        return True
    for body_row in range(row + 2, after):
        if any(cell.strip() for cell in cells_of(state, body_row)[columns:]):
            push_line(state, body_row, "mistake", OVERFULL_ROW)
    state.line = after
    return True


def cells_of(state: StateBlock, row: int) -> list[str]:
    cells = escapedSplit(line_text(state, row).removeprefix("|"))
    return cells if cells[-1] else cells[:-1]


def _render_opening(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return f'<div class="scroll" tabindex="0"><table{renderer.renderAttrs(tokens[index])}>'
