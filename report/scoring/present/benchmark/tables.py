"""A benchmark's tables: one across its sets, the means, and each set's own."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from report.handout.model import LONG_NAME, Cell, Table, ToneCell
from report.language.formats import Language
from report.output.blocks import unique_labels
from report.output.results import Results
from report.scoring.present.selection import shown_systems
from report.scoring.present.terms import SYSTEM, baseline_heading, unlike
from report.scoring.present.verdicts import compared_system
from report.scoring.score.metrics import METRICS, metric_name

MISSING = {"tr": "eksik", "en": "missing"}
TEST_SET = {"tr": "Sınama kümesi", "en": "Test set"}
MEAN = {"tr": "Ortalama", "en": "Mean"}
MEAN_OF_SETS = {"tr": "Kümelerin ortalaması", "en": "Mean of the sets"}
# Up to this many sets stand side by side, as a paper has them.
_FEW_SETS = 4
# As many columns of scores as a page holds in legible type.
_MOST_COLUMNS = 11


def leading_metrics(results: Results) -> list[str]:
    """Return the benchmark's leading metric, and any other that leads one of its sets."""
    own = (part["metric"] for part in results["sets"].values())
    return list(dict.fromkeys([results["metric"], *own]))


def ranked_systems(results: Results, metric: str) -> list[str]:
    """Return the systems by their means. Those that have none follow, by their best place."""
    with_mean = [name for tier in results["rankings"][metric] for name in tier]
    best_place: dict[str, float] = dict.fromkeys(results["systems"], math.inf)
    for part in results["sets"].values():
        for place, tier in enumerate(part["rankings"].get(metric, ())):
            best_place |= {name: min(place, best_place[name]) for name in tier}
    return list(dict.fromkeys([*with_mean, *sorted(best_place, key=best_place.__getitem__)]))


def systems_to_show(results: Results, metric: str) -> list[str]:
    """Return the best systems by their means, each set's winners, and any that was compared."""
    parts = results["sets"].values()
    winners = [tiers[0] for part in parts if (tiers := part["rankings"].get(metric))]
    compared = [[name] for name in map(compared_system, parts) if name is not None]
    return shown_systems(ranked_systems(results, metric), [*winners, *compared])


def across_sets(results: Results, metric: str, systems: Sequence[str], language: Language) -> Table:
    """Return one metric's scores: a row a system, then the baseline; a column a set, then the mean.

    A system that a set lacks is shown as missing, and a score that is undefined as a dash.
    """
    sets, names = unique_labels(results["sets"]), unique_labels(results["systems"])
    columns = [*results["sets"].values(), results]
    rows: list[list[object]] = [
        [name_cell(names[name]), *(score_cell(part, name, metric, language) for part in columns)]
        for name in systems
    ]
    floors = (baseline_cell(part, metric, language) for part in columns)
    rows.append([ToneCell(baseline_heading(names, language), "quiet"), *floors])
    mean = ToneCell(unlike(sets, language, MEAN, MEAN_OF_SETS), "total")
    return Table([SYSTEM, *map(name_cell, sets.values()), mean], rows)


def fitted(across: Table) -> list[Table]:
    """Return the table across the sets as a page can hold it.

    Many sets run down the page, unless the systems are more still. What is too wide even so is
    continued in further tables.
    """
    sets, systems = len(across.header) - 2, len(across.rows) - 1
    if sets > max(_FEW_SETS, systems):
        header, *rows = zip(across.header, *across.rows, strict=True)
        across = Table([TEST_SET, *header[1:]], rows)
    columns = len(across.header) - 1
    size = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    return [
        Table(
            [across.header[0], *across.header[start : start + size]],
            [[row[0], *row[start : start + size]] for row in across.rows],
        )
        for start in range(1, columns + 1, size)
    ]


def score_cell(part: Results, system: str, metric: str, language: Language) -> Cell:
    """Return a system's score in one set, or its mean, with any deviation of its runs below it."""
    if system not in part["systems"]:
        return ToneCell(MISSING, "quiet")
    entry = part["systems"][system].get(metric, {})
    if entry.get("score") is None:
        return Cell(None)
    deviation = None if entry.get("sd") is None else f"±\xa0{language.score(entry['sd'])}"
    return Cell(language.score(entry["score"]), best=is_best(part, system, metric), note=deviation)


def baseline_cell(part: Results, metric: str, language: Language) -> Cell:
    baseline = part["baselines"].get(metric)
    return ToneCell(None if baseline is None else language.score(baseline), "quiet")


def is_best(part: Results, system: str, metric: str) -> bool:
    """Return whether a system is first, and has a rival."""
    tiers = part["rankings"][metric]
    return sum(map(len, tiers)) > 1 and system in tiers[0]


def name_cell(name: Any) -> Cell:
    """Return a heading that a user chose, which may be one long word."""
    return ToneCell(name, LONG_NAME)


def metric_title(metric: str) -> Mapping[str, str]:
    return METRICS[metric].title if metric in METRICS else metric_name(metric)
