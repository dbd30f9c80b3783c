"""One run: draw the corpus, learn, label the held-out notes, and read each output four ways."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from report.lesson.experiment.generator import Note, gold_tags, make_note
from report.lesson.experiment.systems import (
    Model,
    learn,
    mark_everything,
    narrow_marker,
    phrase_selector,
    token_selector,
)
from report.scoring.score.definitions import (
    METRICS,
    OUTSIDE,
    Spans,
    Tags,
    averaged,
    derived_class,
    document_counts,
    entity_counts,
    find_spans,
    overlap_counts,
    pooled,
    token_counts,
)

Scores = dict[str, Fraction]


class Settings(NamedTuple):
    seed: int
    notes: int
    held_out: int
    phrase_threshold: float
    token_threshold: float


class Answers(NamedTuple):
    """The gold labelling of the held-out notes, one entry a note."""

    words: list[list[str]]
    tags: list[Tags]
    spans: list[Spans]
    classes: list[str]


class Experiment(NamedTuple):
    training: list[Note]
    held_out: list[Note]
    model: Model
    gold: Answers
    outputs: dict[str, list[Tags]]
    scores: dict[str, Scores]  # by metric, then by system


def measure(gold: Answers, output: Sequence[Tags], model: Model) -> Scores:
    spans = [find_spans(tags) for tags in output]
    classes = [derived_class(found, model.majority_class) for found in spans]
    return {
        "token": pooled(map(token_counts, gold.tags, output)),
        "entity": pooled(map(entity_counts, gold.spans, spans)),
        "document": pooled(map(document_counts, gold.classes, classes)),
        "overlap": averaged(map(overlap_counts, gold.words, gold.spans, spans)),
    }


def measure_baselines(gold: Answers, model: Model) -> Scores:
    def everywhere(label: str) -> Scores:
        return measure(gold, [[label] * len(w) for w in gold.words], model)

    return {
        "token": everywhere(model.majority_label)["token"],
        "entity": everywhere(OUTSIDE)["entity"],
        "document": everywhere(model.majority_class)["document"],
        "overlap": everywhere(model.majority_class)["overlap"],
    }


def run_experiment(settings: Settings) -> Experiment:
    notes = [make_note(settings.seed, index) for index in range(settings.notes)]
    training, held_out = notes[: -settings.held_out], notes[-settings.held_out :]
    model = learn(training)

    tags = [gold_tags(note) for note in held_out]
    gold = Answers(
        words=[note.words for note in held_out],
        tags=tags,
        spans=[find_spans(note_tags) for note_tags in tags],
        classes=[note.label for note in held_out],
    )
    outputs = {
        "A": [phrase_selector(n, model, settings.phrase_threshold) for n in held_out],
        "B": [token_selector(n, model, settings.token_threshold) for n in held_out],
        "C": [narrow_marker(n) for n in held_out],
        "D": [mark_everything(n, model) for n in held_out],
    }
    readings = {key: measure(gold, output, model) for key, output in outputs.items()}
    scores = {m: {key: readings[key][m] for key in outputs} for m in METRICS}
    return Experiment(training, held_out, model, gold, outputs, scores)
