"""Reading an exercise's choices: a list with a tick, which is its solution.

- [x] The median
- [ ] The mean
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it.token import Token

from report.prose.maths.tex import VALUE
from report.prose.page import Page
from report.prose.slots import SLOT, Exhibit, Formula
from report.prose.syntax.checkboxes import BLANK, CHECKBOX, TICK
from report.prose.syntax.divs import kind_of
from report.prose.syntax.tokens import descendants, plain_text
from report.render.drawings import with_counted_ids
from report.render.edition import Drawing

_BOX = re.compile(rf"(?:{TICK}|{BLANK}|\[{SLOT.pattern}\]|{SLOT.pattern})[ \t]*")
_FREE_TICK = re.compile(rf"(?<![\w\])])(?:{TICK})")
_FREE_BLANK = re.compile(rf"(?<![\w\])])(?:{BLANK})")
_TYPED_LETTER = re.compile(r"\(?([a-jçA-JÇ])[.)](?: +|$)")
_ALPHABETS = "abcdefghij", "abcçdefg"
_ROUND_TICK = re.compile(r"\([xX*✓✔•]\)(?: |$)")
_NO_TICK = "none of these choices is ticked. Write [x] for the right one."


@dataclass
class ChoiceList:
    """What the `choices` of a list's opening hold. Each of its items has a `choice`, its index."""

    name: str  # the same in each language
    texts: list[str]  # in the source's order
    has_several_ticks: bool
    shuffles: bool
    order: list[int]  # the choices' indexes, as this variant's sheet has them
    is_shuffled: bool = False  # even if this variant happens to have the source's order


@dataclass
class _List:
    opening: Token
    items: list[list[Token]]  # the tokens of each, less those of any solution in it

    def has_any(self, fact: str) -> bool:
        return any(item[0].meta.get(fact) for item in self.items)


def read_choices(page: Page) -> None:
    """Take the box off each choice of an exercise, and tell it whether it is ticked."""
    page.env["choice_lists"], unnamed = [], 0
    for exercise, question in _questions(page):
        name = exercise.meta["attributes"].name or str(unnamed := unnamed + 1)
        lists = list(_lists(question))
        for item in (item for found in lists for item in found.items):
            if len(item) > 2:
                _read_box(page, item[0], item[2])
        ticked = [found for found in lists if found.has_any("is_ticked")]
        for number, found in enumerate(ticked, 1):
            _make_choices(page, found, f"{name}/{number}", exercise.meta["settings"].shuffles)
        for found in lists:
            if "choices" not in found.opening.meta:
                _check_blank_boxes(page, found, exercise, is_beside_choices=bool(ticked))
        _require_no_other_ticks(page, [token for token in question if token.type == "inline"])
        _require_no_round_ticks(page, question)


def remove_ticks(page: Page) -> int:
    """Leave every choice blank. Return how many lists of choices had a tick."""
    lists: list[int] = []  # that are open
    ticked = set()
    for index, token in enumerate(page.tokens):
        if token.type.endswith("_list_open"):
            lists.append(index)
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.meta.get("is_ticked"):
            token.meta["is_ticked"] = False
            ticked.add(lists[-1])
    return len(ticked)


def _questions(page: Page) -> Iterator[tuple[Token, list[Token]]]:
    """Yield each exercise's opening and its tokens, less its solutions and inner exercises."""
    opened: list[tuple[Token, str]] = []  # each block with its kind
    questions: list[tuple[Token, list[Token]]] = []
    unfinished: list[list[Token]] = []
    for token in page.tokens:
        if token.type == "div_open":
            opened.append((token, kind_of(token.meta["attributes"])))
        is_asked = all(kind != "solution" for _, kind in opened)
        if token.type == "div_open" and opened[-1][1] == "exercise" and is_asked:
            unfinished.append([])
            questions.append((token, unfinished[-1]))
        if unfinished and is_asked:
            unfinished[-1].append(token)
        if token.type == "div_close" and opened.pop()[1] == "exercise" and is_asked:
            unfinished.pop()
    yield from questions


def _lists(tokens: Sequence[Token]) -> Iterator[_List]:
    opened: list[_List] = []
    for token in tokens:
        if token.type.endswith("_list_close"):
            yield opened.pop()
        elif token.type == "list_item_open":
            opened[-1].items.append([])
        for found in opened:
            found.items[-1].append(token)
        if token.type.endswith("_list_open"):
            opened.append(_List(token, []))


def _make_choices(page: Page, found: _List, name: str, shuffles: bool) -> None:
    """Make a choice of every item, or else the only one with a box would be the right one."""
    for index, (item, *contents) in enumerate(found.items):
        item.meta["choice"] = index
        item.meta.setdefault("is_ticked", False)
        printed = page.slots.numbers(" ".join(token.content for token in contents))
        item.meta["numbers"] = {f"{own.number:.12g}" for own in printed}
        _forget_names(page, contents)
    _drop_typed_letters(found)
    texts = [_printed_text(page, item) for item in found.items]
    counts = Counter(texts)
    page.refuse_all(
        (item[0].meta["place"], "this choice prints just as another of its list does.")
        for item, text in zip(found.items, texts, strict=True)
        if counts[text] > 1
    )
    ticks = sum(item[0].meta["is_ticked"] for item in found.items)
    order = list(range(len(texts)))
    found.opening.meta["choices"] = ChoiceList(name, texts, ticks > 1, shuffles, order)
    page.env["choice_lists"].append(found.opening.meta["choices"])


