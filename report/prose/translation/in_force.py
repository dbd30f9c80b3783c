"""Giving each section of a page in two languages the macros and names of its own file.

Where the other file's definition holds, a section's own is repeated above it. One that would not
give the same value again, such as a random draw, must have been the page's from the start.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from report.prose.translation.definitions import (
    Definition,
    is_prose,
    names_used,
    strings_in,
    unspaced,
)
from report.prose.translation.pairs import Comparison, followed_names
from report.prose.translation.parts import Part
from report.prose.translation.sections import FRONT_MATTER, OPENING, Section


class Lacks(NamedTuple):
    definitions: Mapping[int, Sequence[Definition]]  # to be repeated, by the part that needs them
    parts: set[int]  # that must be the source's, since no repetition would do


class _Setting(NamedTuple):
    """How a name was last set on the page."""

    meaning: tuple[str, str]  # its definition, and its language if that matters
    part: int


def lacks_of(comparison: Comparison, parts: Sequence[Part]) -> Lacks:
    sources, language = [pair.source for pair in comparison.pairs], comparison.source.language
    worded = _worded(sources, comparison.sections) | _worded(comparison.sections, sources)
    homes = {each: index for index, source in enumerate(sources) for each in source.defines}
    # These would hide a cell's names, or the handout's, from the source's text.
    own_names = _names_of(comparison.sections) - _names_of(sources)
    settings: dict[str, _Setting] = {}

    def meaning(definition: Definition, index: int) -> tuple[str, str]:
        text = unspaced(definition.text)
        return text, parts[index].language if text in worded else ""

    def note(definitions: Iterable[Definition], index: int) -> None:
        for each in definitions:
            settings.update(dict.fromkeys(each.names, _Setting(meaning(each, index), index)))

    note(comparison.sections[FRONT_MATTER].defines, FRONT_MATTER)
    repeated, needed_parts = {}, set()
    for index, part in enumerate(parts[OPENING:], OPENING):
        lacked: dict[Definition, None] = {}
        for name, definition in _needed(part, language):
            setting = settings.get(name)
            if setting and setting.meaning == meaning(definition, index):
                continue
            lacked[definition] = None
            if (
                definition in part.section.unrepeatable
                or definition in part.pair.source.unrepeatable
            ):
                if part.is_borrowed:
                    needed_parts |= {homes[definition], setting.part if setting else index}
                else:
                    needed_parts.add(index)
        if part.is_borrowed and own_names:
            shadowed = own_names.intersection(names_used(part.section.segments), settings)
            needed_parts |= {settings[name].part for name in shadowed}
        repeated[index] = sorted(lacked, key=lambda each: each.place.line)
        note([*repeated[index], *part.section.defines], index)
    return Lacks(repeated, {index for index in needed_parts if not parts[index].is_borrowed})


def _needed(part: Part, language: str) -> Iterator[tuple[str, Definition]]:
    """Yield the macros and names that a section reads, each with the definition that it means."""
    source, needed = part.pair.source, dict(part.section.uses)
    if not part.is_borrowed:
        for name in followed_names(source, part.section, part.pair.entry, language):
            needed.pop(name, None)
            if name in source.uses:
                needed[name] = source.uses[name]
    return ((name, each) for name, each in needed.items() if not is_prose(name))


def _names_of(sections: Iterable[Section]) -> set[str]:
    values = (each for section in sections for each in section.defines if each.is_value)
    return {name for each in values for name in each.names}


def _worded(sections: Sequence[Section], others: Sequence[Section]) -> set[str]:
    """Return the texts of one file's definitions whose values belong to its language."""
    shared = {unspaced(each.text) for section in others for each in section.defines}
    texts, names = set[str](), set[str]()
    for each in (each for section in sections for each in section.defines if each.is_value):
        text = unspaced(each.text)
        if each.follows_language or each.reads & names or (strings_in(text) and text not in shared):
            texts.add(text)
            names.update(each.names)
        else:
            names.difference_update(each.names)
    return texts
