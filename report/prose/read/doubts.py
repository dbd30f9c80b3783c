"""What may be meant to withhold something and would not, as far as the source alone shows it."""

import re
from collections.abc import Iterator, Sequence

from report.prose.read.segments import (
    BlockFence,
    Cell,
    CodeBlock,
    Comment,
    HiddenBlock,
    Maths,
    Mistake,
    Segment,
    Tag,
    Text,
)
from report.prose.read.solution_lines import is_example, students_code
from report.prose.syntax.divs import naming_doubts
from report.prose.syntax.exercise_settings import setting_mistakes
from report.prose.syntax.hiding import hiding_doubts, may_hide
from report.prose.syntax.names import harmful_classes
from report.prose.syntax.solution_words import titles_solution
from report.prose.syntax.tokens import FINAL_ATTRIBUTES, attributes_of
from report.support.text import quoted

_COMMENT_ENDS = {"<!--": "-->", "{#": "#}"}
_MARK_IN_PROSE = re.compile(
    r"[\s>]*(?:<!--|[#=]+)[ \t#]*BEGIN (?:SOLUTION|MARK SCHEME|HIDDEN TESTS)\b"
)
# What looks like one of the marks that withhold code, and is none.
_IDLE_MARK = re.compile(
    r"(?:#+|//) *(?:(?:[ÇC][ÖO]Z[ÜU]M|CEVAP|YANIT) +(?:BA[ŞS]L|B[İI]T|SON)\w*[ #]*$"
    r"|\| *code-summary: *(?P<summary>.*))"
)
_FENCE = re.compile(r"(?:```+|~~~+)(.*)\n")


def doubtful_withholding(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield a mistake for each place at which an answer may reach the students."""
    for segment in segments:
        place, text = segment.place, segment.text
        if isinstance(segment, BlockFence) and (given := segment.attributes):
            if not any(isinstance(part, Tag) for part in segment.parts):
                names = () if segment.is_in_solution else naming_doubts(given)
                doubts = (*hiding_doubts(given), *names, *setting_mistakes(given))
                yield from (Mistake(place, text, doubt) for doubt in doubts)
        elif isinstance(segment, Cell | CodeBlock):
            yield from _unpaired_marks(segment)
        elif isinstance(segment, Maths) and not segment.is_in_solution:
            yield from _marked_formula(segment)
        elif isinstance(segment, HiddenBlock):
            continue
        elif _MARK_IN_PROSE.match(text) and not segment.is_in_solution:
            cause = f"{quoted(text.strip())} withholds only lines of code."
            yield Mistake(place, text, f"{cause} Put prose between ::: {{.solution}} and :::.")
    for opening, ending in _COMMENT_ENDS.items():
        yield from _stray_endings(segments, opening, ending)


def _marked_formula(maths: Maths) -> Iterator[Mistake]:
    if maths.name and (ending := FINAL_ATTRIBUTES.search(maths.text.rpartition("$")[2])):
        given = attributes_of(ending[1])
        if may_hide(given) or harmful_classes(given.classes):
            remedy = "Put the formula in ::: {.solution}, or give it only its name."
            yield Mistake(maths.place, "", f"{quoted(ending[1])} withholds nothing. {remedy}")


def _unpaired_marks(code: Cell | CodeBlock) -> Iterator[Mistake]:
    fence = _FENCE.match(code.text)
    if fence and not is_example(fence[1]) and not code.is_in_solution:
        lines = re.sub(r"(?m)^[ \t>]+", "", code.text[fence.end() :])
        for row, message in students_code(lines).mistakes:
            yield Mistake(code.place.below(row + 1), "", message)
        for row, line in enumerate(lines.split("\n"), 1):
            mark = _IDLE_MARK.match(line)
            if mark and (mark["summary"] is None or titles_solution(mark["summary"])):
                remedy = "Put the code in ::: {.solution}, or reword this line to publish it."
                yield Mistake(code.place.below(row), "", f"{quoted(line)} hides nothing. {remedy}")


def _stray_endings(segments: Sequence[Segment], opening: str, ending: str) -> Iterator[Mistake]:
    """Yield each `-->` that may be where the author thinks that a comment ends.

    One in the middle of a line, in another paragraph than any comment, is an arrow.
    """
    comment: Comment | None = None  # the latest
    is_near = is_cut_short = False
    for index, segment in enumerate(segments):
        starts_line = index == 0 or segments[index - 1].text.endswith("\n")
        if isinstance(segment, Comment) and segment.text.startswith(opening):
            rest_of_line = "".join(after.text for after in segments[index + 1 : index + 2])
            comment, is_near = segment, True
            is_cut_short = opening in segment.text[len(opening) :] or (
                starts_line and "\n" in segment.text and bool(rest_of_line.strip())
            )
        elif isinstance(segment, Text) and comment:
            if starts_line and not segment.text.strip(" \t>\n"):
                is_near = False
            ends_line = re.search(rf"{ending}[ \t]*\n", segment.text)
            if ends_line or (ending in segment.text and (is_near or is_cut_short)):
                end = comment.place.below(comment.text.count("\n"))
                yield Mistake(
                    segment.place,
                    "",
                    f"this {ending} closes no comment: the one above ends at its first {ending}, "
                    f"on {end.seen_from(segment.place)}, and the rest would be published. To hide "
                    f"the rest, remove that one; to show this one, "
                    f"write {ending[:-1]}\\{ending[-1]}.",
                )
                comment = None
