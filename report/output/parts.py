"""A course's handouts in its parts, for its index and for the contents of its PDF."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from report.handout.course import Course
from report.language.formats import Language


class Part(NamedTuple):
    """Handouts that follow one another under one heading, or under none."""

    title: str
    page: str  # the handout that opens it, whose own title is then the heading
    handouts: list[str]  # the others


def parts_of(course: Course, names: Iterable[str], language: str) -> list[Part]:
    """Return these handouts in their parts. One whose handouts are all held back is not named."""
    appendices = Language(language).pick(tr="Ekler", en="Appendices")

    def title_of(name: str) -> str:
        position = course.positions[name]
        return position.part.get(language) or (appendices if position.is_appendix else "")

    parts = []
    for title, group in groupby(names, key=title_of):
        first, *others = group
        if course.positions[first].opens_part:
            parts.append(Part(title, first, others))
        else:
            parts.append(Part(title, "", [first, *others]))
    return parts
