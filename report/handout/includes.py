"""Putting included files into a page's text.

{{< include _part.qmd >}}
"""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from report.handout.notebooks.file import is_notebook
from report.handout.paths import is_there, path_from, shown_path
from report.handout.settings.front_matter import split_front_matter
from report.handout.stretches import Kind, Stretch, stretches_of
from report.support.errors import InputError, LimitError
from report.support.places import Piece, Place, SplicedFile
from report.support.reading import read_text
from report.support.text import quoted
from report.support.yaml_data import Fields

MAX_DEPTH = 20
MAX_INCLUDES = 1_000
MAX_CHARACTERS = 2_000_000  # of all that a page includes, and so of any one file

ANY_INCLUDE = re.compile(r"\{\{<\s*include\s", re.IGNORECASE)
_ITEM = r"(?:[-+*:]|\(?\w{1,4}[.)]|\[\^[^\]\s]+\]:)[ \t]"
_INCLUDE = re.compile(
    rf"^(?P<lead>(?:[ \t>]|{_ITEM}){{0,200}}+)\{{\{{<[^\S\n]*(?i:include)[^\S\n]+"
    r"""(?:"(?P<double>[^"\n]+)"|'(?P<single>[^'\n]+)'|(?P<bare>[^\s>]+))"""
    r"[^\S\n]*>\}\}[^\S\n]*\n",
    re.MULTILINE,
)
_FENCE = re.compile(r"(?P<lead>[^`~]*)(?P<signs>`+|~+)")
_CODE_INDENT = 4
_LONGEST_ITEM = 100_000  # characters, which is how far above an include its list is looked for


class IncludedFields(NamedTuple):
    """An included file's own front matter."""

    fields: Fields
    is_at_top: bool  # whether the page has no text above that file


@dataclass(frozen=True)
class Spliced:
    """A page's text with all that it includes."""

    file: str  # the page's name, by which a place prints as where its line was typed
    text: str
    front_matters: list[IncludedFields] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)


class _Run(NamedTuple):
    """Whole lines that follow one another in one file."""

    place: Place
    text: str


class _Fence(NamedTuple):
    """What holds an include as code. In a file that is itself included as code, it is empty."""

    margin: str = ""
    signs: str = ""  # its backticks or tildes


def with_includes(text: str, file: str, path: Path, roots: Sequence[Path]) -> Spliced:
    """Return the text of the page at `path`, with each include replaced by its file.

    Files must lie in one of the `roots`. A path that begins with / starts from the first.
    """
    if not ANY_INCLUDE.search(text):
        return Spliced(file, text)
    splicer = _Splicer(path.parent, Path(file).parent, roots)
    runs = list(splicer.runs(text, Place(file, 1), [path.resolve()], is_code=False))
    if splicer.mistakes:
        raise InputError("\n".join(dict.fromkeys(splicer.mistakes)))
    pieces, line = [], 1
    for run in runs:
        pieces.append(Piece(line, run.place))
        line += run.text.count("\n")
    whole = "".join(run.text for run in runs)
    return Spliced(SplicedFile(file, pieces), whole, splicer.front_matters, splicer.paths)


