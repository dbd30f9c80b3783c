"""Putting other segments in the place of stretches of prose."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from report.prose.read.segments import Embed, Segment, Text


class Swap(NamedTuple):
    """A stretch of the joined segments that begins and ends in text, and what is made of it."""

    start: int
    end: int
    make: Callable[[Sequence[Segment]], Segment]


def prose_of(segments: Sequence[Segment]) -> str:
    """Return the joined segments, with a zero for each character that is not prose."""
    return "".join(s.text if isinstance(s, Text) else "\0" * len(s.text) for s in segments)


def shown_as(start: int, end: int, markdown: str) -> Swap:
    """Return the swap that gives the page other Markdown for a stretch."""
    return Swap(start, end, partial(_embed, markdown))


def swapped(segments: Sequence[Segment], swaps: Iterable[Swap]) -> list[Segment]:
    """Return the segments with one for each swap. The swaps must not overlap."""
    by_start = {swap.start: swap for swap in swaps}
    cuts = {edge for swap in by_start.values() for edge in (swap.start, swap.end)}
    result, taken, position = list[Segment](), list[Segment](), 0
    current: Swap | None = None
    for piece in _cut(segments, cuts):
        current = current or (by_start.get(position) if piece.text else None)
        position += len(piece.text)
        (taken if current else result).append(piece)
        if current and position >= current.end:
            result.append(replace(current.make(taken), is_in_solution=piece.is_in_solution))
            current, taken = None, []
    return result


def _embed(markdown: str, pieces: Sequence[Segment]) -> Segment:
    return Embed(pieces[0].place, "".join(piece.text for piece in pieces), markdown)


def _cut(segments: Sequence[Segment], cuts: set[int]) -> Iterator[Segment]:
    position = 0
    for segment in segments:
        text, done = segment.text, 0
        for index in range(1, len(text)) if isinstance(segment, Text) else ():
            if position + index in cuts:
                yield replace(segment, text=text[done:index])
                done = index
        yield replace(segment, text=text[done:]) if done else segment
        position += len(text)
