"""pandas' tables, taken by their shape so that pandas need not be installed."""

from collections.abc import Sequence
from datetime import datetime, time
from math import isinf
from typing import Any

from report.handout.model import Table
from report.language.formats import TRUTHS, Language, decimals_apart
from report.language.numbers import Printed, is_missing, is_number, needed_decimals

_YEARS = range(1500, 2201)


def is_pandas(value: object, kind: str) -> bool:
    return any(
        c.__name__ == kind and c.__module__.startswith("pandas") for c in type(value).__mro__
    )


def counts_rows(index: Any) -> bool:
    """Whether an index is pandas' own. Any other 0, 1, 2 may be data, as after `value_counts`."""
    return is_pandas(index, "RangeIndex") and (index.name, index.start, index.step) == (None, 0, 1)


def frame_table(frame: Any, language: Language) -> Table:
    index = frame.index
    levels = () if counts_rows(index) and frame.shape[1] else range(index.nlevels)
    header = [*(index.names[n] for n in levels), *frame.columns]
    columns = [index.get_level_values(n).tolist() for n in levels]
    columns += [frame.iloc[:, n].tolist() for n in range(frame.shape[1])]
    cells = [_column(column, language) for column in columns]
    return Table([_heading(name, language) for name in header], list(zip(*cells, strict=True)))


def _heading(name: object, language: Language) -> str:
    parts = name if isinstance(name, tuple) else [name]
    return " ".join(str(_column([part], language)[0] or "") for part in parts).strip()


def _column(values: Sequence[Any], language: Language) -> list[str | None]:
    numbers = [v for v in values if is_number(v) and not is_missing(v) and not isinf(v)]
    are_years = all(number in _YEARS for number in numbers)
    decimals = max(map(needed_decimals, numbers), default=0)
    decimals = max((decimals_apart(n, decimals) for n in numbers if 0 < n < 0.2), default=decimals)

    def text(value: Any) -> str | None:
        if is_missing(value):
            return None
        if is_number(value):
            if isinf(value):
                return Printed("∞" if value > 0 else "−∞")
            if decimals > 6:  # one tiny p-value must not stretch a whole column
                tiny = 0 < abs(value) < 1e-4
                return (
                    language.scientific(value)
                    if tiny
                    else language.number(value, decimals_apart(value, 4))
                )
            return language.plain(value) if are_years else language.number(value, decimals)
        if isinstance(value, bool):
            return language.show(TRUTHS[value])
        if isinstance(value, datetime) and value.time() == time():
            return value.date().isoformat()
        return (
            language.show(value)
            if isinstance(value, dict) and language.code in value
            else str(value)
        )

    return list(map(text, values))
