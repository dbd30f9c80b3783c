"""The one number of each section: the author's, ours, or none.

The author's stays as it was typed, since their sentences may refer to it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from report.handout.surroundings import ChapterNumber
from report.language.suffixes import last_word, letter_name
from report.prose.own_numbers import OwnNumber, own_numbers

# "Step 2: Fit the model" and "Soru 3" have their number already.
NUMBER_AFTER_WORD = re.compile(
    r"(?i:section|chapter|part|step|question|problem|exercise|task|appendix|week|"
    r"bölüm|kısım|adım|soru|alıştırma|görev|ek|hafta)"
    r"\s(?:[0-9]{1,3}(?:\.[0-9]+)*[a-z]?|[IVX]+|[A-Z])(?:$|[.:)]|\s[-–—(])"
)


class Heading(NamedTuple):
    depth: int  # 0 for the title, 1 for a section and 2 for a subsection
    text: str
    is_unnumbered: bool  # by its author's `{-}`
    translation: str  # its text in the other language, or else its own


@dataclass(frozen=True)
class SectionNumber:
    added: str = ""  # to stand before the heading: ours, or the one that its translation has
    typed: str = ""  # the author's, with which the heading begins
    cited: str = ""  # in a reference. Without one, a reference has the heading's words
    spoken: str = ""  # the last word of `cited`, in Turkish
    is_declined: bool = False  # whether the author marked the heading to have none
    kind: str = "section"  # what a reference calls it


def title_number(chapter: ChapterNumber, language: str, *, adds_numbers: bool) -> SectionNumber:
    """Return the number of a chapter's own heading."""
    is_typed = language in chapter.typed_in
    if not adds_numbers and not is_typed:
        return SectionNumber(is_declined=True)
    last = chapter.number.rpartition(".")[2]
    return SectionNumber(
        added="" if is_typed else chapter.number,
        cited=chapter.number,
        spoken=last_word(int(last)) if last.isdigit() else letter_name(last[-1]),
        kind="appendix" if chapter.is_appendix else "chapter",
    )


def section_numbers(
    headings: Sequence[Heading], *, adds_numbers: bool, chapter: ChapterNumber | None = None
) -> list[SectionNumber]:
    """Return each heading's number. Ours never stand among the author's.

    In a book they begin with the chapter's, and a chapter without a number gives its sections none.
    """
    start = f"{chapter.number}." if chapter else ""
    if chapter and not chapter.number:
        adds_numbers = False
    parents = _parents(headings)
    declined = {
        n for n, heading in enumerate(headings) if heading.is_unnumbered or not heading.depth
    }
    declined |= {n for n, parent in enumerate(parents) if parent and parent in declined}
    own = _own_numbers(headings, parents)
    own = {index: number for index, number in own.items() if index not in declined}
    adds_numbers &= not _numbers_the_whole(headings, own)
    authors_groups = {parents[index] for index in own if headings[index].depth > 1}

    numbers: list[SectionNumber] = []
    counts = Counter[int | None]()  # of our numbers, by the parent
    for index, (heading, parent) in enumerate(zip(headings, parents, strict=True)):
        # Subsections before the first section are 0.1, 0.2 and so on.
        above = numbers[parent].cited if parent else f"{start}0"
        if index in declined:
            number = SectionNumber(is_declined=True)
        elif typed := own.get(index):
            cited = typed.number
            if parent and not typed.parent:  # each section may have its own first subsection
                cited = f"{above}.{cited}" if above else cited
            number = SectionNumber(typed=typed.typed, cited=cited, spoken=typed.spoken)
            if typed.is_borrowed:
                number = replace(number, added=typed.typed, typed="")
        elif (
            not adds_numbers
            or not above
            or parent in authors_groups
            or any(map(NUMBER_AFTER_WORD.match, (heading.text, heading.translation)))
        ):
            number = SectionNumber()
        else:
            counts[parent] += 1
            added = (start if heading.depth == 1 else f"{above}.") + str(counts[parent])
            number = SectionNumber(added, cited=added, spoken=last_word(counts[parent]))
        numbers.append(number)

    # A number that two sections have would not say which of them is meant.
    uses = Counter(number.cited for number in numbers)
    return [replace(each, cited="") if uses[each.cited] > 1 else each for each in numbers]


def _parents(headings: Sequence[Heading]) -> list[int | None]:
    """Return the index of each subsection's section, or of the title, and None for the others."""
    parents: list[int | None] = []
    latest = 0
    for index, heading in enumerate(headings):
        parents.append(latest if heading.depth > 1 else None)
        if heading.depth == 1:
            latest = index
    return parents


def _own_numbers(
    headings: Sequence[Heading], parents: Sequence[int | None]
) -> dict[int, OwnNumber]:
    """Return the author's numbers, by the indexes of their headings."""
    groups = defaultdict(list)
    for index, heading in enumerate(headings):
        if heading.depth:
            groups[parents[index]].append(index)
    found: dict[int, OwnNumber] = {}
    for group in groups.values():
        numbers = own_numbers(
            [headings[index].text for index in group],
            [headings[index].translation for index in group],
        )
        found |= {index: own for index, own in zip(group, numbers, strict=True) if own}
    return found


def _numbers_the_whole(headings: Sequence[Heading], own: dict[int, OwnNumber]) -> bool:
    """Whether the author's numbers reach the top level, where ours would clash with them.

    A single letter, as of an appendix, or the numeral of "II. Mahmut", clashes with none.
    """
    at_top = [each for index, each in own.items() if headings[index].depth == 1 or each.parent]
    return len(at_top) > 1 or any(each.number[0].isdigit() for each in at_top)
