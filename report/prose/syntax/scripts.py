"""Subscripts and superscripts.

H~2~O and x^(n)^, but not a^2+b^2 or ~5-~6
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.subscript import sub_plugin
from mdit_py_plugins.superscript import superscript_plugin

from report.prose.slots import SLOT_START

# The next sign begins a power or a path of its own, so it cannot close this one.
_TWO_POWERS = re.compile(rf"\^[^\s^]+\^[-−]?[0-9(\[{{{SLOT_START}]")
_TWO_TERMS = re.compile(r"([~^])[^\s~^]+?[-−–+*/=:][^\s~^]*\1[\w/]")


def plugin(parser: MarkdownIt) -> None:
    parser.use(sub_plugin).use(superscript_plugin)
    parser.inline.ruler.after("emphasis", "plain_sign", _plain_sign)


def _plain_sign(state: StateInline, silent: bool) -> bool:
    text = state.src, state.pos, state.posMax
    if silent or not (_TWO_POWERS.match(*text) or _TWO_TERMS.match(*text)):
        return False
    state.append_pending(state.src[state.pos])
    state.pos += 1
    return True
