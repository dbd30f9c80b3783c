"""A user's own metric: its counts on each output, and the baseline that suits it."""

import math
import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from report.scoring.score.metrics import PROCEDURES, Metric, own_metric
from report.scoring.score.tagging import Array, Named
from report.support.functions import OwnFunction
from report.support.text import visible

# Sums of larger counts would lose digits.
MAX_COUNT = 10**9
_REMEDY = "It must return two numbers, (right, out of), with 0 <= right <= out of."


@dataclass(frozen=True)
class Documents:
    """Gold's tags, the bounds of its documents, and what messages call a document."""

    tags: Named
    bounds: Array
    name: Callable[[int], str]


@dataclass(frozen=True)
class OwnCounts:
    metric: Metric
    counts: Array  # by [row, part or whole, document]: a row a run, then the baseline's


def count_own_metric(
    name: str,
    function: OwnFunction,
    gold: Documents,
    outputs: Sequence[tuple[str, Named]],
    procedures: Mapping[str, Named],
) -> OwnCounts:
    """Count each system's output, and the best of the procedures that learn nothing.

    On a tie, the first procedure is the baseline.
    """
    rows = [_count(function, gold, output, whose) for whose, output in outputs]
    floors = {
        key: _count(function, gold, output, f'the baseline "{PROCEDURES[key]["en"].lower()}"')
        for key, output in procedures.items()
    }
    scores = {key: share(*counts) for key, counts in floors.items()}
    best = max(scores, key=scores.__getitem__)
    return OwnCounts(own_metric(name, best, scores), np.array([*rows, floors[best]]))


def share(parts: Array, wholes: Array) -> Fraction:
    """Return the sum of the parts over the sum of the wholes, or 0 if nothing was counted."""
    # Without a float's last digits, 0.1 + 0.2 ties with 0.3.
    part, whole = (Fraction(f"{math.fsum(counts):.14g}") for counts in (parts, wholes))
    return part / whole if whole else Fraction(0)


def _count(function: OwnFunction, gold: Documents, output: Named, whose: str) -> Array:
    """Return the counts by [part or whole, document]. Each call gets lists of its own."""
    gold_tags, tags = (np.array(side.names, dtype=object)[side.ids] for side in (gold.tags, output))
    counts = []
    for index, (start, end) in enumerate(pairwise(gold.bounds.tolist())):

        def on(index: int = index) -> str:
            return f"{gold.name(index)}, with the tags of {whose}"

        result = function.call(gold_tags[start:end].tolist(), tags[start:end].tolist(), on=on)
        pair = result.tolist() if isinstance(result, np.ndarray) else result
        if fault := _fault(pair):
            shown = visible(reprlib.repr(pair))
            raise function.mistake(f"returned {shown} for {on()}. {fault} {_REMEDY}")
        counts.append((float(min(pair)), float(pair[1])))
    return np.array(counts).T


def _fault(pair: Any) -> str:
    """Return what is wrong with a metric's result for one document, if anything."""
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        return "That is not a pair."
    if not all(isinstance(count, Real | Decimal | np.bool_) and count == count for count in pair):
        return "A count is not a number."
    part, whole = pair
    if min(pair) < 0:
        return "A count is below zero."
    if max(pair) > MAX_COUNT:
        return f"A count is above the limit of {MAX_COUNT:,}."
    if part > whole and not _is_rounding(float(part), float(whole)):
        return "It counts more than its total."
    return ""


def _is_rounding(part: float, whole: float) -> bool:
    """Say whether two sums of the same weights differ only by the order of adding."""
    return math.isclose(part, whole, rel_tol=1e-12)
