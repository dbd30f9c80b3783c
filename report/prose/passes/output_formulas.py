"""Formulas in what a cell shows as HTML, and in a DataFrame's headings. A notebook draws both."""

import html
import re
from functools import partial

from markupsafe import Markup

from report.prose.maths import tex
from report.prose.maths.insets import formula_inset
from report.prose.page import Page
from report.prose.read.cutter import Cutter, TooManyMistakes
from report.prose.read.segments import Maths
from report.prose.syntax.html.pre_formulas import formulas_in
from report.render.maths import TexError
from report.support.places import Place
from report.support.text import visible

# In cleaned HTML, every angle bracket belongs to a tag.
_TAG_OR_TEXT = re.compile(r'<(?P<closes>/?)(?P<name>\w+)(?:"[^"]*"|[^">])*>|[^<]+')
_CODE_TAGS = ("pre", "code")


def with_drawn_formulas(page: Page, cleaned: str) -> str:
    """Return HTML that `cells/html` has written, with the formulas drawn that are not in code."""
    pieces, depth_of_code = [], 0
    for piece in _TAG_OR_TEXT.finditer(cleaned):
        if piece["name"] in _CODE_TAGS:
            depth_of_code += -1 if piece["closes"] else 1
        if piece["name"] or depth_of_code:
            pieces.append(piece[0])
        else:
            pieces.append(_with_formulas(page, html.unescape(piece[0])))
    return "".join(pieces)


def draw_formulas_in_pre(page: Page) -> None:
    """Draw the formulas of each `<pre>` of the prose, such as an algorithm's."""

    def drawn(place: Place, piece: re.Match[str]) -> str:
        if piece["name"]:
            return piece[0]
        text, pieces, done = html.unescape(piece[0]), [], 0
        for found, source in formulas_in(text):
            pieces += [text[done : found.start()], _drawn(page, Maths(place, found[0], source))]
            done = found.end()
        return Markup().join([*pieces, text[done:]])

    for block, place in page.walk("html_block"):
        if block.meta.get("has_formulas"):
            block.content = _TAG_OR_TEXT.sub(partial(drawn, place), block.content)


def heading_html(page: Page, text: str) -> Markup:
    """Return a heading with its formulas drawn."""
    return _with_formulas(page, visible(text))


def _with_formulas(page: Page, text: str) -> Markup:
    if "$" not in text and "\\" not in text:
        return Markup.escape(text)
    try:
        segments = Cutter(text, page.start, has_jinja=False).finish()
    except TooManyMistakes:
        return Markup.escape(text)
    return Markup().join(_drawn(page, s) if isinstance(s, Maths) else s.text for s in segments)


def _drawn(page: Page, maths: Maths) -> str:
    """Return a formula's HTML. It may come from data, so what is no TeX stays the text it is."""
    source, values = page.macros.read(maths.tex, page.language.code)
    if not source.strip() and tex.DEFINITION.search(maths.tex):
        return ""
    if values or source.startswith(tex.FAULT) or not source.strip():
        return tex.without_blanks(maths.text)
    try:
        return formula_inset(page.edition, source, page.language.code, display=maths.display).html
    except TexError:
        return tex.without_blanks(maths.text)
