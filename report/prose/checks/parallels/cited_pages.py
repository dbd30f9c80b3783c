"""A section must cite the same pages and chapters of a work in both languages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it.token import Token

from report.language.letters import folded
from report.prose.checks.uses import by_section
from report.prose.page import Page
from report.prose.reading_order import reading_order
from report.prose.syntax.kinds import KINDS
from report.prose.syntax.tokens import plain_text
from report.support.places import Place
from report.support.text import quoted

_PAGE, _PART, _UNKNOWN = "page", "part", ""
_PAGE_WORDS = "s ss sf syf sayfa sayfalar p pp pg page pages"
# These are not told apart, since `bölüm` is both a chapter and a section.
_PART_WORDS = (
    "böl blm bölümler kısım ksm c cilt şek md madde par paragraf satır dipnot ek slayt soru § ¶ "
    "ch chs chap chaps chapter chapters sec secs sect sections part pt vol vols volume fig figs "
    "para paragraph line lines n appendix app slide slides question problem eq thm ex"
)
_KIND_OF_WORD = {
    **{folded(names[code], code): _PART for names in KINDS.values() for code in names},
    **dict.fromkeys(_PART_WORDS.split(), _PART),
    **dict.fromkeys(_PAGE_WORDS.split(), _PAGE),
}
_ROMAN = r"(?<![\w'’])(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})(?!\w)"
_NUMBER = rf"(?:[0-9]+(?:[.:][0-9]+)*|{_ROMAN})"
_PIECE = re.compile(
    rf"(?P<start>{_NUMBER})(?:\.?\s*[-–—‑]+\s*(?P<end>{_NUMBER}))?"
    r"(?:(?:\.\s*|(?:st|nd|rd|th)\s+)(?=(?P<counted>[^\W\d]+))|['’]?[^\W\d]+)?"
    r"|(?P<word>[^\W\d]+|[§¶])"
)
_JOINING_WORDS = ("ve", "ile", "and")
_RANGE_IN_WORDS = re.compile(r"(?<=[0-9])\s+(?:to|through|ila)\s+(?=[0-9])")


class _Passage(NamedTuple):
    """A number, or a range, in the words after a citation's key."""

    numbers: str
    kind: str
    is_sure: bool  # that it points into the work, and is no part of a remark


class _Cite(NamedTuple):
    key: str
    words: str  # after the key
    passages: list[_Passage]
    place: Place
    anchor: Place  # by which it belongs to a section


def note_cited_pages(page: Page) -> None:
    """Note what each citation points to, while it still has the author's words."""
    cites = page.env["cites"] = []
    for block, anchor in reading_order(page.tokens):
        children, start = block.children or [], 0
        for index, child in enumerate(children):
            if child.type == "cite_key":
                start = index
            elif child.type == "cite_close":
                key = children[start]
                after = plain_text(Token("inline", "", 0, children=children[start + 1 : index]))
                words = page.slots.as_typed(after).lstrip(", ")
                passages = list(_passages(folded(words, "en")))
                place = key.meta.get("place", anchor)
                cites.append(_Cite(key.meta["key"], words, passages, place, anchor))


def cited_page_differences(first: Page, second: Page) -> Iterator[str]:
    sections = zip(_cites(first), _cites(second), strict=True)
    for ones, others in sections:
        # A work that only one language cites is reported as that.
        for key in (key for key in ones if key in others):
            own, theirs = _unmatched(ones[key], others[key]), _unmatched(others[key], ones[key])
            if own or theirs:
                one, other = (own or ones[key])[0], (theirs or others[key])[0]
                yield (
                    f"{one.place}: @{key} is cited with {_described(one)} here, "
                    f"but with {_described(other)} at {other.place}."
                )


def _described(cite: _Cite) -> str:
    return quoted(cite.words) if cite.words else "no page"


def _cites(page: Page) -> Iterator[dict[str, list[_Cite]]]:
    """Yield each section's citations, by work."""
    named = {f"citation {n}": cite for n, cite in enumerate(page.env["cites"])}
    for names in by_section(page, [(name, cite.anchor) for name, cite in named.items()]):
        by_work: dict[str, list[_Cite]] = {}
        for name in names:
            by_work.setdefault(named[name].key, []).append(named[name])
        yield by_work


def _unmatched(cites: list[_Cite], others: list[_Cite]) -> list[_Cite]:
    """Return the citations that point to a passage to which none of the others does."""
    theirs = {(each.numbers, each.kind) for other in others for each in other.passages}

    def is_matched(passage: _Passage) -> bool:
        kinds = (passage.kind, _UNKNOWN) if passage.kind else (_PAGE, _PART, _UNKNOWN)
        return not passage.is_sure or any((passage.numbers, kind) in theirs for kind in kinds)

    return [cite for cite in cites if not all(map(is_matched, cite.passages))]


def _passages(words: str) -> Iterator[_Passage]:
    """Yield the numbers in `böl. 3, ss. 12-14`, or in `3. bölüm`. A bare first one is a page."""
    kind, is_sure, follows_word = _PAGE, True, False
    for index, piece in enumerate(_PIECE.finditer(_RANGE_IN_WORDS.sub("-", words))):
        if word := piece["word"]:
            if word not in _JOINING_WORDS:
                kind, follows_word = _KIND_OF_WORD.get(word, _UNKNOWN), True
                is_sure = bool(kind) or index == 0  # a first word names what is numbered
            continue
        numbers = _range(piece["start"], piece["end"])
        is_labelled = follows_word and kind != _UNKNOWN
        if piece["counted"] and not is_labelled:  # an ordinal, as in `3. bölüm` or `2nd edition`
            counted = _KIND_OF_WORD.get(piece["counted"], _UNKNOWN)
            yield _Passage(numbers, counted, bool(counted))
        else:
            yield _Passage(numbers, kind, is_sure and (is_labelled or numbers[0].isdigit()))
        follows_word = False


def _range(start: str, end: str | None) -> str:
    """Return a range with its end in full, so that 112–14 is 112–114."""
    if not end:
        return start
    if start.isdigit() and end.isdigit() and len(end) < len(start):
        end = start[: -len(end)] + end
    return f"{start}–{end}"
