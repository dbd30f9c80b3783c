"""The pieces of text for each kind of node in mathra's tree of a formula."""

import json
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from report.render.maths.text.letters import LOWERED, RAISED, in_variant, with_ordinary_letters
from report.render.maths.text.pieces import (
    BLANK,
    Kind,
    Piece,
    arranged,
    bracketed,
    fraction_of,
    is_one_factor,
    line_of,
)

CUT_COLOUR = "olcutcut"  # of the marks that stand where a long formula may break

Node = dict[str, Any]

_CLASSES = {
    "bin": Kind.OPERATION,
    "rel": Kind.RELATION,
    "punct": Kind.PUNCTUATION,
    "open": Kind.OPEN,
    "close": Kind.CLOSE,
    "op": Kind.FUNCTION,
}
_UNSEEN = (Kind.SPACE, Kind.QUAD, Kind.PHANTOM, Kind.CUT)
_LINE_TO_WRITE_ON = "___"
# Each accent's name, for when it spans more than a letter.
_ACCENTS = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "overline",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u030a": "ring",
    "\u20db": "dddot",
    "\u030c": "check",
    "\u20d7": "vec",
}
_BRACKETS_OF_GRIDS = {
    "p-matrix": "()",
    "b-matrix": "[]",
    "brace-matrix": "{}",
    "v-matrix": "||",
    "v-v-matrix": "‖‖",
    "cases": "{}",
    "r-cases": "{}",
}
_E_NOTATION = re.compile(r"[0-9.,]+ [eE] [−+] [0-9]+")
_PRIMES = re.compile("[′″‴°]*")
_SCRIPTS_ON_THE_LINE = {"∘": "°", "∗": "*", "*": "*", "†": "†"}
# The scripts that need no brackets. Letters in an index are a name, but in a power a product.
_ONE_POWER = re.compile(r"[0-9]+(?:\.[0-9]+)?|.")
_ONE_INDEX = re.compile(rf"[^\W\d_{''.join(RAISED.values())}]+|{_ONE_POWER.pattern}")
_WITH_LIMITS = ("lim", "max", "min", "sup", "inf", "arg")


class _UnknownNodeError(Exception):
    """The tree holds something that is drawn rather than written, such as a molecule."""


def plain_text(tree: str, fallback: str) -> str:
    """Return the text for mathra's tree, which is JSON. The fallback is mathra's own text."""
    variables = set()

    def note_variable(node: Node) -> Node:
        if node.get("type") == "identifier" and "variant" not in node:
            variables.add(node["name"])
        return node

    try:
        text = line_of(_pieces(json.loads(tree, object_hook=note_variable)))
    except _UnknownNodeError:
        text = fallback
    return unicodedata.normalize("NFC", with_ordinary_letters(text, variables))


def _pieces(node: Node | None) -> list[Piece]:
    if node is None:
        return []
    if node["type"] not in _WRITERS:
        raise _UnknownNodeError
    return _WRITERS[node["type"]](node)


def _seen(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.kind not in _UNSEEN]


# ---- Letters, signs, words and spaces ----


def _row(node: Node) -> list[Piece]:
    children = node["children"]
    if len(children) > 1 and all(child.get("variant") == "upright" for child in children):
        return [Piece(Kind.WORDS, "".join(child["name"] for child in children))]
    pieces: list[Piece] = []
    for child in children:
        own = _pieces(child)
        if child["type"] == "row" and _is_e_notation(pieces[-2:], own):
            own = [Piece(Kind.NUMBER, "".join(piece.text for piece in (*pieces[-2:], *own)))]
            del pieces[-2:]
        pieces += own
    return pieces


def _is_e_notation(before: Sequence[Piece], braced: Sequence[Piece]) -> bool:
    r"""Tell whether these are one number, as `1\mathrm{e}{-5}` is."""
    return bool(_E_NOTATION.fullmatch(" ".join(piece.text for piece in (*before, *braced))))


