"""Stars: which of them emphasise, and which multiply.

*this* and **this**, ev**ler**de and **f(x)**in, but not 2*3*4, 3*(a+1)*2 or (x*, y*)
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

from report.prose.slots import SLOT

_LETTER = r"[^\W\d_]"
# A factor is a number, a bracket or a letter by itself.
_FACTOR_BEFORE = re.compile(rf"(?:[0-9)\]%!]|(?<!{_LETTER}){_LETTER})\Z")
_FACTOR_AFTER = re.compile(rf"[-−+]?(?:[.%]?[0-9]|[(\[]|{_LETTER}(?!{_LETTER}))")
_EXPONENT = re.compile(r"[-−]?[0-9]")
_WORD_BEFORE = re.compile(r"[\w)\]%]\Z")
_WORD_AFTER = re.compile(r"[-−+]?(?:[.%]?[0-9]|[\w(\[])")
_PUNCTUATION_BEFORE = re.compile(r"""[^\s(\[][)\]}.:;!?,%'"’”`]\Z""")
_NEXT_STARS = re.compile(r"(?P<inner>[^\s*](?:[^*]*[^\s*])?)\*+")
_HYPHENED = re.compile(rf"-{_LETTER}{{3}}")
_ONE_WORD = re.compile(r"['’(]?\w[\w.,]*\)?")
# Stars that began a word, with no others since; and stars that end one, before any begin one.
_OPEN_BEFORE = re.compile(r"""(?:\A|[\s("'“‘])\*+[^\s*][^*]*\Z""")
_CLOSED_AFTER = re.compile(r"(?:(?!\s\*).)*?[^\s*]\*++(?![\w(\[])", re.DOTALL)
# What tells ev*ler*de from price*qty*tax.
_SUFFIX = re.compile(
    r"(?:l[ae]r|[dt][ae]n?|[nsy]?[ıiuü][mnz]?|y?[ae]|[lsdtcç][ıiuü][kzr]?|m[ıiuü]ş|m[ae]k?|ki"
    r"|[ıiuü]?yor|y?[ae]c[ae]k|s|ed|ing|ly|ness|[ai]ble)+\b"
)
_LOOK_BACK, _LOOK_AHEAD = 80, 200


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("emphasis", "stars", _stars)


def _stars(state: StateInline, silent: bool) -> bool:
    """Read a run of stars as CommonMark does, and then correct what it may open and close."""
    start = state.pos
    if state.src[start] != "*" or not emphasis.tokenize(state, silent):
        return False
    run = state.delimiters[start - state.pos :]
    before = _as_read(state, state.src[max(start - _LOOK_BACK, 0) : start])
    after = _as_read(state, state.src[state.pos : state.pos + _LOOK_AHEAD])
    can_open, can_close, is_single = run[0].open, run[0].close, len(run) == 1

    # An underscore that begins a word opens emphasis of its own, as in _**this**_.
    if _WORD_BEFORE.search(before.rstrip("_")[-1:]):
        can_open = _opens_inside_word(before, after, is_single)
    if _is_operator(before, after, is_single):
        # Only as the last stars that could, as in `*n*th` or `*Question 1*(10 points)`.
        can_close = bool(_OPEN_BEFORE.search(before)) and not _CLOSED_AFTER.match(after)
    elif _PUNCTUATION_BEFORE.search(before[-2:]):
        can_close = True  # Turkish adds suffixes to anything, which CommonMark does not expect
    for star in run:
        star.open, star.close = can_open, can_close
    return True


def _as_read(state: StateInline, text: str) -> str:
    """Return the text with each value in its slot, and a letter for a formula or a reference."""

    def shown(slot: re.Match[str]) -> str:
        content = state.env["slots"][int(slot[1])]
        return content.replace("*", "·") if isinstance(content, str) else "x"

    return SLOT.sub(shown, text)


def _is_word(text: str) -> bool:
    return len(text) > 1 and text.isalpha()


def _is_operator(before: str, after: str, is_single: bool) -> bool:
    """Whether the stars stand between two factors, or between a base and its exponent."""
    second = _FACTOR_AFTER if is_single else _EXPONENT
    return bool(_FACTOR_BEFORE.search(before[-2:]) and second.match(after))


def _opens_inside_word(before: str, after: str, is_single: bool) -> bool:
    """Whether stars that follow a word at once begin emphasis: `ev**ler**de`, `2*x* + 1`."""
    if not (closing := _NEXT_STARS.match(after)):
        return False
    inner, rest = closing["inner"], after[closing.end() :]
    if not _WORD_AFTER.match(rest):
        if not is_single and _HYPHENED.match(inner):  # as in $k$**-means**
            return True
        if _is_operator(before, after, is_single) or not inner[0].isalpha():
            return bool(_ONE_WORD.fullmatch(inner)) and not _OPEN_BEFORE.search(before)
        return True
    # Both runs lie inside one word, which may as well be a product, such as `2*pi*r`.
    if not inner.isalpha() or not before[-1].isalpha():
        return False
    if is_single:
        return _is_word(before[-2:]) and _is_word(rest[:2]) and bool(_SUFFIX.match(rest[:15]))
    return True
