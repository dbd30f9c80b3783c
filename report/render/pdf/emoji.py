"""Emoji in colour on paper, whatever fonts and libraries the machine has.

WeasyPrint sets each as a blank glyph, which can be found and copied. Its picture is painted here.
"""

import contextlib
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from weasyprint.draw import text as drawing
from weasyprint.text.ffi import FROM_UNITS, ffi, fontconfig, pango, pangoft2

from report.render.emoji import EMOJI_FILE, layers_of
from report.render.fallbacks import EMOJI, FALLBACKS
from report.render.fonts import SYMBOLS_FAMILY
from report.render.glyphs import font_at
from report.render.maths.outline import EM
from report.render.pdf.outlines import path_operators
from report.support.patching import replaced

_draw_first_line = drawing.draw_first_line
# For an emoji, Pango passes over the style's families, and asks for a coloured font named so.
_RULES = f"""<fontconfig>
<match><test name="family"><string>emoji</string></test>
  <edit name="family" mode="prepend_first" binding="strong"><string>{EMOJI.family}</string></edit>
  <edit name="color" mode="assign_replace"><bool>false</bool></edit>
</match>
<match><test name="family"><string>{SYMBOLS_FAMILY}</string></test>
  <edit name="family" mode="append" binding="strong">
    {"".join(f"<string>{face.family}</string>" for face in FALLBACKS)}
  </edit>
</match>
</fontconfig>"""
_FUNCTIONS = """FcConfig *FcConfigCreate(void);
void pango_ft2_font_map_set_default_substitute(
    void *, void (*)(FcPattern *, void *), void *, void *);"""


class _Glyph(NamedTuple):
    number: int
    left: float  # in pixels, from the line's start
    text: str  # of the cluster of characters that it is drawn for


class _Picture(NamedTuple):
    """Has the method that WeasyPrint calls on an emoji's image."""

    glyph: int

    def draw(self, stream: Any, size: float, *_: object) -> None:
        stream.stream.append(f"{size / EM:.6f} 0 0 {-size / EM:.6f} 0 0 cm")
        for layer in layers_of(font_at(EMOJI_FILE).getGlyphName(self.glyph)):
            stream.set_alpha(layer.opacity, fill=True)
            stream.set_color_rgb(*(level / 255 for level in bytes.fromhex(layer.colour[1:])))
            stream.stream.append(f"{path_operators(layer.path)}f")


def prefer_own_fallbacks(fonts: Any, css: str) -> None:
    """Have WeasyPrint's `FontConfiguration` try olcut's faces before any of the machine's."""
    if any(face.family in css for face in FALLBACKS):
        hook, nothing = _substitution(), ffi.NULL
        pangoft2.pango_ft2_font_map_set_default_substitute(fonts.font_map, hook, nothing, nothing)


@cache
def _substitution() -> Any:
    """Return what applies the rules. Some versions of Pango pass over a font map's own."""
    ffi.cdef(_FUNCTIONS, override=True)
    rules = fontconfig.FcConfigCreate()
    fontconfig.FcConfigParseAndLoadFromMemory(rules, _RULES.encode(), True)

    def substitute(pattern: Any, _: object) -> None:
        fontconfig.FcConfigSubstitute(rules, pattern, fontconfig.FcMatchPattern)

    return ffi.callback("void(FcPattern *, void *)", substitute)


def emoji_painted(css: str) -> contextlib.AbstractContextManager[None]:
    """Paint the emoji of what is drawn within the block, if its style sheet has their face."""
    if EMOJI.family not in css:
        return contextlib.nullcontext()
    return replaced(drawing, draw_first_line=_line_with_emoji)


def _line_with_emoji(stream: Any, box: Any, *others: Any) -> list[Any]:
    """Set a line's text, and return the pictures that WeasyPrint is to draw over it."""
    pictures: list[Any] = _draw_first_line(stream, box, *others)
    size = box.style["font_size"]
    if box.text.isascii() or not box.text.strip() or not size:
        return pictures
    for pango_font, glyphs in _runs(box.pango_layout):
        font, _ = stream.add_font(pango_font)
        for glyph in glyphs:
            if font.family == EMOJI.family:
                font.to_unicode[glyph.number] = glyph.text  # WeasyPrint's lacks the selectors
                pictures.append([_Picture(glyph.number), font, 1, 1, glyph.left / size, 0])
    return pictures


def _runs(layout: Any) -> Iterator[tuple[Any, list[_Glyph]]]:
    """Yield each of Pango's fonts along a line, with the glyphs that are seen in it."""
    line, _ = layout.get_first_line()
    text, run, left = layout.text.encode(), line.runs, 0.0
    while run != ffi.NULL:
        item, shaped, glyphs = run.data.item, run.data.glyphs, []
        infos = shaped.glyphs[0 : shaped.num_glyphs]
        starts = {
            index: shaped.log_clusters[index]
            for index, info in enumerate(infos)
            if info.glyph != pango.PANGO_GLYPH_EMPTY
        }
        ends = dict(pairwise([*sorted(set(starts.values())), item.length]))
        for index, info in enumerate(infos):
            if index in starts and not info.glyph & pango.PANGO_GLYPH_UNKNOWN_FLAG:
                cluster = text[item.offset + starts[index] : item.offset + ends[starts[index]]]
                glyphs.append(_Glyph(info.glyph, left, cluster.decode()))
            left += info.geometry.width * FROM_UNITS
        yield item.analysis.font, glyphs
        run = run.next
