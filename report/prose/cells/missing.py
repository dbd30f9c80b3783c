"""What stands for the output of a cell that was not run."""

from collections.abc import Sequence

from report.handout.cells import CodeCell, languages
from report.handout.cells.effects import may_show_output
from report.prose.cells.blocks import kind_of_output
from report.prose.cells.outputs import Diagram, Gap, Missing, Output


def missing_outputs(cell: CodeCell) -> list[Output]:
    """Return the gaps of a cell that may have shown something."""
    gaps = missing_exhibits(cell, [])
    if not gaps and cell.shows_output and may_show_output(cell.code):
        gaps.append(Missing("cell"))
    return gaps


def missing_exhibits(cell: CodeCell, shown: Sequence[Output]) -> list[Output]:
    """Return a gap for each figure and table that a cell names and lacks, so references hold."""
    gaps: list[Output] = []
    for kind, prefix in (("figure", "fig"), ("table", "tbl")) if cell.shows_output else ():
        if kind in map(kind_of_output, shown):
            continue
        count = max(len(cell.texts(f"{prefix}-{option}")) for option in ("cap", "subcap", "alt"))
        if cell.text("label").startswith(f"{prefix}-"):
            count = max(count, 1)
        gaps += [Missing(kind)] * count
    return gaps


def stand_ins(cell: CodeCell) -> list[Output]:
    """Return what stands for the output of a cell in another language."""
    if not cell.shows_output:
        return []
    if cell.language in languages.DIAGRAMS:
        is_shown = cell.switch("echo")
        return [Diagram("" if is_shown else languages.diagram_words(cell.language, cell.code))]
    if cell.language in languages.WIDGETS:
        return [Gap()]
    return missing_exhibits(cell, []) or [Missing("cell")]
