"""Using a second core. Results are the same with and without it.

Workers are forks, so a job may be any closure and only its result is pickled. Forking is
safe only on Linux and in a process that we own, so the command line alone turns it on.

Each job has a process of its own, which `ProcessPoolExecutor` offers only without fork. In a
process that is used again, one handout's `numpy.random.seed` would change the next one's numbers.
"""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
from typing import Any, Generic, NamedTuple, TypeVar

from report.support.errors import BuildError
from report.support.guard import STOP_SIGNALS, early_end, end_with_parent
from report.support.terminal import enable_progress, use_utf8

CORES = 2
_MOST_UNREAD = 6  # results that wait in memory for an earlier one

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_forking = False


class WorkerDied(BuildError):
    """A worker's process ended before its job did."""


class Outcome(NamedTuple):
    """What a job returned or raised, on its way to another process."""

    result: Any = None
    error: Exception | None = None

    def unwrapped(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.result


def outcome_of(job: Callable[[], object]) -> Outcome:
    try:
        return Outcome(result=job())
    except Exception as error:
        return Outcome(error=error)


class Worker(Generic[_Result]):
    """A job that runs in a new process: a fork on Linux, and elsewhere a fresh interpreter."""

    def __init__(
        self,
        job: Callable[[], _Result],
        *,
        shows_progress: bool = True,
        variables: Mapping[str, str] | None = None,
    ) -> None:
        """Start the job. With environment `variables` of its own, it is never a fork."""
        context: Any = multiprocessing.get_context("spawn" if variables else _start_method())
        self._pipe, sender = context.Pipe(duplex=False)
        # A daemon is stopped on exit, should a failure leave its result unread.
        self._process = context.Process(
            target=_work, args=(job, sender, shows_progress, _start_method()), daemon=True
        )
        gc.freeze()  # a collection in the worker would copy every page that it shares with us
        # Until the worker has dropped our signal handlers, a signal would run them there.
        block_stop_signals(True)
        try:
            with _environment_with(variables or {}):
                self._process.start()
        finally:
            block_stop_signals(False)
        sender.close()
        self._outcome: Outcome | None = None

    @staticmethod
    def first_done(workers: "Iterable[Worker[_Result]]") -> "Worker[_Result]":
        """Wait until one of the workers is done, and return it."""
        by_pipe = {worker._pipe: worker for worker in workers}
        return by_pipe[wait(by_pipe)[0]]

    @property
    def is_collected(self) -> bool:
        return self._outcome is not None

    def is_done(self) -> bool:
        return bool(wait([self._pipe], timeout=0))

    def wait(self) -> None:
        wait([self._pipe])

    def collect(self) -> Outcome:
        """Wait for the job, keep its outcome, and end its process."""
        if self._outcome is not None:
            return self._outcome
        try:
            outcome: Outcome | None = self._pipe.recv()
        except (EOFError, OSError):
            outcome = None
        self._process.kill()  # a thread that the job left running would keep it alive
        self.stop()
        if outcome is None:
            cause = early_end(self._process.pid, self._process.exitcode)
            outcome = Outcome(error=WorkerDied(cause))
        self._outcome = outcome
        return outcome

    def result(self) -> _Result:
        """Wait for the job, and return what it returned or raise what it raised."""
        result: _Result = self.collect().unwrapped()
        return result

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()
        self._pipe.close()


def can_fork() -> bool:
    return _start_method() == "fork"


def has_spare_core() -> bool:
    """Whether a fork is possible here, and would have a core of its own."""
    return can_fork() and len(os.sched_getaffinity(0)) > 1


def workers_are_enabled() -> bool:
    return _forking


def enable_workers() -> None:
    """Let `parallel_map` fork, if this system can and has a second core."""
    global _forking
    _forking = has_spare_core()
    # Our matrices are small, and BLAS's idle threads would spin on the workers' core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def parallel_map(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """Work as `map` does, with a worker for each item. The first start at once, one a core."""
    return isolated_map(function, items) if _forking else map(function, items)


def batched_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], size: int
) -> Iterator[_Result]:
    """Work as `parallel_map` does, with a worker for each so many items."""
    rest = iter(items)
    batches = iter(lambda: list(islice(rest, size)), [])
    return chain.from_iterable(parallel_map(partial(_each, function), batches))


def _each(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    return list(map(function, items))


def isolated_map(function: Callable[[_Item], _Result], items: Iterable[_Item]) -> Iterator[_Result]:
    """Work as `parallel_map` does, but give each item its own process on any system."""
    waiting = (
        Worker(partial(function, item), shows_progress=index % CORES == 0)
        for index, item in enumerate(items)
    )
    cores = CORES if _forking else 1
    started = deque(islice(waiting, cores))

    def start_more() -> list[Worker[_Result]]:
        """Give each idle core an item, even if an earlier one is slow. Return the busy workers."""
        busy = [worker for worker in started if not worker.is_collected]
        more = list(islice(waiting, min(cores - len(busy), _MOST_UNREAD - len(started))))
        started.extend(more)
        return busy + more

    def results() -> Iterator[_Result]:
        while started:
            while not started[0].is_collected:
                Worker.first_done(start_more()).collect()
            result = started.popleft().result()
            start_more()
            yield result

    return results()


def stop_workers() -> None:
    for process in multiprocessing.active_children():
        process.terminate()
        process.join()


@contextlib.contextmanager
def _environment_with(variables: Mapping[str, str]) -> Iterator[None]:
    earlier = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(earlier)


def _start_method() -> str:
    chosen = multiprocessing.get_start_method(allow_none=True)
    return "fork" if sys.platform == "linux" and chosen != "spawn" else "spawn"


def block_stop_signals(blocked: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if blocked else signal.SIG_UNBLOCK, STOP_SIGNALS)


def _work(
    job: Callable[[], object], sender: Connection, shows_progress: bool, start_method: str
) -> None:
    """Run a job in the worker's process, and send its outcome back."""
    global _forking
    _forking = False  # the job may run an author's code
    multiprocessing.set_start_method(start_method, force=True)  # however this one was started
    # A daemon may start no process, but an author's `Pool` must. Our parent keeps its own record.
    multiprocessing.current_process().daemon = False
    if sys.platform != "win32":
        # Our parent learns of a crash when the pipe closes, so no fork of ours may keep it open.
        os.register_at_fork(after_in_child=sender.close)
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    block_stop_signals(False)
    _end_with_parent()
    use_utf8()
    if not shows_progress:
        enable_progress(False)
    outcome = outcome_of(job)
    sys.stdout.flush()
    with contextlib.suppress(BrokenPipeError):
        sender.send(outcome)


def _end_with_parent() -> None:
    """Have this worker stopped when its parent ends. One that is killed outright cannot do that."""
    parent = multiprocessing.parent_process()
    assert parent and parent.pid
    if sys.platform != "win32":
        end_with_parent(parent.pid)
        return

    def watch() -> None:  # Windows gives an orphan no new parent, by which it could tell
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()
