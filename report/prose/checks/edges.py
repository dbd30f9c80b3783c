"""Finding prose that one language withholds and the other publishes, without reading either.

The evidence is the count and the lengths of the paragraphs, and their numbers and formulas.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from markdown_it.token import Token

from report.prose.checks.coverage import Finding
from report.prose.page import Page
from report.prose.passes.withholding import withheld_blocks
from report.prose.read.segments import HiddenBlock
from report.prose.slots import Formula
from report.prose.syntax.divs import kind_of
from report.prose.syntax.hiding import is_hidden
from report.prose.syntax.html.tags import TAG
from report.support.places import Place

_TYPED_NUMBER = re.compile(r"(?<![\w\ufdd0])[0-9][0-9.,]*[0-9]")
# A translation's length, over its source's, is seldom further from the usual than this factor.
_USUAL_SPREAD = math.log(1.35)
_FEW_CHARACTERS = 20  # added to each length, since a short text's says little


class _Block(NamedTuple):
    """A paragraph, or anything else that holds no other blocks."""

    place: Place
    length: int
    marks: frozenset[str]  # what is the same in any language: its numbers and formulas


class _Section(NamedTuple):
    shown: list[_Block]
    hidden: list[_Block]


@dataclass(frozen=True)
class _Edge:
    """Where something withheld begins or ends. Each list goes outward from there."""

    place: Place
    inside: list[_Block]
    outside: list[_Block]  # as far as the next heading, exercise or withheld block


def published_in_one(first: Page, second: Page) -> Iterator[Finding]:
    """Yield the places at which the two parsed pages seem to withhold different prose."""
    yield from _hidden_in_one(first, second)
    for of_solutions in (True, False) if first.withholds_solutions else (False,):
        ones, others = _edges(first, of_solutions), _edges(second, of_solutions)
        if len(ones) != len(others):
            continue  # a translator may hide notes, and a missing solution is refused elsewhere
        for one, other in zip(ones, others, strict=True):
            for here, there in ((one, other), (other, one)):
                if _is_left_outside(here, there, of_solutions):
                    yield here.outside[0].place, _left_outside(here, there)


def _left_outside(here: _Edge, there: _Edge) -> str:
    return (
        f"the languages withhold different things: this lies outside the block at {here.place}, "
        f"but seems to lie inside the one at {there.place}. Move the ::: to withhold it; if it "
        "is for the students, give both languages the same paragraphs here."
    )


def _is_left_outside(here: _Edge, there: _Edge, is_solution: bool) -> bool:
    """Whether the nearest blocks outside `here` are a part of what `there` holds.

    A translator may join and part paragraphs, so their count alone does not tell.
    """
    surplus = len(here.outside) - len(there.outside)
    if not here.outside:
        return False
    only_withheld = _marks(there.inside) - _marks(there.outside) - _marks(here.inside)
    if is_solution and here.outside[0].marks & only_withheld:
        return True
    if surplus <= 0:
        return False
    as_it_is = _misfit(here.inside, there.inside) + _misfit(here.outside, there.outside)
    moved = min(
        _misfit(here.inside + here.outside[:count], there.inside)
        + _misfit(here.outside[count:], there.outside)
        for count in range(1, min(surplus, 10) + 1)
    )
    if len(here.inside) < len(there.inside):
        return moved < as_it_is + _USUAL_SPREAD / 2
    is_short = _length(here.inside) < _length(there.inside)
    return is_solution and is_short and moved < _USUAL_SPREAD < _misfit(here.inside, there.inside)


def _marks(blocks: Sequence[_Block]) -> set[str]:
    return {mark for block in blocks for mark in block.marks}


def _length(blocks: Sequence[_Block]) -> int:
    return sum(block.length for block in blocks) + _FEW_CHARACTERS


def _misfit(ones: Sequence[_Block], others: Sequence[_Block]) -> float:
    """Return how far two stretches are from being equally long. It is 0 if they are."""
    return abs(math.log(_length(ones) / _length(others)))


def _edges(page: Page, of_solutions: bool) -> list[_Edge]:
    """Return both edges of each solution, or else of each hidden block."""
    tokens, edges = page.tokens, []
    withheld = withheld_blocks(page, solutions=page.withholds_solutions)
    all_withheld = set().union(*withheld)
    for block in withheld:
        opening = tokens[block.start]
        if is_hidden(opening.meta["attributes"]) == of_solutions:
            continue
        place, inside = opening.meta["place"], _inside(page, block)
        below = _stretch(tokens, range(block.stop, len(tokens)), all_withheld)
        above = _stretch(tokens, range(block.start - 1, -1, -1), all_withheld)
        edges.append(_Edge(place, inside, list(_blocks(page, below))))
        edges.append(_Edge(place, inside[::-1], list(_blocks(page, above))))
    return edges


def _inside(page: Page, block: range) -> list[_Block]:
    place = page.tokens[block.start].meta["place"]
    if len(block) > 3 or not is_hidden(page.tokens[block.start].meta["attributes"]):
        return list(_blocks(page, [page.tokens[index] for index in block[2:]]))
    # A hidden block's prose never became tokens.
    if "drafts" not in page.env:
        page.env["drafts"] = dict(
            _hidden_prose(s) for s in page.segments if isinstance(s, HiddenBlock)
        )
    paragraphs = re.split(r"\n[ \t>]*\n", page.env["drafts"].get(place, ""))
    return [_Block(place, len(text), frozenset()) for text in paragraphs if text.strip()]


def _hidden_prose(block: HiddenBlock) -> tuple[Place, str]:
    """Return where the empty block that stands for it lies, and what its fences or tags hold."""
    if block.stand_in.startswith("<"):
        return block.place.below(block.text.count("\n")), TAG.sub("", block.text)
    return block.place, "\n".join(block.text.split("\n")[1:-1])


def _hidden_in_one(first: Page, second: Page) -> Iterator[Finding]:
    """Yield each hidden block for which the other language has as much more that is published."""
    ones, others = _sections(first), _sections(second)
    for one, other in zip(ones, others, strict=True) if len(ones) == len(others) else ():
        for here, there in ((one, other), (other, one)):
            whole = here.shown + here.hidden
            if not here.hidden or there.hidden or len(whole) != len(there.shown):
                continue
            if _misfit(whole, there.shown) < _USUAL_SPREAD < _misfit(here.shown, there.shown):
                yield (
                    here.hidden[0].place,
                    "the languages withhold different things: this is hidden, but the section at "
                    f"{there.shown[0].place} seems to publish it. Hide it there too; if it is only "
                    "a note, make it a comment.",
                )


def _sections(page: Page) -> list[_Section]:
    sections = [_Section([], [])]
    withheld = {b.start: b for b in withheld_blocks(page, solutions=page.withholds_solutions)}
    index = 0
    while index < len(page.tokens):
        token, block = page.tokens[index], withheld.get(index)
        if token.type == "heading_open":
            sections.append(_Section([], []))
        if block and is_hidden(token.meta["attributes"]):
            sections[-1].hidden.extend(_inside(page, block))
        sections[-1].shown.extend(_blocks(page, [token]))
        index = block.stop if block else index + 1
    return sections


def _stretch(tokens: Sequence[Token], indexes: range, withheld: set[int]) -> Iterator[Token]:
    """Yield these tokens as far as a heading, an exercise's opening or something withheld."""
    in_note = False  # a footnote's text may stand anywhere
    for index in indexes:
        token = tokens[index]
        kind = kind_of(token.meta["attributes"]) if token.type == "div_open" else ""
        if index in withheld or kind == "exercise" or token.type.startswith("heading"):
            return
        if token.type.startswith("footnote_reference"):
            in_note = not in_note
        elif not in_note:
            yield token


def _blocks(page: Page, tokens: Iterator[Token] | Sequence[Token]) -> Iterator[_Block]:
    for token in tokens:
        if token.type in ("inline", "fence", "code_block") and token.content.strip():
            typed = _TYPED_NUMBER.findall(token.content)
            marks = {re.sub(r"[.,]", "", number) for number in typed}
            contents = [page.slots[index] for index in page.slots.indexes(token.content)]
            formulas = (content.tex for content in contents if isinstance(content, Formula))
            marks |= {re.sub(r"[\s.,{}]", "", tex) for tex in formulas if "=" in tex}
            yield _Block(token.meta["place"], len(token.content), frozenset(marks))
