"""A paired bootstrap over documents: every system is scored on the same resamples."""

from functools import partial
from typing import NamedTuple

import numpy as np

from report.scoring.score.metrics import METRICS
from report.scoring.score.tagging import Array
from report.support.terminal import progress
from report.support.workers import parallel_map

RESAMPLES = 1000
SEED = 1
STREAMS = 2  # of random numbers, so that two cores can share the work
CONFIDENCE = 0.95

Interval = tuple[float, float]

# Shares on this grid add up exactly in a float, so no BLAS or core count changes a digit.
_GRID = 2.0**30
# More resamples at once are quicker, but their weights must stay small in memory.
_MANY_GROUPS = 100_000


class Groups(NamedTuple):
    """Documents with the same counts throughout. Short documents fall into few groups."""

    counts: Array  # by [row, metric, part or whole, group]
    sizes: Array
    of_document: Array


def group_documents(counts: Array) -> Groups:
    """From counts by [row, metric, part or whole, document]."""
    keys, size = np.zeros(counts.shape[-1], dtype=np.int64), 1
    for column in counts.reshape(-1, len(keys)):
        base = int(column.max()) + 1
        if size * base >= 2**63:
            distinct, keys = np.unique(keys, return_inverse=True)
            size = len(distinct)
        keys, size = keys * base + column, size * base
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    members = np.empty(len(sizes), dtype=np.int64)
    members[groups] = np.arange(len(groups))
    return Groups(counts[..., members], sizes, groups)


def resampled_scores(groups: Groups) -> Array:
    """Scores by [row, metric, resample].

    A mean is NaN in a resample that drew no document with anything to find.
    """
    rows, metrics, _, size = groups.counts.shape
    terms = np.ascontiguousarray(groups.counts, dtype=np.float64)
    means = [index for index, metric in enumerate(METRICS.values()) if metric.is_mean]
    for index in means:
        found, wanted = terms[:, index, 0], terms[:, index, 1]
        found[:] = np.round(found / np.maximum(wanted, 1) * _GRID) / _GRID
        wanted[:] = wanted > 0

    resample = partial(_resampled_sums, terms.reshape(-1, size), groups.of_document)
    sums = parallel_map(resample, range(STREAMS))
    totals = np.hstack(list(sums)).reshape(rows, metrics, 2, -1)
    parts, wholes = totals[:, :, 0], totals[:, :, 1]
    scores: Array = parts / np.maximum(wholes, 1)
    scores[:, means] = np.where(wholes[:, means] == 0, np.nan, scores[:, means])
    return scores


def _resampled_sums(terms: Array, group_of_document: Array, stream: int) -> Array:
    """Return each term's sum in each of one stream's resamples, by [term, resample]."""
    random = np.random.default_rng([SEED, stream])
    documents, groups = len(group_of_document), terms.shape[1]
    # In the smallest type that holds it, this table stays in the processor's cache.
    group_of_document = group_of_document.astype(np.min_scalar_type(groups))
    resamples = RESAMPLES // STREAMS
    weights = np.empty((4 if groups > _MANY_GROUPS else 20, groups))
    sums = []
    for done in range(0, resamples, len(weights)):
        progress(f"Resampling: {done / resamples:.0%}")
        for times_drawn in weights:
            drawn = random.integers(documents, size=documents)
            times_drawn[:] = np.bincount(group_of_document.take(drawn), minlength=groups)
        sums.append(terms @ weights.T)
    return np.hstack(sums)


def percentile_interval(samples: Array) -> Interval:
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(samples[~np.isnan(samples)], [tail, 1 - tail]).tolist()
    return low, high
