"""The tables of one set in a benchmark's report, and of the means, from their plain results."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from report.handout.model import Cell, Table, ToneCell
from report.language.formats import Language
from report.language.numbers import Printed
from report.output.results import Results
from report.scoring.present.benchmark.tables import baseline_cell, is_best, name_cell
from report.scoring.present.selection import MOST_COMPARED
from report.scoring.present.tables import interval_text, p_text
from report.scoring.present.terms import SYSTEM, baseline_heading, with_deviation
from report.scoring.present.verdicts import compared_system
from report.scoring.score.estimates import Estimate
from report.scoring.score.metrics import METRICS, metric_name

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
    """Return the planned pairs, or else those among the best few systems."""
    compare = compared_system(part)
    if compare is None:
        return list(combinations(shown[:MOST_COMPARED], 2))
    return [(compare, other) for other in shown if other != compare]


def gaps_table(
    part: Results,
    pairs: Sequence[Pair],
    names: Mapping[str, str],
    metrics: Sequence[str],
    language: Language,
) -> Table:
    """Return each pair's gaps, and its adjusted p-value on the metric that leads the set."""
    gaps = {(gap["metric"], *gap["systems"]): gap for gap in part["comparisons"]}

    def gap_of(metric: str, first: str, second: str) -> Results | None:
        if reverse := gaps.get((metric, second, first)):
            interval = reverse["interval"] and [-end for end in reversed(reverse["interval"])]
            return {**reverse, "difference": -reverse["difference"], "interval": interval}
        return gaps.get((metric, first, second))

    def gap_cell(gap: Results | None) -> Cell:
        if gap is None:
            return Cell(None)
        size, note = language.signed(gap["difference"]), _interval(gap, language.signed, language)
        if gap["interval"] is None or gap["clear"]:
            return Cell(size, note=note)
        return ToneCell(Printed(f"≈ {size}"), "quiet", note=note)

    def p_cell(gap: Results | None) -> Cell:
        if gap is None or gap["p_holm"] is None:
            return Cell(None)
        return ToneCell(p_text(gap["p_holm"], language), "" if gap["clear"] else "quiet")

    header = [language.pick(tr="Fark", en="Difference"), *map(_heading, metrics)]
    rows: list[list[Cell]] = [
        [name_cell(f"{names[a]} − {names[b]}"), *(gap_cell(gap_of(m, a, b)) for m in metrics)]
        for a, b in pairs
    ]
    if (lead := part["metric"]) in metrics and any(gap["interval"] for gap in gaps.values()):
        header.append(f"p ({language.show(metric_name(lead))})")
        for row, pair in zip(rows, pairs, strict=True):
            row.append(p_cell(gap_of(lead, *pair)))
    return Table(header, rows)


def _interval(entry: Results, write: Callable[[float], str], language: Language) -> str | None:
    ends = entry["interval"] and tuple(entry["interval"])
    return interval_text(Estimate(0, ends), write, language)


def _heading(metric: str) -> object:
    return metric_name(metric) if metric in METRICS else name_cell(metric)
