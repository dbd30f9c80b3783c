"""A file of prose, cut at its headings."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile
from textwrap import indent

from report.handout.folder import Source
from report.prose.read.flags import asked_flags
from report.prose.read.segments import Mistake, Segment, Text
from report.prose.syntax.tokens import Flags
from report.prose.translation.definitions import (
    LINK,
    NOTE,
    Definition,
    code_definitions,
    front_matter_macros,
    link_name,
    names_used,
)
from report.prose.translation.units import Unit, lines_of, typed, units_of
from report.prose.translation.wording import HEADING, UNDERLINED_HEADING, Wording
from report.support.places import Place

# Every file has these two sections, either of which may be empty. Those with a heading follow.
FRONT_MATTER, OPENING = 0, 1
TEXT_FIELDS = ("title", "subtitle", "author", "date", "abstract")

_LIST_ITEM = re.compile(r" {0,3}(?:[-+*:]|\(?\w{1,4}[.)])\s")


@dataclass(frozen=True, eq=False)
class Section:
    """A heading and what follows it, less the notes and links that are defined there."""

    place: Place
    segments: Sequence[Segment]
    wording: Wording
    defines: Sequence[Definition]  # all that stand in it, whoever uses them
    uses: Mapping[str, Definition]  # by name, all that it needs and its segments do not hold

    @cached_property
    def lines(self) -> list[Place]:
        """Return those of its text and of its notes. The front matter counts as the first line."""
        if self.wording.is_front_matter:
            return [self.place] if self.wording.text else []
        notes = (note.segments for note in self.uses.values() if note.is_prose)
        return list(lines_of(chain(self.segments, *notes)))


@dataclass(frozen=True)
class Prose:
    """One language's file."""

    language: str
    start: Place
    source: Source
    segments: Sequence[Segment]
    flags: Flags

    @property
    def late_mistakes(self) -> list[Segment]:
        """Return those that the reader lists after the text, and that are no part of it."""
        return list(takewhile(lambda last: isinstance(last, Mistake), reversed(self.segments)))


def cut_sections(prose: Prose) -> list[Section]:
    end = len(prose.segments) - len(prose.late_mistakes)
    rows = _rows_of_sections(list(units_of(prose.segments[:end])))
    rows = _with_title_in_opening(rows, prose.source.metadata.title)
    parted = [_without_prose_definitions(units) for units in rows]
    notes = {each.names[0]: each for _, found in reversed(parted) for each in reversed(found)}
    used = {name for units in rows for name in _marks_in(units)} if notes else set()

    macros = list(front_matter_macros(prose.source.metadata.macros, prose.start))
    sections = [Section(prose.start, (), _front_matter(prose.source), macros, {})]
    known = notes | {macro.names[0]: macro for macro in macros}
    for whole, (units, found) in zip(rows, parted, strict=True):
        # One that nothing is seen to use may be a slip, or have a mark that a loop makes.
        if not all(each.names[0] in used for each in found):
            units, found = _without_prose_definitions(whole, only=used)
        sections.append(_section(prose.start, units, found, known, prose.flags))
    return sections


def _section(
    place: Place,
    units: Sequence[Unit],
    notes: Sequence[Definition],
    known: dict[str, Definition],
    flags: Flags,
) -> Section:
    """Make a section, and add what it defines to the `known` definitions."""
    own: list[Definition] = []
    uses: dict[str, Definition] = {}
    for unit in units:
        if known and not unit.is_blank:
            _note_uses(unit.segments, known, uses)
        if len(unit.segments) > 1:
            for definition in code_definitions(unit):
                own.append(definition)
                known |= dict.fromkeys(definition.names, definition)
    uses = {name: each for name, each in uses.items() if each not in own}
    segments = [segment for unit in units for segment in unit.segments]
    texts = {name: definition.text for name, definition in uses.items()}
    text = typed(segments).strip("\n")
    texts |= {f"{key}:": f"{key}: {json.dumps(flags.get(key))}" for key in asked_flags(text)}
    place = next((unit.segments[0].place for unit in units if not unit.is_blank), place)
    return Section(place, segments, Wording(text, texts), [*own, *notes], uses)


