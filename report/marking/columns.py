"""Which column of the responses holds which answer, and which the sheet's code."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from report.handout.roster.table import Row
from report.language.letters import folded
from report.language.words import plain_words
from report.marking.key import Exam, numbers_of
from report.output.answers import Kind
from report.support.errors import InputError
from report.support.text import quoted

# `1a`, `Soru 1 (a)`, `2. soru`, or a number that opens the question: `1a) Find the mean.`
_NUMBERED = re.compile(
    r"""
    (?: (?:soru|question|al[ıi]şt[ıi]rma|exercise|problem|cevap|yan[ıi]t|answer|[sq]) [ .:#]* )?
    (?P<exercise> (?:[a-z]\.)? [0-9]{1,4} (?:[.,][0-9]{1,3})* (?![0-9]) )
    (?: \.?[ ]?soru\b )?
    (?P<part>
        (?: [ ._-]* [(\[]? (?:[a-zçğıöşü]|[ivx]{2,4}) [)\]]? (?![^\W\d]) | [._-][0-9]{1,3} )*
    )
    (?: [ .:)]* | [.:)] [ ].* | (?:(?<=[)\]])|(?<=[0-9][a-z])) [ ].* | [ ] [-–(] .* )
    """,
    re.VERBOSE | re.DOTALL,
)
# What a quiz of Google Forms adds beside each question.
_OF_A_QUIZ = re.compile(r"\[(?:score|feedback|puan|geri ?bildirim)\]$")
_CODE = re.compile(
    r"(?:(?:your |the )?(?:sheet|sheet s|exam|variant) |(?:nusha|sinav|kagit) )?"
    r"(?:code|kod|kodu|kodunuz)"
)
_LONGEST_LABEL = 60  # of a heading's start, in which its number must lie


@dataclass
class Columns:
    answers: dict[str, int] = field(default_factory=dict)  # by the key's number
    code: int | None = None
    mistakes: list[str] = field(default_factory=list)


def answer_labels(header: Row) -> dict[int, str]:
    """Return the number that each column's heading has, if any, spelt as `_label` does."""
    labels = {}
    for column, cell in enumerate(header.cells):
        heading = " ".join(folded(cell, "en").removeprefix("'").split())
        found = _NUMBERED.fullmatch(heading[:_LONGEST_LABEL])
        if found and column != header.column and not _OF_A_QUIZ.search(heading):
            labels[column] = _label(found["exercise"] + found["part"])
    return labels


def _label(number: str) -> str:
    """Return one spelling for `1a.i`, `1 (A) (i)` and `1ai`, in which `1.1` is not `11`."""
    dotted = re.sub(r"(?<=[0-9])[\W_]+(?=[0-9])", "\0", folded(number, "en"))
    return re.sub(r"[^\w\0]|_", "", dotted).replace("\0", ".")


def chosen_handout(exams: Mapping[str, Exam], header: Row, key: Path) -> str:
    """Return the handout that the responses answer: the only one that has all their columns."""
    labels = set(answer_labels(header).values())
    fitting = [name for name, exam in exams.items() if labels <= set(map(_label, numbers_of(exam)))]
    if len(exams) == 1 or len(fitting) == 1:
        return next(iter(fitting or exams))
    options = " or ".join(f"--key {key / name}" for name in fitting or exams)
    raise InputError(
        f"{header.place}: the key is a course's, and these columns do not tell which of its "
        f"handouts they answer. Write {options}."
    )


def find_columns(header: Row, exam: Exam) -> Columns:
    """Match the headings with the key's numbers, and note the missing, doubled and unknown."""
    numbers = numbers_of(exam)
    by_label = defaultdict(list)
    for column, label in answer_labels(header).items():
        by_label[label].append(column)
    found = Columns()

    def note(mistake: str) -> None:
        found.mistakes.append(f"{header.place}: {mistake}")

    def headings(columns: list[int]) -> str:
        return " and ".join(quoted(header.cells[column]) for column in columns)

    for number in numbers:
        columns = by_label.pop(_label(number), [])
        if len(columns) > 1:
            note(f"the columns {headings(columns)} each answer {number}. Keep one.")
        elif columns:
            found.answers[number] = columns[0]
        elif not _is_open(number, exam):  # which may have been answered on paper
            note(f"no column answers {number}. Write {number} above its responses.")
    for columns in by_label.values():
        note(
            f"the key has no answer for the column {headings(columns)}. It has "
            f"{', '.join(numbers)}. Rename the column, or delete it."
        )
    codes = [n for n, cell in enumerate(header.cells) if _heads_codes(cell)]
    if len(codes) > 1:
        note(f"the columns {headings(codes)} may each hold the sheet's code. Keep one.")
    found.code = codes[0] if len(codes) == 1 else None
    return found


def _is_open(number: str, exam: Exam) -> bool:
    answers = (sheet.answers[number] for sheet in exam.values() if number in sheet.answers)
    return all(answer.kind == Kind.OPEN for answer in answers)


def _heads_codes(cell: str) -> bool:
    # A form's question may end in a hint, as in `Kod (6 harf)`.
    return bool(_CODE.fullmatch(plain_words(cell.partition("(")[0])))
