"""A score or a gap, with the luck of the documents and, given several runs, of training."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from report.scoring.score.bootstrap import Interval, percentile_interval
from report.scoring.score.metrics import LEVEL
from report.scoring.score.significance import t_limit, t_tails
from report.scoring.score.tagging import Array

# Beyond this, Student's t is the normal distribution to two decimals.
_MOST_FREEDOM = 500


@dataclass(frozen=True)
class Estimate:
    """One document is too few to resample, and gives no interval and no p-value."""

    value: float
    interval: Interval | None
    p: float | None = None  # of a gap between two systems
    p_holm: float | None = None

    @property
    def clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]

    @property
    def significant(self) -> bool:
        return self.p_holm is not None and self.p_holm < LEVEL


class RunScores:
    """A system's score in each of its runs, on the data and on each resample."""

    def __init__(self, scores: Sequence[Fraction], samples: Array | None) -> None:
        self.runs = [float(score) for score in scores]
        self.mean = sum(scores, Fraction(0)) / len(scores)
        self.sd = float(statistics.stdev(scores)) if len(scores) > 1 else None
        self.samples = None if samples is None else samples.mean(axis=0)
        # Of the mean: its variance between runs, and the part of it that resampling cannot see.
        self.variance = self.unseen = (self.sd or 0) ** 2 / len(scores)
        if samples is not None and self.sd:
            seen = np.nanvar(samples - self.samples, axis=1).sum() / (len(scores) - 1)
            self.unseen = max(self.variance - float(seen) / len(scores), 0)


def mean_and_deviation(values: Sequence[float | None]) -> tuple[float | None, float | None]:
    """Over the runs in which the value is defined. A count that never varies stays whole."""
    defined = [value for value in values if value is not None]
    if len(defined) < 2:
        return next(iter(defined), None), None
    return statistics.mean(defined), statistics.stdev(defined)


def estimate(first: RunScores, second: RunScores | None = None) -> Estimate:
    """`first`, or `first` minus `second`. With a spread between runs, `p` is Welch's."""
    value = float(first.mean - (second.mean if second else 0))
    if first.samples is None:
        return Estimate(value, None)
    samples = first.samples - (0 if second is None or second.samples is None else second.samples)
    varied = [side for side in (first, second) if side and side.sd]
    if not varied:
        return Estimate(value, percentile_interval(samples))

    variance = float(np.nanvar(samples)) + sum(side.unseen for side in varied)
    doubt = sum(side.variance**2 / (len(side.runs) - 1) for side in varied)
    freedom = min(max(variance**2 / doubt, 1), _MOST_FREEDOM)
    error = math.sqrt(variance)
    reach = t_limit(freedom) * error
    interval = max(value - reach, -1.0 if second else 0.0), min(value + reach, 1.0)
    return Estimate(value, interval, t_tails(value / error, freedom) if second and error else None)
