"""Pandoc's inline syntax: attributes, and `[words]{.class}`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from report.prose.syntax.tokens import ATTRIBUTES, attributes_of

_ATTRIBUTES = re.compile(ATTRIBUTES)
_SPAN_CLASSES = ("underline", "smallcaps", "mark")


def plugin(parser: MarkdownIt) -> None:
    for rule in (_span, _attributes):
        parser.inline.ruler.before("link", rule.__name__, rule)


def _attributes(state: StateInline, silent: bool) -> bool:
    if silent or state.pending or not state.tokens:
        return False
    match = _ATTRIBUTES.match(state.src, state.pos)
    if not match or state.tokens[-1].type not in ("image", "link_close", "code_inline"):
        return False
    state.tokens[-1].meta["attributes"], state.pos = attributes_of(match[0]), match.end()
    return True


def _span(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "[" or silent:
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos)
    if end < 0 or not (match := _ATTRIBUTES.match(state.src, end + 1)):
        return False
    given, opening = attributes_of(match[0]), state.push("span_open", "span", 1)
    opening.meta["attributes"] = given
    if classes := [name for name in given.classes if name in _SPAN_CLASSES]:
        opening.attrs = {"class": " ".join(classes)}
    state.pos, state.posMax, limit = state.pos + 1, end, state.posMax
    state.md.inline.tokenize(state)
    state.push("span_close", "span", -1)
    state.pos, state.posMax = match.end(), limit
    return True
