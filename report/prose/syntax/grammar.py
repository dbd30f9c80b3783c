"""Two kinds of Markdown: CommonMark with tables and footnotes, and that with Pandoc's syntax."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from report.prose.syntax import captions, citations, divs, exhibits, spans
from report.prose.syntax.tokens import attributes_of
from report.render.code import code_html

_BETWEEN_DIGITS = re.compile(r"(?<=[0-9])\*\*?(?=[0-9])")


@cache
def markdown_parser(pandoc: bool = False) -> MarkdownIt:
    # Past this depth markdown-it drops text, and its own 20 is but nine lists.
    parser = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False, "maxNesting": 100})
    parser.enable("table").use(footnote_plugin).use(exhibits.plugin)
    # Link targets may hold slots, so they are checked and encoded after those are filled.
    parser.normalizeLink = str  # type: ignore[assignment]
    parser.validateLink = bool  # type: ignore[assignment]
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.add_render_rule("fence", _code)
    parser.add_render_rule("code_block", _code)
    parser.add_render_rule("table_open", _table)
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    parser.add_render_rule("footnote_anchor", _way_back)
    if pandoc:
        parser.enable("strikethrough").use(deflist_plugin)
        parser.use(divs.plugin).use(captions.plugin).use(spans.plugin).use(citations.plugin)
    return parser


def _times(state: StateInline, silent: bool) -> bool:
    """As emphasis, the stars of `2*3*4` would vanish and leave 234."""
    if not (stars := _BETWEEN_DIGITS.match(state.src, state.pos, state.posMax)):
        return False
    state.pending += "" if silent else stars[0]
    state.pos = stars.end()
    return True


def _code(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    info = tokens[index].info
    # `python`, `{python}` or `{#name .python}`
    classes = attributes_of(info).classes if info.startswith("{") else ()
    syntax = classes[0] if classes else info.strip(" {.").partition(" ")[0].rstrip("}")
    return code_html(tokens[index].content, syntax)


def _table(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return f'<div class="scroll" tabindex="0"><table{renderer.renderAttrs(tokens[index])}>'


def _way_back(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    # The plugin's own arrow is not in the bundled fonts.
    name = renderer.rules["footnote_anchor_name"](tokens, index, options, env)
    repeat = tokens[index].meta["subId"]
    target = f"fnref{name}:{repeat}" if repeat else f"fnref{name}"
    return f' <a class="back" href="#{target}">↑</a>'
