"""What only runs a slide show: a pause, a slide without a title, and a background.

. . .

## {background-image="sky.png"}
"""

import re

from markdown_it.token import Token

from report.prose.page import Page, also_at
from report.prose.syntax.tokens import FINAL_ATTRIBUTES, Attributes, attributes_of

_PAUSE = ". . ."
_PICTURED = re.compile(r"(?:data-)?background-(?:image|video|iframe)")


def drop_slide_marks(page: Page) -> None:
    """Take out the pauses, and set a rule in the place of a heading that has no words."""
    tokens, dropped, backgrounds = page.tokens, set[int](), []
    for index, token in enumerate(tokens):
        if token.type == "paragraph_open" and tokens[index + 1].content == _PAUSE:
            dropped.update(range(index, index + 3))
        elif token.type == "heading_open" and token.markup.startswith("#"):
            text = tokens[index + 1].content
            ending = FINAL_ATTRIBUTES.search(text)
            given = attributes_of(ending[1]) if ending else Attributes()
            if any(map(_PICTURED.fullmatch, given.keys)):
                backgrounds.append(token.meta["place"])
            if not FINAL_ATTRIBUTES.sub("", text) and not given.name:
                tokens[index] = Token("hr", "hr", 0, level=token.level, block=True, meta=token.meta)
                dropped.update((index + 1, index + 2))
    kept = [token for index, token in enumerate(tokens) if index not in dropped]
    tokens[:] = [token for index, token in enumerate(kept) if not _is_second_rule(kept, index)]
    if backgrounds:
        first, *others = backgrounds
        also = also_at(others)
        page.warn(first, f"a slide's background is left out. To show it, write ![](file).{also}")


def _is_second_rule(tokens: list[Token], index: int) -> bool:
    """Whether it stands right below another, as where one slide or cell ends and one begins."""
    return index > 0 and tokens[index].type == tokens[index - 1].type == "hr"
