"""The HTML for paper as one PDF. Each language is laid out by itself, so it can have a core."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from report.render.edition import FormulaInset
from report.render.pdf.gaps import with_gaps
from report.render.pdf.layout import Pdf, laid_out, load_weasyprint
from report.render.pdf.outlines import painted_formulas
from report.support.workers import parallel_map


class Manuscript(NamedTuple):
    """One part of a PDF, before it is laid out."""

    html: str
    formulas: Sequence[FormulaInset] = ()
    label: str = ""  # what stands before its page numbers


def render_pdf(manuscripts: Sequence[Manuscript], attachments: Mapping[str, bytes]) -> Pdf:
    load_weasyprint()
    if len(manuscripts) == 1:
        return _part(manuscripts[0], attachments)
    laying_out = parallel_map(
        lambda index: _part(manuscripts[index], {} if index else attachments),
        range(len(manuscripts)),
    )
    from report.render.pdf.joining import Part, joined

    pdfs = list(laying_out)
    parts = [Part(pdf.data, own.label) for pdf, own in zip(pdfs, manuscripts, strict=True)]
    return Pdf(joined(parts), [address for pdf in pdfs for address in pdf.undrawn])


def _part(manuscript: Manuscript, attachments: Mapping[str, bytes]) -> Pdf:
    html, images = manuscript.html, painted_formulas(manuscript.formulas)
    pdf = laid_out(with_gaps(html, whole=images), attachments, images)
    if pdf.undrawn:
        # One that fails midway shifts the rest of its page. So it is all laid out again.
        html = with_gaps(html, whole=images, undrawn=pdf.undrawn)
        images |= dict.fromkeys(pdf.undrawn)
        return Pdf(laid_out(html, attachments, images).data, pdf.undrawn)
    return pdf
