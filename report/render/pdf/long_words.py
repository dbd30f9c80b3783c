"""Breaking a word that is longer than its line, whatever markup stands inside it.

WeasyPrint breaks such a word only in the first element of a line. So one that is partly bold, or
that goes on into a link, would run off the paper.
"""

import contextlib
from collections.abc import Iterator
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline, preferred

from report.support.patching import replaced

_SLACK_PIXELS = 1

_split_inline_box = inline.split_inline_box
_split_text_box = inline.split_text_box


@contextlib.contextmanager
def long_words_broken() -> Iterator[None]:
    measure = preferred.split_first_line

    def least_width(text: str, style: Any, *others: Any, **options: Any) -> Any:
        """Let a table know that a cell whose words may break can be narrow."""
        if style["overflow_wrap"] == "anywhere":
            options["is_line_start"] = True
        return measure(text, style, *others, **options)

    with (
        replaced(inline, split_inline_box=_filled_line),
        replaced(preferred, split_first_line=least_width),
    ):
        yield


def _filled_line(context: Any, box: Any, left: float, right: float, *others: Any) -> Any:
    """Fill a line. If that passes its right end, fill it again and break between any letters."""
    if not isinstance(box, boxes.LineBox):
        return _split_inline_box(context, box, left, right, *others)
    collected = [(each, len(each)) for each in others if isinstance(each, list)]
    filled = _split_inline_box(context, box, left, right, *others)
    line = filled[0]
    excess = line.position_x + line.width - right - _SLACK_PIXELS
    if excess <= 0 or excess <= preferred.trailing_whitespace_size(context, line):
        return filled
    for each, length in collected:
        del each[length:]  # what the first try has added
    with replaced(inline, split_text_box=_split_anywhere, can_break_text=lambda *_: True):
        return _split_inline_box(context, box, left, right, *others)


def _split_anywhere(context: Any, box: Any, room: float, skip: int, **_: object) -> Any:
    return _split_text_box(context, box, room, skip, is_line_start=True)
