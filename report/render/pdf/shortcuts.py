"""Sparing WeasyPrint work that it would repeat, or that no page of ours needs.

None of this changes a byte of the PDF. It reaches into WeasyPrint, whose version is pinned.
"""

import contextlib
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import tinyhtml5.parser
from cssselect2 import ElementWrapper
from weasyprint import draw, html
from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.formatting_structure import boxes
from weasyprint.layout import preferred
from weasyprint.pdf import fonts
from weasyprint.svg import utils as svg
from weasyprint.text import line_break

from report.render.pdf.drawn_lines import DrawnLines
from report.render.pdf.quick_tokens import QuickTokenizer
from report.render.pdf.shared_styles import SharedStyles
from report.support.patching import replaced

# All that decides how a text is measured and where its line breaks.
_TEXT_PROPERTIES = [
    name
    for name in INITIAL_VALUES
    if name.startswith(("font_", "hyphen", "word_", "letter_", "white_space", "overflow_wrap"))
    or name in ("lang", "direction", "tab_size", "text_decoration_line")
]
_NOTES = ("footnote-call", "footnote-marker", "note-call", "note-marker", "note-callback")
_MOST_LINES = 20_000
_ROUNDING_PIXELS = 0.01

_split_first_line = line_break.split_first_line
_get_font_description = line_break.get_font_description
_font_style = line_break._font_style_cache_key
_can_break_text = lru_cache(maxsize=4096)(line_break.can_break_text)
_judge_flow = boxes.Box.is_in_normal_flow
_walk_subtree = ElementWrapper.iter_subtree
_parse_svg_colour = lru_cache(maxsize=4096)(svg.parse_color)
_normalize_svg_numbers = lru_cache(maxsize=4096)(svg.normalize)


class _Line(NamedTuple):
    """What `split_first_line` returns."""

    layout: Any
    length: int
    next_start: int | None
    width: float
    height: float
    baseline: float


class Measures:
    """What has been measured and drawn with one style sheet and its fonts."""

    def __init__(self) -> None:
        self.styles = SharedStyles()
        self._drawn = DrawnLines()
        self._lines: dict[tuple[object, ...], _Line] = {}
        self._fonts: dict[str, Any] = {}

    def first_line(
        self,
        text: str,
        style: Any,
        context: Any,
        room: float | None,
        spacing: float,
        is_line_start: bool = True,
        minimum: bool = False,
    ) -> _Line:
        """Return as much of the text as fits. Tables and drawings ask for the same many times."""
        what = (text, _text_style(style), spacing)
        # A table has first measured each cell's text with no limit, and most of it then fits.
        whole = self._lines.get((*what, None))
        if whole and whole.next_start is None and room and whole.width + _ROUNDING_PIXELS < room:
            return whole
        key = (*what, None) if room is None else (*what, room, is_line_start, minimum)
        if key not in self._lines:
            if len(self._lines) > _MOST_LINES:
                self._lines.clear()
            line = _split_first_line(text, style, context, room, spacing, is_line_start, minimum)
            self._lines[key] = _Line(*line)
        return self._lines[key]

    def font_description(self, style: Any) -> Any:
        key = _text_style(style)
        if key not in self._fonts:
            self._fonts[key] = _get_font_description(style)
        return self._fonts[key]

    def draw_text(self, stream: Any, box: Any, *others: Any) -> None:
        self._drawn.draw(_text_style(box.style), stream, box, *others)


class _ArraysOfOneType:
    """Stands for cffi, which would start its C parser for each length of an array of glyphs."""

    def __init__(self, ffi: Any) -> None:
        self._ffi = ffi

    def __getattr__(self, name: str) -> Any:
        return getattr(self._ffi, name)

    def new(self, c_type: str, values: Any = None) -> Any:
        return self._ffi.new(re.sub(r"\[\d+\]", "[]", c_type) if values else c_type, values)


@contextlib.contextmanager
def shortcuts(measures: Measures) -> Iterator[None]:
    lines = {"split_first_line": measures.first_line, "can_break_text": _can_break_text}
    with (
        replaced(line_break, get_font_description=measures.font_description, **lines),
        replaced(line_break, _font_style_cache_key=_line_style),
        replaced(preferred, **lines),
        replaced(draw, draw_text=measures.draw_text),
        replaced(boxes.Box, is_in_normal_flow=_is_in_normal_flow),
        replaced(tinyhtml5.parser, HTMLTokenizer=QuickTokenizer),
        replaced(ElementWrapper, iter_subtree=_subtree),
        measures.styles.in_use(),
        replaced(svg, parse_color=_parse_svg_colour, normalize=_normalize_svg_numbers),
        replaced(fonts, ffi=_ArraysOfOneType(fonts.ffi)),
        replaced(html.UA_STYLESHEET.matcher, other_selectors=_selectors_less_notes()),
    ):
        yield


def _text_style(style: Any) -> str:
    """Return a key that is the same for styles in which text is set alike."""
    if not hasattr(style, "text_style"):
        style.text_style = repr([style[name] for name in _TEXT_PROPERTIES])
    key: str = style.text_style
    return key


def _line_style(style: Any, include_size: bool = False) -> object:
    """Return the key under which WeasyPrint keeps a line's height. Its own takes long to make."""
    return (_text_style(style), style["line_height"]) if include_size else _font_style(style)


def _is_in_normal_flow(box: Any) -> bool:
    """Tell at once for most boxes. WeasyPrint asks five questions, many times for each box."""
    style = box.style
    is_usual: bool = style["position"] == "static" and style["float"] == "none"
    return is_usual or bool(_judge_flow(box))


def _subtree(element: Any) -> Any:
    """Return an element and all within it. WeasyPrint would wrap a document's three times."""
    if not hasattr(element, "subtree"):
        element.subtree = list(_walk_subtree(element))
    return iter(element.subtree)


def _selectors_less_notes() -> list[Any]:
    """Return WeasyPrint's own rules for any element, less five that style the marks of CSS's notes.

    Our footnotes are lists. Each of those rules would give every element a style of its own.
    """
    selectors = html.UA_STYLESHEET.matcher.other_selectors
    return [selector for selector in selectors if selector[3] not in _NOTES]
