"""Titles, headings and ticks that may mark a solution, or may as well be meant for the students."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from report.prose.checks.coverage import Finding
from report.prose.page import Page
from report.prose.passes.solutions import words_in
from report.prose.passes.withholding import withheld_blocks
from report.prose.syntax.divs import CALLOUTS, THEOREMS, is_tabset, kind_of
from report.prose.syntax.solution_words import (
    leads_solution,
    may_answer_the_text,
    may_title_solution,
    only_invites,
    titles_solution,
    words_of,
)
from report.support.text import quoted

_BOX = re.compile(r"\[([ xX])\] ")
_QUESTION = re.compile(r"exercises?|questions?|quiz|problem|alistirma(?:lar)?|soru(?:lar)?")
_WORDS_AFTER_LEAD = re.compile(r"[:.].*[^\W_]", re.DOTALL)
_TAG_OR_LINE_END = re.compile(r"<[^<>]*>|\n")
_ROOM_TO_WRITE = re.compile(r"___|\.{4}|……")


def require_no_lookalikes(page: Page) -> None:
    if page.withholds_solutions:
        withheld = set().union(*withheld_blocks(page, solutions=True))
        page.refuse_all([*_titles(page, withheld), *_ticks(page, withheld), *_replies(page)])
        page.refuse_all(_unnamed_folds(page, withheld))


def _surroundings(page: Page) -> Iterator[tuple[int, list[Token], bool]]:
    """Yield each index, the openings of the blocks around it, and if it follows an exercise."""
    opened: list[Token] = []
    follows_exercise = False
    for index, token in enumerate(page.tokens):
        yield index, opened, follows_exercise
        if token.type == "div_close":
            follows_exercise = _kind(opened.pop()) == "exercise"
        elif token.type != "blockquote_open":
            follows_exercise = False
        if token.type == "div_open":
            opened.append(token)


def _kind(opening: Token) -> str:
    return kind_of(opening.meta["attributes"])


def _titles(page: Page, withheld: set[int]) -> Iterator[Finding]:
    has_tabs = False  # R Markdown's, which are the sections below a heading
    for index, opened, follows_exercise in _surroundings(page):
        token, title = page.tokens[index], ""
        if index in withheld or token.type not in ("div_open", "heading_open", "paragraph_open"):
            continue
        kinds, inline = set(map(_kind, opened)), page.tokens[index + 1]
        is_by_exercise = follows_exercise or "exercise" in kinds
        if token.type == "div_open":
            title = _doubtful_title(page, index, is_by_exercise, is_in_exercise="exercise" in kinds)
        elif token.type == "heading_open":
            in_tabs = has_tabs or any(is_tabset(block.meta["attributes"]) for block in opened)
            has_tabs |= ".tabset" in inline.content
            in_box = not kinds.isdisjoint(("exercise", *CALLOUTS))
            has_text = index + 3 < len(page.tokens) and "div" not in page.tokens[index + 3].type
            if (in_tabs or in_box) and has_text and titles_solution(words_in(page, inline)):
                title = words_in(page, inline)
        elif is_by_exercise and leads_solution(inline.content.partition("\n")[0]):
            words = words_in(page, inline)
            if _WORDS_AFTER_LEAD.search(words) and not _ROOM_TO_WRITE.search(words):
                title = words
        if title:
            yield (
                token.meta["place"],
                f"{quoted(title)} may be the title of a solution, but this is none. "
                "Write ::: {.solution} to withhold it, or give it another title to publish it.",
            )


def _doubtful_title(page: Page, index: int, is_by_exercise: bool, *, is_in_exercise: bool) -> str:
    given = page.tokens[index].meta["attributes"]
    kind, title = kind_of(given), _title(page, index)
    if kind in CALLOUTS:
        is_folded = given.keys.get("collapse", "").lower() == "true"
        is_expected = is_by_exercise or is_folded
        may_be = may_title_solution(title, is_expected=is_expected, is_in_exercise=is_in_exercise)
        return title if may_be else ""
    # A definition may define what a solution is.
    return title if kind not in THEOREMS and titles_solution(title) else ""


def _replies(page: Page) -> Iterator[Finding]:
    """Yield the callouts that would be withheld for their titles, though nothing is asked."""
    openings = [n for n, token in enumerate(page.tokens) if token.type == "div_open"]
    if any(_kind(page.tokens[index]) == "exercise" for index in openings):
        return
    for index in openings:
        opening, title = page.tokens[index], _title(page, index)
        is_folded = opening.meta["attributes"].keys.get("collapse", "").lower() == "true"
        if opening.meta.get("has_own_title") and not is_folded and may_answer_the_text(title):
            yield (
                opening.meta["place"],
                f"{quoted(title)} may be the title of a solution, or of a part of the lecture. "
                "Write ::: {.solution} to withhold it, or give it another title to publish it.",
            )


def _unnamed_folds(page: Page, withheld: set[int]) -> Iterator[Finding]:
    """Yield each `<details>` that stands where an answer would, and does not say what it holds."""
    above = ""  # the latest words
    for index, opened, follows_exercise in _surroundings(page):
        token = page.tokens[index]
        if token.type == "inline" and token.children:
            above = words_in(page, token)
        if "details" not in token.meta or index in withheld:
            continue
        title = _title(page, index)
        is_asked = follows_exercise or "exercise" in map(_kind, opened) or above.endswith("?")
        is_announced = titles_solution(above) or "spoiler" in words_of(title)
        if (only_invites(title) and (is_asked or is_announced)) or (
            not title and _opens_with_solution_title(page, index)
        ):
            yield (
                token.meta["place"],
                "this <details> may hold a solution. Give it <summary>Solution</summary> to "
                "withhold it, or a summary that says what it holds to publish it.",
            )


def _opens_with_solution_title(page: Page, index: int) -> bool:
    """Whether a block's text begins with such a title, as it does if `<summary>` is mistyped."""
    inlines = (token for token in page.tokens[index + 2 : index + 5] if token.type == "inline")
    first = next(inlines, None)
    pieces = _TAG_OR_LINE_END.split(first.content) if first else []
    return leads_solution(next((piece for piece in pieces if piece.strip()), ""))


