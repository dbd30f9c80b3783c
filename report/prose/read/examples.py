"""Pandoc's example lists, whose numbers run on through a file.

(@) An example.
(@good) Another, which (@good) refers to.
"""

import re
from collections.abc import Iterator

from report.prose.read.segments import Segment, Tag
from report.prose.read.stand_ins import prose_of, shown_as, swapped
from report.prose.syntax.markers import EXAMPLE

_ITEM = re.compile(rf"[ \t>]*{EXAMPLE.pattern}")
_MENTION = re.compile(r"(?<![\w/\\])@(?P<label>[\w-]*\w)")
_PARTING = re.compile(r"[ \t>]*(?:$|:::|#+ )")


def with_examples_numbered(segments: list[Segment]) -> list[Segment]:
    """Return the segments with each example's number in the place of its `@` and its label.

    A loop or a condition would upset the count, so a file with one is left to be refused.
    """
    prose = prose_of(segments)
    if "(@" not in prose or any(isinstance(tag, Tag) and tag.statement for tag in segments):
        return segments
    numbers: dict[str, str] = {}
    swaps = {}
    for item in _items(prose, "".join(segment.text for segment in segments)):
        label = item["value"][1:] or f"at {item.start()}"
        number = numbers.setdefault(label, str(len(numbers) + 1))
        swaps[item.start("value")] = shown_as(*item.span("value"), number)
    for mention in _MENTION.finditer(prose):
        if mention["label"] in numbers:
            swaps[mention.start()] = shown_as(*mention.span(), numbers[mention["label"]])
    return swapped(segments, swaps.values())


def _items(prose: str, typed: str) -> Iterator[re.Match[str]]:
    """Yield the markers, but none onto which a paragraph was only wrapped."""
    may_begin, is_in_list, start = True, False, 0
    for line in typed.split("\n"):
        if (may_begin or is_in_list) and (item := _ITEM.match(prose, start)):
            is_in_list = True
            yield item
        elif may_begin and line[:1].strip():
            is_in_list = False
        may_begin, start = bool(_PARTING.match(line)), start + len(line) + 1
