"""The calls to mathra, which sets TeX in type."""

import html
import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from report.render.maths.outline import SVG_NAMESPACE, Box
from report.render.maths.scanner import TexError

_NAMES = {"": SVG_NAMESPACE, "mathra": "urn:mathra:1"}
_COLUMN = re.compile(r"column ([0-9]+): ")
_ID_PREFIX = re.compile(r"mathra-[0-9a-f]{8}-")
_TITLE = re.compile(r"<title [^>]*>([^<]*)</title>")
_GLYPH = re.compile(r'<path id="([^"]*)" d="([^"]*)"/>')
_MOST_ARGUMENTS = 3


class Shape(NamedTuple):
    """An SVG element: a glyph's `use`, a `rect`, a `line` or an `ellipse`. Its y runs upwards."""

    name: str
    attributes: dict[str, str]

    def measure(self, attribute: str) -> float:
        return float(self.attributes[attribute])


class Typeset(NamedTuple):
    """What mathra makes of a formula."""

    box: Box
    shapes: list[Shape]
    glyphs: dict[str, str]
    speech: str
    text: str
    tree: str  # of its meaning, as JSON


def typeset(tex: str, language: str = "en", display: bool = False) -> Typeset:
    """Have mathra set a formula just as it is given."""
    source = _svg(tex, language, display)
    # Without the part of an id that differs between formulas, a page needs each glyph only once.
    if prefix := _ID_PREFIX.search(source):
        source = source.replace(prefix[0], "")
    glyphs = dict(_GLYPH.findall(source))
    # The parser would spend half its time on the glyphs, and on the quotes of the tree.
    head, _, rest = source.partition("<defs>")
    svg = ElementTree.fromstring(head.replace("&quot;", '"') + rest.partition("</defs>")[2])
    return Typeset(
        box=Box(*map(float, svg.attrib["viewBox"].split())),
        shapes=[
            Shape(element.tag.rpartition("}")[2], element.attrib)
            for element in svg.iterfind("g/*", _NAMES)
        ],
        glyphs=glyphs,
        speech=svg.findtext("title", "", _NAMES),
        text=svg.findtext("text", "", _NAMES),
        tree=svg.findtext("metadata/mathra:tree", "", _NAMES),
    )


def speech_of(tex: str, language: str) -> str:
    """Return what a screen reader says for a formula. This is quicker than `typeset`."""
    title = _TITLE.search(_svg(tex, language, display=False))
    return html.unescape(title[1]) if title else ""


def _svg(tex: str, language: str, display: bool) -> str:
    import mathra

    try:
        return mathra.tex_to_svg(tex, language, display=display, strict=True)
    except ValueError as error:
        raise _placed(str(error), tex) from None


def _placed(message: str, tex: str) -> TexError:
    """Turn the column in a message into a row. It is counted from the first visible character."""
    if not (column := _COLUMN.match(message)):
        return TexError(message)
    place = len(tex) - len(tex.lstrip()) + int(column[1]) - 1
    message = message[column.end() :]
    remedy = "If it is a macro, define it." if message.startswith("unsupported command") else ""
    return TexError(message, tex.count("\n", 0, place), remedy)


@lru_cache(maxsize=4096)
def measured(tex: str) -> Box | None:
    """Return the box of a piece of a formula, or None if it cannot be drawn alone."""
    try:
        return typeset(tex).box
    except TexError:
        return None


@lru_cache(maxsize=4096)
def argument_count(token: str) -> int:
    """Return how many arguments a command needs. mathra has no list of them, so it is asked."""
    if token in ("^", "_"):
        return 1
    if re.fullmatch(r"\\[A-Za-z]+", token):
        for count in range(_MOST_ARGUMENTS + 1):
            # A colour's name will do as a formula and as text too.
            if measured(token + "{red}" * count):
                return count
    return 0
