"""The check that nothing fell through between the reader and the page.

Markdown has no errors: what it cannot read it drops, or prints as it stands. So each line must have
reached a token, code must still be code, and prose must still be prose.
"""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from report.prose.page import Line, Page
from report.prose.passes.references import filled
from report.support.places import Place
from report.support.text import quoted

INDENTED = (
    "this is indented, so it would be code. "
    "Remove the indent; for code, put ``` above and below it."
)

_CODE = ("fence", "code_block")
# These hold other tokens, so only their first line is their own.
_CONTAINERS = re.compile(r"(?:\w+_list|list_item|blockquote|d[dlt]|footnote_reference)_open")
_MARKS_ALONE = re.compile(r"[\s>]*")
_BROKEN_LINK = re.compile(r"(?<![\w\]])\[[^\[\]]+\]\[[^\[\]]+\]|!\[[^\[\]]*\]\([^()]*\)")
_INDEXES = re.compile(r"(?:\[-?\w{1,2}\]){2}")  # [0][1] and [i][j], which Jupyter shows as typed

Finding = tuple[Place, str]


def require_nothing_fell_through(page: Page) -> None:
    page.refuse_all((token.meta["place"], token.content) for token in page.descendants("mistake"))
    page.refuse_all([*_misread_lines(page), *_broken_links(page)])


def _misread_lines(page: Page) -> Iterator[Finding]:
    readers: dict[int, Token] = {}  # the innermost token that each row went into
    for token in page.tokens:
        first, after = token.map or (0, 0)
        if _CONTAINERS.fullmatch(token.type):
            after = first + 1
        readers |= dict.fromkeys(range(first, after), token)

    blamed = None
    for row, line in enumerate(page.lines):
        reader = readers.get(row)
        if not _MARKS_ALONE.fullmatch(line.text) and (message := _misreading(line, reader)):
            if reader is None or reader is not blamed:
                yield line.place, message
            blamed = reader


def _misreading(line: Line, reader: Token | None) -> str:
    if reader is None:
        return "this line would be lost. Set it off from the text above with a blank line."
    if line.is_code and reader.type not in _CODE:
        return (
            "this was taken for code, but the tags around it make prose of it. For prose, remove "
            "the indent; for code, put ``` above and below it, on lines of their own."
        )
    if not line.is_code and reader.type == "fence":
        return (
            "this would be shown as code. Give each ``` a line of its own, with no tag before it."
        )
    if not line.is_code and reader.type == "code_block":
        return INDENTED
    return ""


def _broken_links(page: Page) -> Iterator[Finding]:
    """Yield the links and images that Markdown has left as text."""
    for inline in page.tokens:
        for broken in _BROKEN_LINK.finditer(inline.meta.get("unescaped", "")):
            if page.source.notebook and _INDEXES.fullmatch(broken[0]):
                continue
            place = page.place_within(inline, broken)
            cause = f"{quoted(filled(page, broken[0], place))} leads nowhere. Define its label,"
            remedy = "put a path with spaces in <>, or write \\[ for a plain bracket."
            yield place, f"{cause} {remedy}"
