"""The paired permutation test: were two systems equal, any unit could swap their outputs.

A swap turns the sign of a unit's difference in parts and in wholes. The p-value is the share of
all swaps under which the gap between the two scores is at least as wide as it is.
"""

import math
import sys
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from report.scoring.score.saddlepoint import SignedSum
from report.scoring.score.tagging import Array

# The swaps of this many units still fit in a float.
MOST_COUNTED_UNITS = 1000
# Counting on a grid takes a step for each unit and cell.
MOST_GRID_STEPS = 20_000_000
# Outcomes are listed one by one: all of them, or else those of the units that weigh most.
MOST_LISTED = 2**18
MOST_LISTED_IN_PART = 2**12
# Shares of up to 22 words are whole multiples of one over this.
_DENOMINATOR = math.lcm(*range(1, 23))
_ROUNDING = 1e-9
_REFINEMENTS = 4


class Differences(NamedTuple):
    """Differences in parts and in wholes, each with its number of units or its chance."""

    parts: Array
    wholes: Array
    weights: Array

    def select(self, which: Array) -> "Differences":
        return Differences(self.parts[which], self.wholes[which], self.weights[which])


@dataclass(frozen=True)
class Totals:
    """The two systems' parts and wholes together, which no swap changes."""

    parts: float
    wholes: float

    def effect(self, parts: Array, wholes: Array) -> Array:
        """Return what differences add to the gap, while both systems' wholes are about equal."""
        return parts - self.parts / self.wholes * wholes

    def gap(self, parts: Array, wholes: Array) -> Array:
        """Return the gap between the two ratios, times half of all the wholes."""
        balance = 1 - (wholes / self.wholes) ** 2
        # A system that has none of the wholes, as one that marks nothing may, scores 0.
        is_one_sided = balance < _ROUNDING
        usual = self.effect(parts, wholes) / np.where(is_one_sided, 1, balance)
        gaps: Array = np.where(is_one_sided, np.sign(wholes) * self.parts / 2, usual)
        return gaps


def swap_test(first: Array, second: Array, sizes: Array) -> float:
    """Return the two-sided p-value, from two systems' counts by [part or whole, group].

    A group has `sizes` units. The result is exact wherever the swaps can be counted quickly.
    """
    totals = Totals(*((first + second) * sizes).sum(axis=1).tolist())
    parts, wholes = ((first - second) * sizes).sum(axis=1)
    if not totals.parts or abs(totals.gap(parts, wholes)) < _ROUNDING:
        return 1.0
    # Swapping every unit turns the gap round, so one side of the distribution tells both.
    observed = abs(float(totals.gap(parts, wholes))) - _ROUNDING
    kinds = _kinds(first - second, sizes, totals)
    if outcomes := _all_outcomes(kinds):
        tail = outcomes.weights[totals.gap(outcomes.parts, outcomes.wholes) >= observed].sum()
    else:
        tail = _approximate_tail(kinds, totals, observed, abs(float(totals.effect(parts, wholes))))
    # The outputs as they are, and all of them swapped, always count.
    least = max(2 * 0.5 ** int(kinds.weights.sum()), sys.float_info.min)
    return min(max(2 * float(tail), least), 1.0)


def _kinds(differences: Array, sizes: Array, totals: Totals) -> Differences:
    """Return the distinct differences, whatever their sign, with the weightiest first."""
    differs = (np.abs(differences) > _ROUNDING).any(axis=0)
    parts, wholes = differences[:, differs]
    signs = np.where(totals.effect(parts, wholes) < 0, -1, 1)
    # As complex numbers, the pairs can be sorted and told apart in one quick step.
    pairs, kind_of = np.unique(signs * (parts + 1j * wholes), return_inverse=True)
    kinds = Differences(pairs.real, pairs.imag, np.bincount(kind_of, sizes[differs]).astype(int))
    return kinds.select(np.argsort(-totals.effect(kinds.parts, kinds.wholes), kind="stable"))


def _all_outcomes(kinds: Differences) -> Differences | None:
    """Return every sum that swapping can give, with its chance, unless there are too many."""
    if kinds.weights.sum() > MOST_COUNTED_UNITS:
        return None
    ways = np.log2(kinds.weights + 1).sum()
    if ways > math.log2(MOST_LISTED_IN_PART) and (outcomes := _counted_on_grid(kinds)):
        return outcomes
    return _listed(kinds) if ways <= math.log2(MOST_LISTED) else None


