"""Code and its output as HTML."""

import inspect
import itertools
import textwrap
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from report.render.html import render_template
from report.support.text import visible_lines

# Few kinds of span keep the listings quiet, and cheap to lay out.
_TOKEN_CLASSES = (
    (Comment, "c"),
    (Keyword, "k"),
    (Operator.Word, "k"),
    (String, "s"),
    (Number, "s"),
    (Name.Function, "f"),
    (Name.Class, "f"),
)
# On paper: a line of this many characters fits at full size, and type shrinks for up to this many.
_FULL_SIZE_COLUMNS, _MOST_COLUMNS = 88, 125


def listing_html(listing: Any) -> Markup:
    if isinstance(listing, str):
        return code_html(listing, "")
    parts = listing if isinstance(listing, list | tuple) else [listing]
    return code_html("\n".join(textwrap.dedent(inspect.getsource(p)) for p in parts), "python")


@lru_cache(maxsize=256)  # each language, key and variant has the same listings
def code_html(code: str, syntax: str) -> Markup:
    code = visible_lines(code).expandtabs(4).rstrip("\n")
    columns = min(max(map(len, code.split("\n"))), _MOST_COLUMNS)
    try:
        tokens = get_lexer_by_name(syntax, ensurenl=False, stripnl=False).get_tokens(code)
        runs = [
            (name, "".join(text for _, text in run))
            for name, run in itertools.groupby(tokens, key=lambda token: _token_class(token[0]))
        ]
    except ClassNotFound:
        runs = [("", code)]
    scale = round(_FULL_SIZE_COLUMNS / columns, 3) if columns > _FULL_SIZE_COLUMNS else None
    return render_template("code.html", runs=runs, scale=scale, is_output=not syntax)


def _token_class(kind: Any) -> str:
    return next((name for family, name in _TOKEN_CLASSES if kind in family), "")
