"""The units that intervals resample and tests swap: single documents, or whole articles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from report.scoring.score.metrics import Metric
from report.scoring.score.tagging import Array

SENTENCE, ARTICLE = "sentence", "article"


class Units(NamedTuple):
    """Sentences of one article share names and mistakes, so they are drawn together."""

    name: str
    size: int  # how many there are
    of_document: Array


class Groups(NamedTuple):
    """Units with the same counts throughout. Short documents fall into few groups."""

    counts: Array  # by [row, metric, part or whole, group]
    sizes: Array


def units_of(documents: int, articles: Array | None) -> Units:
    """Return the articles, given each document's own, or else the documents one by one."""
    if articles is None:
        return Units(SENTENCE, documents, np.arange(documents))
    distinct, places = np.unique(articles, return_inverse=True)
    return Units(ARTICLE, len(distinct), places)


def group_documents(counts: Array) -> Groups:
    """Group the documents, given their counts by [row, metric, part or whole, document]."""
    keys, size = np.zeros(counts.shape[-1], dtype=np.int64), 1
    for column in counts.reshape(-1, len(keys)):
        if column.dtype.kind == "f":  # a user's metric may give partial credit
            column = np.unique(column, return_inverse=True)[1]
        base = int(column.max()) + 1
        if size * base >= 2**63:
            distinct, keys = np.unique(keys, return_inverse=True)
            size = len(distinct)
        keys, size = keys * base + column, size * base
    _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
    members = np.empty(len(sizes), dtype=np.int64)
    members[groups] = np.arange(len(groups))
    return Groups(counts[..., members], sizes)


def added_up(metrics: Sequence[Metric], counts: Array, places: Array) -> Array:
    """Add each document's counts into its place, and return [row, metric, part or whole, place].

    For a mean, a document adds its share out of one, or nothing if it has nothing to find. Every
    score is then a sum of parts over a sum of wholes.
    """
    sums = np.empty((*counts.shape[:-1], int(places.max()) + 1))
    for row, by_metric in enumerate(counts):
        for column, metric in enumerate(metrics):
            parts, wholes = by_metric[column]
            if metric.is_mean:
                parts, wholes = parts / np.maximum(wholes, 1), wholes > 0
            sums[row, column] = np.bincount(places, parts), np.bincount(places, wholes)
    return sums


def swapped_groups(
    metrics: Sequence[Metric], counts: Array, documents: Groups, units: Units
) -> Groups:
    """Return the units that a test swaps, with their counts as `added_up` gives them."""
    if units.name == ARTICLE:
        sums = added_up(metrics, counts, units.of_document)
        return Groups(sums, np.ones(units.size, dtype=np.int64))
    sums = added_up(metrics, documents.counts, np.arange(len(documents.sizes)))
    return Groups(sums, documents.sizes)
