"""How each answer varies over the class, which the key's front page shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from report.output.answers import Kind, kind_of
from report.output.build import Built
from report.output.plan import Sheet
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
    by_name = defaultdict(list)
    for sheet in sheets:
        editions = sheet.editions_for(key=True)
        edition = next((own for own in editions if own.language == language), editions[0])
        for exercise in edition.exercises:
            for answer in exercise.answers:
                if not answer.is_open:
                    by_name[exercise.name, answer.part].append(answer)
    numbers = [number for own in by_name.values() for number in {one.number for one in own}]
    if len(numbers) == len(set(numbers)) == len(by_name):
        return [_range(answers[0].number, answers) for answers in by_name.values()]
    # The questions are drawn from a pool, so a number means another one on each sheet.
    return [_range(f"{name} {part}".strip(), own) for (name, part), own in by_name.items()]


def unequal_totals(sheets: Mapping[Sheet, Built]) -> Iterator[str]:
    """Yield a warning for each exam that is out of more points on one sheet than on another."""
    totals = defaultdict[str, dict[Fraction, str]](dict)  # of each handout, with a variant for each
    for sheet, built in sheets.items():
        if (points := built.editions[0].points) is not None:
            totals[sheet.handout].setdefault(points, sheet.variant)
    for handout, variants in totals.items():
        least, most = min(variants), max(variants)
        if least != most:
            yield (
                f"{handout or 'the exam'} is out of {float(least):g} points in variant "
                f"{variants[least]}, but of {float(most):g} in {variants[most]}. Draw questions "
                "that are worth the same."
            )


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
