"""Tables as LaTeX floats that stay legible in any usual layout."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from report.handout.model import CellText, Table, table_text
from report.language.formats import Language
from report.render.tex.text import breakable_literal, tex_comment, tex_literal
from report.support.resources import TEMPLATES

# The tones of cells that carry a mark for significance.
BEHIND, AHEAD = "†", "‡"
# A rule stands above the first row whose heading has one of these tones.
_FOOT_TONES = ("quiet", "total")
_DEVIATION = "\xa0±"
# In characters: a longer name or heading may wrap, and a longer word of a caption may break.
_SHORT_NAME, _SHORT_HEADING, _LONGEST_WORD = 12, 16, 30
# In points, with 7 pt type. The line is that of a one-column article.
_LINE, _LEAST_FOR_NAMES, _PADDING, _WRAPPED_HEADING = 345, 50, 5, 64
_LETTER_WIDTH = 4
_SIGN_WIDTHS = {**dict.fromkeys(".,;[] \xa0", 2.4), **dict.fromkeys("+−±≈<", 6.3)}
# What a page holds below a caption and a header.
_MOST_LINES = 38

Row = Sequence[CellText]


class Float(NamedTuple):
    """A table of numbers with its caption, in one language."""

    table: Table
    caption: str


def tables_file(tables: Iterable[str], note: str) -> bytes:
    """Return a file with the macros, and then these results of `tex_table`."""
    macros = (TEMPLATES / "tex" / "table.tex").read_text("utf-8")
    return (f"{tex_comment(note)}\n{macros}" + "%\n".join(tables)).encode()


def tex_table(
    versions: Mapping[Language, Float], name: str, label: str, short_label: str | None = None
) -> str:
    """Return a table in one language, or in both for the document's own to choose.

    It gets `label`, and another from the folder that the paper reads it from and `name`.
    `short_label` is not this report's alone, so it stays with the first table that asks for it.
    """
    texts = {language.code: "".join(_floats(own, language)) for language, own in versions.items()}
    body = "".join(texts.values())
    if len(texts) > 1:
        body = f"\\olcutlanguage{{%\n{texts['tr']}}}{{%\n{texts['en']}}}%\n"
    labels = rf"\olcutlabels{{{name}}}{{\label{{{label}}}}}"
    if short_label:
        labels += rf"\olcutshort{{{short_label}}}"
    return rf"\def\olcutthese{{{labels}}}%" + f"\n{body}"


def _floats(given: Float, language: Language) -> Iterator[str]:
    """Yield the table, and its continuations if it is too wide or too long for a page."""
    (header, *rows), _ = table_text(given.table, language)
    caption, labels = given.caption, r"\olcutthese"
    widths = _column_widths(header, rows)
    for columns in _even_parts(widths, _LINE - _LEAST_FOR_NAMES):
        for_names = max(_LINE - sum(widths[column] for column in columns), _LEAST_FOR_NAMES)
        chosen = [0, *(column + 1 for column in columns)]
        for lines in _even_parts([_row_height(row, for_names) for row in rows], _MOST_LINES):
            part = [[row[c] for c in chosen] for row in (header, *(rows[n] for n in lines))]
            yield _float(part, caption, labels)
            caption, labels = language.pick(tr="(Devamı) ", en="(Continued) ") + given.caption, ""


def _even_parts(sizes: Sequence[float], room: float) -> list[range]:
    """Return the fewest runs of about one length, each of which fits the room."""
    for count in range(1, len(sizes)):
        length = math.ceil(len(sizes) / count)
        parts = [range(len(sizes))[at : at + length] for at in range(0, len(sizes), length)]
        if all(sum(sizes[n] for n in part) <= room for part in parts):
            return parts
    return [range(n, n + 1) for n in range(len(sizes))] or [range(0)]


def _column_widths(header: Row, rows: Sequence[Row]) -> list[float]:
    """Estimate the width of each column but the first, in the smallest type."""

    def width(text: str | None) -> float:
        return sum(_SIGN_WIDTHS.get(sign, _LETTER_WIDTH) for sign in text or "")

    widths = []
    for heading, *cells in list(zip(header, *rows, strict=True))[1:]:
        above = max(map(width, _heading_lines(heading.text)))
        if len(heading.text) > _SHORT_HEADING:
            above = _WRAPPED_HEADING
        below = (width(text) for cell in cells for text in (cell.text, cell.note))
        widths.append(max([above, *below]) + _PADDING)
    return widths


def _row_height(row: Row, for_names: float) -> int:
    """Estimate a row's lines. A wrapped name may be in larger type, and leaves its lines ragged."""
    name = math.ceil(1.5 * _LETTER_WIDTH * len(row[0].text) / for_names)
    return max(name, 1) + any(cell.note for cell in row)


