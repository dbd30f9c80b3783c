"""Which formulas Moodle's MathJax sets as olcut does.

Moodle 4 has MathJax 2.7, and Moodle 5 has a later one. Neither knows all that an author may write,
so only what is listed here goes as TeX. Any other formula goes as olcut's own drawing.
"""

import re

from report.render.maths import argument_count
from report.render.maths.scanner import Scanner

_LETTERS = """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi
    varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda
    Xi Pi Sigma Upsilon Phi Psi Omega ell hbar imath jmath aleph Re Im partial nabla infty"""
_FUNCTIONS = """
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf
    limsup ln log max min Pr sec sin sinh sup tan tanh bmod pmod mod operatorname"""
_LARGE = "sum prod coprod int iint iiint oint bigcup bigcap bigvee bigwedge bigoplus bigotimes"
_OPERATORS = """
    pm mp times div cdot ast star circ bullet cap cup vee wedge lor land setminus oplus dotsb dotsc
    ominus otimes odot dagger neg lnot forall exists nexists emptyset varnothing top bot prime
    angle triangle square blacksquare checkmark backslash"""
_RELATIONS = """
    le leq ge geq ne neq lt gt leqslant geqslant ll gg approx sim simeq cong equiv propto doteq
    triangleq asymp prec succ preceq succeq lesssim gtrsim in notin ni subset supset subseteq
    supseteq subsetneq mid nmid parallel perp models vdash not colon therefore because to gets
    mapsto longmapsto implies impliedby iff leftarrow rightarrow leftrightarrow Leftarrow
    Rightarrow Leftrightarrow longleftarrow longrightarrow Longleftarrow Longrightarrow
    Longleftrightarrow uparrow downarrow xrightarrow xleftarrow"""
_LAYOUT = """
    frac dfrac tfrac binom dbinom tbinom choose over sqrt overline underline overbrace underbrace
    overset underset stackrel substack boxed hat widehat tilde widetilde bar vec dot ddot check
    breve acute grave overrightarrow mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak
    mathscr boldsymbol mathop mathrel mathbin displaystyle textstyle scriptstyle quad qquad dots
    ldots cdots vdots ddots hline left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl
    biggr Biggl Biggr langle rangle lfloor rfloor lceil rceil lbrace rbrace vert Vert lvert rvert
    lVert rVert limits nolimits"""
_SIGNS = "\\{}|,;:! %$&#_"
_NAMES = " ".join([_LETTERS, _FUNCTIONS, _LARGE, _OPERATORS, _RELATIONS, _LAYOUT]).split()
COMMANDS = frozenset(f"\\{name}" for name in (*_NAMES, *_SIGNS))
_ENVIRONMENT = re.compile(
    r"\s*\{(?:aligned|align\*?|gathered|gather\*?|split|cases|array|[pbBvV]?matrix|smallmatrix)\}"
)
# Moodle's filter prints any tag that stands between a brace and the next closing one.
_BRACES = {r"\{": r"\lbrace ", r"\}": r"\rbrace "}
TEXT_COMMANDS = frozenset((r"\text", r"\textrm", r"\textbf", r"\textit", r"\mbox"))
# MathJax 2 prints the commands in a text, and neither makes TeX's dashes and quotation marks.
_PLAIN_TEXT = re.compile(r"\s*\{(?:(?!--|'')[^\\{}$~`_^#&%])*\}")
# MathJax is as strict as TeX in these, and olcut is not: x^2', a \over b \over c, and \\[x].
_DOUBTFUL = re.compile(
    r"\^\s*(?:\{[^{}]*\}|\\[A-Za-z]+|.)\s*'|\\over\b.*\\over\b|\\\\\[(?![-0-9.]+[a-z]{2}\])"
)


def for_mathjax(tex: str, language: str) -> str:
    r"""Return a formula's TeX for MathJax, or nothing if that might not set it right.

    `\phantom` and colours are not listed, and so what a blank holds never reaches a student.
    """
    tex = " ".join(tex.split())
    has_bare_rows = Scanner(tex).until("&", "\\\\") != tex
    if has_bare_rows or _DOUBTFUL.search(tex):
        return ""
    scanner, pieces, previous = Scanner(tex), [""], ""
    while token := scanner.token():
        if not _may_follow(token, previous):
            return ""
        previous = previous if token.isspace() else token
        if token in TEXT_COMMANDS or token in (r"\begin", r"\end"):
            argument = scanner.take(_PLAIN_TEXT if token in TEXT_COMMANDS else _ENVIRONMENT)
            if not argument:
                return ""
            token += argument
        elif token in "%#$@" or (token.startswith("\\") and token not in COMMANDS):
            return ""
        elif token == "," and pieces[-1].isdecimal() and _is_in_number(scanner, language):
            token = "{,}"  # or a space would follow it
        pieces.append(_BRACES.get(token, token))
    return "".join(pieces)


def _may_follow(token: str, previous: str) -> bool:
    r"""Whether MathJax takes a token after another. It does not in `x_\max` or `\hat\bar x`."""
    if token in (r"\limits", r"\nolimits"):
        return previous[1:] in f"{_LARGE}{_FUNCTIONS}".split()
    if token == r"\hline":
        return previous in ("\\\\", "}", r"\hline")
    if token not in COMMANDS and token not in TEXT_COMMANDS:
        return True
    if previous in ("^", "_"):
        return token[1:] not in _FUNCTIONS.split()
    return not (previous in COMMANDS and argument_count(previous) and argument_count(token))


def _is_in_number(after_comma: Scanner, language: str) -> bool:
    return after_comma.sees("[0-9]" if language == "tr" else "[0-9]{3}(?![0-9])")
