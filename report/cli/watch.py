"""Building again on each save."""

import multiprocessing
import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar

import watchfiles

from report.cli.saves import Saves
from report.handout.folder import Folder
from report.support.errors import BuildError, OlcutError, system_message
from report.support.workers import Worker

_TICK_MILLISECONDS = 20

_Result = TypeVar("_Result")


class Changes(NamedTuple):
    paths: set[Path]
    readers: set[str]  # the handouts that have read any of them
    track_files: Callable[[str], None]  # for a handout to call with its name, to count as a reader


def watch(
    source: Path,
    outputs: Sequence[Path],
    make_build: Callable[[Changes], Callable[[], _Result]],
    take: Callable[[_Result | OlcutError], None],
) -> NoReturn:
    """Build now and after each save, until the program is stopped.

    `make_build` gets what changed since the last good build, and `take` each result or error.
    Each build is a process of its own, so that no mistake or old module outlives it.
    """
    root = Folder(source).path
    saves = Saves(root, outputs)
    changed: set[Path] = set()
    worker: Worker[_Result] | None = None
    # One file may well lie in a home folder, which is too large to watch.
    for tick, paths in enumerate(_ticks(root, recursive=source.is_dir())):
        saved = saves.among(paths)
        if worker and worker.is_done():
            try:
                take(worker.result())
                changed = set()
            except OlcutError as error:
                take(error)
            worker = None
            saved |= saves.end_build()
        if saved or tick == 0:
            changed |= saved
            if worker:
                worker.stop()
            saves.begin_build()
            changes = Changes(changed, saves.readers_of(changed), saves.track_files)
            worker = Worker(partial(_run, saves.track_files, make_build(changes)))
    raise SystemExit(130)


def _ticks(root: Path, *, recursive: bool) -> Iterator[set[Path]]:
    """Yield the files that have changed, or at short intervals none, once the watching has begun.

    watchfiles starts a thread, so it gets a process of its own: this one forks for each build.
    """
    receiver, sender = multiprocessing.Pipe(duplex=False)
    watcher = Worker(partial(_send_changes, root, recursive, sender))
    has_begun = False
    while not watcher.is_done():
        if receiver.poll(_TICK_MILLISECONDS / 1000):
            has_begun = True
            yield receiver.recv()
        elif has_begun:
            yield set()
    watcher.result()  # raises what ended it


def _send_changes(root: Path, recursive: bool, sender: Connection) -> None:
    ticks = watchfiles.watch(
        root,
        watch_filter=None,
        step=_TICK_MILLISECONDS,
        rust_timeout=_TICK_MILLISECONDS,
        yield_on_timeout=True,
        recursive=recursive,
        ignore_permission_denied=True,
    )
    for tick, events in enumerate(ticks):
        if events or tick == 0:
            sender.send({file for change, path in events for file in _files_of(change, Path(path))})


def _files_of(change: watchfiles.Change, path: Path) -> Iterator[Path]:
    """Yield the path, and all that a new folder holds: no event tells of what was moved with it."""
    yield path
    if change == watchfiles.Change.added:
        for folder, _, names in os.walk(path):
            yield from (Path(folder, name) for name in names)


def _run(track_files: Callable[[], None], build: Callable[[], _Result]) -> _Result:
    track_files()
    try:
        return build()
    except OlcutError:
        raise
    except OSError as error:
        raise BuildError(system_message(error)) from None
    except Exception as error:  # the next save may mend even this, so the watching goes on
        traceback.print_exc()
        raise BuildError(f"The build failed with {type(error).__name__}: {error}") from None
