"""Code: spans, fences and indented blocks, and which of them are Python to run.

`shown`, `{python} run()`, and a fence that opens with ```{python}
"""

import re

from markdown_it.token import Token

from report.handout.cells.languages import OTHER_LANGUAGES, PYTHON
from report.prose.read.raw import RAW_FORMAT, is_read_as_prose, unread_raw
from report.prose.read.segments import (
    Backticks,
    Cell,
    CodeBlock,
    CodeSpan,
    InlinePython,
    Mistake,
    RawSpan,
    Segment,
)
from report.prose.read.spot import Spot
from report.prose.syntax.names import harmful_classes
from report.support.places import Place
from report.support.text import quoted

TICKS = re.compile(r"`+")
INLINE_PYTHON = re.compile(r"\{python\}\s(.+)", re.DOTALL)

_OTHER_INLINE_CODE = re.compile(r"\{(?:r|julia|ojs)\} .+|r [A-Za-z][\w.]*(?:[($\[].*)?")
_CELL_KIND = re.compile(r"""\{([^.#{](?:"[^"]*"|'[^']*'|[^}])*+)\}.*""")
_AFTER_LANGUAGE = re.compile(r"[\s,{]")
_CLASS = re.compile(r"""'[^']*'|"[^"]*"|(?<!\S)\.(?P<name>[^\W\d][\w-]*)""")
_CELL_FENCE = re.compile(r"(?:```|~~~)[ \t]*\{python\b[^}\n]*\}[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"<!--|\{#\s")
MISPLACED_CELL = (
    "this cell would be printed, and not run. Begin a line with its fence, and indent it no "
    "further than the text around it; to show it, put it in a longer fence."
)
_MYST_DIRECTIVES = {
    **dict.fromkeys(("image", "figure"), "![caption](file)"),
    **dict.fromkeys(("dropdown", "toggle"), "<details><summary>…</summary>…</details>"),
    **dict.fromkeys(("code", "code-block"), "```python"),
    "code-cell": "```{python}",
    "math": "the formula between $$ and $$",
    **dict.fromkeys(("note", "tip", "warning", "admonition"), "::: {.callout-note}, then :::"),
}


def read_code_span(spot: Spot) -> Segment | None:
    """A span ends within its block. A backtick with no partner there is only a sign."""
    if fence := _CELL_FENCE.match(spot.source, spot.start):
        return spot.mistake(fence[0], MISPLACED_CELL)
    runs = TICKS.finditer(spot.source, spot.start, spot.block_end)
    opening = next(runs)
    closing = next((run for run in runs if run[0] == opening[0]), None)
    if not closing:
        return None
    text, code = spot.text_to(closing.end()), spot.source[opening.end() : closing.start()]
    if _are_apostrophes(spot, code, closing.end()):
        return Backticks(spot.place, opening[0])
    if raw := RAW_FORMAT.match(spot.source, closing.end()):
        return _raw_span(spot, spot.text_to(raw.end()), raw[1], code)
    if python := INLINE_PYTHON.fullmatch(code):
        return InlinePython(spot.place, text, python[1].strip())
    if _OTHER_INLINE_CODE.fullmatch(code):
        return spot.mistake(text, "only Python runs. For a value, write {{ name }}.")
    return CodeSpan(spot.place, text)


def _raw_span(spot: Spot, text: str, format_name: str, code: str) -> Segment:
    if not is_read_as_prose(format_name, code):
        return unread_raw(spot.place, text, format_name, code)
    return RawSpan(spot.place, text, code)


def _are_apostrophes(spot: Spot, code: str, end: int) -> bool:
    """Whether the backticks stand for apostrophes or quotes: 5`tir and 6`dır, ``this'' and ``."""
    if " " not in code or not code[0].isalpha() or not spot.source[end : end + 1].isalpha():
        return False
    before = spot.source[spot.start - 1 : spot.start]
    is_suffix = before.isalnum() or before in ("}", "$")
    return is_suffix or ("'" in code and code[-1].isspace())


def fenced_code(place: Place, text: str, fence: Token) -> Segment:
    if not (kind := _CELL_KIND.fullmatch(fence.info.strip())):
        return CodeBlock(place, text)
    language, *header = _AFTER_LANGUAGE.split(kind[1].strip(), maxsplit=1)
    if language != PYTHON and language.lower() not in OTHER_LANGUAGES:
        if language.startswith("="):  # raw text comes here only if it runs to the end
            return Mistake(place, text, f"this block is never closed. End it with {fence.markup}.")
        cause = f"a {quoted('{' + kind[1] + '}')} block is not read."
        return Mistake(place, text, f"{cause} {_remedy(kind[1])}.")
    if text.count("\n") <= fence.content.count("\n"):
        return Mistake(place, text, f"this cell is never closed. End it with {fence.markup}.")
    options = _CLASS.sub(_unless_harmless, "".join(header))
    return Cell(place, text, fence.content, language=language.lower(), header=options)


def _unless_harmless(found: re.Match[str]) -> str:
    return "" if found["name"] and not harmful_classes([found["name"]]) else found[0]


def indented_code(place: Place, text: str) -> Segment:
    """Refuse what may as well be a cell or a comment that was indented for the eye."""
    if fence := _CELL_FENCE.search(text):
        return Mistake(place.below(text.count("\n", 0, fence.start())), text, MISPLACED_CELL)
    if comment := _COMMENT.search(text):
        return Mistake(
            place.below(text.count("\n", 0, comment.start())),
            text,
            "this comment lies in indented code, so it would be printed. To hide it, remove the "
            "indent; to show it, put ``` above and below the code.",
        )
    return CodeBlock(place, text)


def _remedy(kind: str) -> str:
    name = kind.replace(",", " ").partition(" ")[0]
    if name in _MYST_DIRECTIVES:
        return f"It is MyST's. Write {_MYST_DIRECTIVES[name]}"
    return "Write ```{python} for a cell, $$ for a formula, or ::: {.callout-note} for a box"
