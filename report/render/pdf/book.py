"""A course's handouts as one book, whose pages count from its title page on.

Each handout has been laid out for its own PDF. Here it gets the book's page numbers, and its links
to the other handouts' pages become links within the book.
"""

import io
import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from string import digits
from typing import NamedTuple
from urllib.parse import quote, unquote

import pikepdf

from report.language.formats import LANGUAGES
from report.render.pdf.binding import Binder
from report.render.pdf.joining import inner_links
from report.render.pdf.layout import Pdf
from report.render.pdf.pagination import Pagination
from report.render.pdf.rewriting import NewText, SmallFont, rewrite_texts

_DIGITS = SmallFont("NUMBER", digits)
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|/", re.IGNORECASE)


class BookPart(NamedTuple):
    folder: str  # of its handout, from which its links start. Empty for the title and the contents
    language: str
    pdf: Pdf


class _Place(NamedTuple):
    name: str
    page: int  # counted from 0


class _Places:
    """Finds where in the book an address leads."""

    def __init__(self, parts: Sequence[BookPart]) -> None:
        self._parts = {part.folder: part for part in parts}
        self.starts, start = {}, 0
        for part in parts:
            self.starts[part.folder] = start
            start += part.pdf.pagination.page_count

    def find(self, address: str, folder: str) -> _Place | None:
        """Return the place for an address in a folder's page, or nothing if it leads outside."""
        if _OUTSIDE.match(address):
            return None
        path, _, fragment = address.partition("#")
        if path:
            folder, file = posixpath.split(_from_top(unquote(path), folder))
            if file != "index.html" or not folder or folder not in self._parts:
                return None
        part, name = self._parts[folder], unquote(fragment)
        # The link may name the language that the book lacks, or what only the screen shows.
        code, hyphen, rest = name.partition("-")
        if code in LANGUAGES:
            name = part.language + hyphen + rest
        pages = part.pdf.pagination.pages_by_name
        if name not in pages:
            name = part.language
        return _Place(f"{folder}/{name}", self.starts[folder] + pages[name])


def bound_book(parts: Sequence[BookPart]) -> bytes:
    """Return the parts as one PDF, which has the first one's title and language."""
    places, binder = _Places(parts), Binder()
    for part in parts:
        with pikepdf.open(io.BytesIO(part.pdf.data)) as pdf:
            _adapt(pdf, part, places)
            _renumber(pdf, part, places)
            binder.add(pdf, f"{part.folder}/")
    return binder.finish()


def _from_top(path: str, folder: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def _adapt(pdf: pikepdf.Pdf, part: BookPart, places: _Places) -> None:
    """Take out of a part what suits only its own PDF, and lead its links from the book's folder."""
    _remove_other_edition(pdf, part.pdf.pagination)
    for link in inner_links(pdf):
        link.Dest = f"{part.folder}/{link.Dest}"
    for page in pdf.pages:
        for link in page.get("/Annots", ()):
            if "/A" in link and "/URI" in link.A:
                _redirect(link, part.folder, places)


def _redirect(link: pikepdf.Object, folder: str, places: _Places) -> None:
    address = str(link.A.URI)
    if place := places.find(address, folder):
        del link.A
        link.Dest = place.name
    elif not _OUTSIDE.match(address):  # a file that is published beside the handout's page
        link.A.URI = _from_top(address, quote(folder))


def _remove_other_edition(pdf: pikepdf.Pdf, pagination: Pagination) -> None:
    """Remove the link to the other language, with its tags. Its words go with the old numbers."""
    page = pdf.pages[0]
    tags_by_mark = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)[int(page.StructParents)]
    for mark in pagination.other_edition:
        link = tags_by_mark[mark]
        tags_by_mark[mark] = None
        paragraph, article = link.P, link.P.P
        article.K = [tag for tag in article.K if tag.objgen != paragraph.objgen]
        removed = {kid.Obj.objgen for kid in link.K if isinstance(kid, pikepdf.Dictionary)}
        page.Annots = [other for other in page.Annots if other.objgen not in removed]
        link.K = []


def _renumber(pdf: pikepdf.Pdf, part: BookPart, places: _Places) -> None:
    font = _DIGITS.added_to(pdf)
    start, pagination = places.starts[part.folder], part.pdf.pagination
    by_page: dict[int, dict[int, NewText]] = defaultdict(dict)
    for number in pagination.numbers:
        target = places.find(number.address, part.folder) if number.address else None
        text = str((target.page if target else start + number.page) + 1)
        width = _DIGITS.width_of(text) * number.size
        left = number.x - width if number.address else number.x - width / 2
        by_page[number.page][number.mark] = NewText(text, left, number.baseline, number.size)
    for page, texts in by_page.items():
        erased = pagination.other_edition if page == 0 else []
        rewrite_texts(pdf.pages[page], texts, font, erased)
