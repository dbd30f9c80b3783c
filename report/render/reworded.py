"""A matplotlib figure with other words for a while, and laid out for them."""

import contextlib
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from matplotlib import ticker
from matplotlib.axis import Axis, Tick
from matplotlib.figure import Figure
from matplotlib.layout_engine import (
    ConstrainedLayoutEngine,
    PlaceHolderLayoutEngine,
    TightLayoutEngine,
)
from matplotlib.legend import Legend
from matplotlib.table import Cell
from matplotlib.text import Text

from report.render.ticks import is_computed

Words = Callable[[str], str]

_SLANT = 30  # degrees
_MARGINS = ("left", "right", "bottom", "top", "wspace", "hspace")


@contextlib.contextmanager
def reworded(figure: Figure, words: Words) -> Iterator[None]:
    """Give each text of a figure what `words` makes of it. All is undone afterwards."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(_places_restored(figure))
        layout, beside = _Layout(figure), _legends_beside(figure)
        readable = [axes.xaxis for axes in figure.axes if not _labels_collide(axes.xaxis)]
        stack.enter_context(_with_words(figure, words))
        for legend, edge in beside:
            stack.enter_context(_moved_right(legend, edge - legend.get_window_extent().x0))
        layout.make_room()
        if crowded := list(filter(_labels_collide, readable)):
            for label in (label for axis in crowded for label in axis.get_majorticklabels()):
                stack.enter_context(_slanted(label))
            layout.make_room()
        yield


@contextlib.contextmanager
def _with_words(figure: Figure, words: Words) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for text in texts_of(figure):
            source = text.get_text()
            if (other := words(source)) != source:
                stack.callback(text.set_text, source)
                text.set_text(other)
        for axis in figure.findobj(Axis):
            for ticks in (axis.major, axis.minor):
                if ticks.formatter and not is_computed(ticks.formatter) and axis.get_visible():
                    stack.callback(_label_ticks, axis)
                    stack.callback(setattr, ticks, "formatter", ticks.formatter)
                    ticks.formatter = _RewordingFormatter(ticks.formatter, words)
                    _label_ticks(axis)
        yield


def texts_of(figure: Figure) -> list[Text]:
    """Return the texts that are shown, less the ticks' labels, which are written anew."""
    of_ticks = {label for tick in figure.findobj(Tick) for label in (tick.label1, tick.label2)}
    texts = [*figure.findobj(Text), *(cell.get_text() for cell in figure.findobj(Cell))]
    return [text for text in dict.fromkeys(texts) if text not in of_ticks and text.get_visible()]


def _label_ticks(axis: Axis) -> None:
    axis.get_ticklabels(which="both")  # which asks the formatters


class _RewordingFormatter(ticker.Formatter):
    def __init__(self, own: ticker.Formatter, words: Words) -> None:
        self._own, self._words = own, words

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._words(str(self._own(x, pos)))

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        labels = self._own.format_ticks(list(values))
        return [self._words(label) if isinstance(label, str) else label for label in labels]

    def get_offset(self) -> str:
        return self._own.get_offset()


def _legends_beside(figure: Figure) -> list[tuple[Legend, float]]:
    """Return the legends to the right of all axes, with their left edges.

    seaborn sets them against the figure's edge, from which longer words would grow over the data.
    """
    if not figure.legends or isinstance(figure.get_layout_engine(), ConstrainedLayoutEngine):
        return []
    edges = [(legend, legend.get_window_extent()) for legend in figure.legends]
    right = max((axes.bbox.x1 for axes in figure.axes), default=0)
    return [(legend, box.x0) for legend, box in edges if box.x0 + box.width / 2 > right]


@contextlib.contextmanager
def _moved_right(legend: Legend, pixels: float) -> Iterator[None]:
    to_pixels = legend.figure.transFigure
    anchor = legend.get_bbox_to_anchor().transformed(to_pixels.inverted())
    moved = legend.get_bbox_to_anchor().translated(pixels, 0).transformed(to_pixels.inverted())
    legend.set_bbox_to_anchor(moved, to_pixels)
    try:
        yield
    finally:
        legend.set_bbox_to_anchor(anchor, to_pixels)


def _labels_collide(axis: Axis) -> bool:
    """Return whether the level names along an x axis run into each other."""
    if is_computed(axis.get_major_formatter()) or axis.axes.name != "rectilinear":
        return False
    labels = [label for label in axis.get_majorticklabels() if not label.get_rotation()]
    boxes = [label.get_window_extent() for label in labels if label.get_text()]
    return any(one.overlaps(other) for one, other in pairwise(boxes))


@contextlib.contextmanager
def _slanted(label: Text) -> Iterator[None]:
    alignment, mode = label.get_horizontalalignment(), label.get_rotation_mode()
    is_below = label.get_verticalalignment() == "top"
    label.set(rotation=_SLANT, ha="right" if is_below else "left", rotation_mode="anchor")
    try:
        yield
    finally:
        label.set(rotation=0, ha=alignment, rotation_mode=mode)


class _Layout:
    """Lays a figure out again in the way that its author chose, if any."""

    def __init__(self, figure: Figure) -> None:
        self._figure, self._engine = figure, figure.get_layout_engine()
        # `tight_layout` leaves this mark, and has made room only for the words of that moment.
        is_tight = isinstance(self._engine, PlaceHolderLayoutEngine)
        self._needed = _tight_margins(figure) if is_tight else None

    def make_room(self) -> None:
        if self._needed:
            # Moving the margins by the difference keeps the padding that the author gave.
            before, now = self._needed, _margins(self._figure)
            self._needed = after = _tight_margins(self._figure)
            moved = {name: now[name] + after[name] - before[name] for name in _MARGINS}
            has_room = moved["left"] < moved["right"] and moved["bottom"] < moved["top"]
            if after != before and has_room:
                self._figure.subplots_adjust(**moved)
        elif self._engine:
            self._engine.execute(self._figure)


def _margins(figure: Figure) -> dict[str, float]:
    return {name: getattr(figure.subplotpars, name) for name in _MARGINS}


def _tight_margins(figure: Figure) -> dict[str, float]:
    with _places_restored(figure), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the cell's own call has given any warning
        TightLayoutEngine().execute(figure)
        return _margins(figure)


@contextlib.contextmanager
def _places_restored(figure: Figure) -> Iterator[None]:
    margins = _margins(figure)
    places = [
        (axes, axes.get_position(original=True), axes.get_position(), axes.get_in_layout())
        for axes in figure.axes
    ]
    try:
        yield
    finally:
        figure.subplotpars.update(**margins)
        for axes, original, active, is_in_layout in places:
            axes.set_position(original, which="original")
            axes.set_position(active, which="active")
            axes.set_in_layout(is_in_layout)
