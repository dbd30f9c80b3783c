"""Telling the watcher which files a build reads, looks for and writes."""

import contextlib
import os
import stat
import sys
import sysconfig
import tempfile
from importlib.util import source_from_cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

from report.handout.paths import LOOKING_EVENT, absolute
from report.support.resources import PACKAGE

# Not all of `sys.prefix`, which holds the handouts too after `python -m venv .`.
_LIBRARIES = (*(Path(sysconfig.get_path(n)) for n in ("stdlib", "purelib", "platlib")), PACKAGE)
_NOT_THE_AUTHORS = (*_LIBRARIES, Path("/proc"), Path("/sys"), Path("/dev"))
_TEMPORARY = (Path(tempfile.gettempdir()), Path(tempfile.gettempdir()).resolve())
_HOMES_OF_LIBRARIES = {"site-packages", "dist-packages"}
_FOLDER = "folder"


class FileUse(NamedTuple):
    path: Path
    handout: str
    is_write: bool
    stamp: object  # as the file was just before


def send_file_uses(root: Path, sender: Connection, handout: str = "") -> None:
    """From now on, send each use that this process makes of a file, as that handout's."""
    sent: set[tuple[Path, bool]] = set()

    def send(name: object, *, is_write: bool, may_be_folder: bool = False) -> None:
        if not isinstance(name, str | os.PathLike):
            return  # the number of a file that is open already
        # As it is typed too, since a link may be made to lead elsewhere.
        for path in {Path(os.path.realpath(name)), absolute(Path(name))}:
            if (path, is_write) in sent or not _may_be_the_authors(path, root):
                continue
            # A folder is opened only to be listed or removed, as a temporary one is.
            if (stamp := stamp_of(path)) != _FOLDER or may_be_folder:
                sent.add((path, is_write))
                sender.send(FileUse(path, handout, is_write, stamp))

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            name, _, flags = arguments
            is_write = bool(flags & (os.O_WRONLY | os.O_RDWR))
            send(name if is_write else _source_of(name), is_write=is_write)
        elif event in ("os.rename", "os.remove"):
            for name in arguments[:2]:
                send(name, is_write=True)
        elif event == LOOKING_EVENT:
            send(arguments[0], is_write=False, may_be_folder=True)

    sys.addaudithook(hear)


def stamp_of(path: Path) -> object:
    """Return what differs once a file has changed. Of a folder, it says only that it is there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    if stat.S_ISDIR(status.st_mode):
        return _FOLDER
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def _source_of(name: object) -> object:
    """Return a module's source for its cached code, which Python reads in place of it."""
    if isinstance(name, str) and name.endswith(".pyc"):
        with contextlib.suppress(ValueError):
            return source_from_cache(name)
    return name


def _may_be_the_authors(path: Path, root: Path) -> bool:
    if _HOMES_OF_LIBRARIES & set(path.parts) or any(map(path.is_relative_to, _NOT_THE_AUTHORS)):
        return False
    if path.is_relative_to(root.parent.parent):
        return True
    # Farther from the source, these are what other programs make and remove during a build.
    is_cached = any(part.startswith(".") for part in path.parts)
    return not is_cached and not any(map(path.is_relative_to, _TEMPORARY))
