"""A drawn formula, and its SVG for the page and for the paper."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from report.support.resources import data_uri

EM = 1000  # all of a drawing's measures are in thousandths of an em
SVG_NAMESPACE = "http://www.w3.org/2000/svg"

# A line that is cut may end in half a number, so it shrinks this far before it scrolls.
_LEAST_SCALE = 0.75


class Box(NamedTuple):
    """The room that a formula takes. Its baseline is at 0, so `top` is negative."""

    left: float
    top: float
    width: float
    height: float

    @property
    def depth(self) -> float:
        """How far it reaches below the baseline."""
        return self.top + self.height


@dataclass(frozen=True)
class Outline:
    """A drawn formula. `shapes` are SVG elements, which refer to `glyphs` by id."""

    speech: str
    text: str
    box: Box
    shapes: str
    glyphs: dict[str, str]

    @property
    def ems(self) -> float:
        """Its width, in ems."""
        return self.box.width / EM

    @property
    def depth(self) -> float:
        """How far it reaches below the baseline, in ems."""
        return self.box.depth / EM

    def inline_svg(self) -> Markup:
        """Return an `<svg>` for a page that has the glyphs once, in `glyph_sheet`."""
        svg = Markup('<svg class="{}" role="img" aria-label="{}" viewBox="{}" style="{}">{}</svg>')
        kind = "maths coloured" if ' fill="' in self.shapes else "maths"
        style = f"{self._style()};min-width:{self.ems * _LEAST_SCALE:.2f}em"
        return svg.format(kind, self.speech, self._view_box(), style, Markup(self._group()))

    def image(self, colour: str) -> Markup:
        """Return an `<img>`, since only an image gets alt text in a PDF."""
        image = Markup('<img class="maths" src="{}" alt="{}" style="{}">')
        return image.format(self.uri(colour), self.speech, self._style())

    def uri(self, colour: str) -> str:
        """Return a whole SVG file, as a data address."""
        attributes = f'viewBox="{self._view_box()}" color="{colour}" overflow="visible"'
        drawn = glyph_sheet(self.glyphs) + self._group()
        svg = f'<svg xmlns="{SVG_NAMESPACE}" {attributes}>{drawn}</svg>'
        return data_uri("image/svg+xml", svg.encode())

    def _group(self) -> str:
        return f'<g fill="currentColor" transform="scale(1,-1)">{self.shapes}</g>'

    def _view_box(self) -> str:
        return " ".join(f"{measure:g}" for measure in self.box)

    def _style(self) -> str:
        return f"width:{self.ems:.3f}em;vertical-align:{-self.depth:.3f}em"


def glyph_sheet(glyphs: dict[str, str]) -> str:
    """Return the `<defs>` that the shapes of outlines refer to."""
    paths = (f'<path id="{name}" d="{path}"/>' for name, path in glyphs.items())
    return f"<defs>{''.join(paths)}</defs>"
