"""Where something stands in an author's files."""

from typing import NamedTuple


class Place(NamedTuple):
    """A file, by the path that the author would type, and a line in it."""

    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)