def _note_uses(
    segments: Sequence[Segment], known: Mapping[str, Definition], uses: dict[str, Definition]
) -> None:
    waiting = [segments]
    while waiting:
        for name in names_used(waiting.pop()):
            if name in known and name not in uses:
                uses[name] = known[name]
                waiting.append(known[name].segments)


def _front_matter(source: Source) -> Wording:
    """Return the fields that a reader is shown, less those that a course gives to all its files."""
    own = {"author" if key == "authors" else key for key in source.places}
    values = {key: getattr(source.metadata, key) for key in TEXT_FIELDS if key in own}
    values |= {key: "; ".join(value) for key, value in values.items() if isinstance(value, tuple)}
    lines = (f"{key}: {indent(value, '  ').lstrip()}" for key, value in values.items() if value)
    return Wording("\n".join(lines), is_front_matter=True)


def _rows_of_sections(units: Sequence[Unit]) -> list[list[Unit]]:
    """Return the units of the opening, and of each section with a heading."""
    sections: list[list[Unit]] = [[]]
    is_in_list = False
    for index, unit in enumerate(units):
        is_indented = unit.text.startswith((" ", "\t"))
        if not (is_indented and is_in_list) and _is_heading(units, index):
            sections.append([])
        sections[-1].append(unit)
        if not unit.is_blank and not is_indented:
            is_in_list = bool(_LIST_ITEM.match(unit.text) or NOTE.match(unit.text))
    return sections


def _with_title_in_opening(sections: list[list[Unit]], title: str) -> list[list[Unit]]:
    """Join a lone `# Heading` to the opening, if it is the title, so that the files line up."""
    wordings = [Wording("".join(unit.text for unit in units[:2])) for units in sections[1:]]
    levels = [wording.level for wording in wordings]
    if levels[:1] != [1] or 1 in levels[1:] or title not in ("", wordings[0].heading):
        return sections
    return [sections[0] + sections[1], *sections[2:]]


def _is_heading(units: Sequence[Unit], index: int) -> bool:
    unit = units[index]
    first = unit.segments[0]
    if isinstance(first, Text) and HEADING.match(first.text) and HEADING.match(unit.text):
        return True
    stands_alone = not index or units[index - 1].is_blank
    if not stands_alone or not isinstance(first, Text) or index + 1 == len(units):
        return False
    return bool(UNDERLINED_HEADING.fullmatch(unit.text + units[index + 1].text))


def _without_prose_definitions(
    units: Sequence[Unit], only: set[str] | None = None
) -> tuple[list[Unit], list[Definition]]:
    """Part the units that define a note or a link from the rest."""
    kept, found = list[Unit](), list[Definition]()
    index = after_definition = 0
    while index < len(units):
        text, end = units[index].text, index + 1
        may_begin_block = index == after_definition or units[index - 1].is_blank
        if label := NOTE.match(text):
            end = _end_of_note(units, index)
        elif may_begin_block:
            label = LINK.match(text)
        if label and (only is None or link_name(label[1]) in only):
            segments = [segment for unit in units[index:end] for segment in unit.segments]
            found.append(Definition((link_name(label[1]),), segments))
            after_definition = end
        else:
            kept += units[index:end]
        index = end
    return kept, found


def _end_of_note(units: Sequence[Unit], start: int) -> int:
    """Return the index after a note: it goes on with its paragraph, and with what is indented."""
    end = start + 1
    for index in range(end, len(units)):
        unit = units[index]
        if unit.is_blank:
            continue
        begins_block = NOTE.match(unit.text) or re.match(r"[-+*>] |:::|```|~~~", unit.text)
        if not unit.text.startswith(("    ", "\t")) and (index > end or begins_block):
            break
        end = index + 1
    return end


def _marks_in(units: Iterable[Unit]) -> Iterator[str]:
    """Yield the names that are used, and not those that are only defined."""
    for unit in units:
        names = list(names_used(unit.segments))
        if label := NOTE.match(unit.text) or LINK.match(unit.text):
            names = [name for name in names if name != link_name(label[1])]
        yield from names