class _Splicer:
    def __init__(self, folder: Path, as_typed: Path, roots: Sequence[Path]) -> None:
        self._folder, self._as_typed, self._roots = folder, as_typed, roots
        self._characters, self._is_at_top = 0, True
        self.mistakes: list[str] = []
        self.front_matters: list[IncludedFields] = []
        self.paths: list[Path] = []

    def runs(self, text: str, place: Place, chain: list[Path], *, is_code: bool) -> Iterator[_Run]:
        """Yield a file's lines. `chain` has the files that include it, and then itself."""
        done = 0
        for include, fence in _includes_in(text, is_code=is_code):
            if above := text[done : include.start()]:
                self._is_at_top &= not above.strip()
                yield _Run(place, above)
            place = place.below(above.count("\n"))
            try:
                yield from self._included(include, fence, place, chain)
            except LimitError:
                raise
            except ValueError as error:
                self.mistakes.append(f"{place}: {error}")
            place, done = place.below(1), include.end()
        if rest := text[done:]:
            self._is_at_top &= not rest.strip()
            yield _Run(place, rest)

    def _included(
        self, include: re.Match[str], fence: _Fence | None, place: Place, chain: list[Path]
    ) -> list[_Run]:
        """Return the lines that take an include's place, inside its list item or quote."""
        path = self._path(include["double"] or include["single"] or include["bare"], chain)
        shown, is_code = self._shown(path), fence is not None
        text = read_text(path, shown, MAX_CHARACTERS).removesuffix("\n") + "\n"
        self.paths.append(path.resolve())
        self._count(len(text), place, len(chain))
        start = Place(shown, 1)
        if not is_code:
            fields, prose = split_front_matter(text, shown, is_included=True)
            self.front_matters.append(IncludedFields(fields, self._is_at_top))
            text = prose.lstrip("\n")
            self._note_open_comment(prose, start)
            start = start.below(len(prose) - len(text))
        runs = list(self.runs(text, start, [*chain, path.resolve()], is_code=is_code))
        if not is_code:  # as in Quarto, its last paragraph does not run on into the text below
            runs.append(_Run(place, "\n"))
        if fence and fence.signs:
            _require_inside(fence, runs)
        lead = fence.margin if fence else _lead_in_prose(include)
        self._count(len(lead) * sum(run.text.count("\n") for run in runs), place, len(chain))
        return _indented(runs, lead)

    def _note_open_comment(self, text: str, start: Place) -> None:
        """Refuse a comment that would swallow other files' text, up to the next one's end."""
        for kind, first, end in stretches_of(text):
            if kind is Kind.UNREAD and end == len(text) and text.startswith(("<!--", "{#"), first):
                place = start.below(text.count("\n", 0, first))
                self.mistakes.append(f"{place}: this comment is never closed in its own file.")

    def _path(self, typed: str, chain: list[Path]) -> Path:
        """Return the file that an include names, or raise ValueError."""
        if typed.startswith("/"):
            choices = [path_from(self._roots[0], typed.lstrip("/"))]
        else:  # Quarto starts from the page, even in an included file
            choices = [path_from(folder, typed) for folder in (self._folder, chain[-1].parent)]
        inside = [path for path in choices if self._is_inside(path)]
        path = next((path for path in inside if is_there(path) and path.is_file()), None)
        if not path and len(inside) < len(choices):
            raise ValueError(
                f"{quoted(typed)} lies outside the project, so it is not included. Copy it in, or "
                "put a course.yml or a _quarto.yml in a folder that holds both files."
            )
        if not path:
            raise ValueError(f"there is no file {self._shown(choices[0])} to include.")
        if is_notebook(path):
            raise ValueError("a notebook cannot be included. List it as a handout of the course.")
        if path.resolve() in chain:
            circle = [*chain[chain.index(path.resolve()) :], path.resolve()]
            names = " → ".join(map(self._shown, circle))
            raise ValueError(f"the includes go round in a circle: {names}. Take one out.")
        return path

    def _shown(self, path: Path) -> str:
        return os.path.normpath(self._as_typed / shown_path(path, self._folder))

    def _is_inside(self, path: Path) -> bool:
        try:
            return any(path.resolve().is_relative_to(root.resolve()) for root in self._roots)
        except (OSError, RuntimeError):  # links that lead to one another
            return False

    def _count(self, characters: int, place: Place, depth: int) -> None:
        """Stop at once past a limit, since a few small files can make an endless text."""
        self._characters += characters
        if depth > MAX_DEPTH:
            raise LimitError(f"{place}: includes nest deeper than the limit of {MAX_DEPTH}.")
        if len(self.paths) > MAX_INCLUDES:
            raise LimitError(f"{place}: more includes than the limit of {MAX_INCLUDES:,} a page.")
        if self._characters > MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise LimitError(f"{place}: the page includes more text than {limit}.")


def _includes_in(text: str, *, is_code: bool) -> Iterator[tuple[re.Match[str], _Fence | None]]:
    """Yield each include with the fence that holds it, or with None in prose."""
    for kind, start, end in [Stretch(Kind.FENCE, 0, len(text))] if is_code else stretches_of(text):
        for include in _INCLUDE.finditer(text, start, end):
            if kind is Kind.PROSE:
                yield include, None
            elif kind is Kind.FENCE and not include["lead"].strip(" \t>"):
                opening = None if is_code else _FENCE.match(text, start)
                fence = _Fence(_as_margin(opening["lead"]), opening["signs"]) if opening else None
                yield include, fence or _Fence()


def _require_inside(fence: _Fence, runs: Sequence[_Run]) -> None:
    """Raise ValueError if included code closes its fence, so that the rest would be prose."""
    closing = re.compile(rf"^ {{0,3}}({fence.signs}+)[ \t]*$", re.MULTILINE)
    for place, text in runs:
        if found := closing.search(text):
            line = place.below(text.count("\n", 0, found.start()))
            raise ValueError(
                f"the {found[1]} at {line} would end this code, and the rest would be published "
                f"as prose. Open and close the code with {found[1]}{fence.signs[0]}."
            )


def _lead_in_prose(include: re.Match[str]) -> str:
    """Return what stands before an include, less an indent that would only make code of it."""
    lead = include["lead"]
    depth = len(lead.expandtabs(_CODE_INDENT))
    if lead.strip() or depth < _CODE_INDENT:
        return lead
    start = max(include.start() - _LONGEST_ITEM, 0)
    outer = re.compile(rf"^ {{0,{depth - 1}}}\S.*", re.MULTILINE)
    lines = outer.findall(include.string, start, include.start())
    return lead if lines and re.match(rf"  | ?{_ITEM}", lines[-1]) else ""


def _as_margin(lead: str) -> str:
    """Return what keeps further lines in the list items and quotes that a line's lead opens."""
    return re.sub(r"[^\s>]", " ", re.sub(r"\[\^.*?\]:[ \t]", " " * _CODE_INDENT, lead))


def _indented(runs: list[_Run], lead: str) -> list[_Run]:
    margin, indented = _as_margin(lead), []
    for place, text in runs:
        indented.append(_Run(place, lead + text[:-1].replace("\n", "\n" + margin) + "\n"))
        lead = margin
    return indented
