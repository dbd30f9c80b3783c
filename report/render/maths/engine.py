"""The calls to mathra, which sets TeX in type."""

import re
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from report.render.maths.outline import SVG_NAMESPACE, Box
from report.render.maths.scanner import TexError

_NAMES = {"": SVG_NAMESPACE}
_COLUMN = re.compile(r"column ([0-9]+): ")
# Without the part that differs between formulas, a page needs each glyph only once.
_OWN_PREFIX = re.compile(r'(?<=["#])mathra-\w+-(?=g[0-9])')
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


def typeset(tex: str, language: str = "en", display: bool = False) -> Typeset:
    """Have mathra set a formula just as it is given."""
    import mathra

    try:
        source = mathra.tex_to_svg(tex, language, display=display, strict=True)
    except ValueError as error:
        raise _placed(str(error), tex) from None
    svg = ElementTree.fromstring(_OWN_PREFIX.sub("", source))
    return Typeset(
        box=Box(*map(float, svg.attrib["viewBox"].split())),
        shapes=[
            Shape(element.tag.rpartition("}")[2], element.attrib)
            for element in svg.iterfind("g/*", _NAMES)
        ],
        glyphs={path.attrib["id"]: path.attrib["d"] for path in svg.iterfind("defs/*", _NAMES)},
        speech=svg.findtext("title", "", _NAMES),
        text=svg.findtext("text", "", _NAMES),
    )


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
