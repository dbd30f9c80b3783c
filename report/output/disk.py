"""Files that wait on disk until a whole class's sheets are built, so that memory stays flat."""

import os
import tempfile
from collections.abc import Iterator, MutableMapping


class FilesOnDisk(MutableMapping[str, bytes]):
    """A dictionary of files, kept in one temporary file that has no name.

    The system removes such a file however the program ends. A `TemporaryDirectory` would stay
    behind after Ctrl-C, with the answer keys in it.
    """

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts as long as this object)
        self._ranges: dict[str, range] = {}

    def __setitem__(self, name: str, data: bytes) -> None:
        end = self._file.seek(0, os.SEEK_END)
        self._file.write(data)
        self._ranges[name] = range(end, end + len(data))

    def __getitem__(self, name: str) -> bytes:
        self._file.seek(self._ranges[name].start)
        return self._file.read(len(self._ranges[name]))

    def __delitem__(self, name: str) -> None:
        del self._ranges[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ranges)

    def __len__(self) -> int:
        return len(self._ranges)

    def __del__(self) -> None:
        self._file.close()
