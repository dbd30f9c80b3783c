"""Numbers as each language prints them."""

import math
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, Self

_SIGNS = {"en": str.maketrans("-", "−"), "tr": str.maketrans("-,.", "−.,")}


class Printed(str):
    """Text that remembers the number it shows and, in Turkish, the last word it is read as."""

    number: int | float | None
    spoken: str | None
    suffixes: tuple[str, ...]

    def __new__(
        cls,
        text: str,
        number: int | float | None = None,
        spoken: str | None = None,
        suffixes: tuple[str, ...] = (),
    ) -> Self:
        printed = super().__new__(cls, text)
        printed.number, printed.spoken, printed.suffixes = number, spoken, suffixes
        return printed


def is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def as_number(value: Any) -> int | float:
    if not is_number(value):
        # For a name that Jinja does not know, str() raises the error that names it.
        raise ValueError(f"expected a number, but the value is {str(value)[:60]!r}")
    if isinstance(value, Integral):
        return int(value)
    if not math.isfinite(value):
        raise ValueError(f"expected a number, but the value is {value}")
    return float(value)


def localised(text: str, language: str) -> str:
    """A number in Python's spelling, with the language's separators and a true minus sign."""
    return text.translate(_SIGNS[language])


def fixed(number: int | float, decimals: int, language: str, sign: str = "-") -> str:
    # Decimal keeps every digit of a large integer; `z` keeps a rounded zero from being negative.
    exact = Decimal(number) if isinstance(number, int) else number
    return localised(f"{exact:{sign}z,.{decimals}f}", language)


def needed_decimals(number: int | float) -> int:
    """Up to four decimals, or more to show three digits of a very small number."""
    most = max(4, 2 - math.floor(math.log10(abs(number)))) if number else 0
    return len(f"{number:.{most}f}".partition(".")[2].rstrip("0"))
