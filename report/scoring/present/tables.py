"""Tables of a scoreboard. `names` maps the systems to show, in order, to their row headings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from report.handout.model import LONG_NAME, Cell, Table, ToneCell
from report.language.formats import Language
from report.language.numbers import Printed
from report.scoring.present.cells import count_cell, system_names
from report.scoring.present.terms import (
    BASELINE,
    ERROR_NAMES,
    GOLD,
    METRIC,
    SYSTEM,
    baseline_heading,
    gold_heading,
    with_deviation,
)
from report.scoring.score.definitions import OUTSIDE
from report.scoring.score.estimates import Estimate
from report.scoring.score.metrics import METRICS, Metric
from report.scoring.score.scoreboard import MetricResult, Scoreboard, Standings
from report.scoring.score.spans import ERROR_KINDS
from report.support.text import shortened

Names = Mapping[str, Any]
Pairs = Sequence[tuple[str, str]]
_SMALLEST_P = 0.0001


def scores_table(
    board: Standings, names: Names, language: Language, *, intervals: bool = False
) -> Table:
    def cell(name: str, result: MetricResult) -> Cell:
        estimate = result.scores[name]
        return Cell(
            with_deviation(estimate.value, result.runs[name].sd, language),
            best=len(board.analyses) > 1 and name in result.winners,
            note=interval_text(estimate, language.score, language) if intervals else None,
        )

    rows = [
        [heading, *_by_metric(board, lambda result, name=name: cell(name, result))]
        for name, heading in names.items()
    ]
    floors = _by_metric(board, lambda r: ToneCell(language.score(r.baseline), "quiet"))
    rows.append([ToneCell(baseline_heading(board.analyses, language), "quiet"), *floors])
    return Table([SYSTEM, *_metric_names(board)], rows)


def baselines_table(board: Standings, language: Language) -> Table:
    rows = [
        [
            _heading(result.metric, result.metric.title),
            result.metric.procedure,
            language.score(result.baseline),
            with_deviation(result.best, result.runs[result.winners[0]].sd, language),
            language.signed(result.margins[result.winners[0]].value),
        ]
        for result in board.metrics.values()
    ]
    procedure, best, margin = language.pick(
        tr=("Taban yordamı", "En iyi", "Fark"), en=("Baseline procedure", "Best", "Margin")
    )
    return Table([METRIC, procedure, BASELINE, best, margin], rows)


def gaps_table(board: Standings, pairs: Pairs, language: Language) -> Table:
    """Return each pair's gap: the first system's score less the second's."""

    def cell(gap: Estimate) -> Cell:
        note = interval_text(gap, language.signed, language)
        if gap.interval is None or gap.clear:
            return Cell(language.signed(gap.value), note=note)
        return ToneCell(Printed(f"≈ {language.signed(gap.value)}"), "quiet", note=note)

    return _pairs_table(board, pairs, cell, language)


def p_values_table(board: Standings, pairs: Pairs, language: Language) -> Table:
    def cell(gap: Estimate) -> Cell:
        if gap.p is None or gap.p_holm is None:
            return Cell(None)
        tone = "" if gap.clear else "quiet"
        return ToneCell(p_text(gap.p_holm, language), tone, note=p_text(gap.p, language))

    return _pairs_table(board, pairs, cell, language)


def _pairs_table(
    board: Standings, pairs: Pairs, cell: Callable[[Estimate], Cell], language: Language
) -> Table:
    names = system_names(board)
    rows = [
        [
            " − ".join(names[name] for name in pair),
            *_by_metric(board, lambda result, pair=pair: cell(result.gap(*pair))),
        ]
        for pair in pairs
    ]
    return Table([language.pick(tr="Fark", en="Difference"), *_metric_names(board)], rows)


def errors_table(board: Standings, systems: Sequence[str], language: Language) -> Table:
    def cells(name: str) -> Iterator[Cell]:
        runs = [(run.micro.predicted, *run.errors.values()) for run in board.analyses[name]]
        return (count_cell(counts, language) for counts in zip(*runs, strict=True))

    names = system_names(board)
    rows = [[names[name], *cells(name)] for name in systems]
    predicted = language.pick(tr="Önerilen aralık", en="Predicted spans")
    return Table([SYSTEM, predicted, *(ERROR_NAMES[kind] for kind in ERROR_KINDS)], rows)


def tokens_table(
    board: Scoreboard, tokens: range, systems: Sequence[str], tag_name: Callable[[str], str]
) -> Table:
    """Some of the corpus's tokens, under gold and each system."""
    words = board.gold.words.starting_at(tokens.start) if board.gold.words else None
    gold = board.gold.tagging.tags(tokens.start, tokens.stop)
    outputs = [board.systems[name].tags(tokens.start, tokens.stop) for name in systems]

    def cell(tag: str, right: str) -> Cell:
        if tag != right:
            return ToneCell(f"×\xa0{tag_name(tag)}", "wrong")
        return ToneCell(tag_name(tag), "quiet" if tag == OUTSIDE else "")

    rows = [
        [
            shortened(next(words)) if words else str(index + 1),
            *(cell(tags[index], right) for tags in (gold, *outputs)),
        ]
        for index, right in enumerate(gold)
    ]
    return Table([METRICS["token"].name, GOLD, *(system_names(board)[s] for s in systems)], rows)


def example_table(
    board: Scoreboard,
    tokens: range,
    systems: Sequence[str],
    tag_name: Callable[[str], str],
    language: Language,
) -> Table:
    table = tokens_table(board, tokens, systems, tag_name)
    first, _, *names = table.header
    return Table([first, gold_heading(systems, language), *names], table.rows)


def p_text(p: float, language: Language) -> Printed:
    digits = language.unscaled.score(max(p, _SMALLEST_P))
    return Printed(f"<\xa0{digits}") if p < _SMALLEST_P else digits


def interval_text(
    estimate: Estimate, write: Callable[[float], str], language: Language
) -> str | None:
    if estimate.interval is None:
        return None
    return "[" + language.pick(tr="; ", en=", ").join(map(write, estimate.interval)) + "]"


def _metric_names(board: Standings) -> list[object]:
    return [_heading(metric, metric.name) for metric in board.all_metrics.values()]


def _heading(metric: Metric, words: Mapping[str, str]) -> object:
    return ToneCell(words, LONG_NAME) if metric.is_own else words


def _by_metric(board: Standings, cell: Callable[..., Cell]) -> list[Cell | None]:
    return [cell(board.metrics[m]) if m in board.metrics else None for m in board.all_metrics]
