"""A matplotlib figure with other words for a while, and laid out for them."""

import contextlib
import warnings
from collections.abc import Callable, Iterator, Sequence

from matplotlib import ticker
from matplotlib.axis import Axis, Tick
from matplotlib.figure import Figure
from matplotlib.layout_engine import PlaceHolderLayoutEngine, TightLayoutEngine
from matplotlib.table import Cell
from matplotlib.text import Text

from report.render.ticks import is_computed

Words = Callable[[str], str]

_MARGINS = ("left", "right", "bottom", "top", "wspace", "hspace")


@contextlib.contextmanager
def reworded(figure: Figure, words: Words) -> Iterator[None]:
    """Give each text of a figure what `words` makes of it. All is undone afterwards."""
    with contextlib.ExitStack() as stack:
        stack.enter_context(_places_restored(figure))
        # `tight_layout` leaves this mark, and has made room for the words of that moment.
        is_tight = isinstance(figure.get_layout_engine(), PlaceHolderLayoutEngine)
        before = _tight_margins(figure) if is_tight else {}
        for text in _own_texts(figure):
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
        if is_tight:
            _make_room(figure, before)
        yield


def _own_texts(figure: Figure) -> list[Text]:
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


def _make_room(figure: Figure, before: dict[str, float]) -> None:
    """Move the margins by as much as the new words ask for. What the author set thus stays."""
    now, after = _margins(figure), _tight_margins(figure)
    moved = {name: now[name] + after[name] - before[name] for name in _MARGINS}
    if after != before and moved["left"] < moved["right"] and moved["bottom"] < moved["top"]:
        figure.subplots_adjust(**moved)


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
