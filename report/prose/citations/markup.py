"""Formatted text as HTML, with its links and its formulas."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from markdown_it.token import Token
from markupsafe import Markup, escape

from report.prose.citations.text import Run, Text, plain
from report.prose.citations.work import Work
from report.prose.labels import anchor
from report.prose.maths.insets import formula_inset
from report.prose.page import Page
from report.prose.syntax.tokens import html_token
from report.render.edition import INSET_MARK, FormulaInset
from report.render.maths import TexError
from report.render.palette import ACCENT, INK
from report.render.references import ListedWork
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

_TAGS = {
    "bold": ("<b>", "</b>"),
    "italic": ("<i>", "</i>"),
    "small-caps": ('<span class="smallcaps">', "</span>"),
    "sub": ("<sub>", "</sub>"),
    "sup": ("<sup>", "</sup>"),
    "underline": ('<span class="underline">', "</span>"),
}
# A DOI may hold <, > and brackets, but the sentence's own punctuation is no part of it.
_ADDRESS = re.compile(r"(https?://(?:doi\.org/\S*|[^\s<>]*)(?:\([^\s()]*\)|[^\s<>.,;()\]”]))")


@dataclass(frozen=True)
class TextWriter:
    page: Page
    listed: Mapping[str, Work]

    def citation(self, text: Text, place: Place) -> list[Token]:
        """Return a citation's tokens. The author's own words stay tokens, for the later passes."""
        tokens = []
        for (key, prose), stretch in groupby(text, lambda run: (run.work, run.prose)):
            runs = list(stretch)
            if prose:
                opening, closing = _tags(runs[0].formats)
                tokens += [html_token(opening), *prose, html_token(closing)]
                continue
            if key in self.listed:
                inner = self._html(runs, ACCENT, str(place), links=False)
                html = Markup('<a href="#{}">{}</a>').format(self._anchor(key), inner)
            else:
                html = self._html(runs, INK, str(place), links=False)
            token = html_token(html)
            token.meta["text"] = plain(runs)
            tokens.append(token)
        return tokens

    def entry(self, key: str, text: Text) -> Markup:
        html = self._html(text, INK, self.listed[key].place, links=True).strip()
        return Markup('<p class="reference" id="{}">{}</p>\n').format(self._anchor(key), html)

    def listed_work(self, key: str, text: Text) -> ListedWork:
        """Return an entry as any page of the course can show it."""
        insets = self.page.edition.insets
        count, html = len(insets), self._html(text, INK, self.listed[key].place, links=True)

        def plain_formula(mark: re.Match[str]) -> str:
            formula = insets[int(mark[1])]
            assert isinstance(formula, FormulaInset)
            return str(escape(formula.outline.text))

        work = ListedWork(key, INSET_MARK.sub(plain_formula, html.strip()), plain(text))
        del insets[count:]
        return work

    def _anchor(self, key: str) -> str:
        return anchor(self.page, f"ref-{key}")

    def _html(self, text: Text, colour: str, place: str, *, links: bool) -> Markup:
        html = Markup()
        for formats, stretch in groupby(text, lambda run: run.formats):
            opening, closing = _tags(formats)
            html += opening
            for run in _merged(list(stretch)):
                if run.is_formula:
                    html += self._formula(run.text, colour, place)
                else:
                    html += _with_links(run.text) if links else escape(run.text)
            html += closing
        return html

    def _formula(self, tex: str, colour: str, place: str) -> Markup:
        try:
            return formula_inset(
                self.page.edition, tex, self.page.language.code, colour=colour
            ).html
        except TexError as error:
            raise InputError(
                f"{place}: {error}, in the entry's formula {quoted(tex)}. "
                "Mend it, or write \\$ for a dollar sign."
            ) from None


def _tags(formats: frozenset[str]) -> tuple[Markup, Markup]:
    """Return the tags that open the formats, and those that close them."""
    pairs = [_TAGS[name] for name in sorted(formats)]
    opening = "".join(opening for opening, _ in pairs)
    closing = "".join(closing for _, closing in reversed(pairs))
    return Markup(opening), Markup(closing)


def _merged(runs: list[Run]) -> list[Run]:
    """Join the runs between formulas, since an address may span several."""
    merged: list[Run] = []
    for run in runs:
        if merged and not merged[-1].is_formula and not run.is_formula:
            merged[-1] = replace(merged[-1], text=merged[-1].text + run.text)
        else:
            merged.append(run)
    return merged


def _with_links(string: str) -> Markup:
    html = Markup()
    for index, piece in enumerate(_ADDRESS.split(string)):
        html += Markup('<a href="{0}">{0}</a>').format(piece) if index % 2 else escape(piece)
    return html
