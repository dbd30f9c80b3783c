"""Taking out of an SVG all that could run: scripts, handlers and `javascript:` links."""

import re
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from report.render.pixels import data_at
from report.support.resources import data_uri

_NAMESPACE = "http://www.w3.org/2000/svg"
_ACTIVE = ("script", "handler", "listener", "iframe", "frame", "object", "embed", "meta", "base")
# A browser passes over spaces and control characters in an address.
_PASSED_OVER = re.compile(r"[\0- ]")
_SCRIPT_ADDRESS = re.compile(r"(?:^|[;(='\"])(?:javascript:|vbscript:|data:text/html)")
_INSTRUCTION = re.compile(rb"<\?xml-stylesheet")


def without_scripts(svg: bytes) -> bytes:
    """Return a valid SVG file with nothing that could run. A harmless one is left as it is."""
    root = ElementTree.fromstring(svg)
    if not remove_scripts(root) and not _INSTRUCTION.search(svg):
        return svg
    if root.tag.startswith(f"{{{_NAMESPACE}}}"):
        for element in root.iter():
            element.tag = element.tag.removeprefix(f"{{{_NAMESPACE}}}")
        root.set("xmlns", _NAMESPACE)
    return ElementTree.tostring(root, encoding="unicode").encode()


def remove_scripts(root: Element) -> bool:
    """Remove all that could run from a drawing, and tell whether there was any."""
    has_changed = False
    for element in root.iter():
        if _is_active(element):
            element.tag, element.attrib, element.text, element[:] = "g", {}, None, []
            has_changed = True
        for key, value in list(element.attrib.items()):
            if _local(key).startswith("on") or _is_script_address(value):
                del element.attrib[key]
                has_changed = True
            elif (
                _local(key) == "href"
                and (held := held_svg(value))
                and (cleaned := without_scripts(held)) != held
            ):
                element.set(key, data_uri("image/svg+xml", cleaned))
                has_changed = True
    return has_changed


def held_svg(address: str) -> bytes:
    """Return the SVG file that a `data:` address holds, or nothing if it holds none."""
    held = data_at(address) if address.startswith("data:") else b""
    is_svg = b"<svg" in held and held.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")
    return held if is_svg else b""


def _is_active(element: Element) -> bool:
    # An animation can set a handler as it can any attribute.
    return _local(element.tag) in _ACTIVE or element.get("attributeName", "").startswith("on")


def _is_script_address(value: str) -> bool:
    return ":" in value and bool(_SCRIPT_ADDRESS.search(_PASSED_OVER.sub("", value).lower()))


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
