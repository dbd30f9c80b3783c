"""A page's blocks as a reader meets them, with each footnote at its mark."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from report.prose.syntax.tokens import descendants
from report.support.places import Place


class ReadBlock(NamedTuple):
    token: Token
    anchor: Place  # in the main text: its own place, or that of its footnote's mark


def reading_order(tokens: Sequence[Token], *, repeats_notes: bool = False) -> Iterator[ReadBlock]:
    """Yield the blocks, and each gathered footnote's after the block that has its first mark.

    With `repeats_notes`, a footnote comes again after its first mark below each heading.
    """
    main: list[Token] = []
    notes: dict[int, list[Token]] = {}
    blocks = main
    for token in tokens:
        if token.type == "footnote_open":
            blocks = notes[token.meta["id"]] = []
        if token.type not in ("footnote_block_open", "footnote_block_close", "footnote_anchor"):
            blocks.append(token)

    met: set[int] = set()
    for block in main:
        if repeats_notes and block.type == "heading_open":
            met.clear()
        waiting = [block]  # the next comes last
        while waiting:
            token = waiting.pop()
            yield ReadBlock(token, block.meta["place"])
            words = descendants(token.children or ())
            marks = dict.fromkeys(word.meta["id"] for word in words if word.type == "footnote_ref")
            for number in reversed(marks):
                if number not in met:
                    met.add(number)
                    waiting += reversed(notes[number])
