"""What a build does about a picture that paper cannot show. If words would be lost, it stops."""

import re
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from report.render.drawings import paper_address
from report.render.edition import Edition
from report.render.pdf.svg.elements import kind_of, letters_of
from report.render.pdf.svg.rewriting import simplified
from report.render.pixels import data_at
from report.support.errors import BuildError

_SVG = "data:image/svg"
_UNKNOWN_COLOUR = re.compile(r"color-mix\(|\(from ")
_REMEDY = "Export it as PNG, or with its text as outlines; or build no PDF, with --format html."


def require_words_on_paper(editions: Sequence[Edition], papers: Sequence[str]) -> None:
    """Stop if an SVG in the papers' HTML has words that the PDF would not show."""
    mistakes = [
        f"{name} holds {cause}, so its words would be lost in the PDF. {_REMEDY}"
        for edition, html in zip(editions, papers, strict=True)
        for address, name in edition.images.items()
        if address.startswith(_SVG) and address in html
        for cause in dict.fromkeys(_causes(address))
    ]
    if mistakes:
        raise BuildError("\n".join(mistakes))


def undrawn_warning(undrawn: Sequence[str], editions: Sequence[Edition]) -> str:
    """Return the warning for the pictures that WeasyPrint failed on, unless one has words."""
    names: dict[str, str] = {}
    for edition in reversed(editions):
        names |= edition.images
        for figure in edition.figures:
            assert figure.drawing
            names[paper_address(figure.drawing)] = f"{figure.place}: the figure"
    if with_words := [names[at] for at in undrawn if at in names and _has_words(_parsed(at))]:
        raise BuildError(
            "\n".join(
                f"{name} cannot be drawn in the PDF, so its words would be lost. {_REMEDY}"
                for name in dict.fromkeys(with_words)
            )
        )
    first, *others = dict.fromkeys(_name_of(address, names) for address in undrawn)
    warning = f"{first} cannot be drawn in the PDF, so a marked gap stands there. Export it as PNG."
    return f"{warning} Also {', '.join(others)}." if others else warning


def _name_of(address: str, names: dict[str, str]) -> str:
    """Return a picture's place and name, or those of the SVG that holds it."""
    holders = (name for at, name in names.items() if address[-40:].encode() in data_at(at))
    return names.get(address) or next(holders, "an image")


def _causes(address: str) -> Iterator[str]:
    """Yield what in an SVG, or in one that it holds, would cost words."""
    from report.render.pdf.svg.labels import can_be_drawn

    root = _parsed(address)
    has_words = _has_words(root)
    for element in root.iter():
        kind = kind_of(element)
        if kind == "foreignObject" and not can_be_drawn(element):
            yield "a label in HTML (foreignObject) with a picture, a formula or a turn in it"
        if kind == "textPath" and letters_of(element):
            yield "text along a path (textPath)"
        if element.get("writing-mode", "").startswith(("tb", "vertical")) and letters_of(element):
            yield "text that runs downwards (writing-mode)"
        if has_words and _UNKNOWN_COLOUR.search(element.get("fill", "")):
            yield "a colour that CSS mixes from others, which would be black"
        for name, value in element.attrib.items():
            if name.endswith("href") and value.startswith(_SVG):
                yield from _causes(value)


def _parsed(address: str) -> Element:
    """Return the SVG at an address as paper gets it, or an empty one for any other picture."""
    try:
        return ElementTree.fromstring(simplified(data_at(address)))
    except ElementTree.ParseError:
        return Element("svg")


def _has_words(root: Element) -> bool:
    return any(
        kind_of(part) in ("text", "foreignObject") and letters_of(part) for part in root.iter()
    )
