r"""Markdown's escapes in the formulas of a Jekyll page, as in `$x\_1 \in \\{0, 1\\}$`.

Kramdown knows only `$$`. It reads what stands between single dollars as Markdown, and MathJax gets
that without its escapes. Only those are taken out here that their author cannot have meant as TeX.
"""

import re

from report.handout.stretches import outside_code

_FORMULA = re.compile(
    r"\\.|\$\$(?s:(?!\n\n).)*?\$\$"
    r"|\$(?!\d[^$\n]*\s\$)(?P<tex>(?:\\.|[^$`\\\n])++)\$(?!\d)"  # the digits are those of prices
)
_BAR = re.compile(r"(?<!\\)\\\|")
_DIVERGENCE = re.compile(r"KL|JS|\bD[_(\\]")  # which TeX writes with one double bar
_PIECE = re.compile(
    r"""
      \\(?:text[a-z]*|math(?:rm|tt|it|sf)|operatorname|mbox)\s*\{[^{}]*\}  # holds a name, or words
    | \\[A-Za-z]++
    | [A-Za-z]{2,}+(?:\\_[A-Za-z]{2,}+)*+  # a name, such as max\_length
    | \\(?P<mark>[_*]|\^(?=[{\w\\]))
    | \\(?P<bracket>\\[{}|])
    | \\.
    """,
    re.VERBOSE,
)


def with_formulas_unescaped(text: str) -> str:
    """Return a page's text with its formulas as TeX has them."""
    return outside_code(text, _FORMULA, _unescaped) if "$" in text else text


def _unescaped(formula: re.Match[str]) -> str:
    if not (tex := formula["tex"]):
        return formula[0]
    has_rows = "\\begin" in tex or "\\substack" in tex  # then \\ may end one

    def plain(piece: re.Match[str]) -> str:
        return piece["mark"] or (not has_rows and piece["bracket"]) or piece[0]

    # A bare bar would begin a table. One alone is no norm, and nor is each of two in a row.
    if len(_BAR.findall(tex)) == 1 and not _DIVERGENCE.search(tex):
        tex = _BAR.sub("|", tex)
    return "$" + _PIECE.sub(plain, tex.replace(r"\|\|", "||")) + "$"
