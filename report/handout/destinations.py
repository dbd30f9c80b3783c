"""The folders that the running build writes into, so that its code does not rely on their files."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path

_folders: set[Path] = set()


@contextlib.contextmanager
def writing_into(folders: Iterable[Path]) -> Iterator[None]:
    """Note that the build will replace olcut's files in these folders."""
    _folders.update(folder.resolve() for folder in folders)
    try:
        yield
    finally:
        _folders.clear()


def is_destination(folder: Path) -> bool:
    return folder.resolve() in _folders
