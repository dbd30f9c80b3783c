"""Task lists.

- [x] Read the chapter
- [ ] Do the exercises
"""

import re

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.page import Page
from report.prose.syntax.tokens import html_token

_CHECKBOX = re.compile(r"\[([ xX])\][ \t]+")
_TO_DO = "☐", {"tr": "yapılacak", "en": "to do"}
_DONE = "☑", {"tr": "yapıldı", "en": "done"}


def mark_tasks(page: Page) -> None:
    """Put a box in the place of the `[ ]` or `[x]` that opens a list item."""
    for index, token in enumerate(page.tokens):
        if token.type == "list_item_open":
            _mark_task(page, token, page.tokens[index + 2])


def _mark_task(page: Page, item: Token, inline: Token) -> None:
    # The source tells `[x]` from `\[x]`, and the first word tells it from a link.
    if not inline.children or not _CHECKBOX.match(inline.content):
        return
    first_word = inline.children[0]
    if checkbox := _CHECKBOX.match(first_word.content):
        sign, state = _TO_DO if checkbox[1] == " " else _DONE
        box = Markup('<span role="img" aria-label="{}">{}</span> ')
        first_word.content = first_word.content[checkbox.end() :]
        inline.children.insert(0, html_token(box.format(page.language.show(state), sign)))
        item.attrs["class"] = "task"
