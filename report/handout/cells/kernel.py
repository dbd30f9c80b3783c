"""Running a handout's cells, one after another, and collecting what each shows."""

import contextlib
import os
import re
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from report.handout.cells.bundles import PRINTED, Bundle
from report.handout.cells.cell import CodeCell
from report.handout.cells.displays import Displays
from report.handout.cells.figures import Style
from report.handout.cells.leftovers import Leftovers
from report.handout.cells.pools import pools_working
from report.handout.cells.streams import (
    MAX_OUTPUT_CHARACTERS,
    Pipe,
    Streams,
    without_machine_paths,
)
from report.handout.settings.execution import INTERACTIVITY
from report.support.errors import error_name
from report.support.places import Place

if TYPE_CHECKING:
    from report.handout.cells.shell import Rewrite, Shell

_Shown = TypeVar("_Shown")

_MOST_WARNINGS = 100_000

# These are about how we run cells, and the author can do nothing about them.
_IDLE_WARNING = re.compile("is non-interactive|^To exit: use|is multi-threaded, use of fork")


class CellWarning(NamedTuple):
    place: Place
    text: str


@dataclass
class Outcome(Generic[_Shown]):
    shown: list[_Shown]
    warnings: list[CellWarning] = field(default_factory=list)  # for the author, not the page


class Kernel:
    """Runs cells in one IPython shell."""

    def __init__(self, shell: "Shell", folder: Path, pipe: Pipe) -> None:
        self._shell, self._folder, self._public_pipe = shell, folder, pipe
        self._streams = Streams(folder)
        self._directory = folder  # a cell may change it for the cells below
        self._has_run = False
        self.leftovers = Leftovers()

    @property
    def names(self) -> Mapping[str, Any]:
        names: Mapping[str, Any] = self._shell.user_ns
        return names

    def is_authors(self, name: str) -> bool:
        """Return whether a name is set, and by a cell or the handout instead of by IPython."""
        if name not in self.names or name.startswith("__") or name in ("_", "_exit_code"):
            return False
        hidden = self._shell.user_ns_hidden
        return name not in hidden or hidden[name] is not self.names[name]

    def rewrite_cells(self, rewrite: "Rewrite") -> None:
        """Have each cell's syntax tree pass through a function before it runs."""
        self._shell.rewrite = rewrite

    def run(self, cell: CodeCell, convert: Callable[[Bundle], _Shown]) -> Outcome[_Shown]:
        """Run a cell. `convert` gets each bundle at once, since the code may go on to change it."""
        # Set once, since a cell may change it for those below.
        if not self._has_run and (mode := cell.text(INTERACTIVITY)):
            self._shell.ast_node_interactivity = mode
        self._has_run = True
        with self._pipe_for(cell) as pipe:
            screen = _Screen(pipe, convert)
            with (
                self._streams.redirected(pipe, pipe if cell.switch("warning") else None),
                self._warnings_of(cell) as told,
                contextlib.chdir(self._directory),
            ):
                try:
                    wait = partial(self.leftovers.wait_for_new, cell)
                    self._shell.run(cell.origin or cell, screen, wait)
                except BaseException as error:
                    self._handle(error, cell, screen)
                self._directory = Path.cwd()
                return Outcome(screen.finished(), told)

    def _handle(self, error: BaseException, cell: CodeCell, screen: "_Screen[Any]") -> None:
        """Show the error if the cell asks for that, and otherwise raise it."""
        is_ctrl_c = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if isinstance(error, KeyboardInterrupt) and is_ctrl_c:
            raise error
        screen.take_printed()  # too much text is the cause of a broken pipe
        if cell.switch("error"):
            name = error_name(error)
            message = error.msg if isinstance(error, SyntaxError) else str(error)
            text = f"{name}: {message}" if message else name
            screen.show(Bundle({PRINTED: without_machine_paths(text, self._folder) + "\n"}))
        elif isinstance(error, Exception):
            raise error
        else:
            cause = f"the cell ends the program with {error!r}, and so the build"
            remedy = "Remove that, or give the cell `#| error: true`"
            raise ValueError(f"{cause}. {remedy}").with_traceback(error.__traceback__)

    @contextlib.contextmanager
    def _pipe_for(self, cell: CodeCell) -> Iterator[Pipe | None]:
        """Give the pipe for what a cell prints, or None if that is never shown.

        A process keeps the pipe that it was started with. So one that a solution starts cannot
        print into the students' page later.
        """
        if not cell.shows_output:
            yield None
        elif cell.is_in_solution:
            with contextlib.closing(Pipe()) as pipe:
                yield pipe
        else:
            self._public_pipe.take()  # drops what an older process printed for a hidden cell
            yield self._public_pipe

    @contextlib.contextmanager
    def _warnings_of(self, cell: CodeCell) -> Iterator[list[CellWarning]]:
        """Print Python's warnings under `warning: true`. By default, keep them for the author."""
        told: list[CellWarning] = []

        def show(message: object, kind: type, file: str, line: int, *_: object) -> None:
            if _IDLE_WARNING.search(str(message)):
                return
            text = without_machine_paths(f"{kind.__name__}: {message}", self._folder)
            if cell.options.get("warning"):
                print(text, file=sys.stderr)
            elif cell.switch("warning"):
                place = Place(cell.place.file, line) if file == cell.file else cell.place
                told.append(CellWarning(place, text))
                if len(told) > _MOST_WARNINGS:
                    raise ValueError(
                        f"the cell warns more than {_MOST_WARNINGS:,} times, the limit. "
                        "Mend the cause, or give it `#| warning: false`"
                    )

        usual, warnings.showwarning = warnings.showwarning, show  # type: ignore[assignment]
        try:
            yield told
        finally:
            warnings.showwarning = usual


