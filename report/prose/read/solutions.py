"""Which segments lie in a solution, as far as the source alone can tell.

`passes/solutions` decides what is withheld, after Jinja. This is for what must be known earlier.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from report.prose.read.segments import BlockFence, Comment, Segment, Text
from report.prose.syntax.divs import ALERT, CALLOUTS, is_tabset, kind_of, title_of
from report.prose.syntax.html.tags import BLOCKS
from report.prose.syntax.solution_words import leads_solution, titles_solution

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>", re.IGNORECASE)
_BLOCK_TAG = re.compile(rf"</?(?:{'|'.join(sorted(BLOCKS))})\b[^<>]*>", re.IGNORECASE)
_CONTAINERS = re.compile(r"(?:[ \t>]|(?:[-+*]|\(?\w{1,4}[.)])(?=[ \t]+>))*")


class _Line(NamedTuple):
    start: int  # the index of its first segment
    quotes: int  # how many it lies in
    words: str


def solution_ranges(segments: Sequence[Segment], closings: Mapping[int, int]) -> Iterator[range]:
    """Yield the indexes of each solution's segments. `closings` pairs the blocks' fences."""
    for start, fence in enumerate(segments):
        if not isinstance(fence, BlockFence) or not fence.attributes:
            continue
        given, end = fence.attributes, closings.get(start, start + 1)
        if kind_of(given) == "solution":
            yield range(start, end)
        elif kind_of(given) in CALLOUTS:
            lines = _lines(segments, start + 1, len(segments))
            if is_titled_solution(title_of(given), (line.words for line in lines)):
                yield range(start, end)
        elif is_tabset(given):
            yield from solution_tabs(segments, start, closings.get(start, len(segments)))
    if any("[!" in segment.text for segment in segments):
        yield from _solution_alerts(segments)


def is_titled_solution(title: str, lines: Iterable[str]) -> bool:
    """Whether a callout with this title and these lines says that it is a solution."""
    first = next(filter(None, map(_as_markdown, lines)), "")
    if heading := _HEADING.match(first):
        return titles_solution(title) or titles_solution(heading[2])
    return titles_solution(title) if title else leads_solution(first)


def _as_markdown(line: str) -> str:
    """Return a line's first block, with Markdown's signs for an HTML heading."""
    line = _HTML_HEADING.sub(lambda tag: f"<p>{'#' * int(tag[1])} ", line)
    return next(filter(None, map(str.strip, _BLOCK_TAG.split(line))), "")


def solution_tabs(segments: Sequence[Segment], start: int, end: int) -> Iterator[range]:
    """Yield the indexes of each tab that is a solution, in the tabset from `start` to `end`."""
    found = (
        (line.start, _HEADING.match(_as_markdown(line.words)))
        for line in _lines(segments, start + 1, end)
    )
    headings = [(index, heading) for index, heading in found if heading]
    for number, (index, heading) in enumerate(headings):
        if titles_solution(heading[2]):
            later = (n for n, other in headings[number + 1 :] if len(other[1]) <= len(heading[1]))
            yield range(index, next(later, end))


def _solution_alerts(segments: Sequence[Segment]) -> Iterator[range]:
    lines = [*_lines(segments, 0, len(segments)), _Line(len(segments), 0, "")]
    for row, (line, below) in enumerate(pairwise(lines)):
        if line.quotes and (alert := ALERT.match(line.words)):
            end = next(lines[n] for n in range(row, len(lines)) if lines[n].quotes < line.quotes)
            inside = (each.words for each in _lines(segments, below.start, end[0]))
            if is_titled_solution(line.words[alert.end() :], inside):
                yield range(line.start, end.start)


def _lines(segments: Sequence[Segment], start: int, end: int) -> Iterator[_Line]:
    text = ""
    for index in range(start, end):
        segment = segments[index]
        if not isinstance(segment, Comment):
            text += segment.text
        if isinstance(segment, Text) and segment.text.endswith("\n"):
            marks = _CONTAINERS.match(text)
            assert marks
            yield _Line(start, marks[0].count(">"), text[marks.end() :].strip())
            start, text = index + 1, ""
