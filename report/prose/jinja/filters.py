"""The prose's filters: the language's formats, suffixes, and Jinja's own made to follow it."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, pass_environment
from jinja2.filters import make_attrgetter
from markupsafe import Markup

from report.language import letters
from report.language.formats import DECIMAL_COMMA
from report.language.numbers import Printed
from report.language.suffixes import SUFFIXES, with_suffix
from report.prose.page import Page
from report.prose.slots import Reference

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

Filters = Mapping[str, Callable[..., Any]]


def prose_filters(page: Page, jinjas: Filters) -> Filters:
    language = page.language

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
        environment: Environment,
        values: Iterable[Any],
        d: str = "",
        attribute: Any = None,
        line: int = 1,
    ) -> str:
        items = [
            language.show(item) for item in map(make_attrgetter(environment, attribute), values)
        ]
        has_decimals = language.code == "tr" and any(map(DECIMAL_COMMA.search, items))
        if d.strip() == "," and len(items) > 1 and has_decimals:
            page.warn(
                line,
                'commas would part numbers and decimals alike. Use `listed`, or join("; ").',
            )
        return concatenated([text for item in items for text in (d, item)][1:])

    def recased(change: Callable[[str, str], str], value: Any) -> str:
        text = language.show(value)
        if isinstance(text, Printed):
            return Printed(change(text, language.code), text.number, text.spoken, text.suffixes)
        return change(text, language.code)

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
    }
    seeing = {name: _seeing(page, f) for name, f in filters.items() if name not in _PASSING}
    return filters | seeing | {"_concatenated": concatenated, "_seen": page.slots.resolved}


def _seeing(page: Page, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def seeing(*arguments: Any, **keywords: Any) -> Any:
        return function(*map(page.slots.resolved, arguments), **keywords)

    return seeing
