"""An included file that ends what withholds it, so that the text below would be published.

A file that holds nothing but such an end is meant to be one, and is let through.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from report.prose.read.blocks import NEW_BRANCHES, pair_fences
from report.prose.read.secrets import has_solution_lines
from report.prose.read.segments import BlockFence, Comment, Mistake, Segment, Tag
from report.prose.read.solution_lines import students_code
from report.prose.read.solutions import solution_ranges, solution_tabs
from report.prose.read.tags import opens_block
from report.prose.syntax.divs import is_tabset, is_withheld
from report.prose.syntax.hiding import may_hide
from report.support.places import CellName, Place, SplicedFile

_NO_TEXT = re.compile(r"(?:[\s>:]|</\w+\s*>|\{%[-+]?\s*(?:end\w+|else)\s*[-+]?%\})*+")


def escaping_includes(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield a mistake for each included `:::`, tab, Jinja tag or mark in code that lets text out.

    HTML's tags and hidden slides are judged where their ends are found.
    """
    if segments and isinstance(segments[0].place.file, SplicedFile):
        yield from _in_blocks(segments)
        yield from _in_tags(segments)
        yield from _in_code(segments)


def stray_closer(
    segments: Sequence[Segment], start: int, end: int, closer: str
) -> Iterator[Mistake]:
    """Yield a mistake if what opens at `start` is closed at `end` amid another file's text."""
    opening = segments[start].place
    if not is_from_elsewhere(segments[end].place, opening):
        return
    sides = (range(end, len(segments)), range(end - 1, start, -1))
    if any(_has_included_text(segments, side, opening) for side in sides):
        yield Mistake(
            segments[end].place,
            "",
            f"this {closer} closes the block at {opening}, so the text below it would be "
            "published. Remove it, or close that block above the include.",
        )


def stray_heading(segments: Sequence[Segment], start: int, end: int) -> Iterator[Mistake]:
    """Yield a mistake if the tab or slide at `start` is ended by the file that it includes.

    A file that begins with its heading, below text of the tab's or the slide's, is the next one.
    """
    opening = segments[start].place
    if end >= len(segments) or not is_from_elsewhere(segments[end].place, opening):
        return
    above = range(end - 1, start, -1)
    is_empty = not any(_is_text(segments[n]) for n in above if segments[n].place != opening)
    if is_empty or _has_included_text(segments, above, opening):
        yield Mistake(
            segments[end].place,
            "",
            f"this ends what the heading at {opening} withholds, so the text below it would be "
            "published. Make it a lower heading, or move it out of the included file.",
        )


def is_from_elsewhere(place: Place, opening: Place) -> bool:
    """Whether a place lies in an included file, and not in the one that has the opening."""
    file = place.as_typed().file
    return file not in (place.file, opening.as_typed().file) and not isinstance(file, CellName)


def _in_blocks(segments: Sequence[Segment]) -> Iterator[Mistake]:
    closings = pair_fences(segments).closings
    in_solutions = set().union(*solution_ranges(segments, closings))
    for start, end in closings.items():
        opening = segments[start]
        assert isinstance(opening, BlockFence) and opening.attributes
        given = opening.attributes
        if is_withheld(given) or may_hide(given) or start in in_solutions:
            yield from stray_closer(segments, start, end, ":::")
        for tab in solution_tabs(segments, start, end) if is_tabset(given) else ():
            if tab.stop == end:
                yield from stray_closer(segments, tab.start, end, ":::")
            else:
                yield from stray_heading(segments, tab.start, tab.stop)


def _in_tags(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Any of Jinja's blocks may withhold its text, which only running it would tell."""
    opened: list[int] = []
    for index, tag in enumerate(segments):
        if not isinstance(tag, Tag):
            continue
        if opens_block(tag):
            opened.append(index)
        elif opened and (tag.statement in NEW_BRANCHES or tag.statement.startswith("end")):
            start = opened[-1] if tag.statement in NEW_BRANCHES else opened.pop()
            yield from stray_closer(segments, start, index, f"{{% {tag.statement} %}}")


def _in_code(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Included code must pair its own `### BEGIN SOLUTION` and `### END SOLUTION`."""
    for code in filter(has_solution_lines, segments):
        lines = [(code.place.below(row), text) for row, text in enumerate(code.text.split("\n"))]
        runs = groupby(lines, lambda line: line[0].as_typed().file)
        for included in (list(run) for _, run in runs):
            if not is_from_elsewhere(included[0][0], code.place):
                continue
            for row, message in students_code("\n".join(text for _, text in included)).mistakes:
                yield Mistake(included[row][0], "", message)


def _has_included_text(segments: Sequence[Segment], indexes: range, opening: Place) -> bool:
    """Whether there is text among these segments, as far as they come from included files."""
    along = (segments[index] for index in indexes)
    return any(map(_is_text, takewhile(lambda s: is_from_elsewhere(s.place, opening), along)))


def _is_text(segment: Segment) -> bool:
    return not isinstance(segment, Comment) and not _NO_TEXT.fullmatch(segment.text)
