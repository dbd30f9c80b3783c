"""olcut's own figures, which are drawn twice: as wide as the paper, and as narrow as a phone.

They are written straight as SVG, so the lesson and a report never wait for matplotlib to load.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Concatenate, Literal, ParamSpec
from xml.etree.ElementTree import Element, SubElement

from report.language.formats import Language
from report.language.numbers import needed_decimals
from report.render.drawings import svg_text
from report.render.edition import Drawing
from report.render.fonts import FIGURE_FAMILY, SYMBOLS_FAMILY
from report.render.lettering import LINE_HEIGHT, TYPE_SIZE, text_width
from report.render.palette import GREY, INK, MUTED, RULE
from report.support.text import visible

# In points. The first is the text's width on A4. At the second, type is 11 px on a 320 px screen.
WIDE, NARROW = 453, 232
WHITE = "#ffffff"

_HATCH_STEP = 6
_BASELINE_DROP = 0.35 * TYPE_SIZE  # from the middle of a digit to its foot

Point = tuple[float, float]
Scale = Callable[[float], float]
Anchor = Literal["start", "middle", "end"]
_Arguments = ParamSpec("_Arguments")


class Canvas:
    """A drawing in points from its top left corner. It grows downwards to hold what is drawn."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.is_narrow = width < WIDE
        self._height = 0.0
        self._parts: list[Element] = []

    def text(
        self,
        x: float,
        y: float,
        text: str,
        anchor: Anchor = "middle",
        *,
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        """Write one line, whose middle is at the height `y`."""
        attributes: dict[str, str | float] = {"x": x, "y": y + _BASELINE_DROP, "fill": colour}
        if anchor != "start":
            attributes["text-anchor"] = anchor
        if bold:
            attributes["font-weight"] = 600
        self._add("text", y + LINE_HEIGHT / 2, attributes).text = visible(text)

    def paragraph(
        self, x: float, y: float, lines: Sequence[str], anchor: Anchor, *, bold: bool = False
    ) -> None:
        """Write several lines, whose middle is at the height `y`."""
        for index, line in enumerate(lines):
            self.text(x, y + (index - (len(lines) - 1) / 2) * LINE_HEIGHT, line, anchor, bold=bold)

    def line(
        self, *points: Point, colour: str = INK, weight: float = 1, dashes: str = "none"
    ) -> None:
        """Join the points. `dashes` gives the lengths of strokes and gaps, such as "4 2"."""
        pen = {"fill": "none", "stroke": colour, "stroke-dasharray": dashes}
        outline: dict[str, str | float] = {"d": _path(points), "stroke-width": weight, **pen}
        self._add("path", max(y for _, y in points), outline)

    def shape(self, *corners: Point, fill: str, edge: str = "none") -> None:
        outline: dict[str, str | float] = {"d": _path(corners) + "Z", "fill": fill, "stroke": edge}
        self._add("path", max(y for _, y in corners), outline)

    def box(
        self, left: float, top: float, width: float, height: float, fill: str, edge: str = "none"
    ) -> None:
        right, bottom = left + width, top + height
        self.shape((left, top), (right, top), (right, bottom), (left, bottom), fill=fill, edge=edge)

    def dot(self, x: float, y: float, colour: str, *, hollow: bool = False) -> None:
        fill = WHITE if hollow else colour
        self._add("circle", y + 3, {"cx": x, "cy": y, "r": 2.6, "fill": fill, "stroke": colour})

    def diamond(self, x: float, y: float, colour: str) -> None:
        self.shape((x - 4, y), (x, y - 4), (x + 4, y), (x, y + 4), fill=colour)

    def hatch(self, left: float, top: float, width: float, height: float) -> None:
        """Shade a box with slanting lines. Unlike a pale fill, they still show on a dark page."""
        if not width or not height:
            return
        strokes = []
        for reach in range(_HATCH_STEP, math.ceil(width + height), _HATCH_STEP):
            ends = (max(reach - height, 0), min(reach, width))
            strokes.append(_path((left + x, top + reach - x) for x in ends))
        pen: dict[str, str | float] = {"fill": "none", "stroke": GREY, "stroke-width": 0.35}
        self._add("path", top + height, {"d": "".join(strokes), **pen})

    def key(self, words: Sequence[str], columns: int) -> list[Point]:
        """Write a key across the top, and return where each word's mark, 10 wide, may begin."""
        widths = [14 + max(map(text_width, words[column::columns])) for column in range(columns)]
        space = (self.width - 2 - sum(widths)) / (columns - 1)
        places: list[Point] = []
        for index, word in enumerate(words):
            line, column = divmod(index, columns)
            x, y = 1 + sum(widths[:column]) + space * column, 6 + 14 * line
            self.text(x + 14, y, word, "start")
            places.append((x, y))
        return places

    def axis(
        self,
        values: Sequence[float],
        across: tuple[float, float],
        down: tuple[float, float],
        language: Language,
    ) -> Scale:
        """Draw grid lines for a scale that holds the values and zero, with the numbers below.

        It takes as many lines as there is room to number, and returns the scale.
        """
        (left, right), (top, bottom) = across, down
        for most_steps in range(8, 0, -1):
            ticks = _round_numbers(min(0, *values), max(0, *values), most_steps)
            decimals = max(map(needed_decimals, ticks))
            labels = [language.number(tick, decimals if tick else 0) for tick in ticks]
            # The outermost numbers reach half their width past their lines.
            start = max(left, text_width(labels[0]) / 2 + 1)
            end = right - text_width(labels[-1]) / 2 - 1
            if (end - start) / (len(ticks) - 1) >= max(map(text_width, labels)) + 8:
                break
        scale = linear(ticks[0], ticks[-1], start, end)
        for tick, label in zip(ticks, labels, strict=True):
            x = scale(tick)
            colour, weight = (RULE, 0.5) if tick else (INK, 0.9)
            self.line((x, top), (x, bottom), colour=colour, weight=weight)
            self.text(x, bottom + 9, label, colour=MUTED)
        return scale

    def svg(self) -> str:
        width, height = _short(self.width), _short(self._height + 1)
        svg = Element("svg", width=f"{width}pt", height=f"{height}pt")
        svg.set("viewBox", f"0 0 {width} {height}")
        font = f"font-family: '{FIGURE_FAMILY}', '{SYMBOLS_FAMILY}'; font-size: {TYPE_SIZE}px"
        SubElement(svg, "g", style=font).extend(self._parts)
        return svg_text(svg)

    def _add(self, tag: str, bottom: float, attributes: dict[str, str | float]) -> Element:
        self._height = max(self._height, bottom)
        written = {
            name: value if isinstance(value, str) else _short(value)
            for name, value in attributes.items()
        }
        self._parts.append(element := Element(tag, written))
        return element


def narrow_and_wide(
    draw: Callable[Concatenate[Canvas, _Arguments], None],
) -> Callable[_Arguments, Drawing]:
    """Turn a function that draws on a canvas into one that returns its drawing at both widths."""

    @wraps(draw)
    def figure(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> Drawing:
        wide, narrow = Canvas(WIDE), Canvas(NARROW)
        for canvas in (wide, narrow):
            draw(canvas, *arguments, **options)
        return Drawing(wide.svg(), keeps_colours=False, narrow_svg=narrow.svg())

    return figure


def linear(low: float, high: float, start: float, end: float) -> Scale:
    """Return the scale that puts `low` at `start` and `high` at `end`."""
    return lambda value: start + (value - low) / (high - low) * (end - start)


def _round_numbers(low: float, high: float, most_steps: int) -> list[float]:
    """Return evenly spaced round numbers that span the range, in about that many steps or fewer."""
    high = max(high, low + 0.01)
    least = (high - low) / most_steps
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor >= least)
    first, last = math.floor(round(low / step, 9)), math.ceil(round(high / step, 9))
    return [round(index * step, 10) for index in range(first, last + 1)]


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{_short(x)} {_short(y)}" for x, y in points)


def _short(number: float) -> str:
    return f"{round(number, 2):g}"
