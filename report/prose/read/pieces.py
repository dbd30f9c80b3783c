"""The pieces of Pandoc's Markdown that are not prose: formulas, code, comments and Jinja's tags."""

import re

from report.prose.maths.tex import DEFINITION
from report.prose.syntax.tokens import ATTRIBUTES

_SAME_PARAGRAPH = r"\n(?![ \t>]*(?:\n|```|~~~|:::))"
_ENVIRONMENTS = (
    r"(?:equation|align(?:at|ed|edat)?|flalign|gather(?:ed)?|multline|eqnarray|displaymath|split"
    r"|array|d?cases|[pbBvV]?matrix)\*?"
)
# Pandoc's rule: no space inside either dollar and no digit after the last, so prices stay text.
INLINE_MATHS = (
    r"(?!(?<=[0-9])\$['’.,)])\$(?![\s$])"
    rf"(?P<inline>(?>\\text\{{[^{{}}]*\}}|\\.|[^$\n`]|`\{{python\}}[^`\n]+`"
    rf"|{_SAME_PARAGRAPH})++)"
    r"(?:(?<!\s)|(?<=\\ ))\$(?![0-9])"
)
_DISPLAY_MATHS = (
    # Only dollars on a line of their own may have blank lines between them.
    r"\$\$(?P<display>[ \t]*\n(?:\\.|[^$]|\$(?!\$))*+"
    rf"|(?:\\.|[^$\n]|\$(?!\$)|{_SAME_PARAGRAPH}|\s+(?=\$\$))++)\$\$"
    rf"(?:[ \t]*\n?[ \t>]*(?=\{{\s*#eq-)(?P<attributes>{ATTRIBUTES}))?"
)
FORMULA_GROUPS = ("display", "inline", "environment", "round", "square", "reference")

PIECE = re.compile(
    r"(?P<unseen>\{%[-+]?\s*raw\b(?s:.*?)(?:endraw\s*[-+]?%\}|\Z)|\{#[-\s](?s:.*?)(?:#\}|\Z))"
    r"|(?P<tag>\{\{(?s:.*?)(?:\}\}|\Z)|\{%(?s:.*?)(?:%\}|\Z))"
    r"|(?P<comment>^[ \t]*<!--(?>(?s:.*?)-->)[ \t]*\n|<!--(?s:.*?)(?:-->|\Z))"
    rf"|(?<!`)(?P<ticks>`++)(?P<code>(?:.|{_SAME_PARAGRAPH})+?)(?<!`)(?P=ticks)(?!`)"
    rf"|{_DISPLAY_MATHS}|{INLINE_MATHS}"
    rf"|(?P<environment>\\begin\{{(?P<name>{_ENVIRONMENTS})\}}(?s:.*?)(?:\\end\{{(?P=name)\}}|\Z))"
    r"|(?P<slashes>\\\\?)\((?P<round>.{1,999}?)(?P=slashes)\)"
    # `\[1\]` is a pair of plain brackets.
    rf"|\\\[(?=[^\]]{{0,999}}?(?:[=^_]|\\[A-Za-z]))(?P<square>(?:.|{_SAME_PARAGRAPH}){{1,5000}}?)\\\]"
    r"|(?P<reference>\\(?:eq)?ref\{[^{}]*\})"
    rf"|(?P<definition>{DEFINITION.pattern})"
    # These only arrange paper, and hold no text.
    r"|(?P<layout>\\(?:newpage|clearpage|pagebreak|noindent|(?:small|med|big)skip|[hv]fill)\b"
    r"|\\[hv]space\*?\{[^{}]*\})"
    r"|(?P<escape>\\[^A-Za-z@\n])",
    re.MULTILINE,
)
