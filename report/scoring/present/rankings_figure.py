"""The figure of rankings: a column for each metric, and a line that follows each system.

Every box bears its system's letter, so a line can be followed without its colour.
"""

import math
from collections.abc import Sequence
from itertools import pairwise, product
from string import ascii_uppercase

from report.language.formats import Language
from report.render.canvas import Canvas, Point, narrow_and_wide
from report.render.lettering import LINE_HEIGHT, text_width
from report.render.palette import COLOURS
from report.scoring.present.figure_labels import Labels, fitted, metric_headings, most_lines, widest
from report.scoring.score.scoreboard import MetricResult, Scoreboard

_DASHES = ("none", "5 2", "1.2 1.6", "6 1.8 1.2 1.8", "2.6 2.6")
_BOX_HEIGHT = 14
_LEAST_NAME_WIDTH, _MOST_NAME_WIDTH = 55, 100
_MOST_ROWS = 22  # on a sheet of paper


@narrow_and_wide
def rankings_figure(
    canvas: Canvas,
    board: Scoreboard,
    systems: Sequence[str],
    language: Language,
    *,
    marks_chance: bool = False,
) -> None:
    """Draw the rankings. With `marks_chance`, ≈ joins neighbours whose gap is within chance."""
    _Rankings(canvas, board, systems, language, marks_chance).draw()


