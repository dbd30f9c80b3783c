"""Formulas in the headings of a DataFrame, which a notebook draws too."""

import html
import re

from markupsafe import Markup

from report.prose.maths.tex import FAULT
from report.prose.page import Page
from report.prose.read.cutter import Cutter
from report.prose.read.segments import Maths
from report.render.edition import FormulaInset
from report.render.maths import TexError, draw_formula
from report.render.palette import INK
from report.support.text import visible

_HEADING = re.compile(r"(<th\b[^<>]*>)([^<>]*\$[^<>]*)(?=</th>)")


def with_drawn_headings(page: Page, cleaned: str) -> str:
    """Return HTML that `cells/html` has written, with the formulas in its tables' headings."""
    return _HEADING.sub(lambda th: th[1] + str(heading_html(page, html.unescape(th[2]))), cleaned)


def heading_html(page: Page, text: str) -> Markup:
    """Return a heading with its formulas drawn."""
    text = visible(text)
    if "$" not in text and "\\(" not in text:
        return Markup.escape(text)
    segments = Cutter(text, page.start, has_jinja=False).finish()
    return Markup().join(_drawn(page, s) if isinstance(s, Maths) else s.text for s in segments)


def _drawn(page: Page, maths: Maths) -> str:
    """A heading may come from data, so one that is no TeX stays the text that it is."""
    tex, values = page.macros.read(maths.tex)
    if values or tex.startswith(FAULT) or not tex.strip():
        return maths.text
    try:
        outline = draw_formula(tex, page.language.code, False)
    except TexError:
        return maths.text
    return Markup(page.edition.mark(FormulaInset(outline, INK)))
