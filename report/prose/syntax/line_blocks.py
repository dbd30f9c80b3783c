r"""Lines and spaces that are kept as they were typed.

| The first line of a verse,
|   and its second, by Dr.\ Ak
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from report.prose.syntax.tables import UNESCAPED_BAR
from report.prose.syntax.tokens import line_text

_LINE = re.compile(r"\|(?: (?P<indent> *)(?P<words>.*))?")
_NO_BREAK_SPACE = "\xa0"


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("lheading", "line_block", _line_block)
    parser.inline.ruler.before("escape", "escaped_space", _escaped_space)


def _line_block(state: StateBlock, first_row: int, end: int, _: bool) -> bool:
    first_line = line_text(state, first_row)
    if not _LINE.fullmatch(first_line):
        return False
    if UNESCAPED_BAR.search(first_line, 1):  # as in | x | = 3
        return False
    text, row = "", first_row
    while row < end and not state.isEmpty(row) and state.sCount[row] >= state.blkIndent:
        if line := _LINE.fullmatch(line_text(state, row)):
            indent = _NO_BREAK_SPACE * len(line["indent"] or "")
            text += f"  \n{indent}{line['words'] or _NO_BREAK_SPACE}"
        elif state.sCount[row] > state.sCount[first_row]:  # the line above goes on
            text += f"\n{line_text(state, row)}"
        else:
            break
        row += 1
    state.push("paragraph_open", "p", 1).map = [first_row, row]
    inline = state.push("inline", "", 0)
    inline.content, inline.map, inline.children = text.lstrip(" \n"), [first_row, row], []
    state.push("paragraph_close", "p", -1)
    state.line = row
    return True


def _escaped_space(state: StateInline, silent: bool) -> bool:
    """Read `\\ ` as a no-break space. At a line's end it breaks the line, as `\\` alone does."""
    if not state.src.startswith("\\ ", state.pos, state.posMax):
        return False
    after = state.pos + 2
    while state.src.startswith(" ", after, state.posMax):
        after += 1
    ends_line = state.src.startswith("\n", after, state.posMax)
    if not silent and ends_line:
        state.push("hardbreak", "br", 0)
    elif not silent:
        state.append_pending(_NO_BREAK_SPACE)
    state.pos = after + 1 if ends_line else state.pos + 2
    return True
