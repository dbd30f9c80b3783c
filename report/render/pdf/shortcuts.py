"""Sparing WeasyPrint work that it would repeat, or that no page of ours needs.

None of this changes a byte of the PDF. It reaches into WeasyPrint, whose version is pinned.
"""

import contextlib
import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from weasyprint import css, html
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline, preferred
from weasyprint.pdf import fonts
from weasyprint.svg import utils as svg
from weasyprint.text import line_break

from report.support.patching import replaced

# All that decides how a text is measured and where its line breaks.
_TEXT_PROPERTIES = [
    name
    for name in INITIAL_VALUES
    if name.startswith(("font_", "hyphen", "word_", "letter_", "white_space", "overflow_wrap"))
    or name in ("lang", "direction", "tab_size", "text_decoration_line")
]
# Where no rule sets one of these, it is simply the parent's value or the initial one.
_PLAIN_PROPERTIES = {
    name
    for name in INITIAL_VALUES
    if name not in {"display", "float", "position", "page", *INITIAL_NOT_COMPUTED}
    and not name.startswith("text_decoration")
}
_LOGICAL_SIDES = ("_block", "_inline", "block_size", "inline_size", "_start_", "_end_")
_NOTES = ("footnote-call", "footnote-marker", "note-call", "note-marker", "note-callback")
# The sizes of a box of text before it is measured. No rule can set them.
_TEXT_BOX = {
    **{
        name.format(side): 0
        for name in ("margin_{}", "padding_{}", "border_{}_width")
        for side in ("top", "right", "bottom", "left")
    },
    **{"width": "auto", "min_width": 0, "max_width": math.inf},
    **{"height": "auto", "min_height": 0, "max_height": math.inf},
}
_MOST_LINES = 20_000
_ROUNDING_PIXELS = 0.01

_split_first_line = line_break.split_first_line
_get_font_description = line_break.get_font_description
_font_style = line_break._font_style_cache_key
_compute_property = css.ComputedStyle.__missing__
_can_break_text = lru_cache(maxsize=4096)(line_break.can_break_text)
_resolve_percentages = inline.resolve_percentages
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
    """The lines that have been measured with one set of fonts."""

    def __init__(self) -> None:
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
        replaced(inline, resolve_percentages=_set_sizes),
        replaced(svg, parse_color=_parse_svg_colour, normalize=_normalize_svg_numbers),
        replaced(fonts, ffi=_ArraysOfOneType(fonts.ffi)),
        replaced(css.ComputedStyle, __missing__=_property_value),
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


def _set_sizes(box: Any, container: Any) -> None:
    if type(box) is boxes.TextBox:
        vars(box).update(_TEXT_BOX)
    else:
        _resolve_percentages(box, container)


def _property_value(style: Any, name: str) -> Any:
    """Return a property's value at once if no rule sets it, which is so for nine in ten."""
    if not hasattr(style, "is_plain"):
        # A rule for `margin-inline` sets `margin-left` too, under another name.
        given = " ".join(style.cascaded)
        style.is_plain = not style.is_root_element and not any(s in given for s in _LOGICAL_SIDES)
    if not style.is_plain or name in style.cascaded or name not in _PLAIN_PROPERTIES:
        return _compute_property(style, name)
    value = style[name] = style.parent_style[name] if name in INHERITED else INITIAL_VALUES[name]
    return value


def _selectors_less_notes() -> list[Any]:
    """Return WeasyPrint's own rules for any element, less five that style the marks of CSS's notes.

    Our footnotes are lists. Each of those rules would give every element a style of its own.
    """
    selectors = html.UA_STYLESHEET.matcher.other_selectors
    return [selector for selector in selectors if selector[3] not in _NOTES]
