"""What each section uses, for comparing it with the same section in the other language."""

from collections import Counter
from collections.abc import Iterable

from report.prose.page import Page
from report.prose.passes.boxes import UNNAMED_BOX
from report.support.places import Place

Uses = dict[str, Place]  # what a section uses, described, and the place of its first use


def by_section(page: Page, uses: Iterable[tuple[str, Place]]) -> list[Uses]:
    """Sort the uses into the page's sections, in their order. One that is behind gets none."""
    sections: list[Uses] = [{} for _ in page.section_places]
    boxes = Counter[tuple[int, str]]()
    for what, place in uses:
        if (index := page.section_at(place)) is None:
            continue
        if what.startswith(UNNAMED_BOX):  # these can only be counted
            boxes[index, what] += 1
            what += f", the section's number {boxes[index, what]},"
        sections[index].setdefault(what, place)
    return sections
