"""A course's handouts in its parts, for its index and for the contents of its pages and its PDF."""

from collections.abc import Collection
from itertools import groupby

from report.handout.course import Course
from report.language.formats import Language
from report.render.edition import Part


def parts_of(course: Course, names: Collection[str], language: str) -> list[Part]:
    """Return these handouts in their parts. One whose handouts are all held back is not named."""
    appendices = Language(language).pick(tr="Ekler", en="Appendices")

    # A part's title may be that of its own page, and a draft's title is not published.
    positions = course.positions.items()
    held_back = [own.part for name, own in positions if own.opens_part and name not in names]

    def title_of(name: str) -> str:
        position = course.positions[name]
        if position.part in held_back:
            return ""
        return position.part.get(language) or (appendices if position.is_appendix else "")

    parts = []
    for title, group in groupby(names, key=title_of):
        first, *others = group
        if course.positions[first].opens_part:
            parts.append(Part(title, first, others))
        else:
            parts.append(Part(title, "", [first, *others]))
    return parts
