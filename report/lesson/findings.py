"""Everything that is computed for the lesson, once, whatever is then made of it."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from report.lesson.experiment.generator import gold_tags
from report.lesson.experiment.run import Experiment, run_experiment
from report.lesson.redraws import Draw, redraws_record, start_redraws
from report.lesson.settings import Lesson, experiment_settings
from report.lesson.thresholds import Sweep, sweep_thresholds
from report.scoring.corpus import Corpus
from report.scoring.read.lists import from_lists
from report.scoring.read.naming import Naming
from report.scoring.score.counts import Majority
from report.scoring.score.definitions import OUTSIDE, Tags, find_spans
from report.scoring.score.scoreboard import Scoreboard
from report.support.functions import OwnFunction

_LONGEST_EXAMPLE = 8


@dataclass(frozen=True)
class Findings:
    lesson: Lesson
    run: Experiment
    board: Scoreboard
    draws: list[Draw]
    example: int  # a place among the held-out notes
    sweeps: dict[str, Sweep]  # of A and B

    @cached_property
    def redraws(self) -> dict[str, Any]:
        return redraws_record(self.draws, self.run.scores)


def find(lesson: Lesson) -> Findings:
    draws = start_redraws(lesson)
    settings = experiment_settings(lesson)
    run = run_experiment(settings)
    board = score_outputs(run, run.outputs)
    sweeps = sweep_thresholds(run, settings)
    importlib.import_module("report.prose.editions")  # slow, so done while the redraws run
    return Findings(lesson, run, board, list(draws), _example(run), sweeps)


def score_outputs(
    run: Experiment,
    outputs: Mapping[str, Sequence[Tags]],
    metrics: Mapping[str, OwnFunction] | None = None,
    note_name: Callable[[int], str] = str,
) -> Scoreboard:
    """Score outputs for the held-out notes on the four metrics, and on any of a student's own."""
    gold = from_lists("gold", run.gold.tags, run.gold.words, run.gold.classes)
    corpus = Corpus(gold, naming=Naming([OUTSIDE]))  # so no class is suspected of meaning outside
    for key, output in outputs.items():
        corpus.add_system(key, from_lists(key, output))
    words = [note.words for note in run.training]
    corpus.add_training(from_lists("train", map(gold_tags, run.training), words))
    label, note_class = run.model.majority_label, run.model.majority_class
    majority = Majority(tag=label, document_class=note_class, span_type=note_class)
    return corpus.score(majority, metrics=metrics, document_name=note_name).judged_by_intervals()


def _example(run: Experiment) -> int:
    """The first short note on which the systems differ most, best one where B splits a span."""

    def interest(index: int) -> tuple[bool, int, bool, bool]:
        gold, outputs = run.gold.tags[index], {k: o[index] for k, o in run.outputs.items()}
        _, end, label = run.gold.spans[index][0]
        pieces = sum(start < end and name == label for start, _, name in find_spans(outputs["B"]))
        different = len(set(map(tuple, outputs.values())))
        return len(gold) <= _LONGEST_EXAMPLE, different, pieces > 1, outputs["A"] == gold

    return max(range(len(run.held_out)), key=interest)
