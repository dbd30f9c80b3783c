"""Slips in a page's source that Jinja would take in silence, and its tags' own lines."""

import re

from report.prose.page import Page
from report.prose.read.pieces import INLINE_MATHS
from report.prose.slots import RESERVED

_RAW = r"\{%[-+]?\s*raw\b.*?endraw\s*[-+]?%\}"
_LONE_TAG = re.compile(
    rf"(?P<kept>{_RAW}|\{{#[ ].*?#\}})"
    r"|^(?P<indent>[ \t]*)(?P<tag>\{%(?![-+]?\s*(?:raw|answer|end(?:table|figure|listing))\b)"
    r"(?:(?!%\}).)*?)(?P<end>[-+]?%\})[ \t]*\n",
    re.MULTILINE | re.DOTALL,
)
_EXHIBIT = re.compile(r"\{%[-+]?\s*(?:table|figure|listing)\b")
_COMMENT = re.compile(rf"{_RAW}|\{{#(?P<comment>\s.*?(?:#\}}|\Z)|[^{{}}]*#\}})", re.DOTALL)
_CODE = re.compile(
    r"^([ \t]*(`{3,}|~{3,})).*?^\1|`[^`\n]*`|\{\{ .*? \}\}|\{%.*?%\}", re.MULTILINE | re.DOTALL
)
_TEX = re.compile(r"\\[A-Za-z{]|[\^_]")
_MATHS = re.compile(rf"\$\$(?P<display>[^$]+)\$\$|{INLINE_MATHS}")


def checked_source(page: Page) -> str:
    text = page.source.text
    for line, message in page.source.warnings:
        page.warn(line, message)
    if reserved := RESERVED.search(text) or re.search("\0", text):
        code = f"U+{ord(reserved[0]):04X}"
        raise page.mistake(_line(text, reserved), f"{code} is no character. Remove it.")
    if not page.is_pandoc:
        prose = _CODE.sub(lambda code: "\n" * code[0].count("\n"), text)
        formulas = (m for m in _MATHS.finditer(prose) if _TEX.search(m["display"] or m["inline"]))
        if formula := next(formulas, None):
            page.warn(
                _line(prose, formula),
                "this looks like TeX, but without front matter it is read as Markdown, and may "
                "lose signs. To have it typeset, begin with three lines: ---, `title: …` and ---.",
            )
    return text


def with_plain_comments(page: Page, text: str) -> str:
    """Jinja is told that a comment opens with a space, since `{#name}` names a heading."""

    def comment(match: re.Match[str]) -> str:
        if (words := match["comment"]) is None:
            return match[0]
        if re.match(r"[ \t][^{}\n]*(?<!#)\}", words) or re.search(r"\{#\s", words):
            raise page.mistake(
                _line(text, match),
                "this opens a comment, which would swallow all up to a later #}. "
                "Close it with #}; for a name, write {#name} with no space.",
            )
        return "{# " + words

    return _COMMENT.sub(comment, text)


def without_tag_lines(text: str) -> str:
    """A tag alone on its line must not part a paragraph, so its newline moves inside it."""

    def moved(match: re.Match[str]) -> str:
        if match["kept"]:
            return match[0]
        # An exhibit's indent says which list item it belongs to.
        indent = match["indent"] if _EXHIBIT.match(match["tag"]) else ""
        return f"{indent}{match['tag']}\n{match['end']}"

    return _LONE_TAG.sub(moved, text)


def _line(text: str, match: re.Match[str]) -> int:
    return text.count("\n", 0, match.start()) + 1
