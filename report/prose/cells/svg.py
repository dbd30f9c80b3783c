"""An SVG that a cell shows, less all in it that could run."""

import re
from xml.etree import ElementTree

_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
_ACTIVE_TAGS = ("script", "iframe", "object", "embed", "handler", "listener", "set", "animate")
_MAY_RUN = re.compile(
    rf"<(?:[\w.-]+:)?(?:{'|'.join(_ACTIVE_TAGS)})\b|\son\w+\s*=|href\s*=\s*.(?!#|data:image/)|&#|"
    r"script:|<!ENTITY",
    re.IGNORECASE,
)


def still_svg(svg: str) -> bytes:
    """Return a drawing as a file of its own, with no script, handler or link."""
    # Inside a notebook's page an SVG needs no namespaces, but as an image it does.
    for name, address in _NAMESPACES.items():
        if f"{name}=" not in svg:
            svg = svg.replace("<svg", f'<svg {name}="{address}"', 1)
    try:
        root = ElementTree.fromstring(svg.lstrip())
    except ElementTree.ParseError as error:
        raise ValueError(f"the cell's drawing is not valid SVG ({error})") from None
    if not _MAY_RUN.search(svg):
        return svg.lstrip().encode()
    for element in root.iter():
        element[:] = [child for child in element if _local(child.tag) not in _ACTIVE_TAGS]
        for key, value in list(element.attrib.items()):
            is_link = _local(element.tag) == "a" and _local(key) == "href"
            if (
                is_link
                or _local(key).startswith("on")
                or "script:" in "".join(value.lower().split())
            ):
                del element.attrib[key]
        element.tag = element.tag.removeprefix(f"{{{_NAMESPACES['xmlns']}}}")
    root.set("xmlns", _NAMESPACES["xmlns"])
    return ElementTree.tostring(root, encoding="unicode").encode()


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
