"""Task lists. One that has a tick and lies in an exercise is its choices, and not read here.

- [x] Read the chapter
- [ ] Do the exercises
"""

from markdown_it.token import Token
from markupsafe import Markup

from report.prose.page import Page
from report.prose.syntax.checkboxes import CHECKBOX
from report.prose.syntax.tokens import html_token

_TO_DO = "☐", {"tr": "yapılacak", "en": "to do"}
_DONE = "☑", {"tr": "yapıldı", "en": "done"}


def mark_tasks(page: Page) -> None:
    """Put a box in the place of the `[ ]` or `[x]` that opens a list item."""
    for index, item in enumerate(page.tokens):
        if item.type != "list_item_open" or "choice" in item.meta:
            continue
        inline = page.tokens[index + 2]
        if "is_ticked" in item.meta:
            _add_box(page, item, inline, is_ticked=item.meta["is_ticked"])
        # The source tells `[x]` from `\[x]`, and the first word tells it from a link.
        elif inline.children and CHECKBOX.match(inline.content):
            first_word = inline.children[0]
            if checkbox := CHECKBOX.match(first_word.content):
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
