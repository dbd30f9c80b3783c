"""An exercise as a record, of which `answers.csv`, the marks and the Moodle file are views."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple


class Choice(NamedTuple):
    letter: str  # as on this variant's sheet
    is_right: bool


@dataclass(frozen=True)
class Answer:
    """One thing that earns points: a number, a text, the right choices, or work to be read."""

    part: str  # such as `a` or `a.2`; empty for an exercise's only answer, if no part holds it
    number: str  # with its exercise's, such as `1a`
    value: int | float | str  # unrounded; for choices, the right letters, such as `a,c`
    shown: str  # as this language's key prints it
    tolerance: Decimal | None = None  # of a number alone: how far from `value` is still right
    points: Fraction | None = None  # None on a sheet that has no points
    choices: tuple[Choice, ...] = ()  # in the sheet's order
    list_index: int = 0  # which of its exercise's lists those are, counted down the sheet
    rounded: Decimal | None = None  # the number that `shown` stands for, if it is no bound

    @property
    def is_open(self) -> bool:
        """Whether it has points and no value, so that only the lecturer can mark it."""
        return self.value == ""

    @property
    def is_percentage(self) -> bool:
        """Whether it is shown as one. Its value and its tolerance are then shares."""
        return not isinstance(self.value, str) and "%" in self.shown


@dataclass(frozen=True)
class Exercise:
    """The students' edition has these too, without their answers."""

    name: str  # or else its number
    number: str  # as on the sheet
    anchor: str  # the id of its box in the edition's HTML
    points: Fraction | None = None
    parts: tuple[str, ...] = ()  # that its question lists, such as `a` and `a.i`
    answers: tuple[Answer, ...] = ()

    @property
    def unanswered_parts(self) -> list[str]:
        """Return the parts that have no answer. There are none if a list only numbers steps."""
        answered = [answer.part for answer in self.answers]
        if not answered or not all(_any_within([part], self.parts) for part in answered):
            return []
        return [
            part
            for part in self.parts
            if not any(other.startswith(f"{part}.") for other in self.parts)
            and not _any_within(answered, [part])
            and not _any_within([part], answered)
        ]

    def open_answer(self, part: str) -> Answer:
        return Answer(part, answer_number(self.number, part), "", "")

    def in_order(self, answers: Iterable[Answer]) -> tuple[Answer, ...]:
        """Return answers in the order of the parts that they belong to."""
        places = {part: place for place, part in enumerate(self.parts)}

        def place(answer: Answer) -> int:
            part = answer.part
            while part and part not in places:
                part = part.rpartition(".")[0]
            return places.get(part, len(places))

        return tuple(sorted(answers, key=place))


def answer_number(exercise_number: str, part: str) -> str:
    """Return what the sheet calls an answer, such as `1a`, or `1.2` for a part that is a number."""
    return f"{exercise_number}.{part}" if part[:1].isdigit() else exercise_number + part


def _any_within(parts: Sequence[str], wholes: Sequence[str]) -> bool:
    return any(f"{part}.".startswith(f"{whole}.") for part in parts for whole in wholes)