def _title(page: Page, index: int) -> str:
    opening, title, first = page.tokens[index : index + 3]
    if _kind(opening) and not title.children and first.type == "heading_open":
        title = page.tokens[index + 3]
    return words_in(page, title)


def _ticks(page: Page, withheld: set[int]) -> Iterator[Finding]:
    """Yield the task lists that stand as a question's choices would, but in no exercise."""
    heading = paragraph = ""  # the latest of each
    titles: dict[int, str] = {}  # of the blocks, by the ids of their openings
    for index, opened, follows_exercise in _surroundings(page):
        token = page.tokens[index]
        if index in withheld:
            continue
        if token.type == "div_open":
            titles[id(token)] = _title(page, index)
        elif token.type == "heading_open":
            heading = paragraph = page.tokens[index + 1].content
        elif token.type == "paragraph_open":
            paragraph = page.tokens[index + 1].content
        elif token.type.endswith("_list_open") and "exercise" not in map(_kind, opened):
            words = words_of(" ".join([heading, *(titles[id(block)] for block in opened)]))
            is_asked = paragraph.rstrip("*_").endswith("?") or any(map(_QUESTION.fullmatch, words))
            if (follows_exercise or is_asked) and (ticked := _ticked_among_blanks(page, index)):
                yield (
                    ticked.meta["place"],
                    "this tick may be the answer to a question, but lies in no exercise. Put both "
                    "in ::: {.exercise} to withhold the tick; to publish it, write - \\[x].",
                )


def _ticked_among_blanks(page: Page, start: int) -> Token | None:
    """Return a list's first ticked item, if it also has one that is not."""
    level, ticked, has_blank = page.tokens[start].level, None, False
    for index in range(start + 1, len(page.tokens)):
        token = page.tokens[index]
        if token.level == level:
            break
        is_own_item = token.type == "list_item_open" and token.level == level + 1
        if is_own_item and (box := _BOX.match(page.tokens[index + 2].content)):
            has_blank |= box[1] == " "
            ticked = ticked or (None if box[1] == " " else token)
    return ticked if has_blank else None
