"""Formulas, painted straight into the PDF.

WeasyPrint would parse each glyph of each formula's SVG anew, which in mathematical notes takes
longer than all the text.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from report.render.edition import FormulaInset
from report.render.maths import Outline

_NUMBER = r"-?[0-9.]+"
_PLAIN_SHAPE = re.compile(
    rf'<use href="#(?P<glyph>\w+)"(?:(?: x="(?P<x>{_NUMBER})")?(?: y="(?P<y>{_NUMBER})")?'
    rf'| transform="translate\((?P<at>{_NUMBER} {_NUMBER})\) scale\((?P<scale>{_NUMBER})\)")/>'
    rf'|<rect x="(?P<left>{_NUMBER})" y="(?P<bottom>{_NUMBER})"'
    rf' width="(?P<width>{_NUMBER})" height="(?P<height>{_NUMBER})"/>'
)
_OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_PLAIN_PATH = re.compile(r"[MLCZ0-9 .-]*")


@dataclass(frozen=True)
class _Formula:
    """Has the two methods that WeasyPrint calls on an image."""

    outline: Outline
    colour: str

    def get_intrinsic_size(self, *_: object) -> tuple[None, None, float]:
        return None, None, self.outline.box.width / self.outline.box.height

    def draw(self, stream: Any, width: float, height: float, _style: object) -> None:
        left, top, own_width, own_height = self.outline.box
        # One that is taller than the page has a lower box than its width asks for.
        scale = min(width / own_width, height / own_height)
        left -= (width / scale - own_width) / 2
        stream.set_color_rgb(*(level / 255 for level in bytes.fromhex(self.colour[1:])))
        # Not `transform`, which rounds to six places: a long formula would end off its mark.
        place = f"{scale:.9f} 0 0 {-scale:.9f} {-left * scale:.4f} {-top * scale:.4f} cm\n"
        stream.stream.append(place + _PLAIN_SHAPE.sub(self._painted, self.outline.shapes))

    def _painted(self, shape: re.Match[str]) -> str:
        if not shape["glyph"]:
            return f"{shape['left']} {shape['bottom']} {shape['width']} {shape['height']} re f\n"
        scale, at = shape["scale"] or 1, shape["at"] or f"{shape['x'] or 0} {shape['y'] or 0}"
        path = _path(self.outline.glyphs[shape["glyph"]])
        return f"q {scale} 0 0 {scale} {at} cm {path}f Q\n" if path else ""


def painted_formulas(formulas: Iterable[FormulaInset]) -> dict[str, Any]:
    """Return a painter for each image's address. One with strokes or colours is left to its SVG."""
    return {
        inset.outline.uri(inset.colour): _Formula(inset.outline, inset.colour)
        for inset in formulas
        if not _PLAIN_SHAPE.sub("", inset.outline.shapes)
        and all(map(_PLAIN_PATH.fullmatch, inset.outline.glyphs.values()))
    }


@lru_cache(maxsize=4096)
def _path(svg: str) -> str:
    steps = re.findall(r"([A-Z])([^A-Z]*)", svg)
    return "".join(f"{points.strip()} {_OPERATORS[step]} " for step, points in steps)
