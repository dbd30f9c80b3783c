"""Everything that works around a fault of mathra, by spelling a formula in another way.

A workaround is a function that is called at certain tokens. It takes what it needs from the
scanner, and returns the TeX that mathra gets instead. For each one, the tests show the fault in
mathra itself, and so they fail once it is mended. Then delete the workaround.

A formula is rewritten twice. Its speech needs only the workarounds that change what is read. Its
drawing also gets those that change the look, with struts and letters that nobody should hear.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from report.render.maths.colours import take_colour
from report.render.maths.engine import Shape, argument_count, measured, typeset
from report.render.maths.outline import EM
from report.render.maths.roundhand import roundhand_glyph
from report.render.maths.scanner import MAX_DEPTH, Scanner, TexError


class _RuledGrid(NamedTuple):
    """What it takes to redraw the rules of an array or a matrix."""

    height: float
    dashed_uprights: list[bool]  # from left to right
    dashed_levels: list[bool]  # from top to bottom


@dataclass
class _Rewriting:
    """What all the contexts of one formula share."""

    is_drawing: bool
    has_asked_which: bool = False  # if no workaround has, the speech's TeX is the drawing's
    grids: list[_RuledGrid] = field(default_factory=list)


class _Context(NamedTuple):
    language: str
    whole: _Rewriting
    font: str = ""  # as Unicode names it, such as "BOLD ITALIC"
    depth: int = 0

    @property
    def is_drawing(self) -> bool:
        self.whole.has_asked_which = True
        return self.whole.is_drawing


class Drawing(NamedTuple):
    """The TeX for mathra to draw, and what is needed to finish its result."""

    tex: str
    grids: list[_RuledGrid]
    is_for_speech_too: bool

    def finished(self, shapes: list[Shape], glyphs: dict[str, str]) -> list[Shape]:
        """Return the shapes with each grid's rules and each script letter as they should be.

        Glyphs that mathra lacks are added to `glyphs`.
        """
        shapes = _with_roundhand(shapes, glyphs)
        for index, grid in enumerate(self.grids):
            shapes = _with_rules_redrawn(shapes, index, grid)
        return shapes


def for_drawing(tex: str, language: str) -> Drawing:
    """Rewrite a formula so that mathra draws what TeX would."""
    rewriting = _Rewriting(is_drawing=True)
    rewritten = _whole(tex, _Context(language, rewriting))
    return Drawing(rewritten, rewriting.grids, is_for_speech_too=not rewriting.has_asked_which)


def for_speech(tex: str, language: str) -> str:
    """Rewrite a formula so that mathra reads what TeX would."""
    return _whole(tex, _Context(language, _Rewriting(is_drawing=False)))


# ---- Applying the workarounds ----

Workaround = Callable[[str, Scanner, _Context], str]
IN_MATHS: dict[str, Workaround] = {}
IN_TEXT: dict[str, Workaround] = {}
_COMMAND_AT_END = re.compile(r"\\[A-Za-z]+\Z")


def _at(table: dict[str, Workaround], *tokens: str) -> Callable[[Workaround], Workaround]:
    """Have a workaround called at these tokens."""

    def register(workaround: Workaround) -> Workaround:
        table.update(dict.fromkeys(tokens, workaround))
        return workaround

    return register


def _commands(names: str) -> list[str]:
    return [f"\\{name}" for name in names.split()]


def _whole(tex: str, context: _Context) -> str:
    """Rewrite a formula, which may have rows without an environment around them."""
    tex = _with_independence_signs(_with_spaces_at_line_ends(tex))
    if not _ROW_OR_RULE.search(tex):
        return _maths(tex, context)
    if next(_level_rules(tex), None):
        tex = rf"\begin{{aligned}}{tex}\end{{aligned}}"  # outside one, mathra drops a rule
    return _grid(tex, "aligned", context)


def _maths(tex: str, context: _Context) -> str:
    return _rewritten(tex, IN_MATHS, context)


def _text(tex: str, context: _Context) -> str:
    return _rewritten(tex, IN_TEXT, context)


def _rewritten(tex: str, workarounds: dict[str, Workaround], context: _Context) -> str:
    if context.depth > MAX_DEPTH:
        raise TexError(f"it is nested deeper than the limit of {MAX_DEPTH}")
    scanner, inner = Scanner(tex), context._replace(depth=context.depth + 1)
    pieces: list[str] = []

    def add(piece: str) -> None:
        # A letter must not become part of the name of the command before it.
        if piece[:1].isalpha() and pieces and _COMMAND_AT_END.search(pieces[-1]):
            pieces.append(" ")
        if piece:
            pieces.append(piece)

    add(scanner.passed(workarounds))
    while token := scanner.token():
        add(workarounds[token](token, scanner, inner))
        scanner.previous = token
        add(scanner.passed(workarounds))
    return "".join(pieces)


# Each with the number of its arguments that are not formulas.
_LITERAL_ARGUMENTS = {
    **dict.fromkeys(_commands("label ce pu chemfig chemmove arrow si unit ang cline hdotsfor"), 1),
    **dict.fromkeys(_commands("require usepackage"), 1),
    **dict.fromkeys(_commands("rule SI multicolumn numrange"), 2),
    r"\SIrange": 3,
    r"\genfrac": 4,
}


@_at(IN_MATHS, *_LITERAL_ARGUMENTS, r"\verb")
def _left_alone(command: str, scanner: Scanner, _: _Context) -> str:
    """Keep the workarounds away from arguments that are not formulas."""
    if command == r"\verb":
        return command + scanner.take(r"\*?(.).*?\1")
    kept = command + scanner.option()
    for _index in range(_LITERAL_ARGUMENTS[command]):
        if scanner.sees(r"\s*\{") or command == r"\genfrac":
            kept += f"{{{scanner.argument(command)}}}"
    return kept


# ---- Commands that mathra lacks or misreads ----

_CAPITAL_GREEK = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_TEXT_SIGNS = {
    r"\textasciicircum": "^",
    r"\textbar": "|",
    r"\textbraceleft": r"\{",
    r"\textbraceright": r"\}",
    r"\textdagger": "†",
    r"\textdollar": r"\$",
    r"\textellipsis": "…",
    r"\textquotedblleft": "“",
    r"\textquotedblright": "”",
    r"\textquoteleft": "‘",
    r"\textquoteright": "’",
    r"\textunderscore": r"\_",
    r"\AE": "Æ",
    r"\OE": "Œ",
    r"\oe": "œ",
}
# KaTeX's second names. Those such as \R and \N are left out, since an author may mean their own.
_SECOND_NAMES = """
    Reals=mathbb{R} reals=mathbb{R} natnums=mathbb{N} Complex=mathbb{C} cnums=mathbb{C}
    lang=langle rang=rangle infin=infty isin=in sube=subseteq supe=supseteq empty=emptyset
    exist=exists plusmn=pm sdot=cdot bull=bullet thetasym=vartheta weierp=wp alef=aleph
    rarr=rightarrow larr=leftarrow harr=leftrightarrow lrarr=leftrightarrow uarr=uparrow
    darr=downarrow Rarr=Rightarrow rArr=Rightarrow Larr=Leftarrow lArr=Leftarrow
    Harr=Leftrightarrow hArr=Leftrightarrow Lrarr=Leftrightarrow Dagger=ddagger"""
# Each with what stands in for it, and #1 for its first argument.
LACKING = {
    **{rf"\var{name}": rf"\mathit{{\{name}}}" for name in _CAPITAL_GREEK.split()},
    **{command: rf"\text{{{sign}}}" for command, sign in _TEXT_SIGNS.items()},
    **dict(f"\\{pair}".replace("=", " \\").split() for pair in _SECOND_NAMES.split()),
    **{rf"\{name}": rf"\operatorname{{{name}}}" for name in ("sgn", "arcctg", "ctg")},
    r"\bigsqcap": r"\mathop{⨅}",
    r"\array": r"\matrix",
    # Markdown's escapes, which some sites take out before they read the TeX.
    r"\*": "*",
    r"\<": "<",
    r"\varlimsup": r"\mathop{\overline{\text{lim}}}",
    r"\varliminf": r"\mathop{\underline{\text{lim}}}",
    r"\varinjlim": r"\mathop{\underrightarrow{\text{lim}}}",
    r"\varprojlim": r"\mathop{\underleftarrow{\text{lim}}}",
    r"\injlim": r"\operatorname*{inj\,lim}",
    r"\projlim": r"\operatorname*{proj\,lim}",
    r"\plim": r"\operatorname*{plim}",
    r"\operatornamewithlimits": r"\operatorname*",
    r"\intop": r"\int",
    r"\bigtimes": r"\mathop{⨉}",
    r"\And": r"\mathbin{\&}",
    r"\backepsilon": r"\mathrel{϶}",
    r"\mapsfrom": r"\mathrel{↤}",
    r"\lesseqqgtr": r"\mathrel{⪋}",
    r"\gtreqqless": r"\mathrel{⪌}",
    r"\dblcolon": r"\mathrel{∷}",
    r"\vcentcolon": r"\mathrel{∶}",
    r"\Perp": "⫫",
    r"\Vbar": "⫫",
    r"\cdotp": r"\mathpunct{·}",
    r"\ldotp": r"\mathpunct{.}",
    r"\mathellipsis": r"\ldots",
    r"\circledR": "®",
    r"\maltese": "✠",
    r"\lparen": "(",
    r"\rparen": ")",
    r"\lgroup": "⟮",
    r"\rgroup": "⟯",
    r"\qed": r"\quad\square",
    r"\qedhere": r"\quad\square",
    r"\bold": r"\mathbf",
    r"\frak": r"\mathfrak",
    r"\mathbold": r"\boldsymbol",
    r"\mathbbold": r"\mathbb",
    r"\mathbfcal": r"\boldsymbol{\mathcal{#1}}",
    r"\widebar": r"\overline",
    r"\underbar": r"\underline",
    r"\utilde": r"\underset{\sim}{#1}",
    r"\undertilde": r"\underset{\sim}{#1}",
    r"\vcenter": "{#1}",
    r"\shoveleft": "{#1}",
    r"\shoveright": "{#1}",
    r"\lefteqn": "{#1}",
    r"\mathlarger": "{#1}",
    r"\mathsmaller": "{#1}",
    r"\mathchoice": "{#2}",
    r"\vline": r"\big|",
    r"\space": "~",
    r"\nobreakspace": "~",
    r"\hfil": r"\quad",
    # These steer the breaks and the gaps of a page, which a formula here has no part in.
    **dict.fromkeys(_commands("nobreak linebreak xspace smallskip medskip bigskip - /"), r"\relax"),
}
# mathra draws \tg as tan, and takes \circledcirc for a frame around what follows.
MISREAD = {
    **{rf"\{name}": rf"\operatorname{{{name}}}" for name in ("tg", "cotg", "cosec")},
    r"\circledcirc": r"\mathbin{⊚}",
}
# It sets these typed signs as letters, or spaces and speaks them only under another code point.
TYPED = {
    **dict.fromkeys("⋅∙", "·"),
    "∑": r"\sum",
    "∏": r"\prod",
    "∫": r"\int",
}
_STAND_INS = LACKING | MISREAD | TYPED
_DELIMITER_SIZE = re.compile(r"\\(?:left|middle|right|[bB]igg?[lmr]?)")


@_at(IN_MATHS, *_STAND_INS)
def _stand_in(command: str, scanner: Scanner, _: _Context) -> str:
    """Replace what mathra lacks or misreads by its stand-in."""
    if command in (r"\lgroup", r"\rgroup") and _DELIMITER_SIZE.fullmatch(scanner.previous):
        return command  # there mathra knows it
    stand_in = _STAND_INS[command]
    count = 4 if command == r"\mathchoice" else stand_in.count("#")
    arguments = [scanner.argument(command) for _ in range(count)]
    scanner.put_back(re.sub("#([1-4])", lambda mark: arguments[int(mark[1]) - 1], stand_in) + " ")
    return ""


@_at(IN_MATHS, r"\vspace", r"\noalign")
def _vertical_space(command: str, scanner: Scanner, context: _Context) -> str:
    """mathra lacks these. A gap between lines is left out, but words between them are kept."""
    scanner.take(r"\*")
    content = scanner.argument(command)
    if command == r"\vspace" or re.fullmatch(r"\s*\\(?:v?space\*?\{.*\}|[a-z]+skip.*)\s*", content):
        return ""
    return _words(r"\intertext", Scanner(f"{{{content}}}"), context)


@_at(IN_MATHS, r"\bbox")
def _background_box(command: str, scanner: Scanner, _: _Context) -> str:
    """mathra lacks MathJax's frame, whose option is CSS. A plain one stands in."""
    if re.search("black|none|hidden|opacity|color", scanner.option()):
        raise TexError(f"this {command} may hide its content", remedy="Write \\phantom or \\boxed.")
    return r"\boxed"


