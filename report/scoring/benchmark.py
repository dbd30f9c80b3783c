"""Several test sets, each scored by itself, for one report."""

import copy
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from report.output.results import Results, stamped
from report.scoring.evaluation import Evaluation
from report.scoring.present.benchmark.record import benchmark_record
from report.scoring.read.limits import MAX_SETS, MAX_SYSTEMS
from report.scoring.score.metrics import DEFAULT_METRIC
from report.scoring.score.scoreboard import Standings
from report.support.errors import InputError
from report.support.text import quoted


class Benchmark:
    """Evaluations of several test sets, by name. Shown by `write_report`.

    It keeps each one's results and not its data, so the evaluations may be dropped.
    """

    def __init__(self, sets: Mapping[str, Evaluation]) -> None:
        if not isinstance(sets, Mapping) or not sets:
            raise InputError(
                'Benchmark takes evaluations by name, as in Benchmark({"news": evaluate(…)}).'
            )
        if len(sets) > MAX_SETS:
            raise InputError(f"A benchmark has at most {MAX_SETS} sets, and this has {len(sets)}.")
        results: dict[str, Results] = {}
        self._boards: dict[str, Standings] = {}
        for given, evaluation in sets.items():
            name = unicodedata.normalize("NFC", str(given))
            if not name.strip() or name in results:
                raise InputError(f"Each set needs a name of its own, and {quoted(name)} is none.")
            if not isinstance(evaluation, Evaluation):
                raise InputError(
                    f"The set {quoted(name)} must be what evaluate() returns, not a value of the "
                    f"type {type(evaluation).__name__}."
                )
            results[name] = set_results(evaluation)
            self._boards[name] = evaluation._board.for_a_paper()
        require_few_systems(name for own in results.values() for name in own["systems"])
        self._record = benchmark_record(results)

    @property
    def scores(self) -> dict[str, dict[str, float | None]]:
        """The means over the sets, by system and then by metric. None if a set lacks the score."""
        return {
            name: {metric: entry["score"] for metric, entry in system.items()}
            for name, system in self._record["systems"].items()
        }

    @property
    def baselines(self) -> dict[str, float | None]:
        """The baselines' means over the sets, by metric."""
        return dict(self._record["baselines"])

    def to_dict(self) -> dict[str, Any]:
        """Every result, with the keys that `results.json` has."""
        return copy.deepcopy(self._record)

    def __repr__(self) -> str:
        return f"<Benchmark sets={list(self._record['sets'])} scores={self.scores}>"


def set_results(
    evaluation: Evaluation, metric: str = DEFAULT_METRIC, title: str | None = None
) -> Results:
    """Return all that `results.json` would hold if this set were scored alone.

    Where the metric that should lead is undefined, the default one leads.
    """
    lead = metric if evaluation.rankings[metric] else DEFAULT_METRIC
    head = {"kind": "score", "title": title, "metric": lead}
    return stamped({**head, **evaluation.to_dict(), "claims": {}})


def require_few_systems(names: Iterable[str]) -> None:
    if (count := len(set(names))) > MAX_SYSTEMS:
        raise InputError(
            f"One report takes at most {MAX_SYSTEMS} systems, and the sets have {count} different "
            "names. Give a system the same name in each set."
        )
