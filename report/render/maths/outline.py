"""A drawn formula, and its image for the paper."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from report.support.resources import data_uri

EM = 1000  # all of a drawing's measures are in thousandths of an em
SVG_NAMESPACE = "http://www.w3.org/2000/svg"

WIDE_EMS = 14  # beyond this, a formula may not fit a phone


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

    @property
    def view_box(self) -> str:
        return " ".join(f"{measure:g}" for measure in self)


class Part(NamedTuple):
    """A stretch of a formula that no line break divides. It has the height of the whole."""

    box: Box
    shapes: str
    text: str


@dataclass(frozen=True)
class Outline:
    """A drawn formula. `shapes` are SVG elements, which refer to `glyphs` by id."""

    speech: str
    text: str
    box: Box
    shapes: str
    glyphs: dict[str, str]
    parts: tuple[Part, ...] = ()  # only of one that is wide, and can be broken

    @property
    def ems(self) -> float:
        """Its width, in ems."""
        return self.box.width / EM

    @property
    def depth(self) -> float:
        """How far it reaches below the baseline, in ems."""
        return self.box.depth / EM

    def image(self, colour: str) -> Markup:
        """Return an `<img>`, since only an image gets alt text in a PDF."""
        image = Markup('<img class="maths" src="{}" alt="{}" style="{}">')
        return image.format(self.uri(colour), self.speech, self._style())

    def uri(self, colour: str) -> str:
        """Return a whole SVG file, as a data address."""
        return data_uri("image/svg+xml", self.svg(colour).encode())

    def svg(self, colour: str) -> str:
        attributes = f'viewBox="{self.box.view_box}" color="{colour}" overflow="visible"'
        drawn = glyph_sheet(self.glyphs) + upright(self.shapes)
        return f'<svg xmlns="{SVG_NAMESPACE}" {attributes}>{drawn}</svg>'

    def _style(self) -> str:
        return f"width:{self.ems:.3f}em;vertical-align:{-self.depth:.3f}em"


def upright(shapes: str) -> str:
    """Return the shapes as an SVG group. Their y runs upwards, and an SVG's runs down."""
    return f'<g fill="currentColor" transform="scale(1,-1)">{shapes}</g>'


def glyph_sheet(glyphs: dict[str, str]) -> str:
    """Return the `<defs>` that the shapes of outlines refer to."""
    paths = (f'<path id="{name}" d="{path}"/>' for name, path in glyphs.items())
    return f"<defs>{''.join(paths)}</defs>"
