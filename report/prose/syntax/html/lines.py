"""Where HTML's block tags end a paragraph, and where an indent within HTML makes no code.

<td>
    - an item, and no code
</td>
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from report.prose.syntax.html.tags import (
    BLOCKS,
    CELLS,
    ITEMS,
    MAX_HTML_DEPTH,
    TAG,
    closed_names,
    is_element,
)

_ENDING_LINES = BLOCKS | {"center"}
_HOLDING_ONLY_PROSE = CELLS | ITEMS | {"p", "figcaption", "summary", "caption"}
_UNSEEN_ENDS = {"-->": "<!--", "%}": "{%", "#}": "{#"}
_LOOK_BACK = 5000
# Markdown would make an empty item of a cell's dash, and a quote of its `> 5`.
_SIGN_OR_NUMBER = re.compile(
    r"(?:[-+*#>]++|[0-9]+[.)]|[-+>]=? *[0-9][0-9.,%]*)\s*</?t[dhr]\b", re.I
)


def plugin(parser: MarkdownIt) -> None:
    rules = parser.block.ruler
    rules.before("code", "indented_html", _indented_content)
    rules.before("code", "cell_value", _cell_value)
    rules.before("paragraph", "html_edge", _beside_block_tag, {"alt": ["paragraph", "blockquote"]})


def end_of_paragraph(state: StateBlock, row: int) -> int:
    """Return the row after a paragraph. Below a block's tag, even an indented row begins anew."""
    rules = state.md.block.ruler.getRules("paragraph")
    outer_type, state.parentType = state.parentType, "paragraph"
    row += 1
    while row < state.lineMax and not state.isEmpty(row):
        if ends_with_block_tag(state, row - 1):
            break
        is_lazy = state.sCount[row] < 0 or state.is_code_block(row)
        if not is_lazy and any(rule(state, row, state.lineMax, True) for rule in rules):
            break
        row += 1
    state.parentType = outer_type
    return row


def ends_with_block_tag(state: StateBlock, row: int) -> bool:
    if ">" not in state.src[state.bMarks[row] : state.eMarks[row]]:
        return False
    tag = _tag_before(state, state.eMarks[row])
    if not tag or tag.end() <= state.bMarks[row]:
        return False
    name = tag["name"].lower()
    # `**<center>` opens within a line's emphasis, and so ends nothing.
    is_alone = tag.start() == state.bMarks[row] + state.tShift[row]
    return name in BLOCKS or (name == "center" and (bool(tag["slash"]) or is_alone))


def _beside_block_tag(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    """Only ends paragraphs: a block's tag does, with or without blank lines around it."""
    if not silent:
        return False
    first = _first_tag(state, row)
    if first and first["name"].lower() in _ENDING_LINES:
        return True
    return state.parentType == "paragraph" and ends_with_block_tag(state, row - 1)


def _indented_content(state: StateBlock, row: int, end: int, _: bool) -> bool:
    """Read the rows that are indented for the eye as if they were not."""
    depth = state.env.get("html_indents", 0)
    if not state.is_code_block(row) or depth > MAX_HTML_DEPTH or not _is_in_html(state, row):
        return False
    outer_indent, state.blkIndent = state.blkIndent, state.sCount[row]
    state.env["html_indents"] = depth + 1
    state.md.block.tokenize(state, row, end)
    state.blkIndent, state.env["html_indents"] = outer_indent, depth
    return True


def _cell_value(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Read a sign or a number that is all of a table's cell as a paragraph."""
    start = state.bMarks[row] + state.tShift[row]
    if not _SIGN_OR_NUMBER.match(state.src, start):
        return False
    above = _tag_before(state, start)
    if not above or above["slash"] or above["name"].lower() not in CELLS:
        return False
    paragraph = state.md.block.ruler.getRules("")[-1]  # the reader has its own
    return paragraph(state, row, end, silent)


def _is_in_html(state: StateBlock, row: int) -> bool:
    first = _first_tag(state, row)
    if first and first["slash"]:
        return True
    above = _tag_before(state, state.bMarks[row] + state.tShift[row])
    if not above:
        return False
    if first or not state.isEmpty(row - 1):
        return True
    return not above["slash"] and above["name"].lower() in _HOLDING_ONLY_PROSE


def _first_tag(state: StateBlock, row: int) -> re.Match[str] | None:
    tag = TAG.match(state.src, state.bMarks[row] + state.tShift[row])
    return tag if tag and is_element(tag, closed_names(state.src)) else None


def _tag_before(state: StateBlock, position: int) -> re.Match[str] | None:
    """Return the tag that is the last thing before a position, but for what prints nothing."""
    source, limit = state.src, max(position - _LOOK_BACK, 0)
    while True:
        while position > limit and (source[position - 1].isspace() or _is_quote(source, position)):
            position -= 1
        ending = next((end for end in _UNSEEN_ENDS if source.endswith(end, limit, position)), "")
        if not ending:
            break
        position = max(source.rfind(_UNSEEN_ENDS[ending], limit, position), limit)
    if not source.endswith(">", limit, position):
        return None
    tag = TAG.fullmatch(source, max(source.rfind("<", limit, position), limit), position)
    return tag if tag and is_element(tag, closed_names(source)) else None


def _is_quote(source: str, end: int) -> bool:
    """Whether the sign before `end` is the mark of a quote."""
    if source[end - 1] != ">":
        return False
    return not source[max(end - 100, 0) : end].rpartition("\n")[2].strip("> \t")
