"""What a source's HTML elements hold, as far as that must be known before Jinja and the cells.

A hidden element's prose is dropped here, and what a solution holds is marked as such.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from report.handout.model import MAX_TABLE_CELLS, TABLE_TO_SPLIT
from report.prose.read.blocks import hidden_block, is_whole
from report.prose.read.included_ends import is_from_elsewhere, stray_closer
from report.prose.read.mentions import mention_message, mentioned_tags
from report.prose.read.segments import AttributeList, BlockFence, Embed, Mistake, Segment, Tag, Text
from report.prose.read.solutions import is_titled_solution
from report.prose.read.style_sheets import HidingRule, HidingRules, Sheet, sheets_in
from report.prose.syntax.divs import CALLOUTS, kind_of, title_of
from report.prose.syntax.hiding import may_hide
from report.prose.syntax.html.secrecy import (
    block_attributes,
    element_doubts,
    is_hidden_element,
)
from report.prose.syntax.html.styles import WHITE, Colour, ground_of
from report.prose.syntax.html.tags import (
    BLOCKS,
    CELLS,
    DIVISIONS,
    ELEMENTS,
    EMBEDS,
    EMPTIED,
    HTML_TOO_DEEP,
    MAX_HTML_DEPTH,
    NOTHING,
    TAG,
    HtmlTag,
    broken_tag_message,
    broken_tags,
    closed_names,
    is_element,
    paired_tags,
    tag_of,
)
from report.prose.syntax.tokens import Flags
from report.support.places import Place

_NOT_PROSE, _VALUE = "\0", "x"
_ESCAPE_OR_TAG = re.compile(rf"\\.|{TAG.pattern}")
_SUMMARY = re.compile(
    r"<summary\b[^<>]*>(?:((?:(?!<summary|</details).)*)</summary\s*>|\s*"
    r"([^\n]*?)(?=\n|</?summary|<p\b|\Z))",
    re.IGNORECASE | re.DOTALL,
)


class _Element(NamedTuple):
    tag: HtmlTag
    start: int  # in the source
    end: int | None  # after its closing tag, if it has one or needs none


def with_elements_read(
    segments: Sequence[Segment], flags: Flags, other_sheets: Sequence[Sheet] = ()
) -> list[Segment]:
    """Return the segments with one for each hidden element, and then the mistakes in the HTML."""
    if not other_sheets and not any("<" in s.text for s in segments if isinstance(s, Text | Embed)):
        return list(segments)
    return _Reader(segments, flags, other_sheets).read()


class _Reader:
    def __init__(
        self, segments: Sequence[Segment], flags: Flags, other_sheets: Sequence[Sheet]
    ) -> None:
        self._prose = "".join(map(_prose_of, segments))
        self._rules = HidingRules(sheets_in(segments), other_sheets)
        self._closed = closed_names(self._prose)
        self._matches, self._tags = _tags_in(self._prose, self._closed, flags)
        self._elements = _elements(self._matches, self._tags)
        self._segments = list(segments)
        self._starts = _starts_of(segments)
        self._mistakes: list[Mistake] = []

    def read(self) -> list[Segment]:
        if (too_deep := _first_too_deep(self._elements)) is not None:
            return [Mistake(self._place(too_deep), "", HTML_TOO_DEEP)]
        hidden, shown = self._hidden_and_shown()
        if (too_large := _first_too_large(shown)) is not None:
            return [Mistake(self._place(too_large), "", TABLE_TO_SPLIT)]
        solutions = [element for element in shown if self._is_solution(element)]
        self._note_included_ends([*hidden, *solutions])
        self._cut_at(edge for each in (*hidden, *solutions) for edge in (each.start, each.end))
        for element in solutions:
            for index in self._indexes(element):
                self._segments[index] = replace(self._segments[index], is_in_solution=True)
        self._mark_reach(shown)
        self._note_doubts(shown)
        self._note_rules_beyond_elements()
        self._note_broken_tags(hidden)
        self._note_mentions(hidden)
        return [*self._without(hidden), *self._mistakes]

    def _hidden_and_shown(self) -> tuple[list[_Element], list[_Element]]:
        """Return the outermost hidden elements, and those that lie in none of them."""
        hidden, shown, after = list[_Element](), list[_Element](), 0
        for element in self._elements:
            tag = element.tag
            is_hidden = is_hidden_element(tag) or self._rules.surely_hiding(tag)
            if is_hidden and tag.name in ("col", "colgroup"):
                self._refuse(element.start, "a column cannot be hidden so. Hide each of its cells.")
            elif not is_hidden:
                if element.start >= after:
                    shown.append(element)
            elif element.end is None:
                if element.start >= after:
                    cause = f"this <{tag.name}> is hidden, and is never closed."
                    self._refuse(element.start, f"{cause} End it with </{tag.name}>.")
            elif element.start >= after:
                hidden.append(element)
                after = element.end
            elif element.end > after:  # two that overlap
                hidden[-1], after = hidden[-1]._replace(end=element.end), element.end
        return hidden, shown

    def _is_solution(self, element: _Element) -> bool:
        tag = element.tag
        if tag.name not in DIVISIONS or element.end is None:
            return False
        given = block_attributes(tag)
        if kind_of(given) not in CALLOUTS:
            return kind_of(given) == "solution"
        inside = self._prose[element.start + len(tag.text) : element.end].replace(_NOT_PROSE, " ")
        title = title_of(given)
        if tag.name == "details" and (summary := _SUMMARY.search(inside)):
            title = (summary[1] or summary[2] or "").strip()
            inside = inside[: summary.start()] + inside[summary.end() :]
        return is_titled_solution(title, inside.split("\n"))

    def _note_included_ends(self, withheld: Sequence[_Element]) -> None:
        """Refuse an included closing tag that ends what is withheld, or lets the next one do so."""
        for tag, start, end in self._elements:
            if not end or not is_from_elsewhere(self._place(end - 1), self._place(start)):
                continue
            namesakes = (outer for outer in withheld if outer.tag.name == tag.name)
            if may_hide(block_attributes(tag)) or any(
                outer.start <= start < (outer.end or 0) for outer in namesakes
            ):
                first, last = self._index(start), self._index(end - 1)
                self._mistakes += stray_closer(self._segments, first, last, f"</{tag.name}>")

    def _cut_at(self, positions: Iterator[int | None]) -> None:
        """Part the texts in which these positions lie."""
        cuts, pieces = sorted({each for each in positions if each}), list[Segment]()
        for segment, (start, end) in zip(self._segments, pairwise(self._starts), strict=True):
            inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
            if not inner or not isinstance(segment, Text):
                pieces.append(segment)
                continue
            for first, last in pairwise([start, *inner, end]):
                pieces.append(replace(segment, text=segment.text[first - start : last - start]))
        self._segments, self._starts = pieces, _starts_of(pieces)

    def _indexes(self, element: _Element) -> range:
        first = self._index(element.start)
        return range(first, bisect_left(self._starts, element.end or element.start + 1))

    def _mark_reach(self, shown: Sequence[_Element]) -> None:
        """Tell each text which elements open in it, and whether one runs on past its end."""
        marked = 0
        for element in shown:
            indexes = self._indexes(element)
            first, given = self._segments[indexes.start], block_attributes(element.tag)
            if isinstance(first, Text) and (kind_of(given) or given.pairs):
                self._segments[indexes.start] = replace(first, opens=(*first.opens, given))
            for index in range(max(indexes.start, marked), indexes.stop - 1):
                if isinstance(text := self._segments[index], Text):
                    self._segments[index] = replace(text, is_in_element=True)
            marked = max(marked, indexes.stop - 1)

    def _note_doubts(self, shown: Sequence[_Element]) -> None:
        grounds: list[tuple[int, Colour | None]] = [(len(self._prose) + 1, WHITE)]
        for tag, start, end in shown:
            while grounds[-1][0] <= start:
                grounds.pop()
            around = grounds[-1][1]
            if (ground := ground_of(tag.given, around)) != around:
                grounds.append((end or grounds[-1][0], ground))
            if not self._segments[self._index(start)].is_in_solution:
                for doubt in element_doubts(tag, around):
                    self._refuse(start, doubt)
                self._refuse_rules(self._rules.matching(tag.name, tag.given))

    def _note_rules_beyond_elements(self) -> None:
        """Refuse the rules that reach Markdown, a `:::` block, or into a `<pre>` or `<svg>`."""
        self._refuse_rules(rule for rule in self._rules.all if rule.may_hide_markdown)
        for segment in self._segments if self._rules.all else ():
            if isinstance(segment, BlockFence | AttributeList) and segment.attributes:
                self._refuse_rules(self._rules.matching("div", segment.attributes))
            elif isinstance(segment, Embed) and segment.tag and segment.tag.name in ("pre", "svg"):
                for tag in map(tag_of, TAG.finditer(segment.text, 1)):
                    self._refuse_rules(self._rules.matching(tag.name, tag.given))

    def _refuse_rules(self, rules: Iterable[HidingRule]) -> None:
        self._mistakes += [Mistake(rule.place, "", rule.message) for rule in rules]

    def _note_broken_tags(self, hidden: Sequence[_Element]) -> None:
        rest = _ESCAPE_OR_TAG.sub(lambda found: _NOT_PROSE * len(found[0]), self._prose)
        for broken in broken_tags(rest):
            # Jinja may yet make a tag of it.
            has_statement = _NOT_PROSE in rest[broken.start() : rest.find(">", broken.start())]
            if not has_statement and not _is_inside(hidden, broken.start()):
                self._refuse(broken.start(), broken_tag_message(broken))

    def _note_mentions(self, hidden: Sequence[_Element]) -> None:
        for match in mentioned_tags(self._matches, self._tags):
            if is_element(match, self._closed) and not _is_inside(hidden, match.start()):
                self._refuse(match.start(), mention_message(match))

    def _without(self, hidden: Sequence[_Element]) -> Iterator[Segment]:
        done = 0
        for element in hidden:
            indexes, name = self._indexes(element), element.tag.name
            inside = self._segments[indexes.start : indexes.stop]
            if not is_whole(inside):
                cause = f"this hidden <{name}> overlaps a ::: block or a Jinja tag."
                self._refuse(element.start, f"{cause} Put one wholly inside the other.")
            stand_in = f"<{name} hidden {EMPTIED}></{name}>" if name in BLOCKS else NOTHING
            yield from self._segments[done : indexes.start]
            yield hidden_block(inside, stand_in)
            done = indexes.stop
        yield from self._segments[done:]

    def _index(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _place(self, position: int) -> Place:
        return self._segments[self._index(position)].place

    def _refuse(self, position: int, message: str) -> None:
        self._mistakes.append(Mistake(self._place(position), "", message))


def _prose_of(segment: Segment) -> str:
    """Return the segment's text if it may hold tags, and otherwise a stand-in that is as long."""
    if isinstance(segment, Text):
        return segment.text
    if isinstance(segment, Embed) and segment.tag:
        return segment.tag.text.ljust(len(segment.text), _NOT_PROSE)
    if isinstance(segment, Tag) and not segment.statement:
        return _VALUE.ljust(len(segment.text))
    return _NOT_PROSE * len(segment.text)


