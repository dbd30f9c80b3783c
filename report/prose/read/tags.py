"""Jinja's tags.

{{ value | filter }} and {% statement %}
"""

import re

from report.prose.read.kramdown import read_long_comment
from report.prose.read.segments import Embed, Segment, Tag
from report.prose.read.shortcodes import read_shortcode
from report.prose.read.spot import Spot
from report.support.text import quoted

# Each of these holds text up to its end tag. So does `set`, if it has no `=`.
BLOCK_STATEMENTS = ("if", "for", "macro", "call", "filter", "with", "claim", "block")
EXHIBITS = ("table", "figure", "listing")
_ENDED = (*BLOCK_STATEMENTS, *EXHIBITS, "set", "raw")
_KNOWN = {*_ENDED, *(f"end{name}" for name in _ENDED), "elif", "else", "alt", "answer"}

_STATEMENT = re.compile(r"\{%[-+]?\s*([A-Za-z_]\w*)")
# Before a path, which is read from the site's root without it.
_SITE_ROOT = re.compile(r"\{\{\s*site\.baseurl\s*\}\}(?=/)")
_JEKYLL = re.compile(
    r"\{\{-?\s*(?:site\.(?:base)?url|page\.title|[^{}]*\|\s*(?:relative|absolute)_url)\s*\}\}"
)
_SIGN = re.compile(
    r"""(?P<string>"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\\n])*+')"""
    r"|(?P<stop>\{[{%]|\n[ \t>]*(?:```|:::))|%\}|[{}]",
    re.DOTALL,
)
# A set of sets, {{1, 2}, {3}}, or a format, {%d}. A tag with a slip has a space or lacks a brace.
_PLAIN_BRACES = re.compile(
    r"\{%\w+\}|\{\{(?!\s)[^{}\n]*\}(?:[^{}\n]*\{[^{}\n]*\}){1,200}+[^{}\n]*\}"
)
_FOR_BRACES = "For literal braces, use {% raw %}…{% endraw %}."


def read_tag(spot: Spot) -> Segment | None:
    source, start = spot.source, spot.start
    if shortcode := read_shortcode(spot):
        return shortcode
    if comment := read_long_comment(spot):
        return comment
    if root := _SITE_ROOT.match(source, start):
        return Embed(spot.place, root[0], "")
    if jekyll := _JEKYLL.match(source, start):
        remedy = "Write the text, or a path from this file, in its place."
        return spot.mistake(jekyll[0], f"{quoted(jekyll[0])} is Jekyll's. {remedy}")

    statement = _STATEMENT.match(source, start)
    if not statement and source.startswith("{%", start):
        return None  # as in {%50}
    closing = "%}" if statement else "}}"
    if not (end := _end_of_tag(source, start + 2, closing)):
        is_unknown = statement and statement[1] not in _KNOWN
        if (is_unknown or not statement) and _PLAIN_BRACES.match(source, start):
            return None
        opening = source[start : start + 2]
        return spot.mistake(opening, f"this {opening} is never closed by {closing}. {_FOR_BRACES}")
    if statement and statement[1] == "include":
        cause = "this {% include %} is read only from a Jekyll site's _includes, if it is HTML"
        remedy = "Write its content in its place, or write {{< include FILE >}}."
        return spot.mistake(spot.text_to(end), f"{cause} that needs no other page. {remedy}")
    if statement and statement[1] not in _KNOWN:
        cause = f"{quoted(statement[0])} is no tag of olcut's."
        return spot.mistake(spot.text_to(end), f"{cause} Write its content in its place.")
    return Tag(spot.place, spot.text_to(end), statement[1] if statement else "")


def is_silent(segment: Segment) -> bool:
    """Whether it is a statement that prints nothing itself, such as `if` or `endfor`."""
    if not isinstance(segment, Tag):
        return False
    return segment.statement.removeprefix("end") not in ("", "answer", *EXHIBITS)


def opens_block(tag: Tag) -> bool:
    if tag.statement == "set":
        return "=" not in tag.text.partition("|")[0]
    return tag.statement in (*BLOCK_STATEMENTS, *EXHIBITS)


def _end_of_tag(source: str, start: int, closing: str) -> int | None:
    """Return where a tag ends. Its strings and dicts may hold braces of their own."""
    depth = 0
    for sign in _SIGN.finditer(source, start):
        if sign["stop"]:
            return None
        if not depth and source.startswith(closing, sign.start()):
            return sign.start() + len(closing)
        if sign[0] == "{":
            depth += 1
        elif not sign["string"]:
            depth = max(depth - 1, 0)
    return None
