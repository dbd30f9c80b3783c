"""Many tagged PDFs as one, of which only one is open at a time."""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

import pikepdf

from report.render.pdf.joining import in_ascii, inner_links, own_places, rename_fonts
from report.render.pdf.writing import Copier, PdfWriter, reference


class Binder:
    """Takes each part's pages, tags, places and bookmarks. The rest is the first part's."""

    def __init__(self) -> None:
        self._writer = PdfWriter()
        # The numbers of the objects that hold all the parts' together, and so are written last.
        self._page_tree = self._writer.new_number()
        self._tag_tree = self._writer.new_number()
        self._document_tag = self._writer.new_number()
        self._outline = self._writer.new_number()
        self._place_names = self._writer.new_number()
        self._catalogue = self._information = 0

        self._pages: list[int] = []
        self._part_tags: list[int] = []
        self._tag_tables: list[int] = []  # in which pages and links look their tags up
        self._rows_of_tags = 0
        # By their parents' numbers and then their own, the entries that do not name neighbours.
        self._bookmarks: dict[int, dict[int, bytes]] = {self._outline: {}}
        self._open_bookmark = self._outline
        self._bookmark_pages: dict[int, int] = {}  # of those that hold parts: an index in `_pages`
        self._places: dict[str, bytes] = {}
        self._fonts: set[str] = set()
        self._pictures: dict[bytes, int] = {}  # by their digests

    def open_bookmark(self, title: str) -> None:
        """Add a bookmark for the next page, under which the later parts' own will stand."""
        number = self._open_bookmark = self._writer.new_number()
        entries = b"/Title %s /Parent %s" % (
            pikepdf.String(title).unparse(),
            reference(self._outline),
        )
        self._bookmarks[self._outline][number] = entries
        self._bookmarks[number] = {}
        self._bookmark_pages[number] = len(self._pages)

    def add_blank_page(self, size: pikepdf.Object) -> None:
        self._pages.append(number := self._writer.new_number())
        entries = b"/Parent %s /MediaBox %s" % (reference(self._page_tree), size.unparse())
        self._writer.write(number, b"<< /Type /Page %s /Resources << >> >>" % entries)

    def add(self, pdf: pikepdf.Pdf, prefix: str) -> None:
        """Append a part, and put the prefix before its places' names. Its links must have it."""
        copier = Copier(pdf, self._writer)
        rename_fonts(pdf, taken=self._fonts)
        copier.replace(pdf.Root.Pages, self._page_tree)
        self._pages += [copier.number_of(page.obj) for page in pdf.pages]
        self._share_pictures(pdf, copier)
        self._add_tags(pdf, copier)
        self._add_bookmarks(pdf, copier)
        for name, place in own_places(pdf).items():
            self._places[in_ascii(prefix + name)] = copier.text_of(pikepdf.Array(place))
        for link in inner_links(pdf):
            link.Dest = in_ascii(str(link.Dest))
        if not self._catalogue:
            self._add_catalogue(pdf, copier)
        copier.finish()

    def finish(self) -> bytes:
        write = self._writer.write
        pages = b"/Count %d /Kids %s" % (len(self._pages), _array(self._pages))
        write(self._page_tree, b"<< /Type /Pages %s >>" % pages)
        tags = b"/K %s /ParentTree %s" % (_array([self._document_tag]), self._tag_index())
        write(self._tag_tree, b"<< /Type /StructTreeRoot %s >>" % tags)
        parts = b"/P %s /K %s" % (reference(self._tag_tree), _array(self._part_tags))
        write(self._document_tag, b"<< /Type /StructElem /S /Document %s >>" % parts)
        names = (pikepdf.String(name).unparse() + at for name, at in sorted(self._places.items()))
        write(self._place_names, b"<< /Names [%s] >>" % b" ".join(names))
        self._write_outline()
        return self._writer.finish(self._catalogue, self._information)

    def _add_catalogue(self, pdf: pikepdf.Pdf, copier: Copier) -> None:
        places = pdf.make_indirect(pikepdf.Dictionary())
        copier.replace(places, self._place_names)
        pdf.Root.Names = pikepdf.Dictionary(Dests=places)
        pdf.Root.Outlines = pdf.make_indirect(pikepdf.Dictionary())
        copier.replace(pdf.Root.Outlines, self._outline)
        pdf.Root.PageMode = pikepdf.Name.UseOutlines
        self._catalogue = copier.number_of(pdf.Root)
        self._information = copier.number_of(pdf.trailer.Info)

    def _share_pictures(self, pdf: pikepdf.Pdf, copier: Copier) -> None:
        """Have a part use the pictures that an earlier one has brought, as a logo on each sheet."""
        for picture in _pictures_in(pdf):
            if (digest := _digest(picture)) in self._pictures:
                copier.replace(picture, self._pictures[digest])
            else:
                self._pictures[digest] = copier.number_of(picture)

    def _add_tags(self, pdf: pikepdf.Pdf, copier: Copier) -> None:
        """Add a part's tags. Its pages and links find theirs by numbers, which must count on."""
        tree, start = pdf.Root.StructTreeRoot, self._rows_of_tags
        for page in pdf.pages:
            page.StructParents += start
            for link in page.get("/Annots", ()):
                link.StructParent += start
        rows = tree.ParentTree.Nums
        for index in range(0, len(rows), 2):
            rows[index] = int(rows[index]) + start
        self._rows_of_tags = int(rows[-2]) + 1
        tree.ParentTree.Limits = [rows[0], rows[-2]]
        self._tag_tables.append(copier.number_of(tree.ParentTree))

        (part,) = tree.K
        part.S, part.Lang = pikepdf.Name.Part, pdf.Root.Lang
        part.P = pdf.make_indirect(pikepdf.Dictionary())
        copier.replace(part.P, self._document_tag)
        copier.replace(tree, self._tag_tree)
        self._part_tags.append(copier.number_of(part))

    def _tag_index(self) -> bytes:
        number = self._writer.new_number()
        self._writer.write(number, b"<< /Kids %s >>" % _array(self._tag_tables))
        return reference(number)

    def _add_bookmarks(self, pdf: pikepdf.Pdf, copier: Copier) -> None:
        if "/Outlines" not in pdf.Root:
            return
        copier.replace(pdf.Root.Outlines, self._open_bookmark)
        bookmark = pdf.Root.Outlines.get("/First")
        while bookmark is not None:
            copier.replace(bookmark, number := self._writer.new_number())
            bookmark.Count = -abs(int(bookmark.Count))  # which folds it
            entries = copier.entries_of(bookmark, without=("/Prev", "/Next"))
            self._bookmarks[self._open_bookmark][number] = entries
            bookmark = bookmark.get("/Next")

    def _write_outline(self) -> None:
        outermost = self._bookmarks[self._outline]
        for number, page in self._bookmark_pages.items():
            inner = self._bookmarks[number]
            outermost[number] += b" /Dest [%s /Fit]" % reference(self._pages[page])
            outermost[number] += b" /Count -%d %s" % (len(inner), self._write_bookmarks(inner))
        ends = self._write_bookmarks(outermost)
        self._writer.write(self._outline, b"<< /Count %d %s >>" % (len(outermost), ends))

    def _write_bookmarks(self, bookmarks: dict[int, bytes]) -> bytes:
        """Write the bookmarks of one parent, and return its entries for the first and the last."""
        numbers = list(bookmarks)
        for place, (number, entries) in enumerate(bookmarks.items()):
            if place > 0:
                entries += b" /Prev " + reference(numbers[place - 1])
            if place < len(numbers) - 1:
                entries += b" /Next " + reference(numbers[place + 1])
            self._writer.write(number, b"<< %s >>" % entries)
        return b"/First %s /Last %s" % (reference(numbers[0]), reference(numbers[-1]))


def _pictures_in(pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    """Yield each picture of pixels once. A drawing may hold some too."""
    waiting: list[Any] = [page.obj for page in pdf.pages]
    seen = set()
    while waiting:
        for held in waiting.pop().get("/Resources", {}).get("/XObject", {}).values():
            if held.objgen in seen:
                continue
            seen.add(held.objgen)
            if held.Subtype == "/Image":
                yield held
            else:
                waiting.append(held)


def _digest(picture: pikepdf.Object) -> bytes:
    """Return a digest of a picture's pixels, how they are read, and its mask."""
    digest = hashlib.sha256(picture.read_raw_bytes())
    for key, value in sorted(picture.items()):
        own = (
            _digest(value)
            if isinstance(value, pikepdf.Stream)
            else pikepdf.Array([value]).unparse()
        )
        digest.update(key.encode() + own)
    return digest.digest()


def _array(numbers: Iterable[int]) -> bytes:
    return b"[%s]" % b" ".join(map(reference, numbers))
