"""The HTML for paper as one PDF. Each language is laid out by itself, so it can have a core."""

import contextlib
import gc
import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from operator import call
from typing import NamedTuple

from report.render.edition import FormulaInset
from report.render.pdf.gaps import with_gaps
from report.render.pdf.layout import Pdf, laid_out, load_weasyprint, require_pango
from report.render.pdf.outlines import painted_formulas
from report.render.pdf.styles import kept_styles
from report.support.helpers import helped_map, helpers

# Pango looks its fonts up once for each size and language.
_SAMPLE = """<html lang="en"><title>A</title><style>{style}</style>{text}<div lang="tr">{text}"""
_SAMPLE_TEXT = """<h1>A</h1><h2>A</h2><h3>A</h3><p>A <i>b</i> <b>c</b> <code>d</code></p>
<p class="caption"><b>A</b> b</p><table><thead><tr><th>A<tbody><tr><td class="n">1</table>
<pre>a</pre><p class="box-title">A</p><p class="contents">A</p><p class="footnotes">A</p>"""


class Manuscript(NamedTuple):
    """One part of a PDF, before it is laid out."""

    html: str
    formulas: Sequence[FormulaInset] = ()
    label: str = ""  # what stands before its page numbers


def pdf_helpers() -> contextlib.AbstractContextManager[None]:
    """Start the processes that lay out the parts. They get ready while this one does the rest."""
    require_pango()
    return helpers(_load_libraries, _warmed_up)


def render_pdf(
    manuscripts: Sequence[Manuscript], attachments: Mapping[str, bytes], *, in_turn: bool = False
) -> Pdf:
    """Return the parts as one PDF. With `in_turn`, one part's layout is in memory at a time."""
    first, *others = manuscripts
    jobs = [partial(_part, first, attachments), *(partial(_part, other, {}) for other in others)]
    with kept_styles():
        if in_turn:
            (pdfs,) = helped_map(_each_in_turn, [jobs])
        else:
            pdfs = list(helped_map(call, jobs))
    return whole_of(pdfs, (manuscript.label for manuscript in manuscripts))


def whole_of(pdfs: Sequence[Pdf], labels: Iterable[str]) -> Pdf:
    """Return the parts as one PDF. A part's label stands before its page numbers."""
    if len(pdfs) == 1:
        return pdfs[0]._replace(parts=pdfs)
    parts = [(pdf.data, label) for pdf, label in zip(pdfs, labels, strict=True)]
    (whole,) = helped_map(_joined, [parts])  # a helper has pikepdf loaded
    return Pdf(whole, [address for pdf in pdfs for address in pdf.undrawn], parts=pdfs)


def _load_libraries() -> None:
    load_weasyprint()
    from report.render.html import paper_style

    paper_style([])
    importlib.import_module("report.render.pdf.joining")


@contextlib.contextmanager
def _warmed_up() -> Iterator[None]:
    """Lay out a few words, so that the style sheet and the fonts are loaded when a part comes."""
    from report.render.html import paper_style

    with kept_styles():
        laid_out(_SAMPLE.format(style=paper_style([]), text=_SAMPLE_TEXT), {}, {})
        yield


def _each_in_turn(jobs: Iterable[Callable[[], Pdf]]) -> list[Pdf]:
    pdfs = []
    for job in jobs:
        pdfs.append(job())
        gc.collect()  # a layout is full of cycles
    return pdfs


def _joined(parts: Sequence[tuple[bytes, str]]) -> bytes:
    from report.render.pdf.joining import Part, joined

    return joined([Part(*part) for part in parts])


def _part(manuscript: Manuscript, attachments: Mapping[str, bytes]) -> Pdf:
    html, images = manuscript.html, painted_formulas(manuscript.formulas)
    pdf = laid_out(with_gaps(html, whole=images), attachments, images)
    if pdf.undrawn:
        # One that fails midway shifts the rest of its page. So it is all laid out again.
        html = with_gaps(html, whole=images, undrawn=pdf.undrawn)
        images |= dict.fromkeys(pdf.undrawn)
        return laid_out(html, attachments, images)._replace(undrawn=pdf.undrawn)
    return pdf
