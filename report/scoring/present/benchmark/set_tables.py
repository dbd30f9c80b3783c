"""The tables of one set in a benchmark's report, and of the means, from their plain results."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from report.handout.model import Cell, Table, ToneCell
from report.language.formats import Language
from report.language.numbers import Printed
from report.output.results import Results
from report.scoring.present.benchmark.tables import baseline_cell, is_best, metric_title, name_cell
from report.scoring.present.tables import interval_text, p_text
from report.scoring.present.terms import SYSTEM, baseline_heading, with_deviation
from report.scoring.present.verdicts import compared_system
from report.scoring.score.estimates import Estimate
from report.scoring.score.metrics import METRICS, metric_name

_FEW_SYSTEMS = 4

Pair = tuple[str, str]


def scores_table(
    part: Results, names: Mapping[str, str], metrics: Sequence[str], language: Language
) -> Table:
    """Return a set's scores with their intervals, or the means, for the systems in `names`."""

    def cell(system: str, metric: str) -> Cell:
        entry = part["systems"][system][metric]
        if entry["score"] is None:
            return Cell(None)
        return Cell(
            with_deviation(entry["score"], entry.get("sd"), language),
            best=is_best(part, system, metric),
            note=_interval(entry, language.score, language),
        )

    rows = [[name_cell(label), *(cell(name, m) for m in metrics)] for name, label in names.items()]
    heading = ToneCell(baseline_heading(part["systems"], language), "quiet")
    rows.append([heading, *(baseline_cell(part, metric, language) for metric in metrics)])
    return Table([SYSTEM, *map(_heading, metrics)], rows)


def pairs_to_show(part: Results, shown: Sequence[str]) -> list[Pair]:
    """Return the planned pairs; else all pairs of a few systems, or the best against the rest."""
    first = compared_system(part)
    if first is None and len(shown) <= _FEW_SYSTEMS:
        return list(combinations(shown, 2))
    first = shown[0] if first is None else first
    return [(first, other) for other in shown if other != first]


def gaps_table(
    part: Results, pairs: Sequence[Pair], names: Mapping[str, str], language: Language
) -> Table:
    """Return each pair's gap on the metric that leads the set, with its adjusted p-value."""
    lead = part["metric"]
    gaps = {tuple(gap["systems"]): gap for gap in part["comparisons"] if gap["metric"] == lead}
    rows: list[list[object]] = []
    for first, second in pairs:
        gap = gaps.get((first, second)) or _turned_round(gaps[second, first])
        pair, size = f"{names[first]} − {names[second]}", language.signed(gap["difference"])
        if gap["interval"] is None:
            rows.append([name_cell(pair), size])
            continue
        tone = "" if gap["clear"] else "quiet"
        size = size if gap["clear"] else Printed(f"≈ {size}")
        interval = _interval(gap, language.signed, language)
        p = ToneCell(p_text(gap["p_holm"], language), tone)
        rows.append([name_cell(pair), ToneCell(size, tone, note=interval), p])
    header = [language.pick(tr="Fark", en="Difference"), metric_title(lead), "p"]
    return Table(header[: len(rows[0])], rows)


def _turned_round(gap: Results) -> Results:
    interval = gap["interval"] and [-end for end in reversed(gap["interval"])]
    return {**gap, "difference": -gap["difference"], "interval": interval}


def _interval(entry: Results, write: Callable[[float], str], language: Language) -> str | None:
    ends = entry["interval"] and tuple(entry["interval"])
    return interval_text(Estimate(0, ends), write, language)


def _heading(metric: str) -> object:
    return metric_name(metric) if metric in METRICS else name_cell(metric)
