"""What A and B would have scored on the held-out notes with any other threshold."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from report.lesson.experiment.generator import Note, gold_tags
from report.lesson.experiment.run import Experiment, Scores, Settings
from report.lesson.experiment.systems import Model, phrase_selector, token_selector
from report.scoring.score.definitions import (
    METRICS,
    Counts,
    Tags,
    derived_class,
    document_counts,
    entity_counts,
    find_spans,
    overlap_counts,
    token_counts,
)

Selector = Callable[[Note, Model, float], Tags]
# How many notes have each part and whole, as (metric, part, whole).
Tally = Counter[tuple[str, int, int]]


@dataclass(frozen=True)
class Sweep:
    """One system's scores as its threshold runs from 0 to 1. They change only at a learned rate."""

    chosen: float
    starts: list[float]  # of the steps, from 0. Each lasts up to the next, and the last up to 1
    scores: list[Scores]  # on each step, by metric

    def at(self, threshold: float) -> Scores:
        return self.scores[bisect_right(self.starts, threshold) - 1]


def sweep_thresholds(run: Experiment, settings: Settings) -> dict[str, Sweep]:
    """Return the sweeps of A and B."""

    def phrase_rates(note: Note) -> Iterable[float]:
        return (run.model.phrase_rates.get(phrase, 0) for phrase in note.phrases)

    def word_rates(note: Note) -> Iterable[float]:
        return (run.model.word_rates.get(word, 0) for word in note.words)

    return {
        "A": _sweep(run, phrase_selector, phrase_rates, settings.phrase_threshold),
        "B": _sweep(run, token_selector, word_rates, settings.token_threshold),
    }


def _sweep(
    run: Experiment, selector: Selector, rates_of: Callable[[Note], Iterable[float]], chosen: float
) -> Sweep:
    """Label each note again only at its own few rates, which is ten times quicker than at all."""
    changes: dict[float, Tally] = defaultdict(Counter)
    for note, times in Counter(run.held_out).items():
        before: list[tuple[str, int, int]] = []
        for threshold in sorted({0.0, *rates_of(note)}):
            counts = _counts(note, selector(note, run.model, threshold), run.model)
            after = [(metric, *counts[metric]) for metric in METRICS]
            for old in before:
                changes[threshold][old] -= times
            for new in after:
                changes[threshold][new] += times
            before = after

    starts, scores = sorted(changes), []
    tally: Tally = Counter()
    for threshold in starts:
        tally += changes[threshold]
        scores.append(_scores(tally))
    return Sweep(chosen, starts, scores)


def _counts(note: Note, output: Tags, model: Model) -> dict[str, Counts]:
    gold = gold_tags(note)
    gold_spans, spans = find_spans(gold), find_spans(output)
    return {
        "token": token_counts(gold, output),
        "entity": entity_counts(gold_spans, spans),
        "document": document_counts(note.label, derived_class(spans, model.majority_class)),
        "overlap": overlap_counts(note.words, gold_spans, spans),
    }


def _scores(tally: Tally) -> Scores:
    """Return the scores. Every note has a gold span, so no whole is zero."""
    parts: dict[str, Fraction | int] = dict.fromkeys(METRICS, 0)
    wholes = dict.fromkeys(METRICS, 0)
    for (metric, part, whole), notes in tally.items():
        if metric == "overlap":  # the mean of the notes' own shares
            parts[metric] += Fraction(notes * part, whole)
            wholes[metric] += notes
        else:
            parts[metric] += notes * part
            wholes[metric] += notes * whole
    return {metric: Fraction(parts[metric], wholes[metric]) for metric in METRICS}
