"""What looks like a block, and may be meant to withhold, but was not read as one."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.read.pieces import FORMULA_GROUPS, PIECE
from report.prose.read.unread import BLOCKS_READ, LINE_START
from report.prose.syntax.divs import (
    CALLOUTS,
    NUMBERED,
    block_attributes,
    is_withheld,
    kind_of,
    paired_divs,
    suggests_solution,
)
from report.prose.syntax.tokens import ATTRIBUTES, Attributes
from report.support.text import quoted

_LITERAL = re.compile(r"\\.|(?<!`)(`++).+?(?<!`)\1(?!`)", re.DOTALL)
_FENCE = re.compile(
    rf"(?<!:):{{2,}}+[ \t]*(?P<given>{ATTRIBUTES})"
    rf"|(?:{LINE_START}::|(?<![\w:]):::):*+[ \t]*(?P<word>[\w-]+)"
    rf"|{LINE_START}:{{3,}}[ \t]*$",
    re.MULTILINE,
)
_ALERT = re.compile(r"^[ \t]*\[!([\w-]+)\](?![(\[])", re.MULTILINE)
_UNLESS_SET = re.compile(r"unless-(?:profile|meta)")
_AS_A_BLOCK = "Put what is withheld between a line ::: {.solution} or ::: {.content-hidden} and :::"


def require_blocks_read(page: Page) -> None:
    """Judged on what Markdown made of the page, since only that tells a fence from its likeness."""
    if page.is_pandoc:
        found = (mistake for token in page.tokens for mistake in _misread(page, token))
        page.refuse_all([*found, *_indented_prose(page)])
        return
    message = (
        "without front matter this is text, and what it should withhold is published. "
        "Begin the file with three lines: ---, `title: …` and ---."
    )
    for token in page.tokens:
        for fence in _FENCE.finditer(_words(token)):
            if _would_withhold(_fence_attributes(fence)):
                if page.folder.is_in_course:
                    raise page.mistake(_line_of(page, token, fence), message)
                page.warn(_line_of(page, token, fence), message)


def _misread(page: Page, token: Token) -> Iterator[tuple[int, str]]:
    line, words = token.meta["line"], _words(token)
    if token.type == "div_open":
        given = token.meta["attributes"]
        if suggests_solution(given.name, *given.classes) and not is_withheld(given):
            remedy = "Add .solution to withhold it, or give it another name to publish it."
            yield line, f"this block is named like a solution, but is none. {remedy}"
        if condition := next((key for key in given.keys if _UNLESS_SET.fullmatch(key)), None):
            cause = f"`{condition}` cannot be judged here, and may guard the answers."
            yield line, f"{cause} Write ::: {{.solution}}, or remove it to publish the block."
    if token.type == "fence" and _swallows_solution(token):
        yield line, f"this code runs on over a block that is withheld. End it with {token.markup}."
    if token.type == "fence" and _would_withhold(block_attributes(token.info)):
        yield line, f"a class does not withhold code. {_AS_A_BLOCK}."
    for fence in _FENCE.finditer(words):
        given = _fence_attributes(fence)
        if not fence["word"] or kind_of(given) or _would_withhold(given):
            yield (
                _line_of(page, token, fence),
                f"{quoted(fence[0].strip())} would be printed. Give ::: a line of its own, "
                "indented no further than the text around it; to show it, put it in backticks.",
            )
    if token.type != "inline":
        return
    for match in re.finditer(ATTRIBUTES, _FENCE.sub(_blanked, words)):
        if _would_withhold(block_attributes(match[0])):
            cause = f"{quoted(match[0])} withholds nothing here."
            yield _line_of(page, token, match), f"{cause} {_AS_A_BLOCK}."
    for match in _ALERT.finditer(words):
        if match[1].lower() not in CALLOUTS:
            cause = f"{quoted(match[0].strip())} is not read."
            remedy = f"Write > [!NOTE], or a line of ::: and then {BLOCKS_READ}."
            yield _line_of(page, token, match), f"{cause} {remedy}"


def _swallows_solution(code: Token) -> bool:
    """Code that was left open ends with the file, or with the end of the next piece of code."""
    first, after = code.map or (0, 0)
    is_open = len(code.content.splitlines()) >= after - first - 1
    holds_opening = re.search(rf"^ {{0,3}}{code.markup}[ \t]*[\w{{]", code.content, re.MULTILINE)
    fences = map(_fence_attributes, _FENCE.finditer(code.content))
    return bool(is_open or holds_opening) and any(map(is_withheld, fences))


def _indented_prose(page: Page) -> Iterator[tuple[int, str]]:
    """Authors indent what a block holds, as they would in code, and so make code of it."""
    tokens = page.tokens
    for start, end in paired_divs(tokens)[0]:
        is_all = end == start + 3 and kind_of(tokens[start].meta["attributes"]) in NUMBERED
        for token in (token for token in tokens[start:end] if token.type == "code_block"):
            pieces = PIECE.finditer(token.content)
            is_live = any(piece[group] for piece in pieces for group in ("tag", *FORMULA_GROUPS))
            if is_all or is_live or "```{python}" in token.content:
                remedy = "Remove the indent; for code, put ``` above and below it."
                yield token.meta["line"], f"this is indented, so it would be code. {remedy}"


def _words(token: Token) -> str:
    """Its source, less what is plainly meant to be shown as it is. Indented code is not that."""
    if token.type == "inline":
        return _LITERAL.sub(_blanked, token.content)
    return token.content if token.type == "code_block" else ""


def _blanked(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", "\0", match[0])


def _fence_attributes(fence: re.Match[str]) -> Attributes:
    return block_attributes(fence["given"] or f".{fence['word'] or ''}")


def _would_withhold(given: Attributes) -> bool:
    return is_withheld(given) or suggests_solution(*given.classes)


def _line_of(page: Page, token: Token, match: re.Match[str]) -> int:
    if not token.map:
        return int(token.meta["line"])
    return page.lines[token.map[0] + match.string.count("\n", 0, match.start())].number
