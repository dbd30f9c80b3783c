"""Dates as bibliographies write them."""

import re

from report.language.letters import lower
from report.prose.citations.work import Date, Day

_ISO_DAY = re.compile(r"(-?\d{3,4})(?:-(\d\d?)(?:-(\d\d?))?)?(?:T[\d:.Z+-]+)?")
_MONTHS = (
    ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"),
    ("oca", "şub", "mar", "nis", "may", "haz", "tem", "ağu", "eyl", "eki", "kas", "ara"),
)


def read_date(typed: str) -> Date:
    """Read `2001`, `2001-02-03` or `2001/2003`. Anything else is kept as words."""
    days = [_day(part) for part in typed.rstrip("?~").split("/")]
    if len(days) > 2 or None in days:
        return Date(literal=typed)
    end = days[1] if len(days) == 2 else None
    return Date(days[0], end, is_uncertain=typed.endswith(("?", "~")))


def read_year_and_month(year: str, month: str, day: str) -> Date:
    """Read BibTeX's three fields. The year may be words, such as `in press`."""
    if not re.fullmatch(r"[0-9]{1,4}", year):
        return read_date(year) if re.fullmatch(r"\d{4}-\d\d-\d\d", year) else Date(literal=year)
    number = _month_number(month)
    has_day = number and re.fullmatch(r"[0-9]{1,2}", day)
    return Date(Day(int(year), number, int(day) if has_day else 0))


def _day(typed: str) -> Day | None:
    if not (found := _ISO_DAY.fullmatch(typed.strip())):
        return None
    year, month, day = (int(part or 0) for part in found.groups())
    if 21 <= month <= 24:  # ISO 8601's seasons
        return Day(year, month - 8)
    return Day(year, month, day) if month <= 12 and day <= 31 else None


def _month_number(month: str) -> int:
    if re.fullmatch(r"0?[1-9]|1[0-2]", month):
        return int(month)
    start = lower(month, "en")[:3]
    return next((names.index(start) + 1 for names in _MONTHS if start in names), 0)
