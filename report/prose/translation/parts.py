"""A section of the translation's page, in one language or the other."""

from typing import NamedTuple

from report.prose.translation.pairs import Pair, State
from report.prose.translation.sections import Section


class Part(NamedTuple):
    pair: Pair
    section: Section  # the source's or the translation's
    language: str

    @property
    def is_borrowed(self) -> bool:
        return self.section is self.pair.source

    @property
    def is_in_step(self) -> bool:
        return not self.is_borrowed and self.pair.state is State.CURRENT
