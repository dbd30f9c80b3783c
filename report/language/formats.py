"""A language of the document: its choice of words and its number formats."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from os import PathLike
from typing import Any, TypeVar

from report.language.numbers import (
    Printed,
    as_number,
    is_missing,
    is_number,
    localised,
    needed_decimals,
    written_out,
)
from report.language.rounding import as_written, rounded_as_in_python, rounded_as_on_paper
from report.language.suffixes import ONES, last_word

LANGUAGES = {"tr": "Türkçe", "en": "English"}

_DECIMAL_COMMA = re.compile(r"[0-9],[0-9]")
_ENGLISH_ONES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_MONTHS = {
    "tr": "Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık",
    "en": "January February March April May June July August September October November December",
}
_LEVELS = {0.01, 0.05, 0.1, 1}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_Wording = TypeVar("_Wording")

TRUTHS = {False: {"tr": "yanlış", "en": "false"}, True: {"tr": "doğru", "en": "true"}}


@dataclass(frozen=True)
class Language:
    """Given to each table and figure function. Its formats are also the prose's filters."""

    code: str
    in_percent: bool = False  # whether `score` and `signed` show 0.4186 as 41.86

    @property
    def unscaled(self) -> "Language":
        """This language for what is no score, such as a count or a p-value."""
        return Language(self.code)

    def pick(self, *, tr: _Wording, en: _Wording) -> _Wording:
        return tr if self.code == "tr" else en

    def number(self, value: Any, decimals: int | None = None) -> Printed:
        """Format a number, with halves rounded away from zero."""
        number = as_number(value)
        if decimals is None:
            decimals = needed_decimals(value)
        rounded = rounded_as_on_paper(value, _checked(decimals))
        return Printed(written_out(rounded, self.code), number, rounded=rounded)

    def score(self, value: Any, decimals: int = 4) -> Printed:
        """Format a score. It has Python's rounding, so that it matches other scorers' output."""
        return self._score(value, decimals, sign="-")

    def signed(self, value: Any, decimals: int = 4) -> Printed:
        """Format a difference of scores, with its sign and with Python's rounding."""
        return self._score(value, decimals, sign="+")

    def _score(self, value: Any, decimals: int, sign: str) -> Printed:
        number = as_number(value)
        rounded = rounded_as_in_python(value, _checked(decimals))
        # Only the point moves, so a percentage has the very digits of its share.
        shown = _times_ten_to(2, rounded) if self.in_percent else rounded
        return Printed(written_out(shown, self.code, sign), number, rounded=rounded)

    def percent(self, value: Any, decimals: int = 1) -> Printed:
        """Format a share as a percentage, with halves rounded away from zero."""
        number = as_number(value)
        share = rounded_as_on_paper(value, _checked(decimals) + 2)
        digits = written_out(_times_ten_to(2, share), self.code)
        turkish = f"%{digits}".replace("%−", "−%")
        return Printed(self.pick(tr=turkish, en=f"{digits}%"), number, rounded=share)

    def pvalue(self, value: Any) -> Printed:
        """Format a p-value with three decimals or more, or as "< 0.001"."""
        number = as_number(value)
        if not 0 <= number <= 1:
            raise ValueError(f"a p-value lies between 0 and 1, but the value is {number}")
        if number < 0.001:
            return Printed(f"< {self.number(0.001)}", number)
        return self.number(value, decimals_apart(number, 3))

    def scientific(self, value: Any, decimals: int | None = None) -> Printed:
        """Format a number with a power of ten, and by default with up to two decimals."""
        number = as_number(value)
        places = 2 if decimals is None else _checked(decimals)
        exact = as_written(value)
        power = (Decimal(exact.numerator) / exact.denominator).adjusted() if exact else 0
        if abs(rounded_as_on_paper(value, places - power)) >= Decimal(f"1e{power + 1}"):
            power += 1  # 9.996 has become 10.00
        rounded = rounded_as_on_paper(value, places - power)
        digits = f"{_times_ten_to(-power, rounded):f}"
        if decimals is None:
            digits = digits.rstrip("0").rstrip(".")
        text = f"{localised(digits, self.code)} × 10{str(power).translate(_RAISED)}"
        return Printed(text, number, spoken=last_word(power), rounded=rounded)

    def date(self, value: Any) -> Printed:
        day = datetime.fromisoformat(value) if isinstance(value, str) else value
        if is_missing(day) or not all(hasattr(day, part) for part in ("year", "month", "day")):
            raise ValueError(f"expected a date, but the value is {str(value)[:60]!r}")
        month = _MONTHS[self.code].split()[day.month - 1]
        return Printed(f"{day.day} {month} {day.year}")

    def count(self, value: Any) -> Printed:
        return self.number(_whole(value), 0)

    def plain(self, value: Any) -> Printed:
        """An identifier such as a seed or a year, which takes no separators."""
        number = _whole(value)
        return Printed(str(number), number, rounded=Decimal(number))

    def words(self, value: Any) -> Printed:
        number = _whole(value)
        if not 0 <= number < len(ONES):
            return self.count(number)
        word = self.pick(tr=ONES, en=_ENGLISH_ONES)[number]
        return Printed(word, number, spoken=word, rounded=Decimal(number))

    def listed(self, values: Iterable[Any]) -> str:
        items = [self.show(value) for value in values]
        if not items:
            raise ValueError("the list is empty, so there is nothing to write")
        if len(items) == 1:
            return items[0]
        separator = self.separator(", ", items)
        return separator.join(items[:-1]) + self.pick(tr=" ve ", en=" and ") + items[-1]

    def separator(self, wanted: str, items: Iterable[str]) -> str:
        """Return what parts these items: `wanted`, but a semicolon for a comma among decimals.

        In Turkish, "1,5, 2,5" could be two numbers or four.
        """
        if self.code == "tr" and any(map(_DECIMAL_COMMA.search, items)):
            return wanted.replace(",", ";")
        return wanted

    def show(self, value: Any) -> str:
        """A string, a number, or a mapping from language codes to either."""
        if isinstance(value, str):
            return value
        if is_number(value):
            return self.number(value)
        if isinstance(value, Mapping) and self.code in value:
            return self.show(value[self.code])
        # For a name that Jinja does not know, str() raises the error that names it.
        text = str(value)
        if is_missing(value):
            raise ValueError(f"the value is missing ({value})")
        if isinstance(value, Iterable | PathLike) or callable(value) or text in ("True", "False"):
            raise ValueError(f"a {type(value).__name__} cannot be written as text")
        return text


def _whole(value: Any) -> int:
    number = as_number(value)
    if number != int(number):
        raise ValueError(f"expected a whole number, but the value is {number}")
    return int(number)


def _checked(decimals: Any) -> int:
    if not is_number(decimals) or decimals != int(decimals) or decimals < 0:
        raise ValueError(f"the number of decimals must be 0, 1, 2 or more, but it is {decimals}")
    return int(decimals)


def _times_ten_to(power: int, number: Decimal) -> Decimal:
    """Move the decimal point. `Decimal.scaleb` would round a long number."""
    sign, digits, exponent = number.as_tuple()
    return Decimal((sign, digits, int(exponent) + power))


def decimals_apart(number: float, least: int) -> int:
    """Return the decimals, `least` or more, that keep a p-value apart from the usual levels.

    0.0496 must not be printed as 0.050, the very level that it is below.
    """
    other_levels = _LEVELS - {number}
    for decimals in range(least, 17):
        if float(rounded_as_on_paper(number, decimals)) not in other_levels:
            return decimals
    return least
