"""Typed tables, which must fit the paper as computed ones do."""

from collections import defaultdict
from dataclasses import dataclass

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.tokens import plain_text, words_of
from report.prose.table_numbers import WITHOUT_WORDS
from report.render.tables import Width, fit_of, width_of


@dataclass
class _Cell:
    opening: Token
    width: Width


def drop_empty_headers(page: Page) -> None:
    """Take out a header that has no words, which is how a table with bars does without one."""
    dropped, start = set[int](), 0
    for index, token in enumerate(page.tokens):
        if token.type == "thead_open":
            start = index
        elif token.type == "thead_close" and page.tokens[index + 1].type == "tbody_open":
            header = page.tokens[start:index]
            if all(_is_blank(each) for each in header):
                dropped.update(range(start, index + 1))
    page.tokens[:] = [token for index, token in enumerate(page.tokens) if index not in dropped]


def _is_blank(token: Token) -> bool:
    return not words_of(token) if token.type == "inline" else token.tag in ("thead", "tr", "th")


def fit_tables(page: Page) -> None:
    tables: list[tuple[Token, dict[int, list[_Cell]]]] = []  # that are open, with their columns
    cells: list[_Cell] = []  # that are open
    column = 0
    for token in page.tokens:
        if token.type == "table_open":
            tables.append((token, defaultdict(list)))
        elif token.type == "tr_open":
            column = 0
        elif token.type in ("th_open", "td_open"):
            cells.append(_Cell(token, width_of("", False)))
            if "colspan" not in token.attrs:
                tables[-1][1][token.meta.get("column", column)].append(cells[-1])
            column += 1
        elif token.type == "inline" and cells:
            cells[-1].width = max(_width(token), cells[-1].width, key=lambda w: w.characters)
        elif token.type in ("th_close", "td_close"):
            cells.pop()
        elif token.type == "table_close":
            table, columns = tables.pop()
            _fit(page, table, list(columns.values()))


def _width(cell: Token) -> Width:
    words = cell.children or []
    text = plain_text(cell.copy(children=[word for word in words if "ems" not in word.meta]))
    ems = max((word.meta.get("ems", 0) for word in words), default=0)
    return width_of(text, bool(WITHOUT_WORDS.fullmatch(text)), ems)


def _fit(page: Page, table: Token, columns: list[list[_Cell]]) -> None:
    fit = fit_of([[cell.width for cell in column] for column in columns])
    if fit.classes:
        table.attrs["class"] = fit.classes
    if fit.scale:
        table.attrs["style"] = f"--fit:{fit.scale}"
    if fit.warning:
        page.warn(table.meta["place"], fit.warning)
    for cell in (cell for column in columns for cell in column):
        if name := fit.cell_class(cell.width):
            cell.opening.attrs["class"] = name
