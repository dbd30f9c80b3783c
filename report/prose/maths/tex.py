"""Reading TeX just far enough to find its macros, its values and its words."""

import re
from collections.abc import Iterator, Mapping

from report.language.numbers import Printed
from report.prose.maths.macros import Macro, copy_of, expanded
from report.render.maths import TexError

VALUE = "\0"
FAULT = "\2"  # stands before the reason, in place of a formula whose macros cannot be expanded
DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|g?def)\b\*?\s*"
    r"\{?\s*\\([A-Za-z]+)\s*\}?(?:\s*\[[^\]]*\]|#\d)*\s*(?=\{)"
    r"|\\let\s*\\([A-Za-z]+)\s*=?\s*\\[A-Za-z]+"
)
# What a translation may change: text, and upright names that are whole words.
_WORDS = re.compile(
    r"\\(?:text[a-z]*|mbox|hbox|emph)\s*(?=\{)|\\mathrm(?=\{[^{}]*(?:[^\W\d]{4}|[^\0-~]))"
)
_VALUE = re.compile(r"\\val\s*(?=\{)")
_TEXT = re.compile(r"\\(?:text(?!color|style)[a-z]*|mbox|hbox|emph)\s*(?=\{)")
_COMMAND = re.compile(r"\\[A-Za-z]+")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
# `%87` and `87%` are meant as percent signs, although TeX would drop the rest of the line.
_COMMENT = re.compile(r"(?<![\\0-9}])%(?![0-9]|\\val).*(?=\n)")
_NUMBER = re.compile(r"(<\s)?([-−+%]*[0-9][0-9.,]*%?)(?: × 10([⁻⁰¹²³⁴-⁹]+))?")
_DIGITS = re.compile(r"[0-9]+(?:(?:[.,]|\{[.,]\})[0-9]+)+")
_DECIMAL = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:\.[0-9]{3})+),[0-9]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?")
_OPENS = re.compile(r"(?:[(\[\]⟨]|\\\{|\\l(?:angle|brace|brack))\s*[-−+]?\s*\Z")
_CLOSES = re.compile(
    r"\s*(?:\\pi\s*)?(?:\\(?:right|[bB]igg?r?)\s*)?(?:[)\]\[⟩]|\\\}|\\r(?:angle|brace|brack))"
)
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_ESCAPES = {
    **{sign: "\\" + sign for sign in "{}$%#_"},
    "&": r"\&{}",  # or `&amp;` would be read as HTML
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "`": "ˋ",  # TeX's own is a quotation mark
}


def groups(pattern: re.Pattern[str], tex: str, end: int = 0) -> Iterator[tuple[re.Match[str], int]]:
    """Each match, and the end of the braced group that follows it, if one does."""
    while match := pattern.search(tex, end):
        end, depth = match.end(), 0
        for brace in _BRACE.finditer(tex, end) if tex[end : end + 1] == "{" else ():
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                end = brace.end()
                break
        if depth:
            return  # which the typesetter will name
        yield match, end


def without_groups(pattern: re.Pattern[str], tex: str, filler: str = "") -> tuple[str, list[str]]:
    """The TeX with `filler` for each such command, on the same lines, and their arguments."""
    pieces, arguments, done = [], [], 0
    for match, end in groups(pattern, tex):
        pieces += [tex[done : match.start()], filler, "\n" * tex.count("\n", match.start(), end)]
        arguments.append(tex[match.end() + 1 : end - 1])
        done = end
    return "".join([*pieces, tex[done:]]), arguments


def is_in_words(tex: str, place: int) -> bool:
    return any(
        match.end() < place < end and not tex.count("$", match.end(), place) % 2
        for match, end in groups(_TEXT, tex)
    )


