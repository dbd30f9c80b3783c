"""A document's citations and their list, in one style."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from xml.etree import ElementTree

from report.prose.citations.csl.collapsing import Worded, collapsed
from report.prose.citations.csl.disambiguation import disambiguate
from report.prose.citations.csl.formatting import with_fonts
from report.prose.citations.csl.locators import Locator
from report.prose.citations.csl.rendering import Item, Rendering
from report.prose.citations.csl.sorting import sorted_places
from report.prose.citations.csl.style import Style
from report.prose.citations.text import (
    Text,
    joined,
    plain,
    text_from,
    with_affixes,
    with_punctuation_in_quotes,
)
from report.prose.citations.work import Work

# The subject of "@key shows", for a style whose citations name nobody.
_SURNAMES = ElementTree.fromstring(
    """<names variable="author">
      <name form="short" and="text" delimiter=", " et-al-min="3" et-al-use-first="1"
            delimiter-precedes-last="never" delimiter-precedes-et-al="never"/>
      <substitute><names variable="editor"/><text variable="title" form="short"/></substitute>
    </names>"""
)


@dataclass(frozen=True)
class Cite:
    """One work in a citation, with the author's own words around it."""

    key: str
    before: Text = field(default_factory=list)
    locator: Locator | None = None
    after: Text = field(default_factory=list)
    omits_author: bool = False


class Citer:
    """Words citations, which it must be given in the order of reading."""

    def __init__(self, style: Style, works: Sequence[Work]) -> None:
        """`works` are all that will be listed, in the order in which they are first cited."""
        self._style = style
        items = [Item(work, number) for number, work in enumerate(works, 1)]
        if style.bibliography is not None:
            items = [items[place] for place in sorted_places(items, style.bibliography, style)]
            if style.bibliography.find("sort/key[1][@variable='citation-number']") is None:
                for number, item in enumerate(items, 1):
                    item.number = number
        disambiguate(items, style)
        self._items = {item.work.key: item for item in items}
        self._cited: set[str] = set()
        self._previous: Cite | None = None

    def citation(self, cites: Sequence[Cite], *, is_narrative: bool) -> Text:
        """Return a citation. A narrative one has its first author outside the brackets."""
        author: Text = []
        if is_narrative:
            first = replace(cites[0], omits_author=True)
            author = self._author(first)
            cites = [first, *self._sorted(cites[1:])]
        else:
            cites = self._sorted(cites)
        worded = [self._worded(cite) for cite in cites]
        if len(cites) > 1:  # "ibid." would not say which of them
            self._previous = None
        layout = self._style.citation.findall("layout")[-1]
        text = collapsed(worded, self._style.citation, layout.get("delimiter", ""))
        text = with_affixes(text, layout.get("prefix", ""), layout.get("suffix", ""))
        text = with_fonts(text, layout.attrib)
        is_raised = bool(text) and "sup" in text[0].formats
        return self._finished(joined([author, text], "" if is_raised else " "))

    def entries(self) -> dict[str, Text]:
        """Return the list by key. It is empty for a style that has none."""
        section = self._style.bibliography
        if section is None or (layout := section.find("layout")) is None:
            return {}
        dash = section.get("subsequent-author-substitute")
        entries = {}
        previous_author: Text = []
        for key, item in self._items.items():
            rendering = Rendering(self._style, section, item)
            parts = rendering.parts(layout)
            if dash is not None and previous_author and rendering.author == previous_author:
                repeat = Rendering(self._style, section, item, author_stand_in=text_from(dash))
                parts = repeat.parts(layout)
            previous_author = rendering.author
            if "second-field-align" in section.attrib and parts:
                parts = [joined([parts[0], joined(parts[1:])], " ")]
            text = with_affixes(joined(parts), layout.get("prefix", ""), layout.get("suffix", ""))
            entries[key] = self._finished(with_fonts(text, layout.attrib))
        return entries

    def _sorted(self, cites: Sequence[Cite]) -> list[Cite]:
        """Sort the cites, but move none across the author's own words, such as "but see"."""
        result = []
        for has_words, stretch in groupby(cites, lambda cite: bool(cite.before or cite.after)):
            group = list(stretch)
            if not has_words:
                items = [self._items[cite.key] for cite in group]
                group = [group[n] for n in sorted_places(items, self._style.citation, self._style)]
            result += group
        return result

    def _rendering(self, cite: Cite) -> Rendering:
        positions = {"subsequent" if cite.key in self._cited else "first"}
        if self._previous and self._previous.key == cite.key:
            if self._previous.locator == cite.locator:
                positions.add("ibid")
            elif cite.locator:
                positions |= {"ibid", "ibid-with-locator"}
        item = self._items[cite.key]
        return Rendering(
            self._style, self._style.citation, item, cite.locator, frozenset(positions)
        )

    def _text(self, rendering: Rendering) -> Text:
        return joined(rendering.parts(self._style.citation.findall("layout")[-1]))

    def _author(self, cite: Cite) -> Text:
        rendering = self._rendering(cite)
        self._text(rendering)
        return rendering.author or joined(self._rendering(cite).parts([_SURNAMES]))

    def _worded(self, cite: Cite) -> Worded:
        whole = self._rendering(cite)
        text = self._text(whole)
        without_author = self._text(replace(whole, author_stand_in=[]))
        after = cite.after
        if cite.locator and not whole.shows_locator:  # the reader still needs the page
            after = text_from(cite.locator.typed) + after
        self._cited.add(cite.key)
        self._previous = cite
        return Worded(
            item=whole.item,
            text=without_author if cite.omits_author else text,
            author=plain(whole.author),
            without_author=without_author,
            before=cite.before,
            after=after,
            has_locator=cite.locator is not None,
        )

    def _finished(self, text: Text) -> Text:
        if self._style.has_locale_option("punctuation-in-quote"):
            return with_punctuation_in_quotes(text)
        return text
