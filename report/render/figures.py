"""Drawing a figure in the document's style and language, as SVG with the same bytes each time."""

import contextlib
import hashlib
import io
import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.backends import backend_svg  # noqa: F401 (loaded once, before workers fork)
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from report.language.formats import Language
from report.render.edition import Drawing
from report.render.fonts import FIGURE_FAMILY, FIGURE_FILES, SYMBOLS_FAMILY
from report.render.palette import COLOURS, FIGURE_WIDTH, GREY, INK, MUTED, RULE
from report.render.ticks import local_ticks
from report.support.text import visible_lines

_STYLE: dict[str, Any] = {
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.formatter.limits": (-9, 12),
    "axes.formatter.useoffset": False,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9.5,
    "figure.constrained_layout.use": True,
    "figure.facecolor": "none",
    "figure.figsize": (FIGURE_WIDTH, 3.0),
    "font.family": FIGURE_FAMILY,
    "font.size": 9.5,
    "grid.color": RULE,
    "legend.edgecolor": RULE,  # without a frame, a key looks like one more point
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "text.color": INK,
    "text.parse_math": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}
_THEMED = {*COLOURS, INK, MUTED, GREY, RULE, "#ffffff"}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def draw(make_figure: Callable[[Language], Any], language: Language, salt: str) -> Drawing:
    with styled({"text.language": language.code}):
        figure = make_figure(language)
        if not isinstance(figure, Figure):
            raise ValueError(
                f"the function {getattr(make_figure, '__name__', 'of this figure')} must return "
                f"its Figure, not {type(figure).__name__}"
            )
        drawing = drawing_of(figure, language, salt)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    return drawing


def drawing_of(figure: Figure, language: Language, salt: str, *, cropped: bool = False) -> Drawing:
    """`salt` sets the ids in this SVG apart from those of the others on its page."""
    settings: Any = {
        "svg.hashsalt": salt,
        "savefig.bbox": "tight" if cropped else None,
        "svg.fonttype": "none",
    }
    if any(
        text.get_parse_math() and text.get_text().count("$") > 1 for text in figure.findobj(Text)
    ):
        settings["svg.fonttype"] = "path"  # matplotlib's formulas need its own fonts
    buffer = io.StringIO()
    with matplotlib.rc_context(settings), local_ticks(figure, language), _quiet_about_glyphs():
        figure.savefig(buffer, format="svg", metadata=_NO_METADATA)
        if figure.axes and not cropped and _overflows(figure):
            figure.savefig(
                buffer := io.StringIO(), format="svg", metadata=_NO_METADATA, bbox_inches="tight"
            )
    svg = buffer.getvalue()
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
    # Glyphs and a style's own fonts are named the same in every figure.
    svg = re.sub(
        r'(<path id="|xlink:href="#)(?=[A-Z][\w-]*-)', rf"\g<1>{_digest(salt.encode())}", svg
    )
    svg = re.sub(r'(font-family: [^;"]*)', rf"\1, '{FIGURE_FAMILY}', '{SYMBOLS_FAMILY}'", svg)
    mapped = any(
        a.get_array() is not None for x in figure.axes for a in (*x.images, *x.collections)
    )
    own = set(re.findall(r"(?:fill|stroke): (#[0-9a-f]{6})", svg)) - _THEMED
    return Drawing(visible_lines(svg), mapped or bool(own), _plotted(figure))


def _overflows(figure: Figure) -> bool:
    """Whether a legend, a title or a note lies beyond the figure's edge."""
    drawn, room = figure.get_tightbbox(), figure.bbox_inches.padded(0.03)
    return not (room.contains(*drawn.min) and room.contains(*drawn.max))


def _plotted(figure: Figure) -> str:
    """The same for the same numbers, in whatever order a language puts them."""
    data: list[Any] = [[]]
    for axes in figure.axes:
        data += [line.get_xydata() for line in axes.lines]
        data += [collection.get_offsets() for collection in axes.collections]
        data += [bar.get_bbox().size for bar in axes.patches if isinstance(bar, Rectangle)]
        data += [image.get_array() for image in axes.images]
    numbers = np.concatenate([np.ravel(np.asarray(part, dtype=float)) for part in data])
    return _digest(np.sort(numbers.astype(np.float32)).tobytes())


def _digest(data: bytes) -> str:
    return "f" + hashlib.sha256(data).hexdigest()[:8]


@cache
def load_fonts() -> None:
    # Bold is the semibold face here, and matplotlib would say so at every label.
    logging.getLogger(font_manager.__name__).addFilter(
        lambda record: "Failed to find font weight" not in str(record.msg)
    )
    # First in the list, so that an installed Fira Sans with other measures is never preferred.
    for path in FIGURE_FILES:
        font_manager.fontManager.addfont(path)
        font_manager.fontManager.ttflist.insert(0, font_manager.fontManager.ttflist.pop())


@contextlib.contextmanager
def styled(settings: Mapping[str, object]) -> Iterator[None]:
    """Set `text.language`, or text is shaped by the locale's, and Turkish has another `i`."""
    load_fonts()
    # Starting from the defaults keeps a user's matplotlibrc out of the bytes.
    defaults = {key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"}
    style: Any = {**defaults, **_STYLE, **settings}
    with matplotlib.rc_context(style), _quiet_about_glyphs():
        yield


@contextlib.contextmanager
def _quiet_about_glyphs() -> Iterator[None]:
    # The build gives one warning of its own for all such characters.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield
