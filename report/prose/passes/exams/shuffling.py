"""The order of each variant's choices, which is the same in both languages."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from markdown_it.token import Token

from report.handout.variants import Variant
from report.language.words import plain_words
from report.prose.page import Page
from report.prose.passes.exams.choices import ChoiceList

# Choices such as "None of the above", which speak of those before them.
_OF_THOSE_ABOVE = re.compile(
    r"\b(?:all|none|both|neither|any)(?: \w+){0,4} (?:above|preceding|previous)$"
    r"|\b(?:all|none|both|neither|any) of (?:the )?(?:above|these|them|preceding|previous)\b"
    r"|\byukari(?:da)?ki\w* (?:\w+ )?(?:hepsi|tumu|tamami|hic ?biri|(?:her )?ikisi)"
    r"|^(?:bunlarin |bunlardan )?(?:hepsi|tumu|hic ?biri(?:si)?)"
    r"(?: dogru\w*| yanlis\w*)?(?: degil\w*)?$"
)


def draw_orders(pages: Sequence[Page], variant: Variant) -> None:
    """Give each list of choices its order. With no variants, that is the source's."""
    twins: dict[str, list[ChoiceList]] = defaultdict(list)
    for choices in (choices for page in pages for choices in page.env["choice_lists"]):
        twins[choices.name].append(choices)
    for lists in twins.values() if variant.id else ():
        fixed = {
            index
            for choices in lists
            for index, text in enumerate(choices.texts)
            if _OF_THOSE_ABOVE.search(plain_words(text))
        }
        for choices in (choices for choices in lists if choices.shuffles):
            # By reading the author's twin, the handout counts as depending on its variant.
            choices.order = _shuffled(choices, variant.for_author.seed, fixed)
            choices.is_shuffled = True


def put_in_order(page: Page) -> None:
    """Move the items of each list of choices to their places on this sheet."""
    arranged: list[Token] = []
    opened: list[list[int]] = []  # for each open list, where its items begin in `arranged`
    for token in page.tokens:
        if token.type.endswith("_list_open"):
            opened.append([])
        elif token.type == "list_item_open":
            opened[-1].append(len(arranged))
        elif token.type.endswith("_list_close"):
            starts = opened.pop()
            if starts and (choices := arranged[starts[0] - 1].meta.get("choices")):
                ends = [*starts[1:], len(arranged)]
                items = [arranged[start:end] for start, end in zip(starts, ends, strict=True)]
                arranged[starts[0] :] = [own for index in choices.order for own in items[index]]
        arranged.append(token)
    page.tokens[:] = arranged


def _shuffled(choices: ChoiceList, seed: int, fixed: set[int]) -> list[int]:
    """Return an order by a hash, so that no other question and no version of Python moves it."""

    def lot(index: int) -> bytes:
        return hashlib.sha256(ascii([seed, choices.name, index]).encode()).digest()

    indexes = range(len(choices.texts))
    # No choice passes a fixed one, which would then speak of others.
    runs = groupby(indexes, key=lambda index: index if index in fixed else None)
    return [index for _, run in runs for index in sorted(run, key=lot)]