class Macros:
    """The macros that a file has defined so far."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._macros: dict[str, Macro] = {}
        for name, body in given.items():
            count = max(map(int, re.findall(r"(?<!\\)#([1-9])", body)), default=0)
            self._macros[f"\\{name}"] = Macro(body.replace("\n", " "), count)

    def read(self, tex: str) -> tuple[str, list[str]]:
        """Learns its macros. Gives the rest, with `VALUE` for each value, and their expressions."""
        tex = _COMMENT.sub("", tex)
        for match, end in groups(DEFINITION, tex):
            self._macros[f"\\{match[1] or match[2]}"] = self._defined(match, tex[match.end() : end])
        tex, _ = without_groups(DEFINITION, tex)
        if any(name in self._macros or name == r"\val" for name in _COMMAND.findall(tex)):
            try:
                tex = expanded(tex, self._macros)
            except TexError as error:
                return f"{FAULT}{error}", []
        return without_groups(_VALUE, tex, VALUE)

    def _defined(self, head: re.Match[str], group: str) -> Macro:
        if head[2]:
            return copy_of(_COMMAND.findall(head[0])[-1], self._macros)
        body = group[1:-1].replace("\n", " ")
        if operator := re.match(r"\\DeclareMathOperator(\*?)", head[0]):
            return Macro(rf"\operatorname{operator[1]}{{{body}}}")
        if options := re.search(r"\[\s*([0-9])\s*\](?:\s*\[([^\]]*)\])?", head[0]):
            return Macro(body, int(options[1]), options[2])
        return Macro(body, head[0].count("#"))


def with_lists_spaced(tex: str, has_thousands: bool = False) -> str:
    """A space after each comma that parts a list, so that those left between digits are signs."""

    def spaced(run: re.Match[str]) -> str:
        before, after = tex[max(run.start() - 40, 0) : run.start()], tex[run.end() : run.end() + 40]
        if is_in_words(tex, run.start()) or not _is_list(run[0], before, after, has_thousands):
            return run[0]
        return re.sub(r",(?!\})", ", ", run[0])

    return _DIGITS.sub(spaced, tex)


def _is_list(run: str, before: str, after: str, has_thousands: bool) -> bool:
    is_number = _DECIMAL.fullmatch(run) or (has_thousands and _THOUSANDS.fullmatch(run))
    if not is_number:
        return True
    if re.search(r",0[0-9]", run):  # no item is written 05
        return False
    if _OPENS.search(before) and _CLOSES.match(after):
        return "." not in run
    # Indices are a list, but a quantile's level, as in t_{0,975}, is not.
    if re.search(r"_\s*\{\Z", before) and after.startswith("}"):
        return not run.startswith("0")
    # The list goes on, as in (x,1,2) or 1,2,\dots.
    return bool(
        re.search(r"(?<!\\),-?\Z", before)
        or re.match(
            r",(?:\s*(?:\\[lc]?dots|…|\.\.)|-?[^\W]|\0|\\(?!q?quad|text|end)[A-Za-z])", after
        )
    )


def value_tex(text: str) -> str:
    """A printed value as TeX that shows just that."""
    if not isinstance(text, Printed) or not (number := _NUMBER.fullmatch(text)):
        return r"\text{" + "".join(_ESCAPES.get(letter, letter) for letter in text) + "}"
    digits = number[2].replace("%", r"\%")
    power = rf"\times 10^{{{number[3].translate(_LOWERED)}}}" if number[3] else ""
    return f"{number[1] or ''}{{{digits}{power}}}"


def meaning(tex: str) -> str:
    """What two languages' formulas must share: all but words, spacing and separators."""
    bare, texts = without_groups(_WORDS, tex)
    bare = with_lists_spaced(bare, has_thousands=True)
    bare = re.sub(r"(?<=[0-9])(?:\{[,.]\}|,)(?=[0-9])", ".", bare)
    bare = re.sub(r"\\[,;:! ]|\\q?quad\b|\\?%|[\s~]|(\\\\)", r"\1", bare)
    # Where the comma is the decimal sign, semicolons part numbers.
    bare = re.sub(r"(?<=[0-9\0]);|;(?=[-−+]?[0-9\0])", ",", bare)
    bare = re.sub(r"[.,;]+(?=$|\\\\|\\end)", "", bare)
    return " ".join([bare, *sorted(re.findall(r"[0-9]+", " ".join(texts)))])
