"""TeX to outlines: `drawing` mends a formula with `workarounds`, and has `engine` set it."""

from report.render.maths.blanks import with_phantoms
from report.render.maths.drawing import draw_formula
from report.render.maths.engine import argument_count
from report.render.maths.outline import Outline, glyph_sheet
from report.render.maths.scanner import TexError
from report.render.maths.screen import formula_html, may_scroll
from report.render.maths.text import with_ascii_scripts

__all__ = [
    "Outline",
    "TexError",
    "argument_count",
    "draw_formula",
    "formula_html",
    "glyph_sheet",
    "may_scroll",
    "with_ascii_scripts",
    "with_phantoms",
]
