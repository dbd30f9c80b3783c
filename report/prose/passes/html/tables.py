"""An HTML table as rows that are all equally wide, which a tagged PDF needs."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from report.handout.model import MAX_TABLE_CELLS, TABLE_TO_SPLIT
from report.prose.passes.html.tree import Node
from report.prose.syntax.html.secrecy import is_hidden_element
from report.prose.syntax.html.tags import CELLS, ROW_GROUPS


@dataclass
class Cell:
    content: list[Node] = field(default_factory=list)
    element: Node | None = None  # None for one that the author left out
    column: int = 0
    columns: int = 1
    rows: int = 1

    @property
    def is_heading(self) -> bool:
        return self.element is not None and self.element.name == "th"


class Grid(NamedTuple):
    head: list[list[Cell]]
    body: list[list[Cell]]
    outside: list[Node]  # its caption, and as in a browser, all that stands in no cell


def grid_of(table: Node) -> Grid:
    """Return a table's cells in their places. Raise ValueError if it has too many."""
    outside: list[Node] = []
    head: list[list[Cell]] = []
    body: list[list[Cell]] = []
    foot: list[list[Cell]] = []
    for group, row in _rows(table, outside):
        {"thead": head, "tfoot": foot}.get(group, body).append(row)
    rows = [*head, *body, *foot]
    width = _place(rows)
    if not head:
        head = rows[: _count_heading_rows(rows)]
    # No cell may reach from the head into the body.
    if any(n + cell.rows > len(head) for n, row in enumerate(head) for cell in row):
        head = []
    _fill(rows, width)
    return Grid(head, rows[len(head) :], outside)


def _rows(parent: Node, outside: list[Node]) -> Iterator[tuple[str, list[Cell]]]:
    row: list[Cell] = []
    for child in parent.children:
        if child.name in CELLS:
            row.append(Cell(child.children, child))
        elif child.name in ROW_GROUPS or child.name == "tr":
            if row:
                yield parent.name, row
                row = []
            for group, cells in _rows(child, outside):
                yield (group if group in ROW_GROUPS else parent.name), cells
        elif child.children or not (child.tag and is_hidden_element(child.tag)):
            outside.append(child)
    if row:
        yield parent.name, row


def _span(cell: Cell, key: str) -> int:
    tag = cell.element.tag if cell.element else None
    typed = tag.given.keys.get(key, "").strip() if tag else ""
    return max(int(typed[:9]), 1) if typed.isdecimal() else 1


def _place(rows: list[list[Cell]]) -> int:
    """Give each cell its column and its spans, and return the table's width."""
    taken: set[tuple[int, int]] = set()
    width = 0
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while (number, column) in taken:
                column += 1
            cell.column, cell.columns = column, _span(cell, "colspan")
            # Cells may not overlap, so one stops short of another that reaches down from above.
            beside = range(1, min(cell.columns, width - column))
            cell.columns = next((n for n in beside if (number, column + n) in taken), cell.columns)
            cell.rows = min(_span(cell, "rowspan"), len(rows) - number)
            column += cell.columns
            width = max(width, column)
            if width * len(rows) > MAX_TABLE_CELLS:
                raise ValueError(TABLE_TO_SPLIT)
            taken |= _places(number, cell)
    return width


def _places(row: int, cell: Cell) -> set[tuple[int, int]]:
    columns = range(cell.column, cell.column + cell.columns)
    return {(row + below, column) for below in range(cell.rows) for column in columns}


def _fill(rows: list[list[Cell]], width: int) -> None:
    taken: set[tuple[int, int]] = set()
    for number, row in enumerate(rows):
        taken.update(*(_places(number, cell) for cell in row))
        row += [Cell(column=column) for column in range(width) if (number, column) not in taken]


def _count_heading_rows(rows: list[list[Cell]]) -> int:
    for number, row in enumerate(rows):
        if not all(cell.is_heading or not cell.content for cell in row):
            return number
    return 0
