"""Labels that are set as HTML in a `foreignObject`, as draw.io's and Mermaid's are.

WeasyPrint skips them in an SVG. So it lays their HTML out apart, and its boxes become plain SVG.
"""

import contextlib
import copy
import logging
import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from report.render.pdf.svg.elements import XML_SPACE, invisible_expanse, kind_of, new_element
from report.render.pdf.svg.styles import INHERITED

# HTML that is more than words, grounds and borders.
_NOT_TEXT = {"canvas", "embed", "iframe", "img", "input", "math", "object", "svg", "video"}
_TURNED = re.compile(r"(?<![\w-])(transform:.*?(rotate|matrix|scale)|writing-mode: *(vert|tb))")
_KEPT_ATTRIBUTES = ("clip-path", "display", "opacity", "transform", "visibility")
_SHEET = """@page { size: 100000px; margin: 0 } body { margin: 0 }
body > div { position: absolute; left: 0; top: 0 }"""
# Above the baseline, in ems.
_RULE_HEIGHTS = {"underline": -0.12, "line-through": 0.3, "overline": 0.9}


def can_be_drawn(label: Element) -> bool:
    """Return whether a `foreignObject` holds only upright words in boxes."""
    return not any(
        kind_of(part) in _NOT_TEXT or _TURNED.search(part.get("style", "")) for part in label.iter()
    )


def draw_labels(root: Element, fetcher: Any) -> None:
    """Replace each `foreignObject` with a group that shows the same."""
    labels = [element for element in root.iter() if kind_of(element) == "foreignObject"]
    if not labels:
        return
    import weasyprint

    width, height = _size_of(root)
    html = "".join(_html(label, number, width, height) for number, label in enumerate(labels))
    source = weasyprint.HTML(string=f"<style>{_SHEET}</style>{html}", url_fetcher=fetcher)
    with _quiet_about_css():
        pages = source.render(presentational_hints=True).pages
    drawn: dict[str, list[Element]] = {}
    for box in (box for page in pages for box in page._page_box.descendants(placeholders=True)):
        number = None if box.element is None else box.element.get("data-label")
        if number is not None and number not in drawn:
            drawn[number] = list(_shapes(box, frozenset()))

    for number, label in enumerate(labels):
        x, y = _pixels(label.get("x"), width), _pixels(label.get("y"), height)
        inner = new_element("g", {"transform": f"translate({x} {y})", "stroke": "none"})
        inner.extend(drawn[str(number)])
        if "opacity" in label.attrib:
            inner.append(invisible_expanse())
        label.tag, label.text, label[:] = inner.tag, None, [inner]
        label.attrib = {n: label.attrib[n] for n in _KEPT_ATTRIBUTES if n in label.attrib}


def _html(label: Element, number: int, whole_width: float, whole_height: float) -> str:
    holder = copy.deepcopy(label)
    for element in holder.iter():
        element.tag = kind_of(element)
        element.attrib.pop("data-label", None)
        # WeasyPrint does not know the word, and aligns in that way without it.
        element.set("style", element.get("style", "").replace("unsafe ", ""))
    styles = {name: label.attrib[name] for name in INHERITED if name in label.attrib}
    styles["width"] = f"{_pixels(label.get('width'), whole_width)}px"
    styles["height"] = f"{_pixels(label.get('height'), whole_height)}px"
    style = ";".join(f"{name}:{value}" for name, value in styles.items())
    holder.tag, holder.tail = "div", None
    holder.attrib = {"style": style, "data-label": str(number)}
    return ElementTree.tostring(holder, encoding="unicode", method="html")


def _shapes(box: Any, rules: frozenset[str]) -> Iterator[Element]:
    """Yield the SVG for a box and all within it. `rules` are the lines that its words have."""
    style = box.style
    if style["text_decoration_line"] != "none":
        rules = rules.union(style["text_decoration_line"])
    if style["visibility"] == "visible":
        yield from _words(box, rules) if hasattr(box, "text") else _ground_and_borders(box)
    for child in getattr(box, "children", ()):
        yield from _shapes(child, rules)


def _words(box: Any, rules: frozenset[str]) -> Iterator[Element]:
    style, baseline = box.style, box.position_y + box.baseline
    size, colour = style["font_size"], _colour(style, "color")
    text = new_element(
        "text",
        {
            "x": box.position_x,
            "y": baseline,
            "textLength": box.width,  # an SVG's letters are set one by one, with no kerning
            "fill": colour,
            "font-family": ",".join(style["font_family"]),
            "font-size": size,
            "font-style": style["font_style"],
            "font-weight": style["font_weight"],
            "text-anchor": "start",
            "dominant-baseline": "auto",
            XML_SPACE: "preserve",
        },
    )
    text.text = box.text
    yield text
    for rule in sorted(rules & _RULE_HEIGHTS.keys()):
        top = baseline - size * _RULE_HEIGHTS[rule]
        yield _rectangle(box.position_x, top, box.width, size / 16, colour)


def _ground_and_borders(box: Any) -> Iterator[Element]:
    if not hasattr(box, "border_top_width"):
        return
    x, y = box.border_box_x(), box.border_box_y()
    width, height = box.border_width(), box.border_height()
    if (ground := _colour(box.style, "background_color")) != "none":
        yield _rectangle(x, y, width, height, ground)
    top, right, bottom, left = (
        getattr(box, f"border_{side}_width") for side in ("top", "right", "bottom", "left")
    )
    for side, place in {
        "top": (x, y, width, top),
        "right": (x + width - right, y, right, height),
        "bottom": (x, y + height - bottom, width, bottom),
        "left": (x, y, left, height),
    }.items():
        if all(place[2:]):
            yield _rectangle(*place, _colour(box.style, f"border_{side}_color"))


def _rectangle(x: float, y: float, width: float, height: float, fill: str) -> Element:
    return new_element("rect", {"x": x, "y": y, "width": width, "height": height, "fill": fill})


def _colour(style: Any, name: str) -> str:
    colour = style["color"] if style[name] == "currentcolor" else style[name]
    if not colour.alpha:
        return "none"
    if colour.space in ("hsl", "hwb"):
        colour = colour.to("srgb")
    levels = " ".join(f"{level or 0:.4f}" for level in colour.coordinates)
    if colour.space in ("lab", "lch", "oklab", "oklch"):
        return f"{colour.space}({levels} / {colour.alpha})"
    return f"color({colour.space} {levels} / {colour.alpha})"


def _size_of(root: Element) -> tuple[float, float]:
    """Return the width and the height that a percentage refers to."""
    box = root.get("viewBox", "").replace(",", " ").split()
    width, height = box[2:] if len(box) == 4 else (root.get("width"), root.get("height"))
    return _pixels(width, 300), _pixels(height, 150)


def _pixels(length: str | None, whole: float) -> float:
    from weasyprint.svg.utils import size

    return float(size(length, 16, whole))


@contextlib.contextmanager
def _quiet_about_css() -> Iterator[None]:
    """Drop WeasyPrint's notes on styles that are only for screens, such as `pointer-events`."""

    def is_error(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.ERROR

    logger = logging.getLogger("weasyprint")
    logger.addFilter(is_error)
    try:
        yield
    finally:
        logger.removeFilter(is_error)
