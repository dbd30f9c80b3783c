"""What stands for the output of a cell that was not run."""

from report.handout.cells import CodeCell
from report.handout.cells.effects import may_show_output
from report.prose.cells.outputs import Missing, Output


def missing_outputs(cell: CodeCell) -> list[Output]:
    """Return a gap for each figure and table that the cell names, so that references hold."""
    if not cell.shows_output:
        return []
    gaps: list[Output] = []
    for kind, prefix in (("figure", "fig"), ("table", "tbl")):
        count = max(len(cell.texts(f"{prefix}-{option}")) for option in ("cap", "subcap", "alt"))
        if cell.text("label").startswith(f"{prefix}-"):
            count = max(count, 1)
        gaps += [Missing(kind)] * count
    if not gaps and may_show_output(cell.code):
        gaps.append(Missing("cell"))
    return gaps