@contextlib.contextmanager
def started_kernel(names: Mapping[str, Any], folder: Path, style: Style) -> Iterator[Kernel]:
    """Start a kernel whose cells see these names, run in this folder and draw in this style."""
    from report.handout.cells.shell import fresh_shell

    with (
        warnings.catch_warnings(),  # a filter that a cell sets holds until the last cell
        fresh_shell(names) as shell,
        pools_working(shell.user_module),
        shell.figures.watched(style),
        contextlib.closing(Pipe()) as pipe,
    ):
        kernel = Kernel(shell, folder, pipe)
        try:
            yield kernel
        finally:
            kernel.leftovers.end_processes()


class _Screen(Generic[_Shown]):
    """What one cell has shown so far, in order. With no pipe, the cell's output is hidden."""

    def __init__(self, pipe: Pipe | None, convert: Callable[[Bundle], _Shown]) -> None:
        self._pipe, self._convert = pipe, convert
        self._process = os.getpid()
        self._shown: list[_Shown] = []
        self._places: dict[str, int] = {}  # of the displays that have a name, to update them by
        self._characters, self._displays = 0, Displays()
        self._clears_next = False

    def show(self, bundle: Bundle, name: str | None = None, *, update: bool = False) -> None:
        if not self._pipe:
            return
        self.take_printed()
        if update and name in self._places:
            Displays().count(bundle)  # alone, since it takes another's place
            self._shown[self._places[name]] = self._convert(bundle)
            return
        self._add(bundle)
        if name:
            self._places[name] = len(self._shown) - 1

    def clear(self, *, wait: bool) -> None:
        self.take_printed()
        self._clears_next = wait
        if not wait:
            self._erase()

    def finished(self) -> list[_Shown]:
        self.take_printed()
        self._displays.require_within_limits()  # the cell may have caught the error
        return self._shown

    def take_printed(self) -> None:
        if not self._pipe:
            return
        if os.getpid() != self._process:
            raise ValueError("a child process cannot display anything. Return it to the cell")
        if text := self._pipe.take():
            self._add(Bundle({PRINTED: text}))
            self._characters += len(text)
        if self._pipe.is_broken or self._characters > MAX_OUTPUT_CHARACTERS:
            raise ValueError(
                f"the cell prints more than {MAX_OUTPUT_CHARACTERS:,} characters, the limit. "
                "Print less, or give it `#| output: false`"
            )

    def _add(self, bundle: Bundle) -> None:
        if self._clears_next:
            self._erase()
        self._displays.count(bundle)
        self._shown.append(self._convert(bundle))

    def _erase(self) -> None:
        self._shown, self._places, self._displays = [], {}, Displays()
        self._characters, self._clears_next = 0, False
