"""Finding sections again: in a later state of their file, or in the other language."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from report.prose.translation.sections import FRONT_MATTER, OPENING
from report.prose.translation.wording import Wording

# Of two sections' words, the share that they must have in common to be taken for one.
_LEAST_LIKENESS = 0.5
_MOST_COMPARISONS = 250_000


class _Candidate(NamedTuple):
    closeness: tuple[bool, float]
    section: int


class Matching:
    """Pairs of indexes into two lists of sections. Each step adds to them, the surest first."""

    def __init__(self, ones: Sequence[Wording], others: Sequence[Wording]) -> None:
        self.ones, self.others = ones, others
        self.pairs = {FRONT_MATTER: FRONT_MATTER, OPENING: OPENING}  # from one to the other

    def lone_ones(self) -> list[int]:
        return [index for index in range(len(self.ones)) if index not in self.pairs]

    def lone_others(self) -> list[int]:
        taken = set(self.pairs.values())
        return [index for index in range(len(self.others)) if index not in taken]

    def add_equals(self, key: Callable[[Wording], Hashable]) -> None:
        """Pair the sections that have the same key, in their order."""
        ones, others = self._by_key(key)
        for value in ones.keys() & others.keys():
            self.pairs.update(zip(ones[value], others[value], strict=False))

    def add_unique(self, key: Callable[[Wording], Hashable]) -> None:
        """Pair the sections that alone have some key, on each side."""
        ones, others = self._by_key(key)
        for value in ones.keys() & others.keys():
            if value and len(ones[value]) == len(others[value]) == 1:
                self.pairs[ones[value][0]] = others[value][0]

    def add_neighbours(self, key: Callable[[Wording], Hashable], step: int) -> None:
        """Pair the sections with the same key that follow a pair, or with a step of -1, precede it.

        So each of several that are alike, such as "Solution", stays with its own exercise.
        """
        ones, others = set(self.lone_ones()), set(self.lone_others())
        for one, other in list(self.pairs.items()):
            while (one := one + step) in ones and (other := other + step) in others:
                if key(self.ones[one]) != key(self.others[other]):
                    break
                self.pairs[one] = other
                ones.remove(one)
                others.remove(other)

    def add_renamed(self) -> None:
        """Pair the sections that alone have some body, whatever their headings now are."""
        ones, others = (Counter(map(_body, each)) for each in (self.ones, self.others))
        self.add_unique(lambda w: ones[_body(w)] == others[_body(w)] == 1 and _body(w))

    def add_similar(self, *, allows_rivals: bool) -> None:
        """Pair the edited sections that are each more like the other than like any rival."""
        own, theirs = self._by_key(words_of)
        ones = [index for words in own.keys() - theirs.keys() for index in own[words]]
        others = [index for words in theirs.keys() - own.keys() for index in theirs[words]]
        if not 0 < len(ones) * len(others) <= _MOST_COMPARISONS:
            return
        own_words = {index: set(self.ones[index].words[1:]) for index in ones}
        their_words = {index: set(self.others[index].words[1:]) for index in others}
        for_one, for_other = defaultdict(list), defaultdict(list)
        for one, other in product(ones, others):
            if (likeness := _likeness(own_words[one], their_words[other])) >= _LEAST_LIKENESS:
                # Of exercises in the same words, the numbers tell which is which.
                has_same_figures = _figures(self.ones[one]) == _figures(self.others[other])
                for_one[one].append(_Candidate((has_same_figures, likeness), other))
                for_other[other].append(_Candidate((has_same_figures, likeness), one))
        chosen = {other: _best(found, allows_rivals) for other, found in for_other.items()}
        for one, found in for_one.items():
            if (best := _best(found, allows_rivals)) is not None and chosen[best] == one:
                self.pairs[one] = best

    def add_by_place(self, *, needs_likeness: bool = False) -> None:
        """Pair the sections that lie after the same pair, where each side has as many.

        With `needs_likeness`, a section on another subject is not paired with the one it replaced.
        """
        ones = gaps(range(len(self.ones)), self.pairs)
        others = gaps(range(len(self.others)), {other: other for other in self.pairs.values()})
        for after, lone in ones.items():
            if len(lone) == len(others.get(after, ())):
                for one, other in zip(lone, others[after], strict=True):
                    if not needs_likeness or _have_anything_in_common(
                        self.ones[one], self.others[other]
                    ):
                        self.pairs[one] = other

    def _by_key(
        self, key: Callable[[Wording], Hashable]
    ) -> tuple[dict[Hashable, list[int]], dict[Hashable, list[int]]]:
        ones, others = (
            defaultdict[Hashable, list[int]](list),
            defaultdict[Hashable, list[int]](list),
        )
        lone_ones, lone_others = self.lone_ones(), self.lone_others()
        if lone_ones and lone_others:
            for index in lone_ones:
                ones[key(self.ones[index])].append(index)
            for index in lone_others:
                others[key(self.others[index])].append(index)
        return ones, others


def match_by_text(
    now: Sequence[Wording], earlier: Sequence[Wording], *, only_sure: bool = False
) -> Matching:
    """Match a file's sections with those that it had, as far as their own text tells.

    With `only_sure`, neither a heading alone nor the closest of several likenesses is enough.
    """
    matching = Matching(now, earlier)
    for key in (_text, words_of):
        matching.add_unique(key)
        matching.add_neighbours(key, 1)
    matching.add_unique(lambda wording: wording.name)
    matching.add_renamed()
    matching.add_similar(allows_rivals=not only_sure)
    matching.add_neighbours(words_of, 1)
    matching.add_neighbours(words_of, -1)
    matching.add_equals(words_of)
    if not only_sure:
        matching.add_unique(lambda wording: wording.heading)
    return matching


def _figures(wording: Wording) -> Hashable:
    """Return what a rewording or a translation would keep, or None if it has nothing such."""
    return (wording.numbers, wording.marks) if wording.numbers or wording.marks else None


def gaps(indexes: Iterable[int], paired: Mapping[int, int]) -> dict[int, list[int]]:
    """Group the indexes that have no partner by the partner of the last one before them."""
    found, after = defaultdict(list), OPENING
    for index in indexes:
        if index in paired:
            after = paired[index]
        else:
            found[after].append(index)
    return found


def _text(wording: Wording) -> Hashable:
    return wording.text, frozenset(wording.definitions.items())


def words_of(wording: Wording) -> Hashable:
    return tuple(wording.words)


def _body(wording: Wording) -> Hashable:
    return wording.text.partition("\n")[2].strip()


def _best(candidates: Sequence[_Candidate], allows_rivals: bool) -> int | None:
    """Return the section that is the closest, unless another is as close."""
    best, *rivals = sorted(candidates, reverse=True)
    if rivals and (not allows_rivals or rivals[0].closeness == best.closeness):
        return None
    return best.section


def _have_anything_in_common(one: Wording, other: Wording) -> bool:
    if not one.passages or not other.passages:
        return True
    return _likeness(set(one.words[1:]), set(other.words[1:])) >= _LEAST_LIKENESS / 2


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
