"""The numbers and months on a figure's axes, in the edition's language."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from datetime import date
from math import log10

from matplotlib import ticker
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from report.language.formats import Language
from report.language.numbers import localised

_OTHER_NUMBERS = (ticker.LogFormatter, ticker.PercentFormatter)
_NUMBER = re.compile(r"([-−]?)([0-9][0-9,]*(?:\.[0-9]+)?)(%?)")


@contextlib.contextmanager
def local_ticks(figure: Figure, language: Language) -> Iterator[None]:
    """Undone afterwards, since a cell's figure is drawn in each language in turn."""
    with contextlib.ExitStack() as stack:
        for axis in figure.findobj(Axis):  # inset and secondary axes too
            for ticks in (axis.major, axis.minor):
                own = ticks.formatter
                if is_computed(own):
                    assert own
                    stack.callback(setattr, ticks, "formatter", own)
                    ticks.formatter = _LocalFormatter(own, axis, language)
        yield


def is_computed(formatter: object) -> bool:
    """Return whether a formatter writes numbers or dates, and no words of an author's."""
    is_plain = type(formatter) is ticker.ScalarFormatter
    return is_plain or _is_dated(formatter) or isinstance(formatter, _OTHER_NUMBERS)


def _is_dated(formatter: object) -> bool:
    """By name, since pandas' formatters share no class with matplotlib's."""
    return any(kind.__name__.endswith("DateFormatter") for kind in type(formatter).__mro__)


class _LocalFormatter(ticker.Formatter):
    """matplotlib's own formatter still chooses which ticks get a label, and its decimals."""

    def __init__(self, own: ticker.Formatter, axis: Axis, language: Language) -> None:
        self._own, self._axis, self._language = own, axis, language

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self._label(x, self._own(x, pos))

    def format_ticks(self, values: Sequence[float]) -> list[str]:
        return list(map(self._label, values, self._own.format_ticks(list(values))))

    def get_offset(self) -> str:
        offset = self._own.get_offset()
        return self._months(offset) if _is_dated(self._own) else offset

    def _label(self, x: float, text: str) -> str:
        language = self._language
        if _is_dated(self._own):
            return self._months(text)
        if isinstance(self._own, ticker.LogFormatter) and text:
            if x > 0 and abs(log10(x)) > 6:
                return language.scientific(x).removeprefix("1 × ")
            return language.number(x)
        if not (number := _NUMBER.fullmatch(text)):
            return text
        sign, (whole, point, decimals), percent = number[1], number[2].partition("."), number[3]
        # Four digits may be a year.
        if max(map(abs, self._axis.get_view_interval())) >= 10_000:
            whole = f"{int(whole.replace(',', '')):,}"
        digits = localised(whole + point + decimals, language.code)
        label = language.pick(tr=percent + digits, en=digits + percent)
        return f"−{label}" if sign else label

    def _months(self, text: str) -> str:
        def month(word: re.Match[str]) -> str:
            for day in (date(2000, number, 1) for number in range(1, 13)):
                if word[0] in (f"{day:%b}", f"{day:%B}"):
                    name = self._language.date(day).split()[1]
                    return name[:3] if word[0] == f"{day:%b}" else name
            return word[0]

        return re.sub(r"[^\W\d]{3,}", month, text)
