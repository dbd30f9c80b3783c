"""Other tools' syntax, which would be printed as if it were prose."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from report.prose.syntax.divs import (
    DIV,
    div_attributes,
    unknown_classes,
)
from report.prose.syntax.spans import TAG, TAGS_READ
from report.support.text import quoted

_OWN_TAGS = "if|elif|else|for|set|macro|call|filter|with|raw|claim|table|figure|listing|alt|answer"
LINE_START = r"^[ \t>]*"
_TAG_FORMS = {
    r"\{\{[<%](?s:.*?)[>%]\}\}": "a shortcode. Write its content in its place, or remove it",
    rf"(?<!\{{)\{{%[-+]?\s*+(?!(?:end)?(?:{_OWN_TAGS})\b)\w+": (
        "no tag of olcut's. Write its content in its place"
    ),
    r"\{\{-?\s*(?:site\.(?:base)?url|page\.title|[^{}]*\|\s*(?:relative|absolute)_url)\s*\}\}": (
        "Jekyll's. Write the text, or a path from this file, in its place"
    ),
}
_PROSE_FORMS = {
    r"\{:[^{}\n]*\}": "Kramdown's. Remove it; for a box, write ::: {.callout-note}",
    r"\{[a-z:-]+\}(?=\0)": "a MyST role. Write @fig-name for a reference, or [@key] to cite",
    rf"{LINE_START}\([\w:-]+\)=$": "a MyST target. Write {#name} after the heading",
    rf"{LINE_START}(?:!!!|\?\?\?\+?) +\w+": "an admonition. Write ::: {.callout-note}, then :::",
    rf"{LINE_START}\+(?:[-=:]{{3,}}\+)+[ \t]*$": (
        "a grid table. Write a table with | between its cells"
    ),
    rf"{LINE_START}(?:-{{3,}} +)+-{{3,}}[ \t]*$": (
        "a table ruled with dashes. Write | between its cells"
    ),
    rf"{LINE_START}\(@[\w-]*\) ": "an example list. Write ::: {#exm-name}, or a numbered list",
    r"\\@ref\([^()]*\)": "bookdown's. Write @fig-name or @sec-name",
    r"!\[\[[^\[\]]+\]\]": "Obsidian's. Write ![caption](file)",
    r"\]\{[^{}]*\.(?:content-hidden|content-visible|hidden|solution)\b[^{}]*\}": (
        "read only on a block. Write it as ::: {…} on lines of their own"
    ),
    r"\$\$": "never closed. End the formula with $$, or write \\$ for a dollar",
    r"(?<![\w$])\$(?! ?[0-9$])[^$\n]{0,80}[=^_][^$\n]{1,80}\$(?! ?[0-9]|[\w$({])": (
        "no formula. Leave no space inside the dollars, or write \\$ for a dollar"
    ),
    r"(?<![\w:.])\\[A-Za-z]{2,}": (
        "TeX outside a formula. Write Markdown, or put it between dollars with no space inside them"
    ),
}
_TAG_REMEDIES = {
    "b strong i em u": "**bold** or *emphasis*",
    "a": "[words](address)",
    "code tt pre kbd": "`code`",
    "table thead tbody tr td th": "a table with | between its cells",
    "details summary div aside": "::: {.callout-note} or ::: {.solution}",
    "iframe video audio script": "a link to it",
}
BLOCKS_READ = (
    "{.callout-note} (or tip, warning, important, caution), {#def-…}, {#thm-…}, {#exm-…}, "
    "{#exr-…}, {.proof}, {.solution} or {.content-hidden}"
)
_JINJA = re.compile(r"\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)", re.DOTALL)


def unread_cell(kind: str) -> str:
    name = kind.replace(",", " ").partition(" ")[0]
    if name == "python":
        remedy = "Write ```{python} alone, and options below it, as in `#| echo: false`"
    elif name.startswith("="):
        remedy = "Write it in Markdown"
    elif name in ("mermaid", "dot", "tikz"):
        remedy = "Save the diagram as an image, and write ![caption](file)"
    elif name in ("r", "R", "julia", "ojs", "bash", "sh", "sql", "stan"):
        remedy = f"Only {{python}} runs; to show the code, write ```{name}"
    else:
        remedy = "Write ```{python} for a cell, $$ for a formula, or ::: {.callout-note} for a box"
    return f"a {quoted('{' + kind + '}')} block is not read. {remedy}."


def unread_syntax(prose: str) -> list[tuple[int, str]]:
    """By line. `prose` has a NUL in the place of code, formulas and comments."""
    starts = [0, *(match.end() for match in re.finditer("\n", prose))]
    return [(bisect_right(starts, start), message) for start, message in _unread(prose)]


def _unread(prose: str) -> Iterator[tuple[int, str]]:
    words = _JINJA.sub(lambda tag: re.sub(r"[^\n]", "x", tag[0]), prose)
    for text, forms in ((prose, _TAG_FORMS), (words, _PROSE_FORMS)):
        for pattern, meaning in forms.items():
            for match in re.finditer(pattern, text, re.MULTILINE):
                yield match.start(), f"{quoted(match[0].strip())} is {meaning}."
    for match in TAG.finditer(words):
        name, is_address = match[2].lower(), words[match.start() - 2 : match.start()] == "]("
        if name not in TAGS_READ and not match[1] and not is_address:
            remedies = (remedy for tags, remedy in _TAG_REMEDIES.items() if name in tags.split())
            remedy = f"Write {next(remedies, 'Markdown')}, or \\< for the sign."
            yield match.start(), f"the tag <{name}> is not read. {remedy}"
    for match in re.finditer(rf"{LINE_START}(:::.*)", words, re.MULTILINE):
        div = DIV.fullmatch(match[1].rstrip(" \t\0"))
        if not div or ((given := div_attributes(div)) and unknown_classes(given)):
            typed = quoted(prose[slice(*match.span(1))].replace("\0", "…"))
            yield match.start(), f"{typed} is not read. After the colons, write {BLOCKS_READ}."
