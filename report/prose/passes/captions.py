"""What a caption makes an exhibit of: a pipe table, an image that stands alone, and a fence."""

import re
from itertools import pairwise

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.slots import Exhibit
from report.prose.syntax.tokens import (
    Attributes,
    attributes_of,
    inline_token,
    text_token,
    words_of,
)

_EXHIBIT_NAME = re.compile(r"\{[^{}]*#(tbl|fig|eq)-[^{}]*\}")
# What nbconvert and editors write for an image that they insert.
_NO_CAPTION = re.compile(r"(?:[^\n]*\S\.)?(?:png|jpe?g|gif|svg|webp)|img|image|alt text")
_UNPLACED = {
    "tbl": "this caption has no table. Write `: Caption {#tbl-name}` just above or below one "
    "that has | between its cells.",
    "eq": "this name has no formula. Write it just after the closing $$, with no value in it.",
    "fig": "this figure would lose its caption and number. Write ![caption](file){#fig-name} "
    "as a paragraph of its own.",
}


def add_captions(page: Page) -> None:
    """Put each caption before what it names, and an `exhibit_close` after that."""
    tokens: list[Token] = []
    start, is_waiting = 0, False
    for token in page.tokens:
        closing = Token("exhibit_close", "", 0, meta={"place": token.meta["place"]})
        start = len(tokens) if token.type == "table_open" else start
        if token.meta.get("is_below"):
            tokens[start:] = [token, *tokens[start:], closing]
        elif token.type == "table_close" and is_waiting:
            tokens += [token, closing]
            is_waiting = False
        elif token.type == "paragraph_close" and (caption := _figure_caption(tokens[-1])):
            tokens[-2:] = [caption, tokens[-1], closing]
        elif token.type == "fence" and (caption := _listing_caption(page, token)):
            tokens += [caption, token, closing]
        else:
            is_waiting |= "is_below" in token.meta
            tokens.append(token)
    page.tokens[:] = tokens


def require_captions_placed(page: Page) -> None:
    mistakes = []
    for before, inline in pairwise(page.tokens):
        if before.type == "heading_open":
            continue
        for word in inline.children or ():
            name, place = word.meta.get("attributes", Attributes()).name, inline.meta["place"]
            if word.type == "image" and name.startswith("fig-"):
                if getattr(before.meta.get("exhibit"), "name", "") != name:
                    mistakes.append((word.meta.get("place", place), _UNPLACED["fig"]))
            elif word.type == "text" and (left := _EXHIBIT_NAME.search(word.content)):
                is_escaped = "\\" + left[0] in inline.content
                if not is_escaped:
                    mistakes.append((word.meta.get("place", place), _UNPLACED[left[1]]))
    page.refuse_all(mistakes)


def _figure_caption(inline: Token) -> Token | None:
    words = words_of(inline)
    if len(words) != 1 or (image := words[0]).type != "image" or image.meta.get("is_tag"):
        return None
    name = image.meta.get("attributes", Attributes()).name
    if not name and (not image.children or _NO_CAPTION.fullmatch(image.content)):
        return None
    caption = inline_token((word.copy() for word in image.children or ()), inline.meta["place"])
    caption.meta["exhibit"] = Exhibit("figure", name, ())
    return caption


def _listing_caption(page: Page, fence: Token) -> Token | None:
    given = attributes_of(fence.info.partition("{")[2].removesuffix("}"))
    (parsed,) = page.parser.parseInline(given.keys.get("lst-cap", ""), page.env)
    words = parsed.children or []
    if file := given.keys.get("filename"):
        words += [text_token(" "), Token("code_inline", "code", 0, content=file)]
    name = page.slots.as_typed(given.name) if given.name.startswith("lst-") else ""
    if not name and not words:
        return None
    caption = inline_token(words, fence.meta["place"])
    caption.meta["exhibit"] = Exhibit("listing", name, ())
    return caption
