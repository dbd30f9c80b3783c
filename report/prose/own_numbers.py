"""Telling the number that an author gave a heading from a first word that only looks like one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from report.language.letters import upper
from report.language.suffixes import last_word, letter_name

_LETTER = "[A-Za-zÇĞİÖŞÜçğıöşü]"
_PART = "(?:0|[1-9][0-9]{0,2})"
_NUMBER = re.compile(
    rf"""(?P<typed>(?:\(|§\s?)?
        (?P<number>(?:{_PART}|0[1-9]|[IVX]{{2,6}}|[ivx]{{2,6}}|{_LETTER})(?:\.{_PART})*)
        (?P<sign>\.\)|[.):]|-(?=\s)|))
    (?: \s+ | $ | (?<=[0-9][.)])(?=[^\W\d]{{2}}) )  # the space is often left out: 1.Giriş
    """,
    re.VERBOSE,
)
_KEYCAPS = re.compile("(?:[0-9]\ufe0f?\N{COMBINING ENCLOSING KEYCAP}|\N{KEYCAP TEN}){1,2}")
_TENS_OF_ROMAN = ("", "X", "XX", "XXX")
_ONES_OF_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ROMAN = {
    tens + ones: 10 * ten + one
    for ten, tens in enumerate(_TENS_OF_ROMAN)
    for one, ones in enumerate(_ONES_OF_ROMAN)
}
_ALPHABETS = ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_HIGHEST_ALONE = 20  # "2.3" may be a section's number, and "1.96" or "500." is hardly one


@dataclass(frozen=True)
class OwnNumber:
    """What a heading begins with, if that has the form of a number."""

    typed: str  # such as `2.3.` or `(a)`
    number: str  # less those signs
    has_sign: bool
    is_before_lower_case: bool
    is_borrowed: bool = False  # from the translation, since this heading was typed without it

    @property
    def parent(self) -> str:
        return self.number.rpartition(".")[0]

    @property
    def last(self) -> str:
        return self.number.rpartition(".")[2]

    @property
    def spoken(self) -> str:
        """Return the last word that it is read as in Turkish."""
        if self.last.isdigit():
            return last_word(int(self.last))
        if roman := _ROMAN.get(self.last.upper()):
            return last_word(roman)
        return letter_name(upper(self.last, "tr"))

    @property
    def places(self) -> set[tuple[str, int]]:
        """Return each series that it may count in, with its place there. I is first, or ninth."""
        if self.last.isdigit():
            return {(f"{self.parent}.", int(self.last))}
        capitals = self.last.upper(), upper(self.last, "tr")
        found = {
            (alphabet, alphabet.index(capital) + 1)
            for alphabet, capital in zip(_ALPHABETS, capitals, strict=True)
            if len(capital) == 1 and capital in alphabet
        }
        if capitals[0] in _ROMAN:
            found.add(("Roman", _ROMAN[capitals[0]]))
        return found


def own_numbers(headings: Sequence[str], translations: Sequence[str]) -> list[OwnNumber | None]:
    """Return the number of each heading of one section, or of the top level, if it has one.

    A heading has one in both languages or in neither. Turkish writes an ordinal as a section's
    number is written, and only "Type I error" shows that "1. Tür Hata" begins with a word.
    """
    pairs = list(zip(_numbers_in(headings), _numbers_in(translations), strict=True))
    # Each number that one language has alone, with the other's heading.
    unmatched = [
        (number, translations[index] if own else headings[index])
        for index, (own, other) in enumerate(pairs)
        if (number := own or other) and not (own and other)
    ]
    are_words = len(unmatched) == 1 or all(_is_said_in(text, number) for number, text in unmatched)

    def agreed(index: int, own: OwnNumber | None, other: OwnNumber | None) -> OwnNumber | None:
        here, there = _leading_number(headings[index]), _leading_number(translations[index])
        if (own and other) or ((own or other) and here and there and here.number == there.number):
            return here
        if are_words:
            return None
        return replace(other, is_borrowed=True) if other else own

    return [agreed(index, *pair) for index, pair in enumerate(pairs)]


def _is_said_in(heading: str, number: OwnNumber) -> bool:
    """Whether a heading has this number among its words: as 2, 2nd, II or second."""
    said = {int(digits) for digits in re.findall("[0-9]+", heading)}
    for word in re.findall(r"\w+", heading):
        if word in _ROMAN:
            said.add(_ROMAN[word])
        elif word.lower() in _ORDINALS:
            said.add(_ORDINALS.index(word.lower()) + 1)
    return any(place in said for _, place in number.places)


def _numbers_in(headings: Sequence[str]) -> list[OwnNumber | None]:
    """Return the headings' numbers, as far as one language tells."""
    found = [_leading_number(text) for text in headings]
    marked = {
        place for own in found if own and (own.has_sign or own.parent) for place in own.places
    }
    # "1 Introduction" and "2 Methods" count from the start. "3 Ways to" and "2 samples" do not.
    bare = [own for own in found if own and not own.has_sign and own.number.isdigit()]
    values = [int(own.number) for own in bare]
    do_bare_count = (
        len(values) > 1
        and values == list(range(values[0], values[0] + len(values)))
        and (values[0] <= 1 or len(values) > 2)
        and not all(own.is_before_lower_case for own in bare)
    ) or (values == [1] and found[0] is bare[0] and not bare[0].is_before_lower_case)

    def is_number(own: OwnNumber) -> bool:
        if not own.has_sign and not own.parent:
            return own.number.isdigit() and do_bare_count
        if any(
            (series, place + step) in marked for series, place in own.places for step in (-1, 1)
        ):
            return True
        return _is_number_alone(own)

    return [own if own and is_number(own) else None for own in found]


def _is_number_alone(own: OwnNumber) -> bool:
    """Whether it is a number with no neighbour to count with: not "E. coli" or "2.5 million"."""
    if not own.places:
        return False
    if own.typed.endswith(")"):
        return True
    if own.is_before_lower_case:
        return False
    if own.parent and own.has_sign:
        return True
    if own.last.isdigit():
        is_decimal = own.parent == "0" or (bool(own.parent) and own.last == "0")
        return not is_decimal and int(own.last) <= _HIGHEST_ALONE
    return own.typed.endswith(".")  # and not "R: The language"


def _leading_number(heading: str) -> OwnNumber | None:
    if keycaps := _KEYCAPS.match(heading):
        digits = re.sub("[^0-9]", "", keycaps[0].replace("\N{KEYCAP TEN}", "10"))
        return OwnNumber(keycaps[0], digits, has_sign=True, is_before_lower_case=False)
    if not (found := _NUMBER.match(heading)):
        return None
    rest = heading[found.end() :]
    has_sign = found["typed"] != found["number"] or rest.startswith(("- ", "– ", "— "))
    return OwnNumber(found["typed"], found["number"], has_sign, rest[:1].islower())
