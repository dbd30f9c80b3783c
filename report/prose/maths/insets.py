"""A formula as a part of an edition."""

from typing import NamedTuple

from markupsafe import Markup

from report.render.edition import Edition, FormulaInset
from report.render.html import render_template
from report.render.maths import Outline, draw_formula, may_scroll
from report.render.palette import INK


class Drawn(NamedTuple):
    html: Markup
    outline: Outline


class Numbering(NamedTuple):
    number: str = ""
    ids: tuple[str, ...] = ()  # that links lead to


def formula_inset(
    edition: Edition,
    tex: str,
    language: str,
    *,
    display: bool = False,
    colour: str = INK,
    numbering: Numbering | None = None,
) -> Drawn:
    """Draw a formula and add it to the edition. Raise `TexError` if it cannot be drawn."""
    outline = draw_formula(tex, language, display)
    stands_alone = display or numbering is not None
    html = Markup(edition.mark(FormulaInset(outline, colour, stands_alone, tex, language)))
    if stands_alone:
        number, ids = numbering or Numbering()
        is_wide = may_scroll(outline)
        html = render_template("equation.html", body=html, number=number, ids=ids, is_wide=is_wide)
    return Drawn(html, outline)
