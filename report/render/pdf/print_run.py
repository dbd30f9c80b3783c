"""A class's sheets as one PDF, to be printed on both sides of the paper."""

import io
from collections.abc import Iterable
from typing import NamedTuple

import pikepdf

from report.render.pdf.binding import Binder
from report.render.pdf.joining import inner_links


class Bundle(NamedTuple):
    """What one student is handed."""

    bookmark: str  # empty where there are no students to tell apart
    pdfs: Iterable[bytes]


def bound_print_run(bundles: Iterable[Bundle]) -> bytes:
    """Return the PDFs as one, in which each begins on the front of a sheet of paper."""
    binder, count = Binder(), 0
    for bundle in bundles:
        if bundle.bookmark:
            binder.open_bookmark(bundle.bookmark)
        for data in bundle.pdfs:
            count += 1
            with pikepdf.open(io.BytesIO(data)) as pdf:
                if count == 1:
                    pdf.Root.ViewerPreferences.Duplex = pikepdf.Name.DuplexFlipLongEdge
                for link in inner_links(pdf):
                    link.Dest = f"{count}/{link.Dest}"
                binder.add(pdf, f"{count}/")
                if len(pdf.pages) % 2:
                    binder.add_blank_page(pdf.pages[-1].mediabox)
    return binder.finish()
