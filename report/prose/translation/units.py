"""A source as a row of units: its lines, but with each block, element and tag's reach whole.

A section may begin only between two units, so no cut parts a solution or a loop.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from report.prose.read.segments import BlockFence, Comment, Segment, Tag, Text
from report.prose.read.tags import opens_block
from report.support.places import Place


class Unit(NamedTuple):
    segments: Sequence[Segment]
    text: str  # less its comments

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()


def units_of(segments: Iterable[Segment], *, parts_blocks: bool = False) -> Iterator[Unit]:
    """Yield the units. With `parts_blocks`, only tags and solutions keep lines together."""
    waiting: list[Segment] = []
    open_tags = open_blocks = 0
    for segment in segments:
        waiting.append(segment)
        if isinstance(segment, Text):
            is_in_block = open_blocks or segment.is_in_element
            is_held = segment.is_in_solution if parts_blocks else is_in_block
            if segment.text.endswith("\n") and not open_tags and not is_held:
                yield _unit(waiting)
                waiting = []
        elif isinstance(segment, Tag):
            open_tags = max(open_tags + tag_nesting(segment), 0)
        elif isinstance(segment, BlockFence):
            open_blocks = max(open_blocks + (-1 if segment.attributes is None else 1), 0)
    if waiting:
        yield _unit(waiting)


def tag_nesting(tag: Tag) -> int:
    """Return 1 for a tag that opens a block, -1 for one that ends it, and otherwise 0."""
    return opens_block(tag) - tag.statement.startswith("end")


def typed(segments: Iterable[Segment]) -> str:
    return "".join(segment.text for segment in segments)


def lines_of(segments: Iterable[Segment]) -> Iterator[Place]:
    """Yield the lines on which the segments have any text."""
    for segment in (each for each in segments if each.text.strip()):
        yield from map(segment.place.below, range(segment.text.count("\n", 0, -1) + 1))


def _unit(segments: Sequence[Segment]) -> Unit:
    return Unit(segments, typed(s for s in segments if not isinstance(s, Comment)))
