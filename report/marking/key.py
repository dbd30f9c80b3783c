"""Reading a key's `answers.csv`, which must be as the build wrote it."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from report.output.answers import ANSWERS, MAX_ANSWERS_BYTES, AnswerRow, Kind, is_answers_file
from report.output.manifest import FILES_LIST, hash_of, read_hashes
from report.output.spreadsheets import plain_csv_bytes, unguarded
from report.support.errors import InputError
from report.support.reading import read_text
from report.support.text import quoted

# Points are written as floats, from which this gives back 10/3.
_LARGEST_DENOMINATOR = 10**6


class KeyAnswer(NamedTuple):
    kind: Kind
    answer: str  # for choices, the right letters, such as `a,c`
    shown: tuple[str, ...]  # in each language
    tolerance: Fraction | None
    points: Fraction
    letters: frozenset[str] = frozenset()  # of all the choices


@dataclass
class KeySheet:
    code: str
    answers: dict[str, KeyAnswer] = field(default_factory=dict)  # by number, such as `1a`


# One handout's sheets, by id. Without variants there is one, whose id is empty.
Exam = dict[str, KeySheet]


def numbers_of(exam: Exam) -> list[str]:
    """Return the number of each answer that some sheet has, in the sheets' order."""
    return list(dict.fromkeys(number for sheet in exam.values() for number in sheet.answers))


def read_key(folder: Path) -> dict[str, Exam]:
    """Return a key's handouts that have answers, by name. `key/midterm` gives only that one."""
    if folder.name == ANSWERS and folder.is_file():
        folder = folder.parent
    is_handout = not (folder / ANSWERS).is_file() and is_answers_file(folder.parent / ANSWERS)
    path = (folder.parent if is_handout else folder) / ANSWERS
    if not path.is_file():
        raise InputError(
            f"--key {folder}: there is no {ANSWERS} here. Name the folder that "
            "`olcut build --key` wrote."
        )
    exams = _exams(path)
    if not exams:
        raise InputError(
            f"{path}: the key has no answers. Give the solutions {{% answer %}} tags, or the "
            "exercises choices or points, and build it again."
        )
    if not is_handout:
        return exams
    if folder.name not in exams:
        choices = ", ".join(str(folder.parent / name) for name in exams)
        raise InputError(
            f"--key {folder}: the key has no handout {quoted(folder.name)} with answers. "
            f"Name one of these: {choices}."
        )
    return {folder.name: exams[folder.name]}


def _exams(path: Path) -> dict[str, Exam]:
    exams: dict[str, Exam] = {}
    for cells in _rows(path):
        try:
            row = dict(zip(AnswerRow._fields, map(unguarded, cells), strict=True))
            answer = _answer(row)
        except ValueError:
            raise _changed(path) from None
        exam = exams.setdefault(row["exercise"].rpartition("/")[0], {})
        sheet = exam.setdefault(row["variant"], KeySheet(row["code"]))
        if row["number"] in sheet.answers:
            raise InputError(
                f"{path}: two answers of one sheet have the number {quoted(row['number'])}, so "
                "no column can be told to be either's. Number them apart, and build it again."
            )
        sheet.answers[row["number"]] = answer
    return exams


def _rows(path: Path) -> Sequence[Sequence[str]]:
    """Return the rows below the header. Only their quotes, separators and encoding may be new."""
    text = read_text(path, str(path), MAX_ANSWERS_BYTES)
    separator = next((sign for sign in text[:20] if sign in ";\t,"), ",")
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator)
        header, *rows = [cells for cells in reader if cells] or [[]]
    except csv.Error:
        raise _changed(path) from None
    if header[:3] == list(AnswerRow._fields[:3]) and set(header) < set(AnswerRow._fields):
        raise InputError(
            f"{path}: this key is of an earlier olcut, and lacks the columns that marking needs. "
            "Build it again, with the same --seed and --roster or --variants: each student keeps "
            "their numbers."
        )
    listed = path.with_name(FILES_LIST)
    written = read_hashes(listed.read_bytes()).get(ANSWERS) if listed.is_file() else None
    hashes = {hash_of(path.read_bytes()), hash_of(plain_csv_bytes([header, *rows]))}
    if header != list(AnswerRow._fields) or (written and written.isdisjoint(hashes)):
        raise _changed(path)
    return rows


def _answer(row: dict[str, str]) -> KeyAnswer:
    """Return a row's answer. Raise `ValueError` at a number that a spreadsheet has rewritten."""
    name, _, letters = row["kind"].partition(" ")
    kind = Kind(name)
    if kind in (Kind.NUMBER, Kind.PERCENT):
        _exact(row["answer"])
    return KeyAnswer(
        kind=kind,
        answer=row["answer"],
        shown=tuple(filter(None, (row["shown"], row["shown_other"]))),
        tolerance=_exact(row["tolerance"]) if row["tolerance"] else None,
        points=_exact(row["points"]).limit_denominator(_LARGEST_DENOMINATOR),
        letters=frozenset(filter(None, letters.split(","))),
    )


def _exact(text: str) -> Fraction:
    # As Python writes it, where a spreadsheet has `1,5` or rounds to `1.23E+11`.
    if not re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+][0-9]{2,3})?", text):
        raise ValueError(text)
    return Fraction(text)


def _changed(path: Path) -> InputError:
    return InputError(
        f"{path}: this was changed after it was built, perhaps by a spreadsheet that rounded its "
        "numbers. Delete it, and build it again. To change an answer, its tolerance or its points, "
        "edit the source: the sheets keep their codes."
    )
