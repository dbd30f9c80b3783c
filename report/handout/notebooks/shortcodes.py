"""Includes and variables in a notebook. Each cell is taken alone, so that none reaches the next."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from report.handout.includes import Spliced, with_includes
from report.handout.notebooks.layout import Notebook, laid_out
from report.handout.variables import Variables
from report.support.places import CellName, Piece, SplicedFile


def with_cells_included(
    notebook: Notebook, path: Path, roots: Sequence[Path]
) -> tuple[Notebook, Spliced]:
    """Return the notebook with the files that its prose includes, and the same as one text."""
    parts = []
    for number, cell in enumerate(notebook.cells, 1):
        name = CellName(notebook.file, number)
        is_code = cell.stored.kind == "code"
        parts.append(
            Spliced(name, cell.source) if is_code else with_includes(cell.source, name, path, roots)
        )
    cells = [
        cell._replace(source=part.text) for cell, part in zip(notebook.cells, parts, strict=True)
    ]
    file, placed = laid_out(str(notebook.file), cells, [part.file for part in parts])
    whole = replace(notebook, file=file, cells=placed)
    # Only a file that the first cell includes may give the title.
    front_matters = [
        fields._replace(is_at_top=fields.is_at_top and part is parts[0])
        for part in parts
        for fields in part.front_matters
    ]
    paths = [included for part in parts for included in part.paths]
    return whole, Spliced(file, whole.text, front_matters, paths)


def with_variables(notebook: Notebook, variables: Variables) -> Notebook:
    cells = []
    for cell in notebook.cells:
        if cell.stored.kind != "code":
            file = SplicedFile(notebook.file, [Piece(1, cell.place.below(1))])
            cell = cell._replace(source=variables.in_text(cell.source, file))
        cells.append(cell)
    return replace(notebook, cells=cells)
