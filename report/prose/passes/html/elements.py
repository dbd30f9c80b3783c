"""The passes over an author's HTML, and what must hold before and after them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from urllib.parse import unquote

from markdown_it.token import Token

from report.language.numbers import Printed
from report.prose.labels import anchor
from report.prose.page import Page
from report.prose.passes.html.blocks import read_blocks
from report.prose.passes.html.words import read_words
from report.prose.read.style_sheets import HidingRules
from report.prose.slots import SLOT
from report.prose.syntax.divs import is_withheld, kind_of
from report.prose.syntax.hiding import may_hide
from report.prose.syntax.html.secrecy import block_attributes, element_doubts, is_hidden_element
from report.prose.syntax.html.styles import WHITE
from report.prose.syntax.html.tags import (
    DIVISIONS,
    EMBEDS,
    EMPTIED,
    HtmlTag,
    broken_tag_message,
    broken_tags,
)
from report.prose.syntax.tokens import descendants
from report.support.places import Place

# A value in one of these is shown, and keeps its slot until the others are filled.
_SHOWN_KEYS = ("href", "src", "alt", "width", "height")
_PLAIN_NAME = re.compile(r"[^\W_]+(?:[-_.:][^\W_]+)*")


def read_html(page: Page) -> None:
    """Give all the HTML the tokens that Markdown has for the same things."""
    if not any("<" in line.text for line in page.lines):
        return
    page.refuse_all(list(_mistakes(page)))
    page.refuse_all(list(_unheeded_rules(page)))
    read_blocks(page)
    read_words(page)


def require_sure_ends(page: Page) -> None:
    """Refuse an element that withholds, if its closing tag does not say just where it ends."""
    mistakes = []
    for opening, place in page.walk("div_open"):
        name, given = opening.meta.get("unsure_end"), opening.meta["attributes"]
        if name and (is_withheld(given) or may_hide(given)):
            remedy = f"End it with </{name}>, in the same list item, quote or block."
            mistakes.append((place, f"this <{name}> is withheld, and has no sure end. {remedy}"))
    page.refuse_all(mistakes)


def name_anchors(page: Page) -> None:
    """Let links reach the author's own ids. One that a heading or an exhibit has, stays theirs."""
    slugs = page.env["slugs"]
    for token, _ in page.walk("html_inline"):
        typed = token.meta.get("anchor")
        if not typed or typed in page.labels or typed in slugs:
            continue
        name = typed if _PLAIN_NAME.fullmatch(typed) else f"anchor--{len(page.labels)}"
        page.labels[name], slugs[typed] = Printed(typed), name
        token.content = f'<span id="{anchor(page, name)}"></span>'


def _mistakes(page: Page) -> Iterator[tuple[Place, str]]:
    """Fill in each tag's values, and yield what only Jinja's result can show to be wrong."""
    for block in page.tokens:
        for broken in broken_tags(block.meta.get("unescaped", "")):
            yield page.place_within(block, broken), broken_tag_message(broken)
        for token in descendants([block]):
            if (tag := token.meta.get("tag")) and not tag.is_closing:
                tag = token.meta["tag"] = _with_values(page, block, tag)
                yield from ((token.meta["place"], doubt) for doubt in _doubts(token, tag))


def _unheeded_rules(page: Page) -> Iterator[tuple[Place, str]]:
    """Yield each rule that hides an element which only a cell or a value has made."""
    tokens = [token for token in descendants(page.tokens) if "tag" in token.meta]
    tags: list[tuple[Place, HtmlTag]] = [(each.meta["place"], each.meta["tag"]) for each in tokens]
    rules = HidingRules((place, unquote(tag.given.keys.get("sheet", ""))) for place, tag in tags)
    for _, tag in tags if rules.all else ():
        is_stand_in = not {EMPTIED, "gap"}.isdisjoint(tag.given.keys)
        if not tag.is_closing and not is_stand_in and (rule := rules.surely_hiding(tag)):
            yield rule.place, rule.message


def _doubts(token: Token, tag: HtmlTag) -> Iterator[str]:
    given = block_attributes(tag)
    is_division = token.type == "html_edge" and tag.name in DIVISIONS
    if EMPTIED in tag.given.keys:
        return
    if is_hidden_element(tag) or kind_of(given) == "solution" or tag.name == "details":
        if not is_division:
            remedy = "Put it in a <div> or a ::: block of its own, outside any heading or title."
            yield f"this <{tag.name}> can withhold nothing here. {remedy}"
    elif "source" in tag.given.keys and token.type != "html_edge":
        yield "<pre> cannot stand in a heading, a title or a caption. Move it below."
    elif tag.name in EMBEDS and tag.given.pairs and not {"gap", "source"} & set(tag.given.keys):
        yield f"this <{tag.name}> is not read, since a Jinja tag makes it. Write it out."
    elif SLOT.search(tag.text) or (may_hide(given) and not is_division):
        yield from element_doubts(tag, WHITE)


def _with_values(page: Page, block: Token, tag: HtmlTag) -> HtmlTag:
    """Return a tag with its file's flags, and with its values where they are not shown."""
    given, filled = tag.given, page.slots.as_typed
    pairs = tuple(
        (key, value if key in _SHOWN_KEYS else filled(value)) for key, value in given.pairs
    )
    # What no reader sees must not count as printed, since the results would then publish it.
    shown = "".join(value for _, value in pairs)
    for slot in (found[0] for found in SLOT.finditer(tag.text) if found[0] not in shown):
        for row in range(*block.map or (0, 0)):
            line = page.lines[row]
            page.lines[row] = line._replace(text=line.text.replace(slot, ""))
    classes = tuple(filled(" ".join(given.classes)).split())
    flags = page.at(block.meta["place"]).flags
    given = replace(given, name=filled(given.name), classes=classes, pairs=pairs, flags=flags)
    return tag._replace(given=given)
