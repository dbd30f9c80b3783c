"""The pieces of a line of mathematics, and the brackets and spaces that they need between them."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

CUT = "\ufde0"  # a noncharacter, which stands where a long formula may break
BLANK = "□"


class Kind(IntEnum):  # whose members are much quicker to find in a set than an Enum's
    NUMBER = auto()
    ATOM = auto()  # such as a letter, with its scripts
    WORDS = auto()
    PROSE = auto()  # words that stand apart, as " if " does
    GROUP = auto()  # in brackets
    FRACTION = auto()
    ROOT = auto()  # with no brackets to show where it ends: √2
    GRID = auto()  # with no brackets of its own
    FUNCTION = auto()
    LARGE = auto()  # a sum, a product or an integral
    OPERATION = auto()
    SIGN = auto()  # an operation with nothing before it: −1
    RELATION = auto()
    PUNCTUATION = auto()
    NOTE = auto()  # the label of a brace
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()  # which may open, close or divide
    SPACE = auto()
    QUAD = auto()
    PHANTOM = auto()
    CUT = auto()


class Piece(NamedTuple):
    kind: Kind
    text: str = ""
    has_scripts: bool = False
    ends_open: bool = False  # whether a letter after it would seem to be part of its script
    is_sum: bool = False  # of a group: whether it holds several terms
    gap: str = ""  # the space that the author put before it
    follows_cut: bool = False


_FACTORS = {Kind.NUMBER, Kind.ATOM, Kind.WORDS, Kind.GROUP, Kind.FRACTION, Kind.ROOT, Kind.GRID}
_ENDS_OF_TERM = _FACTORS | {Kind.CLOSE, Kind.NOTE}
_STARTS_OF_TERM = _FACTORS | {Kind.FUNCTION, Kind.LARGE, Kind.OPEN}
_SPACED = {Kind.OPERATION, Kind.RELATION}
_TIMES = ("·", "⋅", "×", "∗", "*")
_FUNCTION_LETTERS = "fghpqEFGPQΓΦ𝔼ℙ"
_WIDE_SPACE = "\N{EM SPACE}"  # since a page and a form would collapse two ordinary ones
# Words that cannot be the name of a factor or a function.
_SURELY_PROSE = re.compile(
    r"[,;:.]|\w \w|\b(?:if|for|and|or|when|where|with|is|as|else|otherwise"
    r"|eğer|ise|için|ve|veya|ile|olur)\b"
)
# Words that are no single factor: they hold a sign, or begin with a number, as "2 m" does.
_SEVERAL_FACTORS = re.compile(r"[-+−±×·*/=<>,;:]|\A\s*[\d.]+[^\d.]")


def line_of(pieces: Sequence[Piece], *, tight: bool = False) -> str:
    """Return the pieces as text. A script is `tight`: it has no spaces around its signs."""
    if len(pieces) == 1 and pieces[0].kind in (Kind.NUMBER, Kind.ATOM):
        return pieces[0].text  # as most scripts and cells are
    return _joined(arranged(pieces, tight=tight), tight)


def arranged(pieces: Sequence[Piece], *, tight: bool = False) -> list[Piece]:
    """Return the pieces with each number and each pair of brackets as one, and with no spaces."""
    return _grouped(_without_spaces(pieces), tight)


def bracketed(pieces: Sequence[Piece], opener: str = "(", closer: str = ")") -> Piece:
    """Return arranged pieces as one, in brackets."""
    return Piece(Kind.GROUP, opener + _joined(pieces, False) + closer, is_sum=_is_sum(pieces))


def fraction_of(above: Sequence[Piece], below: Sequence[Piece]) -> Piece:
    """Return a fraction of arranged pieces, with the brackets that it needs and no others."""
    is_derivative = bool(above and below) and above[0].text[:1] == below[0].text in ("d", "∂")
    is_whole = is_one_factor(below) or (is_derivative and is_one_factor(below[1:]))
    top = _joined(above, False) if _is_product(above) else bracketed(above).text
    bottom = _joined(below, False) if is_whole else bracketed(below).text
    slash = " / " if " " in top + bottom else "/"
    return Piece(Kind.FRACTION, (top or BLANK) + slash + (bottom or BLANK))


def is_one_factor(pieces: Sequence[Piece]) -> bool:
    """Tell whether arranged pieces hold together without brackets, as x², (a + b) and P(B) do."""
    if len(pieces) == 2 and pieces[1].kind is Kind.GROUP:
        name, argument = pieces
        if name.kind is Kind.WORDS:
            is_name = len(name.text) > 1 and name.text.isalpha()
        else:
            is_name = name.kind is Kind.ATOM and name.text[:1] in _FUNCTION_LETTERS
        # p(1 − p) is a product.
        return name.kind is Kind.FUNCTION or (is_name and not argument.is_sum)
    return len(pieces) <= 1 and all(map(_is_simple_factor, pieces))


def _is_simple_factor(piece: Piece) -> bool:
    if piece.kind in (Kind.WORDS, Kind.PROSE):
        return not _SEVERAL_FACTORS.search(piece.text)
    return piece.kind in (Kind.NUMBER, Kind.ATOM, Kind.GROUP, Kind.ROOT)


def _is_product(pieces: Sequence[Piece]) -> bool:
    """Tell whether a slash after these pieces would divide all of them."""
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        if piece.kind is Kind.FUNCTION:
            is_bound = following is not None and following.kind is Kind.GROUP
        elif piece.kind is Kind.FRACTION:
            is_bound = following is not None and following.kind in _STARTS_OF_TERM
        elif piece.kind is Kind.SIGN:
            is_bound = piece.text in "+−"
        else:
            is_bound = _is_simple_factor(piece) or piece.text in _TIMES
        if not is_bound or piece.text == "/" or piece.gap == _WIDE_SPACE:
            return False
    return True


def _is_sum(pieces: Sequence[Piece]) -> bool:
    kinds = {piece.kind for piece in pieces}
    return Kind.OPERATION in kinds and kinds.isdisjoint((Kind.RELATION, Kind.PUNCTUATION))


def _without_spaces(pieces: Sequence[Piece]) -> list[Piece]:
    """Note each space and each cut in the piece after it, and join the parts of each number."""
    kept: list[Piece] = []
    gap, follows_cut, follows_phantom = "", False, False
    for piece in pieces:
        if piece.kind is Kind.CUT:
            follows_cut = True
        elif piece.kind is Kind.QUAD:
            gap = _WIDE_SPACE
        elif piece.kind in (Kind.SPACE, Kind.PHANTOM):
            gap = gap or " "
            follows_phantom |= piece.kind is Kind.PHANTOM
        else:
            if follows_phantom and _lacks_term(kept, piece):
                kept.append(Piece(Kind.ATOM, BLANK))
                gap = ""
            if gap or follows_cut:
                piece = piece._replace(gap=gap, follows_cut=follows_cut)
            _add(kept, piece)
            gap, follows_cut, follows_phantom = "", False, False
    if follows_phantom and kept and _lacks_term(kept, None):
        kept.append(Piece(Kind.ATOM, BLANK))
    if kept and kept[-1].text == ".":  # the sentence's; any other may multiply
        kept[-1] = kept[-1]._replace(kind=Kind.PUNCTUATION)
    return kept


def _lacks_term(before: Sequence[Piece], after: Piece | None) -> bool:
    """Tell whether a phantom is a blank, without which `2 · □ + 3` would read `2 · +3`."""
    if before and before[-1].kind in _ENDS_OF_TERM | {Kind.BAR}:
        return False
    return after is None or after.kind not in _STARTS_OF_TERM | {Kind.BAR}


def _add(kept: list[Piece], piece: Piece) -> None:
    """Add a piece. Digits go on from a number before them, also after `{,}` or a thin space."""
    if piece.kind is Kind.NUMBER and kept and piece.gap != _WIDE_SPACE:
        has_mark = kept[-1].kind is Kind.ATOM and kept[-1].text in (",", ".") and len(kept) > 1
        start = len(kept) - (2 if has_mark else 1)
        first = kept[start]
        is_in_thousands = not piece.gap or (len(piece.text) >= 3 and piece.text[:3].isdecimal())
        if first.kind is Kind.NUMBER and not first.has_scripts and is_in_thousands:
            text = "".join(part.text for part in kept[start:]) + piece.gap + piece.text
            kept[start:] = [piece._replace(text=text, gap=first.gap, follows_cut=first.follows_cut)]
            return
    if piece.text.startswith("!") and kept and kept[-1].kind in _FACTORS:
        last = kept.pop()
        text = f"({last.text})" if last.kind in (Kind.FRACTION, Kind.ROOT) else last.text
        piece = last._replace(kind=Kind.ATOM, text=text + piece.text, ends_open=piece.ends_open)
    kept.append(piece)


def _grouped(pieces: Sequence[Piece], tight: bool) -> list[Piece]:
    """Make one piece of each pair of brackets or bars, and tell signs from operations."""
    kept: list[Piece] = []
    opened: list[int] = []  # places in `kept`
    for piece in pieces:
        ends_term = bool(kept) and kept[-1].kind in _ENDS_OF_TERM
        if piece.kind is Kind.CLOSE:
            while opened and kept[opened[-1]].kind is Kind.BAR:
                opened.pop()  # it divides, as in P(A|B)
            closes = bool(opened) and not piece.text.startswith("!")
        else:
            is_like_opener = bool(opened) and kept[opened[-1]].text == piece.text[:1]
            closes = piece.kind is Kind.BAR and is_like_opener and ends_term
        if closes:
            start = opened.pop()
            kept[start:] = [_group(kept[start], kept[start + 1 :], piece, tight)]
        elif piece.text.startswith("!") and ends_term:
            _add(kept, piece)
        elif piece.kind is Kind.OPERATION and not ends_term and piece.text in "+−±∓":
            kept.append(piece._replace(kind=Kind.SIGN))
        else:
            if piece.kind is Kind.OPEN or (piece.kind is Kind.BAR and not piece.has_scripts):
                opened.append(len(kept))
            kept.append(piece)
    return kept


def _group(opener: Piece, inner: Sequence[Piece], closer: Piece, tight: bool) -> Piece:
    return closer._replace(
        kind=Kind.GROUP,
        text=opener.text + _joined(inner, tight) + closer.text,
        is_sum=_is_sum(inner),
        gap=opener.gap,
        follows_cut=opener.follows_cut,
    )


def _joined(pieces: Sequence[Piece], tight: bool) -> str:
    line = ""
    before: Piece | None = None
    for index, own in enumerate(pieces):
        after = pieces[index + 1] if index + 1 < len(pieces) else None
        piece = _set_apart(before, own, after)
        if before and (gap := _gap(before, piece, tight)):
            line = line.rstrip(" ") + gap
        text = piece.text.lstrip(" ") if line[-1:].isspace() else piece.text
        line += CUT + text if piece.follows_cut else text
        before = piece
    return line.strip()


def _set_apart(before: Piece | None, piece: Piece, after: Piece | None) -> Piece:
    """Return a piece in brackets, if its neighbours would otherwise seem to be part of it."""
    if piece.kind is Kind.GRID and (before or after):
        return piece._replace(kind=Kind.GROUP, text=f"[{piece.text}]")
    if piece.kind not in (Kind.FRACTION, Kind.ROOT):
        return piece
    is_bound = after is not None and after.gap != _WIDE_SPACE and _binds(after)
    if piece.kind is Kind.ROOT:
        is_bound = is_bound and after is not None and after.kind in _STARTS_OF_TERM
    elif before and piece.gap != _WIDE_SPACE:
        if before.kind is Kind.NUMBER and re.fullmatch(
            r"\d+ \d+/\d+", f"{before.text} {piece.text}"
        ):
            # Two and a half, or two halves: the formula itself leaves that to its reader.
            return piece._replace(gap=" ", text=f"({piece.text})" if is_bound else piece.text)
        if before.kind is Kind.FUNCTION and is_bound and after and after.kind in _FACTORS:
            return piece._replace(kind=Kind.GROUP, text=f"({piece.text})", gap=" ")  # sin (π/2)x
        is_bound |= before.kind is not Kind.LARGE and _binds(before)
    return piece._replace(kind=Kind.GROUP, text=f"({piece.text})") if is_bound else piece


def _binds(neighbour: Piece) -> bool:
    """Tell whether a piece holds on to what stands beside it at least as firmly as a slash does."""
    if neighbour.kind is Kind.OPERATION:
        return neighbour.text not in ("+", "−", "±", "∓", *_TIMES)
    if neighbour.kind is Kind.PROSE:
        return not _SURELY_PROSE.search(neighbour.text)
    return neighbour.kind in _FACTORS | {Kind.FUNCTION, Kind.LARGE}


def _may_be_sign(piece: Piece) -> bool:
    r"""Tell whether the author has set a minus apart from what it follows, as in `(1 \quad -2)`."""
    return piece.kind is Kind.OPERATION and piece.text in "+−±" and bool(piece.gap)


def _gap(before: Piece, piece: Piece, tight: bool) -> str:
    """Return the space between two pieces."""
    kinds = {before.kind, piece.kind}
    if piece.kind is Kind.PUNCTUATION or before.kind is Kind.SIGN:
        return ""
    if before.kind is piece.kind is Kind.RELATION and not piece.gap:
        return ""
    if _may_be_sign(piece):
        return piece.gap
    if _may_be_sign(before) and not piece.gap:
        return ""
    if kinds & _SPACED or before.kind is Kind.PUNCTUATION:
        is_word = any(p.kind in _SPACED and p.text[-1:].isalpha() for p in (before, piece))
        return "" if tight and not is_word else " "
    if piece.gap:
        return " " if Kind.PROSE in kinds else piece.gap
    if before.kind is Kind.FUNCTION:
        return "" if piece.text[:1] in "([" and not before.ends_open else " "
    if before.kind is Kind.LARGE or Kind.NOTE in kinds:
        return " "
    if piece.kind in (Kind.FUNCTION, Kind.LARGE):
        return " " if before.kind in _ENDS_OF_TERM and before.text != "/" else ""
    if piece.kind is Kind.NUMBER and before.text[-1:].isdigit():
        return " "
    return " " if before.ends_open and piece.text[:1].isalnum() else ""
