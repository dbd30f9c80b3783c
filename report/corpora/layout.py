"""How a column file is laid out, and what any one of its lines means."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from report.corpora.tags import is_prefixed
from report.errors import InputError
from report.text import quoted

DOCUMENT_START = "-DOCSTART-"

_TOKEN_HEADING = r"(tokens?|words?|form|text|surface|belirte[cç]|kel[iı]me|s[oö]zc[uü]k)"
_TAG_HEADING = (
    r"(.*[ _.-])?(tags?|labels?|ner|ne|i?ob2?|bio|u?pos|chunk|entity|class|gold|true|truth|"
    r"pred|predicted|predictions?|guess|system|output|et[iı]ket|tahm[iı]n|alt[iı]n)([ _.-].*|\d)?"
)
_METADATA = re.compile(r"#+[ \t]*(?:[\w.:-]+[ \t]+=(?:[ \t]|$)|new(?:doc|par)\b(?:$| id))")
_SPREADSHEET_SEPARATORS = ",;|"


@dataclass(frozen=True)
class Layout:
    separator: str
    quoted_cells: bool
    width: int
    tag_columns: tuple[int, ...]  # counted from 0, or from the end
    # Tags that no word could be mistaken for: prefixed, outside, or integers with names.
    is_evident_tag: Callable[[str], bool]
    plain: bool

    def cells(self, line: str) -> list[str]:
        return split_cells(line, self.separator, self.quoted_cells, self.width)

    def is_header(self, cells: list[str]) -> bool:
        if len(cells) != self.width or any(self.is_evident_tag(cell) for cell in cells[1:]):
            return False
        names_tag = any(_is_heading(_TAG_HEADING, cell) for cell in cells[min(1, self.width - 1) :])
        names_token = [_is_heading(_TOKEN_HEADING, cell.lstrip("# ")) for cell in cells]
        if any(names_token) and not names_token[0] and (self.width > 2 or not self.plain):
            raise InputError(
                f"the header says that the tokens are in column {names_token.index(True) + 1}. "
                "Put them in the first, and part the documents with blank lines."
            )
        return names_tag and (names_token[0] or self.width == 1)

    def is_comment(self, line: str, cells: list[str]) -> bool:
        """A `#` line is a comment only where it cannot be a token with its tag."""
        if not line.lstrip(" \t").startswith("#"):
            return False
        if self.separator != "\t" or "\t" not in line.strip():
            if _METADATA.match(line.lstrip(" \t")):
                return True
            if len(cells) != self.width:
                return not (len(cells) == 2 and self.is_evident_tag(cells[1]))
            # `#tbt ORG` has a faulty tag, to be refused; `# note` is a comment.
            if self.plain and self.separator == " ":
                return False
            if cells[0].strip("#") and " " not in cells[0] and self.separator != "\t":
                return len(cells) == 1
        elif " " not in cells[0] and len(cells) == self.width:
            return False
        return len(cells) != self.width or not self.is_evident_tag(cells[self.tag_columns[-1]])

    def tags(self, cells: list[str]) -> list[str]:
        needed = max(*(column + 1 for column in self.tag_columns), len(self.tag_columns) + 1)
        if len(cells) >= min(needed, self.width):
            tags = [cells[column] for column in self.tag_columns]
            # Counted from the end, an evident tag is safe whatever stands before it.
            from_end = self.tag_columns[0] < 0 and all(map(self.is_evident_tag, tags))
            if all(tags) and (len(cells) == self.width or from_end):
                return tags
        if len(cells) == self.width or len(cells) == 1:
            raise InputError(f"{quoted(cells[0])} has no tag. Write a token and its tag a line.")
        raise InputError(
            f"the line has {len(cells)} columns where the others have {self.width}. "
            "Remove it if it is no token; if a token holds a space, part the columns with tabs."
        )


def split_cells(line: str, separator: str, quoted_cells: bool, width: int = 0) -> list[str]:
    """A line's columns, or none for a blank line. Only ASCII spaces and tabs are spacing."""
    if not line.strip(" \t" + separator):
        return []
    if separator == " " or (separator == "\t" and "\t" not in line.strip(" \t") and width > 1):
        if line.startswith(" \t") and separator == "\t":
            return [" ", line.strip(" \t")]
        return [cell for cell in line.replace("\t", " ").split(" ") if cell]
    cells = _quoted_cells(line, separator) if quoted_cells else line.split(separator)
    cells = [cell.strip(" \t") for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    if separator == "\t" and len(cells) > width > 0 and not cells[0]:
        return [cell for cell in cells if cell]
    if separator != "\t" and len(cells) > width > 1:
        # An unquoted token that holds the separator, such as a comma.
        extra = len(cells) - width + 1
        return [separator.join(cells[:extra]), *cells[extra:]]
    if len(cells) < width and len(cells) > 1:
        # A script may append its column after a space.
        return [*cells[:-1], *cells[-1].split(" ")]
    return cells


def find_layout(
    sample: Sequence[str],
    is_evident_tag: Callable[[str], bool],
    tag_column: int | None,
    merged: bool,
) -> Layout:
    lines = [line for line in sample if line.strip(" \t") and DOCUMENT_START not in line]
    lines = (
        [line for line in lines if not line.lstrip().startswith("#")]
        or [line for line in lines if not _METADATA.match(line)]
        or ["token O"]
    )
    separator = _separator(lines)
    quoted_cells = separator in _SPREADSHEET_SEPARATORS or (
        separator == "\t" and all(line.startswith('"') and line.endswith('"') for line in lines)
    )
    rows = [cells for line in lines if (cells := split_cells(line, separator, quoted_cells))]
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda count: (widths[count], count > 1, -count), default=2)
    if separator == "\t" and all(
        len(appended := row[-1].split(" ")) == 2 and all(map(is_evident_tag, appended))
        for row in rows[len(rows) > 1 :]
    ):
        width += 1
        rows = [[*row[:-1], *row[-1].split(" ")] for row in rows]

    columns = _tag_columns(width, tag_column, merged)
    tags = {row[columns[-1]] for row in rows if len(row) == width}
    plain = not any(map(is_prefixed, tags)) and not all(map(is_evident_tag, tags))
    # Read the usual way round, the words would pass for plain labels, and all would be right.
    firsts = {row[0] for row in rows[len(rows) > 1 :]}
    if plain and width > 1 and any(map(is_prefixed, firsts)) and all(map(is_evident_tag, firsts)):
        raise InputError("the tags are in the first column. Put the token first, then its tag.")
    return Layout(separator, quoted_cells, width, columns, is_evident_tag, plain)


