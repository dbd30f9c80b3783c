"""A font's glyphs as paths, for where a character is drawn and not set as text."""

import io
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_EM = 1000


class Layer(NamedTuple):
    """One shape of a character's picture, in thousandths of an em. Its y runs upwards."""

    path: str  # SVG's, with the steps M, L, C and Z alone
    colour: str = ""  # as `#rrggbb`, or nothing for the text's own
    opacity: float = 1


@cache
def font_at(path: Path) -> Any:
    """Return fontTools' reading of a font file. It is shared, so it must not be changed."""
    from fontTools.ttLib import TTFont

    # From memory, since forked processes would share an open file's position.
    return TTFont(io.BytesIO(path.read_bytes()), lazy=True)


@cache
def characters_in(path: Path) -> frozenset[str]:
    return frozenset(map(chr, font_at(path).getBestCmap()))


def glyph_width(font: Any, name: str) -> float:
    """Return how far a glyph advances, in thousandths of an em."""
    return float(font["hmtx"][name][0] * _EM / font["head"].unitsPerEm)


def glyph_path(font: Any, name: str) -> str:
    """Return a glyph's outline as the path of a `Layer`."""
    from fontTools.pens.basePen import BasePen

    scale, steps = _EM / font["head"].unitsPerEm, list[str]()

    def add(step: str, *points: tuple[float, float]) -> None:
        steps.append(step + " ".join(f"{x * scale:.0f} {y * scale:.0f}" for x, y in points))

    # This pen turns TrueType's curves into the cubic ones that a PDF has.
    glyphs = font.getGlyphSet()
    pen = BasePen(glyphs)
    pen._moveTo = lambda point: add("M", point)
    pen._lineTo = lambda point: add("L", point)
    pen._curveToOne = lambda *points: add("C", *points)
    pen._closePath = lambda: add("Z")
    glyphs[name].draw(pen)
    return "".join(steps)
