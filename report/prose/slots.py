"""Values stay out of the Markdown.

Each leaves a numbered slot, which is filled after the Markdown has been parsed, so that nothing
in a value can be taken for markup.
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from markupsafe import Markup

from report.language.numbers import Printed
from report.support.places import Place

# Unicode's noncharacters, which are set aside for a program's internal use.
RESERVED = re.compile("[\ufdd0-\ufdef]")
SLOT_START, SLOT_END = "\ufdd0", "\ufdd1"
SLOT = re.compile(f"{SLOT_START}([0-9]+){SLOT_END}")
LINE_MARK = re.compile("\ufdd2([0-9]+)\ufdd3")
CLAIM_MARK = re.compile("\ufdd6([0-9]+)\ufdd6")
FORMULA_MARK = re.compile("\ufddd([0-9]+)\ufddd")
ALT_MARK = "\ufdd4"  # parts a caption from its alt text
BRACE_MARK = "\ufdd7"  # follows a brace that Jinja must not see
BLOCK_MARK = "\ufdd8"  # stands on each side of what needs lines of its own
CODE_MARK = "\ufdda"  # ends each line of a block of code
BAR_MARK = "\ufddb"  # stands for a bar in a code span, which must not part a table's cells
BREAK_MARK = "\ufddc"  # ends a line that a cell made, which stays in the cell's list item or quote


def formula_mark(index: int) -> str:
    return f"\ufddd{index}\ufddd"


def claim_mark(index: int) -> str:
    return f"\ufdd6{index}\ufdd6"


@dataclass(frozen=True)
class Reference:
    """A cross-reference. It waits for its number, and so must the suffixes on it."""

    name: str
    cases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Exhibit:
    """A table, figure or listing. One without a name has no number."""

    kind: str
    name: str
    parts: tuple[Any, ...] | None = None  # by default, what the handout has under that name


@dataclass(frozen=True)
class Formula:
    source: str  # as typed, for where it turns out to stand in code
    tex: str  # with the macros that it uses, and a NUL for each value
    place: Place
    display: bool
    name: str = ""
    values: tuple[str, ...] = ()  # as slots


class GivenAnswer(NamedTuple):
    """What an `{% answer %}` says."""

    value: int | float | str  # unrounded
    tolerance: Decimal | None
    points: Fraction | None


Content = str | Reference | Exhibit | Formula


class Slots(list[Content]):
    def __init__(self) -> None:
        super().__init__()
        self.paths: dict[int, str] = {}  # of the slots that show a value as it is
        self.answers: dict[int, GivenAnswer] = {}
        self.places: list[Place] = []  # that the line marks stand for

    def hold(self, content: Content) -> str:
        self.append(content)
        return f"{SLOT_START}{len(self) - 1}{SLOT_END}"

    def line_mark(self, place: Place) -> str:
        """Return a mark by which a line of Markdown knows where it came from."""
        self.places.append(place)
        return f"\ufdd2{len(self.places) - 1}\ufdd3"

    def indexes(self, text: str) -> list[int]:
        """Of the slots in a text, and of those in its formulas."""
        found = []
        for index in map(int, SLOT.findall(text)):
            found += [index, *self.indexes("".join(getattr(self[index], "values", ())))]
        return found

    def as_typed(self, text: str) -> str:
        """Return the text with each formula's source and each value in the place of its slot."""

        def typed(slot: re.Match[str]) -> str:
            content = self[int(slot[1])]
            if isinstance(content, Formula):
                return content.source + self.as_typed("".join(content.values))
            return str(content)

        return SLOT.sub(typed, text)

    def numbers(self, text: str) -> list[Printed]:
        contents = (self[index] for index in self.indexes(text))
        return [c for c in contents if isinstance(c, Printed) and c.number is not None]

    def resolved(self, value: Any) -> Any:
        """A macro's result as the text that it shows, for an operation that must see that."""
        if type(value) in (list, tuple):
            return type(value)(map(self.resolved, value))
        if not isinstance(value, Markup):
            return value
        text = CLAIM_MARK.sub("", LINE_MARK.sub("", str(value))).replace(BRACE_MARK, "")
        if not SLOT.search(text):
            return Markup(text)
        contents = [self[index] for index in self.indexes(text)]
        if re.search(r"[*_`\[]", text) or not all(isinstance(c, str) for c in contents):
            raise ValueError(
                "a macro's result that holds markup can only be shown. "
                "Put the filter or the comparison inside the macro"
            )
        if SLOT.fullmatch(text.strip()):
            return contents[0]
        return SLOT.sub(lambda slot: str(self[int(slot[1])]), text)