def _number(node: Node) -> list[Piece]:
    whole, point, decimals = node["value"].partition(".")
    if "thousands" in node:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+\Z)", node["thousands"], whole)
    return [Piece(Kind.NUMBER, whole + point + decimals)]


def _identifier(node: Node) -> list[Piece]:
    return [Piece(Kind.ATOM, in_variant(node["name"], node.get("variant", "")))]


def _operator(node: Node) -> list[Piece]:
    sign = node["symbol"]
    if sign.isdecimal():  # a digit in another font
        return [Piece(Kind.NUMBER, sign)]
    return [Piece(Kind.BAR if sign in "|‖" else _CLASSES.get(node["class"], Kind.ATOM), sign)]


def _words(node: Node) -> list[Piece]:
    pieces = []
    for part in node["parts"]:
        if part["type"] == "math":
            pieces += _pieces(part["value"])
            continue
        words = with_ordinary_letters(re.sub(r"\s+", " ", part["value"]))
        if words.isspace():
            pieces.append(Piece(Kind.SPACE))
        elif words:
            is_prose = words.endswith(" ") or words[0] in ",;."
            pieces.append(Piece(Kind.PROSE if is_prose else Kind.WORDS, words))
    return pieces


def _space(node: Node) -> list[Piece]:
    return [Piece(Kind.QUAD if node["em"] >= 1 else Kind.SPACE)] if node["em"] > 0.1 else []


def _rule(node: Node) -> list[Piece]:
    return [Piece(Kind.ATOM, _LINE_TO_WRITE_ON)] if node["width"] and node["height"] else []


def _phantom(node: Node) -> list[Piece]:
    """What it holds is never looked at: that may be an answer."""
    return [Piece(Kind.PHANTOM)] if node["width"] else []


def _base(node: Node) -> list[Piece]:
    return [Piece(Kind.CUT)] if node.get("color") == CUT_COLOUR else _pieces(node["base"])


def _forced_class(node: Node) -> list[Piece]:
    pieces = _pieces(node["base"])
    seen = _seen(pieces)
    if not seen or node["class"] not in ("bin", "rel", "op", "punct"):
        return pieces
    if len(seen) == 1 and seen[0].kind is Kind.LARGE:
        return seen
    whole = seen[0] if len(seen) == 1 else Piece(Kind.ATOM, line_of(pieces))
    return [whole._replace(kind=_CLASSES[node["class"]])]


def _overlapped(node: Node) -> list[Piece]:
    """A slash without width strikes through the sign before it, as `\\not` does."""
    pieces = _pieces(node["base"])
    return [Piece(Kind.ATOM, "\u0338")] if line_of(pieces) == "/" else pieces


# ---- Fractions, roots and brackets ----


def _fraction(node: Node) -> list[Piece]:
    above, below = _pieces(node["num"]), _pieces(node["den"])
    if node.get("rule", True):
        return [fraction_of(arranged(above), arranged(below))]
    return [Piece(Kind.GRID, f"{line_of(above)}; {line_of(below)}")]


def _root(node: Node) -> list[Piece]:
    index = line_of(_pieces(node.get("index")), tight=True)
    inner = arranged(_pieces(node["radicand"])) or [Piece(Kind.ATOM, BLANK)]
    sign = {"": "√", "3": "∛", "4": "∜"}.get(index)
    if sign is None:
        return [Piece(Kind.GROUP, f"root({index}; {line_of(inner)})")]
    first = inner[0]
    is_bare = len(inner) == 1 and not first.has_scripts and not first.text.endswith("!")
    if is_bare and first.kind in (Kind.NUMBER, Kind.ATOM):
        return [Piece(Kind.ROOT, sign + first.text)]
    radicand = first if is_bare and first.kind is Kind.GROUP else bracketed(inner)
    # It counts as having scripts, so that a power of it gets brackets: (√(a + b))².
    return [Piece(Kind.ATOM, sign + radicand.text, has_scripts=True)]


