"""Whether a source keeps anything from its readers that one of its values might give away."""

import re
from collections.abc import Sequence

from report.handout.settings.metadata import Metadata
from report.prose.read.segments import (
    BlockFence,
    Cell,
    CodeBlock,
    Comment,
    Embed,
    HiddenBlock,
    Segment,
    Text,
)
from report.prose.read.solution_lines import is_example, students_code
from report.prose.syntax.divs import kind_of
from report.prose.syntax.hiding import may_hide

_VALUE_IN_COMMENT = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\\val\s*\{|`\{python\}", re.DOTALL)


def keeps_secrets(segments: Sequence[Segment], metadata: Metadata) -> bool:
    """Judge by the source alone, so that a solution counts whether or not Jinja reaches it."""
    if metadata.solutions != "shown" and has_solutions(segments):
        return True
    for segment in segments:
        if isinstance(segment, HiddenBlock) and segment.uses_values:
            return True
        if isinstance(segment, Comment) and _VALUE_IN_COMMENT.search(segment.text):
            return True
        if isinstance(segment, BlockFence) and segment.attributes and may_hide(segment.attributes):
            return True
        if isinstance(segment, Text) and any(map(may_hide, segment.opens)):
            return True
    return False


def has_solutions(segments: Sequence[Segment]) -> bool:
    """Whether a source has a solution of any kind.

    An exercise counts too: its choices may have a tick, and its solution may be kept elsewhere.
    """
    for segment in segments:
        given = segment.attributes if isinstance(segment, BlockFence) else None
        if segment.is_in_solution or (given and kind_of(given) == "exercise"):
            return True
        if isinstance(segment, Text) and "exercise" in map(kind_of, segment.opens):
            return True
        parts = segment.parts if isinstance(segment, HiddenBlock) else (segment,)
        if any(map(has_solution_lines, parts)):
            return True
    return False


def has_solution_lines(segment: Segment) -> bool:
    if isinstance(segment, Cell):
        return bool(students_code(segment.code).withheld)
    if not isinstance(segment, CodeBlock | Embed):
        return False
    first_line = segment.text.partition("\n")[0]
    if first_line.startswith(("```", "~~~")) and is_example(first_line):
        return False
    return bool(students_code(segment.text).withheld)
