"""The cells of an `.xlsx` file, as text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

from report.support.errors import InputError
from report.support.reading import read_bytes

ENDINGS = (".xlsx", ".xlsm")
MAX_UNPACKED_BYTES = 30_000_000
# With the empty rows and cells that stand before others. A full sheet has 2²⁰ rows.
MAX_CELLS = 3_000_000
MOST_DIGITS = 15  # that a spreadsheet keeps of a number

# In a number's format: what is only printed, or names a colour or a locale.
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')

SheetCells = dict[int, list[str]]  # the rows that are not empty, by their numbers


class StoredNumber(str):
    """A cell that holds a number, in plain digits and with a decimal point, in any locale."""

    is_grouped = False  # shown in thousands, as a spreadsheet does where `1.234` was typed so


class MarkedText(str):
    """A cell that was typed with an apostrophe in front, which a workbook keeps apart."""


def read_workbook(path: Path, max_bytes: int) -> dict[str, SheetCells]:
    """Return the sheets that are not hidden, by name. A formula gives its stored value, if any."""
    data = read_bytes(path, str(path), max_bytes)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # Nothing is unpacked beyond its stated size.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise _too_large(path, f"unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which go unread
            return _sheets(data, path)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part of the file leads to
        raise InputError(
            f"{path}: this is no .xlsx file, or it is damaged or has a password. "
            "Open it in a spreadsheet, and save it again as .xlsx or as CSV UTF-8."
        ) from None


def _sheets(data: bytes, path: Path) -> dict[str, SheetCells]:
    sheets: dict[str, SheetCells] = {}
    formulas: set[tuple[str, int, int]] = set()
    for name, row, cells in _rows(data, path, of_values=False):
        formulas.update((name, row, n) for n, cell in enumerate(cells) if cell.data_type == "f")
        texts = [_text(cell) for cell in cells]
        if any(texts):
            sheets.setdefault(name, {})[row] = texts
    # openpyxl gives either the formulas or their values.
    for name, row, cells in _rows(data, path, of_values=True) if formulas else ():
        for column, cell in enumerate(cells):
            # Some programs store 0 for a formula that they have not worked out.
            has_value = cell.data_type == "str" or cell.value not in (None, 0)
            if has_value and (name, row, column) in formulas:
                sheets[name][row][column] = _text(cell)
    return sheets


def _rows(data: bytes, path: Path, *, of_values: bool) -> Iterator[tuple[str, int, Any]]:
    """Yield each row's sheet, number and cells."""
    from openpyxl import load_workbook

    workbook = load_workbook(
        io.BytesIO(data), read_only=True, data_only=of_values, keep_links=False
    )
    count = 0
    sheet: Any
    for sheet in workbook.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # a wrong one would cut rows off
        for number, cells in enumerate(sheet.iter_rows(), 1):
            count += 1 + len(cells)
            if count > MAX_CELLS:
                raise _too_large(path, f"has more than {MAX_CELLS:,} cells")
            if cells:
                yield sheet.title, number, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "f":
        return value if isinstance(value, str) else "=…"  # one over a range of cells
    if isinstance(value, str):
        return MarkedText(value) if cell.style_array.quotePrefix else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, _LITERAL.sub("", cell.number_format))
    return f"{value:%d.%m.%Y}" if isinstance(value, date) else str(value)


def _number(value: int | float, number_format: str) -> StoredNumber:
    """Return all of a number's digits, with the percent sign or the zeros that its format adds."""
    number = Decimal(value if isinstance(value, int) else f"{value:.{MOST_DIGITS}g}")
    if "%" in number_format:
        return StoredNumber(f"{number.scaleb(2):f}%")
    digits = f"{number:f}"
    if digits.isdigit() and re.fullmatch("0+", number_format):
        digits = digits.zfill(len(number_format))
    stored = StoredNumber(digits)
    stored.is_grouped = "#,#" in number_format
    return stored


def _too_large(path: Path, size: str) -> InputError:
    return InputError(
        f"{path}: the workbook {size}, which is the limit. Copy the table into a new one, or save "
        "it as CSV UTF-8."
    )
