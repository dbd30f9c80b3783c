"""What is read of an element's style: its colours and its alignment, and what it hides."""

import re
from typing import Any, NamedTuple

import tinycss2
from tinycss2.color4 import parse_color

from report.prose.syntax.tokens import Attributes

Style = dict[str, str]

_PROPERTY_OF_ATTRIBUTE = {"color": "color", "bgcolor": "background", "align": "text-align"}
_BARE_HEX = re.compile(r"[0-9a-f]{6}")


class Colour(NamedTuple):
    red: float  # each from 0 to 1
    green: float
    blue: float
    alpha: float = 1

    def __str__(self) -> str:
        return "#" + "".join(f"{round(255 * part):02x}" for part in self[:3])

    @property
    def is_grey(self) -> bool:
        return max(self[:3]) - min(self[:3]) < 0.15

    @property
    def is_pale(self) -> bool:
        return 0.3 * self.red + 0.59 * self.green + 0.11 * self.blue > 0.72

    def vanishes_on(self, ground: "Colour") -> bool:
        gaps = (abs(own - other) for own, other in zip(self[:3], ground[:3], strict=True))
        return self.alpha * max(gaps) < 0.08


WHITE, BLACK = Colour(1, 1, 1), Colour(0, 0, 0)


def declarations(css: Any) -> Style:
    """Return the properties in a `style` attribute, or in the body of a style sheet's rule."""
    return {
        found.lower_name: tinycss2.serialize(found.value).strip().lower()
        for found in tinycss2.parse_blocks_contents(css, skip_comments=True)
        if found.type == "declaration"
    }


def style_of(given: Attributes) -> Style:
    """Return an element's style, with what older attributes such as `color` say."""
    style: Style = {}
    for key, value in reversed(given.pairs):  # the first of two counts
        if key in _PROPERTY_OF_ATTRIBUTE:
            value = value.strip().lower()
            style[_PROPERTY_OF_ATTRIBUTE[key]] = (
                f"#{value}" if _BARE_HEX.fullmatch(value) else value
            )
    for key, value in reversed(given.pairs):
        if key == "style":
            style |= declarations(value)
    return style


def colour_of(value: str) -> Colour | None:
    """Return the colour that a property's value is, if it is a plain one."""
    parsed = parse_color(value) if value else None
    if parsed is None or isinstance(parsed, str) or parsed.space not in ("srgb", "hsl", "hwb"):
        return None
    red, green, blue = (min(max(part or 0, 0), 1) for part in parsed.to("srgb").coordinates)
    return Colour(red, green, blue, parsed.alpha)


def ground_of(given: Attributes, around: Colour | None) -> Colour | None:
    """Return the colour behind an element's text. None is one that is not known, as an image's."""
    style = style_of(given)
    value = style.get("background-color") or style.get("background")
    if not value or value in ("none", "transparent"):
        has_own = "background-image" in style or any(n.startswith("bg-") for n in given.classes)
        return None if has_own else around
    return colour_of(value)
