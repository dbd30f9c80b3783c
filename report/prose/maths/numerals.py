"""How a live value fits what stands around it in a formula."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from report.language.numbers import Printed
from report.prose.maths import tex
from report.render.maths import TexError, argument_count

_SPACE = r"(?:\s|~|\\[,;:! ]|\\(?:display|text|script)style\b)"
_RELATION = (
    r"[=<>≈≤≥≠≡∼∈→←⇒⇔↦]|\\(?:[lg]eq?(?:slant|q)?|[lg]t|ll|gg|neq?|approx|sim(?:eq)?|equiv|cong"
    r"|propto|(?:not)?in|ni|mid|to|gets|(?:long)?mapsto|implies|iff|[A-Za-z]*arrow|colon(?:eqq)?)"
)
# After these a new term begins, so a sign cannot be taken for an operation.
_TERM_START = re.compile(
    rf"(?:\A|{_RELATION}|[(\[{{,;:&$]|\\\\(?:\[[^\]]*[a-z]{2}\])?|\\left\s*\\?[|.]"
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

_NUMBER = re.compile(
    r"(?P<bound><\s)?(?P<digits>[-−+%]*[0-9][0-9.,]*%?)(?: × 10(?P<power>[⁻⁰¹²³⁴-⁹]+))?"
)
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_ESCAPES = {
    **{sign: "\\" + sign for sign in "{}$%#_"},
    "&": r"\&{}",  # or `&amp;` would be read as HTML
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "`": "ˋ",  # TeX's own is a quotation mark
}


class _Neighbours(NamedTuple):
    """The TeX on each side of a value."""

    before: str
    after: str


def with_values(source: str, values: Iterable[str]) -> str:
    """Put each value where its mark stands, in a form that keeps the formula true."""
    done, *pieces = source.split(tex.VALUE)
    start = len(done)
    for value, piece in zip(values, pieces, strict=False):
        shown = value_tex(value)
        if tex.is_in_words(source, start):
            shown = _escaped(value)
        elif not shown.startswith(r"\text"):
            near = _Neighbours(
                source[max(start - _NEAR, 0) : start], source[start + 1 : start + _NEAR]
            )
            if not shown.startswith("<"):
                shown = f"({shown})" if _needs_brackets(shown, near) else shown
            elif relation := _relation_before_bound(value, near):
                # A value such as "< 0.001" brings its own relation, in place of the typed one.
                place = len(done) - len(near.before) + relation.start()
                done = f"{done[:place]}<{done[place + len(relation[0]) :]}"
                shown = shown.removeprefix("<")
        done += shown + piece
        start += len(piece) + 1
    return done


def value_tex(text: str) -> str:
    """Return TeX that shows a printed value, and nothing else."""
    if not isinstance(text, Printed) or not (number := _NUMBER.fullmatch(text)):
        return rf"\text{_escaped(text)}"
    digits = number["digits"].replace("%", r"\%")
    if number["power"]:
        digits += rf"\times 10^{{{number['power'].translate(_LOWERED)}}}"
    return f"{number['bound'] or ''}{{{digits}}}"


def _escaped(text: str) -> str:
    return "{" + "".join(_ESCAPES.get(letter, letter) for letter in text) + "}"


def _as_seen(near: _Neighbours) -> _Neighbours:
    """Return what a reader sees on each side: not spaces, nor braces that only group or style."""
    before, after = near
    while True:
        before = re.sub(rf"(?<!\\){_SPACE}+\Z", "", before).rstrip()
        after = re.sub(rf"\A{_SPACE}+", "", after)
        if not (before.endswith("{") and after.startswith("}")):
            return _Neighbours(before, after)
        if style := _STYLE.search(before):
            outer = before[: style.start()]
        else:
            outer = before[:-1].rstrip()
            last = re.search(r"(?:\\[A-Za-z]+|.)?\Z", outer)
            if last and (last[0] in ("}", "]") or argument_count(last[0])):
                return _Neighbours(before, after)
        before, after = outer, after[1:]


def _needs_brackets(shown: str, near: _Neighbours) -> bool:
    before, after = _as_seen(near)
    is_signed = bool(re.match(r"\{(?:\\%)?[-−+]", shown))
    is_product = r"\times" in shown
    if _RAISED.match(after) and (is_signed or is_product):
        return True
    if is_signed:
        opens_bars = before.endswith("|") and before.count("|") % 2
        return not (opens_bars or _TERM_START.search(before))
    # Side by side, 2 and 3 would be 23.
    joins = near.before.rstrip().endswith(tex.VALUE) or re.search(r"(?<![\^_])[0-9]\Z", before)
    joins = joins or re.match(r"[0-9]|\\[dt]?frac\s*\{?[0-9]", after)
    return bool(joins or (is_product and before.endswith(("/", r"\div"))))


def _relation_before_bound(value: str, near: _Neighbours) -> re.Match[str] | None:
    """Return the typed relation that a bound replaces. Refuse one that it would make false."""
    before = _as_seen(near).before
    if _NO_BOUND.search(before):
        raise TexError(f'the value is the bound "{value}", which can only follow =, ≈, < or ≤')
    return _AT_MOST.search(before)
