"""One language's prose on its way to an edition: what each pass reads and adds to."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.source import Source
from report.language.formats import Language
from report.language.numbers import Printed
from report.prose.alignment import Alignment
from report.prose.maths.tex import Macros
from report.prose.read.segments import Segment
from report.prose.slots import Slots
from report.prose.syntax.tokens import Flags, deep_copy, descendants
from report.prose.table_numbers import TableNumbers
from report.render.edition import Edition
from report.support.errors import InputError, refusal
from report.support.places import Place
from report.support.text import quoted, suggestion


@dataclass
class Claim:
    name: str
    place: Place
    condition: str  # as typed
    meaning: str  # the parsed condition, free of spacing and quoting
    sentence: str
    has_other_wording: bool
    verdict: bool | None = None  # None while no branch of the prose has reached it
    values_when_false: dict[str, str] = field(default_factory=dict)
    # The pairs of numbers whose difference decided the verdict.
    differences: list[tuple[Any, Any]] = field(default_factory=list)


class Line(NamedTuple):
    """A line of the Markdown that Jinja made."""

    place: Place  # in the source
    text: str
    claims: tuple[int, ...] = ()  # indexes into `Page.claims`
    is_code: bool = False  # as the reader judged it


@dataclass(frozen=True)
class Page:
    folder: Folder
    handout: Handout
    language: Language
    source: Source
    parser: MarkdownIt
    edition: Edition
    macros: Macros
    flags: Flags = field(default_factory=dict)
    alignment: Alignment | None = None
    segments: list[Segment] = field(default_factory=list)
    slots: Slots = field(default_factory=Slots)
    claims: list[Claim] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    env: dict[str, Any] = field(default_factory=dict)  # markdown-it's, and the passes' own
    labels: dict[str, Printed] = field(default_factory=dict)  # such as "Table 2", by name
    # What the other language must have in the same section: described, with its place.
    uses: list[tuple[str, Place]] = field(default_factory=list)
    table_numbers: dict[str, TableNumbers] = field(default_factory=dict)  # by name
    # What the handout's functions gave, by name. Copies share it, so a key has the same tables.
    own_tables: dict[str, object] = field(default_factory=dict)
    # The source's code and the translated code of cells whose section is now behind.
    earlier_cells: list[tuple[str, str]] = field(default_factory=list)

    @property
    def start(self) -> Place:
        return Place(self.edition.file, 1)

    @property
    def withholds_solutions(self) -> bool:
        return self.source.metadata.solutions != "shown"

    @property
    def chapter_number(self) -> str:
        """Return what its own numbers begin with, if it is a numbered chapter of a book."""
        chapter = self.folder.surroundings.chapter
        return chapter.number if chapter else ""

    @property
    def title_place(self) -> Place:
        """Return the start of the file whose front matter the page shows."""
        alignment = self.alignment
        return alignment.source_start if alignment and alignment.has_source_title else self.start

    @property
    def section_places(self) -> Sequence[Place]:
        """Return where the sections begin by which the two languages are compared."""
        if self.alignment:
            return self.alignment.starts
        return [section.place for section in self.edition.sections]

    def section_at(self, place: Place) -> int | None:
        """Return an index into `section_places`, or None where the translation is behind."""
        if self.alignment:
            return self.alignment.in_step.get(place)
        sections = self.edition.sections
        return max(bisect_right(sections, place, key=lambda section: section.place) - 1, 0)

    def language_at(self, place: Place) -> Language:
        """Return the language of the prose that stands at a place."""
        if self.alignment and place.file == self.alignment.source_start.file:
            return Language(self.alignment.source_language)
        return Language(self.edition.language)

    def at(self, place: Place) -> "Page":
        """Return this same page, but with the language and the flags of the prose at a place."""
        if not self.alignment or self.language_at(place).code == self.language.code:
            return self
        is_own = place.file != self.alignment.source_start.file
        flags = self.flags if is_own else self.alignment.source_flags
        return replace(self, language=self.language_at(place), flags=flags)

    def copy(self) -> "Page":
        """Return a page that the passes can change without changing this one."""
        return replace(
            self,
            edition=deepcopy(self.edition),
            lines=list(self.lines),
            tokens=list(map(deep_copy, self.tokens)),
            env=dict(self.env),
            labels=dict(self.labels),
            uses=list(self.uses),
            table_numbers=dict(self.table_numbers),
        )

    def descendants(self, *types: str) -> Iterator[Token]:
        """Yield the tokens of these types at any depth, also in images and footnotes."""
        return (token for token in descendants(self.tokens) if token.type in types)

    def place_within(self, token: Token, match: re.Match[str]) -> Place:
        """Return the place of a match in a block's text."""
        if not token.map:
            return Place(*token.meta["place"])
        row = token.map[0] + match.string.count("\n", 0, match.start())
        return self.lines[min(row, len(self.lines) - 1)].place

    def walk(self, *types: str) -> Iterator[tuple[Token, Place]]:
        """Yield the block and inline tokens of these types, or of all, with their places."""
        for block in self.tokens:
            children = block.children
            for token in (block, *children) if children else (block,):
                if not types or token.type in types:
                    yield token, token.meta.get("place", block.meta["place"])

    def html(self, tokens: Sequence[Token]) -> str:
        return str(self.parser.renderer.render(tokens, self.parser.options, self.env))

    def running(self, place: Place) -> AbstractContextManager[None]:
        return self.folder.runner.running(str(place))

    def warn(self, place: Place, message: str) -> None:
        self.edition.warnings.append(f"{place}: {message}")

    def mistake(self, place: Place, message: str) -> InputError:
        return refusal([(place, message)])

    def refuse_all(self, mistakes: Iterable[tuple[Place, str]]) -> None:
        if found := sorted(set(mistakes)):
            raise refusal(found)


def also_at(others: Sequence[Place]) -> str:
    """Return the sentence that adds a message's further places, or nothing if it has none."""
    return f" Also at {', '.join(map(str, others))}." if others else ""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    return f"there is no {what} named {quoted(name)}.{suggestion(name, known)}"
