"""The whole experiment again on fresh corpora, to see which findings are luck."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from report.lesson.experiment.printout import PRINTED_SYSTEMS
from report.lesson.experiment.run import Scores, Settings, run_experiment
from report.lesson.settings import Lesson, experiment_settings
from report.scoring.score.definitions import METRICS, ranking
from report.support.helpers import helped_map
from report.support.terminal import progress

Draw = dict[str, Scores]  # by metric, then by system

_NOTES_A_JOB = 40_000


def start_redraws(lesson: Lesson) -> Iterator[Draw]:
    """Return the redraws, on which any spare processes start at once."""
    settings = [experiment_settings(lesson, number) for number in range(1, lesson.draws + 1)]
    size = max(_NOTES_A_JOB // lesson.notes, 1)
    batches = helped_map(_scores, [settings[n : n + size] for n in range(0, lesson.draws, size)])

    def draws() -> Iterator[Draw]:
        for done, draw in enumerate(chain.from_iterable(batches), 1):
            progress(f"Redrawing the corpus: {done} of {lesson.draws}")
            yield draw

    return draws()


def _scores(batch: list[Settings]) -> list[Draw]:
    return [run_experiment(settings).scores for settings in batch]


def winners(draw: Draw) -> dict[str, list[str]]:
    return {metric: ranking(draw[metric])[0] for metric in METRICS}


def has_four_winners(draw: Draw) -> bool:
    firsts = [name for tier in winners(draw).values() for name in tier]
    return sorted(firsts) == list(PRINTED_SYSTEMS)


def champions(draw: Draw) -> list[str]:
    """The systems that are first, alone or not, on every metric."""
    tiers = winners(draw).values()
    return [name for name in PRINTED_SYSTEMS if all(name in tier for tier in tiers)]


def redraws_record(draws: list[Draw], original: Draw) -> dict[str, Any]:
    firsts = [winners(draw) for draw in draws]
    return {
        "count": len(draws),
        "four_winners": sum(map(has_four_winners, draws)),
        "no_champion": sum(not champions(draw) for draw in draws),
        "wins": {
            m: {name: sum(first[m] == [name] for first in firsts) for name in PRINTED_SYSTEMS}
            for m in METRICS
        },
        "ties": {m: sum(len(first[m]) > 1 for first in firsts) for m in METRICS},
        "same_ranking": {
            m: sum(ranking(draw[m]) == ranking(original[m]) for draw in draws) for m in METRICS
        },
    }


def token_gap(draw: Draw) -> float:
    return float(draw["token"]["B"] - draw["token"]["A"])
