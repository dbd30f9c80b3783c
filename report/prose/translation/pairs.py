"""Each section of the source with its translation, and whether that is behind."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from report.prose.translation.copies import (
    has_only_heading_translated,
    has_words_in,
    is_copy,
    is_whole_copy,
    needs_translating,
    untranslated,
)
from report.prose.translation.definitions import is_flag, is_prose, unspaced
from report.prose.translation.matching import match_by_text
from report.prose.translation.partners import Partners
from report.prose.translation.record import Entry
from report.prose.translation.sections import Prose, Section, cut_sections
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
    originals = [section.wording for section in own]
    partners = Partners(wordings, originals, entries, sources, translations)
    partners.find(is_in_step=is_in_step)
    if is_in_step:
        partners = partners.in_order_of_files()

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

    A few may stand in both languages as they are, but only once all the rest is translated.
    """
    copies, is_begun = {}, False
    for source, translation, entry, _ in pairs:
        if not translation:
            continue
        theirs, texts = translation.wording, [source.wording, *([entry.source] if entry else [])]
        if entry and entry.translation == theirs:  # it was accepted before
            is_begun |= bool(theirs.heading or theirs.passages)
        elif copied := next((text for text in texts if is_whole_copy(text, theirs)), None):
            copies[source] = copied
        elif is_copy(source.wording, theirs, language):
            copies[source] = theirs
        elif has_only_heading_translated(source.wording, theirs, language):
            copies[source] = source.wording
        else:
            is_begun |= bool(theirs.heading or theirs.passages)
    is_finished = is_begun and not any(needs_translating(c, language) for c in copies.values())
    return {} if is_finished else copies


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
