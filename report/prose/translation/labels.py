"""Keeping the source's notes and links apart from those of the translation with the same labels."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from report.prose.read.segments import BlockFence, Cell, Segment, Text
from report.prose.translation.definitions import link_name

_LABEL = re.compile(r"(?P<label>\[[^\[\]]+\])(?P<empty>\[\])?(?=(?P<next>.?))")
_OPTION = re.compile(r"(?m)^[ \t>]*#\|.*")


def with_other_labels(
    segments: Sequence[Segment], labels: Collection[str], language: str
) -> Sequence[Segment]:
    """Return the segments with the language added to each of these labels."""
    if not labels:
        return segments

    def relabelled(found: re.Match[str]) -> str:
        label, before = found["label"], found.string[: found.start()]
        if link_name(label) not in labels:
            return found[0]
        other = f"{label[:-1]}-{language}]"
        is_defined = found["next"] == ":" and not before.strip()
        if before.endswith("]") or is_defined or label.startswith("[^"):
            return other + (found["empty"] or "")
        if found["next"] in ("(", "[") and not found["empty"]:  # these are a link's words
            return found[0]
        return label + other

    def in_segment(segment: Segment) -> Segment:
        if isinstance(segment, BlockFence):
            return replace(segment, parts=tuple(map(in_segment, segment.parts)))
        if isinstance(segment, Cell):
            code = _OPTION.sub(lambda option: _LABEL.sub(relabelled, option[0]), segment.code)
            return replace(segment, code=code)
        if isinstance(segment, Text):
            return replace(segment, text=_LABEL.sub(relabelled, segment.text))
        return segment

    return list(map(in_segment, segments))
