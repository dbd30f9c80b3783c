"""Which files of a folder are ours: a list of their hashes, in the form that sha256sum reads."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import portalocker

from report.support.errors import BuildError

_PATIENCE_SECONDS = 60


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

    def listed_files(self, file: IO[Any] | None) -> set[str]:
        """Return the listed files that are still there, changed or not."""
        names = {line.partition("  ")[2] for line in _lines(file)}
        return {name for name in names if (self.folder / name).is_file()}

    def own_files(self, file: IO[Any] | None) -> set[str]:
        """Return the listed files that are unchanged, which a build may replace or remove."""
        lines = _lines(file)
        ours = set()
        for name in self.listed_files(file):
            path = self.folder / name
            # A list may have been edited, and must not reach outside its folder.
            is_inside = self.folder.resolve() / name.lstrip("/") == path.resolve()
            if is_inside and _line(name, path.read_bytes()) in lines:
                ours.add(name)
        return ours

    @contextlib.contextmanager
    def recording(self, file: IO[Any], files: Mapping[str, bytes]) -> Iterator[None]:
        """List old and new files while they are swapped, so that a kill disowns neither."""
        kept = _content(file)
        new = "".join(f"{_line(name, files[name])}\n" for name in sorted(files)).encode()
        try:
            file.write(b"\n" + new)
            file.flush()
            yield
            kept = new
        finally:
            file.truncate(0)
            file.write(kept)
            file.flush()  # the lock is given up before the file is closed


def _lines(file: IO[bytes] | None) -> set[str]:
    return set(_content(file).decode(errors="replace").splitlines()) if file else set()


def _content(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _line(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"
