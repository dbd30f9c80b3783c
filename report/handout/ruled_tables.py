"""Pandoc's tables whose columns are told by position, rewritten with bars.

Event   Chance        +-------+--------+
-----   ------        | Heads |    0.5 |
Heads      0.5        +-------+--------+

That must be done before anything changes a line's length. A table keeps its number of lines, and
one that is in any doubt is left as it is, for the prose's reader to refuse.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from report.handout.stretches import Kind, stretches_of

_MOST_LINES, _MOST_COLUMNS = 2_000, 50  # of a table that is ruled with dashes

_ANY_RULE = re.compile(r"^ {0,3}(?:\+[-=:]{3}|--+ +--|[-:| ]*+\+[-:| ])", re.MULTILINE)
_GRID_RULE = re.compile(r" {0,3}\+(?:[-=:]++\+)++")
_COLUMN_RULE = re.compile(r" {0,3}--++(?: ++--++)++")
_CROSSED_RULE = re.compile(r" {0,3}\|?[: ]*+-[-: ]*+(?:[+|][: ]*+-[-: ]*+)++\|?")  # as Org mode has
_ANY_DASHES = re.compile(r" {0,3}--[- ]*+")
_FULL_RULE = re.compile(r" {0,3}-{4,}+")
_PREFORMATTED = re.compile(r"^ *<pre\b.*?(?:</pre|\Z)", re.MULTILINE | re.DOTALL | re.IGNORECASE)
_BAR = re.compile(r"`[^`]*`|\$[^$]*\$|\{\{.*?\}\}|\{%.*?%\}|\\.|(?P<bar>\|)")
_BLOCK = re.compile(r"```|~~~|:::|#+ |>|\+[-=]{3}|\||\[\^.*\]:")
_ITEM = re.compile(r"(?P<bullet>[-+*]) +|[0-9]+[.)] ")
_ALIGNMENTS = {(True, False): ":--", (False, True): "--:", (True, True): ":-:"}

_Row = list[list[str]]  # the lines of each cell


class _Table(NamedTuple):
    header: _Row | None
    rules: list[str]  # as a table with bars has them
    rows: list[_Row]
    end: int  # the index after its last line


def with_bars_in_tables(text: str) -> str:
    """Return the text with each grid, simple and multiline table as a pipe table."""
    if not _ANY_RULE.search(text):
        return text
    lines = text.split("\n")
    plain = [line.expandtabs(4).rstrip() for line in lines]
    literal, start = set(_literal_rows(text)), 0
    for row in range(1, len(lines)):
        if row not in literal and "|" in plain[row - 1] and _CROSSED_RULE.fullmatch(plain[row]):
            lines[row] = lines[row].replace("+", "|")
    while start < len(lines):
        begins_block = (
            not start or not plain[start - 1] or plain[start - 1].startswith((":::", "#"))
        )
        table = _table_at(plain, start) if begins_block and start not in literal else None
        rows = _with_bars(table) if table and literal.isdisjoint(range(start, table.end)) else None
        if table and rows:
            margin = " " * min(_indent(line) for line in plain[start : table.end] if line)
            rows = [margin + row for row in rows]
            lines[start : table.end] = rows + [""] * (table.end - start - len(rows))
        start = table.end if table else start + 1
    return "\n".join(lines)


def escaped_bars(words: str) -> str:
    """Return Markdown whose bars part no cells. Those of code, formulas and values part none."""
    return _BAR.sub(lambda found: "\\|" if found["bar"] else found[0], words)


def _literal_rows(text: str) -> Iterator[int]:
    """Yield the rows that a fence, a `<pre>` or a comment of several lines touches."""
    row = done = 0
    for pre in _PREFORMATTED.finditer(text):
        row, done = row + text.count("\n", done, pre.start()), pre.start()
        yield from range(row, row + pre[0].count("\n") + 1)
    row = 0
    for kind, start, end in stretches_of(text):
        breaks = text.count("\n", start, end)
        if kind is not Kind.PROSE and breaks:
            yield from range(row, row + breaks + 1)
        row += breaks


def _table_at(lines: Sequence[str], start: int) -> _Table | None:
    first, second = lines[start], "".join(lines[start + 1 : start + 2])
    if not first or not second:
        return None
    if _GRID_RULE.fullmatch(first):
        return _grid(lines, start)
    if _COLUMN_RULE.fullmatch(first):
        return _dashed(lines, [], start, must_close=True)
    if _FULL_RULE.fullmatch(first):
        for rule in range(start + 2, min(start + 10, len(lines))):
            if _COLUMN_RULE.fullmatch(lines[rule]) and all(lines[start:rule]):
                return _dashed(lines, lines[start + 1 : rule], rule, must_close=True, wraps=True)
    elif _COLUMN_RULE.fullmatch(second) and not first.startswith((":::", "#")):
        return _dashed(lines, [first], start + 1)
    return None


def _grid(lines: Sequence[str], start: int) -> _Table | None:
    """Read a grid in which no cell spans several columns or rows."""
    edges = [index for index, sign in enumerate(lines[start]) if sign == "+"]
    header, rule, rows, waiting = None, lines[start], list[_Row](), list[list[str]]()
    end = start + 1
    while end < len(lines) and lines[end].lstrip().startswith(("+", "|")):
        line, end = lines[end], end + 1
        if _GRID_RULE.fullmatch(line) and waiting and line.count("+") == len(edges):
            rows.append([list(cell) for cell in zip(*waiting, strict=True)])
            waiting = []
            if "=" in line and header is None and len(rows) == 1:
                header, rule = rows.pop(), line
        elif all(line[edge : edge + 1] == "|" for edge in edges) and len(line) == edges[-1] + 1:
            waiting.append([line[left + 1 : right].strip() for left, right in pairwise(edges)])
        elif line.count("|") == len(edges) and line.endswith("|") and line.lstrip()[0] == "|":
            waiting.append([cell.strip() for cell in line.split("|")[1:-1]])  # wide letters
        else:
            return None
    sides = [(part[0] == ":", part[-1] == ":") for part in rule.split("+")[1:-1]]
    rules = [_ALIGNMENTS.get(side, "---") for side in sides]
    return _Table(header, rules, rows, end) if rows and not waiting else None


def _dashed(
    lines: Sequence[str],
    heading: Sequence[str],
    rule: int,
    *,
    must_close: bool = False,
    wraps: bool = False,
) -> _Table | None:
    """Read a table whose columns are the runs of dashes in the line at `rule`."""
    body, is_closed = list[str](), False
    for line in lines[rule + 1 : rule + _MOST_LINES]:
        is_closed = bool(_ANY_DASHES.fullmatch(line))
        if is_closed or line.lstrip().startswith(":::") or not (line or must_close):
            break
        body.append(line)
    else:
        return None  # it is too long to tell its end
    if not body or not body[0] or (must_close and not is_closed):
        return None
    spans = [dashes.span() for dashes in re.finditer("-+", lines[rule])]
    if len(spans) > _MOST_COLUMNS:
        return None
    cuts = [0, *(start for start, _ in spans[1:])]
    # A word that lies across two columns shows that they are not where they seem.
    for line in (*heading, *body):
        if "{%" in line or any(re.fullmatch(r"\S\S", line[cut - 1 : cut + 1]) for cut in cuts[1:]):
            return None

    def row_of(texts: Sequence[str]) -> _Row:
        return [[text[a:b].strip() for text in texts] for a, b in pairwise([*cuts, None])]

    groups = [[line] for line in body]
    if "" in body:
        groups = [list(group) for has_text, group in groupby(body, bool) if has_text]
    elif wraps and not all(line[: cuts[1]].strip() for line in body):
        return None  # one row of several lines, or several rows
    model = heading[0] if heading else body[0]
    rules = [
        _alignment(model, span, after) for span, after in zip(spans, [*cuts[1:], None], strict=True)
    ]
    header = row_of(heading) if heading else None
    return _Table(header, rules, list(map(row_of, groups)), rule + 1 + len(body) + is_closed)


def _alignment(line: str, dashes: tuple[int, int], next_column: int | None) -> str:
    """Return a column's rule. As in Pandoc, its text keeps to the side that it touches."""
    text = line[dashes[0] : next_column].rstrip()
    has_room_left, has_room_right = text.startswith(" "), len(text) < dashes[1] - dashes[0]
    if not has_room_left:
        return "---"
    return ":-:" if has_room_right else "--:"


def _with_bars(table: _Table) -> list[str] | None:
    """Return a table's lines, or None if a cell holds blocks that one line cannot."""
    rows = [table.header or [[] for _ in table.rules], *table.rows]
    for cell in (cell for row in rows for cell in row):
        if sum(map(bool, cell)) > 1 and any(map(_BLOCK.match, cell)):
            return None
    header, *body = ("| " + " | ".join(map(_on_one_line, row)) + " |" for row in rows)
    return [header, "|" + "|".join(table.rules) + "|", *body]


def _on_one_line(cell: Sequence[str]) -> str:
    """Return a cell's lines as one, with a break before each paragraph and item."""
    words = ""
    is_list = sum(bool(_ITEM.match(line)) for line in cell) > 1
    for above, line in pairwise(["", *cell]):
        item = _ITEM.match(line) if is_list else None
        if item and item["bullet"]:
            line = "• " + line[item.end() :]
        if line and words:
            is_broken = item or not above or above.endswith("\\")
            words = words.removesuffix("\\") + ("<br>" if is_broken else " ")
        words += line
    return escaped_bars(words)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
