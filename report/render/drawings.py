"""A figure's SVG, as the page and the PDF each need it."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from markupsafe import Markup

from report.render.edition import Drawing
from report.render.fonts import FIGURE_FAMILY, SYMBOLS_FAMILY
from report.render.scripts import remove_scripts
from report.support.resources import data_uri
from report.support.text import visible_lines

# The attribute of an SVG that needs none of the rewriting that an author's file gets.
READY_FOR_PAPER = "data-ready-for-paper"

_NAMESPACE = "http://www.w3.org/2000/svg"
_XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
_SMALLEST_PIXELS, _SQUEEZED_PIXELS = 11, 8.9  # of type
_PHONE_PIXELS = 286  # the text's width on a screen of 320
_POINTS_AN_EM = 11.5
# Where a figure has a formula, its letters are outlines of this many units, scaled down.
_GLYPH_UNITS = 100
_ID = re.compile(r"""(?:(?<= id=")|(?<=href="#)|(?<=url\(#))[^")]+(?=[^<]*>)""")


def tidied_svg(source: str, id_prefix: str) -> Element:
    """Parse what matplotlib saved, and make it fit to stand on one page with other figures."""
    # XML cannot hold a control character, and a label may have one.
    svg = ElementTree.fromstring(visible_lines(source))
    remove_scripts(svg)  # a plot's parts may be given addresses
    for element in svg.iter():
        # An HTML parser knows no namespace prefixes.
        element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
        if _XLINK_HREF in element.attrib:
            element.set("href", element.attrib.pop(_XLINK_HREF))
        if element.tag == "g":
            element.attrib.pop("id", None)
        style = _style(element)
        if "font-family" in style:
            style["font-family"] += f", '{FIGURE_FAMILY}', '{SYMBOLS_FAMILY}'"
            element.set("style", "; ".join(f"{name}: {value}" for name, value in style.items()))
    # Inline, the figure's style sheet would apply to the whole page.
    for definitions in svg.findall("defs[style]"):
        svg.remove(definitions)
    # matplotlib gives a glyph the same id in every figure.
    for path in svg.findall(".//path[@id]"):
        path.set("id", id_prefix + path.attrib["id"])
    for use in svg.iter("use"):
        use.set("href", f"#{id_prefix}{use.attrib['href'].removeprefix('#')}")
    return svg


def colours_of(svg: Element) -> set[str]:
    """Return the colours of all fills and strokes, as `#rrggbb`."""
    styles = map(_style, svg.iter())
    paints = (style.get(name, "") for style in styles for name in ("fill", "stroke"))
    return {paint for paint in paints if paint.startswith("#")}


def svg_text(svg: Element) -> str:
    return ElementTree.tostring(svg, encoding="unicode")


def inline_drawing(drawing: Drawing, alt: str) -> str:
    """Return a figure's HTML for the screen. Only inline SVG gets the page's fonts and colours."""
    kind = "kept" if drawing.keeps_colours else "drawn"
    if not drawing.narrow_svg:
        svg = _inline_svg(drawing.svg, kind, alt, may_scroll=True)
        return f'<div class="scroll drawing" tabindex="0">{svg}\n</div>'
    # The style sheet shows the one that suits the room, and so neither has to scroll.
    wide = _inline_svg(drawing.svg, f"{kind} for-paper", alt, may_scroll=False)
    narrow = _inline_svg(drawing.narrow_svg, f"{kind} for-phone", alt, may_scroll=False)
    return f'<div class="drawing two-widths">{wide}{narrow}\n</div>'


def _inline_svg(source: str, classes: str, alt: str, *, may_scroll: bool) -> str:
    svg = ElementTree.fromstring(source)
    points = float(svg.attrib["width"].removesuffix("pt"))
    style = f"max-width:{round(points / _POINTS_AN_EM, 1)}em"
    if may_scroll:
        style += f";min-width:{_least_width(svg, points)}px"
    svg.attrib = {
        "class": classes,
        "role": "img",
        "aria-label": alt,
        "viewBox": svg.attrib["viewBox"],
        "style": style,
    }
    return svg_text(svg)


def _least_width(svg: Element, points: float) -> int:
    """Return the width in pixels below which a figure scrolls, so that its type can be read.

    One that all but fits a phone shrinks a little further, since a thin cut is easy to miss.
    """
    ems = points / max(min(_type_sizes(svg), default=_SMALLEST_PIXELS), 6)
    squeezed = math.ceil(ems * _SQUEEZED_PIXELS)
    return squeezed if squeezed <= _PHONE_PIXELS else math.ceil(ems * _SMALLEST_PIXELS)


def with_counted_ids(drawing: Drawing, prefix: str) -> Drawing:
    """Return a drawing whose ids only count, and so tell nothing of the cell that drew it."""
    numbers: dict[str, int] = {}
    svg = _ID.sub(lambda old: f"{prefix}{numbers.setdefault(old[0], len(numbers))}", drawing.svg)
    return replace(drawing, svg=svg)


def drawing_image(drawing: Drawing, alt: str) -> str:
    """Return a figure's HTML for paper. Only an image gets alt text in the PDF."""
    return Markup('<img src="{}" alt="{}">').format(paper_address(drawing), alt)


def paper_address(drawing: Drawing) -> str:
    """Return the `data:` address of a figure's SVG for paper."""
    svg = ElementTree.fromstring(drawing.svg)
    svg.attrib |= {"xmlns": _NAMESPACE, "stroke-linejoin": "round", READY_FOR_PAPER: ""}
    # WeasyPrint draws it sooner without CSS, idle groups and turns by no angle.
    _unwrap_idle_groups(svg)
    for element in svg.iter():
        if element.get("transform", "").startswith(("rotate(0 ", "rotate(-0 ")):
            del element.attrib["transform"]
        for name, value in _style(element).items():
            # It would take the quotes and spaces in a list of fonts as part of their names.
            element.set(name, value.replace("'", "").replace(", ", ","))
        element.attrib.pop("style", None)
        # It would clip faint text to where that stands before it is centred.
        if element.tag == "text" and "opacity" in element.attrib:
            element.set("fill-opacity", element.attrib.pop("opacity"))
    return data_uri("image/svg+xml", svg_text(svg).encode())


def _style(element: Element) -> dict[str, str]:
    declarations = (part.partition(":") for part in element.get("style", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in declarations if value}


def _type_sizes(svg: Element) -> Iterator[float]:
    """Yield the size in points of each piece of text, be it set in a font or as outlines."""
    for element in svg.iter():
        if size := _style(element).get("font-size"):
            yield float(size.removesuffix("px"))
        elif element.tag == "g" and "scale(" in element.get("transform", ""):
            scale = element.attrib["transform"].partition("scale(")[2].split()[0]
            yield float(scale.removesuffix(")")) * _GLYPH_UNITS


def _unwrap_idle_groups(parent: Element) -> None:
    """Replace each group that has no attributes with its children."""
    children: list[Element] = []
    for child in parent:
        _unwrap_idle_groups(child)
        if child.tag == "g" and not child.attrib:
            children += child
        else:
            children.append(child)
    parent[:] = children
