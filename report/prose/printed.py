"""What a finished page prints: its values as they are shown, and its claims."""

from collections.abc import Iterator
from decimal import Decimal

from report.language.numbers import Printed
from report.language.rounding import decimals_of
from report.prose.jinja.claims import verdicts
from report.prose.maths.tex import PHANTOM, VALUE, without_groups
from report.prose.page import Line, Page
from report.prose.slots import SLOT, Formula


def record_what_is_printed(page: Page) -> None:
    edition = page.edition
    claims = (page.claims[index] for line in page.lines for index in line.claims)
    edition.printed_verdicts = verdicts(claims)
    edition.printed_values = _printed_values(page)


def _printed_values(page: Page) -> dict[str, Decimal | str]:
    """Return, by path, the values that the page prints, with only the digits that it prints.

    One that is only used in an expression may be an answer, and so may a value's further digits.
    """
    values: dict[str, Decimal | str] = {}
    for index in (index for line in page.lines for index in printed_slots(page, line)):
        if path := page.slots.paths.get(index):
            shown = as_shown(page.slots[index])
            values[path] = max(values.get(path, shown), shown, key=_precision)
    return values


def printed_slots(page: Page, line: Line) -> Iterator[int]:
    """Yield the indexes of the slots whose content a reader can see in a line."""
    for index in map(int, SLOT.findall(line.text)):
        yield index
        if isinstance(formula := page.slots[index], Formula):
            yield from map(int, SLOT.findall(with_visible_values(formula)))


def with_visible_values(formula: Formula) -> str:
    """Return the formula's TeX with its values' slots, less what is drawn as a blank."""
    tex = formula.tex
    for value in formula.values:
        tex = tex.replace(VALUE, value, 1)
    return without_groups(PHANTOM, tex).tex


def as_shown(text: object) -> Decimal | str:
    """Return a number with the digits that are printed of it, or else the text."""
    if isinstance(text, Printed) and text.rounded is not None:
        return text.rounded
    return str(text)


def _precision(shown: Decimal | str) -> float:
    return decimals_of(shown) if isinstance(shown, Decimal) else float("-inf")
