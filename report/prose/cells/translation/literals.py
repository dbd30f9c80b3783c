"""Pairing the string literals of two cells whose code is otherwise the same."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeGuard

from report.handout.cells.cell import as_python

TextNode = ast.Constant | ast.JoinedStr
Wordings = set[tuple[str, str]]

# The body of these magics is Python, which IPython would hand over as one string.
_PYTHON_MAGIC = re.compile(r"\s*(%%(?:time|timeit|capture|prun)\b.*)")


class Mismatch(Exception):
    """Two cells differ in more than their literals, first on these lines of their code."""

    def __init__(self, line: int, other_line: int, *, is_in_fields: bool = False) -> None:
        super().__init__(line, other_line)
        self.line, self.other_line, self.is_in_fields = line, other_line, is_in_fields


@dataclass(frozen=True)
class Pair:
    """A string of the code that runs, and the one that stands in its place in the translation."""

    source: TextNode
    target: TextNode
    # The translation's words, and for each of its fields the number of that field in the source.
    parts: tuple[str | int, ...]

    @property
    def differs(self) -> bool:
        return self.parts != parts_of(self.source)

    @property
    def wordings(self) -> tuple[str, str]:
        return wording(parts_of(self.source)), wording(self.parts)


@dataclass(frozen=True)
class Code:
    """A cell's syntax tree, whose lines are numbered as the cell's are."""

    tree: ast.Module
    magic: str  # the line above the code, such as `%%time`


def parsed(code: str) -> Code | None:
    """Return a cell's code as a tree, or None if it is no Python."""
    magic = _PYTHON_MAGIC.match(code)
    if magic:
        code = code.replace(magic[1], "", 1)
    blank_lines = code.removesuffix(code.lstrip()).count("\n")  # which IPython drops
    try:
        tree = ast.parse(as_python(code))
    except (SyntaxError, ValueError):
        return None
    return Code(ast.increment_lineno(tree, blank_lines), magic[1].strip() if magic else "")


def same_but_for_literals(code: str, other_code: str) -> bool:
    """Return whether two cells differ at most in their strings, comments and spacing."""
    if code == other_code:
        return True
    try:
        pairs_in(code, other_code)
    except Mismatch:
        return False
    return True


def pairs_in(code: str, other_code: str) -> list[Pair]:
    """Return all the strings of two cells in pairs, or raise `Mismatch`."""
    one, other = parsed(code), parsed(other_code)
    if one and other:
        return paired(one, other, set())
    lines = zip_longest(_written_lines(code), _written_lines(other_code), fillvalue=(1, ""))
    for (line, text), (other_line, other_text) in lines:
        if text != other_text:
            raise Mismatch(line, other_line)
    return []


def paired(one: Code, other: Code, known: Wordings) -> list[Pair]:
    """Return all the strings of two trees in pairs, and add them to those that are `known`."""
    if one.magic != other.magic:
        raise Mismatch(1, 1)
    pairs = []
    for pair in _pairs(one.tree, other.tree, (1, 1), known):
        known.add(pair.wordings)
        pairs.append(pair)
    return pairs


def is_text(node: object) -> TypeGuard[TextNode]:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, str)
    return isinstance(node, ast.JoinedStr)


def fields_of(node: TextNode) -> list[ast.FormattedValue]:
    return [part for part in getattr(node, "values", ()) if isinstance(part, ast.FormattedValue)]


def parts_of(node: TextNode) -> tuple[str | int, ...]:
    """Return a string's words, with a number from 0 in the place of each field."""
    numbers = {field: number for number, field in enumerate(fields_of(node))}
    parts: list[Any] = node.values if isinstance(node, ast.JoinedStr) else [node]
    return tuple(numbers.get(part, part.value) for part in parts if part.value != "")


def wording(parts: tuple[str | int, ...]) -> str:
    return "".join(part if isinstance(part, str) else "{…}" for part in parts)


def _written_lines(code: str) -> list[tuple[int, str]]:
    return [(n, line.rstrip()) for n, line in enumerate(code.split("\n"), 1) if line.strip()]


def _pairs(one: Any, other: Any, lines: tuple[int, int], known: Wordings) -> Iterator[Pair]:
    """Yield the strings of two nodes in pairs. `lines` are those of the nodes that hold them."""
    lines = getattr(one, "lineno", lines[0]), getattr(other, "lineno", lines[1])
    if is_text(one) and is_text(other):
        yield from _pairs_of_texts(one, other, known)
    elif type(one) is not type(other):
        raise Mismatch(*lines)
    elif isinstance(one, list):
        for item, other_item in zip_longest(one, other):
            yield from _pairs(item, other_item, lines, known)
            lines = getattr(item, "lineno", lines[0]), getattr(other_item, "lineno", lines[1])
    elif isinstance(one, ast.AST):
        for name, value in ast.iter_fields(one):
            yield from _pairs(value, getattr(other, name), lines, known)
    elif one != other:
        raise Mismatch(*lines)


def _pairs_of_texts(one: TextNode, other: TextNode, known: Wordings) -> Iterator[Pair]:
    """Yield the strings in two strings' fields, and then the two. The fields may change places."""
    mismatch = Mismatch(one.lineno, other.lineno, is_in_fields=True)
    free, numbers = dict(enumerate(fields_of(one))), []
    for field in fields_of(other):
        fits = {
            number: inner
            for number, candidate in free.items()
            if (inner := _pairs_of_fields(candidate, field, known)) is not None
        }
        if not fits:
            raise mismatch
        # Only their keys tell `{row["Ad"]}` from `{row["Not"]}`.
        number = min(fits, key=lambda n: _count_new(fits[n], known))
        yield from fits[number]
        numbers.append(number)
        del free[number]
    if free:
        raise mismatch
    parts = (numbers[part] if isinstance(part, int) else part for part in parts_of(other))
    yield Pair(one, other, tuple(parts))


def _pairs_of_fields(
    one: ast.FormattedValue, other: ast.FormattedValue, known: Wordings
) -> list[Pair] | None:
    """Return the strings in two fields, or None unless they are one value in one format."""
    specs = [field.format_spec and ast.dump(field.format_spec) for field in (one, other)]
    if one.conversion != other.conversion or specs[0] != specs[1]:
        return None
    try:
        return list(_pairs(one.value, other.value, (1, 1), known))
    except Mismatch:
        return None


def _count_new(pairs: list[Pair], known: Wordings) -> int:
    return sum(pair.differs and pair.wordings not in known for pair in pairs)