def _delimited(node: Node) -> list[Piece]:
    opener, closer, first = node.get("open", ""), node.get("close", ""), node["parts"][0]
    if opener == "(" and first["type"] == "fraction" and not first.get("rule", True):
        above, below = (line_of(_pieces(first[part])) or BLANK for part in ("num", "den"))
        divider = "; " if "," in above + below else ", "
        return [Piece(Kind.GROUP, f"C({above}{divider}{below})")]
    children = first.get("children", ())
    if opener == "{" and not closer and [child.get("shape") for child in children] == ["array"]:
        return _grid(children[0] | {"shape": "cases"})
    inner = _pieces(first)
    for middle, part in zip(node.get("middles", ()), node["parts"][1:], strict=False):
        inner += [Piece(Kind.RELATION, middle), *_pieces(part)]
    if opener == "{" and not closer and [piece.kind for piece in _seen(inner)] == [Kind.GRID]:
        closer = "}"  # cases, of which a line of text must show the end
    if opener and closer:
        return [bracketed(arranged(inner), opener, closer)]
    if closer == "|" and not is_one_factor(arranged(inner)):
        inner = [bracketed(arranged(inner))]  # its height shows how much is evaluated
    if opener:
        inner.insert(0, Piece(Kind.OPEN, opener))
    if closer:
        inner.append(Piece(Kind.BAR if closer == "|" else Kind.CLOSE, closer))
    return inner


# ---- Scripts, accents and labels ----


def _scripts(node: Node) -> list[Piece]:
    if (target := _cancelled_to(node)) is not None:
        return [Piece(Kind.GROUP, f"cancel({line_of(_pieces(node['base']['base']))} → {target})")]
    return _with_scripts(_pieces(node["base"]), node.get("sub"), node.get("sup"))


def _cancelled_to(node: Node) -> str | None:
    r"""Return the value of a `\cancelto`, which a workaround has set apart from a power."""
    sup = node.get("sup", {})
    if node["base"]["type"] == "canceled" and sup.get("class") == "inner":
        return line_of(_pieces(sup))
    return None


def _with_scripts(base: list[Piece], sub: Node | None, sup: Node | None) -> list[Piece]:
    """Add scripts to the last of the pieces, which is where a reader sees them."""
    below, above = _script(sub), _script(sup)
    last = base.pop() if base and base[-1].kind not in _UNSEEN else Piece(Kind.ATOM)
    if last.kind is Kind.GRID:
        last = Piece(Kind.GROUP, f"[{last.text}]")
    elif last.kind in (Kind.FRACTION, Kind.ROOT) or (last.has_scripts and _is_power(last, above)):
        last = Piece(Kind.GROUP, f"({last.text})")
    elif last.kind is Kind.FUNCTION and below and last.text.startswith(_WITH_LIMITS):
        last = last._replace(kind=Kind.LARGE)  # as a sum does, it takes in the whole term after it
    text = last.text.rstrip(" ")

    primes = match[0] if (match := _PRIMES.match(above)) else ""
    above = above.removeprefix(primes)
    if above in _SCRIPTS_ON_THE_LINE:
        primes, above = primes + _SCRIPTS_ON_THE_LINE[above], ""
    # A search finds no raised digits, so a longer number stays on the line: 2^128.
    lowered = None if re.search("[0-9]{3}|[a-z]{3}", below) else _moved(below, LOWERED)
    raised = None if re.search("[0-9]{2}|[a-z]{3}", above) else _moved(above, RAISED)
    if lowered is None:
        raised = None if above else ""  # w_c² would square the c
    elif raised is None and last.kind is Kind.LARGE and below:
        lowered = None
    ending = "_" + _as_one(below, _ONE_INDEX) if lowered is None else lowered
    ending += "^" + _as_one(above, _ONE_POWER) if raised is None else raised
    # A prime follows its index, but a star after one would seem to multiply.
    text += ending + primes if lowered is not None and not above else primes + ending
    ends_open = raised is None or (lowered is None and not above) or text.endswith("*")
    return [*base, last._replace(text=text, has_scripts=True, ends_open=ends_open)]


