"""Failures that a user can mend. The command line prints them without a traceback."""

import errno
import os
import stat
import tempfile
from collections.abc import Iterable

from report.support.places import Place


class OlcutError(Exception):
    """A message that gives the place, the cause and the remedy."""

    exit_status = 1


class BuildError(OlcutError):
    """The build or one of its checks failed."""


class InputError(OlcutError, ValueError):
    """A file, an argument or a setting cannot be used."""

    exit_status = 2


class CallError(InputError):
    """An author's call was refused. A build adds its place, even if the prose made the call."""


class LimitError(InputError):
    """The input is past a limit. That ends the reading, where other mistakes are gathered."""


class LimitMessage(str):
    """A mistake's message that makes a `LimitError`, once `refusal` has given it its place."""

    def __str__(self) -> "LimitMessage":
        return self  # so that `str(error)` keeps the kind of a message that was raised


def refusal(mistakes: Iterable[tuple[Place, str]]) -> InputError:
    """Return one error that names each mistake at its place."""
    mistakes = list(mistakes)
    is_past_limit = any(isinstance(message, LimitMessage) for _, message in mistakes)
    kind = LimitError if is_past_limit else InputError
    return kind("\n".join(f"{place}: {message}" for place, message in mistakes))


def error_name(error: BaseException) -> str:
    """Return the name of an error's class, or of its base where Python keeps that one private."""
    return next(kind.__name__ for kind in type(error).__mro__ if not kind.__name__.startswith("_"))


def system_failure(error: OSError) -> str:
    """The system's own words for a failure, without the error number."""
    words = error.strerror or str(error)
    return words[:1].lower() + words[1:]


def system_message(error: OSError) -> str:
    """Return one line for a failure that no part of the program has explained."""
    failure, temporary = system_failure(error), tempfile.tempdir
    path = str(error.filename or "")
    # A failed write names no file. The output folder's are explained where they happen, which
    # leaves the temporary files and the standard output.
    if error.errno in (errno.ENOSPC, errno.EDQUOT) and temporary:
        if path.startswith(temporary + os.sep) or not (path or _prints_into_a_file()):
            return (
                f"{temporary}: the temporary folder is full ({failure}). "
                "Make room there, or name another in TMPDIR."
            )
        if not path:
            return (
                f"olcut: {failure}, in the temporary folder {temporary} or for the standard output."
            )
    return f"{path or 'olcut'}: {failure}."


def _prints_into_a_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(1).st_mode)
    except OSError:
        return False
