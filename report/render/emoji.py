"""The bundled emoji: which characters make one, and its picture."""

import re
import struct
from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import Any
from unicodedata import east_asian_width

from report.render.glyphs import Layer, characters_in, font_at, glyph_path
from report.support.resources import TEMPLATES

EMOJI_FILE = TEMPLATES / "fonts" / "TwemojiMozilla.ttf"
EMOJI_CREDIT = (
    "Emoji from Twemoji, by Twitter, Inc. and other contributors, under CC BY 4.0: "
    "https://creativecommons.org/licenses/by/4.0/"
)
AS_EMOJI, AS_TEXT = "\N{VARIATION SELECTOR-16}", "\N{VARIATION SELECTOR-15}"

_FLAG_LETTER = "[\U0001f1e6-\U0001f1ff]"
_PICTURE = "[©®\u203c-\u3299\U0001f000-\U0001faff]"
_MODIFIERS = f"[{AS_EMOJI}\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"  # skin tones, and regions
_SEQUENCE = re.compile(
    f"{_FLAG_LETTER}{{1,2}}|[#*0-9]{AS_EMOJI}?\N{COMBINING ENCLOSING KEYCAP}"
    f"|{_PICTURE}(?!{AS_TEXT}){_MODIFIERS}(?:\N{ZERO WIDTH JOINER}{_PICTURE}{_MODIFIERS})*"
)


def emoji_in(text: str) -> Iterator[re.Match[str]]:
    """Yield each emoji that the font can draw. A sign such as ▶ is one only if it is marked so."""
    for found in _SEQUENCE.finditer(text):
        first = found[0][0]
        # Unicode gives the width of an ideograph to just those that are pictures by default.
        is_picture = len(found[0]) > 1 or east_asian_width(first) == "W" or first > "\uffff"
        if is_picture and first in characters_in(EMOJI_FILE):
            yield found


def glyphs_of(sequence: str) -> list[str]:
    """Return the name of an emoji's glyph, or of its parts' if the font does not join them."""
    known = font_at(EMOJI_FILE).getBestCmap()
    parts = tuple(known[ord(c)] for c in sequence if c != AS_EMOJI and ord(c) in known)
    if joined := _joined_glyphs().get(parts):
        return [joined]
    return [name for name in parts if layers_of(name)]


@cache
def layers_of(glyph: str) -> list[Layer]:
    """Return a glyph's shapes, from the lowest to the topmost."""
    font, layers = font_at(EMOJI_FILE), []
    for layer in _layer_records().get(glyph, ()):
        colour = font["CPAL"].palettes[0][layer.colorID]
        layers.append(Layer(glyph_path(font, layer.name), colour.hex()[:7], colour.alpha / 255))
    return layers


def colour_table() -> Any:
    """Return a new `COLR` table of the font. fontTools' own reader takes half a second."""
    from fontTools.ttLib import newTable
    from fontTools.ttLib.tables.C_O_L_R_ import LayerRecord

    font, table = font_at(EMOJI_FILE), newTable("COLR")
    data, names = font.getTableData("COLR"), font.getGlyphOrder()
    table.version, glyphs, glyphs_at, layers_at, layers = struct.unpack_from(">HHIIH", data)
    records = [
        LayerRecord(names[glyph], colour)
        for glyph, colour in struct.iter_unpack(">HH", data[layers_at:][: 4 * layers])
    ]
    table.ColorLayers = {
        names[glyph]: records[first : first + count]
        for glyph, first, count in struct.iter_unpack(">HHH", data[glyphs_at:][: 6 * glyphs])
    }
    return table


@cache
def _layer_records() -> Any:
    return colour_table().ColorLayers


@cache
def _joined_glyphs() -> dict[tuple[str, ...], str]:
    font, joined = font_at(EMOJI_FILE), {}
    selector = font.getBestCmap()[ord(AS_EMOJI)]
    for first, ligatures in _ligatures(font):
        for ligature in ligatures:
            rest = (name for name in ligature.Component if name != selector)
            joined[first, *rest] = ligature.LigGlyph
    return joined


def join_without_selectors(font: Any) -> None:
    """Have a subset of the font join each sequence also where its selectors are left out.

    Chromium takes them out before it joins, and a keycap would then be blank.
    """
    selector = font.getBestCmap().get(ord(AS_EMOJI))
    for _, ligatures in _ligatures(font):
        for ligature in list(ligatures):
            rest = [name for name in ligature.Component if name != selector]
            if rest and rest != ligature.Component:
                ligatures.append(bare := copy(ligature))
                bare.Component = rest
        ligatures.sort(key=lambda ligature: -len(ligature.Component))  # the first match wins


def _ligatures(font: Any) -> Iterator[tuple[str, list[Any]]]:
    """Yield each glyph that begins sequences, with fontTools' list of those."""
    lookups = font["GSUB"].table.LookupList if "GSUB" in font else None
    for lookup in lookups.Lookup if lookups else ():
        for table in lookup.SubTable:
            yield from table.ligatures.items()