class _Rankings:
    def __init__(
        self,
        canvas: Canvas,
        board: Scoreboard,
        systems: Sequence[str],
        language: Language,
        marks_chance: bool,
    ) -> None:
        self.canvas, self.board, self.language = canvas, board, language
        self.systems, self.marks_chance = systems, marks_chance
        self.letters = _letters(systems)
        self.row = 30 if len(systems) <= 6 else 25
        # Inside a box, and between two columns, where the lines cross.
        self.padding, self.least_gap = (2, 13) if canvas.is_narrow else (3, 24)
        self.letter_width = max(text_width(letter, bold=True) for letter in self.letters.values())
        self.box_width = (
            self.letter_width + text_width(language.score(1), bold=True) + 3 * self.padding + 1
        )
        self.named = [name for name in systems if name != self.letters[name]]
        self.end_names = self._end_names()

    def draw(self) -> None:
        top = self._name_list() if self.named and not self.end_names else 0
        room = self._room(self.end_names)
        bands = self._bands(room)
        columns = len(bands[0])
        step = (room - self.box_width) / max(columns - 1, 1)
        first = (self.canvas.width - step * (columns - 1)) / 2
        # An outer heading moves inwards to stay whole, and must still clear its neighbour's.
        width = min(step, (first + step) * 2 / 3, self.canvas.width / 2) - 6
        headings = metric_headings(self.board, width, 3, self.language)
        for band in bands:
            xs = {key: first + step * column for column, key in enumerate(band)}
            top = self._band(xs, {key: headings[key] for key in band}, top) + 14

    def _end_names(self) -> Labels:
        """Return the names for both ends of the lines, or none if a list above must give them."""
        if not self.named or self.canvas.is_narrow:
            return {}
        columns = len(self.board.metrics) * (self.box_width + self.least_gap) - self.least_gap
        width = (self.canvas.width - columns) / 2 - 7
        names = fitted(self.systems, min(max(width, _LEAST_NAME_WIDTH), _MOST_NAME_WIDTH), 2)
        bands = len(self._bands(self._room(names)))
        return names if bands == 1 or bands * len(self.systems) <= _MOST_ROWS else {}

    def _room(self, end_names: Labels) -> float:
        """Return the width that the columns may take."""
        if end_names:
            return self.canvas.width - 2 * (widest(end_names) + 6)
        return self.canvas.width - (2 if self.canvas.is_narrow else 20)

    def _bands(self, room: float) -> list[list[str]]:
        """Part the metrics into even rows that fit. Each begins with the last of the row above."""
        metrics = list(self.board.metrics)
        most_steps = max(int((room - self.box_width) // (self.box_width + self.least_gap)), 1)
        all_steps = max(len(metrics) - 1, 1)
        steps = math.ceil(all_steps / math.ceil(all_steps / most_steps))
        return [metrics[start : start + steps + 1] for start in range(0, all_steps, steps)]

    def _name_list(self) -> float:
        """List each letter with its system's name, and return where the list ends."""
        indent = self.letter_width + 14
        names = fitted(self.named, self.canvas.width - indent, 2)
        entry = indent + widest(names) + 10
        columns = max(int((self.canvas.width + 10) // entry), 1)
        row = most_lines(names) * LINE_HEIGHT + 5
        for index, name in enumerate(self.named):
            x, y = 1 + entry * (index % columns), row * (index // columns + 0.5)
            self.canvas.box(x, y - 6, indent - 7, 12, "none", self._colour(name))
            self.canvas.text(x + (indent - 7) / 2, y, self.letters[name], bold=True)
            self.canvas.paragraph(x + indent - 2, y, names[name], "start")
        return row * math.ceil(len(self.named) / columns) + 8

    def _band(self, xs: dict[str, float], headings: Labels, top: float) -> float:
        """Draw some metrics side by side at the places `xs`, and return where they end."""
        foot = top + most_lines(headings) * LINE_HEIGHT
        columns = []
        for key, x in xs.items():
            middle = foot - len(headings[key]) * LINE_HEIGHT / 2
            reach = widest({key: headings[key]}, bold=True) / 2
            centre = min(max(x, reach), self.canvas.width - reach)
            self.canvas.paragraph(centre, middle, headings[key], "middle", bold=True)
            columns.append(self._column(self.board.metrics[key], x, foot + 13))

        half = self.box_width / 2
        for index, name in enumerate(self.systems):
            places = [column[name] for column in columns]
            colour, dashes = self._colour(name), _DASHES[index % len(_DASHES)]
            for (x1, y1), (x2, y2) in pairwise(places):
                ends = (x1 + half, y1), (x2 - half, y2)
                self.canvas.line(*ends, colour=colour, weight=1.3, dashes=dashes)
            if self.end_names:
                (left, left_y), (right, right_y) = places[0], places[-1]
                self.canvas.paragraph(left - half - 5, left_y, self.end_names[name], "end")
                self.canvas.paragraph(right + half + 5, right_y, self.end_names[name], "start")
        return foot + 13 + self.row * (len(self.systems) - 1) + LINE_HEIGHT

    def _column(self, result: MetricResult, x: float, top: float) -> dict[str, Point]:
        """Draw one ranking, and return the middle of each system's box."""
        order = [name for name in result.ranked if name in self.letters]
        places = {name: (x, top + rank * self.row) for rank, name in enumerate(order)}
        left, right = x - self.box_width / 2, x + self.box_width / 2
        for name, (_, y) in places.items():
            edge, score = self._colour(name), self.language.score(result.scores[name].value)
            self.canvas.box(left, y - _BOX_HEIGHT / 2, self.box_width, _BOX_HEIGHT, "none", edge)
            self.canvas.text(left + self.padding + 0.5, y, self.letters[name], "start", bold=True)
            self.canvas.text(right - self.padding, y, score, "end", bold=name in result.winners)
        for higher, lower in pairwise(order):
            between, gap = places[higher][1] + self.row / 2, result.gaps.get((higher, lower))
            if result.scores[higher].value == result.scores[lower].value:
                self.canvas.text(x, between, "=", bold=True)
            elif gap is None:
                # With no sign, an untested gap would look like a clear one.
                if result.scores[higher].interval:
                    self.canvas.text(x, between, "?", bold=True)
            elif self.marks_chance and gap.interval and not gap.clear:
                self.canvas.text(x, between, "≈", bold=True)
        return places

    def _colour(self, name: str) -> str:
        return COLOURS[self.systems.index(name) % len(COLOURS)]


def _letters(systems: Sequence[str]) -> dict[str, str]:
    """Return a letter for each system: its initial if no two share one, or else the next free."""
    initials = {name: name if len(name) == 1 else name[0].upper() for name in systems}
    if len(set(initials.values())) == len(systems) and all(map(str.isalnum, initials.values())):
        return initials
    alphabet = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
    free = (letter for letter in alphabet if letter not in systems)
    return {name: name if len(name) == 1 else next(free) for name in systems}
