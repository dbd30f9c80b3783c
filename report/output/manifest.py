"""Which files of a folder are ours: a list of their hashes, in the form that sha256sum reads."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import portalocker

from report.support.errors import BuildError

_MARK_REACH = 2048
_PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Manifest:
    folder: Path
    name: str
    # The first release kept no list. Its files have these marks near their start or their end.
    marks: Mapping[str, bytes]

    @property
    def path(self) -> Path:
        return self.folder / self.name

    @contextlib.contextmanager
    def locked(self) -> Iterator[IO[Any]]:
        """The open list. Whoever holds it is the folder's only writer."""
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
        """Those that are still there, changed or not."""
        names = {line.partition("  ")[2] for line in _lines(file)}
        return {name for name in names if (self.folder / name).is_file()}

    def own_files(self, file: IO[Any] | None) -> set[str]:
        lines = _lines(file)
        ours = set()
        for name in {line.partition("  ")[2] for line in lines} | self.marks.keys():
            path = self.folder / name
            # A list may have been edited, and must not reach outside its folder.
            if path.is_file() and self.folder.resolve() / name.lstrip("/") == path.resolve():
                data = path.read_bytes()
                ends = data[:_MARK_REACH] + data[-_MARK_REACH:]
                if _line(name, data) in lines or (name in self.marks and self.marks[name] in ends):
                    ours.add(name)
        return ours

    @contextlib.contextmanager
    def recording(self, file: IO[Any], files: Mapping[str, bytes]) -> Iterator[None]:
        """Lists old and new files while they are swapped, so that a kill disowns neither."""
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
