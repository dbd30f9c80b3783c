"""Writing rows as CSV or as `.xlsx`, so that a spreadsheet takes no text for a formula."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from report.handout.roster.workbook import MOST_DIGITS
from report.support.text import visible_lines

Value = str | int | float | Decimal | Fraction | None
Rows = Sequence[Sequence[Value]]  # of which the first is the header

# A spreadsheet would run text that begins so.
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
# In a workbook, `_x0041_` stands for `A`, unless its first sign is itself written so.
_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_WIDEST_COLUMN = 50
# The earliest that a ZIP file can hold. With the clock's, no two builds would be the same.
_DATE = (1980, 1, 1, 0, 0, 0)


def csv_bytes(rows: Iterable[Sequence[Value]]) -> bytes:
    """Return a CSV file. Text that would run as a formula gets an apostrophe in front."""
    return plain_csv_bytes([_csv_cell(value) for value in row] for row in rows)


def plain_csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """Return a CSV file that has just these cells."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without the mark, Excel reads Turkish letters in the system's own encoding.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig", "replace")


def unguarded(cell: str) -> str:
    """Return the text that `csv_bytes` wrote as this cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _csv_cell(value: Value) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    if isinstance(value, Decimal):
        return f"{value:f}"
    return str(_plain_number(value))


def _plain_number(number: int | float | Decimal | Fraction) -> int | float:
    if isinstance(number, int | float):
        return number
    return int(number) if number == int(number) else float(number)


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """Return a workbook that has these sheets, by their names."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    def cell_of(value: Value) -> Cell | int | float | None:
        if value is None or value == "":
            return None
        if not isinstance(value, str):
            number = _plain_number(value)
            if isinstance(number, float) or abs(number) < 10**MOST_DIGITS:
                return number
        cell = WriteOnlyCell(sheet, _ESCAPE.sub("_x005F_", visible_lines(str(value))))
        # openpyxl would make a formula of `=A1`. The format keeps it text when it is edited.
        cell.data_type, cell.number_format = "s", "@"
        return cell

    workbook = Workbook(write_only=True)
    workbook.properties.creator = "olcut"
    workbook.properties.created = workbook.properties.modified = datetime(*_DATE)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.freeze_panes = "B2"
        for number, column in enumerate(zip(*rows, strict=True), 1):
            width = max(map(_width, column)) + 3
            sheet.column_dimensions[get_column_letter(number)].width = min(width, _WIDEST_COLUMN)
        header = [cell_of(heading) for heading in rows[0]]
        for heading in header:
            if isinstance(heading, Cell):
                heading.font = Font(name="Calibri", size=11, bold=True)
        sheet.append(header)
        for row in rows[1:]:
            sheet.append([cell_of(value) for value in row])
    written = io.BytesIO()
    # `Workbook.save` would put in the time of day.
    ExcelWriter(workbook, zipfile.ZipFile(written, "w")).save()
    return _undated(written)


def _width(value: Value) -> int:
    """Return how many characters of a value to make room for: of 10/3, only 3.33."""
    return len(f"{float(value):.2f}" if isinstance(value, Fraction) else _csv_cell(value))


def _undated(archive: io.BytesIO) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(zipfile.ZipInfo(name, _DATE), old.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
