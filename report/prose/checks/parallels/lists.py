"""A section's lists must have the same lengths in both languages, one after another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from markdown_it.token import Token

from report.prose.checks.uses import by_section
from report.prose.page import Page
from report.prose.reading_order import reading_order
from report.prose.syntax.markers import Marker
from report.prose.syntax.tokens import plain_text
from report.support.places import Place

_OPENINGS = ("bullet_list_open", "ordered_list_open", "dl_open")
_CLOSINGS = ("bullet_list_close", "ordered_list_close", "dl_close")
_ITEMS = ("list_item_open", "dd_open")
_WORD = re.compile(r"[^\W\d]+")
_STEM = 3  # letters, which a Turkish suffix leaves as they are


@dataclass
class _Item:
    marker: Marker | None
    is_apart: bool  # from the item above, as a paragraph would be
    is_empty: bool
    first_word: str


@dataclass
class _List:
    place: Place
    anchor: Place  # by which it belongs to a section
    is_turkish: bool
    items: list[_Item] = field(default_factory=list)

    def lengths(self) -> set[int]:
        """Return its length, and that without the items which may be sentences. 0 is no list."""
        if len(self.items) == 1 and self.items[0].is_empty:  # an answer such as `B.` or `42.`
            return {1, 0}
        return {len(self.items), len(self.items) - self._ordinals()}

    def _ordinals(self) -> int:
        """Count the items that may be Turkish sentences, such as `25. yüzdelik …`."""
        marker = self.items[0].marker
        if not self.is_turkish or not marker or marker.closing != ".":
            return 0
        if not marker.is_number and not marker.count.isupper():
            return 0
        stems = {item.first_word[:_STEM].lower() for item in self.items}
        if len(self.items) == 1 or (len(stems) == 1 and "" not in stems):  # 1. Tür, 2. Tür
            return len(self.items)
        return sum(
            item.is_apart and item.first_word.islower() and (not below or below.is_apart)
            for item, below in zip_longest(self.items, self.items[1:])
        )


def note_lists(page: Page) -> None:
    """Note the lists that the page has, while those in boxes are still tokens."""
    lists = page.env["lists"] = list[_List]()
    opened: list[_List] = []
    # The latest list at each depth and in each kind of box, which a later one may count on from.
    latest: list[dict[object, _List]] = [{}]
    blocks = list(reading_order(page.tokens))
    end_of_text = 0
    for index, (token, anchor) in enumerate(blocks):
        if token.type == "heading_open":
            latest[-1].clear()
        elif token.type in _OPENINGS:
            place, boxes = token.meta["place"], token.meta.get("boxes")
            if not _counts_on(blocks[index + 1].token, latest[-1].get(boxes)):
                latest[-1][boxes] = _List(place, anchor, page.language_at(place).code == "tr")
                lists.append(latest[-1][boxes])
            opened.append(latest[-1][boxes])
            latest.append({})
            end_of_text = -1
        elif token.type in _CLOSINGS:
            opened.pop()
            latest.pop()
        elif token.type in _ITEMS:
            latest[-1].clear()
            word = _WORD.match(plain_text(blocks[index + 2].token))
            is_apart = (token.map or [0])[0] > end_of_text
            is_empty = blocks[index + 1].token.nesting < 0
            item = _Item(token.meta.get("marker"), is_apart, is_empty, word[0] if word else "")
            opened[-1].items.append(item)
        elif token.map and not token.nesting:
            end_of_text = token.map[1]


def _counts_on(item: Token, above: _List | None) -> bool:
    """Tell whether a list goes on from one above, as it does after a formula or a solution."""
    marker, last = item.meta.get("marker"), above.items[-1].marker if above else None
    return bool(marker and last and marker.follows(last))


def list_differences(first: Page, second: Page) -> Iterator[str]:
    """Yield each section's first difference. The later lists may differ for the same reason."""
    sections = zip(_lists(first), _lists(second), strict=True)
    for index, (ones, others) in enumerate(sections):
        done, also_done = _agreeing_starts(ones, others)
        one, other = ones[done : done + 1], others[also_done : also_done + 1]
        if one and other:
            yield (
                f"{one[0].place}: this list has {_items(one[0])}, "
                f"but the one at {other[0].place} has {len(other[0].items)}."
            )
        elif one or other:
            (lone,), lacking = one or other, second if one else first
            yield (
                f"{lone.place}: this list of {_items(lone)} is not in "
                f"the same section at {lacking.section_places[index]}."
            )


def _items(found: _List) -> str:
    return "1 item" if len(found.items) == 1 else f"{len(found.items)} items"


def _lists(page: Page) -> list[list[_List]]:
    named = {f"list {n}": found for n, found in enumerate(page.env["lists"])}
    sections = by_section(page, [(name, found.anchor) for name, found in named.items()])
    return [[named[name] for name in names] for names in sections]


def _agreeing_starts(ones: Sequence[_List], others: Sequence[_List]) -> tuple[int, int]:
    """Return how many lists of each can be paired from the start, or be read as no list."""
    own, theirs = ([found.lengths() for found in lists] for lists in (ones, others))
    waiting, reached = [(0, 0)], set()
    while waiting and (len(own), len(theirs)) not in reached:
        if (pair := waiting.pop()) in reached:
            continue
        reached.add(pair)
        row, column = pair
        one = own[row] if row < len(own) else set()
        other = theirs[column] if column < len(theirs) else set()
        if 0 in one:
            waiting.append((row + 1, column))
        if 0 in other:
            waiting.append((row, column + 1))
        if one & other:
            waiting.append((row + 1, column + 1))
    return max(reached, key=lambda pair: (sum(pair), pair))
