"""Any number of tagged PDFs as one."""

import io
from collections.abc import Container, Iterator, Sequence
from string import ascii_uppercase, punctuation
from typing import Any, NamedTuple
from urllib.parse import quote

import pikepdf

_Places = dict[str, list[Any]]  # from a name to its page and its position there


class Part(NamedTuple):
    data: bytes
    label: str  # stands before each of its page numbers, as `EN-` does in `EN-3`


def joined(parts: Sequence[Part]) -> bytes:
    """Return one PDF, in which each part keeps its page numbers, links, bookmarks and tags.

    The title is the first part's. Where an earlier part has taken the name of a place or of an
    attachment, a later one puts its label before its own.
    """
    first, *others = parts
    with pikepdf.open(io.BytesIO(first.data)) as whole:
        labels, joiner = list(_page_labels(whole, first.label, start=0)), _Joiner(whole)
        for part in others:
            with pikepdf.open(io.BytesIO(part.data)) as other:
                labels += _page_labels(other, part.label, start=len(whole.pages))
                joiner.add(other, part.label)
        whole.Root.PageLabels = pikepdf.Dictionary(Nums=labels)
        return joiner.finish()


class _Joiner:
    """Appends PDFs to the one that it is given. Each may be closed once it has been added."""

    def __init__(self, whole: pikepdf.Pdf) -> None:
        self._whole = whole
        self._places = own_places(whole)
        self._fonts = {str(font.BaseFont) for font in _named_fonts(whole)}

    def add(self, other: pikepdf.Pdf, label: str = "") -> None:
        rename_fonts(other, taken=self._fonts)
        _add_attachments(self._whole, other, label)
        places = _renamed_places(other, label, taken=self._places)
        _add_pages_and_tags(self._whole, other)
        for name, (page, *position) in places.items():
            self._places[name] = [self._whole.copy_foreign(page), *position]

    def finish(self) -> bytes:
        _set_places(self._whole, self._places)
        return saved(self._whole)


def saved(pdf: pikepdf.Pdf) -> bytes:
    """Return a PDF's bytes, which are the same each time."""
    pdf.save(
        file := io.BytesIO(),
        deterministic_id=True,
        fix_metadata_version=False,
        object_stream_mode=pikepdf.ObjectStreamMode.generate,
    )
    return file.getvalue()


def _set_places(pdf: pikepdf.Pdf, places: _Places) -> None:
    names = pikepdf.NameTree.new(pdf)
    for name, place in places.items():
        names[in_ascii(name)] = pikepdf.Array(place)
    _names(pdf).Dests = names.obj
    for link in inner_links(pdf):
        link.Dest = in_ascii(str(link.Dest))


def in_ascii(name: str) -> str:
    """Return a place's name with its other letters written as in an address.

    A viewer finds a name by its bytes, in their order. WeasyPrint and pikepdf give ç other
    bytes, and pikepdf sorts by letters. In ASCII all agree.
    """
    return quote(name, safe=punctuation)


def inner_links(pdf: pikepdf.Pdf) -> Iterator[pikepdf.Object]:
    return (link for page in pdf.pages for link in page.get("/Annots", ()) if "/Dest" in link)


def _page_labels(pdf: pikepdf.Pdf, label: str, start: int) -> Iterator[Any]:
    """Yield by turns the index of a page that is numbered 1, and what stands before its number."""
    own = {0: ""}
    if "/PageLabels" in pdf.Root:  # it was itself joined
        own = {index: str(s.P) for index, s in pikepdf.NumberTree(pdf.Root.PageLabels).items()}
    for index, own_label in own.items():
        yield start + index
        yield pikepdf.Dictionary(S=pikepdf.Name.D, P=label + own_label)


def _names(pdf: pikepdf.Pdf) -> pikepdf.Object:
    if "/Names" not in pdf.Root:
        pdf.Root.Names = pikepdf.Dictionary()
    return pdf.Root.Names


def _name_tree(pdf: pikepdf.Pdf, kind: str) -> pikepdf.NameTree:
    names = _names(pdf)
    names[kind] = pdf.make_indirect(names.get(kind, pikepdf.Dictionary(Names=[])))
    return pikepdf.NameTree(names[kind])


def _free_name(name: str, label: str, taken: Container[str]) -> str:
    while name in taken:
        name = (label or "-") + name
    return name


def own_places(pdf: pikepdf.Pdf) -> _Places:
    """Return the part's own places. One to the left of its page stands for another part's."""
    places = {name: list(place) for name, place in _name_tree(pdf, "/Dests").items()}
    return {name: place for name, place in places.items() if place[2] >= 0}


def _renamed_places(pdf: pikepdf.Pdf, label: str, taken: _Places) -> _Places:
    """Take a part's places out of it, under names that are free, and lead its links to those."""
    places = own_places(pdf)
    del pdf.Root.Names.Dests  # of which pikepdf would copy only those that a link uses
    used = {*taken, *places}
    renamed = {name: _free_name(name, label, used) for name in places if name in taken}
    for link in inner_links(pdf):
        link.Dest = renamed.get(str(link.Dest), link.Dest)
    return {renamed.get(name, name): place for name, place in places.items()}


def _add_attachments(whole: pikepdf.Pdf, other: pikepdf.Pdf, label: str) -> None:
    for name, attachment in _name_tree(other, "/EmbeddedFiles").items():
        attached = _name_tree(whole, "/EmbeddedFiles")
        copy = whole.copy_foreign(attachment)
        copy.F = copy.UF = free = _free_name(name, label, attached)
        attached[free] = copy


def _add_pages_and_tags(whole: pikepdf.Pdf, other: pikepdf.Pdf) -> None:
    """Append a part. Its pages and links find their tags by numbers, which must count on."""
    root = whole.Root.StructTreeRoot
    numbers = root.ParentTree.Nums
    start = len(numbers) // 2
    for page in other.pages:
        page.StructParents += start
        for link in page.get("/Annots", ()):
            link.StructParent += start
    whole.add_pages_from(other)
    copy = whole.copy_foreign(other.Root.StructTreeRoot)
    for index, entry in enumerate(copy.ParentTree.Nums):
        numbers.append(entry if index % 2 else entry + start)
    (document,), (part,) = root.K, copy.K
    part.S, part.P, part.Lang = pikepdf.Name.Part, document, str(other.Root.Lang)
    document.K.append(part)


def _named_fonts(pdf: pikepdf.Pdf) -> list[pikepdf.Object]:
    """Return each font once. A bitmap font has no descendants, and no name."""
    fonts = {font.objgen: font for page in pdf.pages for font in page.Resources.Font.values()}
    return [font for font in fonts.values() if "/DescendantFonts" in font]


def rename_fonts(pdf: pikepdf.Pdf, taken: set[str]) -> None:
    """Give a part's fonts names that are not yet `taken`, and add those to it.

    Each part holds its own letters of a font, and a printer takes one name for one font.
    """
    for font in _named_fonts(pdf):
        name = str(font.BaseFont)
        while name in taken:
            name = _next_font_name(name)
        taken.add(name)
        (inner,) = font.DescendantFonts
        font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = pikepdf.Name(name)


def _next_font_name(name: str) -> str:
    """Count on in the six capitals that begin a subset's name: `/AAAAAZ+F` gives `/AAAABA+F`."""
    letters = list(name[1:7])
    for place in reversed(range(6)):
        letters[place] = ascii_uppercase[(ascii_uppercase.index(letters[place]) + 1) % 26]
        if letters[place] != "A":
            break
    return f"/{''.join(letters)}{name[7:]}"
