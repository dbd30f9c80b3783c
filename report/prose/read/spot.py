"""A position in a source, as the rules for tags, code spans and formulas are shown it."""

from typing import NamedTuple

from report.prose.read.segments import Mistake
from report.support.places import Place


class Spot(NamedTuple):
    source: str
    start: int
    place: Place
    block_end: int  # of the paragraph, heading or table row that it lies in
    is_in_list: bool

    def text_to(self, end: int) -> str:
        return self.source[self.start : end]

    def mistake(self, text: str, message: str) -> Mistake:
        return Mistake(self.place, text, message)
