"""What an author's Python gives to the prose."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from report.language.formats import Language
from report.language.numbers import Printed, is_missing
from report.support.errors import LimitMessage
from report.support.text import quoted

NO_VALUE = "–"
MAX_TABLE_CELLS = 20_000
# The tone of a heading that a user named, which may be one long word, and may wrap inside it.
LONG_NAME = "long-name"
TOO_MANY_CELLS = f"the table has more than {MAX_TABLE_CELLS:,} cells, which is the limit"
TABLE_TO_SPLIT = LimitMessage(f"{TOO_MANY_CELLS}. Split it.")


def require_within_limit(cells: int) -> None:
    """Refuse a table with this many cells below its header, if that is too many."""
    if cells > MAX_TABLE_CELLS:
        raise ValueError(TOO_MANY_CELLS)


@dataclass(frozen=True)
class Cell:
    """A table cell with more than a value: `best` marks a winner, `note` is set small below."""

    value: Any
    best: bool = field(default=False, kw_only=True)
    note: Any = field(default=None, kw_only=True)


@dataclass(frozen=True)
class ToneCell(Cell):
    """A cell of the bundled reports, with one of the style sheet's tones."""

    tone: str = ""


class Excerpt(list[Any]):
    """A listing that needs the other names of a module that comes with the handout."""

    def __init__(self, code: Any, module: str) -> None:
        super().__init__(code if isinstance(code, list) else [code])
        self.module = module


@dataclass(frozen=True)
class Table:
    """The first cell of each row is that row's heading."""

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]

    def __post_init__(self) -> None:
        # Rows may come from a generator, and each language reads them.
        header, rows = self.header, self.rows
        if isinstance(rows, Iterator):  # which may have no end
            rows = list(islice(rows, MAX_TABLE_CELLS + 1))
            require_within_limit(len(rows))
        rows = list(rows)
        for row in (header, *rows):
            if isinstance(row, str):
                raise ValueError(
                    f"a row must be a list of cells, not the string {quoted(row)}. "
                    "A DataFrame is a table as it is"
                )
        object.__setattr__(self, "header", list(header))
        object.__setattr__(self, "rows", [list(row) for row in rows])
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.header):
                raise ValueError(
                    f"row {number} has {len(row)} cells, but the header has {len(self.header)}"
                )


@dataclass(frozen=True)
class CrossTable(Table):
    """A table whose columns may have a name of their own, as a cross-tabulation's do."""

    columns_name: str = ""
    index_columns: int = 0  # on the left, which that name does not stand over


@dataclass(frozen=True, kw_only=True)
class Handout:
    """Everything that `tr.md` and `en.md` can use, by name.

    A table is a `Table` or a DataFrame, or a function from a `Language` to one. A figure is a
    function from a `Language` to a matplotlib figure, or the name of an image file. A listing is a
    function, a class or a list of them, whose source is shown, or a string, shown as output.
    """

    values: Mapping[str, Any] = field(default_factory=dict)
    tables: Mapping[str, Any] = field(default_factory=dict)
    figures: Mapping[str, str | Callable[[Language], Any]] = field(default_factory=dict)
    listings: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for part, given in vars(self).items():
            if not isinstance(given, Mapping) or not all(isinstance(key, str) for key in given):
                raise ValueError(f"{part} must be a dict whose keys are names")
        for name, listing in self.listings.items():
            parts = listing if isinstance(listing, list | tuple) else [listing]
            if not isinstance(listing, str) and not all(map(callable, parts)):
                raise ValueError(
                    f'the listing "{name}" must be a function, a class, a list of them or a string'
                )


@dataclass(frozen=True)
class CellText:
    text: str
    note: str | None
    best: bool
    tone: str


def table_text(table: Table, language: Language) -> tuple[list[list[CellText]], list[bool]]:
    """The header and the rows as text, and for each column whether it holds numbers."""
    rows = [[_cell_text(cell, language) for cell in row] for row in (table.header, *table.rows)]
    numeric = [
        index > 0 and any(isinstance(row[index].text, Printed) for row in rows[1:])
        for index in range(len(table.header))
    ]
    return rows, numeric


def _cell_text(given: Any, language: Language) -> CellText:
    cell = given if isinstance(given, Cell) else Cell(given)
    return CellText(
        NO_VALUE if is_missing(cell.value) else language.show(cell.value),
        None if cell.note is None else language.show(cell.note),
        bool(cell.best),
        cell.tone if isinstance(cell, ToneCell) else "",
    )
