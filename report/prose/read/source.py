"""Reading a source whole: its segments, less what is hidden, and all its mistakes at once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from report.prose.read.blocks import pair_fences, with_blocks_read
from report.prose.read.conditional_spans import with_spans_judged
from report.prose.read.doubts import doubtful_withholding
from report.prose.read.elements import with_elements_read
from report.prose.read.examples import with_examples_numbered
from report.prose.read.included_ends import escaping_includes
from report.prose.read.kramdown import hiding_refusal
from report.prose.read.markdown import read_markdown
from report.prose.read.segments import (
    AttributeList,
    BlockFence,
    CodeBlock,
    Embed,
    Mistake,
    Segment,
    Tag,
    Text,
    flattened,
)
from report.prose.read.shortcodes import variables_left_in_code
from report.prose.read.slides import without_hidden_slides
from report.prose.read.style_sheets import Sheet
from report.prose.read.unsupported import unsupported_syntax
from report.prose.slots import RESERVED
from report.prose.syntax.divs import NEVER_CLOSED, NEVER_OPENED
from report.prose.syntax.tokens import Flags
from report.support.errors import refusal
from report.support.places import Place

_NO_CHARACTER = re.compile(f"\0|{RESERVED.pattern}")


def read_source(
    source: str,
    place: Place,
    *,
    has_jinja: bool = True,
    flags: Flags | None = None,
    other_sheets: Sequence[Sheet] = (),
) -> list[Segment]:
    """Return the segments of a source that begins at `place`. Its mistakes are segments too.

    `other_sheets` are the style sheets of the other language's file.
    """
    if mistake := bad_character(source, place):
        return [mistake]
    segments = read_markdown(source, place, has_jinja=has_jinja)
    return with_structure_read(segments, flags, has_jinja=has_jinja, other_sheets=other_sheets)


def bad_character(source: str, place: Place) -> Mistake | None:
    if not (found := _NO_CHARACTER.search(source)):
        return None
    own = place.below(source.count("\n", 0, found.start()))
    return Mistake(own, source, f"U+{ord(found[0]):04X} is no character. Remove it.")


def with_structure_read(
    segments: list[Segment],
    flags: Flags | None,
    *,
    has_jinja: bool = True,
    other_sheets: Sequence[Sheet] = (),
) -> list[Segment]:
    """Return a whole source's segments with its blocks and elements read, and its mistakes."""
    if flags:
        segments = [_with_flags(segment, flags) for segment in segments]
    mistakes = list(escaping_includes(segments))
    segments = with_elements_read(with_blocks_read(segments), flags or {}, other_sheets)
    segments = without_hidden_slides(segments)
    if flags is not None:  # a caption and a cell's output have none, and are only parts of a page
        segments = with_examples_numbered(with_spans_judged(segments, flags))
    mistakes += unsupported_syntax(segments)
    if has_jinja:
        mistakes += variables_left_in_code(segments)
    refused = {mistake.place for mistake in mistakes}
    mistakes += [doubt for doubt in doubtful_withholding(segments) if doubt.place not in refused]
    if not mistakes and not any(isinstance(segment, Mistake) for segment in segments):
        mistakes += _unpaired_fences(segments)
    return [*segments, *mistakes]


def require_no_mistakes(*sources: Sequence[Segment]) -> None:
    """Stop with every mistake in these sources, each source's in the order of their lines."""
    mistakes: list[tuple[Place, str]] = []
    for segments in sources:
        found = {(s.place, s.message) for s in flattened(segments) if isinstance(s, Mistake)}
        mistakes += sorted(found)
    if mistakes:
        raise refusal(mistakes)


def _with_flags(segment: Segment, flags: Flags) -> Segment:
    if isinstance(segment, BlockFence) and segment.attributes:
        return replace(segment, attributes=replace(segment.attributes, flags=flags))
    if isinstance(segment, AttributeList | Embed) and (
        doubt := hiding_refusal(segment.text, flags)
    ):
        return Mistake(segment.place, segment.text, doubt)
    return segment


def _unpaired_fences(segments: Sequence[Segment]) -> Iterator[Mistake]:
    """Yield those that no tag can pair, so that they are named before any cell runs."""
    pairing = pair_fences(segments)
    # One that follows a tag on its line, or is indented too far, is still text here.
    is_unsure = any(":::" in s.text for s in segments if isinstance(s, Text | Tag | CodeBlock))
    if pairing.is_conditional or is_unsure:
        return
    for index in pairing.unpaired:
        fence = segments[index]
        assert isinstance(fence, BlockFence)
        yield Mistake(fence.place, "", NEVER_OPENED if fence.attributes is None else NEVER_CLOSED)
