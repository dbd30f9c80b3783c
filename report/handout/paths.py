"""Paths as authors type them, and as messages show them."""

import os
import sys
import unicodedata
from pathlib import Path

from report.support.resources import TEMPLATES

LOOKING_EVENT = "olcut.look"


def is_there(path: Path) -> bool:
    """Whether there is such a file or folder. Whoever watches the build learns that it matters.

    Python tells an audit hook of each file that is opened, but not of one that is only looked for.
    """
    sys.audit(LOOKING_EVENT, path)
    return os.path.lexists(path)


def path_from(folder: Path, typed: str) -> Path:
    """Return the path that an author typed. It may have Windows' backslashes."""
    if "\\" in typed and not os.path.lexists(folder / typed):
        typed = typed.replace("\\", "/")
    if not typed.isascii() and not os.path.lexists(folder / typed):
        # A Mac may store ç as a c and a cedilla, and finds the file by either spelling.
        spellings = (unicodedata.normalize(form, typed) for form in ("NFC", "NFD"))
        typed = next((each for each in spellings if os.path.lexists(folder / each)), typed)
    return Path(os.path.normpath(folder / typed))


def absolute(path: Path) -> Path:
    """Return a path from the disk's root, with its links not followed."""
    return Path(os.path.normpath(path.absolute()))


def shown_path(path: Path, start: Path | None = None) -> str:
    """Return a path relative to `start` or to the working folder, if they are on one drive."""
    try:
        return os.path.relpath(path, start)
    except ValueError:
        return str(path)


def folders_above(path: Path) -> list[Path]:
    """Return the folders that hold a path, the nearest first: as it is typed, and as links lead.

    The bundled lesson has none, although olcut may be installed inside somebody's course.
    """
    if path.resolve().is_relative_to(TEMPLATES.resolve()):
        return []
    return list(dict.fromkeys([*absolute(path).parents, *path.resolve().parents]))


def lying_in(folder: Path, path: Path) -> Path:
    """Return the path as it is typed if that lies in the folder, and otherwise as links lead."""
    typed = absolute(path)
    return typed if typed.is_relative_to(folder) else path.resolve()
