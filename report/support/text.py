"""Keeping users' text as text, wherever it is written."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

# Controls break SVG and terminals, direction overrides reorder their neighbours, and
# surrogates cannot be encoded. The prose engine keeps the noncharacters for its own marks.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)
# An underscore between letters or digits never makes emphasis, so `my_model` stays readable.
_MARKDOWN_SYNTAX = re.compile(
    r"[\\`*\[\]<>|&~$#^]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|(?<!\w)@"
)
_ADDRESS_OR_CLOCK = re.compile(r"(?<=at )0x[0-9A-Fa-f]+|\b[0-9]{2}:[0-9]{2}:[0-9]{2}\b")
_MOST_LISTED = 8


def visible(text: str) -> str:
    """One line of text, with unprintable characters spelt as escapes such as `\\x07`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def visible_lines(text: str) -> str:
    return "\n".join(map(visible, text.replace("\r\n", "\n").split("\n")))


def without_passing_details(text: str) -> str:
    """Return a cell's output less what differs from run to run and means nothing.

    Such are the address in `<Line2D at 0x7f3a>` and the time of day in a regression's summary.
    """
    return _ADDRESS_OR_CLOCK.sub("", text)


def shortened(text: str, limit: int = 60) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(text: str) -> str:
    """A piece of input, for an error message."""
    return f"'{visible(shortened(text))}'"


def markdown_literal(text: str) -> str:
    """Markdown that shows the text as it is, in a table cell or after a line's first word."""
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", visible(text))


def suggestion(name: object, known: Iterable[object]) -> str:
    close = get_close_matches(str(name), [str(other) for other in known], 1)
    return f" Did you mean {quoted(close[0])}?" if close else ""


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that there is no such thing of this kind, and give the nearest name or the first few."""
    names = list(known)
    listed = ", ".join(map(quoted, names[:_MOST_LISTED]))
    if len(names) > _MOST_LISTED:
        listed += f" and {len(names) - _MOST_LISTED} more"
    in_other_case = [other for other in names if other.casefold() == str(name).casefold()]
    hint = suggestion(in_other_case[0] if in_other_case else name, names)
    return f"there is no {kind} named {quoted(str(name))}.{hint or f' The {kind}s are {listed}.'}"
