"""What a roster's ids must be: fit to name folders, distinct, and unchanged by a spreadsheet."""

import re
from collections.abc import Sequence

from report.handout.roster.table import Row, changed_id
from report.handout.roster.workbook import MOST_DIGITS, StoredNumber
from report.support.errors import InputError
from report.support.text import quoted

_SAFE_NAME = re.compile(r"[^\W_](?:[\w.-]{0,62}\w)?")
# Windows' devices, and what the output has beside the students' folders.
_TAKEN_NAME = re.compile(
    r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|answers\.(?:csv|xlsx)|index\.html", re.IGNORECASE
)
_MONTH = (
    "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Oca|Şub|Nis|Haz|Tem|Ağu|Eyl|Eki|Kas|Ara)"
)
_CHANGES = {
    r"\d+[.,]0{1,2}": "given it decimals",
    r"[1-9]\d{0,2}(?:[.,'’\s]\d{3})+(?:[.,]0+)?": "parted its thousands",
    r"\d(?:[.,]\d+[eE]\+?|[eE]\+)\d+": "rounded it to a power of ten",
    r"[1-9]\d{14}0{2,}": "kept only its first 15 digits",
    rf"\d\d?[.-]{_MONTH}(?:[.-]\d+)?|{_MONTH}[.-]\d\d": "made it a date",
    r"[0-3]?\d([./])[01]?\d\1(?:19|20)\d\d|[01]?\d/[0-3]?\d/\d+": "made it a date",
    r"#+|#[\w/]+[!?]?(?<!\d)": "written an error in its place",
}


def is_safe_name(name: str) -> bool:
    return bool(_SAFE_NAME.fullmatch(name)) and not _TAKEN_NAME.fullmatch(name)


def require_sound_ids(rows: Sequence[Row]) -> None:
    lines: dict[str, int] = {}
    for row in rows:
        if not row.is_kept_as_text:
            _require_unchanged(row)
        _require_safe(row)
        # Windows and macOS take Ab and aB for one folder.
        if (first := lines.setdefault(row.id.casefold(), row.place.line)) != row.place.line:
            raise InputError(f"{row.place}: the id {quoted(row.id)} is on line {first} too.")
    _require_leading_zeros(rows)


def _require_safe(row: Row) -> None:
    if not row.id:
        raise InputError(f"{row.place}: the id is empty. Fill it in, or delete the row.")
    if not is_safe_name(row.id):
        advice = "Use letters, digits, - and _"
        if "\ufffd" in row.id:
            advice = "Save the file as CSV UTF-8"
        raise InputError(
            f"{row.place}: the id {quoted(row.id)} is no safe name for a folder. {advice}."
        )


def _require_unchanged(row: Row) -> None:
    for pattern, change in _CHANGES.items():
        if re.fullmatch(pattern, row.id):
            raise _changed(row, change)
    # As numbers, 2021.10 is 2021.1, and the 16th digit is 0.
    is_whole = row.id.isdigit() and len(row.id) <= MOST_DIGITS
    if isinstance(row.typed_id, StoredNumber) and not is_whole:
        raise _changed(row, "stored it as a number, which may have lost digits")


def _require_leading_zeros(rows: Sequence[Row]) -> None:
    """Stop where the file itself shows that an id had zeros in front.

    Ids of different lengths prove nothing, since a university's numbers grow over the years.
    """
    numbers = [row for row in rows if row.id.isdigit()]
    padded = [row for row in numbers if row.id.startswith("0") and row.id != "0"]
    width = max((len(row.id) for row in numbers), default=0)
    shorter = [row for row in numbers if len(row.id) < width]
    is_padding_the_rule = (
        bool(padded)
        and all(len(row.id) == width for row in padded)
        and (width >= 5 or len(padded) > len(shorter))
    )
    for row in numbers:
        if row.is_kept_as_text:
            continue
        if is_padding_the_rule and 0 < width - len(row.id) <= 2:
            model = f"{quoted(padded[0].id)} on line {padded[0].place.line}"
            raise _changed(row, f"dropped its leading zeros, which {model} still has")
        # An address such as 090101001@example.edu keeps them.
        whole = re.search(rf"(?<!\d)0+{row.id}(?!\d)", " ".join(row.others))
        if whole and len(row.id) >= 5:
            raise _changed(row, f"dropped its leading zeros, as {quoted(whole[0])} shows")


def _changed(row: Row, change: str) -> InputError:
    alternative = ""
    if is_safe_name(row.id):
        alternative = f" If it is right as it is, write '{row.id}, with an apostrophe in front."
    return changed_id(row.place, row.id, change, alternative)
