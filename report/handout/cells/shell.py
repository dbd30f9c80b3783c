"""IPython's shell, fitted to a build. Importing this module loads IPython."""

import ast
import atexit
import builtins
import contextlib
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from types import CodeType, ModuleType
from typing import Any, NamedTuple, NoReturn, Protocol

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import IFrame, display
from traitlets.config import Config

from report.handout.cells.bundles import FIGURE, SUBJECT, TABLE, Bundle
from report.handout.cells.cell import CodeCell
from report.handout.cells.figures import Figures, figures_meant, is_figure
from report.handout.frames import is_pandas
from report.handout.model import Table
from report.support.patching import replaced

# Takes a cell's syntax tree and the cells' names, and returns the tree to run.
Rewrite = Callable[[ast.AST, dict[str, Any]], ast.AST]


class Screen(Protocol):
    """Takes what a cell displays."""

    def show(self, bundle: Bundle, name: str | None = None, *, update: bool = False) -> None: ...

    def clear(self, *, wait: bool) -> None: ...


class _Start(NamedTuple):
    """Where a piece of code stands in the author's file."""

    file: str
    lines_above: int


class _Compiler(CachingCompiler):
    """Gives code the file and the lines that it has in the handout, for errors and `inspect`."""

    start: _Start | None = None  # None for code that a magic has made up

    def cache(self, transformed_code: str, number: int = 0, raw_code: str | None = None) -> str:
        if self.start:
            return self.start.file
        return super().cache(transformed_code, number, raw_code)

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        if not self.start:
            return super().ast_parse(source, filename, symbol)
        try:
            tree = super().ast_parse(source, "<cell>", symbol)
        except SyntaxError:
            # Its message may name a line too. Only a mistake pays for the blank lines.
            return super().ast_parse(
                "\n" * self.start.lines_above + source, self.start.file, symbol
            )
        return ast.increment_lineno(tree, self.start.lines_above)

    def __call__(self, source: Any, filename: str, symbol: str, **options: Any) -> CodeType:
        if self.start and filename.startswith("<timed "):  # the body of `%%time`
            filename = self.start.file
        return super().__call__(source, filename, symbol, **options)


class _Formatter(DisplayFormatter):
    """Turns an object into a MIME bundle and its metadata."""

    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        if is_figure(obj):
            return {FIGURE: obj}, {}
        if isinstance(obj, Table) or is_pandas(obj, "DataFrame"):
            return {TABLE: obj}, {}
        if type(obj).__module__.startswith("statsmodels.iolib."):
            return {"text/plain": str(obj)}, {}  # its HTML has labels and numbers in any column
        if isinstance(obj, IFrame):
            include = ["text/html"]  # a video's picture would be fetched from the web
        data, metadata = super().format(obj, include, exclude)
        if data.keys() == {"text/plain"}:
            metadata[SUBJECT] = obj
        return data, metadata