def _is_power(base: Piece, above: str) -> bool:
    """Tell whether more scripts on a piece that has some need brackets, as (x²)³ does."""
    is_primed = base.text.endswith(("′", "″", "‴"))
    return base.kind not in (Kind.CLOSE, Kind.BAR) and not (is_primed and above[:1] in "′″‴")


def _script(node: Node | None) -> str:
    if node is None:
        return ""
    pieces = _pieces(node)
    text = with_ordinary_letters(line_of(pieces, tight=True))
    if not text and any(piece.kind is Kind.PHANTOM for piece in pieces):
        return BLANK
    return "T" if text == "⊤" else text


def _moved(script: str, table: dict[str, str]) -> str | None:
    """Return a script in raised or lowered letters, if Unicode has them all."""
    return "".join(table[sign] for sign in script) if set(script) <= table.keys() else None


def _as_one(script: str, one: re.Pattern[str]) -> str:
    return script if one.fullmatch(script) else f"({script})"


def _accented(base: list[Piece], accent: str) -> list[Piece]:
    text = line_of(base) or BLANK
    if accent == "→":
        accent = "\u20d7"
    is_indexed_letter = set(text[1:]) <= set(LOWERED.values())
    if unicodedata.combining(accent) and is_indexed_letter:
        return [Piece(Kind.ATOM, text[0] + accent + text[1:])]
    return [Piece(Kind.GROUP, f"{_ACCENTS.get(accent, accent)}({text})")]


def _bar(node: Node) -> list[Piece]:
    base = _pieces(node["base"])
    if node["above"]:
        return _accented(base, "\u0305")
    if not _seen(base):
        return [Piece(Kind.ATOM, _LINE_TO_WRITE_ON)]
    return _accented(base, "\u0332") if len(line_of(base)) == 1 else base


def _framed(node: Node) -> list[Piece]:
    base = _pieces(node["base"])
    return base if _seen(base) else [Piece(Kind.ATOM, BLANK)]


def _brace(node: Node) -> list[Piece]:
    label = line_of(_pieces(node.get("label")))
    if not label:
        return _pieces(node["base"])
    if not re.search(r"[^\W\d_]{3}", label):  # without the brace, [n] would seem to multiply
        label = f"{'⏞' if node['above'] else '⏟'} {label}"
    return [*_pieces(node["base"]), Piece(Kind.NOTE, f"[{label}]")]


def _labels(node: Node) -> str:
    labels = (line_of(_pieces(node.get(side))) for side in ("above", "below", "left", "right"))
    text = "; ".join(filter(None, labels))
    return f"[{text}]" if text else ""


def _stacked(node: Node) -> list[Piece]:
    base = _pieces(node["base"])
    seen = _seen(base)
    if len(seen) == 1 and seen[0].kind in (Kind.RELATION, Kind.OPERATION):
        return [seen[0]._replace(text=seen[0].text + _labels(node))]
    if seen and seen[-1].kind in (Kind.FUNCTION, Kind.LARGE, Kind.WORDS):
        operator = seen[-1]
        kind = Kind.LARGE if operator.kind is Kind.LARGE else Kind.FUNCTION
        # Its limits come one at a time, and the second is no script of the first.
        operator = operator._replace(kind=kind, has_scripts=False)
        return _with_scripts([*seen[:-1], operator], node.get("below"), node.get("above"))
    return [*base, Piece(Kind.NOTE, labels)] if (labels := _labels(node)) else base


def _arrow(node: Node) -> list[Piece]:
    return [Piece(Kind.RELATION, node["symbol"] + _labels(node))]


# ---- Grids ----


