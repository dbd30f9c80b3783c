"""Page numbers for two parts of a PDF that are laid out at the same time.

The second part's numbers depend on the first's length. WeasyPrint writes any number that stands
beside `counter(pages)` again once it has counted its pages, so the second part waits only then.
"""

from collections.abc import Callable
from typing import Any

from weasyprint.css.counters import CounterStyle

STYLE = """<style>
@page { @bottom-center { content: counter(pages, counted) counter(page, continued) } }
.contents a::after { content: counter(pages, counted) target-counter(attr(href), page, continued) }
.other-edition a::after { content: " " counter(pages, counted) counter(pages, other-start) }
</style>"""


class PageNumbers(CounterStyle):  # type: ignore[misc]
    """`pages_before` is told this part's length, and answers how many pages come before it."""

    def __init__(self, pages_before: Callable[[int], int]) -> None:
        self._pages_before = pages_before
        self._before: int | None = None

    def render_value(self, value: int, counter_name: Any = None, *others: Any, **named: Any) -> Any:
        if counter_name == "counted":
            if value and self._before is None:
                self._before = self._pages_before(value)
            return ""
        if counter_name == "continued":
            return str(value + (self._before or 0))
        if counter_name == "other-start":
            return str(1 if self._before else value + 1)
        return super().render_value(value, counter_name, *others, **named)
