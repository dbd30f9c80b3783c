"""Many tagged PDFs as one, of which only one is open at a time."""

from collections.abc import Iterable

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
        self._bookmarks: dict[int, bytes] = {}  # the outermost, less their neighbours
        self._places: dict[str, bytes] = {}
        self._fonts: set[str] = set()

    def add(self, pdf: pikepdf.Pdf, prefix: str) -> None:
        """Append a part, and put the prefix before its places' names. Its links must have it."""
        copier = Copier(pdf, self._writer)
        rename_fonts(pdf, taken=self._fonts)
        copier.replace(pdf.Root.Pages, self._page_tree)
        self._pages += [copier.number_of(page.obj) for page in pdf.pages]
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
        pdf.Root.PageMode = pikepdf.Name.UseOutlines
        self._catalogue = copier.number_of(pdf.Root)
        self._information = copier.number_of(pdf.trailer.Info)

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
        copier.replace(pdf.Root.Outlines, self._outline)
        bookmark = pdf.Root.Outlines.get("/First")
        while bookmark is not None:
            copier.replace(bookmark, number := self._writer.new_number())
            bookmark.Count = -abs(int(bookmark.Count))  # which folds it
            self._bookmarks[number] = copier.entries_of(bookmark, without=("/Prev", "/Next"))
            bookmark = bookmark.get("/Next")

    def _write_outline(self) -> None:
        numbers = list(self._bookmarks)
        for place, (number, entries) in enumerate(self._bookmarks.items()):
            if place > 0:
                entries += b" /Prev " + reference(numbers[place - 1])
            if place < len(numbers) - 1:
                entries += b" /Next " + reference(numbers[place + 1])
            self._writer.write(number, b"<< %s >>" % entries)
        ends = b"/First %s /Last %s" % (reference(numbers[0]), reference(numbers[-1]))
        self._writer.write(self._outline, b"<< /Count %d %s >>" % (len(numbers), ends))


def _array(numbers: Iterable[int]) -> bytes:
    return b"[%s]" % b" ".join(map(reference, numbers))
