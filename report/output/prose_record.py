"""What `results.json` keeps of the prose: by language, each section's title and digests."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from report.render.edition import (
    INSET_MARK,
    PAGE_ONLY,
    PAPER_ONLY,
    Edition,
    FormulaInset,
    Section,
    SectionDigests,
    SolutionInset,
    without_marked,
)
from report.render.references import with_names_for_marks
from report.support.digests import short_digest, without_tags
from report.support.text import without_passing_details

PROSE = "prose"
UNTRANSLATED = "untranslated"  # of a section that stands in its source's language
_FORMATS = {PAGE_ONLY: "html", PAPER_ONLY: "pdf"}
_TEXT_KEYS = ("name", "number", "title", "heading", "digest")

Record = dict[str, Any]


def prose_record(editions: Sequence[Edition], formats: Collection[str]) -> Record:
    """Return the record of one audience's editions, which are built in these formats."""
    # A digest of a few words can be guessed, so none is given of a document that is held back.
    built = set(_FORMATS.values()).intersection(formats) or set(_FORMATS.values())
    return {
        edition.language: {
            "sections": [
                _section_record(section, digests, built)
                for section, digests in zip(edition.sections, edition.section_digests, strict=True)
            ],
            "shown": _digest_of_all_shown(edition),
        }
        for edition in editions
    }


def _section_record(section: Section, digests: SectionDigests, built: Collection[str]) -> Record:
    record: Record = {
        "name": section.id,
        "number": section.number,
        "title": with_names_for_marks(section.title),
        "heading": digests.heading,
        "digest": digests.body,
    }
    if section.language:
        record[UNTRANSLATED] = True
    only = {_FORMATS[mark]: own for mark, own in digests.by_medium.items()}
    if only := {name: own for name, own in only.items() if name in built}:
        record["only"] = only
    return record


def _digest_of_all_shown(edition: Edition) -> str:
    """Return a digest of the finished text, with its values, tables and cells' output."""

    def inset_text(mark: re.Match[str]) -> str:
        inset = edition.insets[int(mark[1])]
        if isinstance(inset, SolutionInset):
            return text_of(inset.html)
        return inset.outline.text if isinstance(inset, FormulaInset) else ""

    def text_of(html: str) -> str:
        in_both_media = without_marked(html.replace(PAPER_ONLY, PAGE_ONLY), PAGE_ONLY)
        return INSET_MARK.sub(inset_text, without_tags(in_both_media))

    text = "".join(text_of(section.heading_html + section.html) for section in edition.sections)
    return short_digest("".join(without_passing_details(with_names_for_marks(text)).split()))


def with_only_titles_of(record: Record, current: Record) -> Record:
    """Return an earlier record in which a section has a title only if a current one has it too."""
    scrubbed = {}
    for code, own in record.items():
        titles = {section["title"] for section in current.get(code, {}).get("sections", ())}
        sections = [
            section
            | {"number": "", "title": section["title"] if section["title"] in titles else ""}
            for section in own["sections"]
        ]
        scrubbed[code] = own | {"sections": sections}
    return scrubbed


def is_prose_record(value: Any) -> bool:
    return isinstance(value, dict) and all(
        isinstance(own, dict)
        and isinstance(own.get("shown"), str)
        and isinstance(own.get("sections"), list)
        and own["sections"]
        and all(map(_is_section_record, own["sections"]))
        for own in value.values()
    )


def _is_section_record(value: Any) -> bool:
    if not isinstance(value, dict) or not isinstance(only := value.get("only", {}), dict):
        return False
    return all(isinstance(text, str) for text in (*map(value.get, _TEXT_KEYS), *only.values()))
