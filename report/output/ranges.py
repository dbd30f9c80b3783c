"""How each answer varies over the class, which the key's front page shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from report.output.answers import Kind, kind_of
from report.output.build import Built
from report.render.exercise import Answer

_MOST_TEXTS = 8


class AnswerRange(NamedTuple):
    """A number has its least, middle and greatest; choices and text have counts."""

    number: str
    different: int  # how many answers print differently
    spread: Sequence[str] = ()
    counts: Sequence[tuple[str, int]] = ()
    is_cut: bool = False  # whether rarer texts were left out


def answer_ranges(sheets: Iterable[Built], language: str) -> list[AnswerRange]:
    """Return the range of each of a handout's answers, as that language's key prints them."""
    by_number = defaultdict(list)
    for sheet in sheets:
        editions = sheet.editions_for(key=True)
        edition = next((own for own in editions if own.language == language), editions[0])
        for exercise in edition.exercises:
            for answer in exercise.answers:
                if not answer.is_open:
                    by_number[answer.number].append(answer)
    return [_range(number, answers) for number, answers in by_number.items()]


def _range(number: str, answers: Sequence[Answer]) -> AnswerRange:
    texts, kinds = Counter(answer.shown for answer in answers), set(map(kind_of, answers))
    if kinds <= {Kind.NUMBER, Kind.PERCENT}:
        ordered = sorted(answers, key=lambda answer: answer.value)
        spread = (ordered[0], ordered[(len(ordered) - 1) // 2], ordered[-1])
        return AnswerRange(number, len(texts), spread=[answer.shown for answer in spread])
    if kinds == {Kind.CHOICES}:
        right = Counter[str]()
        for answer in answers:
            right.update({f"({own.letter})": int(own.is_right) for own in answer.choices})
        return AnswerRange(number, len(texts), counts=list(right.items()))
    commonest = texts.most_common(_MOST_TEXTS)
    return AnswerRange(number, len(texts), counts=commonest, is_cut=len(texts) > _MOST_TEXTS)
