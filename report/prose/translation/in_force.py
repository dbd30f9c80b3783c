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
from report.prose.translation.notes import misplacing_parts
from report.prose.translation.pairs import Comparison, followed_names
from report.prose.translation.parts import Part
from report.prose.translation.sections import FRONT_MATTER, OPENING, Section


class Lacks(NamedTuple):
    definitions: Mapping[int, Sequence[Definition]]  # to be repeated, by the part that needs them
    parts: set[int]  # that must be the source's, since no repetition would do


def lacks_of(comparison: Comparison, parts: Sequence[Part]) -> Lacks:
    sources, language = [pair.source for pair in comparison.pairs], comparison.source.language
    worded = _worded(sources, comparison.sections) | _worded(comparison.sections, sources)
    # These would hide a cell's names, or the handout's, from the source's text.
    own_names = _names_of(comparison.sections) - _names_of(sources)
    # The source's come first, since the translation's may read those that it follows.
    defined = (each for section in (*sources, *comparison.sections) for each in section.defines)
    order = {each: number for number, each in enumerate(defined)}
    meanings: dict[str, tuple[str, str]] = {}  # of the names that the page has set so far

    def meaning(definition: Definition, part: Part) -> tuple[str, str]:
        text = unspaced(definition.text)
        return text, part.language if text in worded else ""

    def note(definitions: Iterable[Definition], part: Part) -> None:
        for each in definitions:
            meanings.update(dict.fromkeys(each.names, meaning(each, part)))

    note(comparison.sections[FRONT_MATTER].defines, parts[FRONT_MATTER])
    repeated, lost = {}, set[str]()
    for index, part in enumerate(parts[OPENING:], OPENING):
        lacked = {
            each
            for name, each in _needed(part, language)
            if meanings.get(name) != meaning(each, part)
        }
        for each in lacked & {*part.section.unrepeatable, *part.pair.source.unrepeatable}:
            lost.update(each.names)
        if part.is_borrowed and own_names:
            lost.update(
                n for n in names_used(part.section.segments) if n in own_names and n in meanings
            )
        repeated[index] = sorted(lacked, key=order.__getitem__)
        note([*repeated[index], *part.section.defines], part)
    needed = {index for index, part in enumerate(parts) if _has_any(part, lost)}
    needed.update(
        misplacing_parts(
            parts, {n for each in order if unspaced(each.text) in worded for n in each.names}
        )
    )
    return Lacks(repeated, {index for index in needed if not parts[index].is_borrowed})


def _has_any(part: Part, names: set[str]) -> bool:
    """Whether its text or its source sets or reads one of the names."""
    return any(
        not names.isdisjoint(definition.names)
        for section in (part.section, part.pair.source)
        for definition in (*section.defines, *section.uses.values())
    )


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
