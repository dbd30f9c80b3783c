"""Naming and making SVG elements."""

from xml.etree.ElementTree import Element

_NAMESPACE = "{http://www.w3.org/2000/svg}"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def kind_of(element: Element) -> str:
    """Return an element's tag without its namespace."""
    return element.tag.rpartition("}")[2]


def new_element(kind: str, attributes: dict[str, object] | None = None) -> Element:
    written = {name: str(value) for name, value in (attributes or {}).items()}
    return Element(_NAMESPACE + kind, written)


def letters_of(element: Element) -> str:
    """Return all of an element's text, less its white space."""
    return "".join("".join(element.itertext()).split())


def invisible_expanse() -> Element:
    """Return a shape that paints nothing, and makes its group larger than any drawing."""
    square: dict[str, object] = {"x": -30_000, "y": -30_000, "width": 60_000, "height": 60_000}
    return new_element("rect", {**square, "fill": "none", "stroke": "none"})
