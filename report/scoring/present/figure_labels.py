"""The names of systems and metrics, fitted into the room that a figure has for them."""

from collections.abc import Iterable, Mapping

from report.language.formats import Language
from report.output.blocks import unique_labels
from report.render.lettering import text_width, wrapped
from report.scoring.score.scoreboard import Scoreboard

_LONGEST, _SHORTEST = 80, 6  # in characters

Labels = Mapping[str, list[str]]  # each one's lines


def fitted(names: Iterable[str], width: float, most_lines: int, *, bold: bool = False) -> Labels:
    """Return each name's lines. Names that need more lines are cut, and stay unlike each other."""
    names = list(names)
    for limit in range(_LONGEST, _SHORTEST - 1, -1):
        labels = unique_labels(names, limit, _cut)
        lines = {name: wrapped(label, width, bold=bold) for name, label in labels.items()}
        if max(map(len, lines.values()), default=0) <= most_lines:
            break
    return lines


def metric_headings(board: Scoreboard, width: float, most_lines: int, language: Language) -> Labels:
    """Return the lines of each metric's name in bold type, by the metric's key."""
    names = {key: language.show(result.metric.name) for key, result in board.metrics.items()}
    lines = fitted(names.values(), width, most_lines, bold=True)
    return {key: lines[name] for key, name in names.items()}


def widest(labels: Labels, *, bold: bool = False) -> float:
    lines = (line for label in labels.values() for line in label)
    return max((text_width(line, bold=bold) for line in lines), default=0)


def most_lines(labels: Labels) -> int:
    return max(map(len, labels.values()), default=0)


def _cut(name: str, longest: int) -> str:
    """Cut a name in the middle, because the names of runs differ at either end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"
