"""Translating text that a library has laid out: only what stands there as a whole value."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from report.prose.cells.translation.glossary import Entry, joined

Find = Callable[[str], Entry | None]

# A string in the `repr` of a collection or of a record, or in JSON.
_QUOTED = re.compile(
    r"""(?:^ *|(?<=[\[({=])|(?<=[,:'"] ))(?P<string>'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
    r"(?=[\])},: ]|$)",
    re.MULTILINE,
)
# A table's cell, in which words are parted by single spaces.
_CELL = re.compile(r"[^\s|│]+(?: [^\s|│]+)*+")


class _Cell(NamedTuple):
    row: int
    start: int
    end: int
    entry: Entry | None


def in_pieces(text: str, find: Find) -> Entry | None:
    """Return the text with its quoted strings translated, and its cells if it is a table."""
    entry = joined(_with_strings(text, find))
    if not entry.literals and "\n" in text.strip():
        entry = _with_cells(text, find)
    return entry if entry.literals else None


def with_parts(text: str, parts: Mapping[str, Entry], find: Find) -> Entry:
    """Return a text that is known to have been put together from these parts, among others."""
    longest_first = sorted(filter(None, parts), key=len, reverse=True)
    pieces = re.split(f"({'|'.join(map(re.escape, longest_first))})", text)
    return joined(parts.get(piece) or in_pieces(piece, find) or piece for piece in pieces)


def _with_strings(text: str, find: Find) -> Iterator[Entry | str]:
    end = 0
    for found in _QUOTED.finditer(text):
        string = found["string"]
        if entry := find(_unquoted(string)):
            yield text[end : found.start("string")]
            yield entry._replace(text=_quoted(entry.text, string[0]))
            end = found.end()
    yield text[end:]


def _unquoted(string: str) -> str:
    if "\\" not in string:
        return string[1:-1]
    try:
        return str(ast.literal_eval(string))
    except (SyntaxError, ValueError):
        return ""


def _quoted(text: str, quote: str) -> str:
    written = repr(text)
    if quote == '"' and written[0] == "'":
        return '"' + written[1:-1].replace("\\'", "'").replace('"', '\\"') + '"'
    return written


def _with_cells(text: str, find: Find) -> Entry:
    """Return a table with its cells translated, and its columns widened to hold them."""
    lines = text.split("\n")
    cells = [
        _Cell(row, *found.span(), find(found[0]))
        for row, line in enumerate(lines)
        for found in _CELL.finditer(line)
    ]
    translated = sorted((cell for cell in cells if cell.entry), key=lambda cell: cell.start)
    for column in reversed(list(_columns(translated))):  # so that the places to its left hold
        _replace_column(lines, column, cells)
    return joined(cell.entry for cell in translated if cell.entry)._replace(text="\n".join(lines))


def _columns(cells: list[_Cell]) -> Iterator[list[_Cell]]:
    """Yield the groups of cells that stand above each other, from left to right."""
    column: list[_Cell] = []
    end = 0
    for cell in cells:
        if column and cell.start >= end:
            yield column
            column = []
        column.append(cell)
        end = max(end, cell.end)
    if column:
        yield column


def _replace_column(lines: list[str], column: list[_Cell], cells: list[_Cell]) -> None:
    """Put a column's translations into the lines, and as much room into the other rows."""
    start, end = column[0].start, max(cell.end for cell in column)
    at_start = [cell for cell in cells if cell.start == start]
    at_end = [cell for cell in cells if cell.end == end]
    is_set_right = len(at_end) > len(at_start)
    # The column is as wide as its widest cell, translated or not.
    room = max(cell.end - cell.start for cell in (at_end if is_set_right else at_start))
    extra = max(0, *(len(cell.entry.text) - room for cell in column if cell.entry))
    own: dict[int, list[_Cell]] = defaultdict(list)
    for cell in column:
        own[cell.row].append(cell)
    for row, line in enumerate(lines):
        for cell in reversed(own.get(row, ())):
            line = _replaced(line, cell, extra, is_set_right)
        edge = end if is_set_right else start + room
        if (
            row not in own
            and line[edge : edge + 1] == " "
            and "  " in line[max(edge - 1, 0) : edge + 2]
        ):
            cut = end - room if is_set_right else edge
            line = line[:cut] + " " * extra + line[cut:]
        lines[row] = line


def _replaced(line: str, cell: _Cell, extra: int, is_set_right: bool) -> str:
    """Return a line with a cell in translation, and with all after it moved right by `extra`."""
    assert cell.entry
    before, after, text = line[: cell.start], line[cell.end :], cell.entry.text
    spare = cell.end - cell.start + extra - len(text)
    if is_set_right and before.endswith(" "):
        return _padded(before[::-1], spare)[::-1] + text + after
    return before + text + (_padded(after, spare) if after.startswith(" ") else after)


def _padded(text: str, spaces: int) -> str:
    """Return a text with more spaces at its start, or with fewer. Two words stay apart."""
    rest = text.lstrip(" ")
    return " " * max(len(text) - len(rest) + spaces, 1 if rest else 0) + rest
