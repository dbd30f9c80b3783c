"""A file of prose, cut at its headings."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile
from textwrap import indent

from report.handout.source import Source
from report.prose.read.flags import asked_flags
from report.prose.read.segments import BlockFence, Cell, Mistake, Segment, Text, flattened
from report.prose.syntax.tokens import Flags
from report.prose.translation.definitions import (
    LINK,
    NOTE,
    Definition,
    code_definitions,
    front_matter_macros,
    is_prose,
    link_name,
    names_changed_by,
    names_used,
)
from report.prose.translation.units import Unit, lines_of, typed, units_of
from report.prose.translation.wording import HEADING, UNDERLINED_HEADING, Wording
from report.support.places import Place

# Every file has these two sections, either of which may be empty. Those with a heading follow.
FRONT_MATTER, OPENING = 0, 1
TEXT_FIELDS = ("title", "subtitle", "author", "institute", "date", "abstract")

_LIST_ITEM = re.compile(r" {0,3}(?:[-+*:]|\(?\w{1,4}[.)])\s")


@dataclass(frozen=True, eq=False)
class Section:
    """A heading and what follows it, less the notes and links that are defined there."""

    place: Place
    segments: Sequence[Segment]
    wording: Wording
    defines: Sequence[Definition]  # all that stand in it, whoever uses them
    uses: Mapping[str, Definition]  # by name, all that it needs and its segments do not hold
    # Those of them that would have another value, were they worked out again above this section.
    unrepeatable: Collection[Definition] = ()

    @cached_property
    def lines(self) -> list[Place]:
        """Return those of its text and of its notes. The front matter counts as the first line."""
        if self.wording.is_front_matter:
            return [self.place] if self.wording.text else []
        notes = (note.segments for note in self.uses.values() if note.is_prose)
        return list(lines_of(chain(self.segments, *notes)))

    @property
    def title_place(self) -> Place | None:
        """Of an opening: return the place of the heading in it, which can only be the title."""
        units = list(units_of(self.segments))
        headings = (unit for index, unit in enumerate(units) if _is_heading(units, index))
        return next((unit.segments[0].place for unit in headings), None)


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


class _Known:
    """The definitions that hold at a point of a file."""

    def __init__(self, by_name: dict[str, Definition]) -> None:
        self.by_name = by_name
        self.unrepeatable: set[Definition] = set()
        self._readers = defaultdict[str, list[Definition]](list)

    def add(self, definition: Definition) -> None:
        if definition.is_value and definition.may_differ_each_time:
            self.unrepeatable.add(definition)
        for name in definition.reads:
            self._readers[name].append(definition)
        self._note_changes(definition.names)
        self.by_name |= dict.fromkeys(definition.names, definition)

    def pass_cells(self, unit: Unit) -> None:
        for segment in flattened(unit.segments) if self._readers else ():
            if isinstance(segment, Cell):
                self._note_changes(names_changed_by(segment))

    def _note_changes(self, names: Iterable[str]) -> None:
        for name in names:
            self.unrepeatable.update(self._readers.pop(name, ()))


def cut_sections(prose: Prose) -> list[Section]:
    end = len(prose.segments) - len(prose.late_mistakes)
    rows = _rows_of_sections(list(units_of(prose.segments[:end])))
    rows = _with_title_in_opening(rows, prose.source.metadata.title)
    rows = [list(units_of(_segments_of(units), parts_blocks=True)) for units in rows]
    parted = [_without_prose_definitions(units) for units in rows]
    notes = {each.names[0]: each for _, found in reversed(parted) for each in reversed(found)}
    used = {name for part in parted for name in _marks_in(*part)} if notes else set()

    macros = list(front_matter_macros(prose.source.metadata.macros, prose.start))
    sections = [Section(prose.start, (), _front_matter(prose.source), macros, {})]
    known = _Known(notes | {macro.names[0]: macro for macro in macros})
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
    known: _Known,
    flags: Flags,
) -> Section:
    """Make a section, and add what it defines to the `known` definitions."""
    own: list[Definition] = []
    uses: dict[str, Definition] = {}
    for unit in units:
        if known.by_name and not unit.is_blank:
            _note_uses(names_used(unit.segments), known.by_name, uses)
        if len(unit.segments) > 1:
            known.pass_cells(unit)
            for definition in code_definitions(unit):
                own.append(definition)
                known.add(definition)
    if known.by_name:  # the label of a link may be wrapped
        _note_uses(filter(is_prose, names_used(_segments_of(units))), known.by_name, uses)
    held = set(own)
    uses = {name: each for name, each in uses.items() if each not in held}
    unrepeatable = known.unrepeatable.intersection(uses.values())
    segments = _segments_of(units)
    texts = {name: definition.text for name, definition in uses.items()}
    text = typed(segments).strip("\n")
    texts |= {f"{key}:": f"{key}: {json.dumps(flags.get(key))}" for key in asked_flags(text)}
    place = next((unit.segments[0].place for unit in units if not unit.is_blank), place)
    return Section(place, segments, Wording(text, texts), [*own, *notes], uses, unrepeatable)


def _segments_of(units: Iterable[Unit]) -> list[Segment]:
    return [segment for unit in units for segment in unit.segments]


def _note_uses(
    names: Iterable[str], known: Mapping[str, Definition], uses: dict[str, Definition]
) -> None:
    waiting = [names]
    while waiting:
        for name in waiting.pop():
            if name in known and name not in uses:
                uses[name] = known[name]
                waiting.append(names_used(known[name].segments))


def _front_matter(source: Source) -> Wording:
    """Return the fields that a reader is shown, less those that a course gives to all its files."""
    own = {"author" if key == "authors" else key for key in source.places}
    values = {key: getattr(source.metadata, key) for key in TEXT_FIELDS if key in own}
    if "institute" in values:
        values["institute"] = tuple(dict.fromkeys(sum(values["institute"].values(), ())))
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
    if not stands_alone or index + 1 == len(units):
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
        if label := NOTE.match(text):
            end = _end_of_note(units, index)
        elif index == after_definition or _ends_block(units[index - 1]):
            label, end = _link_at(units, index)
        if label and (only is None or link_name(label[1]) in only):
            found.append(Definition((link_name(label[1]),), _segments_of(units[index:end])))
            after_definition = end
        else:
            kept += units[index:end]
        index = end
    return kept, found


def _ends_block(unit: Unit) -> bool:
    is_fence = any(isinstance(segment, BlockFence) for segment in unit.segments)
    return unit.is_blank or is_fence or bool(HEADING.match(unit.text))


def _link_at(units: Sequence[Unit], start: int) -> tuple[re.Match[str] | None, int]:
    """Return a link's definition and the index after it. Its address and title may be wrapped."""
    if units[start].text.lstrip().startswith("["):
        lines = list(takewhile(lambda unit: not unit.is_blank, units[start : start + 3]))
        for count in range(len(lines), 0, -1):
            if link := LINK.match("".join(unit.text for unit in lines[:count])):
                return link, start + count
    return None, start + 1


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


def _marks_in(units: Sequence[Unit], definitions: Iterable[Definition]) -> Iterator[str]:
    """Yield the names that are used, and not those that are only defined."""
    yield from names_used(_segments_of(units))
    for each in definitions:
        yield from (name for name in names_used(each.segments) if name not in each.names)
