"""Whether one response is right. What is not surely right or surely wrong is the lecturer's."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from enum import Enum
from fractions import Fraction

from report.handout.roster.workbook import MOST_DIGITS, StoredNumber
from report.language.formats import LANGUAGES
from report.language.letters import folded
from report.marking.key import KeyAnswer
from report.marking.numbers import TypedNumber, read_number
from report.output.answers import Kind


class Verdict(Enum):
    RIGHT = "right"
    WRONG = "wrong"
    BLANK = "blank"


class Doubt(Enum):
    """Why a response is left to the lecturer."""

    OPEN = "is for you to read"
    OTHER_TEXT = "is not the key's text"
    NO_LETTERS = "is not letters of the choices"
    NO_NUMBER = "is no number"
    DATE = "may be a number that a spreadsheet made a date"
    WORDS = "has a unit or words, which the key cannot check"
    FORMULA = "is a formula with no stored value"
    TWO_READINGS = "has two readings, of which one is right"
    REWRITTEN = "may have been right before a spreadsheet rewrote it"
    NO_TOLERANCE = "cannot be compared with a bound"
    NOT_ASKED = "answers what this student's sheet does not ask"


_BETWEEN_LETTERS = re.compile(r"\b(?:ve|and)\b|[\s,;.()&+]")
_DATE = re.compile(
    r"[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{2,4}(?: [0-9:]+)?|[0-9]{1,2}[.-][^\W\d]{3}(?:[.-][0-9]+)?"
    r"|[^\W\d]{3}[.-][0-9]{2}"
)
_SPACE_BESIDE_NO_DIGIT = re.compile(r"(?<![0-9]) | (?![0-9])")
# As a spreadsheet saves a number that is too long for its column: 1,23457E+11.
_SHORTENED = re.compile(r"-?[1-9](?:[.,](?P<decimals>[0-9]+))?E(?P<power>[-+][0-9]{2})")
_DAY_ZERO = date(1899, 12, 30)  # from which a spreadsheet counts days
_RECENT_DAYS = range(45_000, 55_000)  # from 2023 to 2050
_COARSE_FOR_A_SHARE = Fraction(1, 20)
_NOISE = Fraction(1, 10**13)  # of a computed float, as a share of it


def judge(response: str, key: KeyAnswer) -> Verdict | Doubt:
    if not response:
        return Verdict.BLANK
    if key.kind == Kind.OPEN:
        return Doubt.OPEN
    if key.kind == Kind.CHOICES:
        return _judge_choices(response, key)
    if key.kind == Kind.TEXT:
        return Verdict.RIGHT if _is_shown(response, key) else Doubt.OTHER_TEXT
    # An apostrophe in front keeps a spreadsheet from changing a number.
    typed = read_number(response.removeprefix("'"))
    if typed.readings:
        return _judge_number(response, typed, key)
    # Such as `three`, or `< 0.001` with either decimal sign.
    spellings = (response, response.replace(",", "."), response.replace(".", ","))
    if any(_is_shown(spelling, key) for spelling in spellings):
        return Verdict.RIGHT
    return _why_unread(response)


def _is_shown(response: str, key: KeyAnswer) -> bool:
    """Whether a response is what the key prints in either language, but for case and spaces."""
    typed = _forms(response) | _forms(response.removeprefix("'"))
    return any(typed & _forms(shown) for shown in key.shown)


def _forms(text: str) -> set[tuple[str, str]]:
    """Return a text in each language's lower case. Spaces stay only where `1 2` would be `12`."""
    joined = _SPACE_BESIDE_NO_DIGIT.sub("", " ".join(text.split()))
    plain = joined.replace("−", "-").replace("’", "'")
    return {(language, folded(plain, language)) for language in LANGUAGES}


def _judge_choices(response: str, key: KeyAnswer) -> Verdict | Doubt:
    words = _BETWEEN_LETTERS.sub(" ", folded(response, "en")).split()
    letters = set("".join(words))
    # `ac` is two choices, but `bad` is a word.
    are_in_order = all(list(word) == sorted(set(word)) for word in words)
    if not letters or not letters <= key.letters or not are_in_order:
        return Doubt.NO_LETTERS
    return Verdict.RIGHT if letters == set(key.answer.split(",")) else Verdict.WRONG


