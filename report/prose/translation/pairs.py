"""Each section of the source with its translation, and whether that is behind."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from report.prose.translation.copies import (
    has_words_in,
    is_copy,
    is_whole_copy,
    needs_translating,
    untranslated,
)
from report.prose.translation.definitions import is_flag, is_prose, unspaced
from report.prose.translation.matching import Matching, gaps, match_by_text, words_of
from report.prose.translation.record import Entry
from report.prose.translation.sections import OPENING, Prose, Section, cut_sections
from report.prose.translation.wording import Wording


class State(Enum):
    CURRENT = auto()
    NEW = auto()  # in the source, since the record
    CHANGED = auto()  # there too
    COPY = auto()  # not translated yet
    MISSING = auto()  # from the translation


class Pair(NamedTuple):
    source: Section
    translation: Section | None
    entry: Entry | None
    state: State

    @property
    def is_edited(self) -> bool:
        """Whether there is a translation, and it is not the one that was recorded."""
        if not self.translation:
            return False
        return not self.entry or self.translation.wording != self.entry.in_translation


class Leftover(NamedTuple):
    """A section of the translation that has none in the source."""

    section: Section
    entry: Entry | None  # if its source was removed


@dataclass(frozen=True)
class Comparison:
    source: Prose
    translation: Prose
    pairs: Sequence[Pair]  # in the source's order
    leftovers: Sequence[Leftover]
    sections: Sequence[Section]  # the translation's, in its own order
    is_recorded: bool = True

    @property
    def behind(self) -> list[Pair]:
        return [pair for pair in self.pairs if pair.state is not State.CURRENT]

    @property
    def removed(self) -> list[Section]:
        return [leftover.section for leftover in self.leftovers if leftover.entry]

    @property
    def strays(self) -> list[Section]:
        """Return the translation's sections of which no source is known, now or earlier."""
        return [leftover.section for leftover in self.leftovers if not leftover.entry]


def compare(
    source: Prose, translation: Prose, entries: Sequence[Entry], *, is_in_step: bool = False
) -> Comparison:
    """Compare both files with the record. With `is_in_step`, their order decides in any doubt."""
    own, theirs = cut_sections(source), cut_sections(translation)
    wordings = [section.wording for section in theirs]
    sources, translations = {}, {}  # from each file's sections to the entries
    if entries:
        earlier = match_by_text([s.wording for s in own], [entry.source for entry in entries])
        earlier.add_by_place(needs_likeness=is_in_step)
        sources = earlier.pairs
        recorded = [entry.in_translation for entry in entries]
        translations = match_by_text(wordings, recorded, only_sure=is_in_step).pairs
    partners = _Partners(wordings, [s.wording for s in own], entries, sources, translations)
    partners.find(is_in_step=is_in_step)

    by_source = {other: theirs[one] for one, other in partners.pairs.items()}
    pairs = []
    for index, section in enumerate(own):
        entry, partner = entries[sources[index]] if index in sources else None, by_source.get(index)
        pairs.append(
            Pair(section, partner, entry, _state(section, partner, entry, source.language))
        )
    leftovers = [
        Leftover(section, entries[translations[index]] if index in translations else None)
        for index, section in enumerate(theirs)
        if index not in partners.pairs
    ]
    return Comparison(source, translation, pairs, leftovers, theirs)


def followed_names(
    source: Section, translation: Section, entry: Entry | None, language: str
) -> set[str]:
    """Return the macros and names that a translation has only copied, and so takes as they are.

    That holds also where the source, which is in `language`, has since added or removed one.
    """
    recorded = entry.source if entry else source.wording
    own, theirs, earlier = (
        {name: unspaced(text) for name, text in wording.definitions.items() if not is_prose(name)}
        for wording in (source.wording, translation.wording, recorded)
    )
    names = own.keys() | theirs.keys()
    same = {name for name in names if theirs.get(name) == own.get(name)}
    return same | {
        name
        for name in names - same
        if theirs.get(name) == earlier.get(name)
        and not is_flag(name)
        and not has_words_in(language, source.wording.definitions.get(name, ""))
    }


def lasting_copies(pairs: Sequence[Pair], language: str) -> dict[Section, Wording]:
    """Return the sections that nobody's word makes translated, each with the text that it copies.

    A few may stand in both languages as they are, but only in a file that is not all a copy.
    """
    copies, is_begun = {}, False
    for source, translation, entry, _ in pairs:
        if not translation:
            continue
        theirs, texts = translation.wording, [source.wording, *([entry.source] if entry else [])]
        if copied := next((text for text in texts if is_whole_copy(text, theirs)), None):
            copies[source] = copied
        elif is_copy(source.wording, theirs, language) and not (
            entry and entry.translation == theirs
        ):
            copies[source] = theirs
        else:
            is_begun |= bool(theirs.heading or theirs.passages)
    return {
        source: copied
        for source, copied in copies.items()
        if not is_begun or needs_translating(copied, language)
    }


def _state(
    source: Section, translation: Section | None, entry: Entry | None, language: str
) -> State:
    if not entry:
        return State.NEW
    if not translation:
        return State.MISSING
    now, theirs = source.wording, translation.wording
    if not now.reads_like(entry.source) or any(
        _changed_definitions(source, translation, entry, language)
    ):
        return State.CHANGED
    if theirs == entry.translation:
        return State.CURRENT
    left = untranslated(now, theirs, language)
    if left and entry.translation:  # its author has said that these are to stay
        left -= untranslated(entry.source, entry.translation, language)
    return State.COPY if left else State.CURRENT


def _changed_definitions(
    source: Section, translation: Section, entry: Entry, language: str
) -> Iterator[str]:
    now, earlier = source.wording.numbered_definitions, entry.source.numbered_definitions
    if now == earlier:
        return
    for name in (now.keys() | earlier.keys()) - followed_names(
        source, translation, entry, language
    ):
        if not Wording(now.get(name, "")).reads_like(Wording(earlier.get(name, ""))):
            yield name


class _Partners(Matching):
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


def _outline(wordings: Sequence[Wording]) -> list[int]:
    """Return the levels from the highest, since one file may use # where the other has ##."""
    highest = min((wording.level for wording in wordings), default=0)
    return [wording.level - highest for wording in wordings]
