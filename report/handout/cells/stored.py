"""What a notebook's file holds for a code cell, besides its code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from report.handout.cells.bundles import Bundle


@dataclass(frozen=True)
class Stream:
    name: str  # stdout or stderr
    text: str


@dataclass(frozen=True)
class Failure:
    summary: str  # such as `NameError: name 'x' is not defined`
    traceback: str


StoredOutput = Stream | Failure | Bundle


@dataclass(frozen=True)
class Stored:
    outputs: Sequence[StoredOutput] = field(repr=False, compare=False)
    switches: Mapping[str, bool] = field(hash=False)  # from its tags, which win over its options
    language: str
    fold: str | None  # the words on its folded code, which may be none
