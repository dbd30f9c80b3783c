"""Pandoc's raw text, which is meant for one format.

`<br>`{=html}, and a fence that opens with ```{=latex}
"""

import re

from report.prose.maths.tex import DEFINITION
from report.prose.read.embeds import gap_tag
from report.prose.read.segments import Embed, Mistake, Segment
from report.prose.syntax import paper
from report.support.places import Place

RAW_FORMAT = re.compile(r"\{=([\w-]+)\}")

_HTML, _TEX = ("html", "html4", "html5"), ("latex", "tex")
_TEX_COMMENT = re.compile(r"(?<!\\)%.*")
# These only arrange the Markdown that stands between two raw blocks.
_WRAPPER = re.compile(
    r"\\(?:begin|end)\{(?:center|flushleft|flushright|landscape|multicols|small|samepage)\}"
    r"(?:\{[0-9]\})?|\\(?:tiny|scriptsize|footnotesize|small|normalsize|[lL]arge|centering)\b"
)
_CONDITION = re.compile(r"\\(?:if(?!f\b)|fi\b|else\b)")


def is_read_as_prose(format_name: str, text: str) -> bool:
    """Whether the prose has the same syntax: it is HTML, or TeX that only defines macros."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    is_definitions = bool(lines) and all(map(DEFINITION.match, lines)) and "%" not in text
    return format_name in _HTML or (format_name in _TEX and is_definitions)


def unread_raw(place: Place, typed: str, format_name: str, text: str) -> Segment:
    """Return raw text that is not read as prose. Neither a page nor a PDF shows Word's."""
    if format_name not in _TEX:
        return Embed(place, typed, "")
    text = _WRAPPER.sub("", _TEX_COMMENT.sub("", text))
    if text.count("\\begin") != text.count("\\end") or _CONDITION.search(text):
        return Mistake(
            place,
            typed,
            "this LaTeX may hide the text beside it, and is not read. "
            "Remove it; to withhold that text, put it in ::: {.solution}.",
        )
    if not paper.COMMAND.sub("", text).strip():
        return Embed(place, typed, " ".join(text.split()))
    return Embed(place, typed, gap_tag("tex", "", "", typed.count("\n")))
