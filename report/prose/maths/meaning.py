"""What two languages' formulas must share: all but their words, spacing and separators."""

import re
from enum import Enum, auto
from typing import NamedTuple

from report.prose.maths import tex

# What a translation may change: text, and upright names that are whole words.
_WORDS = re.compile(
    r"\\(?:text[a-z]*|mbox|hbox|emph)\s*(?=\{)|\\mathrm(?=\{[^{}]*(?:[^\W\d]{4}|[^\0-~]))"
)
_SPACING = re.compile(r"(?P<row_end>\\\\)|\\[,;:! ]|\\q?quad\b|\\?%|[\s~]")
_BETWEEN_DIGITS = re.compile(r"(?<=[0-9])(?: *[.,;] *|\{[.,]\})(?=[0-9])")
_THREE_DIGITS = re.compile(r"[0-9]{3}(?![0-9])")
# Where the comma is the decimal sign, semicolons part numbers.
_SEMICOLON = re.compile(r"(?<=[0-9\0]);|;(?=[-−+]?[0-9\0])")
_FULL_STOP = re.compile(r"[.,;]+(?=$|\\\\|\\end)")


class _Separator(Enum):
    """What a sign between two digits does."""

    IN_NUMBER = auto()  # 0.5 and 0{,}5
    IN_LIST = auto()  # 0, 5 and 0; 5
    EITHER = auto()  # the Turkish 0,5, and the English 1,500


class Meaning(NamedTuple):
    language: str
    skeleton: str  # with the same sign for each separator
    separators: tuple[_Separator, ...]

    def agrees_with(self, other: "Meaning") -> bool:
        """Tell whether two formulas may say the same. A comma is read as its translation is."""
        if self.skeleton != other.skeleton:
            return False
        if self.language == other.language:
            return self.separators == other.separators
        return all(
            mine == theirs or _Separator.EITHER in (mine, theirs)
            for mine, theirs in zip(self.separators, other.separators, strict=False)
        )


def meaning_of(formula: str, language: str) -> Meaning:
    """Return what another language's formula must share with this one."""
    bare, texts = tex.without_groups(_WORDS, formula)
    bare = _SPACING.sub(lambda match: match["row_end"] or " ", bare)
    separators = tuple(_separator(sign, language) for sign in _BETWEEN_DIGITS.finditer(bare))
    bare = _BETWEEN_DIGITS.sub(",", bare).replace(" ", "")
    bare = _FULL_STOP.sub("", _SEMICOLON.sub(",", bare))
    numbers_in_texts = sorted(re.findall(r"[0-9]+", " ".join(texts)))
    return Meaning(language, " ".join([bare, *numbers_in_texts]), separators)


def _separator(sign: re.Match[str], language: str) -> _Separator:
    if sign[0] == "," and (language == "tr" or _THREE_DIGITS.match(sign.string, sign.end())):
        return _Separator.EITHER
    if "." in sign[0] or "{" in sign[0]:
        return _Separator.IN_NUMBER
    return _Separator.IN_LIST
