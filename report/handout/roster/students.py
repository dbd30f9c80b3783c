"""Rosters: the ids of the students who get a sheet.

An id decides a student's numbers, so it is taken as it was typed or not at all. A row is skipped
only where it is surely no student's.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from report.handout.roster.ids import require_sound_ids
from report.handout.roster.table import Row, Table, is_id_heading, only_table, read_tables
from report.handout.variants import MAX_VARIANTS
from report.language.words import plain_words
from report.support.errors import InputError
from report.support.text import quoted

MAX_ROSTER_BYTES = 5_000_000

# The words of a sum, as in `Toplam öğrenci sayısı: 32` or `Sayfa 1 / 2`.
_SUM = re.compile(
    r"(?:(?:genel|ara|sinif|grand|sub|class) ?)?"
    r"(?:toplam|totals?|count|ortalama(?:si)?|average|(?:ogrenci|kayit) sayisi|mevcu[td]u?"
    r"|number of students|points possible|(?:sayfa|page)(?= \d))"
    r"(?: (?:\d+|of|ogrenci|kayit|kisi|sayisi|adet|students?|records?|rows?))*"
)
# Each may be somebody's user name, but not with a capital and below students' numbers.
_FOOTER = re.compile(
    r"sum|mean|median|medyan|imza|signature|tarih|date|hazirlayan|not|notes?"
    r"|ogretim (?:uyesi|elemani|gorevlisi)|instructor"
)


def read_roster(path: Path) -> list[str]:
    """Return the ids in a roster, in its order."""
    return [row.id for row in read_student_rows(path).below]


def read_student_rows(path: Path) -> Table:
    """Return a roster's table, with only the students below its header."""
    table = only_table(read_tables(path, MAX_ROSTER_BYTES), path)
    rows = list(_students(table))
    if not 0 < len(rows) <= MAX_VARIANTS:
        raise InputError(f"{path}: a roster has 1 to {MAX_VARIANTS:,} ids, not {len(rows):,}.")
    _require_none_above(table, rows)
    require_sound_ids(rows)
    _require_no_footer(rows)
    return replace(table, below=rows)


def _students(table: Table) -> Iterator[Row]:
    """Yield the rows below the header, less sums and what each page of a list repeats."""
    titles = {tuple(row.filled) for row in table.above}
    count, are_numbers = 0, True
    for row in table.below:
        if tuple(row.filled) in titles or _repeats_header(row, table) or _is_sum(row, count):
            continue
        is_label = _FOOTER.fullmatch(plain_words(row.id)) and not row.id.islower()
        if is_label and count and are_numbers:
            continue
        table.require_aligned(row)
        count += 1
        are_numbers &= _is_number(row.id)
        yield row


def _repeats_header(row: Row, table: Table) -> bool:
    headings = set(map(plain_words, table.header.first_filled))
    if plain_words(row.id) == plain_words(table.header.id) or is_id_heading(row.id):
        return True
    if headings == set(map(plain_words, row.first_filled)) or any(
        is_id_heading(cell) and len(cell) > len("id") for cell in row.first_filled
    ):
        raise InputError(
            f"{row.place}: this header has the ids in another column than the one on line "
            f"{table.header.place.line}. Give both lists the same columns."
        )
    return False


def _is_sum(row: Row, students_above: int) -> bool:
    """Return whether a row's only words are those of a sum."""
    words = [plain_words(cell) for cell in row.first_filled if re.search(r"[^\W\d]", cell)]
    if not words or (not _SUM.fullmatch(" ".join(words)) and not all(map(_SUM.fullmatch, words))):
        return False
    if not row.id or plain_words(row.id) in words or row.id == str(students_above):
        return True
    raise InputError(
        f"{row.place}: this may be the student {quoted(row.id)}, or a sum. "
        "Delete the row, or write the student's whole name in it."
    )


def _require_no_footer(rows: Sequence[Row]) -> None:
    """Stop at a word among students' numbers, unless its row is filled as a student's is."""
    numbered = [row for row in rows if _is_number(row.id)]
    if len(numbered) < 2 or len(numbered) < len(rows) / 2:
        return
    have_names = all(row.has_name for row in numbered)
    for row in rows:
        is_label = bool(_SUM.fullmatch(plain_words(row.id)))
        is_bare = not row.has_name and (have_names or not row.id.islower())
        if not _has_digit(row.id) and (is_label or is_bare):
            raise InputError(
                f"{row.place}: {quoted(row.id)} may be a student's id, or a note below the list. "
                "Delete the row, or write the student's name in another column."
            )


def _require_none_above(table: Table, rows: Sequence[Row]) -> None:
    """Stop at a student above the header, as sorting the whole sheet leaves them."""
    shapes = {_shape(row.id) for row in rows if _has_digit(row.id)}
    for row in table.above:
        # In a title such as `Şube;1`, a short number follows its label.
        is_labelled = row.id not in row.filled[:1] and len(row.id) < 5
        is_filled = len(row.filled) >= len(rows[0].filled)
        if _shape(row.id) in shapes and is_filled and not is_labelled:
            raise InputError(
                f"{row.place}: {quoted(row.id)} may be a student's id, or part of a title. "
                f"Move the row below the header on line {table.header.place.line}, or delete it."
            )


def _shape(name: str) -> str:
    return re.sub(r"\d", "9", re.sub(r"[^\W\d]", "a", name))


def _is_number(name: str) -> bool:
    """Return whether an id is mostly digits, as `B2105.090012` is and a user name is not."""
    return 2 * sum(character.isdigit() for character in name) > len(name)


def _has_digit(name: str) -> bool:
    return any(character.isdigit() for character in name)
