"""The bundled typefaces."""

import importlib
import re
from collections.abc import Sequence
from unicodedata import category

from report.render.edition import INSET_MARK, Edition, FigureInset, SolutionInset
from report.render.emoji import AS_EMOJI, AS_TEXT, EMOJI_CREDIT, emoji_in
from report.render.fallbacks import EMOJI, by_fallback, fallback_for, subset_uri
from report.render.glyphs import characters_in
from report.render.references import OPEN_MARK
from report.support.resources import TEMPLATES, data_uri

FONTS = TEMPLATES / "fonts"
FIGURE_FAMILY = "Fira Sans"
FIGURE_FILES = (FONTS / "FiraSans-Regular.ttf", FONTS / "FiraSans-SemiBold.ttf")
SYMBOLS_FAMILY, SYMBOLS_FILE = "olcut Symbols", FONTS / "Symbols.ttf"

_SCRIPT = re.compile("<script[^>]*>[^<]*</script>")
_SYMBOLS = ("Symbols", SYMBOLS_FAMILY, 400, "normal")
_FACES = (
    ("Spectral-Regular", "Spectral", 400, "normal"),
    ("Spectral-Italic", "Spectral", 400, "italic"),
    ("Spectral-SemiBold", "Spectral", 600, "normal"),
    ("FiraSans-Regular", FIGURE_FAMILY, 400, "normal"),
    ("FiraSans-SemiBold", FIGURE_FAMILY, 600, "normal"),
    ("FiraMono-Regular", "Fira Mono", 400, "normal"),
)


def font_faces(editions: Sequence[Edition], *, embedded: bool, beside: str = "") -> str:
    """Return the `@font-face` rules for these editions, and for a text `beside` them.

    The page holds the smaller `woff2`. WeasyPrint is spared the parsing and the unpacking.
    """
    rules = []
    faces, text = list(_FACES), _text_of(editions) + beside
    if _beyond_the_text_faces(text) & characters_in(SYMBOLS_FILE):
        faces.append(_SYMBOLS)
    for name, family, weight, style in faces:
        if embedded:
            uri = data_uri("font/woff2", (FONTS / f"{name}.woff2").read_bytes())
        else:
            uri = (FONTS / f"{name}.ttf").as_uri()
        rules.append(
            f'@font-face{{font-family:"{family}";font-weight:{weight};font-style:{style};'
            f"src:url({uri})}}\n"
        )
    return "".join(rules) + fallback_faces(_SCRIPT.sub(_only_emoji, text), for_page=embedded)


def _only_emoji(script: re.Match[str]) -> str:
    """Return the emoji of a course's search. Its other signs are left to the reader's own fonts.

    They are mostly formulas' letters, for which the index would cut down several faces.
    """
    return " ".join(_signs_and_emoji(script[0])[1])


def load_fallbacks(characters: str) -> None:
    """Load what it takes to cut faces down, if a text of these characters needs any."""
    characters_in(SYMBOLS_FILE)
    if by_fallback(*_signs_and_emoji(characters)):
        importlib.import_module("fontTools.subset")


def fallback_faces(text: str, *, for_page: bool) -> str:
    """Return the rules for the emoji and the rare signs of a text. Most texts need none."""
    rules = []
    for face, characters in by_fallback(*_signs_and_emoji(text)).items():
        source = f"src:url({subset_uri(face, characters, for_page=for_page)})"
        if not for_page:
            rules.append(f'@font-face{{font-family:"{face.family}";{source}}}\n')
            continue
        if face == EMOJI:
            rules.append(f"/* {EMOJI_CREDIT} */\n")
        # As a part of the symbols' family, it is in every style's list.
        codes = ",".join(f"U+{ord(character):X}" for character in characters)
        rules.append(
            f'@font-face{{font-family:"{SYMBOLS_FAMILY}";unicode-range:{codes};{source}}}\n'
        )
    return "".join(rules)


def missing_characters(editions: Sequence[Edition]) -> list[str]:
    """Return the characters of the editions that none of olcut's faces has."""
    return characters_missing_for(_text_of(editions))


def characters_missing_for(text: str) -> list[str]:
    signs, emoji = _signs_and_emoji(text)
    lacking = {sign for sign in signs if not fallback_for(sign)}
    lacking |= {part for each in emoji for part in each if part not in characters_in(EMOJI.file)}
    # One that this Python does not know yet, such as a new emoji, is missing too.
    unseen = ("Cc", "Cf", "Zs")
    return sorted(c for c in lacking - {AS_EMOJI, AS_TEXT} if category(c) not in unseen)


def places_of(characters: Sequence[str], editions: Sequence[Edition]) -> list[str]:
    """Return where the sections and figures that hold any of the characters begin."""
    wanted, places = set(characters), []
    for edition in editions:
        texts = [(s.place, s.number + s.heading_html + s.html) for s in edition.sections]
        texts += [(f.place, f.drawing.svg) for f in edition.figures if f.drawing]
        places += [str(place) for place, text in texts if not wanted.isdisjoint(text)]
    return list(dict.fromkeys(places)) or [editions[0].file]


def _text_of(editions: Sequence[Edition]) -> str:
    texts = [f"{s.number} {s.heading_html}{s.html}" for e in editions for s in e.sections]
    for inset in (inset for edition in editions for inset in edition.insets):
        if isinstance(inset, SolutionInset):
            texts += [inset.title, inset.exercise, inset.html]
        elif isinstance(inset, FigureInset) and inset.drawing:
            texts.append(inset.drawing.svg)
    return INSET_MARK.sub("", OPEN_MARK.sub("", "\n".join(texts)))


def _beyond_the_text_faces(text: str) -> set[str]:
    # Every style falls back on the figures' face, which covers the most.
    return set(text) - characters_in(FIGURE_FILES[0]) - set("\t\n")


def _signs_and_emoji(text: str) -> tuple[set[str], set[str]]:
    """Return the single characters that need a fallback, and the emoji."""
    if not _beyond_the_text_faces(text):
        return set(), set()
    emoji, rest, end = set(), [], 0
    for found in emoji_in(text):
        emoji.add(found[0])
        rest.append(text[end : found.start()])
        end = found.end()
    signs = _beyond_the_text_faces("".join(rest) + text[end:]) - characters_in(SYMBOLS_FILE)
    return signs, emoji
