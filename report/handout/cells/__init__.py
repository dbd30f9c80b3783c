"""Python cells: `options` reads one, and `kernel` runs them in IPython."""

from report.handout.cells.cell import CodeCell
from report.handout.cells.options import read_cell

__all__ = ["CodeCell", "read_cell"]
