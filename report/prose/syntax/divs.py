"""Blocks between lines of colons, and what their attributes ask for.

::: {#thm-name .class key=value}
The text.
:::
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from report.prose.syntax.hiding import is_hidden, seen_on
from report.prose.syntax.kinds import PREFIXES
from report.prose.syntax.names import harmful_classes, is_known_name, suggests_withholding
from report.prose.syntax.tokens import (
    ATTRIBUTES,
    INTERRUPTING,
    Attributes,
    attributes_of,
    line_text,
    push_line,
)
from report.support.text import quoted

DIV = re.compile(rf":{{3,}}\s*(?:({ATTRIBUTES}|\{{\}})|([\w-]+))?\s*:*")
BLOCKS_READ = (
    "{.callout-note} (or tip, warning, important, caution), {#def-…}, {#thm-…}, {#exm-…}, "
    "{#exr-…}, {.proof}, {.solution} or {.content-hidden}"
)
NEVER_CLOSED = "this block is never closed. End it with :::."
NEVER_OPENED = "this ::: closes no block."
CALLOUTS = ("note", "tip", "warning", "important", "caution")
ALERT = re.compile(rf"\[!({'|'.join(CALLOUTS)})\][+-]?[ \t]*", re.IGNORECASE)
THEOREMS = ("definition", "theorem", "lemma", "corollary", "proposition", "conjecture")
NUMBERED = (*THEOREMS, "example", "exercise", "algorithm")
_BOX_CLASSES = {
    **{kind: kind for kind in (*NUMBERED, "proof", "remark", "solution")},
    **{f"callout-{kind}": kind for kind in CALLOUTS},
    "callout": "note",
}
# The solution that is made of code with solution lines, and that its author did not place.
MADE_SOLUTION_FENCE = '::: {.solution of="code"}'
MADE_SOLUTION = attributes_of(MADE_SOLUTION_FENCE)


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "div", _div, INTERRUPTING)


def div_attributes(match: re.Match[str]) -> Attributes | None:
    """None for a closing line."""
    return attributes_of(match[1] or f".{match[2]}") if match[1] or match[2] else None


def title_of(given: Attributes) -> str:
    return given.keys.get("title", given.keys.get("name", ""))


def is_tabset(given: Attributes) -> bool:
    return "panel-tabset" in given.classes or "tabset" in given.classes


def kind_of(given: Attributes) -> str:
    by_name = PREFIXES.get(given.name.partition("-")[0], "") if "-" in given.name else ""
    kinds = [_BOX_CLASSES[name] for name in given.classes if name in _BOX_CLASSES]
    kinds.append("" if by_name in ("section", "equation") else by_name)
    return "solution" if "solution" in kinds else kinds[0]


def is_withheld(given: Attributes) -> bool:
    return kind_of(given) == "solution" or is_hidden(given)


def unknown_classes(given: Attributes) -> list[str]:
    """Return the classes that are not read, of a block that is no box and is published."""
    return (
        [] if kind_of(given) or not seen_on(given) else harmful_classes(given.classes, given.flags)
    )


def naming_doubts(given: Attributes) -> Iterator[str]:
    """Yield a message if a published block has a name or a class that may be meant to withhold."""
    if kind_of(given) == "solution" or not seen_on(given):
        return
    others = (name for name in given.classes if name not in _BOX_CLASSES)
    classes = harmful_classes(others, given.flags)
    if any(map(suggests_withholding, (given.name, *classes))):
        remedy = "Add .solution to withhold it, or give it another name to publish it."
        yield f"this block is named like a solution, but is none. {remedy}"
    elif key := next((key for key, value in given.pairs if _asks_to_withhold(key, value)), None):
        yield f"the key {quoted(key)} withholds nothing. Add .solution, or remove the key."
    elif classes:
        remedy = "Write .solution to withhold the block, or remove the class to publish it."
        yield f"the class {quoted(classes[0])} is not read. {remedy}"
    elif not given.classes and not is_known_name(given.name):
        remedy = f"Remove it to publish the block, or write {BLOCKS_READ}."
        yield f"the name {quoted(given.name)} is not read. {remedy}"


def _asks_to_withhold(key: str, value: str) -> bool:
    if value.lower() == "false":
        return key in ("echo", "include", "output", "show", "visible", "publish")
    return suggests_withholding(key)


class PairedDivs(NamedTuple):
    pairs: list[tuple[int, int]]  # the indexes of each opening and its closing, in order
    unpaired: list[Token]


def paired_divs(tokens: Sequence[Token]) -> PairedDivs:
    pairs, unpaired, opened = [], [], list[int]()
    for index, token in enumerate(tokens):
        while opened and token.level < tokens[opened[-1]].level:
            unpaired.append(tokens[opened.pop()])
        if token.type == "div_open":
            opened.append(index)
        elif token.type == "div_close" and opened and tokens[opened[-1]].level == token.level:
            pairs.append((opened.pop(), index))
        elif token.type == "div_close":
            unpaired.append(token)
    return PairedDivs(sorted(pairs), unpaired + [tokens[index] for index in opened])


def _div(state: StateBlock, row: int, _: int, silent: bool) -> bool:
    if state.is_code_block(row) or not (match := DIV.fullmatch(line_text(state, row))):
        return False
    if not silent and (given := div_attributes(match)):
        push_line(state, row, "div_open").meta["attributes"] = given
        push_line(state, row, "inline", title_of(given))
    elif not silent:
        push_line(state, row, "div_close")
    return True
