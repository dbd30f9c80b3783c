"""Drawing a figure in the document's style and language, as SVG with the same bytes each time."""

import contextlib
import hashlib
import io
import logging
import math
import sys
import warnings
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

import matplotlib
from matplotlib import font_manager
from matplotlib.backends import backend_svg  # noqa: F401 (loaded once, before sheets fork)
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.image import AxesImage, BboxImage, FigureImage
from matplotlib.text import Text

from report.language.formats import Language
from report.render.crowds import crowds_rasterised, rasterised_colours
from report.render.drawings import colours_of, svg_text, tidied_svg
from report.render.edition import Drawing
from report.render.fonts import FIGURE_FAMILY, FIGURE_FILES
from report.render.palette import COLOURS, GREY, INK, MUTED, RULE
from report.render.pixels import MAX_IMAGE_PIXELS, require_few_pixels
from report.render.plotted import plotted_numbers
from report.render.ticks import local_ticks

_STYLE: dict[str, Any] = {
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.formatter.limits": (-9, 12),
    "axes.formatter.useoffset": False,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 9.5,
    "figure.constrained_layout.use": True,
    "figure.facecolor": "none",
    "figure.figsize": (5.4, 3.0),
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
# A dark page turns the lightness of these around. matplotlib's later colours are left alone, since
# its red would turn pink and its pink purple, while the prose still called them by their names.
_THEMED = {*COLOURS, INK, MUTED, GREY, RULE, "#ffffff"} | {
    to_hex(name) for name in ("tab:blue", "tab:orange", "tab:green")
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
_PIXELS_AN_INCH = 100  # matplotlib's default, at which a figure's size counts towards the limit
# The paper shows a figure at most 6.3 inches wide, and matplotlib takes 50 bytes for each pixel.
_MOST_DRAWN_PIXELS = 12_000_000


def draw(figure: object, function_name: str, language: Language, salt: str) -> Drawing:
    """Return the drawing of what a figure's function returned."""
    if not isinstance(figure, Figure):
        raise ValueError(
            f"the function {function_name} must return its Figure, not {type(figure).__name__}"
        )
    drawing = drawing_of(figure, language, salt)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    return drawing


def drawing_of(figure: Figure, language: Language, salt: str, *, cropped: bool = False) -> Drawing:
    """Save a figure as SVG. `salt` sets its ids apart from those of the others on its page."""
    with _quiet_about_glyphs(), crowds_rasterised(figure):
        svg = _saved(figure, language, salt, cropped)
        keeps_colours = _has_colour_map(figure) or not (
            colours_of(svg) | rasterised_colours(figure) <= _THEMED
        )
    return Drawing(svg_text(svg), keeps_colours, plotted_numbers(figure))


def _saved(figure: Figure, language: Language, salt: str, cropped: bool) -> Element:
    settings: Any = {
        "savefig.dpi": _resolution(figure),
        "svg.hashsalt": salt,
        "savefig.bbox": "tight" if cropped else None,
        "svg.fonttype": "none",
        "agg.path.chunksize": 10_000,  # in one piece, a very long line overflows the rasteriser
    }
    if any(
        text.get_parse_math() and text.get_text().count("$") > 1 for text in figure.findobj(Text)
    ):
        settings["svg.fonttype"] = "path"  # matplotlib's formulas need its own fonts
    buffer = io.StringIO()
    with matplotlib.rc_context(settings), local_ticks(figure, language):
        figure.savefig(buffer, format="svg", metadata=_NO_METADATA)
        if figure.axes and not cropped and _overflows(figure):
            figure.savefig(
                buffer := io.StringIO(), format="svg", metadata=_NO_METADATA, bbox_inches="tight"
            )
    id_prefix = "f" + hashlib.sha256(salt.encode()).hexdigest()[:8]
    svg = tidied_svg(buffer.getvalue(), id_prefix)
    # It has grown to hold whatever lies beyond its edge.
    _require_small(*(float(points) / 72 for points in svg.attrib["viewBox"].split()[2:]))
    return svg


def _resolution(figure: Figure) -> float:
    """Return the dots an inch for a figure's bitmaps. Refuse a figure that is past the limit."""
    width, height = figure.get_size_inches()
    _require_small(width, height)
    for image in figure.findobj(lambda a: isinstance(a, AxesImage | BboxImage | FigureImage)):
        if (array := image.get_array()) is not None and array.ndim > 1:  # type: ignore[attr-defined]
            require_few_pixels("an image in the figure", array.shape[1], array.shape[0])
    if figure.findobj(lambda artist: bool(artist.get_rasterized())):
        # Such a part is drawn on a bitmap as large as all that the figure holds.
        drawn = figure.get_tightbbox()
        width, height = max(width, drawn.width), max(height, drawn.height)
        _require_small(width, height)
    wanted = matplotlib.rcParams["savefig.dpi"]
    finest = math.floor(math.sqrt(_MOST_DRAWN_PIXELS / max(width * height, 1)))
    return float(min(figure.dpi if wanted == "figure" else wanted, finest))


def _require_small(width: float, height: float) -> None:
    if width * height * _PIXELS_AN_INCH**2 > MAX_IMAGE_PIXELS:
        raise ValueError(
            f"the figure is {width:,.0f} × {height:,.0f} inches, above the limit of "
            f"{MAX_IMAGE_PIXELS // 10**6} million pixels at {_PIXELS_AN_INCH} an inch. "
            "Give `figsize` in inches, and keep its labels near it"
        )


def _has_colour_map(figure: Figure) -> bool:
    artists = (artist for axes in figure.axes for artist in (*axes.images, *axes.collections))
    return any(artist.get_array() is not None for artist in artists)


def _overflows(figure: Figure) -> bool:
    """Whether a legend, a title or a note lies beyond the figure's edge."""
    drawn, room = figure.get_tightbbox(), figure.bbox_inches.padded(0.03)
    return not (room.contains(*drawn.min) and room.contains(*drawn.max))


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
    """Put the document's style in force, with `settings` over it.

    Give `text.language`, or text is shaped by the locale's, and Turkish has another `i`.
    """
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
