"""`tables/main.tex` of one test set, and the marks for significance."""

import math
from collections.abc import Sequence

from report.handout.model import Cell, Table, ToneCell
from report.language.formats import Language
from report.render.tex.tables import AHEAD, BEHIND, Float
from report.scoring.present import captions
from report.scoring.present.breakdowns import MEASURE_NAMES
from report.scoring.present.paper.scored_set import ScoredSet
from report.scoring.present.terms import SYSTEM, with_deviation
from report.scoring.score.estimates import mean_and_deviation
from report.scoring.score.metrics import DEFAULT_METRIC, LEVEL
from report.scoring.score.scoreboard import Standings


def main_table(scored: ScoredSet, language: Language) -> Float:
    """Return every system's precision, recall and F1, and the leading metric if it is another."""
    board, pick = scored.board, language.pick
    systems = board.metrics[scored.lead].ranked
    metrics = list(dict.fromkeys([DEFAULT_METRIC, scored.lead]))
    columns = [_measure(board, name, systems, language) for name in ("precision", "recall")]
    columns += [[_marked_score(board, m, name, language) for name in systems] for m in metrics]
    header = [SYSTEM, *MEASURE_NAMES, *(board.all_metrics[m].title for m in metrics[1:])]

    caption = pick(
        tr="Varlık düzeyinde kesinlik, duyarlılık ve F1", en="Entity precision, recall and F1"
    )
    for metric in (board.all_metrics[key] for key in metrics[1:]):
        caption += pick(tr=f" ile {metric.title['tr'].lower()}", en=f", and {metric.english_noun}")
    caption += " (%)." if language.in_percent else "."
    if len(systems) > 1:
        caption += best_in_bold(language)
    caption += language.show(captions.means(board, systems))
    if scored.is_tested:
        noun = pick(tr="F1 skorunu", en="an F1") if len(metrics) == 1 else None
        caption += marks_explained(board.compare, noun, language)
        pairs, unit = len(board.metrics[scored.lead].gaps), language.show(scored.unit)
        level = language.number(LEVEL, 2)
        caption += pick(
            tr=f" ({unit}ler üzerinde eşli test, p\xa0<\xa0{level}",
            en=f" (paired test over {unit}s, p\xa0<\xa0{level}",
        )
        if pairs > 1:
            count = language.count(pairs)
            caption += pick(
                tr=f"; {count} çift için Holm düzeltmesiyle",
                en=f" after Holm’s adjustment for {count} pairs",
            )
        caption += ")."
        if board.compare is not None and len(systems) > 2:
            caption += others_untested(language)
    return Float(Table(header, list(zip(systems, *columns, strict=True))), caption)


def best_in_bold(language: Language) -> str:
    return language.pick(tr=" En iyi değerler koyu yazılmıştır.", en=" The best is in bold.")


def others_untested(language: Language) -> str:
    return language.pick(tr=" Öbür çiftler test edilmemiştir.", en=" No other pair was tested.")


def mark(board: Standings, metric: str, system: str) -> str:
    """Return how a system stands to the one that `--compare` names, or else to all the best."""
    result = board.metrics[metric]
    rivals = result.winners if board.compare is None else [board.compare]
    if system in rivals:
        return ""
    gaps = [result.gap(system, rival) for rival in rivals]
    if not all(gap.clear for gap in gaps):
        return ""
    return AHEAD if gaps[0].value > 0 else BEHIND


def marks_explained(compare: str | None, noun: str | None, language: Language) -> str:
    """Return the sentence that explains `mark`, without its full stop."""
    noun = noun or language.pick(tr="skoru", en="a score")
    if compare is None:
        return language.pick(
            tr=f" {BEHIND} işareti, en iyisinden anlamlı ölçüde düşük olan {noun} gösterir",
            en=f" The sign {BEHIND} marks {noun} that is significantly below the best",
        )
    return language.pick(
        tr=f" {BEHIND} işareti, {compare} sistemininkinden anlamlı ölçüde düşük, {AHEAD} ise "
        f"anlamlı ölçüde yüksek olan {noun} gösterir",
        en=f" The sign {BEHIND} marks {noun} that is significantly below that of {compare}, and "
        f"{AHEAD} one that is significantly above it",
    )


def _marked_score(board: Standings, metric: str, system: str, language: Language) -> Cell:
    result = board.metrics[metric]
    text = with_deviation(result.scores[system].value, result.runs[system].sd, language)
    is_best = len(result.ranked) > 1 and system in result.winners
    return ToneCell(text, mark(board, metric, system), best=is_best)


def _measure(
    board: Standings, measure: str, systems: Sequence[str], language: Language
) -> list[Cell]:
    """Return the column of precision or of recall."""
    runs = ([getattr(run.micro, measure) for run in board.analyses[name]] for name in systems)
    values = list(map(mean_and_deviation, runs))
    best = max((mean for mean, _ in values if mean is not None), default=0)

    def cell(mean: float | None, sd: float | None) -> Cell:
        if mean is None:
            return Cell(None)
        is_best = len(systems) > 1 and math.isclose(mean, best, rel_tol=1e-12)
        return Cell(with_deviation(mean, sd, language), best=is_best)

    return [cell(*value) for value in values]
