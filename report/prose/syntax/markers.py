"""The markers of an ordered list: `1.`, `2)`, `(a)`, `iv.` and `#.`."""

import re
from dataclasses import dataclass, replace
from string import ascii_lowercase

from report.prose.slots import SLOT_END, SLOT_START, Slots
from report.prose.syntax.kinds import PREFIXES

_MARKER = re.compile(
    r"(?P<opening>\()?(?P<count>[0-9]{1,9}|[^\W\d_]{1,6}|#)(?P<closing>(?(opening)\)|[.)]))"
    r"(?=(?P<gap>[ \t]+)|$)"
)
_ITEM_STYLE = re.compile(r"list-style-type:'(.*) '")
_SLOT_AT_START = re.compile(rf"\(?(?P<value>{SLOT_START}(?P<index>[0-9]+){SLOT_END})")
_LOOP_COUNTER = re.compile(r"\(?(?P<value>\{\{[^{}]*\bloop\.(?:rev)?index[^{}]*\}\})")
EXAMPLE = re.compile(rf"\((?P<value>@(?!(?i:{'|'.join(PREFIXES)})-)[\w-]*)\)(?=[ \t])")
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = [tens + unit for tens in ("", "x", "xx", "xxx") for unit in _UNITS][1:]
_LATIN = list(ascii_lowercase)
_ORDERS = (
    _LATIN,
    [letter.upper() for letter in _LATIN],
    _ROMAN,
    [numeral.upper() for numeral in _ROMAN],
    list("abcçdefgğhıijklmnoöprsştuüvyz"),
    list("ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
)
_COUNTS = {count for order in _ORDERS for count in order}
_FIRST_COUNTS = ("1", "a", "A", "i", "I", "#")


@dataclass(frozen=True)
class Marker:
    opening: str
    count: str
    closing: str
    # `A. Kaya`, `s. 12` and `II. Mahmut` begin sentences. Pandoc's sign of a list is two spaces.
    may_be_a_word: bool = False
    # What stands for its count in the source, if that is a value, as in `{{ loop.index }}.`
    value: str = ""

    def __str__(self) -> str:
        return f"{self.opening}{self.count}{self.closing}"

    @property
    def as_typed(self) -> str:
        return f"{self.opening}{self.value or self.count}{self.closing}"

    @property
    def is_number(self) -> bool:
        return self.count.isdigit()

    @property
    def is_first(self) -> bool:
        return self.count in _FIRST_COUNTS

    def follows(self, other: "Marker") -> bool:
        """Whether this comes right after `other`, in any order that both belong to."""
        if (self.opening, self.closing) != (other.opening, other.closing):
            return False
        if self.is_number and other.is_number:
            return int(self.count) == int(other.count) + 1
        return any(self.count == _count_after(other.count, order) for order in _ORDERS)

    def repeats(self, other: "Marker") -> bool:
        return str(self) == str(other) and not self.may_be_a_word

    def counted_on(self, first: "Marker") -> "Marker":
        """Return the next marker of a list that began with `first`, so that `i` is no letter."""
        if self.is_number:
            return replace(self, count=str(int(self.count) + 1))
        is_roman = first.count in ("i", "I") or len(self.count) > 1
        for order in _ORDERS[2:] if is_roman else _ORDERS:
            if count := _count_after(self.count, order):
                return replace(self, count=count)
        return self


def marker_of(row: str) -> Marker | None:
    """Return the marker that a row begins with, if it has one."""
    if not (match := _MARKER.match(row)):
        return None
    opening, count, closing = match["opening"] or "", match["count"], match["closing"]
    if count.isdigit():
        is_year = bool(opening) and len(count) > 2
        return None if is_year else Marker(opening, count, closing)
    if count != "#" and count not in _COUNTS:
        return None
    is_doubtful = closing == "." and count not in ("a", "i", "#") and match["gap"] == " "
    return Marker(opening, count, closing, may_be_a_word=is_doubtful)


def count_of_item(style: str, number: int) -> str:
    """Return what a list's item is counted as: the marker in its style, or else its number."""
    typed = _ITEM_STYLE.match(style)
    marker = marker_of(typed[1]) if typed else None
    return marker.count if marker else str(number)


def value_marker_of(row: str, slots: Slots | None) -> Marker | None:
    """Return the marker that a row begins with, if its count is a value.

    Before Jinja has run there are no slots, and only a loop's counter or an example's `@` counts.
    """
    if slots is None:
        tag = _LOOP_COUNTER.match(row) or EXAMPLE.match(row)
        count = "#"
    else:
        tag = _SLOT_AT_START.match(row)
        index = int(tag["index"]) if tag else 0
        if not tag or index in slots.answers or not isinstance(slots[index], str):
            return None
        count = str(slots[index])
    if not tag or not (marker := marker_of(row.replace(tag["value"], count, 1))):
        return None
    if marker.count != count or (slots is not None and count == "#"):
        return None
    return replace(marker, may_be_a_word=slots is not None, value=tag["value"])


def _count_after(count: str, order: list[str]) -> str | None:
    return order[order.index(count) + 1] if count in order[:-1] else None
