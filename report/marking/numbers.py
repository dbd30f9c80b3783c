"""What a typed number may mean, to a reader of Turkish or of English."""

import re
from fractions import Fraction
from typing import NamedTuple

_LONGEST = 400  # characters, which is more than any float has digits
_PLAIN = str.maketrans("−–‐‑⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹", "-----+0123456789")
_RAISED_POWER = re.compile(r"(?<=10)(?=[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹])")
_RAISED_DIGIT = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹]")
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) [ ]?
    (?: (?P<above>[0-9]+) [ ]?/[ ]? (?P<below>0*[1-9][0-9]*)
      | (?P<digits>[.,]?[0-9](?:[0-9., ]*[0-9])?)
        (?: (?: e | [ ]?[×x*·⋅][ ]?10[ ]?(?:\^|\*\*) ) [({]? (?P<power>[-+]?[0-9]{1,3}) [)}]? )?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_PERCENTAGE = re.compile(
    r"(?P<sign>[-+]?) ?(?:%|yüzde) ?(?P<turkish>.+)|(?P<english>.+?) ?(?:%|per ?cent)", re.I
)


class TypedNumber(NamedTuple):
    readings: frozenset[Fraction]  # two for `1.234`, and none for what is no number
    is_percentage: bool = False  # then the readings are of its digits: 65.4, and not 0.654


def read_number(text: str) -> TypedNumber:
    """Read `65,4`, `−1,234.5`, `%65,4`, `3/4`, `1e-3` or `1.2 × 10⁻³`, exactly."""
    head, *power = _RAISED_POWER.split(" ".join(text.split()), maxsplit=1)
    if len(text) > _LONGEST or _RAISED_DIGIT.search(head):  # 5² is not 52
        return TypedNumber(frozenset())
    plain = "^".join([head, *power]).translate(_PLAIN)
    if percentage := _PERCENTAGE.fullmatch(plain):
        digits = percentage["english"] or percentage["sign"] + percentage["turkish"]
        return TypedNumber(_readings(digits), is_percentage=True)
    return TypedNumber(_readings(plain))


def _readings(text: str) -> frozenset[Fraction]:
    number = _NUMBER.fullmatch(text)
    if not number:
        return frozenset()
    sign = -1 if number["sign"] == "-" else 1
    if number["above"]:
        return frozenset([sign * Fraction(int(number["above"]), int(number["below"]))])
    power = number["power"]
    # Nobody parts thousands in front of a power of ten.
    readings = _decimals(number["digits"], may_be_grouped=not power)
    return frozenset(sign * reading * Fraction(10) ** int(power or 0) for reading in readings)


def _decimals(digits: str, *, may_be_grouped: bool) -> set[Fraction]:
    """Return what the digits are with a decimal point, and with a decimal comma."""
    readings = set()
    for point, thousands in (".,", ",."):
        whole, _, decimals = digits.partition(point)
        if may_be_grouped and re.fullmatch(
            rf"[1-9][0-9]{{0,2}}(?:[{thousands} ][0-9]{{3}})+", whole
        ):
            whole = whole.replace(thousands, "").replace(" ", "")
        if (whole + decimals).isdigit():
            readings.add(Fraction(int(whole + decimals), 10 ** len(decimals)))
    return readings
