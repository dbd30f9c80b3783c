"""Captions.

: A table's, above or below it {#tbl-name}

![A figure's](file.png){#fig-name}
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph

from report.prose.slots import Exhibit
from report.prose.syntax import tables
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    attributes_of,
    line_text,
    push_line,
)

_CAPTION = re.compile(r"(?:[Tt]able)?:[ \t]+")
_FIGURE_LINE = re.compile(r"!\[.*\]\(.*\)\{[^{}]*#fig-.*\}")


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
