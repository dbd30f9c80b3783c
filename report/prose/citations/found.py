"""The citations among a page's tokens, as `syntax/citations` left them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from report.prose.citations.csl.citer import Cite
from report.prose.citations.csl.locators import read_locator
from report.prose.citations.csl.style import Style
from report.prose.citations.text import Run, Text, text_from
from report.prose.syntax.tokens import text_token
from report.support.places import Place

# Stands for the author's own words, which a style neither reads nor changes.
_PROSE = "\ufffc"


@dataclass(frozen=True)
class Citation:
    siblings: list[Token]  # the children of its paragraph
    span: slice
    place: Place

    @property
    def is_narrative(self) -> bool:
        return bool(self.siblings[self.span.start].meta["is_narrative"])

    @property
    def keys(self) -> list[str]:
        return [t.meta["key"] for t in self.siblings[self.span] if t.type == "cite_key"]

    def cites(self, style: Style) -> list[Cite]:
        cites = []
        tokens = self.siblings[self.span]
        start = middle = 0
        for index, token in enumerate(tokens):
            if token.type == "cite_open":
                start = index + 1
            elif token.type == "cite_key":
                middle = index
            elif token.type == "cite_close":
                before, after = tokens[start:middle], tokens[middle + 1 : index]
                cites.append(_cite(before, tokens[middle], after, style))
        return cites


def citations_in(tokens: Sequence[Token]) -> list[Citation]:
    """Return the citations in the order of reading, which has a footnote's at its mark."""
    notes: dict[int | None, list[Token]] = defaultdict(list)  # the main text is under None
    note = None
    for token in tokens:
        if token.type == "footnote_open":
            note = token.meta["id"]
        elif token.type == "inline":
            notes[note].append(token)

    def citations_of(note: int | None) -> Iterator[Citation]:
        for inline in notes.pop(note, []):
            children, start = inline.children or [], 0
            for index, child in enumerate(children):
                if child.type == "footnote_ref":
                    yield from citations_of(child.meta["id"])
                elif child.type == "citation_open":
                    start = index
                elif child.type == "citation_close":
                    place = children[start].meta.get("place", inline.meta["place"])
                    yield Citation(children, slice(start, index + 1), place)

    return [citation for note in list(notes) for citation in citations_of(note)]


def _cite(before: list[Token], key: Token, after: list[Token], style: Style) -> Cite:
    typed = ""
    while after and after[0].type in ("text", "softbreak"):
        first, *after = after
        typed += first.content if first.type == "text" else " "
    typed = re.sub(r"(?<=[0-9])--(?=[0-9])", "–", typed)  # as pages are typed in BibTeX
    locator = read_locator(typed, style)
    rest = typed.removeprefix(locator.typed) if locator else typed
    words = re.sub(r"^[, ]+", "", rest)
    if words:
        after = [text_token(words), *after]
    text_after = text_from(rest.removesuffix(words)) + _prose(after)
    return Cite(key.meta["key"], _prose(before), locator, text_after, key.meta["omits_author"])


def _prose(tokens: list[Token]) -> Text:
    return [Run(_PROSE, prose=tuple(tokens))] if tokens else []
