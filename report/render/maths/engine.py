"""The calls to mathra, which sets TeX in type."""

import html
import re
import sys
from functools import lru_cache
from typing import NamedTuple

from report.render.maths.outline import Box
from report.render.maths.scanner import TexError

_COLUMN = re.compile(r"column ([0-9]+): ")
_ID_PREFIX = re.compile(r"mathra-[0-9a-f]{8}-")
_TITLE = re.compile(r"<title [^>]*>([^<]*)</title>")
_VIEW_BOX = re.compile(r' viewBox="([^"]*)"')
_TREE = re.compile(r"<mathra:tree>([^<]*)")
_TEXT = re.compile(r"</g><text [^>]*>([^<]*)")
_SHAPE = re.compile(r"<(\w+)( [^<>]*)/>")
_ATTRIBUTE = re.compile(r' ([\w-]+)="([^"]*)"')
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
    # mathra writes each element in one way, and an XML parser takes as long as mathra itself.
    head, _, rest = source.partition("</metadata>")
    definitions, _, drawing = rest.partition("<g ")
    shapes = _SHAPE.findall(drawing)
    return Typeset(
        box=Box(*map(float, _content(_VIEW_BOX, head).split())),
        shapes=[Shape(name, _attributes(attributes)) for name, attributes in shapes],
        # One copy of each path, or a sheet's formulas would take megabytes to keep and to send.
        glyphs={name: sys.intern(path) for name, path in _GLYPH.findall(definitions)},
        speech=_content(_TITLE, head),
        text=_content(_TEXT, drawing),
        tree=_content(_TREE, head),
    )


def _content(pattern: re.Pattern[str], source: str) -> str:
    found = pattern.search(source)
    return _unescaped(found[1]) if found else ""


def _attributes(source: str) -> dict[str, str]:
    pairs = _ATTRIBUTE.findall(source)
    return {name: _unescaped(value) for name, value in pairs} if "&" in source else dict(pairs)


def _unescaped(text: str) -> str:
    return html.unescape(text.replace("&quot;", '"'))  # a tree has so many that they go first


def speech_of(tex: str, language: str) -> str:
    """Return what a screen reader says for a formula. This is quicker than `typeset`."""
    return _content(_TITLE, _svg(tex, language, display=False))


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
