"""matplotlib in a cell: when its figures are shown, and which values only stand for them.

Any backend will do. matplotlib-inline would lose the figures of a cell that chooses its own.
"""

import contextlib
import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from report.handout.imports import when_imported
from report.support.patching import replaced

Style = Callable[[], contextlib.AbstractContextManager[Any]]

# What plotting functions return, by the module of the class or of one of its bases.
_DRAWN_MODULES = {
    "matplotlib.artist",
    "matplotlib.colorbar",
    "matplotlib.container",
    "matplotlib.streamplot",
    "seaborn.axisgrid",
}


class Figures:
    """Hands each figure to `display` on `plt.show()`, or else at the end of its cell."""

    def __init__(self, display: Callable[[object], object]) -> None:
        self._display = display
        self._shown: list[object] = []  # since the open figures were last closed

    @contextlib.contextmanager
    def watched(self, style: Style) -> Iterator[None]:
        """Set matplotlib up when a cell first imports it, which many never do."""

        # Plain functions, since pyplot sets attributes on one, and the other becomes a method.
        def show_all(*_: object, **__: object) -> None:
            self.show_open()

        def show_one(figure: object, *_: object, **__: object) -> None:
            self._display(figure)

        with contextlib.ExitStack() as stack:

            def set_up_pyplot(pyplot: Any) -> None:
                stack.enter_context(replaced(pyplot, show=show_all))
                stack.enter_context(replaced(pyplot.Figure, show=show_one))
                stack.callback(pyplot.close, "all")

            actions = {
                "matplotlib": lambda _: stack.enter_context(style()),
                "matplotlib.pyplot": set_up_pyplot,
            }
            stack.enter_context(_log_as_warnings())
            stack.enter_context(when_imported(actions))
            yield

    def note_shown(self, figure: Any) -> None:
        self._shown.append(figure)
        figure.stale = False  # matplotlib sets it again at any change

    def is_shown(self, figure: Any) -> bool:
        """Return whether a figure has been shown as it now is."""
        return figure in self._shown and not figure.stale

    def show_open(self) -> None:
        """Show pyplot's figures that have not been shown and are not blank, and close them all."""
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for figure in map(pyplot.figure, pyplot.get_fignums()):
                # A figure's first child is its background.
                if not self.is_shown(figure) and len(figure.get_children()) > 1:
                    self._display(figure)
            pyplot.close("all")
        self._shown.clear()


def is_figure(thing: object) -> bool:
    module = sys.modules.get("matplotlib.figure")
    return module is not None and isinstance(thing, module.Figure)


def figures_meant(value: object, *, is_call: bool) -> list[Any] | None:
    """Return the figures that a value stands for, or None if it has something of its own to say.

    `plt.plot(…)` returns its lines, which nobody wants to read, but `slope, ax` holds a number.
    """
    parts = list(_parts(value, depth=3))
    drawn = [part for part in parts if _is_drawn(part)]
    others = [part for part in parts if not _is_drawn(part)]
    if not drawn:
        return None
    # `hist` and `xticks` return arrays beside their bars and labels. An author's own function
    # would rather return its result with the axes or the figure.
    has_axes = any(is_figure(part) or getattr(part, "axes", None) is part for part in drawn)
    is_by_product = is_call and not has_axes and all(map(_is_array, others))
    if others and not is_by_product:
        return None
    figures = (getattr(part, "figure", None) for part in drawn)
    return list(dict.fromkeys(filter(is_figure, figures)))


def _parts(value: Any, depth: int) -> Iterator[object]:
    """Yield the value, or what it holds if it is a collection."""
    if depth == 0 or _is_drawn(value):
        yield value
    elif isinstance(value, list | tuple | dict) or (_is_array(value) and value.dtype == object):
        if isinstance(value, dict):
            value = value.values()
        for item in getattr(value, "flat", value):
            yield from _parts(item, depth - 1)
    else:
        yield value


def _is_drawn(thing: object) -> bool:
    return any(kind.__module__ in _DRAWN_MODULES for kind in type(thing).__mro__)


def _is_array(thing: object) -> bool:
    return type(thing).__name__ == "ndarray"


@contextlib.contextmanager
def _log_as_warnings() -> Iterator[None]:
    """Treat matplotlib's log as warnings. It tells of this machine's fonts and caches."""

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warnings.warn(record.getMessage(), stacklevel=1)

    logger = logging.getLogger("matplotlib")
    with replaced(logger, handlers=[Handler(logging.WARNING)], propagate=False):
        yield
