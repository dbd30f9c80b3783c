"""Emoji in a formula, and signs that mathra's font lacks.

mathra sets a circled letter in the place of each, whose glyph and text are exchanged afterwards.
"""

import re
import zlib
from typing import NamedTuple

from report.render.emoji import AS_EMOJI, AS_TEXT, emoji_in, glyphs_of, layers_of
from report.render.fallbacks import EMOJI, fallback_for
from report.render.glyphs import Layer, font_at, glyph_path, glyph_width
from report.render.maths.engine import Shape, measured, typeset
from report.render.maths.outline import EM
from report.render.maths.scanner import TexError

_STAND_INS = [chr(code) for code in range(ord("Ⓐ"), ord("ⓩ") + 1)]
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")


class _Picture(NamedTuple):
    layers: list[Layer]
    width: float


class Borrowed:
    """A formula's TeX with stand-ins, and the way back from them."""

    def __init__(self, tex: str) -> None:
        self._pictures: dict[str, _Picture] = {}  # by their stand-ins
        self._stand_ins: dict[str, str] = {}  # by what was typed
        self._typed = self.tex = tex
        if tex.isascii():
            return
        for found in reversed(list(emoji_in(tex))):
            self.tex = self.tex[: found.start()] + self._emoji(found[0]) + self.tex[found.end() :]
        self.tex = _BEYOND_ASCII.sub(lambda found: self._sign(found[0]), self.tex)

    def as_typed(self, text: str) -> str:
        """Return a formula's text or its speech without the stand-ins."""
        for typed, stand_in in self._stand_ins.items():
            text = text.replace(stand_in, typed)
        return text

    def exchanged(self, shapes: list[Shape], glyphs: dict[str, str]) -> list[Shape]:
        """Return the shapes with each stand-in's picture, whose paths are added to `glyphs`."""
        for stand_in, picture in self._pictures.items():
            alone = typeset(rf"\text{{{stand_in}}}")
            address, exchanged = alone.shapes[0].attributes["href"], list[Shape]()
            for shape in shapes:
                if shape.attributes.get("href") == address:
                    exchanged += _drawn(picture, shape, alone.box.width, glyphs)
                else:
                    exchanged.append(shape)
            shapes = exchanged
        return shapes

    def _emoji(self, sequence: str) -> str:
        names = glyphs_of(sequence)
        if len(names) == 1:
            return self._stand_in(sequence, _Picture(layers_of(names[0]), EM))
        return "".join(self._emoji(part) for part in sequence if len(glyphs_of(part)) == 1)

    def _sign(self, sign: str) -> str:
        if sign in (AS_EMOJI, AS_TEXT):
            return ""
        if measured(rf"\text{{{sign}}}") or measured(sign) or not (face := fallback_for(sign)):
            return sign
        if face == EMOJI:
            return self._emoji(sign)
        font = font_at(face.file)
        name = font.getBestCmap()[ord(sign)]
        layers = [Layer(glyph_path(font, name))]
        return self._stand_in(sign, _Picture(layers, glyph_width(font, name)))

    def _stand_in(self, typed: str, picture: _Picture) -> str:
        if typed not in self._stand_ins:
            free = [s for s in _STAND_INS if s not in self._typed and s not in self._pictures]
            if not free:
                raise TexError(f"it has more kinds of emoji than the limit of {len(_STAND_INS)}")
            self._stand_ins[typed], self._pictures[free[0]] = free[0], picture
        return self._stand_ins[typed]


def _drawn(picture: _Picture, stand_in: Shape, room: float, glyphs: dict[str, str]) -> list[Shape]:
    """Return a picture's shapes, centred in the room of its stand-in."""
    given = dict(stand_in.attributes)
    place = f"translate({given.pop('x', 0)} {given.pop('y', 0)})"
    scale = min(room / max(picture.width, 1), 1)
    fit = f"translate({(room - picture.width * scale) / 2:.0f} 0) scale({scale:.3f})"
    given["transform"] = f"{given.get('transform', place)} {fit}"
    shapes = []
    for layer in picture.layers:
        name = f"borrowed{zlib.crc32(layer.path.encode()):08x}"
        glyphs[name] = layer.path
        paint = {"fill": layer.colour} if layer.colour else {}
        if layer.opacity < 1:
            paint["fill-opacity"] = f"{layer.opacity:.2f}"
        shapes.append(Shape("use", given | paint | {"href": f"#{name}"}))
    return shapes
