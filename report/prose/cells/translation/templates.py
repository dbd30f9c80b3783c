"""The fields and the numbers in a string, which its translation must keep."""

import re
from collections import Counter
from decimal import Decimal
from itertools import count
from string import Formatter
from typing import NamedTuple

_PERCENT_FIELD = re.compile(
    r"%(?:%|(?:\((?P<name>[^)]*)\))?(?P<format>[-+ #0]*[\d*]*(?:\.[\d*]*)?[diouxXeEfFgGcrsa]))"
)
_NUMBER = re.compile(r"((?<![\w)}-])[-−])?%?([0-9]+(?:[.,][0-9]+)*)")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_OTHER_SIGNS = str.maketrans(",.", ".,")


class Field(NamedTuple):
    name: str  # or its position
    format: str = ""


Template = list[str | Field]


def braces_template(text: str) -> Template:
    """Return the words and the fields of a template for `format`."""
    parts: Template = []
    positions = count()
    try:
        for words, name, spec, conversion in Formatter().parse(text):
            parts.append(words)
            if name is not None:
                parts.append(Field(name or str(next(positions)), f"{conversion or ''}:{spec}"))
    except ValueError:  # a lone brace
        return [text]
    return parts


def percent_template(text: str) -> Template:
    """Return the words and the fields of a template for `%`."""
    parts: Template = []
    positions, end = count(), 0
    for found in _PERCENT_FIELD.finditer(text):
        parts.append(text[end : found.start()])
        if found["format"]:
            parts.append(Field(found["name"] or str(next(positions)), found["format"]))
        else:
            parts.append("%")
        end = found.end()
    return [*parts, text[end:]]


def fields_in(template: Template) -> Counter[Field]:
    return Counter(part for part in template if isinstance(part, Field))


def words_in(template: Template) -> str:
    return "".join(part if isinstance(part, str) else "{}" for part in template)


def same_numbers(one: str, other: str) -> bool:
    """Return whether two texts have the same numbers, in any order and with either's signs."""
    one, other = one.replace("{,}", ","), other.replace("{,}", ",")  # TeX's decimal comma
    ones, others = _NUMBER.findall(one), _NUMBER.findall(other)
    if _digits(ones) == _digits(others):
        return True
    unmatched = [_readings(*number) for number in others]
    for readings in (_readings(*number) for number in ones):
        same = next((each for each in unmatched if each & readings), None)
        if same is None:
            return False
        unmatched.remove(same)
    return not unmatched


def _digits(numbers: list[tuple[str, str]]) -> list[str]:
    """Return the numbers as written, but for their decimal signs."""
    return sorted(("-" if sign else "") + digits.replace(",", ".") for sign, digits in numbers)


def _readings(sign: str, digits: str) -> set[Decimal | str]:
    """Return what a number may mean. 1.500 has a meaning in each language."""
    readings: set[Decimal | str] = {digits}
    for text in (digits, digits.translate(_OTHER_SIGNS)):
        if _GROUPED.fullmatch(text) or re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", text):
            readings.add(Decimal(text.replace(",", "")))
    return {f"-{reading}" for reading in readings} if sign else readings
