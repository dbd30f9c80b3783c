"""Where the notes and links of a page in two languages are defined.

Each stands where the source has it, since its values are those of the cells and tags above it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from report.prose.read.segments import Cell, Segment, flattened
from report.prose.translation.definitions import Definition, is_prose, names_used
from report.prose.translation.parts import Part


class Note(NamedTuple):
    definition: Definition
    of_source: Definition  # the one that it translates, or else itself
    language: str
    user: int  # the first part that has its mark


def notes_by_part(parts: Sequence[Part]) -> dict[int, list[Note]]:
    """Return the notes and links that are in use, by the part that is to define them."""
    homes: dict[Definition, int] = {}
    for index, part in enumerate(parts):
        for section in filter(None, (part.pair.source, part.pair.translation)):
            homes |= dict.fromkeys(section.defines, index)
    notes, placed = defaultdict(list), set()
    for index, part in enumerate(parts):
        for name, note in part.section.uses.items():
            if is_prose(name) and note not in placed:
                placed.add(note)
                of_source = part.pair.source.uses.get(name, note)
                home = homes.get(of_source, len(parts) - 1)
                notes[home].append(Note(note, of_source, part.language, index))
    return notes


def with_own_notes(part: Part, notes: Sequence[Note]) -> tuple[list[Segment], list[Note]]:
    """Return a part's segments with its own notes back in their places, and the other notes."""
    own, segments = set(part.section.defines), list(part.section.segments)
    back = [segment for n in notes if n.definition in own for segment in n.definition.segments]
    if back:
        segments = sorted([*segments, *back], key=lambda segment: segment.place.line)
    return segments, [note for note in notes if note.definition not in own]


def misplacing_parts(parts: Sequence[Part], worded_names: Collection[str]) -> Iterator[int]:
    """Yield the parts between which a note would get other values than it has in the source."""
    if not any(part.is_borrowed for part in parts):
        return
    for index, notes in notes_by_part(parts).items():
        home = parts[index]
        last = _last_change(home)
        for note in with_own_notes(home, notes)[1]:
            names = {n for n in names_used(note.definition.segments) if n.isidentifier()}
            is_moved = note.of_source.place.line < last
            if names and (
                is_moved or names.intersection(worded_names) or note.definition.may_differ_each_time
            ):
                yield from (index, note.user)


def _last_change(part: Part) -> int:
    """Return the last line of its source on which a value may change."""
    source = part.pair.source
    cells = (s.place.line for s in flattened(source.segments) if isinstance(s, Cell))
    values = (each.place.line for each in source.defines if each.is_value)
    return max([*cells, *values], default=0)
