"""A figure that is drawn in inches from its top left corner.

Laying labels out by hand is several times faster than axes with ticks and automatic layout.
"""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from report.language.formats import Language
from report.language.numbers import needed_decimals
from report.render.palette import FIGURE_WIDTH, GREY, INK, MUTED, PHONE_WIDTH, RULE
from report.support.text import visible

if TYPE_CHECKING:
    from matplotlib.artist import Artist

LONGEST_LABEL = 22
_CHARACTER_WIDTH = 0.073
_HATCH_STEP = 0.08

Scale = Callable[[float], float]


class Canvas:
    """As wide as a phone, unless `width` is more."""

    def __init__(self, height: float, width: float = 0) -> None:
        # Imported here, so that a build without documents never pays for it.
        from matplotlib.figure import Figure
        from matplotlib.transforms import Affine2D

        self.width = max(width, PHONE_WIDTH)
        self.figure = Figure(figsize=(self.width, height), layout="none")  # type: ignore[arg-type]
        self._inches = Affine2D().scale(1, -1).translate(0, height) + self.figure.dpi_scale_trans

    def text(self, x: float, y: float, text: str, align: str = "center", **style: Any) -> None:
        self.figure.text(
            x, y, visible(text), transform=self._inches, ha=align, va="center_baseline", **style
        )

    def line(self, xs: Sequence[float], ys: Sequence[float], **style: Any) -> None:
        from matplotlib.lines import Line2D

        self._add(Line2D(xs, ys, **{"color": INK, "zorder": 1, "solid_capstyle": "butt", **style}))

    def dots(self, xs: Sequence[float], ys: Sequence[float], **style: Any) -> None:
        self.line(
            xs, ys, **{"linestyle": "none", "marker": "o", "markersize": 5, "zorder": 4, **style}
        )

    def box(self, left: float, top: float, width: float, height: float, **style: Any) -> None:
        from matplotlib.patches import Rectangle

        self._add(Rectangle((left, top), width, height, **{"linewidth": 0, **style}))

    def hatch(self, left: float, top: float, width: float, height: float) -> None:
        """Shading that, unlike a pale fill, still shows on a dark page."""
        xs: list[float] = []
        ys: list[float] = []
        for step in range(1, math.ceil((width + height) / _HATCH_STEP) if width else 0):
            reach = step * _HATCH_STEP
            ends = (max(reach - height, 0), min(reach, width))
            xs += [*(left + x for x in ends), math.nan]
            ys += [*(top + reach - x for x in ends), math.nan]
        self.line(xs, ys, color=GREY, linewidth=0.4)

    def axis(
        self,
        values: Sequence[float],
        across: tuple[float, float],
        down: tuple[float, float],
        language: Language,
    ) -> Scale:
        """Grid lines for a scale that holds the values and zero, with the numbers below them."""
        from matplotlib.ticker import MaxNLocator

        low, high = min(0, *values), max(0, *values)
        locator = MaxNLocator(6, steps=[1, 2, 5, 10])
        ticks = [round(float(t), 10) for t in locator.tick_values(low, max(high, low + 0.01))]
        scale = linear(ticks[0], ticks[-1], *across)
        decimals = max(map(needed_decimals, ticks))
        for tick in ticks:
            colour, width = (RULE, 0.5) if tick else (INK, 0.9)
            self.line([scale(tick)] * 2, down, color=colour, linewidth=width)
            label = language.number(tick, decimals if tick else 0)
            self.text(scale(tick), down[1] + 0.13, label, color=MUTED)
        return scale

    def _add(self, artist: "Artist") -> None:
        artist.set_transform(self._inches)
        self.figure.add_artist(artist)


def linear(low: float, high: float, start: float, end: float) -> Scale:
    return lambda value: start + (value - low) / (high - low) * (end - start)


def label(name: str, longest: int = LONGEST_LABEL) -> str:
    """Cut in the middle, because the names of runs differ at either end."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def label_width(labels: Sequence[str]) -> float:
    def width(text: str) -> float:
        return sum(1.8 if c > "\u2e00" or c in "MW" else 1.2 if c.isupper() else 1 for c in text)

    return min(max(map(width, labels)) * _CHARACTER_WIDTH + 0.14, FIGURE_WIDTH / 2)
