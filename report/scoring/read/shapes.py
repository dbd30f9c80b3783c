"""Files that would pass for tokens with tags, and give wrong scores."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from report.scoring.read.dialect import Dialect
from report.scoring.read.offsets import OFFSETS_FORM
from report.scoring.read.tags import is_integer, is_prefixed
from report.scoring.score.definitions import OUTSIDE
from report.support.errors import InputError

Rows = Sequence[Sequence[str]]

# In a file of columns, at least this share of the lines have the same number of cells.
_EVEN_SHARE = 0.8
_LIST = re.compile(r"""\[.*[ ,'"].*\]""")
_BRAT = re.compile(r"T\d+\s+\S+ \d+ \d+(?:;\d+ \d+)*\s+\S")
_OFFSETS = (
    f"this is a table of offsets, not of tokens. Offsets are read as JSON Lines: {OFFSETS_FORM}."
)


def refuse_brat(lines: Sequence[str], dialect: Dialect) -> None:
    spans = [line for line in lines if _BRAT.match(line)]
    if spans and not all(dialect.is_evident_tag(line.split()[-1]) for line in lines):
        raise InputError(_OFFSETS)


def refuse_other_shapes(rows: Rows, dialect: Dialect) -> None:
    body = rows[len(rows) > 1 :]
    lists = [row for row in body if _LIST.fullmatch(row[-1]) and len(row) == dialect.width]
    joined = [row for row in body if " " in row[-1] and _are_tags(row[-1].split(), dialect)]
    only_tags = all(_are_tags(row, dialect) for row in rows) and sum(map(len, rows)) > len(rows) + 1
    if only_tags or 2 * len(lists + joined) > len(body):
        raise InputError(
            "each line seems to hold a whole document's tags. Write one token a line with a "
            'blank line between documents, or JSON Lines: {"tokens": [...], "tags": [...]}.'
        )
    firsts = [row[0] for row in body]
    tags_first = any(map(is_prefixed, firsts)) and _are_tags(firsts, dialect)
    if dialect.plain and dialect.width > 1 and tags_first:
        raise InputError("the tags are in the first column. Put the token first, then its tag.")
    if dialect.plain and _is_span_table(rows, dialect):
        raise InputError(_OFFSETS)


def refuse_document_numbers(rows: Rows, token_column: int) -> None:
    for column in range(token_column):
        repeats = {above[column] == below[column] for above, below in pairwise(rows)}
        if repeats == {True, False}:
            raise InputError(
                f"column {column + 1} seems to number the documents. Part them with blank lines, "
                "or add a header such as sentence_id,word,tag."
            )


def holds_a_document_a_line(rows: Rows, dialect: Dialect, has_blank_lines: bool) -> bool:
    """Whether all cells are tags. The lines' lengths are checked against gold's later."""
    extra = sum(map(len, rows)) - len(rows)
    if all(_are_tags(row, dialect) for row in rows):
        return extra > has_blank_lines
    if has_blank_lines or not extra:
        return False
    widths = Counter(map(len, rows))
    # Plain labels and integers are told from tokens by standing anywhere in a line. In lines of
    # one length only the end tells, since a lemma repeats its token.
    is_ragged = max(widths.values()) < _EVEN_SHARE * len(rows)
    later = {cell for row in rows for cell in row[1 if is_ragged else -1 :]}
    anywhere = 2 * sum(row[0] in later for row in rows)
    if all(dialect.is_evident_tag(cell) for row in rows for cell in row):
        return set(widths) != {2} or anywhere >= len(rows)
    return anywhere > len(rows) and not any(is_integer(row[0]) for row in rows)


def _are_tags(cells: Sequence[str], dialect: Dialect) -> bool:
    return all(dialect.is_evident_tag(cell) and not is_integer(cell) for cell in cells)


def _is_span_table(rows: Rows, dialect: Dialect) -> bool:
    """A start and an end in each row, and no row for what lies between the spans."""
    if any(cell == OUTSIDE or cell in dialect.outside for row in rows for cell in row[1:]):
        return False
    for column in range(dialect.width - 1):
        pairs = [
            (row, int(row[column]), int(row[column + 1]))
            for row in rows
            if len(row) > column + 1 and all(map(_is_offset, row[column : column + 2]))
        ]
        # The first row may be a header.
        if len(pairs) < max(len(rows) - 1, 1) or any(start > end for _, start, end in pairs):
            continue
        steps = [(below[1] - above[2], below[2] - above[2]) for above, below in pairwise(pairs)]
        counts_tokens = 2 * sum(step == 1 for _, step in steps) > len(steps)
        covers_text = 2 * sum(0 <= gap <= 1 for gap, _ in steps) > len(steps) and all(
            any(len(cell) == end - start for cell in row[: dialect.token_column + 1])
            for row, start, end in pairs[:3]
        )
        if any(start < end for _, start, end in pairs) and not (counts_tokens or covers_text):
            return True
    return False


def _is_offset(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and is_integer(cell)
