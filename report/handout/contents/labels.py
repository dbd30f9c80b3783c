"""The titles that a Quarto project gives to itself and to its parts, as plain text."""

import re

# Quarto's icons, and Pandoc's attributes.
_NO_WORDS = re.compile(r"\{\{<\s*(?:fa|iconify|bi|ai)\s.*?>\}\}|\s\{[.#-][^{}]*\}$")
_STYLING_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|small|code|font|br|img|sub|sup)\b[^<>]*>")
_MARKUP = re.compile(r"[*_`\[\\&]")


def plain_title(typed: str) -> str:
    """Return a title's words, less its emphasis, icons and tags. A course's list has no styles."""
    text = _STYLING_TAG.sub(lambda tag: " " if "br" in tag[0][:4] else "", _NO_WORDS.sub("", typed))
    if _MARKUP.search(text) and "$" not in text:
        from markdown_it import MarkdownIt

        (inline,) = MarkdownIt("commonmark", {"html": False}).parseInline(" ".join(text.split()))
        text = "".join(word.content for word in inline.children or ())
    return " ".join(text.split())
