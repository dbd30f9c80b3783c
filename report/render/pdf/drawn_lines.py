"""Lines of text, shaped once for all the PDFs that share their fonts.

Most lines of a sheet are the same for the whole class, and in its key. A PDF takes from a kept line
only the glyphs of that line, so its fonts tell nothing of another PDF's text. Like the other short
cuts, this changes no byte of the PDF.
"""

import copy
from collections.abc import Hashable
from types import SimpleNamespace
from typing import Any

from weasyprint.draw import text as drawing
from weasyprint.matrix import Matrix
from weasyprint.text.fonts import get_pango_font_key

_MOST_LINES = 5_000


class _Line:
    """Stands for a page's stream, and notes what WeasyPrint does to it to draw one line."""

    def __init__(self, stream: Any, box: Any) -> None:
        self.ink_rect, self.logical_rect = stream.ink_rect, stream.logical_rect
        self._steps: list[tuple[str, tuple[object, ...]]] = []
        self._stream = stream
        self._fonts: dict[Hashable, Any] = {}  # each has only this line's glyphs
        box.pango_layout.reactivate(box.style)
        pictures = drawing.draw_first_line(self, box, "clip", "none", Matrix())
        box.pango_layout.deactivate()
        del self._stream
        # The number of a glyph that the font lacks depends on the rest of the PDF.
        self._is_plain = not pictures and not any(font.missing for font in self._fonts.values())
        self._fonts = {
            key: SimpleNamespace(widths=font.widths, to_unicode=font.to_unicode)
            for key, font in self._fonts.items()
        }

    def add_font(self, pango_font: Any) -> tuple[Any, float]:
        font, size = self._stream.add_font(pango_font)
        key = get_pango_font_key(pango_font)[0]
        if key not in self._fonts:
            own = self._fonts[key] = copy.copy(font)
            own.widths, own.to_unicode, own.missing = {}, {}, {}
        return self._fonts[key], size

    def set_text_matrix(self, *_: float) -> None:
        """Pass over the line's place, which is another each time."""

    def set_font_size(self, name: str, size: float) -> None:
        self._steps.append(("set_font_size", (name, size)))

    def set_text_rise(self, height: float) -> None:
        self._steps.append(("set_text_rise", (height,)))

    def show_text(self, glyphs: str) -> None:
        self._steps.append(("show_text", (glyphs,)))

    def suits(self, stream: Any) -> bool:
        """Whether the PDF has the line's fonts, and no other width for any of its glyphs."""
        for key, own in self._fonts.items():
            if key not in stream._fonts:
                return False
            widths = stream._fonts[key].widths
            if any(widths.get(glyph, width) != width for glyph, width in own.widths.items()):
                return False
        return self._is_plain

    def draw(self, stream: Any, box: Any) -> None:
        for key, own in self._fonts.items():
            font = stream._fonts[key]
            font.widths.update(own.widths)
            for glyph, text in own.to_unicode.items():
                font.to_unicode.setdefault(glyph, text)
        stream.set_color(box.style["color"])
        stream.begin_text()
        if self._steps:
            stream.set_text_matrix(1, 0, 0, -1, box.position_x, box.position_y + box.baseline)
        for name, arguments in self._steps:
            getattr(stream, name)(*arguments)
        stream.end_text()


class DrawnLines:
    """The lines that have been drawn with one set of fonts."""

    def __init__(self) -> None:
        self._lines: dict[Hashable, _Line] = {}

    def draw(
        self, text_style: str, stream: Any, box: Any, offset: float, overflow: str, ellipsis: Any
    ) -> None:
        """Do as WeasyPrint's `draw_text` does. `text_style` is the same where text is set alike."""
        style, layout = box.style, box.pango_layout
        is_bare = style["text_decoration_line"] == "none" and style["visibility"] == "visible"
        if is_bare and overflow == "clip" and ellipsis == "none":
            key = (box.text, layout.text, layout.justification_spacing, text_style)
            if key not in self._lines:
                if len(self._lines) > _MOST_LINES:
                    self._lines.clear()
                self._lines[key] = _Line(stream, box)
            if self._lines[key].suits(stream):
                self._lines[key].draw(stream, box)
                return
        drawing.draw_text(stream, box, offset, overflow, ellipsis)
