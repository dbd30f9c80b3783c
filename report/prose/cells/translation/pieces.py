"""Translating text that a library has laid out: only what stands there as a whole value."""

import ast
import re
from collections.abc import Callable, Iterator

from report.prose.cells.translation.glossary import Entry, joined

Find = Callable[[str], Entry | None]

# A string in the `repr` of a collection or of a record, or in JSON.
_QUOTED = re.compile(
    r"""(?:^ *|(?<=[\[({=])|(?<=[,:'"] ))(?P<string>'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
    r"(?=[\])},: ]|$)",
    re.MULTILINE,
)
# A table's cell, in which words are parted by single spaces.
_CELL = re.compile(r"(?P<before> *+)(?P<cell>[^\s|│]+(?: [^\s|│]+)*+)(?P<after>(?: +(?= ))?)")


def in_pieces(text: str, find: Find) -> Entry | None:
    """Return the text with its quoted strings translated, and its cells if it is a table."""
    entry = joined(_with_strings(text, find))
    if not entry.literals and "\n" in text.strip():
        entry = joined(_with_cells(text, find))
    return entry if entry.literals else None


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


def _with_cells(text: str, find: Find) -> Iterator[Entry | str]:
    """Yield the text with its cells translated. Their padding gives way, to keep the columns."""
    end = 0
    for found in _CELL.finditer(text):
        if entry := find(found["cell"]):
            before, after, width = found["before"], found["after"], len(found[0])
            starts_line = text[found.start() - 1 : found.start()] in ("", "\n")
            if text[found.end() : found.end() + 1] in ("", "\n") and (starts_line or not before):
                padded = before + entry.text
            elif starts_line and len(before) > 1:  # set to the right
                padded = (entry.text + after).rjust(width)
            else:
                padded = (before + entry.text + after[:1]).ljust(width)
            yield text[end : found.start()]
            yield entry._replace(text=padded)
            end = found.end()
    yield text[end:]
