"""The section on a student's own taggers and metrics: its prose, values, tables and figure.

The build adds it to the lesson's prose, so that it is also in a copy that was made before it.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from report.handout.model import LONG_NAME, Cell, Handout, Table, ToneCell
from report.language.formats import LANGUAGES, Language
from report.lesson.settings import Lesson
from report.scoring.present import tables
from report.scoring.present.rankings_figure import rankings_figure
from report.scoring.present.selection import numbered_groups
from report.scoring.present.terms import METRIC
from report.scoring.score.metrics import PROCEDURES
from report.scoring.score.scoreboard import MetricResult, Scoreboard
from report.support.resources import TEMPLATES


def own_prose() -> dict[str, str]:
    """Return the section's source in each language."""
    folder = TEMPLATES / "lesson_own"
    return {code: (folder / f"{code}.md").read_text(encoding="utf-8") for code in LANGUAGES}


def own_handout(lesson: Lesson, board: Scoreboard) -> Handout:
    names, groups = list(board.systems), numbered_groups(board.all_metrics)
    values = {
        "count": len(names),
        "more_groups": list(groups)[1:],
        "systems": [
            {"name": name, "places": [_place(name, result) for result in board.metrics.values()]}
            for name in lesson.systems
        ],
        "metrics": [_verdict(name, board.metrics[name]) for name in lesson.metrics],
        "winners": [
            {"metric": result.metric.title, "names": result.winners}
            for result in board.metrics.values()
        ],
    }
    headings = {name: name for name in names}
    scores_tables = {
        f"your-scores{ending}": partial(
            tables.scores_table, board.with_columns(keys), headings, intervals=True
        )
        for ending, keys in groups.items()
    }
    return Handout(
        values={"your_own": values},
        tables={
            **scores_tables,
            "your-baselines": partial(_procedures_table, board, list(lesson.metrics)),
        },
        figures={"your-rankings": partial(rankings_figure, board, names)},
    )


def _place(system: str, result: MetricResult) -> dict[str, Any]:
    """Return where a system stands on one metric. Systems that tie share the best place."""
    tier = next(tier for tier in result.ranking if system in tier)
    others = [name for name in result.ranked if name not in tier]
    return {
        "metric": result.metric.title,
        "score": result.scores[system].value,
        "place": result.ranked.index(tier[0]) + 1,
        "tied_with": [name for name in tier if name != system],
        "close_to": [name for name in others if _is_within_chance(result, system, name)],
        "baseline": result.baseline,
        "beats_baseline": result.margins[system].value > 0,
    }


def _is_within_chance(result: MetricResult, system: str, other: str) -> bool:
    gap = result.gap(system, other)
    return gap.interval is not None and not gap.clear


def _verdict(name: str, result: MetricResult) -> dict[str, Any]:
    """Return who wins an own metric, and who beats its baseline."""
    margin = result.margins[result.winners[0]]
    return {
        "name": name,
        "winners": result.winners,
        "best": result.best,
        "procedure": result.metric.procedure,
        "baseline": result.baseline,
        "above": [system for system in result.ranked if result.margins[system].value > 0],
        "margin": margin.value,
        "is_clear": margin.clear,
    }


def _procedures_table(board: Scoreboard, metrics: Sequence[str], language: Language) -> Table:
    def cell(key: str, name: str) -> Cell:
        metric = board.metrics[name].metric
        return Cell(language.score(metric.tried[key]), best=key == metric.procedure_key)

    rows = [
        [ToneCell(name, LONG_NAME), *(cell(key, name) for key in PROCEDURES)] for name in metrics
    ]
    return Table([METRIC, *PROCEDURES.values()], rows)
