"""What looks like a block, and may be meant to withhold, but was not read as one.

It is judged on what Markdown made of the page, since only that tells a fence from its likeness.
"""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from report.prose.checks.coverage import INDENTED, Finding
from report.prose.page import Page
from report.prose.syntax.divs import (
    BLOCKS_READ,
    CALLOUTS,
    NEVER_CLOSED,
    NEVER_OPENED,
    NUMBERED,
    is_withheld,
    kind_of,
    paired_divs,
)
from report.prose.syntax.grammar import MAX_DEPTH, TOO_DEEP
from report.prose.syntax.hiding import hiding_doubts, may_hide
from report.prose.syntax.names import suggests_withholding
from report.prose.syntax.tokens import ATTRIBUTES, Attributes, attributes_of, descendants
from report.support.text import quoted

_FENCE = re.compile(
    rf"(?<!:):{{2,}}+[ \t]*(?P<given>{ATTRIBUTES})"
    r"|(?:^[ \t>]*::|(?<![\w:]):::):*+[ \t]*(?P<word>[\w-]+)"
    r"|^[ \t>]*:{3,}[ \t]*$",
    re.MULTILINE,
)
_ATTRIBUTES = re.compile(ATTRIBUTES)
_ALERT = re.compile(r"^[ \t]*\[!([\w-]+)\](?![(\[])", re.MULTILINE)
_LIVE = re.compile(r"\{\{ .*? \}\}|\{% .*? %\}|\$\$|\$[^\s$](?:[^$\n]*[^\s$])?\$(?![\w{(])")
AS_A_BLOCK = "Put what is withheld between a line ::: {.solution} or ::: {.content-hidden} and :::"


def require_blocks_read(page: Page) -> None:
    found = (mistake for token in page.tokens for mistake in _misread(page, token))
    page.refuse_all([*found, *_indented_prose(page)])
    page.refuse_all(
        (token.meta["place"], NEVER_CLOSED if token.type == "div_open" else NEVER_OPENED)
        for token in paired_divs(page.tokens).unpaired
    )


def _misread(page: Page, token: Token) -> Iterator[Finding]:
    place = token.meta["place"]
    if token.type == "div_open":
        yield from ((place, message) for message in hiding_doubts(token.meta["attributes"]))
    elif token.type == "fence":
        if _swallows_solution(token):
            cause = "this code runs on over a block that is withheld."
            yield place, f"{cause} End it with {token.markup}."
        if _would_withhold(attributes_of(token.info)):
            yield place, f"a class does not withhold code. {AS_A_BLOCK}."
    elif token.type == "code_block":
        yield from _printed_fences(page, token, token.content)
    elif token.type == "inline":
        yield from _printed_fences(page, token, token.meta["unescaped"])
        yield from _idle_attributes(page, token)


def _printed_fences(page: Page, token: Token, words: str) -> Iterator[Finding]:
    for fence in _FENCE.finditer(words):
        given = _fence_attributes(fence)
        if not fence["word"] or kind_of(given) or _would_withhold(given):
            yield (
                page.place_within(token, fence),
                f"{quoted(fence[0].strip())} would be printed. Give ::: a line of its own, "
                "indented no further than the text around it; to show it, put it in backticks.",
            )


def _idle_attributes(page: Page, inline: Token) -> Iterator[Finding]:
    """Yield the classes and alerts that ask to withhold a heading, an image or some words."""
    words = inline.meta["unescaped"]
    for match in _ATTRIBUTES.finditer(words):
        follows_colons = words[: match.start()].rstrip().endswith("::")
        if _would_withhold(attributes_of(match[0])) and not follows_colons:
            cause = f"{quoted(match[0])} withholds nothing here."
            yield page.place_within(inline, match), f"{cause} {AS_A_BLOCK}."
    for word in descendants([inline]):
        if "attributes" in word.meta and _would_withhold(word.meta["attributes"]):
            yield word.meta["place"], f"a class withholds nothing here. {AS_A_BLOCK}."
    for match in _ALERT.finditer(words):
        if match[1].lower() not in CALLOUTS:
            cause = f"{quoted(match[0].strip())} is not read."
            remedy = f"Write > [!NOTE], or a line of ::: and then {BLOCKS_READ}."
            yield page.place_within(inline, match), f"{cause} {remedy}"


def _swallows_solution(code: Token) -> bool:
    """Code that was left open ends with the file, or with the end of the next piece of code."""
    first, after = code.map or (0, 0)
    is_open = len(code.content.splitlines()) >= after - first - 1
    holds_opening = re.search(rf"^ {{0,3}}{code.markup}[ \t]*[\w{{]", code.content, re.MULTILINE)
    if not is_open and not holds_opening:
        return False
    holds_hidden = re.search(r"^ {0,3}(?:```\{python\b|<!--|\{#\s)", code.content, re.MULTILINE)
    fences = map(_fence_attributes, _FENCE.finditer(code.content))
    return bool(holds_hidden) or any(map(is_withheld, fences))


def _indented_prose(page: Page) -> Iterator[Finding]:
    """Authors indent what a block holds, as they would in code, and so make code of it."""
    opened: list[Token] = []
    for index, token in enumerate(page.tokens):
        if token.type == "div_open":
            opened.append(token)
            if len(opened) == MAX_DEPTH + 1:
                yield token.meta["place"], TOO_DEEP
        elif token.type == "div_close":
            opened = opened[:-1]
        elif token.type == "code_block" and opened:
            neighbours = page.tokens[index - 2 : index + 2]
            is_all = neighbours[0] is opened[-1] and neighbours[-1].type == "div_close"
            is_box = kind_of(opened[-1].meta["attributes"]) in NUMBERED
            if (is_all and is_box) or _LIVE.search(token.content):
                yield token.meta["place"], INDENTED


def _fence_attributes(fence: re.Match[str]) -> Attributes:
    return attributes_of(fence["given"] or f".{fence['word'] or ''}")


def _would_withhold(given: Attributes) -> bool:
    is_solution = kind_of(given) == "solution"
    return is_solution or may_hide(given) or any(map(suggests_withholding, given.classes))
