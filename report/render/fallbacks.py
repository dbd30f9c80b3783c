"""The faces for emoji and rare signs, each cut down to what one document uses.

Those for signs come with matplotlib.
"""

import io
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import bidirectional, category

from report.render.emoji import (
    AS_EMOJI,
    EMOJI_CREDIT,
    EMOJI_FILE,
    colour_table,
    join_without_selectors,
)
from report.render.glyphs import characters_in
from report.support.resources import data_uri


class Fallback(NamedTuple):
    family: str  # on paper, where no two faces may share one
    file: Path


def matplotlib_font(name: str) -> Path:
    package = find_spec("matplotlib")  # importing it would take longer than most pages
    assert package
    assert package.origin
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name


EMOJI = Fallback("olcut Emoji", EMOJI_FILE)
_BOXES = Fallback("olcut Boxes", matplotlib_font("DejaVuSansMono.ttf"))
_LETTERS = Fallback("olcut Letters", matplotlib_font("STIXGeneral.ttf"))
_SIGNS = Fallback("olcut Signs", matplotlib_font("DejaVuSans.ttf"))
FALLBACKS = (_BOXES, _LETTERS, _SIGNS, EMOJI)
_SPACES = " \xa0"  # Pango takes a space from the font of the character before it
_COPYRIGHT_NAME = 0  # of the entries in a font's table of names


def fallback_for(character: str) -> Fallback | None:
    """Return the face for a character that is no part of an emoji, if there is one."""
    if "─" <= character <= "▟":  # as wide as code's letters, so that a printed table lines up
        return _BOXES
    # An accent needs its letter's face, and a script that joins its letters needs a better one.
    if category(character)[0] in "CMZ" or bidirectional(character) in ("R", "AL", "AN"):
        return None
    faces = (_LETTERS, _SIGNS, EMOJI)
    return next((face for face in faces if character in characters_in(face.file)), None)


def by_fallback(signs: Iterable[str], emoji: Iterable[str]) -> dict[Fallback, str]:
    """Return the characters that each face must hold for these signs and these emoji."""
    wanted: dict[Fallback, set[str]] = defaultdict(set)
    for sequence in emoji:
        # The font joins a sequence with its selectors, which an author may leave out.
        wanted[EMOJI] |= {*sequence, AS_EMOJI} & characters_in(EMOJI_FILE)
    for sign in signs:
        if face := fallback_for(sign):
            wanted[face].add(sign)
    return {face: "".join(sorted(wanted[face])) for face in FALLBACKS if face in wanted}


@lru_cache(maxsize=64)
def subset_uri(face: Fallback, characters: str, *, for_page: bool) -> str:
    """Return the `data:` address of a font with only these characters, and what they join into."""
    from fontTools.subset import Options, Subsetter
    from fontTools.ttLib import TTFont

    options = Options(hinting=False, name_IDs=["*"], layout_features=["ccmp"])
    options.drop_tables += ["FFTM", "MATH", "GPOS", "kern"]
    if not for_page:
        # WeasyPrint draws colours only with some versions of HarfBuzz, so `pdf/emoji` does.
        options.drop_tables += ["COLR", "CPAL"]
        options.retain_gids = face == EMOJI
    with TTFont(face.file, lazy=True, recalcTimestamp=False) as font:
        if face == EMOJI and for_page:
            font["COLR"] = colour_table()
        elif face == EMOJI:
            _add_space(font)
        subsetter = Subsetter(options)
        subsetter.populate(text=characters if for_page else characters + _SPACES)
        subsetter.subset(font)
        if face == EMOJI:
            join_without_selectors(font)
            font["name"].setName(EMOJI_CREDIT, _COPYRIGHT_NAME, 3, 1, 0x409)  # Windows, English
        font.flavor = "woff2" if for_page else None
        font.save(file := io.BytesIO())
    return data_uri("font/woff2" if for_page else "font/ttf", file.getvalue())


def _add_space(font: Any) -> None:
    """Make a space of the emoji font's idle blank glyph."""
    blank = "nonmarkingreturn"
    font["hmtx"][blank] = (font["head"].unitsPerEm // 4, 0)
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap |= dict.fromkeys(map(ord, _SPACES), blank)
