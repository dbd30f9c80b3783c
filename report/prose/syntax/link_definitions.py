"""Pandoc's attributes after a link's definition, which hold wherever its label is used.

[plot]: img/plot.png "Its title" {width=50%}
"""

import re

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_core import StateCore

from report.prose.syntax.tokens import ATTRIBUTES, attributes_of, descendants

_DEFINITION = re.compile(
    rf"\[(?P<label>[^\[\]^][^\[\]]*)\]:[ \t]*\S.*?[ \t](?P<attributes>{ATTRIBUTES})[ \t]*"
)


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("reference", "reference_with_attributes", _definition)
    parser.core.ruler.after("inline", "attributes_of_labels", _give_attributes)


def _definition(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    source, start = state.src, state.bMarks[row] + state.tShift[row]
    if not (found := _DEFINITION.fullmatch(source, start, state.eMarks[row])):
        return False
    first, after = found.span("attributes")
    state.src = source[:first] + " " * (after - first) + source[after:]
    is_read = reference(state, row, end, silent)
    state.src = source
    if is_read and not silent:
        known = state.env.setdefault("attributes_of_labels", {})
        known.setdefault(normalizeReference(found["label"]), attributes_of(found["attributes"]))
    return is_read


def _give_attributes(state: StateCore) -> None:
    known = state.env.get("attributes_of_labels", {})
    for token in descendants(state.tokens) if known else ():
        if token.type in ("image", "link_open") and token.meta.get("label") in known:
            token.meta.setdefault("attributes", known[token.meta["label"]])
