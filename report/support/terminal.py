"""Warnings and the one-line progress display, both on stderr."""

import contextlib
import io
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from report.support.text import visible

_WIDTH = 78
_MANY = 10

_Item = TypeVar("_Item")
_showing_progress = False


def use_utf8() -> None:
    """Windows gives a pipe its own code page, which may lack Turkish letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def enable_progress(wanted: bool) -> None:
    global _showing_progress
    _showing_progress = wanted and sys.stderr.isatty()


@contextlib.contextmanager
def progress_held() -> Iterator[None]:
    """For the steps of a part, while the line tells of the whole."""
    global _showing_progress
    was_showing, _showing_progress = _showing_progress, False
    try:
        yield
    finally:
        _showing_progress = was_showing


def progress(message: str = "") -> None:
    """Replace the progress line. An empty message clears it."""
    if _showing_progress:
        # Padded, since Windows' older console prints the escape that clears a line.
        print(f"\r{visible(message):{_WIDTH}.{_WIDTH}}", end="\r", file=sys.stderr, flush=True)


def counted(stage: str, items: Iterable[_Item], total: int) -> Iterator[_Item]:
    """Yield the items. If there are many, the progress line counts them, and is then cleared."""
    if total < _MANY:
        yield from items
        return
    for number, item in enumerate(items, start=1):
        progress(f"{stage}: {number} of {total}")
        yield item
    progress()


def complain(message: str) -> None:
    progress()
    print("\n".join(map(visible, message.split("\n"))), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    complain(f"warning: {message}")
