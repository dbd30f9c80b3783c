"""Documents in JSON: one a line, or all in one array."""

import json
import re
from collections.abc import Generator, Iterator
from itertools import chain
from typing import Any

from report.scoring.read.chunks import Chunk
from report.support.errors import InputError

FORM = (
    'JSON Lines has one whole object on each line, as in {"tokens": [...], "tags": [...]}. '
    'From pandas, use to_json(orient="records", lines=True).'
)
# Files joined end to end carry a byte-order mark at each seam.
_SPACE = re.compile(r"[\s\ufeff]*")
_DECODER = json.JSONDecoder()

Values = Iterator[tuple[int, Any]]  # each with the line on which it starts


def json_values(path: str, chunks: Iterator[Chunk]) -> Values:
    first = next(chunks)
    if first.text.lstrip().startswith("["):
        return _from_lists(path, "".join(chunk.text for chunk in chain([first], chunks)))
    return _from_lines(path, chain([first], chunks))


def _from_lines(path: str, chunks: Iterator[Chunk]) -> Values:
    for chunk in chunks:
        for number, line in chunk.lines():
            line = line.strip().removeprefix("\ufeff")
            if line in ("[", "{"):
                raise InputError(f"{path}:{number}: this JSON is spread over several lines. {FORM}")
            try:
                if line:
                    yield number, json.loads(line)
            except (ValueError, RecursionError) as error:
                raise _invalid(f"{path}:{number}", error) from None


def _from_lists(path: str, text: str) -> Values:
    line, counted = 1, 0
    try:
        for position, value in _documents(text):
            line, counted = line + text.count("\n", counted, position), position
            yield line, value
    except (ValueError, RecursionError) as error:
        if isinstance(error, json.JSONDecodeError):
            line = min(error.lineno, text.rstrip().count("\n") + 1)
        raise _invalid(f"{path}:{line}", error) from None


def _documents(text: str) -> Iterator[tuple[int, Any]]:
    """A list is an array of documents, or else one document's spans or tags."""
    position = _skip(text, 0)
    while position < len(text):
        inner = _skip(text, position + 1)
        if text[position] == "[" and text[inner : inner + 1] in ("[", "{"):
            first, _ = _DECODER.raw_decode(text, inner)
            if not is_span(first):
                position = yield from _items(text, inner)
                continue
        value, end = _DECODER.raw_decode(text, position)
        yield position, value
        position = _skip(text, end)


def _items(text: str, position: int) -> Generator[tuple[int, Any], None, int]:
    """One at a time, since a whole array as objects takes many times its file's size."""
    while True:
        value, end = _DECODER.raw_decode(text, position)
        yield position, value
        end = _skip(text, end)
        sign, position = text[end : end + 1], _skip(text, end + 1)
        if sign == "]":
            return position
        if sign != ",":
            raise json.JSONDecodeError("", text, end)


def is_span(value: Any) -> bool:
    if isinstance(value, list):
        return [type(item) for item in value[:3]] in ([int, int, str], [float, float, str])
    return (
        isinstance(value, dict)
        and not {"start", "start_offset", "start_char"}.isdisjoint(value)
        and not any(isinstance(item, list) for item in value.values())
    )


def _skip(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _invalid(place: str, error: Exception) -> InputError:
    detail = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
    return InputError(f"{place}: the line is cut off or is not valid JSON{detail}. {FORM}")
