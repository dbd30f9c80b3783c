"""Where something stands in an author's files.

A page is read from one text, and a place is a line of that text, so places sort as the page reads.
Where the text was put together from pieces, only the way in which a place is printed differs.
"""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple


class Place(NamedTuple):
    """A file, by the path that the author would type, and a line in its text."""

    file: str
    line: int

    def __str__(self) -> str:
        typed = self.as_typed()
        if isinstance(typed.file, CellName):  # whose own place is the line above its first
            return f"{typed.file}, line {max(typed.line, 1)}"
        return f"{typed.file}:{typed.line}"

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)

    def as_typed(self) -> "Place":
        """Return the place at which the author finds this line in an editor."""
        if isinstance(self.file, SplicedFile):
            return self.file.origin_of(self.line).as_typed()
        return self

    def seen_from(self, other: "Place") -> str:
        """Return how a message about another place names this one: `line 3`, or with its file."""
        typed = self.as_typed()
        return f"line {typed.line}" if typed.file == other.as_typed().file else str(typed)


class CellName(str):
    """What stands for the file in a place within a notebook: `week1.ipynb, cell 3`."""

    number: int  # among all the notebook's cells, from 1

    def __new__(cls, notebook: str, number: int = 0) -> "CellName":
        # Python makes a copy from the whole name, and sets its number afterwards.
        name = super().__new__(cls, f"{notebook}, cell {number}" if number else notebook)
        name.number = number
        return name


class Piece(NamedTuple):
    """A run of lines in a text that was put together."""

    first_line: int  # in that text
    origin: Place  # where that line was typed


class SplicedFile(str):
    """The name of a file whose text was put together from pieces, which come in their order.

    It is the name itself, so that any place that is made with it prints as where it was typed.
    """

    pieces: Sequence[Piece]

    def __new__(cls, name: str, pieces: Sequence[Piece] = ()) -> "SplicedFile":
        file = super().__new__(cls, name)
        file.pieces = pieces
        return file

    def __deepcopy__(self, _: object) -> "SplicedFile":
        return self

    def origin_of(self, line: int) -> Place:
        index = bisect_right(self.pieces, line, key=lambda piece: piece.first_line) - 1
        if index < 0:
            return Place(str(self), line)
        first_line, origin = self.pieces[index]
        return origin.below(line - first_line)


def name_of_copy(file: str, name: str) -> str:
    """Return the name for the places in a copy of a file, which includes the same files."""
    if not isinstance(file, SplicedFile):
        return name
    pieces = [
        Piece(line, Place(name, origin.line) if origin.file == file else origin)
        for line, origin in file.pieces
    ]
    return SplicedFile(name, pieces)
