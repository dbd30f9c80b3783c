"""A user's own metric: its counts on each output, and the baseline that suits it."""

import math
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
from report.support.functions import OwnFunction, shown_result

# Sums of larger counts would lose digits.
MAX_COUNT = 10**9
_SIMPLE_DENOMINATOR = 10**6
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
    return OwnCounts(own_metric(name, best, scores), _scaled_up(np.array([*rows, floors[best]])))


def share(parts: Array, wholes: Array) -> Fraction:
    """Return the sum of the parts over the sum of the wholes, or 0 if nothing was counted."""
    part, whole = math.fsum(parts), math.fsum(wholes)
    if not whole:
        return Fraction(0)
    # A float's last digits must break no tie, as of 0.1 + 0.2 with 0.3, or of 0.1 / 0.3 with 1 / 3.
    ratio = part / whole
    simple = Fraction(ratio).limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if math.isclose(simple, ratio, rel_tol=1e-14) else Fraction(f"{ratio:.14g}")


def _scaled_up(counts: Array) -> Array:
    """Return counts whose largest is at least 1, which changes no score.

    The bootstrap and the test would take very small ones for rounding errors.
    """
    _, exponent = math.frexp(counts.max())
    scaled: Array = np.ldexp(counts, max(1 - exponent, 0))
    return scaled


def _count(function: OwnFunction, gold: Documents, output: Named, whose: str) -> Array:
    """Return the counts by [part or whole, document]. Each call gets lists of its own."""
    gold_tags, tags = (np.array(side.names, dtype=object)[side.ids] for side in (gold.tags, output))
    counts = []
    for index, (start, end) in enumerate(pairwise(gold.bounds.tolist())):

        def on(index: int = index) -> str:
            return f"{gold.name(index)}, with the tags of {whose}"

        pair = function.call(gold_tags[start:end].tolist(), tags[start:end].tolist(), on=on)
        if fault := _fault(pair):
            raise function.mistake(f"returned {shown_result(pair)} for {on()}. {fault} {_REMEDY}")
        counts.append((float(min(pair)), float(pair[1])))
    return np.array(counts).T


def _fault(pair: Any) -> str:
    """Return what is wrong with a metric's result for one document, if anything."""
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        return "That is not a pair."
    if not all(isinstance(count, Real | Decimal) and count == count for count in pair):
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
    """Say whether two sums of the same weights differ only by rounding, even to 32 bits."""
    is_exact = part.is_integer() and whole.is_integer()
    return not is_exact and math.isclose(part, whole, rel_tol=1e-6)
