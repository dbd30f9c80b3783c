"""Work that is done once before a handout's sheets are forked, so that each finds it done.

Only a rehearsal keeps results, and it runs no author's code. What a sheet does stays in its fork.
"""

import contextlib
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeVar

_Result = TypeVar("_Result")
_results: dict[Hashable, Any] = {}
_is_rehearsing = False


@contextlib.contextmanager
def rehearsing() -> Iterator[None]:
    """Keep the results of this block's `rehearsed` work, in the place of any earlier ones."""
    global _is_rehearsing
    forget_rehearsal()
    _is_rehearsing = True
    try:
        yield
    finally:
        _is_rehearsing = False


def forget_rehearsal() -> None:
    _results.clear()


def rehearsed(key: Hashable, work: Callable[[], _Result]) -> _Result:
    """Return what `work` returns. The key must hold all that this depends on.

    So a sheet whose `handout.py` has written other prose does the work itself.
    """
    result: _Result = _results[key] if key in _results else work()
    if _is_rehearsing:
        _results[key] = result
    return result
