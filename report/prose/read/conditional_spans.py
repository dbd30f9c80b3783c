"""Words that are seen only on a condition. One whose extent is in doubt is left to be refused.

[on the page alone]{.content-visible when-format="html"}
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from report.prose.read.blocks import hidden_block
from report.prose.read.segments import Mistake, Segment
from report.prose.read.stand_ins import Swap, prose_of, shown_as, swapped
from report.prose.syntax.hiding import (
    MEDIA_KEY,
    hiding_doubts,
    is_conditional,
    seen_on,
    without_conditions,
)
from report.prose.syntax.tokens import ATTRIBUTES, Flags, attributes_of

# A span lies in one paragraph, list item or table cell.
_SIGN = re.compile(
    r"\\.|(?P<parting>\n(?=[ \t>]*(?:\n|[-+*#]+ |\d+[.)] ))|\|)|(?P<opening>[!^\]]?\[)"
    rf"|(?P<closing>\](?P<given>{ATTRIBUTES})?)"
)
_VALUE = re.compile(r"\{[{%]|\\val|\{python\}")
_BLOCK = re.compile(r"\n[ \t>]*(?::::|```|~~~)")


def with_spans_judged(segments: list[Segment], flags: Flags) -> list[Segment]:
    """Return the segments less the hidden spans, and with the others' conditions resolved."""
    if "content-" not in (prose := prose_of(segments)):
        return segments
    typed = "".join(segment.text for segment in segments)
    return swapped(segments, _swaps(prose, typed, flags))


def _swaps(prose: str, typed: str, flags: Flags) -> Iterator[Swap]:
    for start, closing in _outermost_spans(prose):
        given = replace(attributes_of(closing["given"]), flags=flags)
        whole = typed[start : closing.end()]
        if not is_conditional(given) or "\0" in closing[0] or _BLOCK.search(whole):
            continue
        if doubt := next(hiding_doubts(given), ""):
            yield Swap(*closing.span(), partial(_mistake, doubt))
        elif not (media := seen_on(given)):
            yield Swap(start, closing.end(), partial(hidden_block, stand_in=""))
        elif len(media) > 1 or not _VALUE.search(whole):  # results are the same for both media
            others = without_conditions(closing["given"]).removesuffix("}")
            yield shown_as(*closing.span(), f']{others} {MEDIA_KEY}="{" ".join(sorted(media))}"}}')


def _outermost_spans(prose: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Yield where each span begins, and its end, unless it stands in other brackets."""
    opened: list[re.Match[str]] = []
    for sign in _SIGN.finditer(prose):
        if sign["parting"]:
            opened.clear()
        elif sign[0] == "][":
            opened[-1:] = [sign]
        elif sign["opening"]:
            opened.append(sign)
        elif sign["closing"] and opened:
            opening = opened.pop()
            if sign["given"] and opening[0] == "[" and not opened:
                yield opening.start(), sign


def _mistake(message: str, pieces: Sequence[Segment]) -> Segment:
    return Mistake(pieces[0].place, "".join(piece.text for piece in pieces), message)
