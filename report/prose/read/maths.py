r"""TeX that opens with a backslash, and what holds for a formula however it is set off.

\(x\), \[ y = 1 \], \begin{align} … \end{align}, \eqref{name}, \newcommand{\R}{\mathbb{R}}
"""

import re

from report.prose.maths import tex
from report.prose.read.segments import Maths, Segment
from report.prose.read.spot import Spot
from report.support.errors import LimitMessage
from report.support.text import shortened

MAX_FORMULA_CHARACTERS = 20_000

SAME_PARAGRAPH = r"\n(?![ \t>]*(?:\n|```|~~~|:::))"

_ENVIRONMENT = re.compile(
    r"\\begin\{((?:equation|align(?:at|ed|edat)?|flalign|gather(?:ed)?|multline|eqnarray"
    r"|displaymath|split|array|d?cases|[pbBvV]?matrix)\*?)\}"
)
_ROUND = re.compile(r"(?P<slashes>\\\\?)\((?P<tex>(?s:.){1,999}?)(?P=slashes)\)")
_PATH_BEFORE = re.compile(r"\]\((?:\\.|[^()\\\n])*\Z")
_PATH_AFTER = re.compile(r"""(?:\\.|[^()\\\n]){0,300}\.[A-Za-z]\w{1,4}(?:\)| ["'])""")
_DOUBLED = re.compile(r"(?<!\\)\\\\(?=[{}|,;!%#])")
_ESCAPED = re.compile(r"\\\\|\\text\w*\{[^{}]*\}|\\(?P<sign>[_*])")
_DOUBLED_SQUARE = re.compile(rf"\\\\\[(?P<tex>(?:.|{SAME_PARAGRAPH}){{1,5000}}?)\\\\\]")
_SQUARE = re.compile(rf"\\\[(?P<tex>(?:(?!(?<!\\)\\\[).|{SAME_PARAGRAPH}){{1,5000}}?)\\\]")
# Without one of these, `\[1\]` is a pair of plain brackets.
_SIGN_OF_MATHS = re.compile(r"[=^_]|\\[A-Za-z]|\A[ \t]*\n")
_BETWEEN_DOLLARS = re.compile(r"(?<!\\)\$[^$]+(?<!\\)\$")
_REFERENCE = re.compile(r"\\?(?P<tex>\\(?:eq)?ref\{[^{}]*\})")
_FENCE = re.compile(r"\n[ \t>]*(?:```|:::)")
_QUOTE_MARKS = re.compile(r"[ \t>]*")
_COMMENT = re.compile(r"<!--.*?-->|(?<!\\)\{#[-\s].*?#\}", re.DOTALL)
# `{%` before a line's end is TeX's comment, and before a digit it is a percent sign.
_STATEMENT = re.compile(r"\{%[-+]?[ \t]*[A-Za-z_].*?%\}", re.DOTALL)


def read_backslash(spot: Spot) -> Segment | None:
    source, start = spot.source, spot.start
    if environment := _ENVIRONMENT.match(source, start):
        return _environment(spot, environment)
    if match := _ROUND.match(source, start, spot.block_end):
        if _is_in_path(source, match):
            return None
        body = _halved(match["tex"]) if len(match["slashes"]) == 2 else match["tex"]
        return formula_at(spot, match.end(), body, display=False)
    if (match := _DOUBLED_SQUARE.match(source, start)) and _SIGN_OF_MATHS.search(match["tex"]):
        return formula_at(spot, match.end(), _halved(match["tex"]), display=True)
    if (match := _SQUARE.match(source, start)) and _is_maths(match["tex"]):
        return formula_at(spot, match.end(), match["tex"], display=True)
    if match := _REFERENCE.match(source, start):
        return formula_at(spot, match.end(), match["tex"], display=False)
    if tex.DEFINITION.match(source, start):
        nearby = source[start : start + MAX_FORMULA_CHARACTERS]
        for _, length in tex.groups(tex.DEFINITION, nearby):
            return formula_at(spot, start + length, nearby[:length], display=False)
        return spot.mistake("\\", "this macro's definition is never closed. End it with }.")
    return None


def _is_in_path(source: str, match: re.Match[str]) -> bool:
    r"""Whether the brackets belong to a file's name, as in `![](plot\(1\).png)`."""
    opening = _PATH_BEFORE.search(source, max(match.start() - 300, 0), match.start())
    return bool(opening and _PATH_AFTER.match(source, match.end()))


def _is_maths(bracketed: str) -> bool:
    """Whether it is TeX, and not prose in plain brackets that has formulas of its own."""
    return bool(_SIGN_OF_MATHS.search(_BETWEEN_DOLLARS.sub("x", bracketed)))


def _halved(body: str) -> str:
    """Return the TeX that is left by the Markdown for which its backslashes were doubled."""
    body = _ESCAPED.sub(lambda found: found["sign"] or found[0], body)
    if "\\begin" in body:  # a grid's pairs may end rows
        return body.replace("\\" * 4, "\\" * 2)
    return _DOUBLED.sub(r"\\", body)


def _environment(spot: Spot, opening: re.Match[str]) -> Segment:
    closing = f"\\end{{{opening[1]}}}"
    end = spot.source.find(closing, opening.end())
    if end < 0 or _FENCE.search(spot.source, spot.start, end):
        return spot.mistake(opening[0], f"'{opening[0]}' is never closed. End it with {closing}.")
    end += len(closing)
    return formula_at(spot, end, spot.text_to(end), display=True)


def formula_at(spot: Spot, end: int, body: str, *, display: bool, name: str = "") -> Segment:
    """Return the formula that lies between the spot and `end`, and whose TeX is `body`."""
    text = spot.text_to(end)
    if len(body) > MAX_FORMULA_CHARACTERS:
        limit = f"{MAX_FORMULA_CHARACTERS:,} characters"
        return spot.mistake(text, LimitMessage(f"the formula is longer than the limit of {limit}."))
    body = _COMMENT.sub(lambda comment: " " + "\n " * comment[0].count("\n"), body)
    if "<!--" in body:
        return spot.mistake(text, "a comment opens in this formula, but does not end in it.")
    if tag := _STATEMENT.search(body):
        spot = spot._replace(place=spot.place.below(body.count("\n", 0, tag.start())))
        return spot.mistake(
            text,
            f"{shortened(' '.join(tag[0].split()))} is not read inside a formula. End the formula "
            "before the tag, as in $x =$ {% answer 2 %}, or put the tags around whole formulas. "
            "For a value, write \\val{…}.",
        )
    if "\n" in body:
        body = _without_quote_marks(spot, body)
    return Maths(spot.place, text, body, display, name)


def _without_quote_marks(spot: Spot, body: str) -> str:
    line_start = spot.source.rfind("\n", 0, spot.start) + 1
    marks = _QUOTE_MARKS.match(spot.source, line_start)
    depth = marks[0].count(">") if marks else 0
    return re.sub(rf"\n(?:[ \t]*>){{1,{depth}}}", "\n", body) if depth else body
