"""Catching what a cell prints, be it from Python, from a library in C or from a child process."""

import contextlib
import ctypes
import getpass
import io
import os
import queue
import signal
import site
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import FrameType
from typing import NoReturn

from report.support.patching import replaced
from report.support.printing import TooMuchPrinted, limited_printing

MAX_OUTPUT_CHARACTERS = 200_000

_STDIN, _STDOUT, _STDERR = 0, 1, 2
_MOST_BYTES = 4 * MAX_OUTPUT_CHARACTERS  # UTF-8 takes up to four for a character
# Sent through a pipe, to learn when all before it has been read. No UTF-8 text holds it.
_MARK = b"\xff\xfe\xfd\xfc"

_SECONDS_BETWEEN_INTERRUPTS = 0.2

_sources: set[int] = set()  # the pipes' reading ends


class Pipe:
    """Collects what is written to a file descriptor.

    A thread keeps it empty, so that no writer waits. Past the limit it stops reading, which ends
    a writer that would never end by itself.
    """

    def __init__(self) -> None:
        source, self.descriptor = os.pipe()
        _sources.add(source)
        _enlarge(self.descriptor)
        self.is_broken = False
        self._cell_has_ended: threading.Event | None = None  # only while a cell can be interrupted
        self._pieces: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._read, args=(source,), name="output", daemon=True).start()

    def take(self) -> str:
        """Return what has been written since the last call."""
        _flush_buffers()
        if self.is_broken:
            return ""
        with contextlib.suppress(OSError):  # it may break at this moment
            os.write(self.descriptor, _MARK)
        return self._pieces.get().decode(errors="replace")

    def close(self) -> None:
        os.close(self.descriptor)

    @contextlib.contextmanager
    def interrupting(self) -> Iterator[None]:
        """Interrupt the block's cell if the pipe breaks. `logging` and C take no notice of that."""
        if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
            yield
            return
        # By default this signal does nothing, so one that comes late does no harm.
        usual = signal.signal(signal.SIGURG, _interrupt_cell)
        self._cell_has_ended = threading.Event()
        try:
            yield
        finally:
            self._cell_has_ended.set()
            signal.signal(signal.SIGURG, usual)

    def _read(self, source: int) -> None:
        waiting = bytearray()
        while len(waiting) <= _MOST_BYTES and (chunk := os.read(source, 65536)):
            start = max(len(waiting) - len(_MARK), 0)
            waiting += chunk
            if (end := waiting.find(_MARK, start)) >= 0:
                self._pieces.put(bytes(waiting[:end]))
                del waiting[: end + len(_MARK)]
        self.is_broken = True
        self._pieces.put(b"")
        _sources.discard(source)
        os.close(source)
        # Again and again, since the cell may catch it.
        while self._cell_has_ended and not self._cell_has_ended.wait(_SECONDS_BETWEEN_INTERRUPTS):
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGURG)


def _interrupt_cell(_: int, frame: FrameType | None) -> None:
    """Raise in the author's code, which IPython's `run_code` runs, and never in our own."""
    if any(caller.f_code.co_name == "run_code" for caller, _ in traceback.walk_stack(frame)):
        raise TooMuchPrinted


def _close_sources() -> None:
    """In a fork, let go of the reading ends. A pipe breaks only when nobody holds its own."""
    while _sources:
        os.close(_sources.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_sources)


class Streams:
    """The standard streams of a handout's cells.

    They last from cell to cell, since a logging handler keeps the stream that it was given.
    """

    def __init__(self, folder: Path) -> None:
        self._stdin: object = _NoKeyboard()
        self._stdout = _Writer(_STDOUT)
        self._stderr = _ErrorWriter(folder)

    @contextlib.contextmanager
    def redirected(self, out: Pipe | None, err: Pipe | None) -> Iterator[None]:
        """Send the two outputs into pipes, or nowhere, and leave nothing to read."""
        _flush_buffers()
        with (
            Path(os.devnull).open("r+b") as nowhere,
            _replaced(_STDIN, nowhere.fileno()),
            _replaced(_STDOUT, out.descriptor if out else nowhere.fileno()),
            _replaced(_STDERR, err.descriptor if err else nowhere.fileno()),
            replaced(sys, stdin=self._stdin, stdout=self._stdout, stderr=self._stderr),
            replaced(getpass, getpass=_refuse_input),  # it would open the terminal itself
            out.interrupting() if out else contextlib.nullcontext(),
            limited_printing(),  # for what never reaches the pipe
        ):
            try:
                yield
            finally:
                self._stdin = sys.stdin  # a cell may set one up for the cells below it
                _flush_buffers()


def without_machine_paths(text: str, folder: Path) -> str:
    """Return the text with the handout's and the libraries' files named by relative paths."""
    places = {str(folder), *_library_folders()}
    for place in sorted(places, key=len, reverse=True):
        if Path(place).name:  # the disk's root is the start of every path
            text = text.replace(place + os.sep, "")
    return text


@cache
def _library_folders() -> list[str]:
    return [*site.getsitepackages(), sysconfig.get_path("stdlib")]


class _Writer(io.TextIOWrapper):
    """Keeps nothing back, so that its text and a child process's stay in order."""

    def __init__(self, descriptor: int) -> None:
        file = io.FileIO(descriptor, "w", closefd=False)
        super().__init__(file, "utf-8", "backslashreplace", "\n", write_through=True)


class _ErrorWriter(_Writer):
    """Leaves out what differs from build to build: progress bars, and this machine's paths."""

    def __init__(self, folder: Path) -> None:
        super().__init__(_STDERR)
        self._folder = folder

    def write(self, text: str) -> int:
        if not text.startswith("\r"):
            super().write(without_machine_paths(text, self._folder))
        return len(text)


def _refuse_input(*_: object, **__: object) -> NoReturn:
    raise ValueError(
        "the cell waits for input, which a build cannot give. "
        "Set the value in the code, or give the cell `#| eval: false`"
    )


class _NoKeyboard(io.TextIOBase):
    read = readline = _refuse_input
    buffer = property(_refuse_input)


@contextlib.contextmanager
def _replaced(descriptor: int, replacement: int) -> Iterator[None]:
    original = os.dup(descriptor)
    os.dup2(replacement, descriptor)
    try:
        yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)


def _flush_buffers() -> None:
    """Write out what Python and C hold back, or it would come out in another cell."""
    for stream in (sys.stdout, sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(AttributeError, OSError, ValueError):  # it is missing or closed
            stream.flush()  # type: ignore[union-attr]
    if sys.platform != "win32":
        ctypes.CDLL(None).fflush(None)


def _enlarge(descriptor: int) -> None:
    """Make room for all that a cell may print, since code in C can keep our thread waiting."""
    if sys.platform == "linux":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_SETPIPE_SZ, _MOST_BYTES)
