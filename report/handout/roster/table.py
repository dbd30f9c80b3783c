"""A table with a row for each student, as CSV or `.xlsx`: its header, its ids and its rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from report.handout.roster import workbook
from report.handout.variants import MAX_VARIANTS
from report.language.words import plain_words
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import EncodingError, read_text
from report.support.text import quoted

MAX_ROWS = 20_000  # with titles and sums
MAX_COLUMNS = 20_000  # more than a spreadsheet has

# What may head the column of ids, the surest first. A national identity number never does.
_HEADINGS = (
    re.compile(r"id"),
    re.compile(
        r"(?:your )?(?:student|ogrenci|ogr|okul|matriculation|sis user) ?"
        r"(?:id|no|nu|num|number|numara(?:si|niz)?|id (?:no|number)|kimlik no)"
        r"|id ?(?:no|number|numarasi)"
    ),
    re.compile(r"numara(?:si|niz)?"),
    re.compile(r"no|number"),
)
_SURE = 1  # up to this rank, a heading can be nothing else
_MAY_COUNT_ROWS = 3
_TITLE_ROWS = 200
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff"
# Exports write these to keep a spreadsheet from taking an id for a number.
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'(.*)')


class _Record(NamedTuple):
    place: Place
    cells: list[str]
    typed: str = ""  # in a CSV file


@dataclass(frozen=True)
class Row:
    place: Place
    cells: list[str]
    column: int  # of the id

    def cell(self, column: int | None) -> str:
        """Return a cell's text. The table may lack that column, or the row may end before it."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def typed_id(self) -> str:
        return self.cell(self.column)

    @property
    def id(self) -> str:
        kept = _KEPT_AS_TEXT.fullmatch(self.typed_id)
        return unicodedata.normalize("NFC", (kept[1] or kept[2] or "") if kept else self.typed_id)

    @property
    def is_kept_as_text(self) -> bool:
        typed = self.typed_id
        return isinstance(typed, workbook.MarkedText) or bool(_KEPT_AS_TEXT.fullmatch(typed))

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def first_filled(self) -> list[str]:
        """Return enough cells to tell a header or a sum by, in however wide a gradebook."""
        return self.filled[:30]

    @property
    def others(self) -> list[str]:
        return self.cells[: self.column] + self.cells[self.column + 1 :]

    @property
    def has_name(self) -> bool:
        return any(re.search(r"[^\W\d]{2}", cell) for cell in self.others)


@dataclass(frozen=True)
class Table:
    above: list[Row]
    header: Row
    below: list[Row]
    separator: str = ""  # empty in a workbook

    def require_aligned(self, row: Row) -> None:
        """Stop where a comma with no quotes around it may have moved or cut the id."""
        if not self.separator:
            return
        is_wider = any(row.cells[len(self.header.cells) :])
        rest = ",".join(row.cells[row.column :])
        cut = re.match(r"\d,\d+[eE]\+\d+", rest)
        if is_wider:
            cut = cut or re.match(r"\d+(?:,0+|(?:,\d{3})+)(?=,|$)", rest)
        if cut:
            raise changed_id(row.place, cut[0], "written it as a number, with a comma")
        if is_wider:
            raise InputError(
                f"{row.place}: the row has more cells than the header. "
                'Put a name that holds a comma in "double quotes".'
            )


def changed_id(place: Place, name: str, change: str, alternative: str = "") -> InputError:
    return InputError(
        f"{place}: the id {quoted(name)} is not as it was typed: a spreadsheet has {change}. "
        f"Format the column as Text, and paste the ids in again.{alternative}"
    )


def is_id_heading(cell: str) -> bool:
    rank = _rank(cell)
    return rank is not None and rank <= _SURE


def read_tables(path: Path, max_bytes: int) -> dict[str, Table]:
    """Return a CSV file's one table, or each sheet of a workbook that has ids, by its name."""
    if path.suffix.lower() in workbook.ENDINGS:
        return _workbook_tables(path, max_bytes)
    try:
        # Most uses need only the ids, so names in a spreadsheet's own encoding do no harm.
        text = read_text(path, str(path), max_bytes, may_be_damaged=True)
    except EncodingError:
        if path.suffix.lower() == ".csv":
            raise
        raise InputError(
            f"{path}: this is no CSV file. Save it as CSV UTF-8, or as .xlsx."
        ) from None
    return {"": _csv_table(text, str(path))}


def only_table(tables: dict[str, Table], path: Path) -> Table:
    """Return the one table, and stop if there are several."""
    if len(tables) > 1:
        raise InputError(
            f"{path}: the sheets {', '.join(map(quoted, tables))} each have a list of students. "
            "Put all the rows on one sheet, and hide or delete the others."
        )
    return next(iter(tables.values()))


class _Header(NamedTuple):
    rank: int
    record: _Record
    separator: str  # empty in a workbook


def _csv_table(text: str, file: str) -> Table:
    """Read a CSV file with the separator that gives it the surest and widest header."""
    headers = [header for mark in ",;\t" if (header := _header(_records(text, file, mark), mark))]
    if not headers and "\ufffd" in text:
        raise InputError(f"{file}: no row heads the column of ids. Save the file as CSV UTF-8.")
    if not headers:
        raise _no_header(file)
    header = min(headers, key=lambda found: (found.rank > _SURE, -len(found.record.cells)))
    return _table(header, _records(text, file, header.separator))


