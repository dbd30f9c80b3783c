"""Each document's part and whole, for every metric and baseline.

These count whole arrays at once. `definitions.py` says the same a document at a time, and a
property test holds the two together.
"""

from dataclasses import dataclass
from itertools import count

import numpy as np

from report.scoring.score.tagging import NO_CLASS, Array, Gold, Named, SpanArrays, Tagging, runs_of

Counts = tuple[Array | int, Array | int]


@dataclass(frozen=True)
class Majority:
    """All that the baselines learn."""

    tag: str
    document_class: str
    span_type: str | None  # the commonest, unless nothing is marked


def learn_majority(data: Gold) -> Majority:
    spans = data.tagging.spans
    span_type = Named(spans.types, spans.names).commonest() if len(spans) else None
    return Majority(data.tagging.named.commonest(), data.document_classes.commonest(), span_type)


def tokens(gold: Gold, output: Tagging, _: Majority) -> Counts:
    return _right_tags(gold, gold.tagging.named.equals(output.named))


def majority_tag(gold: Gold, majority: Majority) -> Counts:
    return _right_tags(gold, (gold.tagging.tag_names == majority.tag)[gold.tagging.tag_ids])


def entities(gold: Gold, output: Tagging, _: Majority) -> Counts:
    starts = gold.tagging.spans.starts
    hits = starts[gold.tagging.entities.hits_in(output.entities)]
    predicted = output.entities.in_tokens(gold.offsets).starts
    return 2 * _tally(gold, hits), _tally(gold, starts) + _tally(gold, predicted)


def nothing_marked(gold: Gold, _: Majority) -> Counts:
    return 0, _tally(gold, gold.tagging.spans.starts)


def classes(gold: Gold, output: Tagging, majority: Majority) -> Counts:
    unmarked = majority.document_class if gold.classes else NO_CLASS
    return gold.document_classes.equals(output.spans.classes(gold, unmarked)), 1


def majority_class(gold: Gold, majority: Majority) -> Counts:
    answer = Named(np.zeros(1, dtype=np.int32), [majority.document_class])
    return gold.document_classes.equals(answer), 1


def overlap(gold: Gold, output: Tagging, _: Majority) -> Counts:
    """A marked word counts where it stands, or else pays for a missed one like it."""
    if gold.words is None:
        return 0, 0
    wanted, marked = _marked(gold, gold.tagging.spans), _marked(gold, output.spans)
    places = np.flatnonzero(wanted != marked)
    documents = gold.document_of[places].astype(np.int64)
    is_missed = wanted[places]
    missed, extra = (
        np.bincount(documents[side], minlength=gold.documents) for side in (is_missed, ~is_missed)
    )
    may_pay = ((missed > 0) & (extra > 0))[documents]
    places, documents, is_missed = places[may_pay], documents[may_pay], is_missed[may_pay]

    ids: dict[bytes, int] = {}
    pieces = gold.words.pieces(places, places + 1)
    words = np.fromiter(map(ids.setdefault, pieces, count()), np.int64, len(places))
    pairs, groups = np.unique(documents * len(places) + words, return_inverse=True)
    paid = np.minimum(np.bincount(groups, is_missed), np.bincount(groups, ~is_missed))
    whole = _tally(gold, np.flatnonzero(wanted))
    return whole - missed + np.bincount(pairs // len(places), paid, gold.documents), whole


def everything_marked(gold: Gold, _: Majority) -> Counts:
    whole = _tally(gold, np.flatnonzero(_marked(gold, gold.tagging.spans))) if gold.words else 0
    return whole, whole


# By metric: how an output is counted, and how the baseline is.
COUNTERS = {
    "token": (tokens, majority_tag),
    "entity": (entities, nothing_marked),
    "document": (classes, majority_class),
    "overlap": (overlap, everything_marked),
}


def _right_tags(gold: Gold, is_right: Array) -> Counts:
    sizes = np.diff(gold.bounds)
    return sizes - _tally(gold, np.flatnonzero(~is_right)), sizes


def _tally(gold: Gold, positions: Array) -> Array:
    """How many of the positions lie in each document."""
    return np.bincount(gold.document_of[positions], minlength=gold.documents)


def _marked(gold: Gold, spans: SpanArrays) -> Array:
    marked = np.zeros(gold.bounds[-1], dtype=bool)
    marked[runs_of(spans.starts, spans.ends - spans.starts)] = True
    return marked