def _forget_names(page: Page, choice: Sequence[Token]) -> None:
    """Keep a choice's values and claims out of the results, where `right` would give it away."""
    for token in choice:
        for slot in page.slots.indexes(token.content):
            page.slots.paths.pop(slot, None)
        for row in range(*token.map) if token.type == "inline" and token.map else ():
            page.lines[row] = page.lines[row]._replace(claims=())


def _printed_text(page: Page, choice: Sequence[Token]) -> str:
    """Return a text that two choices share if a student cannot tell them apart."""

    def printed(slot: re.Match[str]) -> str:
        content = page.slots[int(slot[1])]
        if not isinstance(content, Formula):
            return str(content)
        tex = re.sub(r"\s", "", content.tex)
        for value in content.values:
            tex = tex.replace(VALUE, SLOT.sub(printed, value), 1)
        return tex.replace("{,}", ",")

    pieces = []
    for token in descendants(choice):
        if token.type == "inline":
            pieces.append(" " + _exhibit_text(page, token))
        elif token.type == "image":
            pieces.append(f"<{token.attrs['src']}>")
        elif token.type == "footnote_ref":
            continue
        elif token.type.endswith("break"):
            pieces.append(" ")
        elif token.type == "fence":  # where spaces may be the point
            pieces.append(token.content.replace(" ", "·").replace("\n", "¶"))
        else:
            pieces.append(token.content if token.block or not token.nesting else f"<{token.tag}>")
    return " ".join(SLOT.sub(printed, "".join(pieces)).replace("−", "-").split())


def _exhibit_text(page: Page, inline: Token) -> str:
    """Return what a cell or a tag shows here, with the spaces that may be the point."""
    exhibit = (
        page.slots[inline.meta["slot"]] if "slot" in inline.meta else inline.meta.get("exhibit")
    )
    if not isinstance(exhibit, Exhibit):
        return ""
    if exhibit.parts is None:
        return f"<{exhibit.kind} {exhibit.name}>"
    parts = (
        with_counted_ids(part, "").svg if isinstance(part, Drawing) else repr(part)
        for part in exhibit.parts
    )
    return "".join(parts).replace(" ", "·")


def _drop_typed_letters(found: _List) -> None:
    """Take off the letters of `- [x] A) Median`, which would show the order in the source."""
    inlines = [item[2] for item in found.items if len(item) > 2]
    letters = [_TYPED_LETTER.match(plain_text(inline)) for inline in inlines]
    typed = "".join(letter[1].lower() for letter in letters if letter)
    if len(typed) < max(len(found.items), 2) or not any(
        own.startswith(typed) for own in _ALPHABETS
    ):
        return
    for inline, letter in zip(inlines, filter(None, letters), strict=True):
        left = len(letter[0])
        for word in (word for word in inline.children or () if word.type == "text"):
            word.content, left = word.content[left:], max(left - len(word.content), 0)


def _check_blank_boxes(page: Page, found: _List, exercise: Token, is_beside_choices: bool) -> None:
    """Look at a list whose boxes are all empty. It is a list of tasks, unless it lacks its tick."""
    if not any("is_ticked" in item[0].meta for item in found.items):
        return
    place = found.opening.meta["place"]
    # A list that a paragraph cuts in two would show which half has the answer.
    if is_beside_choices or found.has_any("is_computed"):
        raise page.mistake(place, f"{_NO_TICK} To go on with a list, indent what interrupts it.")
    if exercise.meta["settings"].points is not None:
        page.warn(place, _NO_TICK)


def _read_box(page: Page, item: Token, inline: Token) -> None:
    if (
        inline.children
        and inline.children[0].type == "link_open"
        and CHECKBOX.match(inline.content)
    ):
        cause = "this box is read as a link, since a link is defined with the label x."
        raise page.mistake(item.meta["place"], f"{cause} Give that link another label.")
    if not inline.children or inline.children[0].type != "text":
        return
    first_word = inline.children[0]
    box = _BOX.match(first_word.content)
    if not box or not inline.content.startswith(box[0]):
        return
    typed = page.slots.as_typed(box[0]).strip()
    if not re.fullmatch(f"{TICK}|{BLANK}", typed):
        return
    item.meta["is_ticked"] = bool(re.fullmatch(TICK, typed))
    item.meta["is_computed"] = bool(SLOT.search(box[0]))
    first_word.content = first_word.content[box.end() :]
    # A value that made the tick must not count as printed.
    row = (inline.map or [0])[0]
    page.lines[row] = page.lines[row]._replace(text=page.lines[row].text.replace(box[0], "", 1))


def _require_no_other_ticks(page: Page, inlines: list[Token]) -> None:
    """Refuse a tick among boxes that open no list items, as in a table or within a line."""
    words = [
        (inline, word.content)
        for inline in inlines
        for word in inline.children or ()
        if word.type == "text" and "\\[" not in inline.content
    ]
    if any(_FREE_BLANK.search(inline.content) for inline in inlines):
        page.refuse_all(
            (
                inline.meta["place"],
                "this tick would show the students the answer. Write each choice as an item of "
                "a list, as in `- [x] The mean`; for a plain bracket, write \\[.",
            )
            for inline, text in words
            if _FREE_TICK.search(text)
        )


def _require_no_round_ticks(page: Page, question: Sequence[Token]) -> None:
    """Refuse `(x)` among items that begin with `( )`."""
    if any(token.type == "inline" and token.content.startswith("( ) ") for token in question):
        page.refuse_all(
            (token.meta["place"], "this tick would show the students the answer. Write - [x].")
            for token in question
            if _ROUND_TICK.match(str(token.meta.get("marker", token.content)))
        )
