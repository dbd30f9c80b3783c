"""Keeping a cell's solution lines out of what the cells below it print."""

import re
from collections.abc import Sequence

from report.handout.cells import CodeCell
from report.prose.cells.outputs import Output, Text
from report.prose.read.solution_lines import students_code

# A line such as `total` or `42` may be printed for another reason than that it is code.
_STATEMENT = re.compile(r"[^\W\d].*[=(].*\S|return .+")


def withheld_statements(cells: Sequence[CodeCell]) -> set[str]:
    """Return the solution lines that the students are shown in no cell."""
    withheld, shown = set[str](), set[str]()
    for cell in cells:
        code = students_code(cell.code)
        withheld.update(line.strip() for line in code.withheld)
        if cell.stored and cell.is_in_solution:  # a stored warning quotes the line that raised it
            withheld.update(line.strip() for line in cell.code.split("\n"))
        if cell.switch("include") and cell.switch("echo") and not cell.is_in_solution:
            shown.update(line.strip() for line in code.text.split("\n"))
    return set(filter(_STATEMENT.fullmatch, withheld - shown))


def without_statements(output: Output, statements: set[str]) -> Output:
    """Put dots for those lines where a traceback, `inspect` or `%history` has printed them."""
    if not isinstance(output, Text) or not statements:
        return output
    # Such a line is no longer known once its strings are translated.
    if output.source and (source := _dotted(output.source, statements)) != output.source:
        return Text(source)
    return Text(_dotted(output.text, statements), output.source)


def _dotted(text: str, statements: set[str]) -> str:
    if _has_any(text, statements):
        text = students_code(text).text
    for statement in sorted(statements, key=len, reverse=True):
        text = re.sub(rf"(?m)(?<!\S){re.escape(statement)}$", "...", text)
    return text


def _has_any(text: str, statements: set[str]) -> bool:
    return any(line.strip() in statements for line in text.split("\n"))
