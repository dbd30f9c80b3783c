"""A web address that is typed bare in a notebook, which Jupyter and Colab show as a link."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.slots import RESERVED

_ADDRESS = re.compile(r"""(?<![\w/])https?://\w[^\s<>"“”]*""")
_SENTENCE_MARKS = ".,;:!?…'’*]"
_SUFFIX = re.compile(r"['’][^\W\d_]+\Z")  # as in example.org’dan


def link_bare_addresses(page: Page) -> None:
    for before, inline in pairwise(page.tokens if page.source.notebook else ()):
        if inline.type != "inline" or not inline.children or before.type == "heading_open":
            continue
        words, links = list[Token](), 0
        for word, after in zip_longest(inline.children, inline.children[1:]):
            links += {"link_open": 1, "link_close": -1}.get(word.type, 0)
            if word.type == "text" and not links and "://" in word.content:
                is_cut = after and after.nesting >= 0 and not after.type.endswith("break")
                words += _with_links(word, is_cut=bool(is_cut))
            else:
                words.append(word)
        inline.children = words


def _with_links(word: Token, *, is_cut: bool) -> Iterator[Token]:
    """Yield a text with its links. With `is_cut`, its last word may go on in other markup."""
    text, done = word.content, 0
    for found in _ADDRESS.finditer(text):
        if (is_cut and found.end() == len(text)) or RESERVED.search(found[0]):
            continue
        address = _without_punctuation(found[0])
        yield word.copy(content=text[done : found.start()])
        yield Token("link_open", "a", 1, {"href": address}, meta=dict(word.meta))
        yield word.copy(content=address)
        yield Token("link_close", "a", -1)
        done = found.start() + len(address)
    yield word.copy(content=text[done:])


def _without_punctuation(typed: str) -> str:
    """Return an address less what belongs to the sentence around it."""
    address = _SUFFIX.sub("", typed.rstrip(_SENTENCE_MARKS)).rstrip(_SENTENCE_MARKS)
    if address.endswith(")") and address.count(")") > address.count("("):
        address = address[:-1].rstrip(_SENTENCE_MARKS)
    return address
