"""Reading the responses, and finding each student's sheet. One error names all that is wrong."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from report.handout.roster.table import Row, Table, only_table, read_tables
from report.marking.columns import Columns, answer_labels, chosen_handout, find_columns
from report.marking.key import Exam, KeySheet, read_key
from report.support.errors import InputError
from report.support.text import quoted

MAX_RESPONSES_BYTES = 20_000_000


class Submission(NamedTuple):
    id: str  # as the key has it
    sheet: KeySheet
    responses: Mapping[str, str]  # by number. An open answer may have no column


@dataclass
class Responses:
    handout: str  # empty unless the key is a course's
    exam: Exam
    submissions: list[Submission]
    warnings: list[str]

    @property
    def absent(self) -> list[str]:
        """Return the key's students who sent nothing."""
        sent = {submission.id for submission in self.submissions}
        return [student for student in self.exam if student and student not in sent]


def read_responses(path: Path, key: Path) -> Responses:
    exams = read_key(key)
    tables = read_tables(path, MAX_RESPONSES_BYTES)
    # Another sheet may be the roster.
    with_answers = {name: table for name, table in tables.items() if answer_labels(table.header)}
    table = only_table(with_answers or tables, path)
    handout = chosen_handout(exams, table.header, key)
    exam = exams[handout]
    columns = find_columns(table.header, exam)
    rows = [row for row in table.below if _is_submission(row, table, columns)]
    ids = _Ids(exam, rows)

    found = Responses(handout, exam, [], [])
    mistakes = [*columns.mistakes, *_students_above(table, exam)]
    first_rows: dict[str, Row] = {}
    for row in rows:
        try:
            _require_aligned(row, table)
            student = ids.student_of(row)
            first = first_rows.setdefault(student.casefold(), row)
            if first is not row:
                raise ValueError(
                    f"the id {quoted(row.id)} is on line {first.place.line} too. "
                    "Keep the row that counts."
                )
            sheet = exam.get(student) or exam[""]
            _require_code(row, columns, sheet)
        except ValueError as mistake:
            mistakes.append(f"{row.place}: {mistake}")
            continue
        responses = {number: row.cell(column) for number, column in columns.answers.items()}
        found.submissions.append(Submission(student, sheet, responses))
        if len(student) > len(row.id) and student.isdigit():
            found.warnings.append(f"{row.place}: the id {row.id} is {student}, less its zeros.")
        if sheet.code and columns.code is not None and not row.cell(columns.code):
            found.warnings.append(f"{row.place}: {student} gave no code, so none was checked.")
    if not rows:
        mistakes.append(f"{path}: there are no responses below the header.")
    if mistakes:
        raise InputError("\n".join([*mistakes, "Nothing was marked."]))
    return found


def _is_submission(row: Row, table: Table, columns: Columns) -> bool:
    """Whether a row is more than a timestamp, or than the header once more."""
    if row.filled == table.header.filled:
        return False
    return bool(row.id) or any(row.cell(column) for column in columns.answers.values())


def _students_above(table: Table, exam: Exam) -> Iterator[str]:
    """Yield a mistake for each student above the header, as sorting the whole sheet leaves them."""
    width = min(len(table.header.filled), 3)
    for row in table.above:
        if row.id and (row.id in exam or row.id.isdigit()) and len(row.filled) >= width:
            yield (
                f"{row.place}: {quoted(row.id)} may be a student's id, or part of a title. Move "
                f"the row below the header on line {table.header.place.line}, or delete it."
            )


def _require_aligned(row: Row, table: Table) -> None:
    """Stop where `65,4` or `a;c` without quotes may have moved the later responses to the right."""
    headings = table.header.cells
    last = max(column for column, heading in enumerate(headings) if heading)
    may_be_cut = len(row.cells) > len(headings) and any(
        re.fullmatch(r".*[0-9],[0-9]+%?|[a-z][,;][a-z]", table.separator.join(pair), re.I)
        for pair in pairwise(row.others)
    )
    if any(row.cells[last + 1 :]) or (table.separator and may_be_cut):
        raise ValueError(
            "the row has more cells than the header, so its responses may have moved. Put one "
            'such as "65,4" or "a;c" in double quotes, or give the last column a heading.'
        )


def _require_code(row: Row, columns: Columns, sheet: KeySheet) -> None:
    code = row.cell(columns.code)
    if code and "".join(code.split()).upper() != sheet.code:
        own = f"the code {sheet.code}" if sheet.code else "no code, since it has no variants"
        raise ValueError(
            f"{quoted(row.id)} gave the code {quoted(code)}, but the key has {own}. Check the "
            "student's sheet: either the code is mistyped, or this key does not fit it."
        )


class _Ids:
    """Finds the key's id for a row's, which may be in another case or have lost its zeros."""

    def __init__(self, exam: Exam, rows: Sequence[Row]) -> None:
        self._takes_any = "" in exam
        self._by_folded = {student.casefold(): student for student in exam}
        self._by_number = defaultdict(list)
        for student in filter(str.isdigit, exam):
            self._by_number[student.lstrip("0")].append(student)
        self._has_kept_zeros = any(re.fullmatch("0[0-9]+", row.id) for row in rows)

    def student_of(self, row: Row) -> str:
        if not row.id:
            raise ValueError("the id is empty. Fill it in, or delete the row.")
        if self._takes_any:
            return str(row.id)
        same = self._by_folded.get(row.id.casefold())
        # A file that has kept some zeros was not stripped of these by a spreadsheet.
        may_have_lost_zeros = not (self._has_kept_zeros or row.is_kept_as_text)
        namesakes = self._by_number.get(row.id, []) if may_have_lost_zeros else []
        if len(namesakes) > 1:
            raise ValueError(
                f"the id {quoted(row.id)} may be {' or '.join(namesakes)}, since a spreadsheet "
                "drops leading zeros. Write it in full, with an apostrophe in front."
            )
        if student := same or next(iter(namesakes), None):
            return student
        raise ValueError(
            f"the key has no sheet for the id {quoted(row.id)}. Correct it, or delete the row."
        )
