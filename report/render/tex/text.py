"""Users' text as LaTeX in which it stays text."""

import re
import unicodedata

from report.support.text import visible

_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    # In braces, these neither open an argument of `\\` nor act as babel's shorthands.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "\xa0": "~",
    "−": "$-$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "≈": r"$\approx$",
    "…": r"\dots{}",
    "†": r"$\dagger$",
    "‡": r"$\ddagger$",
}
_LIGATURE = re.compile(r"([-,])(?=\1)")
# What every LaTeX font encoding has, beside ASCII letters with one of the accents.
_LETTERS = "ıßæÆøØœŒłŁ“”‘’–—"
_ACCENTS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"
# A piece of a long word ends after a sign that parts a name, or else after eight letters.
_PIECE = re.compile(r"[^-_/]{1,8}[-_/]?|[-_/]")


def tex_literal(text: str) -> str:
    characters = map(_character, unicodedata.normalize("NFC", visible(text)))
    # An empty group would not stop LuaTeX's ligatures.
    return _LIGATURE.sub(r"\1\\kern0pt{}", "".join(characters))


def breakable_literal(text: str, longest_word: int) -> str:
    """Return `tex_literal`, in which a line may end inside any word that is longer than this."""

    def breakable(word: str) -> str:
        if len(word) <= longest_word:
            return tex_literal(word)
        *pieces, last = _PIECE.findall(word)
        # A break between two letters is the last resort.
        breaks = (rf"\penalty{900 if piece[-1] not in '-_/' else 50}{{}}" for piece in pieces)
        return "".join(map(str.__add__, map(tex_literal, pieces), breaks)) + tex_literal(last)

    return " ".join(map(breakable, unicodedata.normalize("NFC", visible(text)).split(" ")))


def tex_comment(text: str) -> str:
    # TeX would read ^^M as the end of the line.
    return "% " + re.sub(r"\^(?=\^)", "^ ", visible(text))


def _character(character: str) -> str:
    if character in _SIGNS or character.isascii():
        return _SIGNS.get(character, character)
    parts = unicodedata.normalize("NFD", character)
    is_accented = character < "\u0180" and parts[0].isascii() and parts[-1] in _ACCENTS
    if is_accented or character in _LETTERS:
        return character
    return rf"\olcutchar{{{ord(character):04X}}}"
