"""Where span credit is lost: errors by kind, the confusion matrix, and scores by group."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from report.scoring.score.tagging import Array, Gold, SpanArrays

MEASURES = ("precision", "recall", "f1")
ERROR_KINDS = ("exact", "wrong_label", "split", "wrong_boundary", "missed", "spurious")
LENGTHS = ("1", "2", "3", "4+")
SEEN = ("seen", "unseen")

# (gold type, predicted type) of spans with the same bounds; None where a side has no such span.
Confusion = Counter[tuple[str | None, str | None]]


@dataclass(frozen=True)
class Matches:
    hits: int
    gold: int
    predicted: int

    @property
    def precision(self) -> float | None:
        return self.hits / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        return self.hits / self.gold if self.gold else None

    @property
    def f1(self) -> float:
        return 2 * self.hits / (self.gold + self.predicted) if self.hits else 0.0


NO_MATCHES = Matches(0, 0, 0)


@dataclass(frozen=True)
class SpanAnalysis:
    errors: dict[str, int]
    confusion: Confusion
    micro: Matches
    types: dict[str, Matches]
    by_length: dict[str, Matches]
    by_seen: dict[str, Matches]  # empty without training data

    def macro(self, measure: str) -> float | None:
        """The mean over the types that either side uses. An undefined value counts as 0."""
        values = [getattr(matches, measure) for matches in self.types.values()]
        if all(value is None for value in values):
            return 0.0 if measure == "f1" else None
        return fmean(value or 0 for value in values)


class Seen:
    """The spans of the training data, as their tokens."""

    def __init__(self, training: Gold, gold: Gold) -> None:
        self._gold = gold
        # Tokens that were cut from a text need not be cut as the other file's are.
        self._ignores_cuts = training.offsets is not None or gold.offsets is not None
        self._known = set(self._pieces(training, training.tagging.spans))
        self.in_gold = self.among(gold.tagging.spans)

    def among(self, spans: SpanArrays) -> Array:
        return np.fromiter(map(self._known.__contains__, self._pieces(self._gold, spans)), bool)

    def _pieces(self, data: Gold, spans: SpanArrays) -> Iterable[bytes]:
        pieces = data.words.pieces(spans.starts, spans.ends) if data.words else ()
        return (piece.replace(b"\0", b"") for piece in pieces) if self._ignores_cuts else pieces


def analyse_spans(data: Gold, output: SpanArrays, seen: Seen | None) -> SpanAnalysis:
    gold = data.tagging.entities
    in_gold, in_output = gold.type_counts(), output.type_counts()
    names = sorted(in_gold | in_output, key=lambda name: (-in_gold.get(name, 0), name))
    gold, output = gold.renamed(names), output.renamed(names)
    confusion = _confusion(gold, output)
    types = {n: Matches(confusion[n, n], in_gold.get(n, 0), in_output.get(n, 0)) for n in names}
    hits = gold.hits_in(output)
    micro = Matches(int(hits.sum()), len(gold), len(output))

    def grouped(keys: Sequence[str], of_gold: Array, of_output: Array) -> dict[str, Matches]:
        sides = of_gold[hits], of_gold, of_output
        counts = (np.bincount(groups, minlength=len(keys)).tolist() for groups in sides)
        return dict(zip(keys, map(Matches, *counts), strict=True))

    tokens = data.tagging.spans, output.in_tokens(data.offsets)
    by_length = grouped(LENGTHS, *(np.minimum(s.ends - s.starts, len(LENGTHS)) - 1 for s in tokens))
    by_seen = {}
    if seen:
        # A hit has its gold span's tokens, which have been looked up already.
        others = seen.among(tokens[1].select(~output.hits_in(gold)))
        by_seen = grouped(SEEN, ~seen.in_gold, ~np.concatenate([seen.in_gold[hits], others]))
    errors = _errors(gold, output, micro.hits)
    return SpanAnalysis(errors, confusion, micro, types, by_length, by_seen)


def pooled_confusion(runs: Iterable[SpanAnalysis]) -> Confusion:
    return sum((run.confusion for run in runs), Counter())


def _confusion(gold: SpanArrays, output: SpanArrays) -> Confusion:
    names, none = [*gold.names, None], len(gold.names)
    in_gold, in_output = gold.paired_with(output)
    cells = np.concatenate(
        [
            gold.types[in_gold] * len(names) + output.types[in_output],
            np.delete(gold.types, in_gold) * len(names) + none,
            none * len(names) + np.delete(output.types, in_output),
        ]
    )
    counts = Counter(cells.tolist()).items()
    return Counter({(names[c // len(names)], names[c % len(names)]): n for c, n in counts})


def _errors(gold: SpanArrays, output: SpanArrays, hits: int) -> dict[str, int]:
    # Each type moves to a stretch of its own, where only spans of that type can meet.
    stretch = int(max(gold.ends.max(initial=0), output.ends.max(initial=0)))

    def apart(spans: SpanArrays) -> SpanArrays:
        shift = spans.types * stretch
        moved = SpanArrays(spans.starts + shift, spans.ends + shift, spans.types, spans.names)
        return moved.select(np.argsort(moved.starts))

    own_type = _overlapping(apart(gold), apart(output))
    missed = int(np.sum(_overlapping(gold, output) == 0))
    return {
        "exact": hits,
        "wrong_label": int(np.sum(own_type == 0)) - missed,
        "split": int(np.sum(own_type > 1)),
        "wrong_boundary": int(np.sum(own_type == 1)) - hits,
        "missed": missed,
        "spurious": int(np.sum(_overlapping(output, gold) == 0)),
    }


def _overlapping(spans: SpanArrays, others: SpanArrays) -> Array:
    """For each span, how many of the others share a token with it."""
    begun = np.searchsorted(others.starts, spans.ends, side="left")
    over = np.searchsorted(others.ends, spans.starts, side="right")
    return begun - over
