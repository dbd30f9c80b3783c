"""A translator's own references and links, whose targets the source may rename or remove."""

import re
from collections.abc import Iterable, Sequence

from report.prose.translation.pairs import Comparison
from report.prose.translation.parts import Part
from report.prose.translation.sections import Section

_NAME = r"([\w:.-]*\w)"
_TARGET = re.compile(
    rf"""(?:[{{\s]#|\blabel:\s*|\\label\{{|\b(?:table|figure|listing)\s+["']){_NAME}"""
)
_REFERENCE = re.compile(rf"""(?:@|\(#|:\s#|ref\(["']|ref\{{){_NAME}""")


def dangling_parts(comparison: Comparison, parts: Sequence[Part]) -> set[int]:
    """Return the translations that refer to what their file has, and the page has no longer."""
    if not comparison.leftovers and not any(part.is_borrowed for part in parts):
        return set()
    removed = [leftover.section for leftover in comparison.leftovers]
    shown = [part.section for part in parts]
    # A link may also go by the words of either file's heading.
    twins = [s for part in parts for s in (part.pair.source, part.pair.translation) if s]
    gone = _names(comparison.sections) | (_headings(removed) - _headings(twins))
    gone -= _names(shown)
    return {
        index
        for index, part in enumerate(parts)
        if not part.is_borrowed
        and any(_letters(name) in gone for name in _REFERENCE.findall(_whole_text(part.section)))
    }


def _names(sections: Iterable[Section]) -> set[str]:
    return {_letters(name) for each in sections for name in _TARGET.findall(each.wording.text)}


def _headings(sections: Iterable[Section]) -> set[str]:
    return {_letters(section.wording.heading) for section in sections}


def _whole_text(section: Section) -> str:
    return "\n".join([section.wording.text, *section.wording.definitions.values()])


def _letters(name: str) -> str:
    """Return a name less all that the ways of making one from a heading differ in."""
    return re.sub(r"\W", "", name.lower())
