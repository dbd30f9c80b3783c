"""Figures of a scoreboard. Position, pattern or a label repeats whatever colour says."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from report.language.formats import Language
from report.render.canvas import WHITE, Canvas, linear, narrow_and_wide
from report.render.lettering import LINE_HEIGHT, text_width
from report.render.palette import BLUE, GREY, INK, MUTED, ORANGE, SKY, VERMILION
from report.scoring.present.figure_labels import Labels, fitted, metric_headings, most_lines, widest
from report.scoring.present.terms import BASELINE, ERROR_NAMES
from report.scoring.score.scoreboard import MetricResult, Scoreboard

# The fill and the edge. Neighbours differ in lightness or by an edge too.
_ERROR_PAINTS = {
    "exact": (BLUE, "none"),
    "wrong_label": (ORANGE, "none"),
    "split": (INK, "none"),
    "wrong_boundary": (SKY, BLUE),
    "missed": (GREY, "none"),
    "spurious": (WHITE, VERMILION),
}
_GUTTER = 22  # between two panels
_MOST_ROWS = 44  # on a sheet of paper


@narrow_and_wide
def baselines_figure(
    canvas: Canvas, board: Scoreboard, systems: Sequence[str], language: Language
) -> None:
    """Draw a panel for each metric, in which each score is a line from the baseline."""
    columns = 1 if canvas.is_narrow else 2
    if columns == 2 and len(systems) * math.ceil(len(board.metrics) / 2) > _MOST_ROWS:
        columns = 3
    names = fitted(systems, 90, 1) if columns == 3 else _system_names(canvas, systems)
    left, row = widest(names) + 8, _row_height(names)
    width = (canvas.width - left - _GUTTER * (columns - 1)) / columns
    # On a phone a panel is alone in its row, so its heading can begin above the names.
    outdent = left if canvas.is_narrow else 0
    # A heading shares its last line with the baseline's number, unless the panel is too slim.
    heading_width, lift = outdent + width - text_width(_baseline_note(1, language)) - 8, 0
    if heading_width < 50:
        heading_width, lift = width, LINE_HEIGHT
    headings = metric_headings(board, heading_width, 3, language)

    keys, top = list(board.metrics), 0.0
    for first in range(0, len(keys), columns):
        beside = keys[first : first + columns]
        top += max(len(headings[key]) for key in beside) * LINE_HEIGHT + lift + 3
        ys = {name: top + 2 + row * (index + 0.5) for index, name in enumerate(systems)}
        bottom = top + 4 + row * len(systems)
        for name, y in ys.items():
            canvas.paragraph(left - 8, y, names[name], "end")
        for column, key in enumerate(beside):
            start, result = left + column * (width + _GUTTER), board.metrics[key]
            middle = top - 3 - lift - len(headings[key]) * LINE_HEIGHT / 2
            canvas.paragraph(start - outdent, middle, headings[key], "start", bold=True)
            note = _baseline_note(result.baseline, language)
            canvas.text(start + width, top - 3 - LINE_HEIGHT / 2, note, "end", colour=MUTED)
            _baseline_panel(canvas, result, ys, (start, start + width), (top, bottom), language)
        top = bottom + 24


def _baseline_note(baseline: float, language: Language) -> str:
    return f"{language.show(BASELINE).lower()} {language.score(baseline)}"


def _baseline_panel(
    canvas: Canvas,
    result: MetricResult,
    ys: dict[str, float],
    across: tuple[float, float],
    down: tuple[float, float],
    language: Language,
) -> None:
    """Draw one metric's scores at the heights `ys`, with their margins in a column beside them."""
    (start, right), (top, bottom) = across, down
    end = right - text_width(language.signed(1)) - 8
    scale = linear(0, 1, start, end)
    floor = scale(result.baseline)
    canvas.hatch(start, top, floor - start, bottom - top)
    canvas.line((start, bottom), (end, bottom), colour=MUTED, weight=0.6)
    canvas.line((floor, top), (floor, bottom))
    for tick in (0, 0.5, 1):
        x = scale(tick)
        canvas.line((x, bottom), (x, bottom + 3), colour=MUTED, weight=0.6)
        label = language.number(tick * 100 if language.in_percent else tick)
        canvas.text(x, bottom + 10, label, colour=MUTED)
    for name, y in ys.items():
        x, margin = scale(result.scores[name].value), result.margins[name].value
        colour = BLUE if margin > 0 else VERMILION
        canvas.line((floor, y), (x, y), colour=colour, weight=2)
        canvas.dot(x, y, colour, hollow=margin <= 0)
        canvas.text(right, y, language.signed(margin), "end")


