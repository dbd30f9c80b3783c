"""How a page stands to the other language, where one of the two is known to be the source."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from report.prose.syntax.tokens import Flags
from report.support.places import Place


@dataclass(frozen=True)
class Alignment:
    source_language: str
    source_start: Place  # a translation's page has lines of that file where it is behind
    source_flags: Flags
    _: KW_ONLY
    has_source_title: bool
    is_begun: bool  # whether the translation's page has any section of its own
    starts: Sequence[Place]  # of the page's sections, as the source has them
    in_step: Mapping[Place, int]  # from each line that both pages must agree on to its section
    unfinished: Collection[Place]  # the lines that only a preview shows, since they are behind
    other_headings: Mapping[Place, str]  # by each heading's place: a link may have their words
    deepenings: Mapping[Place, int]  # the levels to add to the headings on these lines
    is_recorded: bool  # and not only seen to be a copy
