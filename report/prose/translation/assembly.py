"""The translation's page: the source's sections in the source's order, translated where current."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from report.prose.alignment import Alignment
from report.prose.read.segments import Cell, Segment, Tag, Text, flattened
from report.prose.translation.copies import is_whole_copy
from report.prose.translation.definitions import Definition, is_prose, names_used
from report.prose.translation.in_force import lacks_of
from report.prose.translation.labels import with_other_labels
from report.prose.translation.notes import notes_by_part, with_own_notes
from report.prose.translation.pairs import Comparison, State
from report.prose.translation.parts import Part
from report.prose.translation.sections import FRONT_MATTER, OPENING, Prose, Section
from report.prose.translation.settings import with_source_settings
from report.prose.translation.targets import dangling_parts
from report.prose.translation.units import lines_of
from report.support.places import Place


def parts_of(comparison: Comparison, unfinished: Collection[Section] = ()) -> list[Part]:
    """Choose each section's text. Those that are `unfinished` are shown though they are behind."""
    source, translation = comparison.source.language, comparison.translation.language
    parts = [
        Part(pair, pair.translation, translation)
        if pair.translation and (pair.state is State.CURRENT or pair.translation in unfinished)
        else Part(pair, pair.source, source)
        for pair in comparison.pairs
    ]
    # A translation that is current may still be unable to stand beside the source's sections.
    while indexes := (
        _split_title(comparison, parts)
        or lacks_of(comparison, parts).parts
        or dangling_parts(comparison, parts)
    ):
        for index in indexes:
            parts[index] = Part(parts[index].pair, parts[index].pair.source, source)
    return parts


def _split_title(comparison: Comparison, parts: Sequence[Part]) -> set[int]:
    """Return the front matter and the opening, if half of each could give two titles or none."""
    front, opening = parts[FRONT_MATTER], parts[OPENING]
    fronts = (front.pair.source, comparison.sections[FRONT_MATTER])
    has_title_below = not all(section.wording.heading for section in fronts)
    has_title_below |= any(s.wording.level for s in (opening.pair.source, opening.section))
    is_split = has_title_below and front.is_borrowed != opening.is_borrowed
    return {FRONT_MATTER, OPENING} if is_split else set()


def unfinished_sections(comparison: Comparison) -> list[Section]:
    """Return the translations that are behind, but for those that are not even begun."""
    return [
        pair.translation
        for pair in comparison.behind
        if pair.translation
        and not any(
            is_whole_copy(text, pair.translation.wording)
            for text in (pair.source.wording, *([pair.entry.source] if pair.entry else []))
        )
    ]


def assembled(comparison: Comparison, parts: Sequence[Part]) -> Prose:
    """Return the prose of the translation's page."""
    source, translation = comparison.source, comparison.translation
    notes, clashes = notes_by_part(parts), _clashing_labels(parts)
    lacked = lacks_of(comparison, parts).definitions
    segments: list[Segment] = []
    for index, part in enumerate(parts[OPENING:], OPENING):
        own, others = with_own_notes(part, notes[index])
        runs = [(part.language, [*_on_own_lines(lacked[index]), *own])]
        runs += [(note.language, list(note.definition.segments)) for note in others]
        for language, run in (each for each in runs if each[1]):
            labels = clashes if language == source.language else ()
            segments += [
                *_turn_to(language, run[0].place),
                *with_other_labels(run, labels, language),
            ]
            segments.append(Text(_last_line(run[-1]), "\n"))
    end = translation.start.below(translation.source.text.count("\n") - 1)
    if mistakes := translation.late_mistakes:
        shown = set(lines_of(segments))
        mistakes = [mistake for mistake in mistakes if mistake.place in shown]
    segments += [*_turn_to(translation.language, end), *mistakes]
    settings = with_source_settings(
        translation.source, source.source, has_source_title=parts[FRONT_MATTER].is_borrowed
    )
    return replace(translation, source=settings, segments=segments)


def alignment_of(comparison: Comparison, parts: Sequence[Part], language: str) -> Alignment:
    """Return how the page in this language stands to the other."""
    source = comparison.source
    is_source = language == source.language
    shown = [part.pair.source if is_source else part.section for part in parts]
    in_step: dict[Place, int] = {}
    other_headings, unfinished = {}, set[Place]()
    for index, (part, section) in enumerate(zip(parts, shown, strict=True)):
        if part.is_in_step:
            in_step |= {line: index for line in section.lines if line not in in_step}
        elif not part.is_borrowed and not is_source:
            unfinished.update(section.lines)
        other = part.pair.translation if part.is_borrowed else part.pair.source
        if other and not is_source:
            other_headings[section.place] = other.wording.heading
    return Alignment(
        source.language,
        source.start,
        source.flags,
        has_source_title=is_source or parts[FRONT_MATTER].is_borrowed,
        is_begun=any(map(_is_translated, parts)),
        starts=[section.place for section in shown],
        in_step=in_step,
        unfinished=unfinished,
        other_headings=other_headings,
        deepenings={} if is_source else _deepenings(parts),
        is_recorded=comparison.is_recorded,
    )


def _is_translated(part: Part) -> bool:
    """Whether a part shows the translator's words. One with no words is in step as a copy."""
    return not part.is_borrowed and part.section.wording != part.pair.source.wording


def earlier_cells(parts: Iterable[Part]) -> Iterator[tuple[str, str]]:
    """Yield the recorded source's code and the translated code of each cell that is behind."""
    for pair in (part.pair for part in parts if part.is_borrowed):
        if pair.entry and pair.translation:
            theirs = (s.code for s in flattened(pair.translation.segments) if isinstance(s, Cell))
            yield from zip(pair.entry.source.cells, theirs, strict=False)


def _on_own_lines(definitions: Iterable[Definition]) -> Iterator[Segment]:
    for definition in definitions:
        yield from (*definition.segments, Text(_last_line(definition.segments[-1]), "\n"))


def _deepenings(parts: Sequence[Part]) -> dict[Place, int]:
    """Return by how much to lower each line's heading, where one file has # for the other's ##."""
    in_step = [part for part in parts[OPENING + 1 :] if part.is_in_step]
    if not in_step or not any(part.is_borrowed for part in parts[OPENING:]):
        return {}
    highest = min(in_step, key=lambda part: part.section.wording.level)
    shift = highest.section.wording.level - highest.pair.source.wording.level
    deepenings: dict[Place, int] = {}
    for part in parts[OPENING:]:
        if (depth := shift if part.is_borrowed else -shift) > 0:
            deepenings |= dict.fromkeys(part.section.lines, depth)
    title = parts[OPENING].section.title_place
    return {line: depth for line, depth in deepenings.items() if line != title}


def _clashing_labels(parts: Sequence[Part]) -> set[str]:
    """Return the labels of notes and links that both files have on the page."""
    if not any(part.is_borrowed for part in parts):
        return set()
    own, borrowed = set[str](), set[str]()
    for part in parts:
        marks = (name for name in names_used(part.section.segments) if name.startswith("[^"))
        (borrowed if part.is_borrowed else own).update(marks, filter(is_prose, part.section.uses))
    return own & borrowed


def _turn_to(language: str, place: Place) -> list[Segment]:
    """Return a blank line, after which values are worded in this language."""
    return [Tag(place, f'{{{{ _turn_to("{language}") }}}}'), Text(place, "\n")]


def _last_line(segment: Segment) -> Place:
    return segment.place.below(segment.text.count("\n", 0, -1))
