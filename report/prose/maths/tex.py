"""Reading TeX just far enough to find its macros, its values and its words."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from report.prose.maths.comments import without_comments
from report.prose.maths.macros import Macro, copy_of, expanded
from report.render.maths import TexError, with_phantoms

VALUE = "\0"
FAULT = "\2"  # stands before the reason, in place of a formula that cannot be read

_NAME = r"\\(?:[A-Za-z]+|[^\s\\{}])"
_BARE_NAME = r"(?<=\{)[A-Za-z]+(?=\})"  # MathJax takes one without its backslash
# All of a definition but the group that holds its body, if it has one.
DEFINITION = re.compile(
    r"(?:\\global\s*)?\\(?P<definer>(?:re)?newcommand|providecommand|DeclareRobustCommand|DeclareMathOperator|g?def)"
    rf"\b(?P<starred>\*?)\s*\{{?\s*(?P<defined>{_NAME}|{_BARE_NAME})"
    r"\s*\}?(?:\s*\[[^\]]*\]|\s*#\d)*\s*(?=\{)"
    rf"|\\let\s*(?P<copied>{_NAME})\s*=?\s*(?P<original>{_NAME})"
    rf"|\\DeclarePairedDelimiter\s*\{{?\s*(?P<paired>{_NAME})\s*\}}?"
    r"\s*\{(?P<opening>(?:\\.|[^{}\\])*)\}\s*(?=\{)"
)
_VALUE = re.compile(r"\\val\s*(?=\{)")
_TEXT = re.compile(r"\\(?:text(?!color|style)[a-z]*|mbox|hbox|emph)\s*(?=\{)")
# These leave a blank as large as what they hold.
PHANTOM = re.compile(r"\\[hv]?phantom\s*(?=\{)")
_COMMAND = re.compile(r"\\[A-Za-z]+|\\.")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


class Extracted(NamedTuple):
    """TeX from which some commands have been taken out, and their arguments."""

    tex: str
    arguments: list[str]


def groups(pattern: re.Pattern[str], tex: str, end: int = 0) -> Iterator[tuple[re.Match[str], int]]:
    """Yield each match from `end` on, and the end of the braced group that follows it, if any."""
    while match := pattern.search(tex, end):
        end = match.end()
        if tex.startswith("{", end):
            depth = 0
            for brace in _BRACE.finditer(tex, end):
                if brace[0] == "{":
                    depth += 1
                elif brace[0] == "}":
                    depth -= 1
                if not depth:
                    end = brace.end()
                    break
            else:
                return  # the group is never closed, which is reported when it is drawn
        yield match, end


def without_groups(pattern: re.Pattern[str], tex: str, filler: str = "") -> Extracted:
    """Put `filler` in the place of each such command and its group. The rest keeps its lines."""
    pieces, arguments, done = [], [], 0
    for match, end in groups(pattern, tex):
        pieces += [tex[done : match.start()], filler, "\n" * tex.count("\n", match.start(), end)]
        arguments.append(tex[match.end() + 1 : end - 1])
        done = end
    return Extracted("".join([*pieces, tex[done:]]), arguments)


def without_blanks(tex: str) -> str:
    """Return TeX that is to be shown as it was typed, less what its phantoms hide."""
    return without_groups(PHANTOM, tex, r"\phantom{…}").tex


def is_in_words(tex: str, place: int) -> bool:
    r"""Tell whether a place lies in `\text{…}` or its kin, and not in a formula within that."""
    return any(
        match.end() < place < end and not tex.count("$", match.end(), place) % 2
        for match, end in groups(_TEXT, tex)
    )


class Macros:
    """The macros that a file has defined so far."""

    def __init__(self, given: Mapping[str, str], headers: Sequence[str] = ()) -> None:
        self._macros: dict[str, Macro] = {}
        for tex in headers:
            self._learn(tex)
        for name, body in given.items():
            count = max(map(int, re.findall(r"(?<!\\)#([1-9])", body)), default=0)
            self._macros[f"\\{name}"] = Macro(body.replace("\n", " "), count)

    def read(self, tex: str, language: str = "") -> Extracted:
        r"""Learn a formula's definitions, and return the rest with its macros expanded.

        `VALUE` stands for each `\val`, and the arguments are the expressions of those.
        """
        try:
            tex = without_comments(tex, language)
            self._learn(tex)
            tex = without_groups(DEFINITION, tex).tex
            if any(name in self._macros or name == r"\val" for name in _COMMAND.findall(tex)):
                tex = expanded(tex, self._macros)
        except TexError as error:
            return Extracted(f"{FAULT}{error}", [])
        # So that a value in white ink counts as hidden. A fault is reported when it is drawn.
        with contextlib.suppress(TexError):
            tex = with_phantoms(tex)
        return without_groups(_VALUE, tex, VALUE)

    def _learn(self, tex: str) -> None:
        for match, end in groups(DEFINITION, tex):
            self._define(match, tex[match.end() + 1 : end - 1].replace("\n", " "))

    def _define(self, head: re.Match[str], body: str) -> None:
        name = "\\" + (head["defined"] or "").removeprefix("\\")
        if head["copied"]:
            self._macros[head["copied"]] = copy_of(head["original"], self._macros)
        elif head["paired"]:
            pair = rf"\left{head['opening']} #1 \right{body} "
            self._macros[head["paired"]] = Macro(pair, 1, is_paired=True)
        elif head["definer"] == "providecommand" and name in self._macros:
            return
        elif head["definer"] == "DeclareMathOperator":
            self._macros[name] = Macro(rf"\operatorname{head['starred']}{{{body}}}")
        elif options := re.search(r"\[\s*([0-9])\s*\](?:\s*\[([^\]]*)\])?", head[0]):
            self._macros[name] = Macro(body, int(options[1]), options[2])
        else:
            self._macros[name] = Macro(body, head[0].count("#"))
