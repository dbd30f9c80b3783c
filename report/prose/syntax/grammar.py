"""The one Markdown grammar: CommonMark, and each construct of Pandoc's that is read."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin

from report.prose.syntax import (
    addresses,
    bare_tables,
    captions,
    checkboxes,
    citations,
    divs,
    emphasis,
    exhibits,
    footnotes,
    last_breaks,
    line_blocks,
    link_definitions,
    lists,
    paper,
    scripts,
    spans,
    tables,
    tex_styles,
)
from report.prose.syntax.html import lines as html_lines
from report.prose.syntax.html import tokens as html_tokens
from report.prose.syntax.tokens import attributes_of, push_line
from report.render.code import code_html
from report.support.errors import LimitMessage

MAX_DEPTH = 40
TOO_DEEP = LimitMessage(
    f"this is nested deeper than the limit of {MAX_DEPTH} lists, quotes or blocks."
)


def block_grammar() -> MarkdownIt:
    """Return a parser that knows what holds what. The reader and the page both build on it."""
    # Past `maxNesting` markdown-it drops text, so our own limit must come first.
    options = {
        "html": False,
        "xhtmlOut": False,
        "maxNesting": 100,
        "store_labels": True,
        "inline_definitions": True,
    }
    parser = MarkdownIt("commonmark", options)
    parser.use(tables.plugin).use(lists.plugin).use(deflist_plugin)
    parser.use(footnotes.plugin).use(divs.plugin).use(html_lines.plugin).use(checkboxes.plugin)
    return parser


@cache
def markdown_parser() -> MarkdownIt:
    """Return the parser for the Markdown that Jinja has made."""
    parser = block_grammar().enable("strikethrough")
    parser.use(bare_tables.plugin).use(link_definitions.plugin).use(last_breaks.plugin)
    for construct in (exhibits, captions, spans, citations, emphasis, scripts, line_blocks, paper):
        parser.use(construct.plugin)
    parser.use(addresses.plugin).use(html_tokens.plugin).use(tex_styles.plugin)
    parser.block.ruler.before("div", "depth", _too_deep)
    parser.core.ruler.before("text_join", "unescaped", _note_unescaped)
    # Link targets may hold slots, so they are checked and encoded after those are filled.
    parser.normalizeLink = str  # type: ignore[assignment]
    parser.validateLink = lambda _: True  # type: ignore[method-assign,assignment]
    parser.add_render_rule("fence", _render_code)
    parser.add_render_rule("code_block", _render_code)
    return parser


def is_too_deep(state: StateBlock) -> bool:
    # A list takes two of markdown-it's levels, and a quote one.
    return state.level > 2 * MAX_DEPTH


def _too_deep(state: StateBlock, row: int, end: int, _: bool) -> bool:
    if not is_too_deep(state):
        return False
    push_line(state, row, "mistake", TOO_DEEP)
    state.line = end
    return True


def _note_unescaped(state: StateCore) -> None:
    """Keep each block's text as it was left over, less its code and its escaped signs.

    Markup that is still in it was meant as markup, and was not read.
    """

    def left_over(word: Token) -> str:
        if word.type in ("softbreak", "hardbreak") and not word.markup:
            return "\n"
        return word.content if word.type == "text" else "\0"

    for inline in state.tokens:
        if inline.type == "inline":
            inline.meta["unescaped"] = "".join(map(left_over, inline.children or ()))


def _render_code(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    info = tokens[index].info
    # `python`, `{python}` or `{#name .python}`
    classes = attributes_of(info).classes if info.startswith("{") else ()
    syntax = classes[0] if classes else info.strip(" {.").partition(" ")[0].rstrip("}")
    return code_html(tokens[index].content, syntax)
