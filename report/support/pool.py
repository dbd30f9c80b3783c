"""Workers that take one item after another, and so can keep what they learn from each.

They run none of an author's code. Items and results are pickled. Results are the same with and
without workers, as long as what a worker keeps only saves it time.
"""

import contextlib
import gc
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import groupby, islice
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, TypeVar

from report.support.helpers import has_helpers
from report.support.workers import CORES, Outcome, Worker, outcome_of, workers_are_enabled

_MOST_ITEMS = 40  # for one worker, so that memory stays flat
_MOST_UNREAD = 6  # results that wait in memory for an earlier one

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_Keeping = Callable[[], AbstractContextManager[object]]


class _Member:
    """A worker that waits for items of one kind."""

    def __init__(
        self, function: Callable[[Any], object], keeping: _Keeping, kind: Hashable
    ) -> None:
        self.pipe, theirs = Pipe()
        self._worker = Worker(partial(_serve, function, keeping, theirs), shows_progress=False)
        theirs.close()
        self._kind, self._taken = kind, 0

    def can_take(self, kind: Hashable) -> bool:
        return kind == self._kind and self._taken < _MOST_ITEMS

    def give(self, item: object) -> None:
        self._taken += 1
        with contextlib.suppress(OSError):  # it has died, which `outcome` tells
            self.pipe.send([item])

    def outcome(self) -> Outcome:
        try:
            outcome: Outcome = self.pipe.recv()
        except (EOFError, OSError):
            return self._worker.collect()
        return outcome

    def dismiss(self) -> None:
        """Have an idle worker tidy up and end."""
        with contextlib.suppress(OSError):
            self.pipe.send([])
        self._worker.collect()
        self.pipe.close()


def pooled_map(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    kind_of: Callable[[_Item], Hashable],
    keeping: _Keeping,
) -> Iterator[_Result]:
    """Work as `map` does, with a worker for each core. Items of one kind share `keeping()`."""
    if has_helpers() or not workers_are_enabled():  # helpers serve this process alone
        yield from _in_turn(function, items, kind_of, keeping)
        return
    idle: list[_Member] = []
    busy: dict[Any, tuple[_Member, list[Outcome]]] = {}  # by pipe
    unread: deque[list[Outcome]] = deque()  # one for each item, empty until it is done

    def collect() -> None:
        member, place = busy.pop(wait(busy)[0])
        place.append(member.outcome())
        idle.append(member)

    def finished() -> Iterator[_Result]:
        while unread and unread[0]:
            yield unread.popleft()[0].unwrapped()

    try:
        for item in items:
            while len(busy) == CORES or (len(unread) > _MOST_UNREAD and not unread[0]):
                collect()
            if idle and not idle[-1].can_take(kind_of(item)):
                idle.pop().dismiss()
                idle.append(_Member(function, keeping, kind_of(item)))
            member = idle.pop() if idle else _Member(function, keeping, kind_of(item))
            member.give(item)
            unread.append([])
            busy[member.pipe] = member, unread[-1]
            yield from finished()
        while busy:
            collect()
            yield from finished()
    finally:
        for member in idle:
            member.dismiss()


def _in_turn(
    function: Callable[[_Item], _Result],
    items: Iterable[_Item],
    kind_of: Callable[[_Item], Hashable],
    keeping: _Keeping,
) -> Iterator[_Result]:
    for _, alike in groupby(items, kind_of):
        for first in alike:
            with keeping():
                yield function(first)
                yield from map(function, islice(alike, _MOST_ITEMS - 1))  # noqa: B031


def _serve(function: Callable[[Any], object], keeping: _Keeping, pipe: Connection) -> None:
    with keeping():
        while items := pipe.recv():
            pipe.send(outcome_of(partial(function, *items)))
            gc.collect(0)  # its garbage is quicker to find while it is in the processor's cache