@_at(IN_MATHS, r"\buildrel", r"\root")
def _plain_tex(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra lacks `\buildrel a \over =` and `\root 3 \of x`."""
    divider = r"\over" if command == r"\buildrel" else r"\of"
    first = scanner.until(divider)
    if scanner.token() != divider:
        raise TexError(f"{command} lacks its {divider}")
    if command == r"\buildrel":
        scanner.put_back(rf"\stackrel{{{first}}}")
    else:
        scanner.put_back(rf"\sqrt[{{{first}}}]")
    return ""


@_at(IN_MATHS, r"\abs", r"\norm")
def _starred_bars(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra takes the star of `\abs*{x}` for what stands between the bars."""
    scanner.take(r"\*")
    return command


@_at(IN_MATHS, r"\va", r"\vb", r"\vu")
def _undefined_vector(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra reads `\va + \vb`, whose macros were never defined, as an arrow over the plus."""
    if not scanner.sees(r"\*?\s*\{"):
        raise TexError(f"unsupported command: {command}", remedy="If it is a macro, define it.")
    return command


@_at(IN_MATHS, r"\unicode")
def _code_point(command: str, scanner: Scanner, _: _Context) -> str:
    """mathra reads a decimal code point as a hexadecimal one, and so draws another sign."""
    code = scanner.argument(command).strip()
    if code.isdecimal():
        code = f"x{int(code):X}"
    return rf"\unicode{{{code}}}"


@_at(IN_MATHS, r"\num")
def _bracket_after_number(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra drops the `[m]` of `\num{3} [m]`."""
    return rf"\num{scanner.option()}{{{scanner.argument(command)}}}\relax"


@_at(IN_MATHS, r"\cancelto")
def _cancelled_to(command: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra takes the 0 of `\cancelto{0}{x}` for a power. Its class tells the text otherwise."""
    if not context.is_drawing:
        return command
    return rf"{command}{{\mathinner{{{_maths(scanner.argument(command), context)}}}}}"


@_at(IN_MATHS, "'")
def _many_primes(prime: str, scanner: Scanner, _: _Context) -> str:
    """mathra draws three primes at most."""
    primes = prime + scanner.take("'*")
    return "{}".join(re.findall("'{1,3}", primes))


@_at(IN_MATHS, "$")
def _dollar(_sign: str, scanner: Scanner, context: _Context) -> str:
    """mathra drops a dollar sign. That is right only for a pair that fills a group."""
    if scanner.previous in ("", "{") and (inner := scanner.take(r"[^$]*\$(?=\s*(?:\}|\Z))")):
        return _maths(inner.removesuffix("$"), context)
    raise TexError("a $ stands inside the formula", remedy="For a dollar sign, write \\$.")


def _with_spaces_at_line_ends(tex: str) -> str:
    """In TeX a backslash at a line's end is a space. mathra refuses it."""
    return re.sub(r"\\\\|(\\)(?=[\n\t]|\s*\Z)", lambda m: r"\ \relax " if m[1] else m[0], tex)


# ---- Signs, and strokes through them ----

_RELATIONS = "↦⟹⟺∋∣∤∦≁≉≐≔≕≜≝≟≢≦≧≮≯≰≱≲≳≺≻≼≽⊄⊈⊊⊋⊑⊒⊢⊣⊨⩽⩾"
_OPERATIONS = "∖⊎⊓⊔⊖⊘⊙⊞⊠⊻⋄⋆⋉⋊•"
_INDEPENDENT = "⫫"
_STROKE = "\N{COMBINING LONG SOLIDUS OVERLAY}"
_SPACE = (
    r"(?:\s|~|\{\}|\\[,:;! ]|\\(?:neg)?(?:thin|med|thick)space|\\[hm]space\*?\{[^{}]*\}"
    r"|\\(?:m?kern|[hm]skip)\s*[-0-9.]+\s*[a-z]{2})"
)
_BACK_SPACE = rf"\s*(?=\\!|\\neg|\\[a-z]+[\s{{]*-){_SPACE}++"
_TWO_PERPENDICULARS = re.compile(
    rf"\\(?:perp|bot){_BACK_SPACE}(?P<stroke>\\not{_SPACE}*+)?\\(?:perp|bot)(?![A-Za-z])"
)


@_at(IN_MATHS, *_RELATIONS, *_OPERATIONS)
def _typed_sign(sign: str, _: Scanner, context: _Context) -> str:
    """mathra leaves no space around these signs when they are typed as they are."""
    if not context.is_drawing:
        return sign
    return rf"\mathrel{{{sign}}}" if sign in _RELATIONS else rf"\mathbin{{{sign}}}"


def _with_independence_signs(tex: str) -> str:
    r"""Make one sign of `\perp\!\!\!\perp`, so that it is struck through and spoken as one."""
    return _TWO_PERPENDICULARS.sub(
        lambda pair: rf"\not {_INDEPENDENT}" if pair["stroke"] else _INDEPENDENT, tex
    )


@_at(IN_MATHS, _INDEPENDENT)
def _independence(sign: str, _: Scanner, context: _Context) -> str:
    """mathra has no spacing and no words for this sign."""
    if context.is_drawing:
        return rf"\mathrel{{{sign}}}"
    return r"\text{bağımsızdır}" if context.language == "tr" else r"\text{is independent of}"


@_at(IN_MATHS, r"\not", r"\centernot")
def _negation(command: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra strikes through the space in `\not\!\perp`, and along the bar in `\not|`."""
    scanner.take(f"{_SPACE}*")
    struck = _argument_or_call(command, scanner)
    if not context.is_drawing:
        if _INDEPENDENT in struck:
            words = "bağımsız değildir" if context.language == "tr" else "is not independent of"
            return rf"\text{{{words}}}"
        return rf"\not{{{_maths(struck, context)}}}"

    struck = _maths(struck, context)
    alone = typeset(struck)
    if not alone.shapes:
        raise TexError(f"{command} has no sign to strike through")
    sign = alone.text.strip().translate(str.maketrans("|‖", "∣∥"))
    negated = unicodedata.normalize("NFC", sign + _STROKE)
    if len(negated) > 1:
        half = alone.box.width / 2 / EM
        negated = rf"{{{struck}}}\hspace{{{-half:.3f}em}}\mathclap{{/}}\hspace{{{half:.3f}em}}"
    is_relation = struck.startswith(r"\mathrel") or not (sign.isalnum() or sign in "∃∂")
    return rf"\mathrel{{{negated}}}" if is_relation else f"{{{negated}}}"


def _argument_or_call(command: str, scanner: Scanner) -> str:
    r"""Take an argument. One without braces brings its own arguments, as in `\not\hat{x}`."""
    is_braced = scanner.sees(r"\s*\{")
    first = scanner.argument(command)
    if is_braced or first in ("^", "_"):
        return first
    arguments = [scanner.argument(first) for _ in range(argument_count(first))]
    return first + "".join(f"{{{argument}}}" for argument in arguments)


@_at(IN_MATHS, ",")
def _comma(comma: str, scanner: Scanner, context: _Context) -> str:
    """Keep a space out of a number. mathra knows only English ones, and only in plain digits."""
    if not (scanner.previous.isdecimal() and scanner.sees("[0-9]") and context.is_drawing):
        return comma
    if context.language == "tr" or (context.font and scanner.sees("[0-9]{3}(?![0-9])")):
        return "{,}"
    return comma


@_at(IN_MATHS, "{")
def _braced_comma(brace: str, scanner: Scanner, context: _Context) -> str:
    """mathra would speak the Turkish 0{,}5 as two numbers."""
    follows_turkish_digit = context.language == "tr" and scanner.previous.isdecimal()
    if follows_turkish_digit and not context.is_drawing and scanner.take(r",\}(?=[0-9])"):
        return ","
    return brace


# ---- Operators ----

_LIMITS = re.compile(r"\s*\\(?:no)?limits(?![A-Za-z])")
_WITH_LIMITS = _commands("lim limsup liminf max min sup inf det gcd Pr argmax argmin")


@_at(IN_MATHS, r"\operatorname")
def _operator_name(command: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra keeps only a name's letters: `\operatorname{\mathbb{E}}` would be "mathbbE"."""
    star = scanner.take(r"\s*\*").strip()
    name = scanner.argument(command)
    if not context.is_drawing:
        name = re.sub(_SPACE, " ", name)  # so that it is spoken as a word
    if re.fullmatch(r"(?:[^\W_]|[-\s])*", name):
        return _limits(rf"\operatorname{star}{{{name}}}", scanner, context)
    name = re.sub(r"(?<=[A-Za-z])-(?=[A-Za-z])", r"\\text{-}", name)
    limits = "" if star or scanner.sees(r"\s*\\(?:no)?limits") else r"\nolimits "
    scanner.put_back(rf"\mathop{{\mathrm{{{name}}}}}{limits}")
    return ""


@_at(IN_MATHS, r"\mathop", *_WITH_LIMITS)
def _limits(operator: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra ignores `\limits` within a line of text, and `\nolimits` after `\mathop`."""
    if operator == r"\mathop":
        operator += f"{{{_maths(_argument_or_call(operator, scanner), context)}}}"
    if not scanner.sees(_LIMITS) or not context.is_drawing:
        return operator
    wish = scanner.take(_LIMITS)
    # In braces it is no operator any more, so its scripts stay where they are put.
    operator = f"{{{operator}}}"
    while place := scanner.take(r"\s*[_^]").strip():
        script = _maths(_argument_or_call(place, scanner), context)
        if wish.endswith(r"\nolimits"):
            operator += f"{place}{{{script}}}"
        elif place == "_":
            operator = rf"\underset{{{script}}}{{{operator}}}"
        else:
            operator = rf"\overset{{{script}}}{{{operator}}}"
    return rf"\mathop{{{operator}}}"


# ---- Fonts ----

_FONTS = {
    **dict.fromkeys(_commands("mathrm mathup symrm"), "UPRIGHT"),
    **dict.fromkeys(_commands("mathit mathnormal symit"), "ITALIC"),
    **dict.fromkeys(_commands("mathbf symbf"), "BOLD"),
    **dict.fromkeys(_commands("boldsymbol bm pmb mathbfit"), "BOLD ITALIC"),
    **dict.fromkeys(_commands("mathbb mathbbm mathds Bbb"), "DOUBLE-STRUCK"),
    **dict.fromkeys(_commands("mathcal mathscr"), "SCRIPT"),
    r"\mathfrak": "FRAKTUR",
    r"\mathsf": "SANS-SERIF",
    r"\mathtt": "MONOSPACE",
}
# What each becomes inside \boldsymbol. Only the first has a command of its own.
_EMBOLDENED = {
    "UPRIGHT": "BOLD",
    "ITALIC": "BOLD ITALIC",
    "SCRIPT": "BOLD SCRIPT",
    "FRAKTUR": "BOLD FRAKTUR",
    "SANS-SERIF": "SANS-SERIF BOLD",
}
_SWITCHES = {
    r"\bf": r"\mathbf",
    r"\rm": r"\mathrm",
    r"\it": r"\mathit",
    r"\sf": r"\mathsf",
    r"\tt": r"\mathtt",
    r"\cal": r"\mathcal",
    r"\boldmath": r"\boldsymbol",
}
_GREEK_VARIANTS = dict(
    zip(_commands("epsilon vartheta varkappa phi varrho varpi"), "ϵϑϰϕϱϖ", strict=True)
)
_UPRIGHT_SIGNS = {
    **dict(zip(_commands(_CAPITAL_GREEK), "ΓΔΘΛΞΠΣΥΦΨΩ", strict=True)),
    r"\nabla": "∇",
    r"\partial": "∂",
}
_NAMED_LETTERS = _GREEK_VARIANTS | _UPRIGHT_SIGNS
_ROUNDHAND_MARK = "roundhand"


@_at(IN_MATHS, *_FONTS)
def _font(command: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra forgets `\boldsymbol` at an inner font, as in `\boldsymbol{\mathcal{X}}`."""
    content = _argument_or_call(command, scanner)
    font = _FONTS[command]
    if context.font == "BOLD ITALIC" and font in _EMBOLDENED:
        font = _EMBOLDENED[font]
        if context.is_drawing and font == "BOLD":
            command = r"\mathbf"
        elif context.is_drawing:
            command = r"\boldsymbol"  # for the small Greek letters
            content = _all_styled(content, font)
    elif command == r"\mathscr" and context.is_drawing and re.fullmatch(r"[A-Z\s]+", content):
        return "{" + "".join(map(_roundhand, "".join(content.split()))) + "}"
    return f"{command}{{{_maths(content, context._replace(font=font))}}}"


def _roundhand(capital: str) -> str:
    r"""mathra draws `\mathscr` as `\mathcal`. A mark tells which glyph to exchange afterwards."""
    letter = rf"\mathscr{{{capital}}}"
    drawn = typeset(letter)
    mark = rf"\textcolor{{{_ROUNDHAND_MARK}{ord(drawn.text)}}}{{\rule{{0pt}}{{0pt}}}}"
    wider = max(roundhand_glyph(drawn.text).width - drawn.box.width, 0) / EM
    return rf"{mark}{letter}\rule{{{wider:.3f}em}}{{0pt}}"


def _with_roundhand(shapes: list[Shape], glyphs: dict[str, str]) -> list[Shape]:
    """Exchange the glyph that follows each of `_roundhand`'s marks."""
    exchanged = list(shapes)
    for place, shape in enumerate(shapes):
        if (name := shape.attributes.get("fill", "")).startswith(_ROUNDHAND_MARK):
            glyphs[name] = roundhand_glyph(chr(int(name.removeprefix(_ROUNDHAND_MARK)))).path
            exchanged[place + 1] = Shape("use", shapes[place + 1].attributes | {"href": f"#{name}"})
    return exchanged


@_at(IN_MATHS, *_SWITCHES)
def _font_switch(switch: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra lets `\bf` run on into the next cells of a grid."""
    if scanner.previous in ("^", "_"):
        content = _argument_or_call(switch, scanner)
    else:
        content = scanner.until("&", *_ROW_ENDS, *_INFIXES, r"\middle", r"\intertext")
    # The font lasts beyond a fraction's bar or a middle delimiter, but its braces must not.
    divider = scanner.take(r"\\(?:over|atop|choose)(?![A-Za-z])|\\middle\s*(?:\\[A-Za-z]+|\\?.)")
    rest = f"{divider} {switch} " if divider else ""
    scanner.put_back(f"{_SWITCHES[switch]}{{{content}}}{rest}")
    return ""


@_at(IN_MATHS, *"0123456789", *_NAMED_LETTERS, *_NAMED_LETTERS.values(), r"\ell")
def _letter(token: str, _: Scanner, context: _Context) -> str:
    """mathra gives no font to digits and some Greek letters, so a bold zero would be plain."""
    if not context.is_drawing:
        return token
    if token == r"\ell":
        return _styled("l", "BOLD SCRIPT") if context.font == "BOLD ITALIC" else token
    letter, font = _NAMED_LETTERS.get(token, token), context.font
    if letter in _GREEK_VARIANTS.values():
        font = font or "ITALIC"
    elif font == "BOLD ITALIC":
        font = "BOLD"  # \boldsymbol does not slant what is upright
    styled = _styled(letter, font) if font else letter
    return token if styled == letter else styled


def _all_styled(tex: str, font: str) -> str:
    def styled(token: re.Match[str]) -> str:
        return _styled(_NAMED_LETTERS.get(token[0], token[0]), font)

    return re.sub(r"\\[A-Za-z]+|[A-Za-z]", styled, tex)


def _styled(letter: str, font: str) -> str:
    """Return Unicode's form of a letter in a font, or the letter itself if there is none."""
    if len(letter) > 1:
        return letter
    name = re.sub("LATIN |GREEK |LETTER |LUNATE ", "", unicodedata.name(letter, ""))
    try:
        styled = unicodedata.lookup(f"MATHEMATICAL {font} {name}")
    except KeyError:
        if (font, letter) != ("ITALIC", "h"):
            return letter
        styled = "\N{PLANCK CONSTANT}"
    return styled


@_at(IN_MATHS, r"\color", r"\textcolor")
def _coloured(command: str, scanner: Scanner, _: _Context) -> str:
    """mathra hands any colour to SVG as it is, where one of LaTeX's may be black."""
    return command + _colour(command, scanner)


def _colour(command: str, scanner: Scanner) -> str:
    return f"{{{take_colour(command, scanner)}}}"


# ---- Text ----

_TEXT_FONTS = {
    **dict.fromkeys(_commands("textbf bf bfseries"), "BOLD"),
    **dict.fromkeys(_commands("textit textsl emph it itshape em"), "ITALIC"),
    **dict.fromkeys(_commands("texttt tt ttfamily"), "MONOSPACE"),
    **dict.fromkeys(_commands("textsf sf sffamily"), "SANS-SERIF"),
    **dict.fromkeys(_commands("textrm textup textnormal textmd rm normalfont"), ""),
}
_TEXT_COMMANDS = _commands(
    "text mbox hbox textbf textit textsl emph texttt textsf textrm textup textnormal textmd"
)
_TEXT_BOXES = _commands(
    "textsc fbox framebox intertext shortintertext llap rlap clap textsuperscript textsubscript"
    " raisebox scalebox colorbox fcolorbox"
)
_ACCENTS = dict(
    zip(
        _commands("' ` ^ ~ \" = . c u v H r"),
        "\u0301\u0300\u0302\u0303\u0308\u0304\u0307\u0327\u0306\u030c\u030b\u030a",
        strict=True,
    )
)
_TEXT_STAND_INS = {
    **_TEXT_SIGNS,
    r"\i": "ı",
    r"\j": "ȷ",
    **dict.fromkeys(_commands("enspace thinspace space hfill newline"), " "),
    **dict.fromkeys(_commands("Large LARGE huge Huge relax xspace - /"), ""),
}


@_at(IN_MATHS, *_TEXT_COMMANDS, *_TEXT_BOXES)
def _words(command: str, scanner: Scanner, context: _Context) -> str:
    r"""mathra refuses a line end in text, and draws `\textbf` and its kin plain."""
    head = command
    if command in (r"\colorbox", r"\fcolorbox"):
        head += _colour(command, scanner)
    if command == r"\fcolorbox":
        head += _colour(command, scanner)
    if command in (r"\raisebox", r"\scalebox"):
        head += f"{{{scanner.argument(command)}}}{scanner.option()}{scanner.option()}"
    words = scanner.argument(command)
    in_font = context._replace(font=_TEXT_FONTS.get(command, ""))
    # The line ends go after it, so that later mistakes are still reported on their own lines.
    line_ends = "\n" * words.count("\n")
    one_line = re.sub(r"[ \t\n]+", " ", words)
    return f"{head}{{{_text(one_line, in_font)}}}{line_ends}"


@_at(IN_MATHS, r"\tag")
def _tag(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra prints the name of a command in a tag, as "(\star)"."""
    is_bare = scanner.take(r"\*")
    label = scanner.argument(command)
    scanner.put_back(rf"\qquad\text{{{label if is_bare else f'({label})'}}}")
    return ""


@_at(IN_TEXT, *_TEXT_FONTS)
def _font_in_text(command: str, scanner: Scanner, context: _Context) -> str:
    """mathra ignores all but bold within text."""
    scanner.take(" *")
    words = scanner.argument(command) if command in _TEXT_COMMANDS else scanner.until()
    font = _TEXT_FONTS[command]
    if {font, context.font} == {"BOLD", "ITALIC"}:
        font = "BOLD ITALIC"
    return f"{{{_text(words, context._replace(font=font))}}}"


@_at(IN_TEXT, *"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789")
def _letter_in_text(letter: str, _: Scanner, context: _Context) -> str:
    """Give a letter the font of its text. Unicode has none for ğ and ş, which stay plain."""
    if context.is_drawing and context.font:
        return _styled(letter, context.font)
    return letter


@_at(IN_TEXT, "$", r"\(")
def _formula_in_text(opener: str, scanner: Scanner, context: _Context) -> str:
    """Give a formula within text the workarounds for formulas."""
    closer = "$" if opener == "$" else r"\)"
    formula = scanner.until(closer)
    if scanner.token() != closer:
        raise TexError(
            f"a {opener} in text lacks its {closer}", remedy="For a dollar sign, write \\$."
        )
    return _within_text(_maths(formula, context._replace(font="")))


def _within_text(formula: str) -> str:
    """mathra ends such a formula at the first closing sign, so an outer one needs another kind."""
    return f"${formula}$" if r"\)" in formula else rf"\({formula}\)"


@_at(IN_TEXT, *_commands("textcolor color underline sout cancel boxed fbox hspace"))
@_at(IN_TEXT, *_commands("phantom hphantom vphantom"))
@_at(IN_TEXT, *_commands("textsuperscript textsubscript mathrm mathit mathbb mathcal ensuremath"))
def _markup_in_text(command: str, scanner: Scanner, context: _Context) -> str:
    """mathra knows these only in a formula, so each becomes a formula within the text."""
    if command == r"\color":
        head, content = rf"\textcolor{_colour(command, scanner)}", scanner.until()
    elif command == r"\textcolor":
        head, content = command + _colour(command, scanner), scanner.argument(command)
    else:
        head, content = command + scanner.take(r"\*"), scanner.argument(command)
    if command.startswith((r"\math", r"\ensuremath", r"\boxed", r"\hspace")):
        formula = _maths(f"{head}{{{content}}}", context._replace(font=""))
    elif command in _TEXT_BOXES:
        formula = f"{head}{{{_text(content, context)}}}"
    else:
        formula = rf"{head}{{\text{{{_text(content, context)}}}}}"
    return _within_text(formula)


@_at(IN_TEXT, *_ACCENTS)
def _accent(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra garbles `\^{\i}` and `\~{}`."""
    letter = scanner.argument(command).strip()
    if not letter:
        return r"\textasciitilde{}" if command == r"\~" else command[1]
    return unicodedata.normalize("NFC", letter.replace(r"\i", "i") + _ACCENTS[command])


@_at(IN_TEXT, *_TEXT_STAND_INS)
def _stand_in_for_text(command: str, scanner: Scanner, _: _Context) -> str:
    """mathra lacks these in text."""
    if command[1].isalpha():
        scanner.take(" *")
    return _TEXT_STAND_INS[command]


# ---- Lengths ----

_EMS = {
    "em": 1.0,
    "ex": 0.45,
    "mu": 1 / 18,
    "pt": 0.1,
    "bp": 0.1,
    "px": 0.075,
    "pc": 1.2,
    "mm": 0.2845,
    "cm": 2.845,
    "in": 7.227,
    r"\jot": 0.3,
    r"\baselineskip": 1.2,
    r"\smallskipamount": 0.3,
    r"\medskipamount": 0.6,
    r"\bigskipamount": 1.2,
    r"\arraycolsep": 0.5,
}
_UNIT = "|".join(map(re.escape, _EMS))
_LENGTH = re.compile(rf"\s*([-+]?)\s*([0-9]+[.,]?[0-9]*|[.,][0-9]+|(?=\\))\s*({_UNIT})")


def _in_ems(length: re.Match[str]) -> float:
    sign, number, unit = length.groups()
    return float(sign + (number.replace(",", ".") or "1")) * _EMS[unit]


@_at(IN_MATHS, *_commands("hspace mspace kern mkern hskip mskip"))
def _horizontal_space(command: str, scanner: Scanner, _: _Context) -> str:
    r"""mathra refuses `\kern 3 pt`, `\hspace{1pc}` and LaTeX's named lengths."""
    scanner.take(r"\*")
    typed = scanner.take(_LENGTH) or scanner.argument(command)
    if length := _LENGTH.fullmatch(typed.strip()):
        typed = f"{_in_ems(length):.5f}em"
    return rf"\hspace{{{typed}}}"


@_at(IN_MATHS, r"\smash")
def _smash(_command: str, scanner: Scanner, _: _Context) -> str:
    """mathra gives a smashed formula no height, and then it is not drawn at all."""
    scanner.take(r"\s*\[[tb]*\]")
    return r"\mathord"


# ---- Grids: matrices, arrays, cases and alignments ----

_ROW_ENDS = ("\\\\", r"\cr", r"\newline")
_ROW_OR_RULE = re.compile(r"\\(?:\\|cr|[a-z]+(?:line|rule))")
_ROW_OPTION = re.compile(rf"\[{_LENGTH.pattern}\s*\]")
_INFIXES = (r"\over", r"\atop", r"\choose")
_DIAGRAMS = ("CD", "tikzcd")
_PLACEABLE_GRIDS = ("aligned", "alignedat", "gathered", "multlined", "array", "darray", "tabular")
_TIGHT_GRID = re.compile(r"[pbBvV]?matrix|array|[dr]*cases|darray")
_DISPLAYED_GRID = re.compile(r"align.*|flalign.*|split|gather.*|multline|eqnarray")
_LEVEL_RULE = re.compile(r"\\(?:h(?:dash)?line|(?:top|mid|bottom)rule|cline\s*\{[^{}]*\})")
# mathra lacks these environments. Each has its stand-in, and the brackets around that.
LACKING_GRIDS = {
    "multlined": ("gathered", "."),
    "lgathered": ("gathered", "."),
    "darray": ("array", "."),
    "psmallmatrix": ("smallmatrix", "()"),
    "bsmallmatrix": ("smallmatrix", "[]"),
    "vsmallmatrix": ("smallmatrix", "||"),
}
_AXIS = 258  # the height of a fraction's bar, on which a grid is centred
_RULE = 40
_DASH = 150
_ROW_DEPTH = 360
_TALL = 1100  # a line of plain text is lower
_ROW_GAP = 200  # the room above and below a row that is tall
_MARK = "olcutgrid"


class _Row(NamedTuple):
    cells: list[str]
    gap: float  # the room that was asked for below it, in ems


@_at(IN_MATHS, r"\begin")
def _environment(command: str, scanner: Scanner, context: _Context) -> str:
    """mathra prints the `[t]` of an alignment, and refuses rows in an `equation`."""
    name = scanner.argument(command).strip()
    kind = name.removesuffix("*")
    if kind in _PLACEABLE_GRIDS:
        scanner.take(r"\[[tbc]\]")
    head = ""
    if kind in ("array", "darray", "subarray", "tabular") or kind.endswith("at"):
        head = f"{{{scanner.argument(name)}}}"
    elif name.endswith("matrix*"):
        head = scanner.take(r"\[[lcr]\]") or "[c]"
    body = scanner.until()
    if scanner.token() != r"\end" or scanner.argument(r"\end").strip() != name:
        raise TexError(rf"\begin{{{name}}} lacks its \end{{{name}}}")

    if kind in _DIAGRAMS:
        return rf"\begin{{{name}}}{_maths(body, context)}\end{{{name}}}"
    if kind in ("equation", "displaymath") and len(_rows(body)) > 1:
        name = kind = "aligned" if len(_rows(body)[0].cells) > 1 else "gathered"
    brackets = "."
    if kind in LACKING_GRIDS:
        name, brackets = LACKING_GRIDS[kind]
    grid = _ruled(name, head, body, _grid(body, kind, context), context)
    return grid if brackets == "." else rf"\left{brackets[0]}{grid}\right{brackets[1]}"


@_at(IN_MATHS, *_commands("substack cases matrix pmatrix bordermatrix eqalign displaylines"))
def _grid_in_braces(command: str, scanner: Scanner, context: _Context) -> str:
    """Give the rows of plain TeX's grids the workarounds for rows."""
    return f"{command}{{{_grid(scanner.argument(command), command[1:], context)}}}"


def _rows(body: str) -> list[_Row]:
    r"""Split a grid into rows. Only a length right after `\\` is its option."""
    scanner, rows, cells = Scanner(body), [], []
    while True:
        cells.append(scanner.until("&", *_ROW_ENDS))
        divider = scanner.token()
        if divider == "&":
            continue
        scanner.take(r"\*")
        option = _ROW_OPTION.fullmatch(scanner.take(_ROW_OPTION))
        rows.append(_Row(cells, _in_ems(option) if option else 0))
        if not divider:
            return rows
        cells = []


def _grid(body: str, kind: str, context: _Context) -> str:
    r"""mathra drops what stands in brackets at a row's start, be it `[E(X)]` or `[5pt]`."""
    rows, lines = _rows(body), []
    for row in rows:
        cells = [_maths(cell, context) for cell in _cells_of(row, kind)]
        if context.is_drawing:
            cells[-1] = _ending_in(cells[-1], _strut(cells, kind, row.gap))
        lines.append("&".join(cells))
    return r"\\\relax ".join(lines)


def _cells_of(row: _Row, kind: str) -> list[str]:
    """mathra sets `eqnarray` as `align`, `dcases` as `cases`, and `tabular` as `array`."""
    cells = row.cells
    if kind == "tabular":
        return list(map(_as_words, cells))
    if kind == "eqnarray" and len(cells) >= 3:
        left, relation, right, *others = cells
        return [left, (relation if relation.strip() else r"\qquad") + " " + right, *others]
    if kind in ("dcases", "drcases", "darray"):
        return [
            rf"\displaystyle {cell}" if _LEVEL_RULE.sub("", cell).strip() else cell
            for cell in cells
        ]
    return cells


def _as_words(cell: str) -> str:
    scanner = Scanner(cell)
    head = scanner.take(rf"(?:\s*{_LEVEL_RULE.pattern})*\s*")
    if scanner.take(r"\\multicolumn"):
        span, alignment, words = (scanner.argument(r"\multicolumn") for _ in range(3))
        return rf"{head}\multicolumn{{{span}}}{{{alignment}}}{{\text{{{words}}}}}"
    words = scanner.until().strip()
    return rf"{head}\text{{{words}}}" if words else head


def _strut(cells: list[str], kind: str, gap: float) -> str:
    """Return what holds a row apart from the others. mathra lets fractions in a matrix touch."""
    content = "".join(f"{{{_LEVEL_RULE.sub('', cell)}}}" for cell in cells)
    may_touch = bool(_TIGHT_GRID.fullmatch(kind)) and "\\" in content
    if not may_touch and gap <= 0:
        return ""
    style = r"\displaystyle " if _DISPLAYED_GRID.fullmatch(kind) else ""
    height, depth = 0.0, 0.0
    if box := measured(style + content):
        height, depth = -box.top, box.depth
    if may_touch and height + depth > _TALL:
        height, depth = height + _ROW_GAP, depth + _ROW_GAP
    elif gap <= 0:
        return ""
    if gap > 0:
        depth = max(depth, _ROW_DEPTH) + gap * EM
    return rf"\rule[{-depth / EM:.3f}em]{{0pt}}{{{(height + depth) / EM:.3f}em}}"


def _ending_in(cell: str, unseen: str) -> str:
    """Add something without width to a cell, in a way that moves nothing else."""
    if not unseen:
        return cell
    unseen = rf"\mathclose{{{unseen}}}"  # as a closing sign, it takes no space beside it
    if r"\multicolumn" in cell and cell.rstrip().endswith("}"):
        return f"{cell.rstrip()[:-1]}{unseen}}}"  # it spans only if it is alone in its cell
    if Scanner(cell).until(*_INFIXES) != cell:
        return f"{{{cell}}}{unseen}"  # or it would be part of the denominator
    return cell + unseen


@_at(IN_MATHS, r"\hdashline")
def _dashed_rule(_command: str, _scanner: Scanner, _: _Context) -> str:
    """mathra has no dashed rule, so it draws a solid one, which is cut up afterwards."""
    return r"\hline"


def _ruled(name: str, head: str, typed: str, body: str, context: _Context) -> str:
    """Return an environment. If its rules need redrawing, a mark after it tells where they are."""
    columns = re.sub(r"[@!]\{[^{}]*\}", "", head)
    columns = re.sub(r"\*\{([0-9]{1,2})\}\{([^{}]*)\}", lambda m: m[2] * int(m[1]), columns)
    dashed_uprights = [rule == ":" for rule in re.findall("[|:]", columns)]
    dashed_levels = [rule == r"\hdashline" for rule in _level_rules(typed)]
    head = re.sub(r"([@!]\{[^{}]*\})|:", lambda match: match[1] or "|", head)
    start, end = rf"\begin{{{name}}}{head}", rf"\end{{{name}}}"
    needs_redrawing = context.is_drawing and (dashed_uprights or any(dashed_levels))
    if not needs_redrawing or not (box := measured(start + body + end)):
        return start + body + end

    mark = rf"\textcolor{{{_MARK}{len(context.whole.grids)}}}{{\rule{{0pt}}{{0pt}}}}"
    context.whole.grids.append(_RuledGrid(box.height, dashed_uprights, dashed_levels))
    return rf"{{{start}{body}{end}\mathclose{{{mark}}}}}"


def _level_rules(body: str) -> Iterator[str]:
    """Yield the command of each horizontal rule of a grid, but not of the grids within it."""
    scanner = Scanner(body)
    while scanner:
        scanner.until(*_commands("hline hdashline toprule midrule bottomrule cline"))
        if command := scanner.token():
            yield command


def _with_rules_redrawn(shapes: list[Shape], index: int, grid: _RuledGrid) -> list[Shape]:
    """mathra hangs a vertical rule from the baseline, in pieces that drift ever further apart.

    A grid's last rectangles are the pieces of its vertical rules, and then its horizontal rules.
    """
    fills = [shape.attributes.get("fill") for shape in shapes]
    if f"{_MARK}{index}" not in fills:
        return shapes  # the grid is in a phantom
    end = fills.index(f"{_MARK}{index}")
    baseline = shapes[end].measure("y")
    rectangles = [place for place in range(end) if shapes[place].name == "rect"]
    redrawn: dict[int, list[Shape]] = {}

    for is_dashed in reversed(grid.dashed_levels):
        place = rectangles.pop()
        if is_dashed:
            redrawn[place] = _dashes(shapes[place], "x", "width")
    for is_dashed in reversed(grid.dashed_uprights):
        for place in _last_upright(shapes, rectangles):
            piece = shapes[place]
            top = (_AXIS + grid.height / 2) * piece.measure("width") / _RULE
            below_top = (piece.measure("y") - baseline - piece.measure("height")) / 2
            piece = Shape("rect", piece.attributes | {"y": f"{baseline + top + below_top:.3f}"})
            redrawn[place] = _dashes(piece, "y", "height") if is_dashed else [piece]
    return [new for place, shape in enumerate(shapes) for new in redrawn.get(place, [shape])]


def _last_upright(shapes: list[Shape], rectangles: list[int]) -> list[int]:
    """Take the places of one vertical rule's pieces off the end of `rectangles`."""
    pieces: list[int] = []
    while rectangles and 0 < shapes[rectangles[-1]].measure("width") <= _RULE:
        if pieces:
            piece, lower = shapes[rectangles[-1]], shapes[pieces[-1]]
            if piece.measure("x") != lower.measure("x") or piece.measure("y") <= lower.measure("y"):
                break
        pieces.append(rectangles.pop())
    return pieces


def _dashes(rule: Shape, axis: str, extent: str) -> list[Shape]:
    """Cut a rule into dashes, with half a gap at each end."""
    count = max(round(rule.measure(extent) / (2 * _DASH)), 1)
    step = rule.measure(extent) / count
    starts = (rule.measure(axis) + step * (number + 0.2) for number in range(count))
    return [
        Shape("rect", rule.attributes | {axis: f"{start:.3f}", extent: f"{step * 0.6:.3f}"})
        for start in starts
    ]
