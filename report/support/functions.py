"""Calling a function that a user gave, so that a failure is reported at its own line."""

import inspect
import reprlib
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any

from report.support.errors import InputError, error_name
from report.support.text import visible

_LONGEST_RESULT = 10_000  # an iterator may have no end


def _from_working_folder(file: str) -> str:
    path, folder = Path(file), Path.cwd()
    return str(path.relative_to(folder)) if path.is_relative_to(folder) else file


class OwnFunction:
    """A user's function, with what messages call it, such as "the metric 'marked'"."""

    def __init__(
        self,
        function: Callable[..., Any],
        name: str,
        shown: Callable[[str], str] = _from_working_folder,
    ) -> None:
        """`shown` gives a file's path as the user would type it."""
        self._function, self._name, self._shown = function, name, shown
        self._code = _code_of(function)

    def with_returned(self, function: Callable[..., Any]) -> "OwnFunction":
        """Return a function that this one made. If it is a library's, this one's line is blamed."""
        made = OwnFunction(function, self._name, self._shown)
        if not made._code or _is_in_library(made._code):
            made._code = self._code
        return made

    def call(self, *arguments: Any, on: Callable[[], str]) -> Any:
        """Return the function's result, in Python's own lists, numbers and strings.

        `on` words the input, and is asked only after a failure.
        """
        try:
            return _plain(self._function(*arguments))
        except (Exception, SystemExit) as error:
            cause = visible(f"{error_name(error)}: {error}").removesuffix(": ")
            raise self._error(f"failed on {on()}. {cause}", self._line_of(error)) from error

    def mistake(self, message: str) -> InputError:
        """Return an error at the function's first line. The message goes on from its name."""
        return self._error(message, None)

    def _error(self, message: str, line: int | None) -> InputError:
        code = self._code
        place = f"{self._shown(code.co_filename)}:{line or code.co_firstlineno}: " if code else ""
        return InputError(f"{place}{self._name} {message}")

    def _line_of(self, error: BaseException) -> int | None:
        """Return the last line that ran in the function's own file."""
        file = self._code and self._code.co_filename
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == file]
        return lines[-1] if lines else None


def shown_result(value: object) -> str:
    """Return what a function gave, short enough for a message."""
    return visible(reprlib.repr(value))


def _plain(result: Any) -> Any:
    if isinstance(result, Iterator):  # a generator or a `map` runs, and fails, only when it is read
        result = list(islice(result, _LONGEST_RESULT))
    if isinstance(result, tuple | list):
        items = map(_without_array, result)
        return tuple(items) if isinstance(result, tuple) else list(items)
    return _without_array(result)


def _without_array(value: Any) -> Any:
    """Return an array or a scalar of NumPy, pandas or PyTorch as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _is_in_library(code: CodeType) -> bool:
    path = Path(code.co_filename)
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return is_installed or path.is_relative_to(sysconfig.get_path("stdlib"))


def _code_of(function: Any) -> CodeType | None:
    """Return the code that calling this runs, unless it is built into Python."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        return _code_of(function.func)
    method = function.__init__ if inspect.isclass(function) else type(function).__call__
    return getattr(function, "__code__", None) or getattr(method, "__code__", None)