class _Publisher(DisplayPublisher):
    """Takes what `display` is given."""

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        name = (options.get("transient") or {}).get("display_id")
        bundle = Bundle(data, metadata or {})
        self.shell.show(bundle, name, update=options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        self.shell.screen.clear(wait=wait)


class _Hook(DisplayHook):
    """Takes the value of a cell's last expression."""

    shell: "Shell"

    def compute_format_data(self, result: Any) -> Any:
        if is_figure(result):
            return super().compute_format_data(result)
        figures = figures_meant(result, is_call=self.shell.ends_in_call)
        if figures is None:
            return super().compute_format_data(result)
        for figure in figures:
            # pyplot's open figures are shown at the cell's end in any case.
            if not figure.canvas.manager and not self.shell.figures.is_shown(figure):
                display(figure)
        return {}, {}

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.show(Bundle(format_dict, md_dict or {}))

    def write_output_prompt(self) -> None:
        """Write no `Out[1]:`."""


class Shell(InteractiveShell):
    """Runs cells, shows their output on a screen, and raises their errors."""

    compile: _Compiler
    screen: Screen
    figures: Figures
    ends_in_call = False
    rewrite: Rewrite | None = None
    _cell: CodeCell | None = None
    _error: BaseException | None = None

    def run(self, cell: CodeCell, screen: Screen, wait: Callable[[], None]) -> None:
        """Run a cell, then `wait` for its threads, whose errors are the cell's too."""
        self.screen, self._cell, self._error = screen, cell, None
        with replaced(threading, excepthook=self._thread_failed):
            result = self.run_cell(cell.code, store_history=True)
            wait()
        if error := self._error or result.error_before_exec or result.error_in_exec:
            raise error

    def show(self, bundle: Bundle, name: str | None = None, *, update: bool = False) -> None:
        self.screen.show(bundle, name, update=update)
        if FIGURE in bundle.data:
            self.figures.note_shown(bundle.data[FIGURE])

    def _thread_failed(self, failure: Any) -> None:
        if not isinstance(failure.exc_value, SystemExit):  # which only ends the thread
            self._error = self._error or failure.exc_value

    def transform_cell(self, raw_cell: str) -> str:
        """Note where the code stands, if it is the cell or the body of its cell magic."""
        self.compile.start = None
        whole, piece = self._cell.code.rstrip() if self._cell else "", raw_cell.strip()
        if self._cell and whole.endswith(piece):
            above = whole.count("\n") - piece.count("\n")
            self.compile.start = _Start(self._cell.file, self._cell.place.line + above)
        return str(super().transform_cell(raw_cell))

    def transform_ast(self, node: Any) -> Any:
        last = node.body[-1] if isinstance(node, ast.Module) and node.body else None
        self.ends_in_call = isinstance(last, ast.Expr) and isinstance(last.value, ast.Call)
        if self.rewrite:
            node = self.rewrite(node, self.user_ns)
        return super().transform_ast(node)

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """Keep the first error. `%run` and `_repr_html_` would otherwise fail unnoticed."""
        self._error = self._error or (exc_tuple or sys.exc_info())[1]

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    def showindentationerror(self) -> None:
        self.showtraceback()

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def system(self, cmd: str) -> None:
        """Run `!cmd` with no terminal, whose width and colours would get into the page."""
        self.user_ns["_exit_code"] = subprocess.call(self.var_expand(cmd, depth=1), shell=True)

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        """Let `%matplotlib` pass, since figures always go into the page."""
        return None, "inline"

    def enable_gui(self, gui: str | None = None) -> None:
        """Open no window."""

    def init_virtualenv(self) -> None:
        """Add no other environment's packages to the path."""

    def init_prompts(self) -> None:
        """Leave `sys.ps1` unset, which libraries take to mean that somebody is typing."""

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)
        self.configurables.append(self.display_formatter)  # type: ignore[arg-type]


@contextlib.contextmanager
def fresh_shell(names: Mapping[str, Any]) -> Iterator[Shell]:
    """Start a shell that knows these names, and leave nothing of it in the process afterwards.

    Its names are the module `__main__`, where `pickle` looks for a cell's classes and functions.
    """
    config = Config()
    config.HistoryManager.enabled = False
    with tempfile.TemporaryDirectory() as profile, _process_restored():
        shell = Shell.instance(
            config=config,
            ipython_dir=profile,
            user_module=ModuleType("__main__"),
            compiler_class=_Compiler,
            displayhook_class=_Hook,
            display_pub_class=_Publisher,
            cache_size=sys.maxsize,  # of `Out`, which otherwise warns when it is full
            colors="nocolor",
            display_page=True,
            separate_out2="",
        )
        shutil.rmtree(profile)  # at once, or a build that is stopped would leave it behind
        atexit.unregister(shell.atexit_operations)
        shell.user_ns.update(names, __name__="__main__")
        shell.figures = Figures(display)
        shell.events.register("post_execute", shell.figures.show_open)
        try:
            yield shell
        finally:
            assert shell.history_manager
            shell.history_manager.outputs.clear()  # all shells share this one


@contextlib.contextmanager
def _process_restored() -> Iterator[None]:
    main = sys.modules["__main__"]
    try:
        yield
    finally:
        Shell.clear_instance()
        sys.modules["__main__"] = main
        for name in ("display", "__IPYTHON__"):
            vars(builtins).pop(name, None)
