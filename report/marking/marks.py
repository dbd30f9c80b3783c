"""A class's marks: the files that hold them, and what is printed of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from report.marking.judging import Doubt, Verdict, judge
from report.marking.key import KeyAnswer, numbers_of
from report.marking.responses import Responses, Submission
from report.output.spreadsheets import Rows, Value, csv_bytes, xlsx_bytes
from report.support.text import quoted, visible

MARKS, MARKS_WORKBOOK = "marks.csv", "marks.xlsx"


class Mark(NamedTuple):
    student: str
    number: str
    response: str
    key: KeyAnswer | None  # None if this student's sheet has no such number
    verdict: Verdict | Doubt

    @property
    def points(self) -> Fraction | None:
        """Return what the response earns, or None if that is left to the lecturer."""
        if isinstance(self.verdict, Doubt):
            return None
        return self.key.points if self.key and self.verdict == Verdict.RIGHT else Fraction(0)

    @property
    def shown(self) -> str:
        return self.key.shown[0] if self.key and self.key.shown else ""


class Marks:
    def __init__(self, responses: Responses) -> None:
        self._handout, self._absent = responses.handout, responses.absent
        self._numbers = numbers_of(responses.exam)
        self._by_student = {
            submission.id: [_mark(submission, number) for number in self._numbers]
            for submission in responses.submissions
        }
        self._all = [mark for marks in self._by_student.values() for mark in marks]
        self._left = [mark for mark in self._all if mark.points is None]

    def files(self) -> dict[str, bytes]:
        table: list[Sequence[Value]] = [["id", *self._numbers, "total"]]
        for student, marks in self._by_student.items():
            table.append([student, *(mark.points for mark in marks), _total(marks)])
        sheets: dict[str, Rows] = {"marks": table}
        if self._left:
            header = ["id", "number", "response", "key", "out of", "why"]
            sheets["left to mark"] = [header, *map(_left_row, self._left)]
        if self._absent:
            sheets["sent nothing"] = [["id"], *([student] for student in self._absent)]
        return {MARKS: csv_bytes(table), MARKS_WORKBOOK: xlsx_bytes(sheets)}

    def summary(self) -> Iterator[str]:
        """Yield the lines that say how many got each answer right, and who is not yet marked."""
        students = (
            "1 student" if len(self._by_student) == 1 else f"{len(self._by_student)} students"
        )
        yield f"Marked {self._handout} for {students}." if self._handout else f"Marked {students}."
        width = max(map(len, self._numbers))
        for column, number in enumerate(self._numbers):
            marks = [marks[column] for marks in self._by_student.values()]
            yield f"  {number:{width}}  {_counts([mark for mark in marks if mark.key])}"
        if self._left:
            yield f"Left for you to mark, with these students' totals ({len(self._left)}):"
            yield from (f"  {_left_line(mark)}" for mark in self._left)
        if any(mark.verdict == Doubt.TWO_READINGS for mark in self._left):
            yield "To settle a 1.234, write 1234 or 1.2340 in the responses, and mark again."
        if self._absent:
            yield f"Sent nothing ({len(self._absent)}): {', '.join(self._absent)}"


def _mark(submission: Submission, number: str) -> Mark:
    key, response = submission.sheet.answers.get(number), submission.responses.get(number)
    verdict: Verdict | Doubt
    if key is None:
        verdict = Doubt.NOT_ASKED if response else Verdict.BLANK
    else:
        verdict = Doubt.OPEN if response is None else judge(response, key)
    return Mark(submission.id, number, response or "", key, verdict)


def _total(marks: Sequence[Mark]) -> Fraction | None:
    points = [mark.points for mark in marks if mark.points is not None]
    return sum(points, Fraction(0)) if len(points) == len(marks) else None


def _counts(marks: Sequence[Mark]) -> str:
    verdicts = Counter(mark.verdict for mark in marks)
    others = {
        "wrong": verdicts[Verdict.WRONG],
        "blank": verdicts[Verdict.BLANK],
        "left for you": sum(mark.points is None for mark in marks),
    }
    right = f"{verdicts[Verdict.RIGHT]} of {len(marks)} right"
    return ", ".join([right, *(f"{count} {name}" for name, count in others.items() if count)])


def _left_row(mark: Mark) -> list[Value]:
    most = mark.key.points if mark.key else None
    return [mark.student, mark.number, mark.response, mark.shown, most, f"It {mark.verdict.value}."]


def _left_line(mark: Mark) -> str:
    response = quoted(mark.response) if mark.response else "the answer"
    key = f". The key has {quoted(mark.shown)}" if mark.shown else ""
    return f"{visible(mark.student)}, {mark.number}: {response} {mark.verdict.value}{key}."
