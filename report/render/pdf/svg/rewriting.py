"""The steps from an author's SVG to one that WeasyPrint draws as a browser does."""

from functools import lru_cache
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from report.render.drawings import READY_FOR_PAPER
from report.render.pdf.svg.elements import invisible_expanse, kind_of, letters_of, new_element
from report.render.pdf.svg.text import mend_text

_KNOWN_EXTENSIONS = {"http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"}
_NEVER_DRAWN = ("desc", "metadata", "title")


def for_weasyprint(svg: bytes, fetcher: Any) -> bytes:
    """Return the SVG that is drawn on paper."""
    svg = simplified(svg)
    if b"foreignObject" not in svg:
        return svg
    from report.render.pdf.svg.labels import draw_labels

    root = ElementTree.fromstring(svg)
    try:
        draw_labels(root, fetcher)
    except Exception:  # WeasyPrint then reports the picture as undrawn, and the build names it
        return b""
    drawn: bytes = ElementTree.tostring(root)
    return drawn


@lru_cache(maxsize=32)
def simplified(svg: bytes) -> bytes:
    """Return an SVG after every step that needs no layout, and so no Pango."""
    if READY_FOR_PAPER.encode() in svg.partition(b">")[0]:
        return svg
    from report.render.pdf.svg.styles import apply_styles

    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError:
        return svg
    apply_styles(root)
    for switch in [element for element in root.iter() if kind_of(element) == "switch"]:
        switch[:] = _chosen(switch)
    _drop_unused_filters(root)
    _paint_background(root)
    mend_text(root)
    _give_words_room(root)
    simple: bytes = ElementTree.tostring(root)
    return simple


def _chosen(switch: Element) -> list[Element]:
    """Return the one child of a `switch` that is drawn, if any. WeasyPrint would draw them all."""
    from report.render.pdf.svg.labels import can_be_drawn

    able = [
        child
        for child in switch
        if kind_of(child) not in _NEVER_DRAWN
        and set(child.get("requiredExtensions", "").split()) <= _KNOWN_EXTENSIONS
    ]
    able = [child for child in able if "systemLanguage" not in child.attrib] or able
    if len(able) > 1 and kind_of(able[0]) == "foreignObject" and not can_be_drawn(able[0]):
        label, fallback = able[:2]
        # draw.io cuts a long fallback short with three dots, and leaves a formula in it as TeX.
        if kind_of(fallback) == "image" or letters_of(fallback) == letters_of(label) != "":
            return [fallback]
    return able[:1]


def _drop_unused_filters(root: Element) -> None:
    """Take out the filters that nothing uses, so that no note tells of their loss."""
    uses = " ".join(element.get("filter", "") for element in root.iter())
    for element in list(root.iter()):
        if kind_of(element) == "filter" and f"#{element.get('id')}" not in uses:
            element[:] = []


def _paint_background(root: Element) -> None:
    """Paint the ground that CSS gives the whole drawing. Light words may depend on it."""
    from tinycss2.color4 import parse_color

    colour = root.get("background-color") or root.get("background", "")
    if parse_color(colour):
        x, y, *_ = *root.get("viewBox", "").replace(",", " ").split(), "0", "0"
        place: dict[str, object] = {"x": x, "y": y, "width": "100%", "height": "100%"}
        root.insert(0, new_element("rect", {**place, "fill": colour, "stroke": "none"}))


def _give_words_room(root: Element) -> None:
    """Keep words from being cut off where WeasyPrint clips to its own poor guess at their size.

    It does so for an inner `svg` that has no size, and for anything that is partly transparent.
    """
    for element in list(root.iter())[1:]:
        kind = kind_of(element)
        if kind == "svg":
            element.attrib = {"width": "100%", "height": "100%"} | element.attrib
        if "opacity" not in element.attrib or not letters_of(element):
            continue
        if kind in ("text", "tspan"):
            opacity = element.attrib.pop("opacity")
            element.attrib |= {"fill-opacity": opacity, "stroke-opacity": opacity}
        elif kind in ("a", "g", "svg", "switch"):
            element.append(invisible_expanse())
