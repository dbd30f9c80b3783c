"""The two ways to round: a student's, and Python's."""

import math
from decimal import Decimal
from fractions import Fraction
from numbers import Integral
from typing import Any

# A float with more digits than this was computed, and its last ones may be noise.
_MOST_TYPED_DIGITS = 12
# How far such a float may miss a half and still count as one, in units of the last digit shown.
# The least covers a difference such as 108.35 - 100, which keeps the noise of its larger terms.
_LEAST_SLACK = Fraction(1, 10**8)
_MOST_SLACK = Fraction(1, 10**3)
_NOISY_BITS = 3


def rounded_as_on_paper(number: Any, decimals: int) -> Decimal:
    """Round the decimal as it is written, with halves away from zero: 2.675 gives 2.68.

    A float cannot hold most halves. 2.675 is stored as 2.67499…, and 0.575 * 100 comes out as
    57.49999999999999. A student who works either by hand has an exact half.
    """
    unit = Fraction(10) ** -decimals
    units = abs(as_written(number)) / unit
    whole_units = math.floor(units + Fraction(1, 2) + _slack(number, unit))
    if number < 0:
        whole_units = -whole_units
    return Decimal(f"{whole_units}e{-decimals}")


def rounded_as_in_python(number: Any, decimals: int) -> Decimal:
    """Round the number as it is stored, with halves to the even digit, as other scorers do."""
    if isinstance(number, Decimal | Fraction | Integral):
        stored = as_written(number)
    else:
        stored = Fraction(float(number))
    return Decimal(f"{round(stored * Fraction(10) ** decimals)}e{-decimals}")


def decimals_of(rounded: Decimal) -> int:
    """Return how many decimals a number was rounded to: 2 for 0.50, and -1 for 1.2E+2."""
    return -int(rounded.as_tuple().exponent)


def half_a_unit(rounded: Decimal) -> Decimal:
    """Return half a unit of a rounded number's last digit: 0.005 for 0.50."""
    return Decimal(5).scaleb(-decimals_of(rounded) - 1)


def as_written(number: Any) -> Fraction:
    """Return the exact value of the digits that Python prints for a number."""
    if isinstance(number, Decimal | Fraction):
        return Fraction(number)
    if isinstance(number, Integral):
        return Fraction(int(number))
    if isinstance(number, float):
        return Fraction(repr(float(number)))
    # NumPy's float32 prints as 2.675, where float() would make it 2.674999952316284.
    return Fraction(str(number))


def _slack(number: Any, unit: Fraction) -> Fraction:
    """Return how far below a half, in units, a number may lie because of a float's noise."""
    if not isinstance(number, float):
        return Fraction(0)
    if float(f"{number:.{_MOST_TYPED_DIGITS}g}") == number:
        return Fraction(0)
    noise = Fraction(math.ulp(number)) * 2**_NOISY_BITS / unit
    return min(max(noise, _LEAST_SLACK), _MOST_SLACK)
