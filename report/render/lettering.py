"""Measuring a label in the figures' typeface, and breaking it into lines."""

import re
from functools import cache
from unicodedata import combining

from report.render.fonts import FIGURE_FILES
from report.support.text import visible

TYPE_SIZE, LINE_HEIGHT = 9, 11  # in points

# In ems. Another font stands in for such a character, and an emoji's is the widest.
_UNKNOWN_WIDTH = 1.25
# A line may end after a space, or after what joins the words of a file's name.
_PIECE = re.compile(r"[^ _/-]*[ _/-]+|[^ _/-]+")


def text_width(text: str, *, bold: bool = False) -> float:
    """Return the width of one line, in points."""
    widths = _widths(bold)
    letters = (letter for letter in visible(text) if not combining(letter))
    return TYPE_SIZE * sum(widths.get(letter, _UNKNOWN_WIDTH) for letter in letters)


def wrapped(text: str, width: float, *, bold: bool = False) -> list[str]:
    """Return the text as lines within the width. Only a word too long for a line is broken."""
    lines = [""]
    for word in _PIECE.findall(text):
        fits = text_width(word.rstrip(), bold=bold) <= width
        for piece in [word] if fits else word:
            if lines[-1] and text_width((lines[-1] + piece).rstrip(), bold=bold) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


@cache
def _widths(bold: bool) -> dict[str, float]:
    """Return each character's width in ems."""
    from fontTools.ttLib import TTFont

    regular, semibold = FIGURE_FILES
    with TTFont(semibold if bold else regular, lazy=True) as font:
        em, measures = font["head"].unitsPerEm, font["hmtx"]
        return {chr(code): measures[glyph][0] / em for code, glyph in font.getBestCmap().items()}
