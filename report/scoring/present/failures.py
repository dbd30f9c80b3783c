"""Where a system fails: its weakest types and commonest confusions, with an example of each."""

import math
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from report.scoring.score.scoreboard import Scoreboard
from report.scoring.score.spans import pooled_confusion
from report.scoring.score.tagging import Array, SpanArrays

_READABLE_LENGTH = 8  # of an example's document, in tokens


@dataclass(frozen=True)
class Instance:
    """A span that one of a system's runs gets wrong."""

    run: int
    tokens: range


@dataclass(frozen=True)
class Weakest:
    types: list[str]  # all of gold's that share the lowest F1, the commonest first
    f1: float
    is_every_type: bool
    instance: Instance  # of the first type


@dataclass(frozen=True)
class Confusions:
    pairs: list[tuple[str, str]]  # gold's type and the system's, for all that are commonest
    spans: list[int]  # of the first pair, in each run
    instance: Instance  # of the first pair


@dataclass(frozen=True)
class Failures:
    weakest: Weakest | None
    confusions: Confusions | None

    @property
    def marked_types(self) -> list[str]:
        """Return the types that a table marks as weakest. Where all tie, none stands out."""
        return self.weakest.types if self.weakest and not self.weakest.is_every_type else []

    @property
    def marked_pairs(self) -> list[tuple[str, str]]:
        return self.confusions.pairs if self.confusions else []


def find_failures(board: Scoreboard, system: str) -> Failures:
    return Failures(_weakest_types(board, system), _commonest_confusions(board, system))


def _weakest_types(board: Scoreboard, system: str) -> Weakest | None:
    runs, gold = board.analyses[system], board.gold.tagging.entities
    f1 = {
        name: fmean(run.types[name].f1 for run in runs)
        for name, matches in runs[0].types.items()
        if matches.gold
    }
    lowest = min(f1.values(), default=1)
    if lowest == 1:
        return None
    types = [name for name in f1 if math.isclose(f1[name], lowest, rel_tol=1e-12)]
    run = next(n for n, analysis in enumerate(runs) if analysis.types[types[0]].f1 < 1)
    output = board.runs[system][run].entities
    # A gold span that was lost says most; failing that, a false one.
    for spans, others in ((gold, output), (output, gold)):
        if (wrong := _is_type(spans, types[0]) & ~spans.hits_in(others)).any():
            break
    instance = Instance(run, _readable_span(board, spans.select(wrong)))
    return Weakest(types, lowest, len(types) == len(f1), instance)


def _commonest_confusions(board: Scoreboard, system: str) -> Confusions | None:
    runs, gold = board.analyses[system], board.gold.tagging.entities
    counts = {
        (right, wrong): count
        for (right, wrong), count in pooled_confusion(runs).items()
        if right is not None and wrong is not None and right != wrong
    }
    if not counts:
        return None
    most = max(counts.values())
    pairs = [pair for pair, count in counts.items() if count == most]
    right, wrong = pairs[0]
    spans = [analysis.confusion[right, wrong] for analysis in runs]
    run = next(n for n, count in enumerate(spans) if count)
    output = board.runs[system][run].entities
    here, there = gold.paired_with(output)
    confused = here[_is_type(gold, right)[here] & _is_type(output, wrong)[there]]
    return Confusions(pairs, spans, Instance(run, _readable_span(board, gold.select(confused))))


def _is_type(spans: SpanArrays, name: str) -> Array:
    return np.array([other == name for other in spans.names], dtype=bool)[spans.types]


def _readable_span(board: Scoreboard, entities: SpanArrays) -> range:
    """Return the tokens of the first span whose document is nearest to a readable length."""
    spans = entities.in_tokens(board.gold.offsets)
    lengths = np.diff(board.gold.bounds)[board.gold.document_of[spans.starts]]
    best = np.abs(lengths - _READABLE_LENGTH).argmin()
    return range(int(spans.starts[best]), int(spans.ends[best]))
