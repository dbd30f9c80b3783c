"""Stars: which of them emphasise, and which multiply.

*this* and **this**, ev**ler**de and **f(x)**in, but not 2*3*4 or 3*(a+1)*2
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
# As in `*n*th`: the stars before it began a word.
_STARRED_WORD_BEFORE = re.compile(r"""(?:\A|[\s("'“‘])\*+[^\s*]+\Z""")
_NEXT_STARS = re.compile(r"(?P<inner>[^\s*](?:[^*]*[^\s*])?)\*+")
_LOOK_BACK, _LOOK_AHEAD = 40, 200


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

    if _is_operator(before, after, is_single):
        can_open, can_close = False, bool(_STARRED_WORD_BEFORE.search(before))
    else:
        if _WORD_BEFORE.search(before):
            can_open = _opens_inside_word(before, after, is_single)
        # Turkish adds suffixes to anything, which CommonMark does not expect after a bracket.
        can_close |= bool(_PUNCTUATION_BEFORE.search(before))
    for star in run:
        star.open, star.close = can_open, can_close
    return True


def _as_read(state: StateInline, text: str) -> str:
    """Return the text with each value in its slot, and a letter for a formula or a reference."""

    def shown(slot: re.Match[str]) -> str:
        content = state.env["slots"][int(slot[1])]
        return content.replace("*", "·") if isinstance(content, str) else "x"

    return SLOT.sub(shown, text)


def _is_operator(before: str, after: str, is_single: bool) -> bool:
    """Whether the stars stand between two factors, or between a base and its exponent."""
    second = _FACTOR_AFTER if is_single else _EXPONENT
    return bool(_FACTOR_BEFORE.search(before) and second.match(after))


def _opens_inside_word(before: str, after: str, is_single: bool) -> bool:
    """Whether stars that follow a word at once begin emphasis: `ev**ler**de`, `Ali**’nin**`."""
    if not (closing := _NEXT_STARS.match(after)):
        return False
    if not _WORD_AFTER.match(after, closing.end()):
        return True
    # Both runs lie inside one word, which may as well be a product, such as `2*pi*r`.
    if is_single:
        parts = before[-2:], closing["inner"], after[closing.end() : closing.end() + 2]
        return all(len(part) > 1 and part.isalpha() for part in parts)
    return closing["inner"].isalpha() and not before[-1].isdigit()
