"""Two languages must say the same: the same sections, claims, conditions and values."""

from collections.abc import Iterator
from itertools import zip_longest

from report.prose.checks.parallels.cited_pages import cited_page_differences
from report.prose.checks.parallels.dates import date_differences
from report.prose.checks.parallels.lists import list_differences
from report.prose.checks.uses import Uses, by_section
from report.prose.page import Page
from report.render.edition import Section
from report.support.errors import BuildError
from report.support.places import Place
from report.support.text import shortened


def require_agreement(first: Page, second: Page) -> None:
    is_recorded = bool(first.alignment and first.alignment.is_recorded)
    differences = list(_section_differences(first, second)) or [
        *_claim_differences(first, second),
        *_table_differences(first, second),
        # Printed numbers catch what paths cannot, such as arithmetic, but would repeat the rest.
        *(
            list(_use_differences(first, second, _named(first), _named(second)))
            or _use_differences(first, second, _numbers(first), _numbers(second))
        ),
        *date_differences(first, second),
        *cited_page_differences(first, second),
        # With a record, the author has said that the translation is whole.
        *(() if is_recorded else list_differences(first, second)),
    ]
    if differences:
        remedy = "Nothing was written. Make the two languages agree, or build one with --lang."
        raise BuildError("\n".join([*differences, remedy]))


def _section_differences(first: Page, second: Page) -> Iterator[str]:
    def described(page: Page, section: Section | None) -> tuple[Place, str]:
        if section is None:
            return page.lines[-1].place, "no further section"
        heading = f"{'#' * section.level} {section.title} {{#{section.id}}}"
        return section.place, f"the section `{heading}`"

    for one, other in zip_longest(first.edition.sections, second.edition.sections):
        if not one or not other or (one.id, one.level) != (other.id, other.level):
            (here, this), (there, that) = described(first, one), described(second, other)
            yield f"{here}: here is {this}, but {there} has {that}."
            return  # all later sections would differ for the same reason


def _claim_differences(first: Page, second: Page) -> Iterator[str]:
    ones, others = ({c.name: c for c in reversed(p.claims)} for p in (first, second))
    verdicts = first.edition.verdicts, second.edition.verdicts
    for name, one in reversed(ones.items()):
        if other := others.get(name):
            here, there = one.place, other.place
            if one.meaning != other.meaning:
                yield (
                    f'{here}: the claim "{name}" has the condition `{one.condition}`, '
                    f"but at {there} it has `{other.condition}`."
                )
            elif verdicts[0].get(name) != verdicts[1].get(name):
                yield f'{here}: the claim "{name}" has another verdict here than at {there}.'


def _table_differences(first: Page, second: Page) -> Iterator[str]:
    """Only a function can give each language a table of its own."""
    for name, numbers in first.table_numbers.items():
        other = second.table_numbers.get(name)
        if other and callable(first.handout.tables.get(name)) and not numbers.agree_with(other):
            yield (
                f'{numbers.place}: the table "{name}" has other numbers in each '
                "language. Its function runs once for each, so draw any random numbers outside it."
            )


def _use_differences(
    first: Page, second: Page, ones: list[Uses], others: list[Uses]
) -> Iterator[str]:
    for there, used, also in ((second, ones, others), (first, others, ones)):
        for section, uses, same in zip(there.section_places, used, also, strict=True):
            for what, place in uses.items():
                if what not in same:
                    yield (
                        f"{place}: {shortened(what, 200)} is used here, but not in "
                        f"the same section at {section}."
                    )


def _named(page: Page) -> list[Uses]:
    claims = [(f'the claim "{claim.name}"', claim.place) for claim in page.claims]
    return by_section(page, [*claims, *page.uses])


def _numbers(page: Page) -> list[Uses]:
    uses = [
        (f"the number {printed.number:.12g}", line.place)
        for line in page.lines
        for printed in page.slots.numbers(line.text)
    ]
    return by_section(page, uses)