def _judge_number(response: str, typed: TypedNumber, key: KeyAnswer) -> Verdict | Doubt:
    def judged(number: Fraction) -> Verdict | Doubt:
        return _judge_percentage(number, key) if typed.is_percentage else _judge_plain(number, key)

    verdicts = set(map(judged, typed.readings))
    if verdicts == {Verdict.RIGHT}:
        return Verdict.RIGHT
    # A workbook has settled what the sign within a number means.
    if (
        isinstance(response, StoredNumber)
        and judged(Fraction(response.rstrip("%"))) == Verdict.RIGHT
    ):
        return Verdict.RIGHT
    if verdicts != {Verdict.WRONG}:
        return Doubt.TWO_READINGS
    earlier = _before_rewriting(response, min(typed.readings), Fraction(key.answer))
    if any(judged(number) != Verdict.WRONG for number in earlier):
        return Doubt.REWRITTEN
    return Doubt.NO_TOLERANCE if key.tolerance is None else Verdict.WRONG


def _judge_plain(number: Fraction, key: KeyAnswer) -> Verdict | Doubt:
    """Judge a number with no percent sign. Where the key has 65.4%, both 0.654 and 65.4 say so."""
    if _is_close(number, key):
        return Verdict.RIGHT
    if key.kind != Kind.PERCENT or not _is_close(number / 100, key):
        return Verdict.WRONG
    # Where it has 1%, 0.99 may be as near as that, or 99%.
    may_be_share = abs(number) < 1 and number / 100 not in _shown_numbers(key)
    return Doubt.TWO_READINGS if may_be_share else Verdict.RIGHT


def _judge_percentage(digits: Fraction, key: KeyAnswer) -> Verdict | Doubt:
    """Judge a percentage. A key's plain number may be its share, or stand before a `%` in prose."""
    share = digits / 100
    if key.kind == Kind.PERCENT:
        return Verdict.RIGHT if _is_close(share, key) else Verdict.WRONG
    if not _is_close(share, key):
        return Doubt.TWO_READINGS if _is_close(digits, key) else Verdict.WRONG
    # 65% rounds to a key's 1, which may well be 1%.
    is_coarse = (key.tolerance or 0) >= _COARSE_FOR_A_SHARE and share not in _shown_numbers(key)
    return Doubt.TWO_READINGS if is_coarse else Verdict.RIGHT


def _before_rewriting(response: str, number: Fraction, value: Fraction) -> Iterator[Fraction]:
    """Yield other numbers that a student may have typed, and a spreadsheet saved as this one."""
    if isinstance(response, StoredNumber) and response.is_grouped:
        # In Turkish it takes the point of 0.654 or 65.4321 to part thousands.
        yield from (number / 10**decimals for decimals in range(3, MOST_DIGITS))
    if response.isdigit() and int(response) in _RECENT_DAYS:
        # It makes 12.5 or 3/4 a date of this year, which shows so once its format is cleared.
        day = _DAY_ZERO + timedelta(int(response))
        forms = ("{0}.{1}", "{0}.{1:02}", "{0}/{1}", "{1}/{0}")
        yield from (Fraction(form.format(day.day, day.month)) for form in forms)
    if shortened := _SHORTENED.fullmatch(response):
        last_digit = Fraction(10) ** (int(shortened["power"]) - len(shortened["decimals"] or ""))
        if abs(number - value) <= last_digit / 2:
            yield value


def _is_close(number: Fraction, key: KeyAnswer) -> bool:
    """Whether a number is within the tolerance, its edge included, or is what the key prints."""
    value, tolerance = Fraction(key.answer), key.tolerance or 0
    # 0.1 + 0.2 is stored as 0.30000000000000004, which must not move the edge.
    short = Fraction(f"{float(value):.10g}") if "." in key.answer else value
    if abs(short - value) <= min(abs(value) * _NOISE, Fraction(tolerance, 10**6)):
        value = short
    return abs(number - value) <= tolerance or number in _shown_numbers(key)


def _shown_numbers(key: KeyAnswer) -> set[Fraction]:
    value, numbers = Fraction(key.answer), set()
    for typed in map(read_number, key.shown):
        readings = [own / 100 if typed.is_percentage else own for own in typed.readings]
        if readings:
            numbers.add(min(readings, key=lambda reading: abs(reading - value)))
    return numbers


def _why_unread(response: str) -> Doubt:
    if response.startswith("="):
        return Doubt.FORMULA
    if _DATE.fullmatch(response):
        return Doubt.DATE
    if re.search(r"[0-9]", response) and re.search(r"[^\W\d]|[₺$€£°]", response):
        return Doubt.WORDS
    return Doubt.NO_NUMBER
