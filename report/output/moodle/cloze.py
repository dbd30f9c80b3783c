"""Moodle's gaps, such as `{4:NUMERICAL:=65.4:0.05}`, written so that they grade as the key does."""

import re
from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from html import escape
from typing import NamedTuple

from report.language.formats import Language
from report.language.letters import capitalize, lower, title, upper
from report.render.exercise import Answer
from report.support.text import visible

NUMBER, TEXT, EXACT_TEXT = "NUMERICAL", "SHORTANSWER", "SHORTANSWER_C"
ONE_CHOICE, SEVERAL_CHOICES = "MULTICHOICE_V", "MULTIRESPONSE"  # neither is shuffled again

# Moodle stores 14 digits of a number, and is lenient in the last.
_STORED, _TRUSTED = Context(prec=14), Context(prec=13)
# It takes any two numbers within 1e-28 for the same, and reads them as floats.
_SMALLEST, _LARGEST = Decimal("1e-25"), Decimal("1e300")
# Moodle decodes an option's entities once. A backslash would escape what ends the option.
_SYNTAX = re.compile(r"[&#~{}]|\\\Z")
_AS_TYPED = str.maketrans("−–‘’“”", "--''\"\"")
# A box is as wide as its longest option. A long wrong one keeps it from telling an answer's length.
_NUMBER_BOX, _TEXT_BOX, _WIDEST_BOX = "%0%-1.2345678901234e99:0", "%0%" + "_" * 30, "%0%" + "_" * 60


class Gap(NamedTuple):
    kind: str
    options: Sequence[str]  # each with its share of the marks, as in `=42` or `%0%41`
    is_manual: bool = False
    takes_digits: bool = False

    def written(self, weight: int) -> str:
        return f"{{{weight}:{self.kind}:{'~'.join(self.options)}}}"


def typed_gap(answer: Answer, language: Language) -> Gap:
    """Return the box for a number or a text. What Moodle cannot judge is left to the lecturer."""
    if answer.is_open:
        return _manual_gap(language)
    if isinstance(answer.value, str):
        return _text_gap(answer.value, language)
    if answer.tolerance is None:  # a bound, such as "< 0.001"
        return _manual_gap(language)
    value, tolerance = Decimal(str(answer.value)), answer.tolerance
    if _can_compare(value, tolerance, is_whole=isinstance(answer.value, int)):
        ranges = [(value, tolerance)]
        if answer.rounded is not None and abs(answer.rounded - value) > tolerance:
            ranges.append((answer.rounded, Decimal(0)))  # what the key prints is always right
        factors = (100, 1) if answer.is_percentage else (1,)
        options = [_number(mid * times, near * times) for times in factors for mid, near in ranges]
        return Gap(NUMBER, [*dict.fromkeys(options), _NUMBER_BOX], takes_digits=True)
    if value == value.to_integral_value() and tolerance < 1 and not answer.is_percentage:
        return Gap(TEXT, [f"={int(value)}", _TEXT_BOX], takes_digits=True)
    return _manual_gap(language)


def choice_gap(answer: Answer, choices_html: Sequence[str]) -> Gap:
    """Return the buttons for a list of choices. Among several, one wrong tick loses all."""
    has_several = sum(choice.is_right for choice in answer.choices) > 1
    wrong = "%-100%" if has_several else "%0%"
    options = [
        ("=" if choice.is_right else wrong) + _literal(html)
        for choice, html in zip(answer.choices, choices_html, strict=True)
    ]
    return Gap(SEVERAL_CHOICES if has_several else ONE_CHOICE, options)


def _can_compare(value: Decimal, tolerance: Decimal, *, is_whole: bool) -> bool:
    """Whether Moodle's arithmetic is fine enough to tell a right response from a wrong one."""
    if abs(value) > _LARGEST or 0 < (tolerance or abs(value)) < _SMALLEST:
        return False
    if not tolerance and not is_whole:
        return True  # no float is more exact than that
    return abs(_TRUSTED.plus(value) - value) <= tolerance / 10


def _number(value: Decimal, tolerance: Decimal) -> str:
    """Return the option for a number. The digits that Moodle cuts off must not move its edges."""
    stored = _STORED.plus(value)
    if (cut := abs(stored - value)) > abs(value) / 10**15:
        tolerance += cut
    return f"={_digits(stored)}:{_digits(_STORED.plus(tolerance))}"


def _digits(number: Decimal) -> str:
    short = number.normalize()
    return f"{short:f}" if -7 < short.adjusted() < 14 else f"{short:e}"


def _text_gap(text: str, language: Language) -> Gap:
    """Return a box that takes a text in any case. Moodle pairs i with I, as English does."""
    text = visible(" ".join(text.split()))
    # To Moodle, KIR in any case would be kir as well as kır.
    kind = EXACT_TEXT if "ı" in text else TEXT
    forms = [text, text.translate(_AS_TYPED)]
    if language.code == "tr" or "ı" in text or "İ" in text:
        changes = (lower, upper, capitalize, title)
        forms += [change(form, "tr") for form in forms for change in changes]
    if kind == TEXT:
        forms = list(_unlike_in_case(forms))
    return Gap(kind, [*(f"={_pattern(form)}" for form in dict.fromkeys(forms)), _TEXT_BOX])


def _unlike_in_case(forms: Iterable[str]) -> Iterable[str]:
    first_forms: dict[str, str] = {}
    for form in forms:
        first_forms.setdefault(form.lower(), form)
    return first_forms.values()


def _manual_gap(language: Language) -> Gap:
    """Return a wide box that earns nothing by itself.

    Each gap must have a right answer. This one's holds a line end, which no box lets anyone type.
    """
    words = language.pick(tr="Bu cevabı öğretim elemanı\npuanlar.", en="Your lecturer\nmarks this.")
    untypable = words.replace("\n", " &#10;")
    return Gap(TEXT, [f"={untypable}", _WIDEST_BOX], is_manual=True)


def _pattern(text: str) -> str:
    r"""Return the option that matches just this text. Moodle reads `*`, `\*`, `\}` and `\#`."""
    escaped = re.sub(r"\*|(?<=\\)[}#]", r"\\\g<0>", text)
    return re.sub("[<>]", lambda sign: escape(sign[0]), _literal(escaped))


def _literal(text: str) -> str:
    return _SYNTAX.sub(lambda sign: f"&#{ord(sign[0])};", text)
