"""A sheet for each student."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

MAX_VARIANTS = 2_000

# The last three hand out all the others.
_TELLING = frozenset(("id", "seed", "random", "__dict__", "__getstate__", "__reduce_ex__"))


@dataclass(frozen=True)
class Variant:
    """One student's draw. A build without variants has one whose `id` is empty."""

    id: str
    seed: int
    random: Random = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "random", Random(self.seed))
        object.__setattr__(self, "_is_read", False)

    if not TYPE_CHECKING:  # where it would make any name pass for an attribute

        def __getattribute__(self, name: str) -> Any:
            if name in _TELLING:
                object.__setattr__(self, "_is_read", True)
            return object.__getattribute__(self, name)

    @cached_property
    def for_author(self) -> "Variant":
        """The twin that an author's code gets, so that olcut's own reading does not count."""
        twin = Variant(self.id, self.seed)
        object.__setattr__(twin, "random", self.random)
        return twin

    @property
    def was_read(self) -> bool:
        """Whether an author's code has read it."""
        return bool(object.__getattribute__(self.for_author, "_is_read"))


def variant_of(name: str, seed: int) -> Variant:
    """By a hash, so that no student's numbers depend on who else is listed."""
    digest = hashlib.sha256(f"{seed}:{name}".encode()).digest()
    return Variant(name, int.from_bytes(digest[:4], "big"))  # NumPy's older seeds have 32 bits