def _listed(kinds: Differences) -> Differences:
    """Return an outcome for each way of choosing how many units of each kind to swap."""
    outcomes = Differences(np.zeros(1), np.zeros(1), np.ones(1))
    for part, whole, units in zip(*kinds, strict=True):
        net = np.arange(-units, units + 1, 2)
        outcomes = Differences(
            np.add.outer(net * part, outcomes.parts).ravel(),
            np.add.outer(net * whole, outcomes.wholes).ravel(),
            np.multiply.outer(_chances_of_heads(int(units)), outcomes.weights).ravel(),
        )
    return outcomes


def _chances_of_heads(tosses: int) -> Array:
    """Return the binomial distribution of a fair coin."""
    ways = [1]
    for heads in range(tosses):
        ways.append(ways[-1] * (tosses - heads) // (heads + 1))
    chances: Array = np.array(ways, dtype=float) / 2.0**tosses
    return chances


def _counted_on_grid(kinds: Differences) -> Differences | None:
    """Return the outcomes by adding one unit at a time to a table of sums, if that is small.

    One axis holds the parts. The other holds the wholes, less what the parts bring with them:
    each span that a system finds adds two to its part and one to its whole.
    """
    units = int(kinds.weights.sum())
    slope = min(
        (0, 0.5), key=lambda s: (np.abs(kinds.wholes - s * kinds.parts) * kinds.weights).sum()
    )
    axes = np.array([kinds.parts, kinds.wholes - slope * kinds.parts]) * _DENOMINATOR
    steps = np.round(axes).astype(np.int64)
    if np.abs(axes - steps).max() > _ROUNDING * _DENOMINATOR:
        return None
    spacing = np.maximum(np.gcd.reduce(steps, axis=1), 1)
    steps //= spacing[:, None]
    reach = (np.abs(steps) * kinds.weights).sum(axis=1)
    rows, columns = (reach + 1).tolist()
    if rows * columns * units > MOST_GRID_STEPS:
        return None

    # The table is kept flat, where a unit moves a sum by one number of cells.
    moves = np.repeat(steps[0] * columns + steps[1], kinds.weights)
    ways, filled = np.zeros(rows * columns), 1
    ways[0] = 1
    for move in np.sort(np.abs(moves)).tolist():
        ways[move : move + filled] += ways[:filled].copy()
        filled += move
    # The distribution is symmetric, so the cells in use lie in the middle of the table.
    reached = np.flatnonzero(ways)
    cells = np.array(np.divmod(reached + (len(ways) - filled) // 2, columns))
    parts, others = (2 * cells - reach[:, None]) * (spacing / _DENOMINATOR)[:, None]
    return Differences(parts, others + slope * parts, ways[reached] / 2.0**units)


def _approximate_tail(kinds: Differences, totals: Totals, gap: float, effect: float) -> float:
    """Return the chance of a gap this wide, counting only the weightiest units exactly.

    A curve fits no sum in which a few terms dominate. It fits the many small ones that are left.
    """
    effects = totals.effect(kinds.parts, kinds.wholes)
    is_listed, listed = _weightiest(kinds, effects)
    listed_effects = totals.effect(listed.parts, listed.wholes)
    is_left = ~is_listed & (effects > _ROUNDING)
    if not is_left.any():
        return float(listed.weights[totals.gap(listed.parts, listed.wholes) >= gap].sum())
    rest = SignedSum(effects[is_left], kinds.wholes[is_left], kinds.weights[is_left])
    # The effect that the rest must add depends a little on the wholes that come with it.
    needed = effect - listed_effects
    for _ in range(_REFINEMENTS if kinds.wholes.any() else 1):
        wholes, variance = rest.companion(needed)
        imbalance = ((listed.wholes + wholes) ** 2 + variance) / totals.wholes**2
        needed = gap * (1 - imbalance) - listed_effects
    return float((listed.weights * rest.tail(needed)).sum())


def _weightiest(kinds: Differences, effects: Array) -> tuple[Array, Differences]:
    """Return which kinds to count exactly, and their outcomes."""
    is_listed, ways = np.zeros(len(effects), dtype=bool), 1
    for index, units in enumerate(kinds.weights.tolist()):
        if units <= MOST_COUNTED_UNITS and ways * (units + 1) <= MOST_LISTED_IN_PART:
            is_listed[index], ways = True, ways * (units + 1)
    # A unit that rivals all the lighter ones together leaves gaps between the sums. If one is
    # still left, it is worth counting further, down to that unit.
    variances = effects**2 * kinds.weights
    lighter = variances.sum() - np.cumsum(variances)
    for last in np.flatnonzero(~is_listed & (3 * effects**2 > lighter))[::-1]:
        is_heavy = np.arange(len(effects)) <= last
        if outcomes := _all_outcomes(kinds.select(is_heavy)):
            return is_heavy, outcomes
    return is_listed, _listed(kinds.select(is_listed))
