"""Python cells: their options, and running them as a notebook would."""

import ast
import contextlib
import io
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from unittest.mock import patch

from report.handout.imports import when_imported
from report.handout.metadata import Warn, read_fields, warn_of_near_miss
from report.support.errors import InputError
from report.support.text import quoted

MAX_OUTPUT_CHARACTERS = 200_000

_SWITCHES = dict.fromkeys(("echo", "eval", "include", "output", "warning"), True) | {"error": False}
_TEXTS = ("label", "fig-cap", "fig-subcap", "fig-alt", "tbl-cap", "lst-label", "lst-cap")
_TRUTHS = {"true": True, "yes": True, "fenced": True, "false": False, "no": False}
_OPTIONS = re.compile(r"(?:[ \t]*(?:# ?\|.*)?\n)*")
# These only set up a notebook's display.
_SETUP_MAGIC = re.compile(r"^%(?:matplotlib|config)\b.*", re.MULTILINE)


@dataclass(frozen=True)
class CodeCell:
    file: str  # its path, for tracebacks
    line: int  # of its opening fence
    code: str  # a line for each line of the source, with blank ones for its options
    options: Mapping[str, Any]
    origin: "CodeCell | None" = None  # the other language's, if the code is borrowed

    def switch(self, name: str) -> bool:
        return bool(self.options.get(name, _SWITCHES[name]))

    def text(self, name: str) -> str:
        return str(self.options.get(name, ""))

    def meaning(self) -> str:
        """The code less its comments and spacing, which each language may have its own of."""
        try:
            return ast.dump(ast.parse(self.code))
        except (SyntaxError, ValueError):
            return self.code.strip()

    def with_code_of(self, other: "CodeCell") -> "CodeCell":
        switches = {name: on for name, on in other.options.items() if name in _SWITCHES}
        return replace(self, code=other.code, options=switches | dict(self.options), origin=other)


def read_options(text: str, shown: str, line: int) -> tuple[dict[str, tuple[Any, int]], int]:
    """The `#|` lines at a cell's top as fields, and where they end."""
    opening = _OPTIONS.match(text)
    assert opening
    fields = "\n" * line + re.sub(r"(?m)^[ \t]*# ?\| ?", "", opening[0])
    return read_fields(fields, shown), opening.end()


def read_cell(
    text: str, path: str, shown: str, line: int, defaults: Mapping[str, Any], warn: Warn
) -> CodeCell:
    given, end = read_options(text, shown, line)
    options: dict[str, Any] = {}
    inherited = {key: (value, 1) for key, value in defaults.items() if key in _SWITCHES}
    for key, (value, place) in (inherited | given).items():
        texts = value if isinstance(value, list) else [value]
        if key not in (*_SWITCHES, *_TEXTS):
            warn_of_near_miss(key, [*_SWITCHES, *_TEXTS], place, warn)
        elif not all(isinstance(item, str) for item in texts):
            raise InputError(f"{shown}:{place}: `{key}` must be text. Put it in 'single quotes'.")
        elif key in _TEXTS:
            lettered = (f"({chr(ord('a') + n)}) {item}" for n, item in enumerate(texts))
            options[key] = " ".join(" ".join(lettered if texts[1:] else texts).split())
        elif str(value).lower() in _TRUTHS:
            options[key] = _TRUTHS[value.lower()]
        else:
            raise InputError(
                f"{shown}:{place}: `{key}` is true or false, not {quoted(str(value))}."
            )
    code = "\n" * text.count("\n", 0, end) + _SETUP_MAGIC.sub("", text[end:])
    return CodeCell(path, line, code, options)


class Kernel:
    """Runs cells in one namespace. `show` gets each thing that a cell displays, in order."""

    def __init__(self, names: dict[str, Any], show: Callable[[object], None]) -> None:
        self.names, self._show = names, show
        self._printed = io.StringIO()
        self._drawn: list[object] = []
        names.setdefault("display", self._display)

    @contextlib.contextmanager
    def running(
        self, style: Callable[[], contextlib.AbstractContextManager[Any]]
    ) -> Iterator[None]:
        """`style` takes effect when a cell first needs matplotlib, which many never do."""
        with contextlib.ExitStack() as stack:
            enter = stack.enter_context
            actions = {
                "matplotlib": lambda _: enter(style()),
                "matplotlib.pyplot": lambda plt: enter(patch.object(plt, "show", self._shower())),
                "IPython.display": lambda shell: enter(
                    patch.object(shell, "display", self._display)
                ),
            }
            enter(when_imported(actions))
            yield

    def run(self, cell: CodeCell) -> None:
        self._drawn = []
        with contextlib.redirect_stdout(self._printed), warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".* is non-interactive" * cell.switch("warning"))
            try:
                self._execute(cell)
            except Exception as error:
                if not cell.switch("error"):
                    raise
                print("".join(traceback.format_exception_only(error)), end="")
            self._show_figures()

    def _execute(self, cell: CodeCell) -> None:
        cell = cell.origin or cell
        tree = ast.parse("\n" * cell.line + cell.code, cell.file)
        last = tree.body[-1] if tree.body else None
        is_shown = not re.search(r";[ \t]*(?:#.*)?\s*\Z", cell.code)
        result = ast.Expression(last.value) if isinstance(last, ast.Expr) and is_shown else None
        del tree.body[len(tree.body) - bool(result) :]
        exec(compile(tree, cell.file, "exec", dont_inherit=True), self.names)
        if result:
            self._display(eval(compile(result, cell.file, "eval", dont_inherit=True), self.names))

    def _display(self, *things: object, **_: object) -> None:
        for thing in things:
            parts = list(getattr(thing, "flat", ())[:1]) if _is_array(thing) else _parts(thing)
            is_artist = [
                _module(part) in ("matplotlib", "seaborn", "mpl_toolkits") for part in parts
            ]
            if any(is_artist):  # as `plt.plot(…)` returns: what is meant is its figure
                figure = getattr(parts[is_artist.index(True)], "figure", None)
                if figure is thing or (figure is not None and not figure.canvas.manager):
                    self._emit(figure)
            elif thing is not None:
                self._emit(thing)

    def _shower(self) -> Callable[..., None]:
        # A plain function, on which pyplot sets attributes.
        return lambda *_, **__: self._show_figures()

    def _show_figures(self) -> None:
        self._emit(None)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            for figure in map(pyplot.figure, pyplot.get_fignums()):
                if figure not in self._drawn and (figure.axes or figure.images or figure.texts):
                    self._emit(figure)
            pyplot.close("all")

    def _emit(self, thing: object) -> None:
        text = self._printed.getvalue()
        self._printed.seek(0)
        self._printed.truncate()
        if len(text) > MAX_OUTPUT_CHARACTERS:
            raise ValueError(
                f"the cell prints more than {MAX_OUTPUT_CHARACTERS:,} characters, the limit"
            )
        if text.strip():
            self._show(Stream(text))
        if thing is not None:
            self._drawn += [thing] * (_module(thing) == "matplotlib")
            self._show(thing)


class Stream(str):
    """What a cell printed, as against a string that it ended with."""


def _module(thing: object) -> str:
    return type(thing).__module__.partition(".")[0]


def _is_array(thing: Any) -> bool:
    return type(thing).__name__ == "ndarray" and thing.size > 0


def _parts(thing: object) -> list[object]:
    """The thing, or the items of what functions such as `hist` and `boxplot` return."""
    items = list(thing.values()) if type(thing) is dict else thing
    if type(items) not in (list, tuple):
        return [thing]
    assert isinstance(items, list | tuple)
    return [part for item in items[:9] for part in (item[:1] if type(item) is list else [item])]
