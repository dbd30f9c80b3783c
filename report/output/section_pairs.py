"""Which section of an earlier build each of a later one is, and which of them moved."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from report.output.prose_record import UNTRANSLATED, Record

_POSITIONAL_NAME = re.compile(r"section-[0-9]+")

# What two sections share if they are one. None says nothing of a section.
_Sign = Callable[[Record], Hashable]


def _own_name(section: Record) -> Hashable:
    return None if _POSITIONAL_NAME.fullmatch(section["name"]) else section["name"]


def _all_of_it(section: Record) -> Hashable:
    return section["title"], section["heading"], section["digest"]


def _all_but_values(section: Record) -> Hashable:
    return section["heading"], section["digest"]


def _title(section: Record) -> Hashable:
    return section["title"] or None


def _heading(section: Record) -> Hashable:
    return str(section["heading"])


def _body(section: Record) -> Hashable:
    return section["digest"] or None


def _emptiness(section: Record) -> Hashable:
    return None if section["digest"] else "empty"


def _anything(section: Record) -> Hashable:
    return "section"


def paired_sections(old: Sequence[Record], new: Sequence[Record]) -> dict[int, int]:
    """Return, by its index, the earlier index of each section that both have.

    Headings such as "Example" repeat, so a sign pairs what is unique first, and then what
    follows the same section in both.
    """
    pairs = {0: 0}  # the title's
    for sign in (_own_name, _all_of_it, _all_but_values, _title, _heading, _body):
        _pair(old, new, pairs, sign, only_unique=True)
    for sign in (_all_of_it, _all_but_values, _title, _heading, _body):
        _pair(old, new, pairs, sign, only_neighbours=True)
        _pair(old, new, pairs, sign)
    _pair(old, new, pairs, _emptiness, only_neighbours=True)
    _pair_across_languages(old, new, pairs)
    return dict(sorted(pairs.items()))


def _pair_across_languages(
    old: Sequence[Record], new: Sequence[Record], pairs: dict[int, int]
) -> None:
    """Pair by place the sections that fell behind or were translated, which share no word."""
    earlier = _left_over(old, {n: n for n in pairs.values()}, _anything, by_neighbour=True)
    for key, indexes in _left_over(new, pairs, _anything, by_neighbour=True).items():
        if len(twins := earlier.get(key, [])) == len(indexes):
            for index, twin in zip(indexes, twins, strict=True):
                if (UNTRANSLATED in new[index]) != (UNTRANSLATED in old[twin]):
                    pairs[index] = twin


def _pair(
    old: Sequence[Record],
    new: Sequence[Record],
    pairs: dict[int, int],
    sign: _Sign,
    *,
    only_unique: bool = False,
    only_neighbours: bool = False,
) -> None:
    """Add the pairs that a sign shows among the sections that are left, in their order."""
    earlier = _left_over(old, {n: n for n in pairs.values()}, sign, only_neighbours)
    for key, indexes in _left_over(new, pairs, sign, only_neighbours).items():
        twins = earlier.get(key, [])
        if not only_unique or len(indexes) == len(twins) == 1:
            pairs.update(zip(indexes, twins, strict=False))


def _left_over(
    sections: Sequence[Record], paired: Mapping[int, int], sign: _Sign, by_neighbour: bool
) -> dict[Hashable, list[int]]:
    """Return the unpaired sections' indexes by their sign, and by the paired one above if asked."""
    groups: dict[Hashable, list[int]] = defaultdict(list)
    above = 0
    for index, section in enumerate(sections):
        if index in paired:
            above = paired[index] if by_neighbour else 0
        elif (key := sign(section)) is not None:
            groups[above, key].append(index)
    return groups


def moved_sections(earlier_indexes: Iterable[int]) -> set[int]:
    """Return the fewest earlier indexes without which the others are still in order."""
    ends: list[int] = []  # of the rising run of each length, the least last index
    before: dict[int, int | None] = {}
    for index in earlier_indexes:
        length = bisect_left(ends, index)
        before[index] = ends[length - 1] if length else None
        ends[length : length + 1] = [index]
    moved = set(before)
    last = ends[-1] if ends else None
    while last is not None:
        moved.remove(last)
        last = before[last]
    return moved