def _workbook_tables(path: Path, max_bytes: int) -> dict[str, Table]:
    """Read the sheets that have a sure heading, or else those that have any."""
    sheets = workbook.read_workbook(path, max_bytes)
    found = {}
    for name, rows in sheets.items():
        file = f"{path}, sheet {quoted(name)}" if len(sheets) > 1 else str(path)
        records = [_Record(Place(file, n), list(map(_trimmed, row))) for n, row in rows.items()]
        records = [record for record in records if any(record.cells)]
        if header := _header(records, ""):
            found[name] = header, records
    if not found:
        raise _no_header(str(path))
    sure = [name for name, (header, _) in found.items() if header.rank < _MAY_COUNT_ROWS]
    return {name: _table(*found[name]) for name in sure or found}


def _no_header(file: str) -> InputError:
    return InputError(
        f"{file}: no row has a cell `id`, `Student ID` or `Öğrenci No` to head the column of "
        "ids. Write `id` above it."
    )


def _table(header: _Header, all_records: Iterable[_Record]) -> Table:
    place, cells, _ = header.record
    column, *others = (n for n, cell in enumerate(cells) if _rank(cell) == header.rank)
    if others:
        raise InputError(
            f"{place}: two columns may hold the ids: {quoted(cells[column])} and "
            f"{quoted(cells[others[0]])}. Name only the right one `id`."
        )
    records = list(islice(all_records, MAX_ROWS + 1))
    if len(records) > MAX_ROWS:
        limits = f"1 to {MAX_VARIANTS:,} ids, and at most {MAX_ROWS:,} rows"
        raise InputError(f"{place.file}: a list of students has {limits}.")
    rows = [Row(record.place, record.cells, column) for record in records]
    for record, row in zip(records, rows, strict=True):
        _require_one_row(record, row, header)
    start = records.index(header.record)
    table = Table(rows[:start], rows[start], rows[start + 1 :], header.separator)
    if header.rank == _MAY_COUNT_ROWS and any(0 < len(row.id) < 4 for row in table.below):
        raise InputError(
            f"{place}: the column {quoted(cells[column])} may hold the ids, or only count the "
            "rows. Write `id` above the column of ids."
        )
    return table


def _header(records: Iterable[_Record], separator: str) -> _Header | None:
    """Return the first row with a sure heading, or else the first with the surest."""
    found = []
    try:
        for record in islice(records, _TITLE_ROWS):
            ranks = [rank for cell in record.cells if (rank := _rank(cell)) is not None]
            if ranks:
                found.append(_Header(min(ranks), record, separator))
                if min(ranks) <= _SURE:
                    break
    except InputError:
        pass  # the separator may be the wrong one. If not, the whole file is read again
    return min(found, key=lambda header: header.rank, default=None)


def _rank(cell: str) -> int | None:
    # A form's question may end in a hint, as in `Öğrenci No (9 hane)`.
    words = plain_words(re.sub(r"\(.*\)\W*$", "", cell[:100]))
    if words == "id" and len(cell) > len("id"):
        return _SURE  # `#ID` or `_id` gives way to a plain `id`
    return next((rank for rank, name in enumerate(_HEADINGS) if name.fullmatch(words)), None)


def _records(text: str, file: str, separator: str) -> Iterator[_Record]:
    """Yield the rows that are not empty, each with the line on which it begins."""
    lines = io.StringIO(text + "\n").readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            place = Place(file, start + 1)
            if len(cells) > MAX_COLUMNS:
                raise InputError(f"{place}: the row has more than {MAX_COLUMNS:,} cells.")
            if "".join(cells).strip().strip(",;"):
                cells = list(map(_trimmed, cells))
                yield _Record(place, cells, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:  # a cell that is longer than any name
        raise _open_quote(Place(file, start + 1)) from None


def _trimmed(cell: str) -> str:
    trimmed = cell.strip().strip(_INVISIBLE).strip()
    return cell if trimmed == cell else trimmed  # a workbook's cell keeps its kind


def _require_one_row(record: _Record, row: Row, header: _Header) -> None:
    """Stop at a quote that swallows the rows below. An address may well have several lines."""
    lines = record.typed.splitlines()
    if len(lines) <= 1:
        return
    try:
        list(csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise _open_quote(record.place) from None
    parted = [[cell.strip(' "') for cell in line.split(header.separator)] for line in lines]
    width = len(header.record.cells)
    ids = [cells[row.column] for cells in parted if len(cells) >= width]
    if sum(_are_alike(name, row.id) for name in ids) > 1:
        raise _open_quote(record.place)


def _are_alike(one: str, other: str) -> bool:
    if one.isdigit() or other.isdigit():
        return one.isdigit() and other.isdigit() and abs(len(one) - len(other)) <= 1
    return bool(re.fullmatch(r"[\w.-]+", one))


def _open_quote(place: Place) -> InputError:
    return InputError(
        f'{place}: a " opens here and is not closed in its row, so the rows below would be lost. '
        "Close it, or remove it."
    )
