"""A handout as its course lists it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from report.support.places import Place


@dataclass(frozen=True)
class Position:
    """Where a handout stands in its course."""

    part: Mapping[str, str] = field(default_factory=dict)  # the part's title, by language
    opens_part: bool = False  # it is the part's own page, which has no number
    is_appendix: bool = False


@dataclass(frozen=True)
class Listed:
    typed: str  # from the course's folder
    source: Path
    place: Place  # of the list that names it
    position: Position = field(default_factory=Position)