def _starts_of(segments: Sequence[Segment]) -> list[int]:
    return [0, *accumulate(len(segment.text) for segment in segments)]


def _is_inside(elements: Sequence[_Element], position: int) -> bool:
    """Whether a position lies past the start of one of these, which are in order and apart."""
    index = bisect_left(elements, position, key=lambda element: element.start)
    return index > 0 and position < (elements[index - 1].end or 0)


def _tags_in(
    prose: str, closed: frozenset[str], flags: Flags
) -> tuple[list[re.Match[str]], list[HtmlTag]]:
    matches, tags = list[re.Match[str]](), list[HtmlTag]()
    for match in (found for found in _ESCAPE_OR_TAG.finditer(prose) if found["name"]):
        tag = tag_of(match)
        tag = tag._replace(given=replace(tag.given, flags=flags))
        if tag.name in EMBEDS:  # its segment is the whole of it
            tag = tag._replace(is_empty=True)
        # A name that is no element is text, but a browser would hide it as it does any other.
        is_hidden = tag.name not in ELEMENTS and match["name"] in closed and is_hidden_element(tag)
        if tag.is_closing or is_hidden or is_element(match, closed):
            matches.append(match)
            tags.append(tag)
    return matches, tags


def _elements(matches: Sequence[re.Match[str]], tags: Sequence[HtmlTag]) -> list[_Element]:
    closings, elements = paired_tags(tags), []
    for index, (match, tag) in enumerate(zip(matches, tags, strict=True)):
        if not tag.is_closing:
            last = index if tag.is_empty else closings.get(index)
            end = None if last is None else matches[last].end()
            elements.append(_Element(tag, match.start(), end))
    return elements


def _first_too_large(elements: Sequence[_Element]) -> int | None:
    """Return the start of a table that has too many cells, which would take long to parse."""
    cells = [each.start for each in elements if each.tag.name in CELLS]
    for _, start, end in (each for each in elements if each.tag.name == "table"):
        if end and bisect_left(cells, end) - bisect_left(cells, start) > MAX_TABLE_CELLS:
            return start
    return None


def _first_too_deep(elements: Sequence[_Element]) -> int | None:
    ends: list[int] = []
    for element in (each for each in elements if each.end):
        ends = [end for end in ends if end > element.start] + [element.end or 0]
        if len(ends) > MAX_HTML_DEPTH:
            return element.start
    return None
