r"""The TeX that Quarto's header files hold, and MathJax's macros as TeX.

include-in-header: macros.tex, or a list of `file:` and `text:`
"""

import re
from collections.abc import Iterator

_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_TEX_COMMENT = re.compile(r"(\\.)|%.*")
_CODE = re.compile(r"<(script|style)\b(?![^>]*math/tex)[^>]*>.*?(?:</\1>|\Z)", re.DOTALL | re.I)

_STRING = r"""String\.raw`[^`]*`|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`"""
_GAP = r"(?:[\s,]|//.*|/\*(?s:.*?)\*/)*+"
_MACROS = re.compile(r"""\b[Mm]acros["']?\s*:\s*\{""")
_MACRO = re.compile(
    rf"""{_GAP}(?P<name>\w+|{_STRING})\s*:\s*(?:(?P<body>{_STRING})"""
    rf"|\[\s*(?P<first>{_STRING})(?:\s*,\s*(?P<count>[0-9]))?"
    rf"(?:\s*,\s*(?P<default>{_STRING}))?[\s,]*\])"
)


def tex_of(header: str) -> str:
    """Return the part of a header in which macros may be defined. No script is run."""
    header = _HTML_COMMENT.sub("", header)
    tex = _TEX_COMMENT.sub(lambda found: found[1] or "", _CODE.sub("", header))
    return "\n".join([tex, *_mathjax_macros(header)])


def _mathjax_macros(header: str) -> Iterator[str]:
    r"""Yield a definition for each entry of `macros: {RR: "{\\bf R}", bold: ["{\\bf #1}", 1]}`."""
    for opening in _MACROS.finditer(header):
        position = opening.end()
        while macro := _MACRO.match(header, position):
            position = macro.end()
            name, body = _unquoted(macro["name"]), _unquoted(macro["body"] or macro["first"])
            count = macro["count"] or max(re.findall(r"(?<!\\)#([1-9])", body), default="0")
            default = f"[{_unquoted(macro['default'])}]" if macro["default"] else ""
            command = "\\" + name.removeprefix("\\")
            yield rf"\newcommand{{{command}}}[{count}]{default}{{{body}}}"


def _unquoted(literal: str) -> str:
    if literal.startswith("String.raw`"):
        return literal[len("String.raw`") : -1]
    return re.sub(r"""\\([\\"'`])""", r"\1", literal[1:-1]) if literal[0] in "\"'`" else literal
