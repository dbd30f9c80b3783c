"""Footnotes. They are only read here; `passes/footnotes` numbers those that are not withheld.

A named one[^name] and one in its place.^[Its text.]

[^name]: Its text.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from report.prose.syntax.tokens import descendants

_MARK = re.compile(r"\[\^([^\]\s]+)\]")
# As in the regular expressions `[^",]` and `[^a-z]`.
_CHARACTER_CLASS = re.compile(r"""["',;/\\<>()|]|a-z|A-Z|0-9|\A[!-/:-@]{2,}\Z""")
# As in `x^[1]^` and `^[a](b)^`.
_SUPERSCRIPT_GOES_ON = re.compile(r"(?:\([^\s()]*\))?\^(?!\[)")


def plugin(parser: MarkdownIt) -> None:
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    parser.inline.ruler.at("footnote_ref", _mark)
    parser.inline.ruler.before("emphasis", "footnote_in_place", _note_in_place)
    parser.add_render_rule("footnote_block_open", _render_list_opening)
    parser.add_render_rule("footnote_open", _render_opening)
    parser.add_render_rule("footnote_caption", _render_number)
    parser.add_render_rule("footnote_anchor", _render_way_back)


def _mark(state: StateInline, silent: bool) -> bool:
    if not (mark := _MARK.match(state.src, state.pos, state.posMax)):
        return False
    is_defined = f":{mark[1]}" in state.env.get("footnotes", {}).get("refs", ())
    if not is_defined and _CHARACTER_CLASS.search(mark[1]):
        return False
    if not silent:
        state.push("footnote_ref", "", 0).meta["label"] = mark[1]
    state.pos = mark.end()
    return True


def _note_in_place(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith("^[", state.pos, state.posMax):
        return False
    end = state.md.helpers.parseLinkLabel(state, state.pos + 1)
    if end < 0 or _SUPERSCRIPT_GOES_ON.match(state.src, end + 1):
        return False
    if not silent:
        token = state.push("footnote_ref", "", 0)
        (parsed,) = state.md.parseInline(state.src[state.pos + 2 : end], state.env)
        token.children = parsed.children
    state.pos = end + 1
    return True


def marks_in(tokens: Iterable[Token]) -> list[Token]:
    """Return the marks of named footnotes among these tokens and all that they hold."""
    return [t for t in descendants(tokens) if t.type == "footnote_ref" and "label" in t.meta]


def note_ranges(tokens: Sequence[Token]) -> dict[str, list[range]]:
    """Return the tokens of each definition of a footnote, by its label."""
    ranges: dict[str, list[range]] = {}
    opened = []
    for index, token in enumerate(tokens):
        if token.type == "footnote_reference_open":
            opened.append(index)
        elif token.type == "footnote_reference_close":
            start = opened.pop()
            ranges.setdefault(tokens[start].meta["label"], []).append(range(start, index + 1))
    return ranges


def _render_list_opening(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    # Its content is a medium's mark. As a token above, that would take in the list of references.
    opening = '<hr class="footnotes-sep">\n<section class="footnotes">\n'
    return f'{tokens[index].content}{opening}<ol class="footnotes-list">\n'


def _render_opening(
    renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any
) -> str:
    name = renderer.rules["footnote_anchor_name"](tokens, index, options, env)
    meta = tokens[index].meta
    # A list's own count would be wrong where a note above is for the other medium.
    style = f" style=\"list-style-type:'{meta['id'] + 1}. '\"" if meta.get("may_skip") else ""
    return f'<li id="fn{name}" class="footnote-item"{style}>'


def _render_number(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    # The plugin's own would number each further use of a note, as in [1:1].
    return f"[{tokens[index].meta['id'] + 1}]"


def _render_way_back(
    renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any
) -> str:
    # The plugin's own arrow is not in the bundled fonts.
    name = renderer.rules["footnote_anchor_name"](tokens, index, options, env)
    repeat = tokens[index].meta["subId"]
    target = f"fnref{name}:{repeat}" if repeat else f"fnref{name}"
    return f' <a class="back" href="#{target}">↑</a>'