def _separator(lines: Sequence[str]) -> str:
    """The first of the candidates that most lines hold between their other characters."""
    for separator in ("\t", *_SPREADSHEET_SEPARATORS, " "):
        holding = [line for line in lines if separator in line.strip(" \t")]
        spreadsheet = separator in _SPREADSHEET_SEPARATORS
        # `1,5 O` and `tok Case=Nom|Number=Sing O` are parted by spaces.
        if spreadsheet and all(" " in line.rpartition(separator)[2].strip() for line in holding):
            continue
        if spreadsheet and all(" " in line.partition(separator)[0].strip() for line in holding):
            continue
        if len(holding) > len(lines) * (0.8 if spreadsheet else 0.5):
            return separator
    return " "


def _tag_columns(width: int, tag_column: int | None, merged: bool) -> tuple[int, ...]:
    if merged:
        if width < 3:
            raise InputError(
                "--merged needs a token, its gold tag and its predicted tag on each line. "
                "For separate files, leave --merged out."
            )
        return (-2, -1)
    if tag_column is None or width <= 2:
        return (-1,)
    if tag_column > width:
        raise InputError(f"--tag-column is {tag_column}, but the file has {width} columns.")
    return (tag_column - 1,)


def _quoted_cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        # A lone quotation mark is a token.
        return line.split(separator)


def _is_heading(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, cell.strip('"'), re.IGNORECASE))
