"""`{% answer value, tolerance=0.1, points=4 %}` prints the value, and records it for the key."""

import re
from collections.abc import Container
from decimal import Decimal
from fractions import Fraction
from typing import Any

from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.parser import Parser

from report.language.numbers import as_number
from report.language.rounding import half_a_unit
from report.prose.jinja.environment import filtered
from report.prose.slots import GivenAnswer
from report.prose.syntax.exercise_settings import MAX_POINTS
from report.support.text import quoted, suggestion

_OPTIONS = ("tolerance", "points")
_NOT_FINITE = re.compile(r"[-+−]?(?:nan|inf)\s*%?")
_WIDEST_SHARE = Decimal("0.1")  # which is ten percentage points on each side


class AnswerTag(Extension):
    tags = {"answer"}  # noqa: RUF012 (Jinja declares it so)

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        value, options = parser.parse_expression(), dict[str, nodes.Expr]()
        while parser.stream.current.type != "block_end":
            parser.stream.skip_if("comma")
            name = _option_name(parser, options)
            options[name] = parser.parse_expression()
        answer = filtered(value, "_answer", *map(options.get, _OPTIONS))
        return nodes.Output([answer], lineno=line)


def _option_name(parser: Parser, earlier: Container[str]) -> str:
    """Read an option up to its value."""
    name = parser.stream.current
    if name.type != "name" or parser.stream.look().type != "assign":
        parser.fail(
            "an answer is one value, and then its options, with a point for decimals: "
            "{% answer mean, tolerance=0.1, points=4 %}."
        )
    if name.value not in _OPTIONS:
        hint = suggestion(name.value, _OPTIONS)
        parser.fail(f"an answer takes `tolerance` and `points`, not {quoted(name.value)}.{hint}")
    if name.value in earlier:
        parser.fail(f"`{name.value}` is given twice. Keep one.")
    parser.stream.skip(2)
    return name.value


def given_answer(shown: str, tolerance: Any, points: Any) -> GivenAnswer:
    """Return the record of an answer that prints as `shown`. Raise `ValueError` if it is unfit."""
    number = getattr(shown, "number", None)
    if number is None and not shown.strip():
        raise ValueError("the answer is empty")
    if number is None and _NOT_FINITE.fullmatch(shown.strip()):
        raise ValueError(f"the answer is {shown.strip()}, which is not finite")
    worth = None if points is None else Fraction(_amount("points", points))
    if worth and worth > MAX_POINTS:
        raise ValueError(f"`points` is a number up to {MAX_POINTS:,}")
    value = str(shown) if number is None else number
    return GivenAnswer(value, _tolerance(shown, tolerance), worth)


def _tolerance(shown: str, given: Any) -> Decimal | None:
    if given is None:
        rounded = getattr(shown, "rounded", None)
        return None if rounded is None else half_a_unit(rounded)
    if getattr(shown, "number", None) is None:
        raise ValueError("this answer is text, so it has no tolerance. Format it with | number(2)")
    tolerance = _amount("tolerance", given)
    if "%" in shown and tolerance >= _WIDEST_SHARE:
        raise ValueError(
            "a percentage's tolerance is a share, as its value is. For half a percentage point, "
            "write tolerance=0.005"
        )
    return tolerance


def _amount(option: str, value: Any) -> Decimal:
    """Return an option's number, less the noise of a float such as `0.1 * 3`."""
    if (number := as_number(value)) < 0:
        raise ValueError(f"`{option}` cannot be below 0")
    return Decimal(f"{number:.12g}")
