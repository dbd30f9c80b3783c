"""Code and its output as HTML."""

import inspect
import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from report.handout.model import Excerpt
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
# A comment that ends in `# <1>` points to the first item of the list below the code.
_ANNOTATION = re.compile(r"(?P<sign>#|//|--|%) ?<(?P<number>[0-9]+)>(?P<end>\s*)\Z")


class _Run(NamedTuple):
    css_class: str
    text: str


def listing_html(listing: Any) -> Markup:
    """Return the source of functions and classes as HTML, or a string as output."""
    if isinstance(listing, str):
        return code_html(listing, "")
    parts = listing if isinstance(listing, list | tuple) else [listing]
    sources = [textwrap.dedent(inspect.getsource(part)) for part in parts]
    if isinstance(listing, Excerpt):  # so that a copy of it runs
        sources.insert(0, f"from {listing.module} import *\n")
    return code_html("\n".join(sources), "python")


@lru_cache(maxsize=256)  # each language, key and variant has the same listings
def code_html(code: str, syntax: str) -> Markup:
    """Return code as highlighted HTML. With no syntax, it is a program's output."""
    code = visible_lines(code).expandtabs(4).rstrip("\n")
    columns = min(max(map(len, code.split("\n"))), _MOST_COLUMNS)
    lexer = _lexer(syntax)
    runs = [
        _Run(css_class, "".join(token.text for token in tokens))
        for css_class, tokens in itertools.groupby(
            _tokens(code, lexer) if lexer else [_Run("", code)], key=lambda token: token.css_class
        )
    ]
    scale = round(_FULL_SIZE_COLUMNS / columns, 3) if columns > _FULL_SIZE_COLUMNS else None
    return render_template("code.html", runs=runs, scale=scale, is_output=not syntax)


def load_lexers(syntaxes: Iterable[str]) -> None:
    """Compile Pygments' patterns for these languages ahead of their use."""
    for syntax in syntaxes:
        _lexer(syntax)


@cache  # for a name that it lacks, Pygments searches every installed package
def _lexer(syntax: str) -> Lexer | None:
    try:
        return get_lexer_by_name(syntax, ensurenl=False, stripnl=False) if syntax else None
    except ClassNotFound:
        return None


def _tokens(code: str, lexer: Lexer) -> Iterator[_Run]:
    """Yield the code's runs. It is left plain if the lexer would change its text."""
    # The lexers of a console's session drop a last line that has no end.
    tokens = [token for token in lexer.get_tokens(f"{code}\n") if token[1]]
    tokens[-1:] = [(kind, text.removesuffix("\n")) for kind, text in tokens[-1:]]
    if "".join(text for _, text in tokens) != code:
        yield _Run("", code)
        return
    for kind, text in (token for token in tokens if token[1]):
        css_class = _token_class(kind)
        if css_class == "c" and (mark := _ANNOTATION.search(text)):
            yield _Run("c", text[: mark.end("sign")] + " ")
            yield _Run("annotation", mark["number"])
            yield _Run("c", mark["end"])
        else:
            yield _Run(css_class, text)


@cache
def _token_class(kind: Any) -> str:
    return next((name for family, name in _TOKEN_CLASSES if kind in family), "")
