"""Making `multiprocessing` work with what a cell defines, or fail instead of waiting for ever.

A pool sends a function to its workers by name. Only a fork that was made after the definition
knows that name. Any other worker would die as it reads its task, and the pool would wait for it.
"""

import contextlib
import multiprocessing
import os
import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any


@contextlib.contextmanager
def pools_working(main: ModuleType) -> Iterator[None]:
    """Set `multiprocessing` up for cells whose names are in the module `main`."""
    process = os.getpid()

    def missing(name: str) -> type:
        if os.getpid() == process:
            raise AttributeError(f"module '__main__' has no attribute {name!r}")
        return _stand_in(name)

    # A fork asks `__getattr__` for what it lacks. A spawned worker runs the module in `__spec__`.
    vars(main).update(__getattr__=missing, __spec__=__spec__)
    earlier = multiprocessing.get_start_method(allow_none=True)
    # From Python 3.14, Linux no longer forks by default. Otherwise a cell may still choose.
    must_fork = sys.platform == "linux" and multiprocessing.get_all_start_methods()[0] != "fork"
    multiprocessing.set_start_method("fork" if must_fork else None, force=True)
    try:
        yield
    finally:
        multiprocessing.set_start_method(earlier, force=True)


def _stand_in(name: str) -> type:
    """Return something that a worker can read in place of a name, and that fails when called."""
    if name.startswith("_") and name.endswith("_"):
        raise AttributeError(name)

    class Unknown:
        def __init__(self, *_: Any, **__: Any) -> None:
            raise ValueError(
                f"the pool's workers do not know `{name}`. Define it in a .py file beside the "
                "handout, or above a pool from multiprocessing.get_context('fork')"
            )

    return Unknown


if __name__ == "__mp_main__":  # in a spawned worker
    __getattr__ = _stand_in
