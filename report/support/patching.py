"""Replacing attributes for a while. `unittest.mock` would import asyncio, which is slow."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def replaced(owner: object, **attributes: object) -> Iterator[None]:
    """Give a module, a class or an object these attributes within the block."""
    earlier = {name: getattr(owner, name) for name in attributes}
    for name, value in attributes.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for name, value in earlier.items():
            setattr(owner, name, value)
