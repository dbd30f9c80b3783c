"""Formulas, painted straight into the PDF, each with its text.

WeasyPrint would parse each glyph of each formula's SVG anew, which in mathematical notes takes
longer than all the text.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

from report.render.edition import FormulaInset
from report.render.maths.outline import EM, Outline
from report.render.pdf.text_layer import TextLayer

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
    layer: TextLayer

    def get_intrinsic_size(self, *_: object) -> tuple[None, None, float]:
        return None, None, self.outline.box.width / self.outline.box.height

    def draw(self, stream: Any, width: float, height: float, style: object) -> None:
        left, top, own_width, own_height = self.outline.box
        # One that is taller than the page has a lower box than its width asks for.
        scale = min(width / own_width, height / own_height)
        margin = (width - own_width * scale) / 2
        left -= margin / scale
        text = self.layer.operators(
            self.outline.text, margin, -top * scale, own_width * scale, EM * scale
        )
        # Not `transform`, which rounds to six places: a long formula would end off its mark.
        operators = f"{scale:.9f} 0 0 {-scale:.9f} {-left * scale:.4f} {-top * scale:.4f} cm\n"
        if is_plain(self.outline):
            stream.set_color_rgb(*(level / 255 for level in bytes.fromhex(self.colour[1:])))
            operators += _PLAIN_SHAPE.sub(self._painted, self.outline.shapes)
        else:
            with stream.stacked():
                self._svg_image().draw(stream, width, height, style)
        stream.stream.append(text + operators)

    def _svg_image(self) -> Any:
        from weasyprint.images import SVGImage

        return SVGImage(ElementTree.fromstring(self.outline.svg(self.colour)), "", None, None)

    def _painted(self, shape: re.Match[str]) -> str:
        if not shape["glyph"]:
            return f"{shape['left']} {shape['bottom']} {shape['width']} {shape['height']} re f\n"
        scale, at = shape["scale"] or 1, shape["at"] or f"{shape['x'] or 0} {shape['y'] or 0}"
        path = path_operators(self.outline.glyphs[shape["glyph"]])
        return f"q {scale} 0 0 {scale} {at} cm {path}f Q\n" if path else ""


def painted_formulas(formulas: Iterable[FormulaInset]) -> dict[str, Any]:
    """Return a painter for each image's address. `embed_font` must finish their PDF."""
    insets = list(formulas)
    layer = TextLayer(inset.outline for inset in insets)
    return {
        inset.outline.uri(inset.colour): _Formula(inset.outline, inset.colour, layer)
        for inset in insets
    }


def embed_font(pdf: Any, images: Mapping[str, Any]) -> None:
    """Add the font of the formulas' text to a PDF, if there are formulas among its images."""
    for layer in {image.layer for image in images.values() if isinstance(image, _Formula)}:
        layer.embed(pdf)


def is_plain(outline: Outline) -> bool:
    """Tell whether a formula is painted here. One with strokes or colours is left to its SVG."""
    has_other_shapes = bool(_PLAIN_SHAPE.sub("", outline.shapes))
    return not has_other_shapes and all(map(_PLAIN_PATH.fullmatch, outline.glyphs.values()))


@lru_cache(maxsize=4096)
def path_operators(svg: str) -> str:
    """Return an SVG path of the steps M, L, C and Z as a PDF's."""
    steps = re.findall(r"([A-Z])([^A-Z]*)", svg)
    return "".join(f"{points.strip()} {_OPERATORS[step]} " for step, points in steps)
