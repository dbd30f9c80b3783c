"""Using a second core. Results are the same with and without it.

Workers are forks, so a job may be any closure and only its result is pickled. Forking is
safe only on Linux and in a process that we own, so the command line alone turns it on.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from report.support.errors import BuildError
from report.support.terminal import enable_progress

CORES = 2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Worker = tuple[BaseProcess, Connection]
_forking = False


def start_method() -> str:
    chosen = multiprocessing.get_start_method(allow_none=True)
    return "fork" if sys.platform == "linux" and chosen != "spawn" else "spawn"


def enable_workers() -> None:
    global _forking
    _forking = start_method() == "fork" and len(os.sched_getaffinity(0)) > 1
    # Our matrices are small, and BLAS's idle threads would spin on the workers' core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def parallel_map(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """As `map`, with a process for each item. The first start at once, and few run ahead."""
    if not _forking:
        return map(function, items)
    waiting = (_start(partial(function, item), n % CORES == 0) for n, item in enumerate(items))
    running = deque(islice(waiting, CORES))

    def results() -> Iterator[_Result]:
        while running:
            result = _finish(running.popleft())
            running.extend(islice(waiting, 1))
            yield result

    return results()


def stop_workers() -> None:
    for process in multiprocessing.active_children():
        process.terminate()
        process.join()


def end_with_parent() -> None:
    """A parent that is killed outright cannot stop its workers, so they watch it."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent:
            wait([parent.sentinel])
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


def _start(job: Callable[[], object], shows_progress: bool) -> _Worker:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    # A daemon is stopped on exit, should a failure leave its result unread.
    process = context.Process(target=_work, args=(job, sender, shows_progress), daemon=True)
    gc.freeze()  # a collection in the worker would copy every page that it shares with us
    # Until the worker has dropped our signal handlers, a signal would run them there.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    sender.close()
    return process, receiver


def _work(job: Callable[[], object], sender: Connection, shows_progress: bool) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    global _forking
    _forking = False  # the job may run an author's code
    if not shows_progress:
        enable_progress(False)
    end_with_parent()
    outcome: tuple[object, Exception | None]
    try:
        outcome = job(), None
    except Exception as error:
        outcome = None, error
    sys.stdout.flush()
    with contextlib.suppress(BrokenPipeError):
        sender.send(outcome)


def _finish(worker: _Worker) -> Any:
    process, pipe = worker
    try:
        result, error = pipe.recv()
    except EOFError:
        raise BuildError("A worker process was ended early, perhaps for lack of memory.") from None
    finally:
        process.kill()
        process.join()
        pipe.close()
    if error is not None:
        raise error
    return result
