r"""The capitals of `\mathscr`, from a font that comes with matplotlib.

mathra has one script alphabet, but notes use `\mathscr{F}` and `\mathcal{F}` for two things.
"""

from functools import cache
from typing import NamedTuple

from report.render.fallbacks import matplotlib_font
from report.render.glyphs import font_at, glyph_path, glyph_width


class Glyph(NamedTuple):
    path: str  # SVG's
    width: float


@cache
def roundhand_glyph(letter: str) -> Glyph:
    """Return the glyph of one of Unicode's script letters."""
    font = font_at(matplotlib_font("STIXGeneralItalic.ttf"))
    name = font.getBestCmap()[ord(letter)]
    return Glyph(glyph_path(font, name), glyph_width(font, name))
