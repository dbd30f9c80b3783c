"""A roster's names and languages. Only a print run reads them, and so only it can stop at them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from report.handout.roster.students import read_student_rows
from report.handout.roster.table import Row, Table
from report.language.words import plain_words
from report.support.errors import InputError
from report.support.text import quoted

MAX_NAME_LENGTH = 200

# The headings of columns, as `plain_words` gives them.
_WHOSE = r"(?:(?:student|student s|students|ogrenci|ogrencinin|ogr) ?)?"
_GIVEN = r"(?:ad|adi|adiniz|isim|ismi|(?:first|given|fore) ?names?)"
_FAMILY = r"(?:soy ?(?:ad|adi|adiniz|isim|ismi)|(?:last|family|sur) ?name)"
_AND = r" ?(?:ve |and )?"
_WHOLE_NAME = re.compile(
    rf"{_WHOSE}(?:full ?name|tam ad[i]?|(?:{_GIVEN}|name){_AND}{_FAMILY}"
    rf"|{_FAMILY}{_AND}(?:{_GIVEN}|name))"
)
_NAME = re.compile(rf"{_WHOSE}name")  # the whole of it, unless only a surname stands beside it
_GIVEN_NAME = re.compile(_WHOSE + _GIVEN)
_MIDDLE_NAME = re.compile(rf"{_WHOSE}(?:middle ?names?|ikinci ad[i]?)")
_FAMILY_NAME = re.compile(_WHOSE + _FAMILY)
_STUDENT = re.compile(r"student|ogrenci")
_LANGUAGE = re.compile(r"lang|(?:exam )?language|dil|(?:sinav )?dili")

_LANGUAGE_NAMES = {
    "tr": re.compile(r"tr(?: [a-z]{2})?|tur|turkce|turkish"),
    "en": re.compile(r"en(?: [a-z]{2})?|eng|ing|english|ingilizce"),
}


class Student(NamedTuple):
    id: str
    name: str = ""
    language: str = ""  # empty where the roster gives none


def read_students(path: Path) -> list[Student]:
    """Return a roster's students, in its order. One error names each row that cannot be printed."""
    table = read_student_rows(path)
    columns, language_column = _name_columns(table), _column(table.header, _LANGUAGE)
    students, mistakes = [], []
    if not columns and any("\ufffd" in cell for cell in table.header.cells):
        mistakes.append(
            f"{table.header.place}: the header has lost letters, and may head the names. "
            "Save the file as CSV UTF-8."
        )
    for row in table.below:
        name = " ".join(filter(None, (_cell(row, column) for column in columns)))
        language = _cell(row, language_column)
        mistakes += [f"{row.place}: {mistake}" for mistake in _mistakes(name, language)]
        students.append(Student(row.id, name, _language_code(language)))
    if mistakes:
        raise InputError("\n".join(mistakes))
    return students


def _name_columns(table: Table) -> Sequence[int]:
    """Return the columns that together hold a name, in the order in which it is read."""
    header = table.header
    if (whole := _column(header, _WHOLE_NAME)) is not None:
        return [whole]
    name, given = _column(header, _NAME), _column(header, _GIVEN_NAME)
    middle, family = _column(header, _MIDDLE_NAME), _column(header, _FAMILY_NAME)
    if name is not None:
        has_surnames = all(
            set(_cell(row, family).split()) <= set(_cell(row, name).replace(",", " ").split())
            for row in table.below
        )
        if has_surnames:
            return [name]
    first = name if given is None else given
    if first is None and family is None:
        first = _column(header, _STUDENT)
    return [column for column in (first, middle, family) if column is not None]


def _column(header: Row, heading: re.Pattern[str]) -> int | None:
    found = [n for n, cell in enumerate(header.cells) if heading.fullmatch(plain_words(cell))]
    if len(found) > 1:
        first, second = (quoted(header.cells[column]) for column in found[:2])
        raise InputError(
            f"{header.place}: the columns {first} and {second} say the same of a student, and "
            "either may be the one to print. Delete or rename the other."
        )
    return found[0] if found else None


def _cell(row: Row, column: int | None) -> str:
    """Return a cell's text on one line."""
    return unicodedata.normalize("NFC", " ".join(row.cell(column).split()))


def _language_code(typed: str) -> str:
    words = plain_words(typed)
    return next((code for code, names in _LANGUAGE_NAMES.items() if names.fullmatch(words)), "")


def _mistakes(name: str, language: str) -> Iterator[str]:
    if len(name) > MAX_NAME_LENGTH:
        yield f"the name is longer than the limit of {MAX_NAME_LENGTH} letters. Shorten it."
    elif _is_damaged(name):
        yield (
            f"the name {quoted(name)} has lost letters to a wrong encoding. "
            "Type it again, and save the file as CSV UTF-8."
        )
    if language and not _language_code(language):
        yield f"the language {quoted(language)} is unknown. Write tr or en, or leave it empty."


def _is_damaged(name: str) -> bool:
    """Whether a spreadsheet wrote `?` for a letter that it lacked, or misread the bytes of one."""
    if "?" in name or "\ufffd" in name:
        return True
    for encoding in ("cp1252", "cp1254"):
        try:
            meant = name.encode(encoding).decode("utf-8")
        except UnicodeError:
            continue
        # `Ç’` is valid UTF-8 by chance, but gives no letter that a Western code page has.
        if any("\u00c0" <= letter <= "\u017f" for letter in set(meant) - set(name)):
            return True
    return False
