"""A table as HTML that fits the paper."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from report.handout.model import (
    LONG_NAME,
    CellText,
    CrossTable,
    Table,
    require_within_limit,
    table_text,
)
from report.language.formats import Language
from report.language.numbers import Printed
from report.render.html import render_template
from report.support.text import visible

# What the page's width holds of a table's unbreakable text, in characters.
_TABLE_WIDTH, _DENSE_TABLE_WIDTH, _CELL_PADDING = 88, 112, 2
_NARROWEST_TEXT = 12
_CHARACTERS_AN_EM = 1.8
# Of a dense table's type: the least that is taken to keep short words whole, and the least legible.
_SCALE_FOR_WORDS, _LEGIBLE_SCALE = 0.85, 0.68
# Below this, its rules would cover its type. The PDF scales such a table down as a whole.
_LEAST_SCALE = 0.4
# A long name may wrap after an underscore, or else after this many letters.
_PIECE_OF_A_NAME = re.compile(r"[^\s_-]{16}(?=[^\s_-]{3})|_(?=[^\s_])")


class Width(NamedTuple):
    """Of a cell's longest word. A number or a formula is rigid: half of one reads as another."""

    characters: float
    is_rigid: bool


class Fit(NamedTuple):
    classes: str
    scale: float | None  # by which the type shrinks beyond what the classes do
    longest_word: float  # that is kept whole

    def cell_class(self, width: Width) -> str:
        return "breaks" if not width.is_rigid and width.characters > self.longest_word else ""

    @property
    def breaks_words(self) -> bool:
        return self.longest_word < math.inf

    @property
    def warning(self) -> str:
        is_tiny = self.scale and self.scale < _LEGIBLE_SCALE
        return "on paper this table shrinks to below 5 pt. Split it, or turn it." if is_tiny else ""


def table_html(
    table: Table, language: Language, caption_id: str, heading: Callable[[str], str] = visible
) -> tuple[str, Fit]:
    """Return a table's HTML, and how it was fitted to the paper.

    `heading` writes the text of a column's or a row's heading.
    """
    require_within_limit(len(table.rows) * len(table.header))
    rows, numeric = table_text(table, language)
    widths = _widths(rows, numeric)
    if fit_of(list(zip(*widths, strict=True))).breaks_words:
        rows[0] = [
            replace(cell, tone=cell.tone or LONG_NAME) if is_joined_name(cell.text) else cell
            for cell in rows[0]
        ]
        widths = _widths(rows, numeric)
    fit = fit_of(list(zip(*widths, strict=True)))
    html = render_template(
        "table.html",
        rows=rows,
        numeric=numeric,
        widths=widths,
        fit=fit,
        caption_id=caption_id,
        heading=heading,
        pieces=_pieces,
        cross=table if isinstance(table, CrossTable) else None,
    )
    return html, fit


def is_joined_name(heading: str) -> bool:
    """Whether a heading has underscores that it may wrap after, which a formula's are not."""
    return "_" in heading and "$" not in heading and "\\" not in heading


def _widths(rows: Sequence[Sequence[CellText]], numeric: Sequence[bool]) -> list[list[Width]]:
    return [
        [
            _cell_width(cell, is_numeric and n > 0)
            for cell, is_numeric in zip(row, numeric, strict=True)
        ]
        for n, row in enumerate(rows)
    ]


def _pieces(cell: CellText) -> list[str]:
    """Return a cell's text, cut at the places inside its words at which a line may end."""
    if cell.tone != LONG_NAME:
        return [cell.text]
    return _PIECE_OF_A_NAME.sub("\\g<0>\n", visible(cell.text)).split("\n")


def _cell_width(cell: CellText, among_numbers: bool) -> Width:
    if cell.tone == LONG_NAME:
        return width_of(" ".join(_pieces(cell)), is_number=False)
    is_number = among_numbers or isinstance(cell.text, Printed)
    text = cell.text.replace(" ", "\xa0") if is_number else cell.text  # it is kept on one line
    return width_of(f"{text} {cell.note or ''}", is_number)


def width_of(text: str, is_number: bool, formula_ems: float = 0) -> Width:
    words = (sum(1.15 if c.isupper() else 1 for c in word) for word in text.split(" "))
    longest, formula = max(words), formula_ems * _CHARACTERS_AN_EM
    return Width(max(longest, formula) + _CELL_PADDING, is_number or formula > longest)


def fit_of(columns: Sequence[Sequence[Width]]) -> Fit:
    def least(longest_word: float) -> float:
        return sum(_least_width(column, longest_word) for column in columns)

    if (width := least(math.inf)) <= _DENSE_TABLE_WIDTH:
        return Fit("" if width <= _TABLE_WIDTH else "dense", None, math.inf)
    room = max(_DENSE_TABLE_WIDTH / _SCALE_FOR_WORDS, least(0))
    longest_word = next(n for n in range(_NARROWEST_TEXT + 4, -1, -1) if least(n) <= room)
    scale = max(round(_DENSE_TABLE_WIDTH / least(longest_word), 3), _LEAST_SCALE)
    return Fit("dense tight", scale if scale < 1 else None, longest_word)


def _least_width(column: Sequence[Width], longest_word: float) -> float:
    whole = [cell.characters for cell in column if cell.is_rigid or cell.characters <= longest_word]
    if not any(cell.is_rigid for cell in column):
        whole.append(min(max(cell.characters for cell in column), _NARROWEST_TEXT))
    return max(whole)
