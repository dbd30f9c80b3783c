"""pandas' DataFrames as tables. Nothing here imports pandas, which need not be installed."""

import math
import re
import sys
from dataclasses import replace
from datetime import datetime, time
from numbers import Integral
from typing import Any

from report.handout.model import CrossTable, require_within_limit
from report.language.formats import TRUTHS, Language
from report.language.numbers import Printed, is_missing, is_number, localised

_ENGLISH_NUMBER = re.compile(
    r"(?P<digits>[-+]?(?:[0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)(?:\.[0-9]+)?)(?P<power>[eE][-+]?[0-9]+)?"
)


class FrameTable(CrossTable):
    """A DataFrame's table, whose headings may hold formulas."""


def is_pandas(value: object, kind: str) -> bool:
    return any(
        base.__name__ == kind and base.__module__.startswith("pandas")
        for base in type(value).__mro__
    )


def counts_rows(index: Any) -> bool:
    """Return whether an index is pandas' own. Another 0, 1, 2 may be data, as in `value_counts`."""
    return is_pandas(index, "RangeIndex") and (index.name, index.start, index.step) == (None, 0, 1)


def frame_table(frame: Any, language: Language) -> FrameTable:
    """Return all the rows of a DataFrame, with the digits that pandas shows."""
    index, width = frame.index, frame.shape[1]
    # A matrix, whose columns are only counted too, needs its rows' numbers.
    is_idle = counts_rows(index) and width and not counts_rows(frame.columns)
    levels = () if is_idle else range(index.nlevels)
    require_within_limit(len(frame) * (len(levels) + width))
    columns = [index.get_level_values(level).to_series() for level in levels]
    columns += [frame.iloc[:, place] for place in range(width)]
    header = [_name(index.names[level], language) for level in levels]
    header += _headings(frame.columns, language)
    names = [_name(name, language) for name in frame.columns.names]
    return FrameTable(
        header,
        list(zip(*(_column(column, language) for column in columns), strict=True)),
        columns_name=" / ".join(filter(None, names)) if width else "",
        index_columns=len(levels),
    )


def frame_ends(frame: Any, language: Language) -> FrameTable:
    """Return a DataFrame as a notebook shows it: only its ends, past pandas' `display.max_rows`."""
    options = sys.modules["pandas"].options.display
    if not options.max_rows or len(frame) <= options.max_rows:
        return frame_table(frame, language)
    end = max(min(options.min_rows or options.max_rows, options.max_rows) // 2, 1)
    table = frame_table(frame.iloc[[*range(end), *range(-end, 0)]], language)
    gap = ["…"] * len(table.header)
    return replace(table, rows=[*table.rows[:end], gap, *table.rows[end:]])


def _name(name: object, language: Language) -> str:
    parts = name if isinstance(name, tuple) else [name]
    return " ".join(filter(None, (_cell(part, language) for part in parts)))


def _headings(columns: Any, language: Language) -> list[str]:
    """Return each column's heading, with its levels one after another."""
    levels = [
        _column(columns.get_level_values(level).to_series(), language)
        for level in range(columns.nlevels)
    ]
    return [
        " ".join("–" if part is None else part for part in parts).strip()
        for parts in zip(*levels, strict=True)
    ]


def _column(series: Any, language: Language) -> list[str | None]:
    values = series.tolist()
    if series.dtype.kind != "f" or not values:
        return [_cell(value, language) for value in values]
    # pandas chooses the digits for a column as a whole.
    lines = series.reset_index(drop=True).to_string(index=False).split("\n")
    return [_decimal(value, line, language) for value, line in zip(values, lines, strict=True)]


def _cell(value: Any, language: Language) -> str | None:
    if is_missing(value):
        return None
    if isinstance(value, bool) or type(value).__name__ == "bool":  # NumPy has its own
        return language.show(TRUTHS[bool(value)])
    if isinstance(value, Integral):
        return Printed(localised(str(value), language.code), int(value))
    if isinstance(value, float):
        alone = sys.modules["pandas"].Series([value], dtype=object)
        return _decimal(value, alone.to_string(index=False), language)
    if is_number(value):
        return _decimal(float(value), str(value), language)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, dict) and language.code in value:
        return language.show(value)
    return str(value)


def _decimal(value: float, text: str, language: Language) -> str | None:
    """Return pandas' text for a number, with the language's signs."""
    if is_missing(value):
        return None
    if math.isinf(value):
        return Printed("∞" if value > 0 else "−∞")
    text = text.strip()
    # An author's own `float_format` may be Turkish already, and then does not read as the value.
    number = _ENGLISH_NUMBER.fullmatch(text)
    if number and math.isclose(float(text.replace(",", "")), value, rel_tol=0.5, abs_tol=0.5):
        text = localised(number["digits"], language.code) + (number["power"] or "")
    return Printed(text, value)
