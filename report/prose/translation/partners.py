"""Finding the section of the source that each section of the translation stands for."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

from report.prose.translation.matching import Matching, gaps, words_of
from report.prose.translation.record import Entry
from report.prose.translation.sections import OPENING
from report.prose.translation.wording import Wording


class Partners(Matching):
    """From the translation's sections to the source's, whose words tell nothing of each other."""

    def __init__(
        self,
        ones: Sequence[Wording],
        others: Sequence[Wording],
        entries: Sequence[Entry],
        sources: Mapping[int, int],
        translations: dict[int, int],
    ) -> None:
        super().__init__(ones, others)
        self._entries, self._sources, self._translations = entries, sources, translations
        self._source_of = {entry: index for index, entry in sources.items()}
        self._left_behind: set[int] = set()  # by sources that were removed
        # Text that is repeated, such as "Solution", does not tell which of the repeats it is.
        counts = Counter(words_of(wording) for entry in entries for wording in entry.wordings)
        counts |= Counter(map(words_of, ones)) | Counter(map(words_of, others))
        self._repeats = {
            index: entry
            for index, entry in translations.items()
            if entry > OPENING and any(counts[words_of(w)] > 1 for w in entries[entry].wordings)
        }
        for index in translations.keys() - self._repeats.keys():
            self._add_recorded(index)

    def lone_ones(self) -> list[int]:
        return [index for index in super().lone_ones() if index not in self._left_behind]

    def find(self, *, is_in_step: bool) -> None:
        self._add_repeats_in_place()
        if not self.lone_ones():
            return
        self.add_unique(words_of)  # pasted, to be translated
        self.add_unique(lambda wording: wording.name)
        self.add_unique(lambda wording: wording.marks)
        self._add_by_order(is_in_step=False)
        self.add_unique(lambda wording: wording.numbers)
        self._add_repeats_in_place()
        self._add_by_order(is_in_step=is_in_step)
        self._add_other_repeats()
        self.add_equals(words_of)
        ones, others = self.lone_ones(), self.lone_others()
        if is_in_step and self._fit(ones, [self.others[index] for index in others]):
            self.pairs.update(zip(ones, others, strict=True))

    def in_order_of_files(self) -> "Partners":
        """Return partners for which order goes before the likeness of what both files changed.

        Where a section was split or has lost a paragraph, each file may be most like another part.
        """
        count, entries = len(self.others), self._entries
        if len(self.ones) != count or self.pairs == {index: index for index in range(count)}:
            return self
        sources = [entry.source for entry in entries]
        translations = [entry.in_translation for entry in entries]
        if _has_moves(self.others, sources, self._sources) and not _has_moves(
            self.ones, translations, self._translations
        ):
            return self  # the translation has not followed a move, so its order tells nothing
        kept = {e for n, e in self._sources.items() if self.others[n].words == sources[e].words}
        surer = {
            index: entry
            for index, entry in self._translations.items()
            if entry in kept or self.ones[index].words == translations[entry].words
        }
        others = Partners(self.ones, self.others, entries, self._sources, surer)
        others.find(is_in_step=True)
        return others if len(others.pairs) == count else self

    def _add_recorded(self, index: int) -> None:
        entry = self._translations[index]
        if entry in self._source_of:
            self.pairs[index] = self._source_of[entry]
        elif self._is_as_recorded(index):
            self._left_behind.add(index)

    def _is_as_recorded(self, index: int) -> bool:
        return self.ones[index].reads_like(self._entries[self._translations[index]].in_translation)

    def _had_same_source(self, one: int, other: int) -> bool:
        """Whether a repeat translates the words that this section of the source had."""
        if other not in self._sources:
            return False
        own, theirs = self._entries[self._repeats[one]], self._entries[self._sources[other]]
        return own.source.words == theirs.source.words

    def _add_repeats_in_place(self) -> None:
        """Pair each repeat with the section that follows the source of the one above it."""
        free = set(self.lone_others())
        for one in self.lone_ones():
            if one in self._repeats and one - 1 in self.pairs:
                other = self.pairs[one - 1] + 1
                if other in free and self._had_same_source(one, other):
                    self.pairs[one] = other
                    free.remove(other)

    def _add_other_repeats(self) -> None:
        """Give each repeat that is as it was recorded to any section that had its source."""
        free = defaultdict[Hashable, list[int]](list)
        for other in reversed(self.lone_others()):
            if other in self._sources:
                free[words_of(self._entries[self._sources[other]].source)].append(other)
        for one in self.lone_ones():
            if one in self._repeats and self._is_as_recorded(one):
                if sources := free[words_of(self._entries[self._repeats[one]].source)]:
                    self.pairs[one] = sources.pop()
                else:
                    self._left_behind.add(one)

    def _add_by_order(self, *, is_in_step: bool) -> None:
        """Pair what lies between the same neighbours, unless that has two readings.

        The translation may follow the source as it is now, or as it was recorded.
        """
        paired = {other: other for other in self.pairs.values()}
        in_source = gaps(range(len(self.others)), paired)
        in_record = self._gaps_of_record()
        shifts = {
            self.ones[one].level - self.others[other].level
            for one, other in self.pairs.items()
            if one > OPENING
        }
        present = (index for index in range(len(self.ones)) if index not in self._left_behind)
        for after, lone in gaps(present, self.pairs).items():
            now, then = in_source.get(after, []), in_record.get(after, [])
            fits_now = self._fit(lone, [self.others[index] for index in now])
            if fits_now and shifts:
                fits_now = self.ones[lone[0]].level - self.others[now[0]].level in shifts
            fits_then = self._fit(lone, [self._entries[entry].in_translation for entry in then])
            as_then = [self._source_of.get(entry) for entry in then]
            if fits_now and not is_in_step:
                twins = zip(lone, now, strict=True)
                fits_now = all(self._had_same_source(*t) for t in twins if t[0] in self._repeats)
            if fits_now and (is_in_step or not fits_then or as_then == now):
                self.pairs.update(zip(lone, now, strict=True))
            elif fits_then and not fits_now and not self._may_be_new(then, now):
                for one, entry, other in zip(lone, then, as_then, strict=True):
                    if one in self._repeats:
                        continue
                    self._translations[one] = entry
                    if other is None:
                        self._left_behind.add(one)
                    else:
                        self.pairs[one] = other

    def _gaps_of_record(self) -> dict[int, list[int]]:
        taken = set(self.pairs.values())
        paired = {entry: other for entry, other in self._source_of.items() if other in taken}
        gone = {self._translations[index] for index in self._left_behind}
        return gaps((n for n in range(OPENING, len(self._entries)) if n not in gone), paired)

    def _may_be_new(self, then: Sequence[int], now: Sequence[int]) -> bool:
        """Whether text that resembles no recorded translation may be that of a new section."""
        has_new = not set(now) <= set(self._source_of.values())
        return has_new and any(self._entries[entry].translation for entry in then)

    def _fit(self, ones: Sequence[int], others: Sequence[Wording]) -> bool:
        """Whether these sections of the translation have the outline of the others."""
        return _outline([self.ones[index] for index in ones]) == _outline(others)


def _has_moves(
    now: Sequence[Wording], earlier: Sequence[Wording], pairs: Mapping[int, int]
) -> bool:
    """Whether the sections that have kept their words, or a heading of their own, are reordered."""
    headings = Counter(wording.heading for wording in earlier)
    places = [
        other
        for one, other in sorted(pairs.items())
        if now[one].words == earlier[other].words
        or (now[one].heading == earlier[other].heading and headings[now[one].heading] == 1)
    ]
    return places != sorted(places)


def _outline(wordings: Sequence[Wording]) -> list[int]:
    """Return the levels from the highest, since one file may use # where the other has ##."""
    highest = min((wording.level for wording in wordings), default=0)
    return [wording.level - highest for wording in wordings]
