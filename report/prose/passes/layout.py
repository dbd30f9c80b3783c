"""What only arranges the text: `<center>`, and TeX's commands for paper."""

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.tokens import (
    html_token,
    words_of,
)


def hide_empty_paragraphs(page: Page) -> None:
    """Drop the tags of a paragraph that only arranges the paper, since it would leave a gap."""
    for index, token in enumerate(page.tokens):
        if token.type == "paragraph_open" and (words := words_of(page.tokens[index + 1])):
            is_empty = all("arranges_paper" in word.meta for word in words)
            token.hidden = page.tokens[index + 2].hidden = token.hidden or is_empty


def centre_paragraphs(page: Page) -> None:
    """Make `<center>`, which may span blocks, a class of the paragraphs that it holds."""
    is_centring = False
    for index, inline in enumerate(page.tokens):
        tags = [word for word in inline.children or () if _is_tag(word, "center")]
        is_centred = is_centring or bool(tags)
        if tags:
            is_centring = tags[-1].info != "/"
            inline.children = _with_breaks_for_tags(inline.children or [])
        if (
            is_centred
            and inline.type == "inline"
            and page.tokens[index - 1].type == "paragraph_open"
        ):
            opening, closing = page.tokens[index - 1], page.tokens[index + 1]
            opening.attrs["class"] = "centred"
            opening.hidden = closing.hidden = opening.hidden or not words_of(inline)


def _with_breaks_for_tags(words: list[Token]) -> list[Token]:
    """Drop the tags. One within a line still parts what is on either side of it."""
    kept: list[Token] = []
    has_words = needs_break = False
    for word in words:
        if _is_tag(word, "center"):
            needs_break = has_words
            continue
        if word.type in ("image", "gap") or word.content.strip():
            if needs_break:
                kept.append(html_token("<br>"))
            has_words, needs_break = True, False
        kept.append(word)
    return kept


def _is_tag(word: Token, name: str) -> bool:
    return word.type == "html_tag" and word.tag == name
