"""One language's prose on its way to an edition: what each pass reads and adds to."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from report.handout.folder import Folder, Source
from report.handout.model import Handout
from report.language.formats import Language
from report.language.numbers import Printed
from report.prose.jinja.claims import Claim
from report.prose.slots import Slots
from report.render.edition import Edition
from report.support.errors import InputError
from report.support.text import quoted, suggestion


class Line(NamedTuple):
    """A line of the Markdown that Jinja made."""

    number: int  # in the source
    text: str
    claims: tuple[int, ...] = ()  # places in `Page.claims`


@dataclass(frozen=True)
class Page:
    folder: Folder
    handout: Handout
    language: Language
    source: Source
    parser: MarkdownIt
    edition: Edition
    slots: Slots = field(default_factory=Slots)
    claims: list[Claim] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    env: dict[str, Any] = field(default_factory=dict)  # markdown-it's, and the passes' own
    labels: dict[str, Printed] = field(default_factory=dict)  # such as "Table 2", by name
    # What the other language must have in the same section: described, with its line.
    uses: list[tuple[str, int]] = field(default_factory=list)
    # Each table's numbers and its line, by name, to be held against the other language's.
    table_numbers: dict[str, tuple[list[str], int]] = field(default_factory=dict)

    @property
    def is_pandoc(self) -> bool:
        return self.source.metadata is not None

    def walk(self, *types: str) -> Iterator[tuple[Token, int]]:
        """Block and inline tokens of these types, or of all, with their source's lines."""
        for block in self.tokens:
            for token in (block, *(block.children or ())):
                if not types or token.type in types:
                    yield token, token.meta.get("line", block.meta["line"])

    def html(self, tokens: Sequence[Token]) -> str:
        return str(self.parser.renderer.render(tokens, self.parser.options, self.env))

    def place(self, line: int) -> str:
        return f"{self.edition.file}:{line}"

    def running(self, line: int) -> AbstractContextManager[None]:
        return self.folder.running(self.place(line))

    def warn(self, line: int, message: str) -> None:
        self.edition.warnings.append(f"{self.place(line)}: {message}")

    def mistake(self, line: int, message: str) -> InputError:
        return InputError(f"{self.place(line)}: {message}")

    def refuse_all(self, mistakes: Iterable[tuple[int, str]]) -> None:
        if lines := [f"{self.place(line)}: {text}" for line, text in sorted(set(mistakes))]:
            raise InputError("\n".join(lines))


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f"there is no {what} named {quoted(name)}.{suggestion(name, known)}"
