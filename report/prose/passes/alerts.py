"""GitHub's `> [!NOTE]`, which becomes a callout."""

import re

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.divs import CALLOUTS
from report.prose.syntax.tokens import (
    Attributes,
    inline_token,
)

_ALERT = re.compile(rf"\[!({'|'.join(CALLOUTS)})\][+-]?[ \t]*", re.IGNORECASE)


def read_alerts(page: Page) -> None:
    """`> [!NOTE]` is a callout too, and the rest of its line is the title."""
    tokens, quotes = list[Token](), list[bool]()
    for index, token in enumerate(page.tokens):
        ends_alert = token.type == "blockquote_close" and quotes.pop()
        tokens.append(token.copy(type="div_close", nesting=0) if ends_alert else token)
        if token.type != "blockquote_open":
            continue
        opening, inline, closing = (*page.tokens[index + 1 : index + 4], token, token)[:3]
        is_alert = opening.type == "paragraph_open" and _ALERT.match(inline.content)
        words = inline.children or []
        quotes.append(bool(alert := is_alert and _ALERT.match(words[0].content)))
        if alert:
            words[0].content = words[0].content[alert.end() :]
            end = next((n for n, word in enumerate(words) if "break" in word.type), len(words))
            inline.children = words[end + 1 :]
            opening.hidden = closing.hidden = not inline.children
            token.type, token.nesting = "div_open", 0
            token.meta["attributes"] = Attributes(classes=(f"callout-{alert[1].lower()}",))
            tokens.append(inline_token(words[:end], token.meta["place"]))
            tokens[-1].level = token.level
    page.tokens[:] = tokens
