"""A table's numbers, which must be the same in each language however they are written."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from report.handout.model import CellText
from report.language.numbers import Printed
from report.support.places import Place

WITHOUT_WORDS = re.compile(r"[\W\d]*\d[\W\d]*")
_DIGITS_AND_SIGNS = re.compile(r"(?<![0-9])[-−]|[0-9]")


@dataclass(frozen=True)
class TableNumbers:
    place: Place
    rows: int
    values: tuple[float, ...]  # of the cells that a format wrote
    digits: tuple[str, ...]  # of each cell that has no words, also if the author wrote it

    def agree_with(self, other: "TableNumbers") -> bool:
        """Whether they are the same. One language may round otherwise, or spell a number out."""
        if self.rows != other.rows:
            return self.digits == other.digits
        if self.values and len(self.values) == len(self.digits) and self.values == other.values:
            return True
        ones, others = Counter(self.digits), Counter(other.digits)
        return ones <= others or others <= ones


def table_numbers(body: Sequence[Sequence[CellText]], place: Place) -> TableNumbers:
    texts = [text for row in body for cell in row for text in (cell.text, cell.note or "")]
    numbers = [text for text in texts if WITHOUT_WORDS.fullmatch(text)]
    values = [t.number for t in numbers if isinstance(t, Printed) and t.number is not None]
    return TableNumbers(
        place, len(body), tuple(sorted(values)), tuple(sorted(map(_digits, numbers)))
    )


def _digits(text: str) -> str:
    """Return a number without its separators. A date's parts are put in one order."""
    parts = re.findall(r"[0-9]+", text)
    if len(parts) == 3 and sorted(map(len, parts)) == [2, 2, 4] and len(text) == 10:
        return " ".join(sorted(parts))
    return "".join(_DIGITS_AND_SIGNS.findall(text)).replace("−", "-")
