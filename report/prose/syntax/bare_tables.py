"""Tables with no rule, and so no header, as Kramdown reads them.

| Heads | 0.5 |
| Tails | 0.5 |
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from report.handout.model import MAX_TABLE_CELLS, TABLE_TO_SPLIT
from report.prose.syntax.tables import cells_of, is_rule
from report.prose.syntax.tokens import line_text, push_line

_ROW = re.compile(r"\|.*(?<!\\)\|")
_OPERATOR = re.compile(r"\s*[=<>≤≥≠+·×]\s*")  # as in | x | = | y |
_UNEVEN = (
    "this row is in no table. A table needs no blank line among its rows, and either a rule such "
    "as |---|---| below its header or as many cells in each row; for a plain bar, write \\|."
)


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("lheading", "bare_table", _bare_table)


def _bare_table(state: StateBlock, first: int, end: int, _: bool) -> bool:
    if not _ROW.fullmatch(line_text(state, first)):
        return False
    after = first + 1
    while after < end and state.sCount[after] >= state.blkIndent:
        if not line_text(state, after).startswith("|"):
            break
        after += 1
    rows = {row: cells_of(state, row) for row in range(first, after)}
    text, has_operator = line_text(state, first), any(map(_OPERATOR.fullmatch, rows[first]))
    has_picture = "![" in text or "<img" in text
    if has_picture:  # a caption's row may be shorter
        width = len(rows[first])
        rows = {row: cells + [""] * (width - len(cells)) for row, cells in rows.items()}
    widths = {len(cells) for cells in rows.values()}
    is_sum = has_operator and len(rows) == 1
    # With no space after the first bar, they may as well be those of |x|.
    has_columns = " | " in text or (len(rows) > 1 and len(rows[first]) > 1)
    is_sure = has_columns or has_picture
    if not text[1].isspace() and (has_operator or len(widths) > 1 or not is_sure):
        return False
    has_rule = any(is_rule(line_text(state, row)) for row in rows)
    if len(widths) > 1 or is_sum or has_rule or _follows_ruled_table(state):
        push_line(state, first, "mistake", _UNEVEN)
    elif max(widths) * len(rows) > MAX_TABLE_CELLS:
        push_line(state, first, "mistake", TABLE_TO_SPLIT)
    else:
        _push_table(state, rows)
    state.line = after
    return True


def _follows_ruled_table(state: StateBlock) -> bool:
    """Whether the rows may be the rest of a table, which a blank line has cut off."""
    above = state.tokens[-1] if state.tokens else None
    return bool(above and above.type == "table_close" and not above.meta.get("is_bare"))


def _push_table(state: StateBlock, rows: dict[int, list[str]]) -> None:
    state.push("table_open", "table", 1).map = [min(rows), max(rows) + 1]
    state.push("tbody_open", "tbody", 1)
    for row, cells in rows.items():
        state.push("tr_open", "tr", 1).map = [row, row + 1]
        for cell in cells:
            state.push("td_open", "td", 1)
            inline = state.push("inline", "", 0)
            inline.content, inline.map, inline.children = cell.strip(), [row, row + 1], []
            state.push("td_close", "td", -1)
        state.push("tr_close", "tr", -1)
    state.push("tbody_close", "tbody", -1)
    state.push("table_close", "table", -1).meta["is_bare"] = True
