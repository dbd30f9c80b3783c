"""Calling a function that a user gave, so that a failure is reported at its own line."""

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import CodeType
from typing import Any

from report.support.errors import InputError, error_name
from report.support.text import visible


def _from_working_folder(file: str) -> str:
    path, folder = Path(file), Path.cwd()
    return str(path.relative_to(folder)) if path.is_relative_to(folder) else file


@dataclass(frozen=True)
class OwnFunction:
    """A user's function, with what messages call it, such as "the metric 'marked'"."""

    function: Callable[..., Any]
    name: str
    shown: Callable[[str], str] = _from_working_folder  # gives a file as the user would type it

    def call(self, *arguments: Any, on: Callable[[], str]) -> Any:
        """Return the function's result. `on` words the input, and is asked only after a failure."""
        try:
            result = self.function(*arguments)
            # A generator's body runs, and fails, only when it is read.
            return list(result) if inspect.isgenerator(result) else result
        except (Exception, SystemExit) as error:
            cause = visible(f"{error_name(error)}: {error}").removesuffix(": ")
            raise self._error(f"failed on {on()}. {cause}", self._line_of(error)) from error

    def mistake(self, message: str) -> InputError:
        """Return an error at the function's first line. The message goes on from its name."""
        return self._error(message, None)

    def _error(self, message: str, line: int | None) -> InputError:
        code = code_of(self.function)
        place = f"{self.shown(code.co_filename)}:{line or code.co_firstlineno}: " if code else ""
        return InputError(f"{place}{self.name} {message}")

    def _line_of(self, error: BaseException) -> int | None:
        """Return the last line that ran in the function's own file."""
        code = code_of(self.function)
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        return next(
            (n for frame, n in frames if code and frame.f_code.co_filename == code.co_filename),
            None,
        )


def code_of(function: Any) -> CodeType | None:
    """Return the code that calling this runs, unless it is built into Python."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        return code_of(function.func)
    method = function.__init__ if inspect.isclass(function) else type(function).__call__
    return getattr(function, "__code__", None) or getattr(method, "__code__", None)
