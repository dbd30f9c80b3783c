"""Blocks between lines of colons, and what their attributes ask for.

::: {#thm-name .class key=value}
The text.
:::
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from report.prose.syntax.kinds import PREFIXES
from report.prose.syntax.tokens import (
    ATTRIBUTES,
    INTERRUPTING,
    Attributes,
    attributes_of,
    line_text,
    push_line,
)

DIV = re.compile(rf":{{3,}}\s*(?:({ATTRIBUTES}|\{{\}})|([\w-]+))?\s*:*")
BLOCKS_READ = (
    "{.callout-note} (or tip, warning, important, caution), {#def-…}, {#thm-…}, {#exm-…}, "
    "{#exr-…}, {.proof}, {.solution} or {.content-hidden}"
)
NEVER_CLOSED = "this block is never closed. End it with :::."
NEVER_OPENED = "this ::: closes no block."
CALLOUTS = ("note", "tip", "warning", "important", "caution")
_THEOREMS = ("definition", "theorem", "lemma", "corollary", "proposition", "conjecture")
NUMBERED = (*_THEOREMS, "example", "exercise", "algorithm")
_BOX_CLASSES = {
    **{kind: kind for kind in (*NUMBERED, "proof", "remark", "solution")},
    **{f"callout-{kind}": kind for kind in CALLOUTS},
    "callout": "note",
}
# These arrange their content in ways that one column has no use for.
_LAYOUT_CLASS = re.compile(
    r"columns?(-.*)?|aside|cent(er|re)(ed)?|text-.*|grid|g-col-.*|panel-tabset|(non)?incremental|"
    r"fragment|small(er)?|light-content|border|content-visible|content-hidden"
)
_SOLUTION_WORD = re.compile(
    r"(?:sol(?:n|utions?)?|ans(?:wers?)?|[cç][oö]z[uü]m(?:ler)?|cevap(?:lar)?|yan[ıi]t(?:lar)?)"
    r"(?![^\W\d_])",
    re.IGNORECASE,
)
_UNSEEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "div", _div, INTERRUPTING)


def div_attributes(match: re.Match[str]) -> Attributes | None:
    """None for a closing line."""
    return block_attributes(match[1] or f".{match[2]}") if match[1] or match[2] else None


def block_attributes(text: str) -> Attributes:
    """As in Pandoc, `id="a"` is `#a` and `class="a"` is `.a`."""
    given = attributes_of(text)
    classes = (*given.classes, *given.keys.get("class", "").split())
    return Attributes(given.name or given.keys.get("id", ""), classes, given.keys)


def kind_of(given: Attributes) -> str:
    by_name = PREFIXES.get(given.name.partition("-")[0], "") if "-" in given.name else ""
    kinds = [_BOX_CLASSES[name] for name in given.classes if name in _BOX_CLASSES]
    kinds.append("" if by_name in ("section", "equation") else by_name)
    return "solution" if "solution" in kinds else kinds[0]


def is_hidden(given: Attributes) -> bool:
    """The page and the paper have the same text, so a condition is judged as for HTML."""
    if "hidden" in given.keys or _UNSEEN_STYLE.search(given.keys.get("style", "")):
        return True
    holds = True
    for key, value in given.keys.items():
        mode, _, subject = key.partition("-")
        if mode in ("when", "unless"):
            if subject != "format" and "content-hidden" in given.classes:
                return True  # what a profile hides may be the answers
            holds &= (subject == "format" and value.startswith("html")) == (mode == "when")
    if "content-visible" in given.classes:
        return not holds
    return "hidden" in given.classes or ("content-hidden" in given.classes and holds)


def is_withheld(given: Attributes) -> bool:
    return kind_of(given) == "solution" or is_hidden(given)


def suggests_solution(*words: str) -> bool:
    """Whether an author may well take one of these names or classes to make a solution."""
    return any(map(_SOLUTION_WORD.match, words))


def unknown_classes(given: Attributes) -> list[str]:
    if kind_of(given) or is_hidden(given):
        return []
    return [name for name in given.classes if not _LAYOUT_CLASS.fullmatch(name)]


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
        push_line(state, row, "inline", given.keys.get("title", given.keys.get("name", "")))
    elif not silent:
        push_line(state, row, "div_close")
    return True
