"""What ties a key to its sheets: each sheet's code, and `answers.csv` with its `.xlsx`."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from report.handout.roster.workbook import read_workbook
from report.handout.variants import Variant
from report.output.spreadsheets import Rows, csv_bytes, xlsx_bytes
from report.render.edition import Edition
from report.render.exercise import Answer
from report.support.errors import InputError

ANSWERS, ANSWERS_WORKBOOK = "answers.csv", "answers.xlsx"
ANSWER_FILES = (ANSWERS, ANSWERS_WORKBOOK)
MAX_ANSWERS_BYTES = 200_000_000

# Letters alone, so that no spreadsheet takes a code for a number or a date. With no vowel they
# spell no word.
_CODE_LETTERS = "BCDFGHJKLMNPRSTVXZ"
_CODE_LENGTH = 6
_HEADER = re.compile(rb"\W*variant\W*exercise\W*answer")


class Kind(StrEnum):
    NUMBER = "number"
    PERCENT = "percent"  # whose answer and tolerance are shares
    TEXT = "text"
    CHOICES = "choices"
    OPEN = "open"  # only the lecturer can mark it


class AnswerRow(NamedTuple):
    variant: str
    exercise: str  # in a course, after its handout's name and a slash
    answer: int | float | str
    part: str = ""
    number: str = ""
    shown: str = ""
    tolerance: Decimal | None = None
    points: Fraction = Fraction(1)
    code: str = ""
    kind: str = Kind.TEXT  # that of choices goes on to all their letters: `choices a,b,c`
    shown_other: str = ""  # in the second language


def sheet_code(variant: Variant, students: Edition) -> str:
    """Return a short fingerprint of a variant's seed and of what was computed for its sheet.

    The answers are no part of it, so it tells nothing of them, and a mended solution keeps it.
    """
    drawings = (figure.drawing for figure in students.figures)
    plots = sorted(drawing.plotted.digest() for drawing in drawings if drawing and drawing.plotted)
    contents = ascii([variant.seed, students.contents_digest, plots])
    digest = hashlib.sha256(contents.encode()).digest()
    return "".join(_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest[:_CODE_LENGTH])


def kind_of(answer: Answer) -> Kind:
    if answer.choices:
        return Kind.CHOICES
    if answer.is_open:
        return Kind.OPEN
    if isinstance(answer.value, str):
        return Kind.TEXT
    return Kind.PERCENT if answer.is_percentage else Kind.NUMBER


def answer_rows(
    variant: str, prefix: str, code: str, editions: Sequence[Edition]
) -> Iterator[AnswerRow]:
    """Yield a row for each answer of one sheet, from its key's edition in each language."""
    translated = {own.name: own.answers for edition in editions[1:] for own in edition.exercises}
    for exercise in editions[0].exercises if editions else ():
        for answer in exercise.answers:
            other = _counterpart(answer, exercise.answers, translated.get(exercise.name, ()))
            letters = ",".join(choice.letter for choice in answer.choices)
            yield AnswerRow(
                variant=variant,
                exercise=prefix + exercise.name,
                answer=answer.value,
                part=answer.part,
                number=answer.number,
                shown=answer.shown,
                tolerance=answer.tolerance,
                points=Fraction(1) if answer.points is None else answer.points,
                code=code,
                kind=f"{kind_of(answer)} {letters}".strip(),
                shown_other=other.shown if other else "",
            )


def _counterpart(answer: Answer, own: Sequence[Answer], others: Sequence[Answer]) -> Answer | None:
    """Return the same answer in the other language, whose sentence may have another order.

    Its part may differ too, since the Turkish alphabet has (ç) after (c).
    """

    def is_alike(other: Answer) -> bool:
        if kind_of(answer) == Kind.TEXT:
            return kind_of(other) == Kind.TEXT
        return other.value == answer.value

    ours, theirs = list(filter(is_alike, own)), list(filter(is_alike, others))
    by_part = {other.part: other for other in theirs}
    if by_part.keys() == {other.part for other in ours}:
        return by_part[answer.part]
    return theirs[ours.index(answer)] if len(theirs) == len(ours) else None


def answer_files(rows: Iterable[AnswerRow]) -> dict[str, bytes]:
    table: Rows = [AnswerRow._fields, *rows]
    return {ANSWERS: csv_bytes(table), ANSWERS_WORKBOOK: xlsx_bytes({"answers": table})}


def is_answers_file(path: Path) -> bool:
    """Whether this is a key's table of answers, also after a spreadsheet has saved it again."""
    if not path.is_file():
        return False
    if path.name != ANSWERS_WORKBOOK:
        with path.open("rb") as file:
            return bool(_HEADER.match(file.readline(100)))
    try:
        sheets = read_workbook(path, MAX_ANSWERS_BYTES)
    except InputError:  # it is too large to look into, or locked, and so may well be one
        return True
    return any(_HEADER.match(",".join(rows.get(1, ())).encode()) for rows in sheets.values())
