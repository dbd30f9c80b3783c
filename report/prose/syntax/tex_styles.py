r"""TeX's styles of type and its words, in prose.

{\em these words}, {\bf these}, \emph{these} and \textbf{these}; \LaTeX and \dots
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

OPENING = re.compile(
    r"\{\\(?P<switch>em|it|sl|bf|tt|itshape|bfseries)(?![A-Za-z])\s*"
    r"|\\(?P<command>emph|textit|textsl|textbf|texttt|underline)\{"
)
_TAGS = {
    **dict.fromkeys(("em", "it", "sl", "itshape", "emph", "textit", "textsl"), "em"),
    **dict.fromkeys(("bf", "bfseries", "textbf"), "strong"),
    **dict.fromkeys(("tt", "texttt"), "code"),
    "underline": "u",
}
_WORDS = {"LaTeX": "LaTeX", "TeX": "TeX", "BibTeX": "BibTeX", "dots": "…", "ldots": "…"}
WORD = re.compile(rf"\\({'|'.join(_WORDS)})(?![A-Za-z])(?:\{{\}})?")
_BRACE = re.compile(r"\\.|`[^`]*`|[{}]")
_LONGEST = 5000


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "tex_style", _styled)
    parser.inline.ruler.before("escape", "tex_word", _word)


def _word(state: StateInline, silent: bool) -> bool:
    if not (word := WORD.match(state.src, state.pos, state.posMax)):
        return False
    is_grouped = state.pending.endswith("{") and state.src.startswith("}", word.end())
    if not silent:
        state.pending = state.pending[: -1 if is_grouped else None] + _WORDS[word[1]]
    state.pos = word.end() + is_grouped
    return True


def _styled(state: StateInline, silent: bool) -> bool:
    if silent or not (opening := OPENING.match(state.src, state.pos, state.posMax)):
        return False
    end = _closing_brace(state.src, opening.end(), min(state.posMax, state.pos + _LONGEST))
    if end is None:
        message = f"'{opening[0].strip()}' is never closed. End it with }} in the same paragraph."
        state.push("mistake", "", 0).content, state.pos = message, opening.end()
        return True
    tag, limit = _TAGS[opening["switch"] or opening["command"]], state.posMax
    state.push("style_open", tag, 1)
    # TeX's italic correction, as in {\it f\/}, is only a hair of space.
    state.pos, state.posMax = opening.end(), end - 2 * state.src.endswith("\\/", 0, end)
    state.md.inline.tokenize(state)
    state.push("style_close", tag, -1)
    state.pos, state.posMax = end + 1, limit
    return True


def _closing_brace(text: str, start: int, end: int) -> int | None:
    depth = 1
    for sign in _BRACE.finditer(text, start, end):
        depth += {"{": 1, "}": -1}.get(sign[0], 0)
        if not depth:
            return sign.start()
    return None
