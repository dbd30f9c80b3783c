"""Lists of what olcut wrote into a folder: hashes and names, in the form that sha256sum reads."""

import contextlib
import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import portalocker

from report.support.errors import BuildError

FILES_LIST = ".olcut-files"
MARKS_LIST = ".olcut-marks"
# Each student's folder lists its own files, since a list above them all would publish the ids.
SHEET_LIST = ".olcut-sheet"

_PATIENCE_SECONDS = 60

# By a file's name. It has two while it is being replaced.
Hashes = dict[str, set[str]]


@dataclass(frozen=True)
class Manifest:
    """The list, in the file `name`, of what olcut last wrote into `folder`."""

    folder: Path
    name: str

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @contextlib.contextmanager
    def locked(self) -> Iterator[IO[Any]]:
        """Open and lock the list. Whoever holds it is the folder's only writer."""
        if self.path.is_symlink():
            raise BuildError(f"{self.path}: this is a link, so it is not olcut's. Remove it.")
        try:
            with portalocker.Lock(self.path, "a+b", _PATIENCE_SECONDS, 0.02) as file:
                yield file
        except portalocker.LockException:
            raise BuildError(
                f"{self.folder}: the folder could not be locked. If no other build is writing "
                "there, choose an output folder on a local disk."
            ) from None

    @contextlib.contextmanager
    def recording(self, file: IO[Any], files: Mapping[str, bytes]) -> Iterator[None]:
        """List old and new files while they are swapped, so that a kill disowns neither."""
        kept = content_of(file)
        lines = {name: _line(name, files[name]) for name in sorted(files)}
        try:
            file.write("".join(["\n", *lines.values()]).encode())
            file.flush()
            yield
            unlisted = (name for name in lines if _sheet_list_of(name) not in files)
            kept = "".join(lines[name] for name in unlisted).encode()
        finally:
            file.truncate(0)
            file.write(kept)
            file.flush()  # the lock is given up before the file is closed


def sheet_lists(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a list for each folder at the top of `files`, to be written into that folder."""
    lines = defaultdict(list)
    for name in sorted(files):
        sheet, _, inner = name.partition("/")
        if inner:
            lines[sheet].append(_line(inner, files[name]))
    return {
        f"{sheet}/{SHEET_LIST}": "".join([sheet_heading(sheet), *own]).encode()
        for sheet, own in lines.items()
    }


def sheet_heading(sheet: str) -> str:
    """Return the first line of a sheet's list, by which a user's copy of the folder is told."""
    return f"# {sheet}\n"


def content_of(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def read_hashes(content: bytes) -> Hashes:
    hashes: Hashes = defaultdict(set)
    for line in content.decode(errors="replace").splitlines():
        digest, _, name = line.partition("  ")
        if name:
            hashes[name].add(digest)
    return hashes


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _line(name: str, data: bytes) -> str:
    return f"{hash_of(data)}  {name}\n"


def _sheet_list_of(name: str) -> str:
    return f"{name.partition('/')[0]}/{SHEET_LIST}"
