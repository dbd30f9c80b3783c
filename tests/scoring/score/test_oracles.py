"""Other implementations as oracles: seqeval for spans, SciPy for intervals."""

import random
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy.stats import bootstrap
from seqeval import scheme as seqeval_schemes
from seqeval.metrics import accuracy_score, classification_report

from report import evaluate
from report.lesson.experiment.run import measure_baselines, run_experiment
from report.lesson.findings import find
from report.lesson.settings import Lesson, experiment_settings
from report.scoring.score.definitions import find_spans
from tests.support import METRICS, results_in

TYPES = ("PER", "LOC", "geo-loc")
# The prefix of a span's first token, its middle, its last, and of a span of one token.
PREFIXES = {"IOB2": "BIIB", "IOE2": "IIEE", "IOBES": "BIES", "BILOU": "BILU"}


def well_formed(rng, scheme, sizes):
    first, middle, last, only = PREFIXES[scheme]
    tags = []
    for size in sizes:
        letters, kind = first + middle * (size - 2) + last if size > 1 else only, rng.choice(TYPES)
        tags += [f"{letter}-{kind}" for letter in letters] if rng.random() < 0.6 else ["O"] * size
    return tags


def corpus(seed, scheme):
    """Well-formed gold, and a copy with random tags. The first document shows the scheme."""
    rng = random.Random(seed)
    first, middle, last, only = PREFIXES[scheme]
    shown = [f"{letter}-PER" for letter in (first, middle, last, only)]
    gold = [well_formed(rng, scheme, rng.choices((1, 2, 3), k=4)) for _ in range(8)]
    noise = ["O", *(f"{letter}-{kind}" for letter in PREFIXES[scheme] for kind in TYPES)]
    output = [[rng.choice(noise) if rng.random() < 0.25 else t for t in tags] for tags in gold]
    return [shown, *gold], [shown, *output]


def assert_agreement(ours, theirs):
    ours = ours.to_dict()["systems"]["system"]["entity"]
    rows = {"micro avg": ours, "macro avg": ours["macro"], **ours["types"]}
    assert rows.keys() == theirs.keys() - {"weighted avg"}
    for name, row in rows.items():
        expected = [theirs[name][key] for key in ("precision", "recall", "f1-score")]
        assert [row[key] or 0 for key in ("precision", "recall", "f1")] == pytest.approx(expected)


@pytest.mark.parametrize("scheme", ["IOB2", "IOE2", "IOBES"])
def test_default_mode_agrees_with_seqeval(scheme):
    for seed in range(40):
        gold, output = corpus(seed, scheme)
        ours = evaluate(gold, output)
        theirs = classification_report(gold, output, output_dict=True, zero_division=0)
        assert_agreement(ours, theirs)
        assert ours.scores["system"]["token"] == pytest.approx(accuracy_score(gold, output))


def test_ill_formed_gold_is_read_as_seqeval_reads_it():
    for seed in range(40):
        output, gold = corpus(seed, "IOB2")
        theirs = classification_report(gold, output, output_dict=True, zero_division=0)
        assert_agreement(evaluate(gold, output), theirs)


@pytest.mark.parametrize("scheme", PREFIXES)
def test_strict_mode_agrees_with_seqeval(scheme):
    options = {"mode": "strict", "scheme": getattr(seqeval_schemes, scheme), "zero_division": 0}
    for seed in range(40):
        gold, output = corpus(seed, scheme)
        theirs = classification_report(gold, output, output_dict=True, **options)
        assert_agreement(evaluate(gold, output, strict=True), theirs)


def note_counts(note, gold, output, default_class):
    """Each metric's part and whole for one note, worked out apart from the scorer."""

    def spans(tags):
        cuts = [n for n in range(len(tags) + 1) if n in (0, len(tags)) or tags[n] != tags[n - 1]]
        return {(a, b, tags[a]) for a, b in pairwise(cuts) if tags[a] != "O"}

    def marked(items, tags):
        return Counter(item for item, tag in zip(items, tags, strict=True) if tag != "O")

    decision = (marked(output, output).most_common(1) or [(default_class, 0)])[0][0]
    wanted = marked(note.words, gold)
    return [
        (sum(a == b for a, b in zip(gold, output, strict=True)), len(gold)),
        (2 * len(spans(gold) & spans(output)), len(spans(gold)) + len(spans(output))),
        (decision == note.label, 1),
        ((wanted & marked(note.words, output)).total() / wanted.total(), 1),
    ]


def test_intervals_agree_with_scipy(lesson):
    results, run = results_in(lesson), run_experiment(experiment_settings(Lesson()))
    table = {
        name: np.array(
            [
                note_counts(*row, run.model.majority_class)
                for row in zip(run.held_out, run.gold.tags, output, strict=True)
            ]
        )
        for name, output in run.outputs.items()
    }

    def expected(metric, names):
        def statistic(notes):
            sums = [table[name][:, METRICS.index(metric)][notes].sum(axis=0) for name in names]
            return np.subtract.reduce([part / whole for part, whole in sums])

        notes = (np.arange(len(run.held_out)),)
        interval = bootstrap(notes, statistic, n_resamples=2000, method="percentile", rng=0)
        low, high = interval.confidence_interval
        # Other resamples: three standard errors of the ends, and the step that one note makes.
        return pytest.approx([low, high], abs=0.08 * (high - low) + 1 / len(run.held_out))

    for name, system in results["systems"].items():
        for metric in METRICS:
            assert system[metric]["interval"] == expected(metric, [name])
    assert len(results["comparisons"]) == 24
    for pair in results["comparisons"]:
        assert pair["interval"] == expected(pair["metric"], pair["systems"])


def test_intervals_equal_scipys_on_the_same_resamples(monkeypatch):
    monkeypatch.setattr("report.scoring.score.bootstrap.STREAMS", 1)
    gold, output = corpus(3, "IOB2")
    hits = [sum(map(str.__eq__, a, b)) for a, b in zip(gold, output, strict=True)]
    theirs = bootstrap(
        (hits, [len(tags) for tags in gold]),
        lambda parts, wholes: parts.sum() / wholes.sum(),
        paired=True,
        n_resamples=1000,
        method="percentile",
        rng=np.random.default_rng([1, 0]),
    )
    ours = evaluate(gold, output).to_dict()["systems"]["system"]["token"]["interval"]
    assert ours == pytest.approx(list(theirs.confidence_interval), abs=1e-12)


def test_one_document_gives_no_interval_and_no_clear_gap():
    results = evaluate([["a", "O"]], {"x": [["a", "O"]], "y": [["O", "O"]]}).to_dict()
    assert {(pair["interval"], pair["clear"]) for pair in results["comparisons"]} == {(None, False)}


@pytest.mark.parametrize("seed", range(0, 8000, 1000))
def test_the_scorers_spans_and_baselines_are_those_that_students_read(seed):
    found = find(Lesson(seed=seed, notes=120, held_out=60, draws=0))
    run, board = found.run, found.board
    baselines = measure_baselines(run.gold, run.model)
    for metric, result in board.metrics.items():
        assert result.baseline == float(baselines[metric])
        assert {n: e.value for n, e in result.scores.items()} == {
            name: float(score) for name, score in run.scores[metric].items()
        }
    assert tuple(board.metrics) == tuple(baselines) == METRICS
    for name, output in run.outputs.items():
        spans = board.systems[name].spans
        assert list(
            zip(spans.starts, spans.ends, (spans.names[n] for n in spans.types), strict=True)
        ) == [
            (origin + start, origin + end, label)
            for origin, tags in zip(board.gold.bounds, output, strict=False)
            for start, end, label in find_spans(tags)
        ]
