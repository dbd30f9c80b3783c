"""Two tagged PDFs as one."""

import io
from string import ascii_uppercase
from typing import Any

import pikepdf

_OTHER_TAG = str.maketrans(ascii_uppercase, ascii_uppercase[1:] + "A")


def joined(first: bytes, second: bytes) -> bytes:
    """The title, the language and the attachments are the first's."""
    with pikepdf.open(io.BytesIO(first)) as pdf, pikepdf.open(io.BytesIO(second)) as other:
        _rename_fonts(other)
        places, other_places = _places(pdf), _places(other)
        del other.Root.Names  # of which pikepdf would copy only those that a link uses
        _join_pages_and_tags(pdf, other)
        for place in other_places.values():
            place[0] = pdf.copy_foreign(place[0])
        names = pikepdf.NameTree.new(pdf)
        for name, place in (other_places | places).items():
            names[name] = pikepdf.Array(place)
        pdf.Root.Names.Dests = names.obj
        pdf.save(
            whole := io.BytesIO(),
            deterministic_id=True,
            fix_metadata_version=False,
            object_stream_mode=pikepdf.ObjectStreamMode.generate,
        )
    return whole.getvalue()


def _places(pdf: pikepdf.Pdf) -> dict[str, list[Any]]:
    """Each name's page and position. One to the left of its page stands for the other part's."""
    entries = list(pdf.Root.Names.Dests.Names)
    pairs = zip(entries[::2], entries[1::2], strict=True)
    return {str(name): list(place) for name, place in pairs if place[2] >= 0}


def _join_pages_and_tags(pdf: pikepdf.Pdf, other: pikepdf.Pdf) -> None:
    """Pages and links find their tags by a number, so the second's count on from the first's."""
    root, other_root = pdf.Root.StructTreeRoot, other.Root.StructTreeRoot
    numbers = root.ParentTree.Nums
    start = len(numbers) // 2
    for page in other.pages:
        page.StructParents += start
        for link in page.get("/Annots", ()):
            link.StructParent += start
    pdf.add_pages_from(other)
    copy = pdf.copy_foreign(other_root)
    for index, entry in enumerate(copy.ParentTree.Nums):
        numbers.append(entry if index % 2 else entry + start)
    (document,), (part,) = root.K, copy.K
    part.S, part.P = pikepdf.Name.Part, document
    document.K.append(part)


def _rename_fonts(pdf: pikepdf.Pdf) -> None:
    """Each part holds its own letters of a font, and a printer takes one name for one font."""
    for font in pdf.pages[0].Resources.Font.values():
        for inner in font.get("/DescendantFonts", ()):  # a bitmap font has none, and no name
            name = str(font.BaseFont)
            new = pikepdf.Name(name[:7].translate(_OTHER_TAG) + name[7:])
            font.BaseFont = inner.BaseFont = inner.FontDescriptor.FontName = new
