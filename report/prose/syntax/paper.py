r"""TeX's commands that arrange the paper.

\newpage, \vspace{6cm}, \bigskip, \hspace{2em}
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markupsafe import Markup

from report.support.text import quoted

COMMAND = re.compile(
    r"\\(?:(?P<page>newpage|clearpage|cleardoublepage|pagebreak)(?![A-Za-z])(?:\{\}|\[[0-4]\])?"
    r"|(?P<skip>small|med|big)skip(?![A-Za-z])"
    r"|(?P<direction>[hv])space\*?\{(?P<length>[^{}]*)\}"
    r"|(?:noindent|[hv]fill)(?![A-Za-z]))"
)
_LENGTH = re.compile(r"\s*(?P<number>-?[0-9]*[.,]?[0-9]*)\s*(?P<unit>[a-z]{2}|\\[a-z]+)\s*")
_POINTS_OF_SKIP = {"small": 3, "med": 6, "big": 12}
# The last four are measures of the page in print.css.
_POINTS_OF_UNIT = {
    **{"pt": 1, "bp": 1, "px": 0.75, "pc": 12, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72},
    **{"em": 10.5, "ex": 4.7, "\\fill": 0},
    **{"\\baselineskip": 15, "\\textheight": 728, "\\textwidth": 453, "\\linewidth": 453},
}


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "paper", _command)


def _command(state: StateInline, silent: bool) -> bool:
    if not (command := COMMAND.match(state.src, state.pos, state.posMax)):
        return False
    state.pos = command.end()
    if silent:
        return True
    try:
        html = _html(command)
    except ValueError as error:
        state.push("mistake", "", 0).content = str(error)
    else:
        token = state.push("html_inline", "", 0)
        token.content, token.meta["arranges_paper"] = html, True
    return True


def _html(command: re.Match[str]) -> str:
    if command["page"]:
        return '<span class="page-break"></span>'
    if command["skip"]:
        points: float = _POINTS_OF_SKIP[command["skip"]]
    elif command["direction"]:
        points = max(_points(command["length"]), 0)
    else:
        return ""
    if command["direction"] == "h":
        return str(Markup('<span class="space" style="width:{:.1f}pt"></span>').format(points))
    return str(Markup('<span class="room" style="height:{:.1f}pt"></span>').format(points))


def _points(typed: str) -> float:
    length = _LENGTH.fullmatch(typed)
    if not length or length["unit"] not in _POINTS_OF_UNIT:
        raise ValueError(f"{quoted(typed)} is no length. Write one such as 6cm, 2in or 3em.")
    number = length["number"].replace(",", ".")
    return float(number if number.strip("-.") else f"{number}1") * _POINTS_OF_UNIT[length["unit"]]
