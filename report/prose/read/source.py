"""Reading a source whole: its segments, less what is hidden, and all its mistakes at once."""

import re
from collections.abc import Iterator, Sequence

from report.prose.read.blocks import pair_fences, with_blocks_read
from report.prose.read.markdown import read_markdown
from report.prose.read.segments import (
    BlockFence,
    CodeBlock,
    Maths,
    Mistake,
    Segment,
    Tag,
    Text,
    flattened,
)
from report.prose.read.unsupported import unsupported_syntax
from report.prose.slots import RESERVED
from report.prose.syntax.divs import NEVER_CLOSED, NEVER_OPENED
from report.support.errors import InputError
from report.support.places import Place

MAX_FORMULAS = 20_000

_NO_CHARACTER = re.compile(f"\0|{RESERVED.pattern}")


def read_source(source: str, place: Place, *, has_jinja: bool = True) -> list[Segment]:
    """Return the segments of a source that begins at `place`. Its mistakes are segments too."""
    if found := _NO_CHARACTER.search(source):
        own = place.below(source.count("\n", 0, found.start()))
        return [Mistake(own, source, f"U+{ord(found[0]):04X} is no character. Remove it.")]
    segments = with_blocks_read(read_markdown(source, place, has_jinja=has_jinja))
    mistakes = [*unsupported_syntax(segments), *_past_the_limit(segments)]
    if not mistakes and not any(isinstance(segment, Mistake) for segment in segments):
        mistakes += _unpaired_fences(segments)
    return [*segments, *mistakes]


def require_no_mistakes(*sources: Sequence[Segment]) -> None:
    """Stop with every mistake in these sources, each source's in the order of their lines."""
    messages = []
    for segments in sources:
        found = {(s.place, s.message) for s in flattened(segments) if isinstance(s, Mistake)}
        messages += [f"{place}: {message}" for place, message in sorted(found)]
    if messages:
        raise InputError("\n".join(messages))


def _past_the_limit(segments: Sequence[Segment]) -> Iterator[Mistake]:
    formulas = [segment for segment in segments if isinstance(segment, Maths)]
    for first in formulas[MAX_FORMULAS : MAX_FORMULAS + 1]:
        yield Mistake(first.place, "", f"more formulas than the limit of {MAX_FORMULAS:,}.")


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
