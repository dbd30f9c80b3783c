"""A paired bootstrap: every system is scored on the same resamples of the units."""

from collections.abc import Sequence

import numpy as np

from report.scoring.score.metrics import Metric
from report.scoring.score.tagging import Array
from report.scoring.score.units import Units, added_up

RESAMPLES = 1000
SEED = 1
STREAMS = 2  # of random numbers; each gives an equal share of the resamples
CONFIDENCE = 0.95
# More units than this are dealt at random into bundles, which are drawn in their place. That
# moves an interval's width by about 1%, which is less than another seed does.
MOST_DRAWN = 10_000
_BUNDLES = 4000

Interval = tuple[float, float]

# Shares on this grid add up exactly in a float, so no BLAS or core count changes a digit.
_GRID = 2.0**30
_RESAMPLES_AT_ONCE = 20


def resampled_scores(metrics: Sequence[Metric], counts: Array, units: Units) -> Array:
    """Return scores by [row, metric, resample], from each document's counts.

    Where gold alone says which documents a mean or a user's metric counts, a resample that drew
    none of them is NaN. Where a system's own marks leave nothing to count, it scores 0.
    """
    places = units.of_document
    if units.size > MOST_DRAWN:
        places = (np.random.default_rng([SEED, STREAMS]).permutation(units.size) % _BUNDLES)[places]
    terms = np.round(added_up(metrics, counts, places) * _GRID) / _GRID
    rows, columns, _, size = terms.shape
    sums = [_resampled_sums(terms.reshape(-1, size), stream) for stream in range(STREAMS)]
    totals = np.hstack(sums).reshape(rows, columns, 2, -1)
    parts, wholes = totals[:, :, 0], totals[:, :, 1]
    scores: Array = parts / np.where(wholes > 0, wholes, 1)
    may_be_undefined = np.array([metric.is_mean or metric.is_own for metric in metrics])
    is_counted = terms[:, :, 1] > 0
    is_chosen_by_gold = (is_counted == is_counted[0]).all(axis=(0, 2)) & is_counted.any(axis=(0, 2))
    scores[(wholes == 0) & (may_be_undefined & is_chosen_by_gold)[:, None]] = np.nan
    return scores


def _resampled_sums(terms: Array, stream: int) -> Array:
    """Return each term's sum in each of one stream's resamples, by [term, resample]."""
    random = np.random.default_rng([SEED, stream])
    size = terms.shape[1]
    weights = np.empty((_RESAMPLES_AT_ONCE, size))
    sums = []
    for _ in range(0, RESAMPLES // STREAMS, _RESAMPLES_AT_ONCE):
        for times_drawn, drawn in zip(
            weights, random.integers(size, size=weights.shape), strict=True
        ):
            times_drawn[:] = np.bincount(drawn, minlength=size)
        sums.append(terms @ weights.T)
    return np.hstack(sums)


def percentile_interval(samples: Array) -> Interval:
    tail = (1 - CONFIDENCE) / 2
    # `np.quantile` gives the same, but its first call imports NumPy's masked arrays, which is slow.
    ordered = np.sort(samples[~np.isnan(samples)])
    low, high = np.interp([tail, 1 - tail], np.linspace(0, 1, len(ordered)), ordered).tolist()
    return low, high
