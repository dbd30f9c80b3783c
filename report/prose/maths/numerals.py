"""How a live value fits what stands around it in a formula."""

import re
from collections.abc import Iterable

from report.prose.maths import tex
from report.render.maths import TexError, argument_count

_SPACE = r"(?:\s|~|\\[,;:! ]|\\(?:display|text|script)style\b)"
_RELATION = (
    r"[=<>≈≤≥≠≡∼∈→←⇒⇔↦]|\\(?:[lg]eq?(?:slant|q)?|[lg]t|ll|gg|neq?|approx|sim(?:eq)?|equiv|cong"
    r"|propto|(?:not)?in|ni|mid|to|gets|(?:long)?mapsto|implies|iff|[A-Za-z]*arrow|colon(?:eqq)?)"
)
# After these a new term begins, so a sign cannot be taken for an operation.
_TERM_START = re.compile(
    rf"(?:\A|{_RELATION}|[(\[{{,;:&$]|\\\\(?:\[[^\]]*\])?|\\left\s*\\?[|.]"
    r"|\\(?:l(?:angle|floor|ceil|[vV]ert|brace|brack)|q?quad|hline|[lc]?dots|land|lor)"
    r"|\\begin\{(?:array|aligna?t|alignedat)\*?\}\s*\{[^{}]*\}"
    r"|\\(?:begin|text[a-z]*|mbox|label|tag|color|intertext)\s*\{[^{}]*\}"
    r"|\\(?:x[a-z]+arrow|(?:overset|stackrel)\{.*\})\{[^{}]*\})\Z"
)
_STYLE = re.compile(
    r"(?:\\(?:math(?:bf|rm|it|sf|tt)|boldsymbol|bm)|\\textcolor\s*\{[^{}]*\})\s*\{\Z"
)
_RAISED = re.compile(r"\^(?!\s*\{?\s*\\circ)|[!'²³]")
_AT_MOST = re.compile(r"(?:[=<≈≤]|\\(?:approx|simeq|leq?(?:slant)?|lt))(?=[\s&]*\Z)")
_NO_BOUND = re.compile(r"(?:[-+−*/>≥≠×·⋅0-9]|\\(?:geq?|gt|neq?|cdot|times|div|pm))\Z")
_NEAR = 200  # characters that are looked at on each side


def with_values(source: str, values: Iterable[str]) -> str:
    """Each value where its mark stands, in a form that keeps the formula true."""
    done, *pieces = source.split(tex.VALUE)
    start = len(done)
    for value, piece in zip(values, pieces, strict=False):
        shown = tex.value_tex(value)
        if not shown.startswith(r"\text") and not tex.is_in_words(source, start):
            near = source[max(start - _NEAR, 0) : start]
            before, after = _neighbours(near, source[start + 1 : start + _NEAR])
            if shown.startswith("<"):
                done, shown = _with_bound(done, near, before, value)
            elif _needs_brackets(shown, before, after, near.rstrip().endswith(tex.VALUE)):
                shown = f"({shown})"
        done += shown + piece
        start += len(piece) + 1
    return done


def _neighbours(before: str, after: str) -> tuple[str, str]:
    """What a reader sees on each side: not spaces, nor braces that only group or style."""
    while True:
        before, after = (
            re.sub(rf"(?<!\\){_SPACE}+\Z", "", before),
            re.sub(rf"\A{_SPACE}+", "", after),
        )
        before = before.rstrip()
        if not (before.endswith("{") and after.startswith("}")):
            return before, after
        if style := _STYLE.search(before):
            outer = before[: style.start()]
        else:
            outer = before[:-1].rstrip()
            last = re.search(r"(?:\\[A-Za-z]+|.)?\Z", outer)
            if last and (last[0] in ("}", "]") or argument_count(last[0])):
                return before, after
        before, after = outer, after[1:]


def _needs_brackets(shown: str, before: str, after: str, follows_value: bool) -> bool:
    is_signed, is_product = bool(re.match(r"\{(?:\\%)?[-−+]", shown)), r"\times" in shown
    if _RAISED.match(after) and (is_signed or is_product):
        return True
    if is_signed:
        opens_bars = before.endswith("|") and before.count("|") % 2
        return not (opens_bars or _TERM_START.search(before))
    # Side by side, 2 and 3 would be 23.
    joins = follows_value or re.search(r"(?<![\^_])[0-9]\Z", before)
    return bool(joins or (is_product and before.endswith(("/", r"\div"))))


def _with_bound(done: str, near: str, before: str, value: str) -> tuple[str, str]:
    """A value such as "< 0.001" brings its own relation, which takes the typed one's place."""
    if _NO_BOUND.search(before):
        raise TexError(f'the value is the bound "{value}", which can only follow =, ≈, < or ≤')
    shown = tex.value_tex(value)
    if not (relation := _AT_MOST.search(before)):
        return done, shown
    start = len(done) - len(near) + relation.start()
    return f"{done[:start]}<{done[start + len(relation[0]) :]}", shown[1:]
