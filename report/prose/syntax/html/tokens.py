"""The tokens of HTML's tags: `html_edge` for a block's, and `html_tag` for one within a line.

Markdown is read between them. `passes/html` later finds what holds what.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml, unescapeAll
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from report.prose.slots import SLOT_START
from report.prose.syntax.html.lines import end_of_paragraph, ends_with_block_tag
from report.prose.syntax.html.tags import BLOCKS, CELLS, TAG, closed_names, is_element, tag_of
from report.prose.syntax.tokens import text_token

_CODE_OR_TAG = re.compile(rf"\\.|(?<!`)(`++)(?s:.+?)(?<!`)\1(?!`)|{TAG.pattern}")
# Notebooks let emphasis hold a block: **<div align="center">Title</div>**
_EMPHASISED_BLOCK = re.compile(
    r"(?P<stars>\*{1,3}|_{1,3})(?P<opening><(?P<name>div|p|h[1-6])\b[^<>]*>) *"
    r"(?P<words>[^*\n]*[^*\s]) *(?P<closing></(?P=name)>)(?P=stars)"
)
_HEADING = re.compile(r"(#{1,6})[ \t]+(.+)")
# Markdown would take the underscores of <code>__init__</code> for emphasis.
_PLAIN_CODE = re.compile(rf"<(code|tt|kbd|samp)>((?:(?!\]\()[^`\n{SLOT_START}]){{1,500}}?)</\1>")
_IMAGE_KEYS = ("width", "height", "style")


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("lheading", "line_of_tags", _line_of_tags)
    parser.block.ruler.at("paragraph", _paragraph)
    parser.core.ruler.after("block", "html_edges", _cut_at_block_tags)
    parser.inline.ruler.before("link", "html_tag", _tag)
    parser.add_render_rule("html_tag", _render_as_typed)
    parser.add_render_rule("html_edge", _render_as_typed)


def _line_of_tags(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Read a line that ends with a block's tag, which a rule below must not make a heading of."""
    return ends_with_block_tag(state, row) and _paragraph(state, row, end, silent)


def _paragraph(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    """Read a paragraph, which ends where the reader has ended it."""
    limit = state.lineMax
    if closed_names(state.src):
        state.lineMax = end_of_paragraph(state, row)
    is_read = paragraph(state, row, end, silent)
    state.lineMax = limit
    return is_read


def _cut_at_block_tags(state: StateCore) -> None:
    """Cut each paragraph at its block tags, so that no star pairs with one in another cell."""
    closed = state.env["closed_tags"] = closed_names(state.src)
    tokens: list[Token] = []
    remaining = iter(state.tokens)
    for token in remaining:
        above = tokens[-1].type if tokens else ""
        may_hold_blocks = above in ("paragraph_open", "td_open", "th_open") and "<" in token.content
        if may_hold_blocks and (around := _EMPHASISED_BLOCK.fullmatch(token.content)):
            token.content = around.expand(r"\g<opening>\g<stars>\g<words>\g<stars>\g<closing>")
        found = _CODE_OR_TAG.finditer(token.content) if may_hold_blocks else ()
        tags = [t for t in found if (t["name"] or "").lower() in BLOCKS and is_element(t, closed)]
        if not tags:
            tokens.append(token)
            continue
        if above == "paragraph_open":
            token.level = tokens.pop().level
            next(remaining)
        tokens += _pieces(token, tags)
    state.tokens[:] = tokens


def _pieces(inline: Token, tags: Sequence[re.Match[str]]) -> Iterator[Token]:
    text, row, done = inline.content, (inline.map or [0])[0], 0
    may_be_heading = False
    for match in (*tags, None):
        words = text[done : match.start() if match else len(text)]
        if words.strip():
            first = row + words[: -len(words.lstrip())].count("\n")
            yield from _block_of(words.strip(), first, inline.level, may_be_heading)
        if match:
            tag, row, done = tag_of(match), row + words.count("\n"), match.end()
            rows = [row, row + tag.text.count("\n") + 1]
            yield Token("html_edge", "", 0, map=rows, level=inline.level, meta={"tag": tag})
            row, may_be_heading = rows[1] - 1, tag.name not in CELLS


def _block_of(text: str, row: int, level: int, may_be_heading: bool) -> list[Token]:
    kind, tag, rows = "paragraph", "p", [row, row + text.count("\n") + 1]
    if may_be_heading and (heading := _HEADING.fullmatch(text)):
        kind, tag, text = "heading", f"h{len(heading[1])}", heading[2]
    return [
        Token(f"{kind}_open", tag, 1, map=rows, level=level, block=True),
        Token("inline", "", 0, map=rows, level=level + 1, content=text, children=[], block=True),
        Token(f"{kind}_close", tag, -1, level=level, block=True),
    ]


def _tag(state: StateInline, silent: bool) -> bool:
    closed = state.env.get("closed_tags", frozenset())
    code = _PLAIN_CODE.match(state.src, state.pos, state.posMax)
    if code and not any(is_element(inner, closed) for inner in TAG.finditer(code[2])):
        if not silent:
            state.push("code_inline", "code", 0).content = unescapeAll(code[2])
        state.pos = code.end()
        return True
    match = TAG.match(state.src, state.pos, state.posMax)
    if not match or not is_element(match, closed):
        return False
    state.pos = match.end()
    if silent:
        return True
    tag = tag_of(match)
    if tag.name == "br":
        state.push("hardbreak", "br", 0).markup = tag.text
    elif tag.name != "img":
        token = state.push("html_tag", tag.name, 0)
        token.info, token.meta["tag"] = match["slash"], tag
    elif not tag.is_closing:
        image, keys = state.push("image", "img", 0), tag.given.keys
        image.attrs = {"src": keys.get("src", "").strip(), "alt": ""}
        image.children = [text_token(keys.get("alt", ""))]
        sizes = tuple((key, keys[key]) for key in _IMAGE_KEYS if keys.get(key))
        given = replace(tag.given, name="", classes=(), pairs=sizes)
        image.meta |= {"attributes": given, "tag": tag, "is_tag": True}
    return True


def _render_as_typed(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """Show a tag that no pass has read as text."""
    return escapeHtml(tokens[index].meta["tag"].text)
