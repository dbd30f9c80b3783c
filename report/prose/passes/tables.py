"""Pipe tables, which must fit the paper as computed ones do."""

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.tokens import plain_text
from report.prose.table_numbers import WITHOUT_WORDS
from report.render.tables import Width, fit_of, width_of


def fit_tables(page: Page) -> None:
    table, rows = Token("", "", 0), list[list[tuple[Token, Width]]]()
    for index, token in enumerate(page.tokens):
        if token.type == "table_open":
            table, rows = token, []
        elif token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append((token, _width(page.tokens[index + 1])))
        elif token.type == "table_close":
            _fit(page, table, rows)


def _width(cell: Token) -> Width:
    words = cell.children or []
    text = plain_text(cell.copy(children=[word for word in words if "ems" not in word.meta]))
    ems = max((word.meta.get("ems", 0) for word in words), default=0)
    return width_of(text, bool(WITHOUT_WORDS.fullmatch(text)), ems)


def _fit(page: Page, table: Token, rows: list[list[tuple[Token, Width]]]) -> None:
    fit = fit_of([[width for _, width in column] for column in zip(*rows, strict=True)])
    if fit.classes:
        table.attrs["class"] = fit.classes
    if fit.scale:
        table.attrs["style"] = f"--fit:{fit.scale}"
    if fit.warning:
        page.warn(table.meta["place"], fit.warning)
    for cell, width in (pair for row in rows for pair in row):
        if name := fit.cell_class(width):
            cell.attrs["class"] = name
