"""The prose's filters: the language's formats, suffixes, and Jinja's own made to follow it."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, pass_environment
from jinja2.filters import do_float, do_format, do_int, do_round, make_attrgetter
from markupsafe import Markup

from report.language import letters
from report.language.formats import LANGUAGES, Language
from report.language.numbers import READ_TWO_WAYS, Printed, as_number
from report.language.rounding import rounded_as_on_paper
from report.language.suffixes import SUFFIXES, with_suffix
from report.prose.jinja.ordering import Ordering
from report.prose.page import Page
from report.prose.slots import Reference
from report.support.text import quoted

_NUMBER_FORMATS = ("number", "score", "signed", "percent", "pvalue", "scientific", "count", "plain")
FORMATS = (*_NUMBER_FORMATS, "words", "date", "listed")
_CASES = (letters.upper, letters.lower, letters.capitalize, letters.title)
# These pass a macro's result on as prose. Any other sees the text that it shows.
_PASSING = (
    "default",
    "d",
    "first",
    "last",
    "list",
    "reverse",
    "safe",
    "trim",
    "indent",
    "string",
    "join",
)

_MOST_DIGITS = 12  # with more, a number was not rounded by its author
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")

Filters = Mapping[str, Callable[..., Any]]


def prose_filters(page: Page, jinjas: Filters, language: Callable[[], Language]) -> Filters:
    """Return all the filters of a page: Jinja's own, with ours added or in their place.

    `language` gives that of the prose at hand, which in a translation may be its source's.
    """
    if not page.alignment:
        return _filters_in(page.language, page, jinjas)
    by_language = {code: _filters_in(Language(code), page, jinjas) for code in LANGUAGES}

    def following(name: str) -> Callable[..., Any]:
        @wraps(by_language[page.language.code][name])
        def apply(*arguments: Any, **keywords: Any) -> Any:
            return by_language[language().code][name](*arguments, **keywords)

        return apply

    return {name: following(name) for name in by_language[page.language.code]}


def _filters_in(language: Language, page: Page, jinjas: Filters) -> Filters:
    def inflect(case: str, value: Any) -> Reference | str:
        if isinstance(value, Reference):
            return replace(value, cases=(*value.cases, case))
        return with_suffix(language.show(value), case)

    def string(value: Any) -> str:
        # A whole number may be part of a name, as in `"table-" ~ year`.
        return str(value) if type(value) is int else language.show(value)

    def concatenated(texts: list[str]) -> str:
        """Beside a macro's prose, a value still needs its slot."""
        if not any(isinstance(text, Markup) for text in texts):
            return "".join(texts)
        return Markup("".join(t if isinstance(t, Markup) else page.slots.hold(t) for t in texts))

    @pass_environment
    def join(
        environment: Environment, values: Iterable[Any], d: str = "", attribute: Any = None
    ) -> str:
        """Join the items as the language shows them. The parameters have Jinja's names."""
        part = make_attrgetter(environment, attribute)
        items = [language.show(part(value)) for value in values]
        # A macro's result holds its numbers in slots.
        held = page.slots.numbers("".join(items))
        separator = language.separator(d, [*items, *held])
        texts = items[:1]
        for item in items[1:]:
            texts += [separator, item]
        return concatenated(texts)

    def recased(change: Callable[[str, str], str], value: Any) -> str:
        text = language.show(value)
        changed = change(text, language.code)
        if isinstance(text, Printed):
            return Printed(changed, text.number, text.spoken, text.suffixes, rounded=text.rounded)
        return changed

    filters = {
        **jinjas,
        **{name: getattr(language, name) for name in FORMATS},
        **{case: partial(inflect, case) for case in SUFFIXES},
        **{change.__name__: partial(recased, change) for change in _CASES},
        # Jinja's own would mark their results as prose. A value is text already.
        **dict.fromkeys(("e", "escape", "forceescape"), language.show),
        "tojson": partial(json.dumps, ensure_ascii=False, sort_keys=True),
        "string": string,
        "join": join,
        "round": _round,
        "format": partial(_format, language),
        "float": partial(_converted, do_float, language),
        "int": partial(_converted, do_int, language),
        **Ordering(language.code).filters(),
    }
    seeing = {name: _seeing(page, f) for name, f in filters.items() if name not in _PASSING}
    return (
        filters
        | seeing
        | {
            "_all_digits": partial(with_all_digits, language),
            "_concatenated": concatenated,
            "_seen": page.slots.resolved,
        }
    )


def _round(value: Any, precision: int = 0, method: Any = "common") -> Any:
    """Round as Jinja's filter does, but with halves away from zero, to agree with `number`."""
    if method != "common":
        return do_round(value, precision, method)
    number = as_number(value)
    rounded = rounded_as_on_paper(value, precision)
    if isinstance(value, Decimal | Fraction):
        return type(value)(rounded)
    return type(number)(rounded)


def _format(language: Language, form: Any, /, *values: Any, **named: Any) -> str:
    """Format as Python does, unless Turkish would take the decimal point to part thousands."""
    text = do_format(form, *values, **named)
    if language.code != "tr":
        return text
    given = " ".join(part for part in (form, *values, *named.values()) if isinstance(part, str))
    for number in READ_TWO_WAYS.findall(text):
        if "." in number and number not in given:
            raise ValueError(
                f"`format` gives {number}, which Turkish reads as {number.replace('.', '')}. "
                f"For {number.replace('.', ',')}, write | number(3); for Python's own spelling, "
                'write `{python} f"{x:.3f}"`'
            )
    return text


def with_all_digits(language: Language, number: Any) -> Printed:
    """Format a number. One that is short, as after `round(x, 6)`, is not rounded again."""
    written = Decimal(str(number)).normalize().as_tuple() if isinstance(number, float) else None
    if written and isinstance(written.exponent, int) and len(written.digits) <= _MOST_DIGITS:
        return language.number(number, max(-written.exponent, 0))
    return language.number(number)


def _converted(
    convert: Callable[..., Any], language: Language, value: Any, *options: Any, **keywords: Any
) -> Any:
    """Convert as Jinja's `float` or `int` does, but never make 0 or 1.5 of a printed 1.500."""
    if isinstance(value, Printed) and value.number is not None:
        thousands, point = language.pick(tr=(".", ","), en=(",", "."))
        digits = value.replace(thousands, "").replace(point, ".").replace("−", "-")
        value = digits if _PLAIN_NUMBER.fullmatch(digits) else value.number
    if options or keywords:  # the author has said what to do with text that is no number
        return convert(value, *options, **keywords)
    if (number := convert(value, None)) is None:
        raise ValueError(f"{quoted(str(value))} is no number")
    return number


def _seeing(page: Page, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def seeing(*arguments: Any, **keywords: Any) -> Any:
        return function(*map(page.slots.resolved, arguments), **keywords)

    return seeing
