"""The two languages' dates must name the same day or term, however each is written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import product

from report.language.formats import LANGUAGES, Language
from report.language.letters import folded
from report.prose.page import Page
from report.support.text import quoted

_WITHOUT_ACCENTS = str.maketrans("çğıöşüâ", "cgiosua")
_AUTUMN, _WINTER = "autumn", "winter"
_SEASONS = {
    **dict.fromkeys(("guz", "sonbahar", "fall", "autumn"), _AUTUMN),
    **dict.fromkeys(("kis", "winter"), _WINTER),
    **dict.fromkeys(("bahar", "ilkbahar", "spring"), "spring"),
    **dict.fromkeys(("yaz", "summer"), "summer"),
}
_WEEKDAYS = (
    "pazartesi sali carsamba persembe cuma cumartesi pazar",
    "monday tuesday wednesday thursday friday saturday sunday",
)
# Of a week or a term, from one upwards.
_COUNTS = (
    "birinci ikinci ucuncu dorduncu besinci altinci yedinci sekizinci dokuzuncu onuncu",
    "first second third fourth fifth sixth seventh eighth ninth tenth",
    "one two three four five six seven eight nine ten",
    "i ii iii iv v vi vii viii ix x",
)
_PART = re.compile(
    r"""
      (?P<iso>\d{4}[-./]\d\d?[-./]\d\d?)(?!\d)(?:[t\ ]\d\d?:[\d:.+z-]*)?  # its time is not shown
    | (?P<numeric>\d\d?(?P<sign>[-./])\d\d?(?P=sign)(?:\d{4}|\d\d))(?!\d)
    | (?P<years>\d{4}\ ?[-–—/]+\ ?\d\d)(?![\d.]|\ ?[/-]\d)
    | (?P<month_of_year>\d\d?[./]\d{4})(?!\d)
    | (?P<time>\d\d?(?::\d\d|(?:\.\d\d)?(?=\ ?[ap]\.?m\b)))
    | (?P<dotted>\d\d?\.\d\d)(?!\d)
    | (?<!\w)['’](?P<short_year>\d\d)(?!\d)
    | (?P<number>\d{1,9})
    | ara\ ?sinav  # a midterm, and not December
    | (?P<word>[a-z]+)
    """,
    re.VERBOSE | re.ASCII,
)


@dataclass
class _Reading:
    """What a date's text says. A range of days has several of each."""

    years: set[int] = field(default_factory=set)
    months: set[int] = field(default_factory=set)
    numbers: set[int] = field(default_factory=set)  # of days, weeks and terms
    seasons: set[str] = field(default_factory=set)
    # One language may add these without naming another day.
    weekdays: set[int] = field(default_factory=set, compare=False)
    times: set[tuple[int, int]] = field(default_factory=set, compare=False)

    def add_day(self, year: int, month: int, day: int) -> None:
        self.years.add(year if year >= 100 else 2000 + year)
        self.months.add(month)
        self.numbers.add(day)

    def agrees_with(self, other: "_Reading") -> bool:
        if self.weekdays and other.weekdays and self.weekdays != other.weekdays:
            return False
        if self.times and other.times and self.times != other.times:
            return False
        return self == other


def date_differences(first: Page, second: Page) -> Iterator[str]:
    one, other = first.source.metadata.date, second.source.metadata.date
    if one == other:
        return
    if one and other:
        pairs = product(_readings(one, _language(first)), _readings(other, _language(second)))
        if any(reading.agrees_with(twin) for reading, twin in pairs):
            return
    dated, compared = (first, second) if one else (second, first)
    here, there = (page.source.date_place or page.start for page in (dated, compared))
    theirs = f"it is {quoted(other)}" if one and other else "there is none"
    yield f"{here}: the `date` is {quoted(one or other)} here, but at {there} {theirs}."


def _language(page: Page) -> Language:
    return page.language_at(page.title_place)


def _plain(text: str) -> str:
    return folded(text, "en").translate(_WITHOUT_ACCENTS)


def _month_numbers() -> dict[str, int]:
    """Return each month's number by its names in both languages, whole and shortened."""
    numbers = {"sept": 9}
    for code, number in product(LANGUAGES, range(1, 13)):
        name = _plain(Language(code).date(date(2000, number, 1)).split()[1])
        numbers |= {name: number, name[:3]: number}
    return numbers


def _positions(series: tuple[str, ...]) -> dict[str, int]:
    return {word: n for words in series for n, word in enumerate(words.split(), 1)}


_MONTH_NUMBERS = _month_numbers()
_WEEKDAY_NUMBERS, _COUNT_NUMBERS = _positions(_WEEKDAYS), _positions(_COUNTS)


def _readings(text: str, language: Language) -> Iterator[_Reading]:
    """Yield all that a text may mean: 02/03/2027 is two days in English; 10.12 may be a time."""
    orders = language.pick(tr=[False], en=[False, True])
    for is_month_first, has_dotted_times in product(orders, (False, True)):
        reading = _Reading()
        for part in _PART.finditer(_plain(text)):
            _read_part(reading, part, is_month_first, has_dotted_times)
        yield reading
        yield from _in_calendar_years(reading)


def _read_part(
    reading: _Reading, part: re.Match[str], is_month_first: bool, has_dotted_times: bool
) -> None:
    numbers = [int(digits[:9]) for digits in re.findall("[0-9]+", part[0])]
    if part["iso"]:
        reading.add_day(*numbers[:3])
    elif part["numeric"]:
        day, month, year = numbers
        if is_month_first and part["sign"] != ".":
            day, month = month, day
        reading.add_day(year, month, day)
    elif part["years"]:
        year, ending = numbers
        reading.years.add(year)
        if ending <= 12 and ending != (year + 1) % 100:
            reading.months.add(ending)
        else:
            reading.years.add(year + (ending - year) % 100)
    elif part["month_of_year"]:
        reading.months.add(numbers[0])
        reading.years.add(numbers[1])
    elif part["time"] or (part["dotted"] and has_dotted_times):
        hour, minute = [*numbers, 0][:2]
        reading.times.add((hour % 12, minute))
    elif part["dotted"]:
        reading.numbers.add(numbers[0])
        reading.months.add(numbers[1])
    elif part["short_year"]:
        reading.years.add(2000 + numbers[0])
    elif part["number"]:
        (reading.years if numbers[0] >= 1000 else reading.numbers).add(numbers[0])
    elif part["word"]:
        _read_word(reading, part["word"])


def _read_word(reading: _Reading, word: str) -> None:
    if word in _MONTH_NUMBERS:
        reading.months.add(_MONTH_NUMBERS[word])
    elif word in _SEASONS:
        reading.seasons.add(_SEASONS[word])
    elif word in _WEEKDAY_NUMBERS:
        reading.weekdays.add(_WEEKDAY_NUMBERS[word])
    elif word in _COUNT_NUMBERS:
        reading.numbers.add(_COUNT_NUMBERS[word])


def _in_calendar_years(reading: _Reading) -> Iterator[_Reading]:
    """Yield a term of an academic year under the year that it falls in: 2026–27 Güz is in 2026."""
    if len(reading.seasons) != 1 or len(reading.years) != 2:
        return
    (season,), (start, end) = reading.seasons, sorted(reading.years)
    if end == start + 1:
        for year in {_AUTUMN: [start], _WINTER: [start, end]}.get(season, [end]):
            yield replace(reading, years={year})
