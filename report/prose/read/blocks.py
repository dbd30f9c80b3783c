"""Which segments lie in a hidden block or in a solution.

A hidden block's prose is dropped here, so that a draft in it cannot stop the build. Where a tag
decides whether a fence is there at all, only Jinja can tell, and the block is pruned after it.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from report.prose.read.segments import (
    BlockFence,
    Cell,
    HiddenBlock,
    InlinePython,
    Maths,
    Segment,
    Tag,
    Text,
    flattened,
)
from report.prose.read.solutions import solution_ranges
from report.prose.read.tags import opens_block
from report.prose.syntax.hiding import is_hidden

NEW_BRANCHES = ("else", "elif", "alt")


class Pairing(NamedTuple):
    closings: dict[int, int]  # from the index of a block's first fence to that of its last
    unpaired: list[int]
    is_conditional: bool  # whether any fence stands inside a tag


def pair_fences(segments: Sequence[Segment]) -> Pairing:
    """Pair the fences that stand in the same branch of the same tags, equally deep in lists."""
    closings, unpaired, is_conditional = {}, [], False
    opened: dict[tuple[int, int], list[int]] = defaultdict(list)
    for index, (segment, branch) in enumerate(zip(segments, _branches(segments), strict=True)):
        if not isinstance(segment, BlockFence):
            continue
        is_conditional |= branch > 0
        waiting = opened[branch, segment.level]
        if segment.attributes is not None:
            waiting.append(index)
        elif waiting:
            closings[waiting.pop()] = index
        else:
            unpaired.append(index)
    unpaired += [index for waiting in opened.values() for index in waiting]
    return Pairing(closings, sorted(unpaired), is_conditional)


def _branches(segments: Sequence[Segment]) -> Iterator[int]:
    """Yield a number for each segment, which is shared by those that Jinja gives together."""
    numbers, nest = count(1), [0]
    for segment in segments:
        if isinstance(segment, Tag):
            if segment.statement in NEW_BRANCHES or segment.statement.startswith("end"):
                nest = nest[:-1] or [0]
            if segment.statement in NEW_BRANCHES or opens_block(segment):
                nest.append(next(numbers))
        yield nest[-1]


def with_blocks_read(segments: Sequence[Segment]) -> list[Segment]:
    """Return the segments with one for each hidden block, and with those of solutions marked."""
    pairing = pair_fences(segments)
    in_solutions = set().union(*solution_ranges(segments, pairing.closings))
    read: list[Segment] = []
    index = 0
    while index < len(segments):
        segment, end = segments[index], pairing.closings.get(index)
        if index in in_solutions:
            segment = replace(segment, is_in_solution=True)
        if isinstance(segment, BlockFence) and (given := segment.attributes) and end:
            is_paired = bisect(pairing.unpaired, index) == bisect(pairing.unpaired, end)
            if is_hidden(given) and is_paired:
                stand_in = f"::: {{.hidden}}\n{segment.indent}:::"
                segment, index = hidden_block(segments[index : end + 1], stand_in), end
        read.append(segment)
        index += 1
    return read


def is_whole(segments: Sequence[Segment]) -> bool:
    """Whether the segments close all the blocks and tags that they open, and no others."""
    depth = 0
    for tag in (segment for segment in segments if isinstance(segment, Tag)):
        depth += opens_block(tag) - tag.statement.startswith("end")
        if depth < 0 or (not depth and tag.statement in NEW_BRANCHES):
            return False
    return not depth and not pair_fences(segments).unpaired


def hidden_block(segments: Sequence[Segment], stand_in: str) -> HiddenBlock:
    """Return one segment for all of these, which keeps only their cells and their macros."""
    parts: list[Segment] = []
    for segment in segments:
        if isinstance(segment, Cell):
            parts.append(replace(segment, is_hidden=True))
        elif isinstance(segment, Maths):
            parts.append(segment)
        elif isinstance(segment, HiddenBlock):
            parts += segment.parts
    text = "".join(segment.text for segment in segments)
    uses_values = any(map(may_use_value, flattened(segments)))
    return HiddenBlock(segments[0].place, text, stand_in, tuple(parts), uses_values)


def may_use_value(segment: Segment) -> bool:
    if isinstance(segment, Maths):
        return "\\val" in segment.tex or "{python}" in segment.tex
    if isinstance(segment, HiddenBlock):
        return segment.uses_values
    if isinstance(segment, Text):
        return "[^" in segment.text  # a footnote elsewhere may print one
    return isinstance(segment, Tag | InlinePython)
