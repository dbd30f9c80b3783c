"""Choosing a few documents on which the systems disagree."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from report.scoring.score.scoreboard import Scoreboard

_MOST_EXAMPLES = 3
_MOST_TOKENS = 14
_CONTEXT = 3


@dataclass(frozen=True)
class Example:
    document: int  # counted from 1
    tokens: range
    is_excerpt: bool


def disagreements(board: Scoreboard, systems: Sequence[str]) -> tuple[int, list[Example]]:
    """How many documents the systems disagree on, and the most telling. One alone faces gold."""
    first, *others = [board.runs[name][0].named for name in systems]
    others = others or [board.gold.tagging.named]
    differs = np.logical_or.reduce([~first.equals(other) for other in others])
    positions, bounds = np.flatnonzero(differs), board.gold.bounds
    documents, firsts = np.unique(
        np.searchsorted(bounds, positions, "right") - 1, return_index=True
    )

    # Short enough to show whole; then where some system finds spans that another does not.
    rows = [list(board.systems).index(name) for name in systems]
    hits = board.metrics["entity"].counts[rows][:, documents, 0]
    too_long = np.diff(bounds)[documents] > _MOST_TOKENS
    order = np.lexsort((hits.max(axis=0) == 0, -np.ptp(hits, axis=0), too_long))

    examples = []
    for index in order[:_MOST_EXAMPLES]:
        start, end = bounds[documents[index] : documents[index] + 2].tolist()
        start = max(start, min(int(positions[firsts[index]]) - _CONTEXT, end - _MOST_TOKENS))
        tokens = range(start, min(end, start + _MOST_TOKENS))
        examples.append(Example(int(documents[index]) + 1, tokens, bool(too_long[index])))
    return len(documents), examples