def _float(part: Sequence[Row], caption: str, labels: str) -> str:
    header, *rows = part
    columns = "l" + "r" * (len(header) - 1)
    deviations = [_widest_deviation(column) for column in zip(*rows, strict=True)]
    foot = next((row for row in rows[1:] if row[0].tone in _FOOT_TONES), None)
    lines = [
        rf"\begingroup\olcutfit{{\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        *_lines([_heading(cell) for cell in header], header),
        r"\midrule",
    ]
    for row in rows:
        if row is foot:
            lines.append(r"\midrule")
        lines += _lines([_name(row[0]), *map(_number, row[1:], deviations[1:])], row)
    lines += [
        r"\bottomrule",
        r"\end{tabular}}%",
        r"\begin{table}[htbp]\centering\small\olcutbefore",
        rf"\caption{{{breakable_literal(caption, _LONGEST_WORD)}}}{labels}",
        r"\olcutafter",
        r"\end{table}\endgroup%",
    ]
    return "\n".join(lines) + "\n"


def _lines(cells: Sequence[str], row: Row) -> list[str]:
    """Return a row, and its notes as a row below it."""
    if not any(cell.note for cell in row):
        return [" & ".join(cells) + r" \\"]
    if len(row[0].text) > _LONGEST_WORD:
        # Below a wrapped name, they would be far from their numbers.
        stacked = (
            rf"\olcutabove{{{text}}}{{{tex_literal(cell.note)}}}" if cell.note else text
            for text, cell in zip(cells, row, strict=True)
        )
        return [" & ".join(stacked) + r" \\[2pt]"]
    notes = [rf"\olcutnote{{{tex_literal(cell.note)}}}" if cell.note else "" for cell in row]
    return [" & ".join(cells) + r" \\[-2pt]", " & ".join(notes) + r" \\[2pt]"]


def _heading(cell: CellText) -> str:
    if len(cell.text) > _SHORT_HEADING:
        return rf"\olcutheading{{{breakable_literal(cell.text, _SHORT_NAME)}}}"
    first, *second = map(tex_literal, _heading_lines(cell.text))
    return rf"\shortstack[r]{{\strut {first}\\[-3pt]\strut {second[0]}}}" if second else first


def _heading_lines(text: str) -> list[str]:
    """Return a short heading on one line, or on two if its words would widen its column."""
    return text.rsplit(" ", 1) if len(text) >= _SHORT_NAME else [text]


def _name(cell: CellText) -> str:
    """Return a row's heading. A long one comes twice: for one line, and for several."""
    if len(cell.text) <= _SHORT_NAME:
        return tex_literal(cell.text)
    wrapped = breakable_literal(cell.text, _SHORT_NAME)
    return rf"\olcutname{{{tex_literal(cell.text)}}}{{{wrapped}}}"


def _widest_deviation(column: Row) -> str:
    return max((_DEVIATION.join(["", *c.text.split(_DEVIATION)[1:]]) for c in column), key=len)


def _number(cell: CellText, deviation: str) -> str:
    """Return a cell. One that lacks its column's ± keeps the room, so that the means line up."""
    text = rf"\textbf{{{tex_literal(cell.text)}}}" if cell.best else tex_literal(cell.text)
    if cell.tone in (BEHIND, AHEAD):
        text += rf"\rlap{{{tex_literal(cell.tone)}}}"
    if deviation and _DEVIATION not in cell.text:
        text += rf"\hphantom{{{tex_literal(deviation)}}}"
    return text
