"""Other tools' syntax, which would be printed as if it were prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from report.prose.read.segments import BlockFence, CodeSpan, Mistake, Segment, Tag, Text
from report.prose.syntax import paper, tex_styles
from report.prose.syntax.divs import BLOCKS_READ, DIV, unknown_classes
from report.prose.syntax.html.tags import TAG
from report.prose.syntax.markers import EXAMPLE
from report.support.places import Place
from report.support.text import quoted

_NOT_PROSE = "\0"
_LINE_START = r"^[ \t>]*"
_FORMS = {
    r"\{:[^{}\n]*\}": "Kramdown's. Remove it; for a box, write ::: {.callout-note}",
    r"\{[a-z:-]+\}(?=\0`)": "a MyST role. Write @fig-name for a reference, or [@key] to cite",
    rf"{_LINE_START}\([\w:-]+\)=$": "a MyST target. Write {#name} after the heading",
    rf"{_LINE_START}(?:!!!|\?\?\?\+?) +\w+": "an admonition. Write ::: {.callout-note}, then :::",
    rf"{_LINE_START}\+(?:[-=:]{{3,}}\+)+[ \t]*$": (
        "a grid table whose cells span others or hold blocks. Write it with | or in HTML"
    ),
    rf"{_LINE_START}(?:-{{3,}} +)+-{{3,}}[ \t]*$": (
        "a table's rule, but the words do not keep to its columns. Write | between its cells"
    ),
    rf"{_LINE_START}{EXAMPLE.pattern}": (
        "an example list, which needs a blank line above it and a file with no {% … %}. "
        "Otherwise write ::: {#exm-name}, or a numbered list"
    ),
    rf"{_LINE_START}(?!{DIV.pattern}[\s\0]*$):::.*": (
        f"not read. After the colons, write {BLOCKS_READ}"
    ),
    r"~~~[ \t]*\{python\b[^}\n]*\}": "a cell's fence, but is indented too far. Remove the indent",
    rf"{_LINE_START}-+8<-+.*": "a snippet of MkDocs's. Write {{< include FILE >}}",
    r"\\@ref\([^()]*\)": "bookdown's. Write @fig-name or @sec-name",
    r"!\[\[[^\[\]]+\]\]": "Obsidian's. Write ![caption](file)",
    r"\]\{[^{}]*\.(?:content-hidden|content-visible|hidden|solution)\b[^{}]*\}": (
        "read only on a block. Write it as ::: {…} on lines of their own"
    ),
    r"(?<![\w$])\$(?! ?[0-9$])[^$\n]{0,80}[=^_][^$\n]{1,80}\$(?! ?[0-9]|[\w$({])": (
        "no formula. Leave no space inside the dollars, or write \\$ for a dollar"
    ),
    r"(?<![\w:.])\\[A-Za-z]{2,}": (
        "TeX outside a formula. Write Markdown, or put it between dollars with no space inside them"
    ),
}
_PATTERNS = {re.compile(form, re.MULTILINE): meaning for form, meaning in _FORMS.items()}
_READ = re.compile(
    rf"\\[^A-Za-z@\n]|{paper.COMMAND.pattern}|{tex_styles.OPENING.pattern}"
    rf"|{tex_styles.WORD.pattern}|(?=<\w+ \w+=){TAG.pattern}"
)


def unsupported_syntax(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield a mistake for each piece of the text that olcut cannot show as it is meant."""
    for fence in segments:
        if isinstance(fence, BlockFence) and fence.attributes and _is_unknown(fence):
            remedy = f"After the colons, write {BLOCKS_READ}."
            yield Mistake(fence.place, fence.text, f"{quoted(fence.text)} is not read. {remedy}")

    typed = "".join(segment.text for segment in segments)
    prose = _READ.sub(lambda read: _blank(read[0]), "".join(map(_prose_of, segments)))
    starts = [0, *accumulate(len(segment.text) for segment in segments)]

    def place_of(match: re.Match[str]) -> Place:
        return segments[bisect_right(starts, match.start()) - 1].place

    for pattern, meaning in _PATTERNS.items():
        for match in pattern.finditer(prose):
            text = typed[match.start() : match.end()].strip()
            yield Mistake(place_of(match), text, f"{quoted(text)} is {meaning}.")


def _is_unknown(fence: BlockFence) -> bool:
    has_values = any(isinstance(part, Tag) for part in fence.parts)
    return bool(fence.attributes and not has_values and unknown_classes(fence.attributes))


def _prose_of(segment: Segment) -> str:
    """Return the segment's text if it is prose, and otherwise a stand-in that is as long."""
    if isinstance(segment, Text):
        return segment.text
    if isinstance(segment, CodeSpan):  # a MyST role is known by the code that follows it
        return (_NOT_PROSE + "`").ljust(len(segment.text), _NOT_PROSE)
    return "x" * len(segment.text) if isinstance(segment, Tag) else _blank(segment.text)


def _blank(text: str) -> str:
    return _NOT_PROSE * len(text)
