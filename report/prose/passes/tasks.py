"""Task lists. In an exercise they are its choices, and a tick is its solution.

- [x] Read the chapter
- [ ] Do the exercises
"""

import re
from collections.abc import Iterator

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.page import Page
from report.prose.slots import SLOT
from report.prose.syntax.divs import kind_of
from report.prose.syntax.tokens import html_token

_CHECKBOX = re.compile(r"\[([ xX])\][ \t]+")
_TO_DO = "☐", {"tr": "yapılacak", "en": "to do"}
_DONE = "☑", {"tr": "yapıldı", "en": "done"}
_TICK = r"\[ ?[xX✓✔✗*] ?\]|[☑☒✅]"
_BLANK = r"\[ *\]|☐"
# A tick that is typed a little wrongly, or is computed, gives the answer away as well.
_CHOICE = re.compile(rf"(?:{_TICK}|{_BLANK}|\[{SLOT.pattern}\]|{SLOT.pattern})[ \t]*")
_FREE_TICK = re.compile(rf"(?<![\w\])])(?:{_TICK})")
_FREE_BLANK = re.compile(rf"(?<![\w\])])(?:{_BLANK})")


def read_choices(page: Page) -> None:
    """Give each choice of an exercise a plain box, and tell it whether it is ticked."""
    for exercise in _questions(page):
        inlines = [page.tokens[index] for index in exercise if page.tokens[index].type == "inline"]
        for items in _lists(page, exercise):
            for index in items:
                _read_choice(page, page.tokens[index], page.tokens[index + 2])
            # Otherwise the only choice with a box would still be the right one.
            if any(page.tokens[index].meta.get("is_ticked") for index in items):
                for index in items:
                    if page.tokens[index + 2].type == "inline":
                        page.tokens[index].meta.setdefault("is_ticked", False)
        _require_no_other_ticks(page, inlines)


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


def mark_tasks(page: Page) -> None:
    """Put a box in the place of the `[ ]` or `[x]` that opens a list item."""
    for index, item in enumerate(page.tokens):
        if item.type != "list_item_open":
            continue
        inline = page.tokens[index + 2]
        if "is_ticked" in item.meta:
            _add_box(page, item, inline, is_ticked=item.meta["is_ticked"])
        # The source tells `[x]` from `\[x]`, and the first word tells it from a link.
        elif inline.children and _CHECKBOX.match(inline.content):
            first_word = inline.children[0]
            if checkbox := _CHECKBOX.match(first_word.content):
                first_word.content = first_word.content[checkbox.end() :]
                _add_box(page, item, inline, is_ticked=checkbox[1] != " ")


def _add_box(page: Page, item: Token, inline: Token, *, is_ticked: bool) -> None:
    sign, state = _DONE if is_ticked else _TO_DO
    box = Markup('<span role="img" aria-label="{}">{}</span> ')
    words = inline.children or []
    inline.children = [
        html_token(box.format(page.language_at(item.meta["place"]).show(state), sign)),
        *words,
    ]
    item.attrs["class"] = "task"


def _questions(page: Page) -> Iterator[list[int]]:
    """Yield the indexes of each outermost exercise's tokens, less those of its solutions."""
    kinds: list[str] = []
    question: list[int] = []
    for index, token in enumerate(page.tokens):
        if token.type == "div_open":
            kinds.append(kind_of(token.meta["attributes"]))
        elif token.type == "div_close":
            kinds.pop()
        if "exercise" in kinds and "solution" not in kinds:
            question.append(index)
        elif question and "exercise" not in kinds:
            yield question
            question = []


def _lists(page: Page, indexes: list[int]) -> Iterator[list[int]]:
    """Yield the indexes of each list's items."""
    opened: list[list[int]] = []
    for index in indexes:
        kind = page.tokens[index].type
        if kind.endswith("_list_open"):
            opened.append([])
        elif kind == "list_item_open":
            opened[-1].append(index)
        elif kind.endswith("_list_close"):
            yield opened.pop()


def _read_choice(page: Page, item: Token, inline: Token) -> None:
    if (
        inline.children
        and inline.children[0].type == "link_open"
        and _CHECKBOX.match(inline.content)
    ):
        cause = "this box is read as a link, since a link is defined with the label x."
        raise page.mistake(item.meta["place"], f"{cause} Give that link another label.")
    if not inline.children or inline.children[0].type != "text":
        return
    first_word = inline.children[0]
    box = _CHOICE.match(first_word.content)
    if not box or not inline.content.startswith(box[0]):
        return
    typed = page.slots.as_typed(box[0]).strip()
    if not re.fullmatch(f"{_TICK}|{_BLANK}", typed):
        return
    item.meta["is_ticked"] = bool(re.fullmatch(_TICK, typed))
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
