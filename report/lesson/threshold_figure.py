"""The figure of A's and B's scores as their thresholds run from 0 to 1."""

from itertools import pairwise

from report.language.formats import Language
from report.lesson.findings import Findings
from report.lesson.thresholds import Sweep
from report.render.canvas import Canvas, Point, Scale, linear, narrow_and_wide
from report.render.palette import BLUE, INK, MUTED, ORANGE, RULE

_LEFT, _GUTTER = 20, 14  # for the scores' numbers, and between two panels
_HEADING, _FOOT = 29, 19  # above and below a panel


@narrow_and_wide
def thresholds_figure(canvas: Canvas, findings: Findings, language: Language) -> None:
    """Draw a panel for each system and metric. In one, the lines and baselines would tangle."""
    columns, height = (2, 72) if canvas.is_narrow else (4, 84)
    width = (canvas.width - _LEFT - 4 - _GUTTER * (columns - 1)) / columns
    top = _key(canvas, language)
    for system, sweep in findings.sweeps.items():
        chosen = language.number(sweep.chosen)
        words = language.pick(tr=f"seçilen eşik {chosen}", en=f"chosen threshold {chosen}")
        title = language.pick(tr=f"{system} sistemi", en=f"System {system}")
        canvas.line((0, top + 3), (canvas.width, top + 3), colour=RULE, weight=0.5)
        canvas.text(0, top + 13, title, "start", bold=True)
        canvas.text(canvas.width, top + 13, words, "end", colour=MUTED)
        top += 22
        for index, metric in enumerate(sweep.scores[0]):
            row, column = divmod(index, columns)
            left = _LEFT + column * (width + _GUTTER)
            bottom = top + row * (_HEADING + height + _FOOT) + _HEADING + height
            across, up = linear(0, 1, left, left + width), linear(0, 1, bottom, bottom - height)
            result = findings.board.metrics[metric]
            _frame(canvas, result.baseline, across, up, language, numbers_scores=column == 0)
            _steps(canvas, sweep, metric, across, up)
            canvas.text(left, up(1) - 23, language.show(result.metric.name), "start", bold=True)
            _marked_scores(canvas, sweep, metric, across, up, language)
        top = bottom + _FOOT
    axis = language.pick(
        tr="Yatay eksen: eşik. Dikey eksen: skor.", en="Across: the threshold. Up: the score."
    )
    canvas.text((_LEFT + canvas.width - 4) / 2, top + 3, axis, colour=MUTED)


def _key(canvas: Canvas, language: Language) -> float:
    """Draw what the marks mean, and return where the key ends."""
    words = language.pick(
        tr=["Eşik 0 iken skor", "Seçilen eşikte skor", "Seçilenden yüksek", "Taban ve altı"],
        en=[
            "Score at threshold 0",
            "At the chosen threshold",
            "Higher than chosen",
            "Baseline and below",
        ],
    )
    at_zero, at_chosen, higher, baseline = canvas.key(words, 2 if canvas.is_narrow else 4)
    canvas.diamond(at_zero[0] + 5, at_zero[1], INK)
    canvas.dot(at_chosen[0] + 5, at_chosen[1], INK)
    canvas.box(higher[0], higher[1] - 4, 10, 8, ORANGE)
    x, y = baseline
    canvas.hatch(x, y - 4, 10, 8)
    canvas.line((x, y - 4), (x + 10, y - 4), weight=0.8)
    return y + 8


def _frame(
    canvas: Canvas,
    baseline: float,
    across: Scale,
    up: Scale,
    language: Language,
    *,
    numbers_scores: bool,
) -> None:
    """Draw a panel's axes and its baseline."""
    left, right, bottom, top = across(0), across(1), up(0), up(1)
    canvas.hatch(left, up(baseline), right - left, bottom - up(baseline))
    canvas.line((left, top), (left, bottom), (right, bottom), colour=MUTED, weight=0.6)
    canvas.line((left, up(baseline)), (right, up(baseline)), weight=0.8)
    for tick in (0, 0.5, 1):
        x, y = across(tick), up(tick)
        canvas.line((x, bottom), (x, bottom + 3), colour=MUTED, weight=0.6)
        canvas.text(x, bottom + 10, language.number(tick), colour=MUTED)
        canvas.line((left - 3, y), (left, y), colour=MUTED, weight=0.6)
        if numbers_scores:
            canvas.text(left - 6, y, language.number(tick), "end", colour=MUTED)


def _steps(canvas: Canvas, sweep: Sweep, metric: str, across: Scale, up: Scale) -> None:
    """Draw the score's steps, and fill the room by which they pass the chosen threshold's."""
    corners: list[Point] = []
    for (start, end), scores in zip(pairwise([*sweep.starts, 1]), sweep.scores, strict=True):
        y = up(float(scores[metric]))
        corners += [(across(start), y), (across(end), y)]
    level = up(float(sweep.at(sweep.chosen)[metric]))
    higher = [(x, min(y, level)) for x, y in corners]
    canvas.shape((across(0), level), *higher, (across(1), level), fill=ORANGE)
    canvas.line(*corners, colour=BLUE, weight=1.3)


def _marked_scores(
    canvas: Canvas, sweep: Sweep, metric: str, across: Scale, up: Scale, language: Language
) -> None:
    """Mark the scores at 0 and at the chosen threshold, and give their numbers above the panel."""
    at_zero, at_chosen = (float(sweep.at(threshold)[metric]) for threshold in (0, sweep.chosen))
    left, x, y = across(0), across(sweep.chosen), up(1) - 11
    canvas.line((x, up(0)), (x, up(at_chosen)), weight=0.7, dashes="2 1.5")
    canvas.diamond(left, up(at_zero), INK)
    canvas.dot(x, up(at_chosen), INK)
    canvas.diamond(left + 4, y, INK)
    canvas.text(left + 11, y, language.score(at_zero), "start")
    canvas.dot(left + 52, y, INK)
    canvas.text(left + 58, y, language.score(at_chosen), "start")
