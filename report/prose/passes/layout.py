"""What only arranges the text: `<center>`, `<sub>` and `<sup>`, and TeX's commands for paper."""

from collections import Counter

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


def close_tags(page: Page) -> None:
    """`<center>` may span blocks, so it becomes a class of the paragraphs that it holds."""
    is_centring = False
    for index, inline in enumerate(page.tokens):
        if not inline.children:
            continue
        is_centred, depths, children = is_centring, Counter[str](), list[Token]()
        has_words = needs_break = False
        for token in inline.children:
            if token.type != "html_tag":
                if token.type == "image" or token.content.strip():
                    children += [html_token("<br>")] * needs_break
                    has_words, needs_break = True, False
                children.append(token)
            elif token.tag == "center":
                is_centring, is_centred = not token.info, True
                needs_break = has_words  # within a line, it still parts what is on either side
            else:
                depths[token.tag] += -1 if token.info else 1
                children.append(html_token(f"<{token.info}{token.tag}>"))
        if unpaired := [tag for tag, depth in depths.items() if depth]:
            raise page.mistake(inline.meta["place"], f"<{unpaired[0]}> needs its </{unpaired[0]}>.")
        inline.children, opening = children, page.tokens[index - 1]
        if is_centred and opening.type == "paragraph_open":
            opening.attrs["class"] = "centred"
            opening.hidden = page.tokens[index + 1].hidden = opening.hidden or not words_of(inline)
