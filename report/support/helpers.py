"""Processes that are forked before an author's code runs, and are handed work after it.

A worker is forked for its job, which is unsafe once that code may hold threads. A helper waits
for jobs, so these must be pickled: functions of a module, and plain data. Results are the same
with and without helpers.
"""

import contextlib
import gc
import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from multiprocessing.connection import Connection, Pipe
from typing import NoReturn, TypeVar

from report.support.guard import STOP_SIGNALS, end_with_parent
from report.support.patching import replaced
from report.support.workers import (
    CORES,
    block_stop_signals,
    has_spare_core,
    outcome_of,
    parallel_map,
)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Load = Callable[[], object]
_WarmUp = Callable[[], AbstractContextManager[object]]

_idle: list[Connection] = []  # a pipe to each helper, unless they are at work

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)  # they serve one process alone


def has_helpers() -> bool:
    return bool(_idle)


@contextlib.contextmanager
def helpers(load: _Load, warmed_up: _WarmUp) -> Iterator[None]:
    """Have a helper for each core within this block, if a second core can be used.

    The first helper calls `load`, and then forks the others, which share what it has imported.
    Each then waits for jobs within `warmed_up()`, which may start threads.
    """
    if has_helpers() or not has_spare_core():
        yield
        return
    ours, theirs = zip(*(Pipe() for _ in range(CORES)), strict=True)
    with contextlib.ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory(prefix="olcut-"))
        running.callback(_stop, _fork(partial(_lead, theirs, load, warmed_up, folder)))
        running.callback(_idle.clear)
        for pipe in theirs:
            pipe.close()
        _idle.extend(ours)
        with _before_waiting_for_any_child(running.close):
            yield


def helped_map(function: Callable[[_Item], _Result], items: Sequence[_Item]) -> Iterator[_Result]:
    """Work as `parallel_map` does, but through the helpers if there are any. They start at once."""
    if not has_helpers():
        return parallel_map(function, items)
    pipes = _idle.copy()
    _idle.clear()
    for index, pipe in enumerate(pipes):
        with contextlib.suppress(OSError):
            pipe.send((function, items[index::CORES]))

    def results() -> Iterator[_Result]:
        for index, item in enumerate(items):
            try:
                outcome = pipes[index % CORES].recv()
            except (EOFError, OSError):  # the helper has been ended from outside
                outcome = outcome_of(partial(function, item))
            yield outcome.unwrapped()
        _idle.extend(pipes)  # not after an error, when they may still hold results

    return results()


def _before_waiting_for_any_child(dismiss: Callable[[], None]) -> AbstractContextManager[None]:
    """Have the helpers dismissed if an author's code calls `os.wait`, which would wait for them."""
    wait_for = os.waitpid

    def waitpid(process: int, options: int) -> tuple[int, int]:
        if process <= 0 and has_helpers():
            dismiss()
        return wait_for(process, options)

    return replaced(os, waitpid=waitpid, wait=partial(waitpid, -1, 0))


def _fork(work: Callable[[], None]) -> int:
    """Start a process and return its id.

    Not through `multiprocessing`, since an author's code may wait for all its `active_children`.
    """
    parent = os.getpid()
    gc.freeze()  # a collection in the helper would copy every page that it shares with us
    block_stop_signals(True)  # until the helper has dropped our handlers
    if child := os.fork():
        block_stop_signals(False)
        return child
    try:
        end_with_parent(parent)
        work()
    finally:
        os._exit(0)


def _stop(process: int) -> None:
    with contextlib.suppress(ProcessLookupError, ChildProcessError):
        os.kill(process, signal.SIGTERM)
        os.waitpid(process, 0)


def _lead(pipes: Sequence[Connection], load: _Load, warmed_up: _WarmUp, folder: str) -> None:
    """Be the first helper, which starts the others. When stopped, it leaves nothing behind."""
    others: list[int] = []

    def leave(*_: object) -> NoReturn:
        for other in others:
            _stop(other)
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)

    def follow(pipe: Connection) -> None:
        _on_stop(signal.SIG_DFL)
        _serve(pipe, pipes, warmed_up)

    _on_stop(leave)
    tempfile.tempdir = folder
    load()
    others += [_fork(partial(follow, pipe)) for pipe in pipes[1:]]
    _serve(pipes[0], pipes, warmed_up)


def _on_stop(handler: Callable[..., object] | signal.Handlers) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, handler)
    block_stop_signals(False)


def _serve(own: Connection, pipes: Sequence[Connection], warmed_up: _WarmUp) -> None:
    for pipe in pipes:
        if pipe is not own:
            pipe.close()  # our parent learns of a helper's end when its pipe closes
    with warmed_up():
        while True:
            function, items = own.recv()
            for item in items:
                own.send(outcome_of(partial(function, item)))