def _grid(node: Node) -> list[Piece]:
    rows = [[_pieces(cell) for cell in row] for row in node["rows"]]
    rows = [row for row in rows if any(row)]
    if node["shape"] in ("aligned", "centered", "substack"):
        return _lines(rows, may_continue=node["shape"] != "substack")
    cells = [[line_of(cell) or _blank_in(cell) for cell in row] for row in rows]
    if node["shape"].endswith("cases"):
        text = "; ".join(", ".join(cell.rstrip(",;") for cell in row if cell) for row in cells)
    elif any("," in cell for row in cells for cell in row):  # such as a decimal comma
        text = "; ".join(f"[{'; '.join(row)}]" for row in cells)
    else:
        text = "; ".join(", ".join(row) for row in cells)
    if brackets := _BRACKETS_OF_GRIDS.get(node["shape"]):
        return [Piece(Kind.GROUP, brackets[0] + text + brackets[1])]
    return [Piece(Kind.GRID, text)]


def _blank_in(cell: Sequence[Piece]) -> str:
    return BLANK if any(piece.kind is Kind.PHANTOM for piece in cell) else ""


def _lines(rows: list[list[list[Piece]]], *, may_continue: bool) -> list[Piece]:
    """Return aligned rows as one line. A semicolon parts those that do not go on from the last."""
    lines: list[list[Piece]] = []
    for cells in rows:
        line: list[Piece] = []
        for column, cell in enumerate(cells):
            line += [Piece(Kind.QUAD), *cell] if column and column % 2 == 0 else cell
        if not _seen(line):
            continue
        if lines and may_continue and _goes_on(lines[-1], line, is_indented=not _seen(cells[0])):
            lines[-1] += line[line.index(_seen(line)[0]) :]
        else:
            lines.append(line)
    text = ""
    for line in lines:
        if text:
            text += " " if text.endswith((",", ";")) else "; "
        text += line_of(line, tight=not may_continue)
    return [Piece(Kind.GRID, text)] if len(lines) > 1 else [p for line in lines for p in line]


def _goes_on(last: Sequence[Piece], line: Sequence[Piece], *, is_indented: bool) -> bool:
    """Tell whether a row continues the last one, as `= c` does after `a = b`."""
    first, end = _seen(line)[0], _seen(last)[-1]
    if end.kind in (Kind.OPERATION, Kind.RELATION) and last[-1].kind is not Kind.PHANTOM:
        return True
    kinds = [piece.kind for piece in last]
    if Kind.QUAD in kinds[kinds.index(_seen(last)[0].kind) :]:
        return False  # it ends in a remark or a number, which is no side of an equation
    if first.kind is not Kind.OPERATION:
        return first.kind is Kind.RELATION
    # A sign may also begin the next equation of a system.
    is_equation = Kind.RELATION in kinds and any(piece.kind is Kind.RELATION for piece in line)
    if first.text in "−±":
        return is_indented and (not is_equation or line[0].kind is Kind.QUAD)
    return is_indented or not is_equation


_WRITERS: dict[str, Callable[[Node], list[Piece]]] = {
    "row": _row,
    "number": _number,
    "identifier": _identifier,
    "operator": _operator,
    "fixed-delimiter": _operator,
    "function": lambda node: [Piece(Kind.FUNCTION, node["name"])],
    "large-operator": lambda node: [Piece(Kind.LARGE, node["symbol"])],
    "text": _words,
    "space": _space,
    "rule": _rule,
    "phantom": _phantom,
    "forced-class": _forced_class,
    "overlapped": _overlapped,
    "quantity": lambda node: _pieces(node["unit"]),
    **dict.fromkeys(("colored", "style", "raised", "scaled", "smashed"), _base),
    **dict.fromkeys(("multicolumn", "unit"), _base),
    "fraction": _fraction,
    "root": _root,
    "delimited": _delimited,
    "scripts": _scripts,
    "accent": lambda node: _accented(_pieces(node["base"]), node["accent"]),
    "bar": _bar,
    "framed": _framed,
    "canceled": lambda node: [Piece(Kind.GROUP, f"cancel({line_of(_pieces(node['base']))})")],
    "brace": _brace,
    "stacked": _stacked,
    "arrow": _arrow,
    "vertical-arrow": _arrow,
    "table": _grid,
}
