"""The parts of a long formula, between which a narrow screen may break it.

The formula is set once more, with an unseen mark wherever TeX would allow a break. The marks tell
where its shapes and its text are cut. Side by side, the parts look just like the whole.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from report.render.maths.engine import Shape, Typeset, typeset
from report.render.maths.outline import EM, WIDE_EMS
from report.render.maths.scanner import Scanner, TexError
from report.render.maths.text import CUT, CUT_COLOUR, plain_text
from report.render.maths.workarounds import Drawing


def _tokens(signs: str, commands: str) -> frozenset[str]:
    return frozenset([*signs, *(f"\\{name}" for name in commands.split())])


_RELATIONS = _tokens(
    "=<>≤≥≠≈≡∼∝→⇒⇔",
    "le leq leqslant ge geq geqslant lt gt ll gg ne neq approx equiv sim simeq cong propto"
    " coloneqq triangleq subset subseteq supset supseteq to rightarrow leftarrow gets"
    " longrightarrow Rightarrow Longrightarrow Leftrightarrow implies iff mathrel",
)
_OPERATIONS = _tokens("+-−×·", "pm mp times cdot cup cap oplus otimes land lor wedge vee")
_QUADS = _tokens("", "quad qquad")
_GROUP_OPENERS, _GROUP_CLOSERS = _tokens("{", "left begin"), _tokens("}", "right end")
_OPENERS, _CLOSERS = _tokens("([", "{ langle"), _tokens(")]", "} rangle")
# After these, a sign is an argument, a script, or the second half of another sign.
_NO_TERM = _RELATIONS | _OPERATIONS | _OPENERS | _tokens("^_,;:&", "not") | {""}
_MARK = rf"{{\textcolor{{{CUT_COLOUR}}}{{\rule{{0pt}}{{0pt}}}}}}"
_SPACE = re.compile(r"\s|\\[,:;! ]|~")

# The lower a cut's rank, the better a place it is for a break. Each pair of brackets adds one step.
_BETWEEN_CLAUSES, _AT_RELATION, _AT_OPERATION, _IN_BRACKETS = range(4)


class Cutting(NamedTuple):
    """What lies between two cuts."""

    left: float
    right: float
    shapes: list[Shape]
    text: str


class _Cut(NamedTuple):
    number: int  # of its mark, among all the marks
    x: float
    rank: int


def cuttings(drawing: Drawing, whole: Typeset, text: str, display: bool) -> list[Cutting]:
    """Return the parts of a formula that is too wide for a phone. If it has none, return none."""
    if whole.box.width <= WIDE_EMS * EM:
        return []
    tex, ranks = _marked(drawing.tex)
    if not ranks:
        return []
    try:
        marked = typeset(tex, "en", display)
    except TexError:
        return []  # a sign was some command's argument
    shapes = drawing.finished(marked.shapes, marked.glyphs)
    places = [n for n, shape in enumerate(shapes) if shape.attributes.get("fill") == CUT_COLOUR]
    texts = plain_text(marked.tree, marked.text).split(CUT)
    is_same = abs(marked.box.width - whole.box.width) < 1 and "".join(texts) == text
    is_on_the_line = not any(shapes[place].measure("y") for place in places)
    if not (is_same and is_on_the_line and len(places) == len(ranks) == len(texts) - 1):
        return []

    cuts = [_Cut(n, shapes[places[n]].measure("x"), rank) for n, rank in enumerate(ranks)]
    first = _Cut(-1, whole.box.left, 0)
    last = _Cut(len(cuts), whole.box.left + whole.box.width, 0)
    chosen = [first, *_needed(first, cuts, last), last]
    places = [0, *places, len(shapes)]
    return [
        Cutting(
            start.x,
            end.x,
            shapes[places[start.number + 1] : places[end.number + 1]],
            "".join(texts[start.number + 1 : end.number + 1]),
        )
        for start, end in pairwise(chosen)
    ]


def _marked(tex: str) -> tuple[str, list[int]]:
    """Return the TeX with a mark at each possible break, and the rank of each."""
    scanner, pieces, ranks = Scanner(tex), [], []
    groups, brackets, previous, follows_quad = 0, 0, "", False
    while token := scanner.token():
        if token in _QUADS:
            follows_quad = bool(previous)
        elif not _SPACE.fullmatch(token):
            rank = _rank_between(previous, token, follows_quad)
            if rank is not None and not groups:
                ranks.append(rank + brackets * _IN_BRACKETS)
                # This class leaves the spaces around the mark as they were.
                pieces.append(r"\mathopen" if previous in _NO_TERM else r"\mathclose")
                pieces.append(_MARK)
            if not groups and previous not in (r"\left", r"\right"):
                brackets = max(brackets + (token in _OPENERS) - (token in _CLOSERS), 0)
            groups += (token in _GROUP_OPENERS) - (token in _GROUP_CLOSERS)
            previous, follows_quad = token, False
        pieces.append(token)
    return "".join(pieces), ranks


def _rank_between(previous: str, token: str, follows_quad: bool) -> int | None:
    """Return the rank of a break between two tokens, or None if there can be none."""
    if previous in _NO_TERM and token in _RELATIONS | _OPERATIONS:
        return None
    # A digit may go on from the digits before a comma.
    if follows_quad or (previous == "," and not token.isdecimal()):
        return _BETWEEN_CLAUSES
    if token in _RELATIONS:
        return _AT_RELATION
    return _AT_OPERATION if token in _OPERATIONS else None


def _needed(start: _Cut, cuts: Sequence[_Cut], end: _Cut) -> Iterator[_Cut]:
    """Yield the best and fewest of the cuts that leave no part too wide."""
    if not cuts or end.x - start.x <= WIDE_EMS * EM:
        return
    best = min(cut.rank for cut in cuts)
    stops = [*(cut for cut in cuts if cut.rank == best), end]
    for stop, following in zip(stops, [*stops[1:], None], strict=True):
        if following is None or following.x - start.x > WIDE_EMS * EM:
            between = [cut for cut in cuts if start.number < cut.number < stop.number]
            yield from _needed(start, between, stop)
            if following is not None:
                yield stop
            start = stop
