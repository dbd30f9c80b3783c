"""Making and reading markdown-it's tokens."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from report.support.places import Place

INTERRUPTING: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}

_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_ATTRIBUTE = rf"""([#.])([^\s{{}}]+)|([\w:-]+)[ \t]*=[ \t]*({_QUOTED}|[^\s{{}}"']*)|(-)"""
ATTRIBUTES = rf"\{{\s*(?>(?:{re.sub(r'[(](?![?])', '(?:', _ATTRIBUTE)}),?\s*)++\}}"
FINAL_ATTRIBUTES = re.compile(rf"\s*({ATTRIBUTES})\s*$")

Flags = Mapping[str, bool]  # the settings that a condition may ask about
PROFILE = "profile:"  # before a known profile's name in the flags, which say whether it is active
EVERY_PROFILE = f"{PROFILE}*"  # shows all that any profile would
SLIDES = "format:slides"  # whether a notebook is rendered as slides
STYLED_CLASS, HIDDEN_CLASS = "styled:", "hidden:"  # before a class that a style sheet treats so
UNSURE_MARK = "unsure:"  # before a `.class` or an `#id` that a style sheet may hide


@dataclass(frozen=True)
class Attributes:
    """Pandoc's `{#name .class key=value}`."""

    name: str = ""
    classes: tuple[str, ...] = ()
    pairs: tuple[tuple[str, str], ...] = ()  # each key with its value; a key may be repeated
    flags: Flags = field(default_factory=dict)  # of the file that it stands in

    @property
    def keys(self) -> dict[str, str]:
        return dict(self.pairs)


def attributes_of(text: str) -> Attributes:
    """Read attributes. As in Pandoc, `id="a"` is `#a` and `class="a"` is `.a`."""
    name, classes, pairs = "", [], []
    for sign, word, key, value, dash in re.findall(_ATTRIBUTE, text):
        is_quoted = value[:1] in "\"'"
        value = value[1:-1].replace('\\"', '"') if is_quoted else value.rstrip(",")
        if sign == "#" or (key.lower() == "id" and not name):
            name = word or value
        elif sign == "." or dash:
            classes.append(word or "unnumbered")
        elif key.lower() == "class":
            classes += value.split()
        else:
            pairs.append((key.lower(), value))
    return Attributes(name, tuple(classes), tuple(pairs))


def text_token(text: str) -> Token:
    return Token("text", "", 0, content=text)


def html_token(html: str, place: Place | None = None) -> Token:
    """Return HTML as a block if it has a place of its own, and otherwise as part of one."""
    kind, meta = ("html_block", {"place": place}) if place else ("html_inline", {})
    return Token(kind, "", 0, content=str(html), meta=meta)


def inline_token(children: Iterable[Token], place: Place) -> Token:
    return Token("inline", "", 0, children=list(children), meta={"place": place})


def heading_tokens(level: int, text: str, place: Place) -> list[Token]:
    return [
        Token("heading_open", f"h{level}", 1, block=True, meta={"place": place}),
        inline_token([text_token(text)], place),
        Token("heading_close", f"h{level}", -1, block=True, meta={"place": place}),
    ]


def descendants(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield each token, and after it all that it holds."""
    for token in tokens:
        yield token
        if token.children:
            yield from descendants(token.children)


def deep_copy(token: Token) -> Token:
    children = None if token.children is None else list(map(deep_copy, token.children))
    return _copy(token, token.content, dict(token.attrs), dict(token.meta), children)


def with_content(token: Token, content: str) -> Token:
    """Return a shallow copy of a token, with other content."""
    return _copy(token, content, token.attrs, token.meta, token.children)


def _copy(
    token: Token,
    content: str,
    attrs: dict[str, str | int | float],
    meta: dict[Any, Any],
    children: list[Token] | None,
) -> Token:
    """Work as `Token.copy` does, in a third of the time."""
    return Token(
        token.type,
        token.tag,
        token.nesting,
        attrs=attrs,
        map=token.map,
        level=token.level,
        children=children,
        content=content,
        markup=token.markup,
        info=token.info,
        meta=meta,
        block=token.block,
        hidden=token.hidden,
    )


def is_outermost(token: Token) -> bool:
    """Whether it lies in no list, quote, box or set of tabs."""
    return token.level == 0 and not token.meta.get("boxes") and "is_in_tabs" not in token.meta


def words_of(inline: Token) -> list[Token]:
    """Its children that are more than spacing."""
    children = (child for child in inline.children or () if child.type != "softbreak")
    return [child for child in children if child.type != "text" or child.content.strip()]


def plain_text(inline: Token) -> str:
    def text(token: Token) -> str:
        if token.type == "image":
            return plain_text(token)
        if token.type == "html_inline":
            return str(token.meta.get("text", ""))
        return " " if token.type.endswith("break") else token.content

    return "".join(map(text, inline.children or ())).strip()


def split_text(
    inline: Token, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], Sequence[Token]]
) -> None:
    """Put tokens in the place of matches in the plain text, where `replace` gives any."""

    def pieces(token: Token) -> Iterator[Token]:
        done = 0
        for match in pattern.finditer(token.content) if token.type == "text" else ():
            if tokens := replace(match):
                yield with_content(token, token.content[done : match.start()])
                yield from tokens
                done = match.end()
        yield with_content(token, token.content[done:]) if done else token

    inline.children = [piece for token in inline.children or () for piece in pieces(token)]


def line_text(state: StateBlock, row: int) -> str:
    return state.src[state.bMarks[row] + state.tShift[row] : state.eMarks[row]].rstrip()


def push_line(state: StateBlock, row: int, kind: str, content: str = "") -> Token:
    """For a block rule that takes one line."""
    token = state.push(kind, "", 0)
    token.map, token.content, state.line = [row, row + 1], content, row + 1
    token.children = [] if kind == "inline" else None
    return token
