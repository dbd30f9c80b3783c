"""A benchmark as plain data: each set's own results, and the unweighted means over the sets."""

import statistics
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from report.output.results import Results
from report.scoring.score.definitions import ranking
from report.scoring.score.spans import MEASURES

# Means that agree in this many decimals tie. Further ones are the noise of floating point.
_DECIMALS_OF_A_TIE = 12


def benchmark_record(sets: Mapping[str, Results]) -> Results:
    """Return the means over some sets' results, and those results under `sets`.

    A mean is None unless every set has the value. Means are not tested, so they have no interval
    and no verdict.
    """
    parts = list(sets.values())
    names = list(dict.fromkeys(name for part in parts for name in part["systems"]))
    metrics = list(dict.fromkeys(metric for part in parts for metric in part["baselines"]))
    baselines = {m: _mean(part["baselines"].get(m) for part in parts) for m in metrics}
    systems = {
        name: _system([part["systems"].get(name, {}) for part in parts], baselines)
        for name in names
    }
    missing = {name: [s for s in sets if name not in sets[s]["systems"]] for name in names}
    return {
        "baselines": baselines,
        "systems": systems,
        "missing": {name: lacking for name, lacking in missing.items() if lacking},
        "rankings": {metric: _tiers(systems, metric) for metric in metrics},
        "sets": dict(sets),
    }


def _system(in_each_set: Sequence[Results], baselines: Mapping[str, float | None]) -> Results:
    def mean_of(*keys: str) -> float | None:
        return _mean(_value_at(system, keys) for system in in_each_set)

    record: Results = {}
    for metric in baselines:
        difference, margin = mean_of(metric, "over_baseline", "difference"), None
        if difference is not None:
            margin = {"difference": difference, "interval": None, "clear": None}
        score = mean_of(metric, "score")
        record[metric] = {"score": score, "interval": None, "over_baseline": margin}
    record["entity"] |= {measure: mean_of("entity", measure) for measure in MEASURES}
    record["entity"]["macro"] = {m: mean_of("entity", "macro", m) for m in MEASURES}
    return record


def _value_at(record: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        record = None if record is None else record.get(key)
    return record


def _mean(values: Iterable[float | None]) -> float | None:
    given = list(values)
    defined = [value for value in given if value is not None]
    return statistics.mean(defined) if len(defined) == len(given) else None


def _tiers(systems: Mapping[str, Results], metric: str) -> list[list[str]]:
    means = {name: system[metric]["score"] for name, system in systems.items()}
    defined = {name: Fraction(mean) for name, mean in means.items() if mean is not None}
    return ranking({name: round(mean, _DECIMALS_OF_A_TIE) for name, mean in defined.items()})
