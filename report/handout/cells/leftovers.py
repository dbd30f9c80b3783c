"""Threads and processes that a cell leaves running, for which Python would wait at its exit."""

import multiprocessing
import sys
import threading
import time
from collections.abc import Iterable
from multiprocessing.process import BaseProcess

from report.handout.cells.cell import CodeCell

_PATIENCE_SECONDS = 2

_Task = threading.Thread | BaseProcess


class Leftovers:
    """Knows which cell started each thread and process. A later cell may still end it."""

    def __init__(self) -> None:
        self._older = {*threading.enumerate(), *multiprocessing.active_children()}
        self._started: dict[_Task, CodeCell] = {}

    def wait_for_new(self, cell: CodeCell) -> None:
        """Give what the cell has started a moment to end, so that what it prints is the cell's."""
        new = [task for task in _running() if task not in self._older and task not in self._started]
        _wait(new)
        self._started |= {task: cell for task in new if task.is_alive()}

    def culprit(self) -> CodeCell | None:
        """Return the first cell that has left something running."""
        busy = [task for task in _running() if task in self._started]
        _wait(busy)
        left = [task for task in self._started if task in busy and task.is_alive()]
        return self._started[left[0]] if left else None

    def end_processes(self) -> None:
        """End the processes that cells have started, or they could outlive the build."""
        for process in set(multiprocessing.active_children()) - self._older:
            # A `Pool` would replace its workers. They end by themselves when we do.
            if "PoolWorker" not in process.name:
                process.terminate()
        _wait(filter(_manages_processes, set(threading.enumerate()) - self._older))


def _running() -> list[_Task]:
    """Return what Python would wait for. The idle workers of a pool end by themselves."""
    threads = threading.enumerate()
    tasks: list[_Task] = [thread for thread in threads if not _serves_pool(thread)]
    if not any(map(_manages_processes, threads)):
        tasks += multiprocessing.active_children()
    return [task for task in tasks if not task.daemon]


def _manages_processes(thread: _Task) -> bool:
    return type(thread).__name__ == "_ExecutorManagerThread"  # in Python's pool and in joblib's


def _serves_pool(thread: threading.Thread) -> bool:
    frame = sys._current_frames().get(thread.ident or 0)
    if frame and frame.f_globals.get("__name__") == "concurrent.futures.thread":
        return frame.f_code.co_name == "_worker"  # it waits for work
    return _manages_processes(thread)


def _wait(tasks: Iterable[_Task]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    for task in tasks:
        task.join(max(deadline - time.monotonic(), 0))
