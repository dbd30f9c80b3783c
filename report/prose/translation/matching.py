"""Finding sections again: in a later state of their file, or in the other language."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from report.prose.translation.sections import FRONT_MATTER, OPENING
from report.prose.translation.wording import Wording

# Of two sections' words, the share that they must have in common to be taken for one.
_LEAST_LIKENESS = 0.5
_MOST_COMPARISONS = 250_000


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

    def add_similar(self) -> None:
        ones, others = self.lone_ones(), self.lone_others()
        if not 0 < len(ones) * len(others) <= _MOST_COMPARISONS:
            return
        own = {index: set(self.ones[index].words[1:]) for index in ones}
        theirs = {index: set(self.others[index].words[1:]) for index in others}
        likes = [
            (-likeness, abs(one - other), one, other)
            for one in ones
            for other in others
            if (likeness := _likeness(own[one], theirs[other])) >= _LEAST_LIKENESS
        ]
        free = set(others)
        for _, _, one, other in sorted(likes):
            if one not in self.pairs and other in free:
                self.pairs[one] = other
                free.remove(other)

    def add_by_place(self) -> None:
        """Pair the sections that lie after the same pair, where each side has as many."""
        ones = gaps(range(len(self.ones)), self.pairs)
        others = gaps(range(len(self.others)), {other: other for other in self.pairs.values()})
        for after, lone in ones.items():
            if len(lone) == len(others.get(after, ())):
                self.pairs.update(zip(lone, others[after], strict=True))

    def _by_key(
        self, key: Callable[[Wording], Hashable]
    ) -> tuple[dict[Hashable, deque[int]], dict[Hashable, deque[int]]]:
        ones, others = (
            defaultdict[Hashable, deque[int]](deque),
            defaultdict[Hashable, deque[int]](deque),
        )
        lone_ones, lone_others = self.lone_ones(), self.lone_others()
        if lone_ones and lone_others:
            for index in lone_ones:
                ones[key(self.ones[index])].append(index)
            for index in lone_others:
                others[key(self.others[index])].append(index)
        return ones, others


def match_by_text(now: Sequence[Wording], earlier: Sequence[Wording]) -> Matching:
    """Match a file's sections with those that it had, as far as their own text tells."""
    matching = Matching(now, earlier)
    matching.add_equals(lambda wording: (wording.text, *wording.definitions.items()))
    matching.add_equals(lambda wording: tuple(wording.words))
    matching.add_unique(lambda wording: wording.name)
    matching.add_similar()
    matching.add_unique(lambda wording: wording.heading)
    return matching


def gaps(indexes: Iterable[int], paired: Mapping[int, int]) -> dict[int, list[int]]:
    """Group the indexes that have no partner by the partner of the last one before them."""
    found, after = defaultdict(list), OPENING
    for index in indexes:
        if index in paired:
            after = paired[index]
        else:
            found[after].append(index)
    return found


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
