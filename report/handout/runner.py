"""Running an author's code in their folder, and finding the place of a failure in it."""

import contextlib
import linecache
import os
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from report.handout.cells.pools import handout_pools_working
from report.handout.imports import Imports
from report.handout.paths import shown_path
from report.support.errors import CallError, InputError, OlcutError, error_name
from report.support.guard import noted
from report.support.places import Place, SplicedFile
from report.support.resources import PACKAGE


class Runner:
    """`roots` are the folders that the code may import from, with the handout's own first."""

    def __init__(self, as_typed: Path, roots: Sequence[Path]) -> None:
        self._as_typed, self._path, self._roots = as_typed, roots[0], roots
        self._imports = Imports(list(map(str, roots)))
        self._spliced: dict[str, SplicedFile] = {}  # by the path that their cells' code has

    def shown_code_file(self, filename: str) -> str:
        """Return the file that some code came from, as the author would type it."""
        if not any(map(Path(filename).is_relative_to, self._roots)):
            return filename
        return os.path.normpath(self._as_typed / shown_path(Path(filename), self._path))

    def note_lines(self, name: str, file: str, text: str) -> None:
        """Let errors and `inspect` find a cell's lines, where they are not those on the disk."""
        if isinstance(file, SplicedFile):
            path = str(self._path / name)
            self._spliced[path] = file
            linecache.cache[path] = (len(text), None, [f"{x}\n" for x in text.split("\n")], path)

    @contextlib.contextmanager
    def running(
        self, place: str, blame: Callable[[BaseException], Place | None] = lambda _: None
    ) -> Iterator[None]:
        """Run an author's code in the folder, and report a failure at their own deepest line.

        `place` is blamed when the failure passed through no file of theirs, unless `blame`
        finds a closer place in it.
        """
        try:
            with (
                self._imports.in_force(),
                handout_pools_working(),
                contextlib.chdir(self._path),
                noted(place),
            ):
                yield
        except (Exception, SystemExit) as error:
            own_place = self._place_of(error)
            if isinstance(error, OlcutError) and not (own_place or isinstance(error, CallError)):
                raise
            cause = self._with_lines_as_typed(_cause(error), error)
            missed = isinstance(error, ImportError | AttributeError) and "'report'" in cause
            if missed and (self._path / "report.py").exists():
                cause += (
                    f". The name `report` is olcut's, so rename {self._as_typed / 'report.py'}."
                )
            blamed = own_place or blame(error) or place
            raise InputError(f"{blamed}: {cause}") from None

    def _with_lines_as_typed(self, cause: str, error: BaseException) -> str:
        """Return the message of a syntax error, which may name a second line, as places print."""
        if not isinstance(error, SyntaxError) or error.filename not in self._spliced:
            return cause
        own = Place(self._spliced[error.filename], error.lineno or 1)
        return re.sub(r"line (\d+)", lambda n: Place(own.file, int(n[1])).seen_from(own), cause)

    def _place_of(self, error: BaseException) -> str | None:
        frames = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            frames.append((error.filename, error.lineno))
        for filename, line in reversed(frames):
            path = Path(filename)
            is_library = path.is_relative_to(PACKAGE) or "site-packages" in path.parts
            is_library &= not self._path.is_relative_to(PACKAGE) or path.suffix == ".py"
            if any(map(path.is_relative_to, self._roots)) and not is_library:
                file = self._spliced.get(filename) or self.shown_code_file(filename)
                return str(Place(file, line))
        return None


def _cause(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    # Our own checks and Jinja's say it all; Python's need their name.
    is_ours = type(error) in (ValueError, InputError, CallError)
    speaks = is_ours or type(error).__module__.startswith("jinja2")
    return message if speaks and message else f"{error_name(error)}: {message}"
