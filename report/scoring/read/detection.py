"""Finding a column file's dialect from its first lines."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from report.scoring.read import shapes, tags
from report.scoring.read.dialect import (
    BOUNDARY,
    CONLLU_WIDTH,
    DOCUMENT_START,
    METADATA,
    NON_WORD_ID,
    Dialect,
    raw_cells,
    split_cells,
)
from report.scoring.read.headers import GOLD, PREDICTION, Columns, named_columns
from report.scoring.read.layers import are_phrases, type_of
from report.scoring.read.shapes import Rows
from report.scoring.read.tags import is_integer, is_prefixed
from report.support.errors import InputError

_SPREADSHEET_SEPARATORS = ",;|"
# Fewer numbers than this in a column may well be tokens.
_FEWEST_NUMBERS = 3


def find_dialect(sample: Sequence[str], outside: tuple[str, ...], wanted: Columns) -> Dialect:
    is_evident_tag = partial(tags.is_evident_tag, outside)
    lines = _token_lines(sample)
    separator = _separator(lines)
    quoted_cells = separator in _SPREADSHEET_SEPARATORS or (
        separator == "\t" and all(line.startswith('"') and line.endswith('"') for line in lines)
    )
    rows = [cells for line in lines if (cells := split_cells(line, separator, quoted_cells))]
    width = _commonest(Counter(map(len, rows)))
    if separator == "\t" and all(
        len(appended := row[-1].split(" ")) == 2 and all(map(is_evident_tag, appended))
        for row in rows[len(rows) > 1 :]
    ):
        width += 1
        rows = [[*row[:-1], *row[-1].split(" ")] for row in rows]
    elif separator != " ":
        raw = [raw_cells(line, separator, quoted_cells) for line in lines]
        if (whole := _width_with_empty_cells(raw, wanted.number)) > width:
            width, rows = whole, [row for row in raw if any(row)]

    dialect = Dialect(separator, quoted_cells, width, 0, (-1,), outside)
    inner = "\n".join(sample).strip().split("\n")
    has_blank_lines = not all(split_cells(line, separator, quoted_cells, width) for line in inner)
    if list(wanted.roles) == [PREDICTION] and shapes.holds_a_document_a_line(
        rows, dialect, has_blank_lines
    ):
        return replace(dialect, width=1, document_lines=True)
    shapes.refuse_brat(lines, dialect)

    full_rows = [row for row in rows if len(row) == width]
    dialect = _with_columns(dialect, full_rows, wanted)
    shapes.refuse_other_shapes(rows, dialect)
    if not has_blank_lines and not dialect.document_columns:
        shapes.refuse_document_numbers(full_rows[1:], dialect.token_column)
    return dialect


def _token_lines(sample: Sequence[str]) -> list[str]:
    lines = [
        line
        for line in sample
        if line.strip(" \t") and DOCUMENT_START not in line and line.split()[:1] != [BOUNDARY]
    ]
    return (
        [line for line in lines if not line.lstrip().startswith("#")]
        or [line for line in lines if not METADATA.match(line)]
        or ["token O"]
    )


def _commonest(widths: Counter[int]) -> int:
    return max(widths, key=lambda count: (widths[count], count > 1, -count), default=2)


def _width_with_empty_cells(rows: Rows, named: int | None) -> int:
    """An empty last cell is a column if some row fills it, or if the tags are named before it."""
    width = _commonest(Counter(map(len, rows)))
    filled = {n for row in rows if len(row) == width for n, cell in enumerate(row, 1) if cell}
    return width if named in filled else max(filled, default=0)


def _with_columns(dialect: Dialect, rows: Rows, wanted: Columns) -> Dialect:
    width, is_evident_tag = dialect.width, dialect.is_evident_tag
    token_column, document_columns = named_columns(rows[0]) if rows else (0, ())
    columns = _tag_columns(width, wanted)
    if columns == (-1,) and width - 1 in document_columns:
        columns = (max(set(range(width)) - set(document_columns)),)
    last = {row[columns[-1]] for row in rows}
    plain = not any(map(is_prefixed, last)) and not all(map(is_evident_tag, last))
    body = rows[1:]  # the first row may be a header
    if width >= CONLLU_WIDTH and all(_is_number(row[0]) for row in rows):
        if plain and not wanted.number:
            raise InputError(
                "this is CoNLL-U, which has several columns of tags. Name one with --tag-column: "
                "4 for universal parts of speech."
            )
        token_column = 1
    elif not document_columns:
        token_column = _token_column(body, columns[0] % width, is_evident_tag)
    dialect = replace(
        dialect,
        token_column=token_column,
        tag_columns=columns,
        document_columns=document_columns,
        plain=plain,
    )
    if wanted.number:
        return dialect
    likelier = _prefixed_column(body, is_evident_tag) if plain and len(columns) == 1 else None
    return replace(
        dialect, likelier_tag_column=likelier, layer_columns=_layer_columns(rows, dialect)
    )


def _layer_columns(rows: Rows, dialect: Dialect) -> tuple[int, ...]:
    """The other columns that may hold tags, to be read whole and judged beside gold."""
    taken = {column % dialect.width for column in dialect.tag_columns}
    read = {row[column] for row in rows for column in taken}
    has_integers = any(map(is_integer, read))
    types = set(map(type_of, read))

    def is_like_a_tag(cell: str) -> bool:
        if is_integer(cell):
            return has_integers
        return dialect.is_evident_tag(cell) or cell in types

    def may_be_tags(cells: Sequence[str]) -> bool:
        return 2 * sum(map(is_like_a_tag, cells)) >= len(cells) and not are_phrases(
            {type_of(cell) for cell in cells if is_prefixed(cell)}, types
        )

    return tuple(
        column
        for column, cells in enumerate(zip(*rows, strict=True))
        if column > dialect.token_column
        and column not in (*taken, *dialect.document_columns)
        and may_be_tags(cells)
    )


def _is_number(cell: str) -> bool:
    return is_integer(cell) or bool(NON_WORD_ID.fullmatch(cell))


def _token_column(rows: Rows, first_tag: int, is_evident_tag: Callable[[str], bool]) -> int:
    """The first column, unless numbering comes before the words."""
    if len(rows) < _FEWEST_NUMBERS:
        return 0
    for column in range(first_tag):
        cells = {row[column] for row in rows}
        if not all(map(_is_number, cells)):
            return 0 if all(map(is_evident_tag, cells)) else column
    return 0


def _prefixed_column(rows: Rows, is_evident_tag: Callable[[str], bool]) -> int | None:
    for column, cells in enumerate(zip(*rows, strict=True)):
        if any(map(is_prefixed, cells)) and all(map(is_evident_tag, cells)):
            return column
    return None


def _separator(lines: Sequence[str]) -> str:
    """The first of the candidates that most lines hold between their other characters."""
    for separator in ("\t", *_SPREADSHEET_SEPARATORS, " "):
        if named_columns(split_cells(lines[0], separator, quoted_cells=True))[1]:
            return separator
        holding = [line for line in lines if separator in line.strip(" \t")]
        spreadsheet = separator in _SPREADSHEET_SEPARATORS
        # `1,5 O` and `tok Case=Nom|Number=Sing O` are parted by spaces.
        if spreadsheet and all(" " in line.rpartition(separator)[2].strip() for line in holding):
            continue
        if spreadsheet and all(" " in line.partition(separator)[0].strip() for line in holding):
            continue
        if len(holding) > len(lines) * (0.8 if spreadsheet else 0.5):
            return separator
    return " "


def _tag_columns(width: int, wanted: Columns) -> tuple[int, ...]:
    number, merged = wanted.number, list(wanted.roles) == [GOLD, PREDICTION]
    if merged and width < 3:
        raise InputError(
            "--merged needs a token, its gold tag and its predicted tag on each line. "
            "For separate files, leave --merged out."
        )
    if number is None or width <= 2:
        return (-2, -1) if merged else (-1,)
    if number > width:
        raise InputError(f"{wanted.option} is {number}, but the file has {width} columns.")
    if merged and number == width:
        raise InputError(f"{wanted.option} is {number}, but --merged reads the prediction there.")
    return (number - 1, width - 1) if merged else (number - 1,)
