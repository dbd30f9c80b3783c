"""A student's own taggers and metrics, run and scored beside the lesson's."""

from collections.abc import Callable
from functools import partial
from typing import Any

from report.lesson.experiment.generator import gold_tags
from report.lesson.experiment.run import Experiment
from report.lesson.findings import Findings, score_outputs
from report.lesson.wording import LABEL_NAMES, note_text
from report.scoring.score.definitions import Tags
from report.scoring.score.scoreboard import Scoreboard
from report.support.functions import OwnFunction, shown_result
from report.support.text import quoted

_KNOWN_TAGS = ", ".join(map(quoted, LABEL_NAMES))


def score_own(findings: Findings, shown: Callable[[str], str]) -> Scoreboard:
    """Score all the systems on all the metrics. `shown` gives a file as messages show it."""
    lesson, run = findings.lesson, findings.run
    outputs = dict(run.outputs)
    for name, learn in lesson.systems.items():
        outputs[name] = _output(run, OwnFunction(learn, f"the system {quoted(name)}", shown))
    metrics = {
        name: OwnFunction(function, f"the metric {quoted(name)}", shown)
        for name, function in lesson.metrics.items()
    }
    board = score_outputs(run, outputs, metrics, partial(_note_name, run))
    for name in metrics:
        if name not in board.metrics:
            raise metrics[name].mistake(
                "has no score: its second count is 0 on every note, for every system and baseline."
            )
    return board


def _output(run: Experiment, learn: OwnFunction) -> list[Tags]:
    """Train a system, and return its tags for the held-out notes. It gets lists of its own."""
    train = [(note.words, list(gold_tags(note))) for note in run.training]
    learned = learn.call(train, on=lambda: "the training notes")
    if not callable(learned):
        raise learn.mistake(
            f"returned {shown_result(learned)}. It must learn from the training notes, and return "
            "a function that takes one note's tokens and returns their tags."
        )
    tagger = learn.with_returned(learned)
    output = []
    for index, note in enumerate(run.held_out):
        note_name = partial(_note_name, run, index)
        tags = tagger.call(note.words, on=note_name)
        output.append(_checked(tags, len(note.words), tagger, note_name))
    return output


def _checked(tags: Any, tokens: int, tagger: OwnFunction, note_name: Callable[[], str]) -> Tags:
    if not isinstance(tags, list | tuple):
        raise tagger.mistake(
            f"returned {shown_result(tags)} for {note_name()}. It must return a list of tags, "
            "one for each token."
        )
    if len(tags) != tokens:
        count = f"{len(tags):,} tag" if len(tags) == 1 else f"{len(tags):,} tags"
        raise tagger.mistake(
            f"returned {count} for the {tokens} tokens of {note_name()}. Give each token one."
        )
    for tag in tags:
        if not isinstance(tag, str) or tag not in LABEL_NAMES:
            raise tagger.mistake(
                f"returned the unknown tag {shown_result(tag)} for {note_name()}. "
                f"The tags are {_KNOWN_TAGS}."
            )
    return list(map(str, tags))


def _note_name(run: Experiment, index: int) -> str:
    """Return a held-out note's number, as the lesson and `olcut export` count, and its text."""
    return f'note {len(run.training) + index} ("{note_text(run.held_out[index])}")'