@narrow_and_wide
def gaps_figure(canvas: Canvas, board: Scoreboard, language: Language, *, depth: int) -> None:
    """Draw the gap and its interval from each of a ranking's first `depth` places to the next."""
    pairs = {key: list(pairwise(result.ranked))[:depth] for key, result in board.metrics.items()}
    names = fitted(board.runs, canvas.width / 6, 1)
    labels = {
        (first, second): [f"{''.join(names[first])} − {''.join(names[second])}"]
        for group in pairs.values()
        for first, second in group
    }
    headings = metric_headings(board, canvas.width / 4.5, 3, language)
    left = widest(headings, bold=True) + 10 + max(text_width(text) for (text,) in labels.values())
    row, space = 13, 8
    heights = {key: row * max(len(pairs[key]), len(headings[key])) + space for key in pairs}
    gaps = [board.metrics[key].gaps[pair] for key, group in pairs.items() for pair in group]
    reach = [end for gap in gaps for end in (gap.value, *(gap.interval or ()))]
    bottom = sum(heights.values()) - space + 4
    scale = canvas.axis(reach, (left + 10, canvas.width), (0, bottom), language)

    top = 2.0
    for key, group in pairs.items():
        middle = top + (row + (len(headings[key]) - 1) * LINE_HEIGHT) / 2
        canvas.paragraph(0, middle, headings[key], "start", bold=True)
        for index, pair in enumerate(group):
            y, gap = top + row * (index + 0.5), board.metrics[key].gaps[pair]
            colour = BLUE if gap.clear else VERMILION
            canvas.paragraph(left, y, labels[pair], "end")
            if gap.interval:
                canvas.line(*((scale(end), y) for end in gap.interval), colour=colour, weight=2)
            canvas.dot(scale(gap.value), y, colour, hollow=not gap.clear)
        top += heights[key]


@narrow_and_wide
def span_errors_figure(
    canvas: Canvas, board: Scoreboard, systems: Sequence[str], language: Language
) -> None:
    """Draw what became of the gold spans under each system, and the spurious ones beyond them."""
    errors = {
        name: {k: fmean(run.errors[k] for run in board.analyses[name]) for k in _ERROR_PAINTS}
        for name in systems
    }
    names = _system_names(canvas, systems)
    left, row = widest(names) + 8, max(_row_height(names), 20)
    top = _error_key(canvas, language) + 6
    # With fewer than eight spans, the axis would count halves of one.
    longest = max(8, *(sum(counts.values()) for counts in errors.values()))
    down = (top, top + row * len(systems))
    scale = canvas.axis([longest], (left, canvas.width), down, language)
    for index, name in enumerate(systems):
        y, done = top + row * (index + 0.5), 0.0
        canvas.paragraph(left - 8, y, names[name], "end")
        for kind, count in errors[name].items():
            if count:
                canvas.box(scale(done), y - 6, scale(count) - scale(0), 12, *_ERROR_PAINTS[kind])
            done += count


def _error_key(canvas: Canvas, language: Language) -> float:
    """Draw what each paint means, and return where the key ends."""
    words = [language.show(ERROR_NAMES[kind]) for kind in _ERROR_PAINTS]
    places = canvas.key(words, 3 if canvas.is_narrow else 6)
    for (x, y), paint in zip(places, _ERROR_PAINTS.values(), strict=True):
        canvas.box(x, y - 4, 10, 8, *paint)
    return y + 6


def _system_names(canvas: Canvas, systems: Sequence[str]) -> Labels:
    """Return the names for the left of a figure. The paper has room for a line each, or two."""
    if canvas.is_narrow:
        return fitted(systems, 90, 2)
    return fitted(systems, 135, 2 if len(systems) <= 8 else 1)


def _row_height(names: Labels) -> float:
    return most_lines(names) * LINE_HEIGHT + (3 if len(names) <= 8 else 1.5)
