"""A cell's values as the translated code would have made them. The values themselves stay."""

from collections.abc import Callable
from typing import Any

from report.handout.frames import is_pandas

Words = Callable[[str], str]  # returns a whole text's translation, or else that very text

_DEEPEST = 8  # a list may hold itself


def is_labelled(value: object) -> bool:
    return is_pandas(value, "NDFrame") or is_pandas(value, "Index")


def translated(value: Any, words: Words, depth: int = _DEEPEST) -> Any:
    """Return a copy of a string, a plain collection or a pandas object, in other words."""
    kind = type(value)
    if isinstance(value, str):
        return words(value)
    if kind in (int, float) or not depth:
        return value
    if kind in (list, tuple):
        return kind(translated(item, words, depth - 1) for item in value)
    if kind is dict:
        keys = [translated(key, words, depth - 1) for key in value]
        if len(set(keys)) < len(keys):  # no item may be lost
            keys = list(value)
        items = (translated(item, words, depth - 1) for item in value.values())
        return dict(zip(keys, items, strict=True))
    if is_pandas(value, "Index"):
        return _index(value, words)
    if is_pandas(value, "Series"):
        series = _column(value, words).set_axis(_index(value.index, words))
        series.name = translated(value.name, words)
        return series
    if is_pandas(value, "DataFrame"):
        return _frame(value, words)
    return value


def _frame(frame: Any, words: Words) -> Any:
    copy = frame.copy(deep=False)
    for place, dtype in enumerate(frame.dtypes):
        if _may_hold_text(dtype):
            copy.isetitem(place, _column(frame.iloc[:, place], words))
    copy.index, copy.columns = _index(frame.index, words), _index(frame.columns, words)
    return copy


def _index(index: Any, words: Words) -> Any:
    names = [translated(name, words) for name in index.names]
    if index.nlevels > 1:
        levels = [_column(index.get_level_values(n), words) for n in range(index.nlevels)]
        return type(index).from_arrays(levels, names=names)
    return _column(index, words).rename(names[0])


def _column(column: Any, words: Words) -> Any:
    """Return a Series or an Index with its texts translated, and with the same type of data."""
    if not _may_hold_text(column.dtype):
        return column
    if column.dtype.name == "category":
        holder = getattr(column, "cat", column)
        categories = _column(holder.categories, words)
        if categories.is_unique:
            return holder.rename_categories(categories)
        column = column.astype(object)
    values = [words(value) if isinstance(value, str) else value for value in column.tolist()]
    if is_pandas(column, "Series"):
        return type(column)(values, column.index, column.dtype, column.name)
    return type(column)(values, column.dtype, tupleize_cols=False)


def _may_hold_text(dtype: Any) -> bool:
    is_other_object = dtype.name.startswith(("interval", "period"))
    return dtype.kind in "OU" and not is_other_object
