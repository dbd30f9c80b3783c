"""The reader of a Markdown source.

markdown-it's own rules find the lists, quotes, footnotes and code, so that the reader and the page
agree on them. All else is prose, which the cutter reads a block at a time.
"""

import re
from functools import cache
from typing import cast

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, code, fence

from report.prose.read.code import fenced_code, indented_code
from report.prose.read.cutter import Cutter, TooManyMistakes
from report.prose.read.raw import RAW_FORMAT, is_read_as_prose, unread_raw
from report.prose.read.segments import BlockFence, Comment, Embed, Mistake, Segment, Tag, Text
from report.prose.syntax import divs, tables
from report.prose.syntax.grammar import MAX_DEPTH, TOO_DEEP, block_grammar, is_too_deep
from report.prose.syntax.html.lines import end_of_paragraph
from report.prose.syntax.tokens import INTERRUPTING, line_text
from report.support.places import Place

_BAR = re.compile(r"(?<=[ \t])\|(?=[ \t])")
# Each branch of a tag may open the same block, so only the page knows the exact depth.
_SURELY_TOO_DEEP = 25 * MAX_DEPTH
_HEADING = re.compile(r"#{1,6}(?:\s|$)")


def read_markdown(
    source: str, place: Place, *, has_jinja: bool = True, has_tags: bool = True
) -> list[Segment]:
    """Cut a source that begins at `place` into segments.

    Without `has_tags`, Jinja's braces are text, but shortcodes and inline Python are still read.
    """
    cutter = Cutter(source, place, has_jinja=has_jinja, has_tags=has_tags)
    state = _Reading(cutter)
    try:
        state.md.block.tokenize(state, 0, state.lineMax)
        return cutter.finish()
    except TooManyMistakes:
        return [segment for segment in cutter.segments if isinstance(segment, Mistake)]


class _Reading(StateBlock):
    def __init__(self, cutter: Cutter) -> None:
        super().__init__(cutter.source, _parser(), {}, [])
        self.cutter = cutter
        self.below_statement = -1  # the row after the latest that holds only a tag
        self.open_blocks: list[Place] = []

    def words_start(self, row: int) -> int:
        """Return where a row begins, after its indent and the marks of its lists and quotes."""
        return self.bMarks[row] + self.tShift[row]

    def skipEmptyLines(self, from_pos: int) -> int:
        """Pass over lines of comments and tags too, which must not end a list or a quote."""
        row = super().skipEmptyLines(from_pos)
        while row < self.lineMax:
            start = self.words_start(row)
            self.cutter.read_to(start)
            end = self.cutter.end_of_unseen(start) if self.cutter.position == start else None
            if end is None or self._comment_heads_code(row, self.cutter.row_of(end) + 1):
                break
            self.cutter.read_to(end)
            after = self.cutter.row_of(end) + 1
            if isinstance(self.cutter.segments[-1], Tag):
                self.below_statement = after
            row = super().skipEmptyLines(after)
        return row

    def _comment_heads_code(self, row: int, after: int) -> bool:
        """Whether an indented comment may be the first line of a sample of code."""
        if not self.src.startswith("<!--", self.words_start(row)) or after >= self.lineMax:
            return False
        is_more = not self.isEmpty(after) and not self.src.startswith(
            "<!--", self.words_start(after)
        )
        return is_more and self.is_code_block(row) and self.is_code_block(after)


@cache
def _parser() -> MarkdownIt:
    parser = block_grammar()
    rules = parser.block.ruler
    rules.before("div", "rest_of_block", _rest_of_block)
    rules.before("div", "depth", _too_deep)
    rules.at("div", _block_fence, INTERRUPTING)
    rules.at("table", _table, {"alt": ["paragraph"]})
    rules.at("code", _indented_code)
    rules.at("fence", _fenced_code, INTERRUPTING)
    rules.at("heading", _heading, {"alt": ["paragraph", "blockquote"]})
    rules.at("paragraph", _paragraph)
    return parser.disable(["reference", "lheading", "html_block"])


