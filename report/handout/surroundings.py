"""What a handout is told of its course before any code runs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from report.handout.held_back import HeldBack


@dataclass(frozen=True)
class ChapterNumber:
    number: str = ""  # such as `3` or `A`; empty for a chapter that has none
    is_appendix: bool = False
    typed_in: frozenset[str] = frozenset()  # the languages whose titles begin with it already


@dataclass(frozen=True)
class Surroundings:
    chapter: ChapterNumber | None = None  # only in a book
    # Also for a handout that is built alone: the course's handouts, and the names that they give.
    handouts: Mapping[str, Path] = field(default_factory=dict)
    names: Collection[str] = ()
    permalinks: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # to their handouts
    private: tuple[Path, ...] = ()  # the roster and the output folders, which no link publishes
    held_back: "HeldBack | None" = field(default=None, kw_only=True)
    # For each included file, the files of the pages that include it.
    includers: Mapping[Path, Sequence[Path]] = field(default_factory=dict, kw_only=True)
