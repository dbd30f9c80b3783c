"""CSS values that a browser computes and WeasyPrint's SVG does not: variables and their colours."""

from collections.abc import Mapping, Sequence
from typing import Any

import tinycss2
from tinycss2.color4 import parse_color

# Variables that each repeat the one before grow without bound.
_LONGEST_VALUE = 10_000
_FUNCTIONS = {
    "calc": lambda value: value,
    "min": min,
    "max": max,
    "clamp": lambda low, value, high: max(low, min(value, high)),
}


class Variables:
    """An element's custom properties, such as `--ink: black`, over those that it inherits."""

    def __init__(self, own: Mapping[str, str], inherited: "Variables | None" = None) -> None:
        self._waiting, self._inherited = dict(own), inherited
        self._values: dict[str, str | None] = {}

    def get(self, name: str) -> str | None:
        if name in self._waiting:
            self._values[name] = None  # which is what it finds if it refers to itself
            self._values[name] = computed(self._waiting.pop(name), self)
        if name in self._values:
            return self._values[name]
        return self._inherited.get(name) if self._inherited else None


def computed(value: str, variables: Variables) -> str | None:
    """Return a value as on a light page, or None if it needs a variable that is not set."""
    if not any(function in value for function in ("var(", "light-dark(", "color(")):
        return value
    return _computed(tinycss2.parse_component_value_list(value), variables)


def _computed(tokens: Sequence[Any], variables: Variables) -> str | None:
    parts = []
    for token in tokens:
        part = _call(token, variables) if token.type == "function" else token.serialize()
        if part is None:
            return None
        parts.append(part)
    value = "".join(parts).strip()
    return value if len(value) <= _LONGEST_VALUE else None


def _call(function: Any, variables: Variables) -> str | None:
    arguments = function.arguments
    comma = arguments.index(",") if "," in arguments else len(arguments)
    first, others = arguments[:comma], arguments[comma + 1 :]
    if function.lower_name == "var":
        value = variables.get(tinycss2.serialize(first).strip())
        return _computed(others, variables) if value is None and others else value
    if function.lower_name == "light-dark":
        return _computed(first, variables)
    inside = _computed(arguments, variables)
    if inside and function.lower_name == "color" and (colour := _relative_colour(inside)):
        return colour
    return None if inside is None else f"{function.name}({inside})"


def _relative_colour(arguments: str) -> str | None:
    """Return the colour that `color(from red srgb r g calc(1 - b))` means, or None for others.

    Mermaid chooses its labels' colours so, dark on a light box and light on a dark one.
    """
    try:
        keyword, origin, space, *channels = _without_spaces(
            tinycss2.parse_component_value_list(arguments)
        )
        if keyword.value != "from" or space.value not in ("srgb", "srgb-linear"):
            return None
        is_linear, base = space.value == "srgb-linear", parse_color(origin).to("srgb")
        levels = map(_linear, base.coordinates) if is_linear else base.coordinates
        names = dict(zip("rgb", levels, strict=True), alpha=base.alpha)
        red, green, blue, *alpha = (_number(c, names) for c in channels if c != "/")
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        NotImplementedError,
        TypeError,
        ValueError,
    ):
        return None
    clipped = [max(0, min(level, 1)) for level in (red, green, blue)]
    percents = (f"{100 * (_encoded(level) if is_linear else level):.3f}%" for level in clipped)
    return f"rgba({', '.join(percents)}, {alpha[0] if alpha else base.alpha:.3f})"


def _number(token: Any, names: Mapping[str, float]) -> float:
    if token.type in ("number", "percentage"):
        return float(token.value / 100 if token.type == "percentage" else token.value)
    if token.type == "ident":
        return names[token.value]
    if token.type == "() block":
        (value,) = _sums(token.content, names)
        return value
    function: Any = _FUNCTIONS[token.lower_name]
    return float(function(*_sums(token.arguments, names)))


def _sums(tokens: Sequence[Any], names: Mapping[str, float]) -> list[float]:
    """Return the value of each piece of arithmetic between commas."""
    sums: list[list[float]] = [[]]  # each one's terms
    sign = "+"
    for token in _without_spaces(tokens):
        if token == ",":
            sums.append([])
            sign = "+"
        elif token.type == "literal":
            sign = token.value
        elif sign in ("*", "/"):
            factor = _number(token, names)
            sums[-1][-1] *= factor if sign == "*" else 1 / factor
        else:
            sums[-1].append(_number(token, names) * (-1 if sign == "-" else 1))
    return [sum(terms) for terms in sums]


def _without_spaces(tokens: Sequence[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


# The two directions of sRGB's transfer function.
def _linear(level: float) -> float:
    return level / 12.92 if level <= 0.04045 else float(((level + 0.055) / 1.055) ** 2.4)


def _encoded(level: float) -> float:
    return level * 12.92 if level <= 0.0031308 else float(1.055 * level ** (1 / 2.4) - 0.055)