def _rest_of_block(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """A row that a comment or a formula from above has run into begins no block."""
    reading = cast(_Reading, state)
    return reading.cutter.position > reading.words_start(row) and _paragraph(
        state, row, end, silent
    )


def _too_deep(state: StateBlock, row: int, _: int, __: bool) -> bool:
    if not is_too_deep(state):
        return False
    reading = cast(_Reading, state)
    start = reading.words_start(row)
    reading.cutter.give_up(reading.cutter.place_of(start), TOO_DEEP)


def _paragraph(state: StateBlock, row: int, _: int, __: bool) -> bool:
    reading = cast(_Reading, state)
    while True:
        state.line = end_of_paragraph(state, row)
        end = state.eMarks[state.line - 1]
        reading.cutter.read_to(end, is_in_list=state.blkIndent > 0)
        if reading.cutter.position <= end:
            return True
        row = reading.cutter.row_of(reading.cutter.position - 1)


def _read_row(reading: _Reading, row: int) -> None:
    """Read a block of one row, and of any further rows that a comment or a tag in it takes."""
    while True:
        reading.cutter.read_to(reading.eMarks[row], is_in_list=True)
        if reading.cutter.position <= reading.eMarks[row]:
            break
        row = reading.cutter.row_of(reading.cutter.position - 1)
    reading.line = row + 1


def _heading(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    if state.is_code_block(row) or not _HEADING.match(line_text(state, row)):
        return False
    if not silent:
        _read_row(cast(_Reading, state), row)
    return True


def _table(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    if not tables.is_header(state, row):
        return False
    if not silent:
        columns = len(tables.cells_of(state, row + 1))
        end, state.line = end_of_paragraph(state, row + 1), row
        while state.line < end:
            _read_table_row(cast(_Reading, state), state.line, columns)
    return True


def _read_table_row(reading: _Reading, row: int, columns: int) -> None:
    """A bar between spaces lies in a formula only if the row has more bars than it needs."""
    if len(tables.cells_of(reading, row)) == columns:
        for bar in _BAR.finditer(reading.src, reading.words_start(row), reading.eMarks[row]):
            reading.cutter.read_to(bar.start(), is_in_list=True)
    _read_row(reading, row)


def _fenced_code(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    if not fence(state, row, end, silent):
        return False
    if silent:
        return True
    reading, token = cast(_Reading, state), state.tokens[-1]
    start = reading.words_start(row)
    place, text = reading.cutter.place_of(start), state.src[start : state.eMarks[state.line - 1]]
    raw = RAW_FORMAT.fullmatch(token.info.strip())
    if not raw or text.count("\n") <= token.content.count("\n"):  # or it is never closed
        reading.cutter.add(start, fenced_code(place, text, token))
    elif is_read_as_prose(raw[1], token.content):
        _read_between_fences(reading, row, state.line - 1)
    else:
        reading.cutter.add(start, unread_raw(place, text, raw[1], token.content))
    return True


def _read_between_fences(reading: _Reading, first: int, last: int) -> None:
    """Read a raw block's rows as any others, and leave a blank line for each of its fences."""

    def drop(row: int) -> None:
        start, cutter = reading.words_start(row), reading.cutter
        if cutter.position <= start:  # or else a comment that was left open has taken it
            fence = reading.src[start : reading.eMarks[row]]
            cutter.add(start, Embed(cutter.place_of(start), fence, ""))

    drop(first)
    line_max, reading.lineMax = reading.lineMax, last
    reading.md.block.tokenize(reading, first + 1, last)
    reading.lineMax = line_max
    drop(last)
    reading.line = last + 1


def _indented_code(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    reading = cast(_Reading, state)
    start = reading.words_start(row)
    # Tags, and what they hold, may be indented for the eye alone.
    if state.src.startswith("{%", start) or row == reading.below_statement:
        return False
    if not code(state, row, end, silent):
        return False
    text = state.src[start : state.eMarks[state.line - 1]]
    reading.cutter.add(start, indented_code(reading.cutter.place_of(start), text))
    return True


def _block_fence(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    if state.is_code_block(row) or not line_text(state, row).startswith(":::"):
        return False
    if silent:
        return True
    reading = cast(_Reading, state)
    cutter, start = reading.cutter, reading.words_start(row)
    cutter.end_text(start)
    first_part = len(cutter.segments)
    _read_row(reading, row)
    cutter.end_text(cutter.position)
    parts = tuple(cutter.segments[first_part:])
    if match := divs.DIV.fullmatch("".join(map(_as_attribute, parts)).rstrip()):
        indent = re.sub(r"[^\s>]", " ", state.src[cutter.start_of(row) : start])
        text, attributes = state.src[start : cutter.position], divs.div_attributes(match)
        cutter.segments[first_part:] = [
            BlockFence(cutter.place_of(start), text, attributes, parts, indent, state.level)
        ]
        if attributes is None:
            del reading.open_blocks[-1:]
        else:
            reading.open_blocks.append(cutter.place_of(start))
        if len(reading.open_blocks) > _SURELY_TOO_DEEP:
            cutter.give_up(reading.open_blocks[MAX_DEPTH], TOO_DEEP)
    return True


def _as_attribute(part: Segment) -> str:
    """Return what stands for a part of a fence's line while its attributes are read."""
    if isinstance(part, Text):
        return part.text
    return "" if isinstance(part, Comment) else "…"
