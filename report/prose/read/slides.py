"""Slides that are never shown.

## A heading {visibility="hidden"}
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from report.prose.read.blocks import hidden_block, is_whole
from report.prose.read.included_ends import stray_heading
from report.prose.read.segments import BlockFence, Comment, Mistake, Segment, Text
from report.prose.syntax.tokens import FINAL_ATTRIBUTES, attributes_of

_SLIDE_LEVEL = 2
_HEADING = re.compile(r" {0,3}(#{1,6})(?:\s|$)")
_RULE = re.compile(r" {0,3}([-*_])(?:[ \t]*\1){2,}\s*")
_UNDERLINE = re.compile(r" {0,3}(?:-+|=+)\s*")


class _Line(NamedTuple):
    start: int  # the index of its first segment
    end: int  # and the one after its last
    text: str  # its prose
    fence: BlockFence | None
    is_in_element: bool  # whether HTML is open at its start


def without_hidden_slides(segments: list[Segment]) -> list[Segment]:
    """Return the segments with one for each hidden slide.

    One whose end is in doubt stays, and the build then stops at its heading.
    """
    if not any("visibility" in s.text for s in segments if isinstance(s, Text)):
        return segments
    late = list(takewhile(lambda last: isinstance(last, Mistake), reversed(segments)))
    lines = list(_lines(segments[: len(segments) - len(late)]))
    kept, mistakes, done = list[Segment](), list[Mistake](), 0
    for row, line in enumerate(lines):
        if line.start < done or line.is_in_element or not _hides_slide(line):
            continue
        if (last_row := _last_row(lines, row)) is None:
            continue
        if last_row + 1 < len(lines) and not lines[last_row + 1].fence:
            mistakes += stray_heading(segments, line.start, lines[last_row].end)
        *inside, last = segments[line.start : lines[last_row].end]
        if is_whole(inside):
            inside.append(replace(last, text=last.text.removesuffix("\n")))
            kept += [*segments[done : line.start], hidden_block(inside, "::: {.hidden}\n:::")]
            kept.append(replace(last, text="\n"))
            done = lines[last_row].end
    return [*kept, *segments[done:], *mistakes]


def _lines(segments: Sequence[Segment]) -> Iterator[_Line]:
    start, text, fence, is_in_element = 0, "", None, False
    for index, segment in enumerate(segments):
        if isinstance(segment, BlockFence):
            fence = segment
        if not isinstance(segment, Comment):
            text += segment.text if isinstance(segment, Text) else "…"
        if isinstance(segment, Text) and segment.text.endswith("\n"):
            yield _Line(start, index + 1, text, fence, is_in_element)
            start, text, fence, is_in_element = index + 1, "", None, segment.is_in_element


def _level(line: _Line) -> int:
    heading = _HEADING.match(line.text)
    return len(heading[1]) if heading else 0


def _hides_slide(line: _Line) -> bool:
    ending = FINAL_ATTRIBUTES.search(line.text) if _level(line) else None
    keys = attributes_of(ending[1]).keys if ending else {}
    return "hidden" in (keys.get("visibility"), keys.get("data-visibility"))


def _last_row(lines: Sequence[_Line], first: int) -> int | None:
    """Return the last row of the slide that begins at `first`, or None if it has two readings."""
    level = _level(lines[first])
    opened: list[int] = []  # the rows of the blocks that are open within it
    for row in range(first + 1, len(lines)):
        line, above = lines[row], lines[row - 1]
        if line.fence and line.fence.attributes is not None:
            opened.append(row)
        elif line.fence and not opened:  # the end of the block that holds the slide
            return row - 1
        elif line.fence:
            opened.pop()
        elif line.is_in_element or not all(_is_unwrapped(lines[n]) for n in opened):
            continue
        elif _UNDERLINE.fullmatch(line.text) and _is_words(above):
            return None  # a heading, or a break with no empty line above it
        elif _RULE.fullmatch(line.text) or 0 < _level(line) <= max(level, _SLIDE_LEVEL):
            end = opened[0] if opened else row
            is_part = _level(line) > level and not _hides_slide(line)
            if is_part or any(each.text.strip() and not each.fence for each in lines[end:row]):
                return None
            return end - 1
    return len(lines) - 1


def _is_unwrapped(opening: _Line) -> bool:
    """Whether Quarto leaves only a block's content, so that a heading in it begins a slide."""
    assert opening.fence and opening.fence.attributes
    return not {"content-visible", "content-hidden"}.isdisjoint(opening.fence.attributes.classes)


def _is_words(line: _Line) -> bool:
    return bool(line.text.strip()) and not line.fence and not _level(line)
