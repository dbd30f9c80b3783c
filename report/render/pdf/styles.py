"""The paper's style sheet and its fonts, loaded once for any number of PDFs."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple


class Style(NamedTuple):
    sheet: Any  # WeasyPrint's `CSS`
    fonts: Any  # its `FontConfiguration`, which holds the faces that the sheet names
    measures: Any  # of lines in those faces


_kept: dict[str, Style] | None = None


@contextlib.contextmanager
def kept_styles() -> Iterator[dict[str, Style]]:
    """Have the PDFs that are made within this block share each style sheet and its fonts."""
    global _kept
    if _kept is not None:
        yield _kept
        return
    _kept = {}
    try:
        yield _kept
    finally:
        for style in _kept.values():
            style.fonts.__del__()  # its temporary folder would wait for a collection
        _kept = None


@contextlib.contextmanager
def loaded_style(css: str, fetcher: Any) -> Iterator[Style]:
    """Have WeasyPrint ready to lay out a document in this style."""
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration

    from report.render.pdf.emoji import emoji_painted, prefer_own_fallbacks
    from report.render.pdf.shortcuts import Measures, shortcuts

    with kept_styles() as kept:
        if css not in kept:
            fonts = FontConfiguration()
            prefer_own_fallbacks(fonts, css)
            sheet = CSS(string=css, font_config=fonts, url_fetcher=fetcher)
            kept[css] = Style(sheet, fonts, Measures())
        with shortcuts(kept[css].measures), emoji_painted(css):
            yield kept[css]
