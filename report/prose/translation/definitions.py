r"""What one section may define and another use: notes, links, TeX macros and Jinja's names.

Each name is spelt so that no two kinds share one: `[^note]`, `[link]`, `\macro` and `name`.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from report.language.suffixes import SUFFIXES
from report.prose.jinja.filters import FORMATS
from report.prose.maths.tex import DEFINITION, groups
from report.prose.read import segments as kinds
from report.prose.read.segments import Segment
from report.prose.translation.units import Unit, tag_nesting, typed
from report.support.places import Place

NOTE = re.compile(r" {0,3}(\[\^[^\]\s]+\]):")
LINK = re.compile(
    r" {0,3}(\[[^\[\]^][^\[\]]*\]):\s*(?:<[^<>\n]*>|\S+)"
    r"""(?:[ \t]+["'(].*|\s+(?:"[^"]*"|'[^']*'|\([^()]*\)))?[ \t]*\n?\Z"""
)

_SET = re.compile(r"\{%[-+]?\s*(?:set\s+(?P<names>[\w\s,.()]+)|macro\s+(?P<macro>\w+))")
_IN_BRACKETS = re.compile(r"\[[^\[\]]+\]")
_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)")
_NAME = re.compile(r"(?<![\w.\\])[^\W\d]\w*")
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_COMPUTED = re.compile(r"\{\{.*?\}\}|\{%.*?%\}|\\val\s*\{[^{}]*|`\{python\}[^`]*", re.DOTALL)
_CALL = re.compile(r"(\|\s*)?\b(\w+)\s*\(")
_STEADY_CALLS = ("ref", "range", "dict", "if", "else", "elif", "in", "and", "or", "not", "set")
_FOLLOWS_LANGUAGE = (*FORMATS, *SUFFIXES, "join", "string", "sort", "upper", "lower", "title")
_FORMATTING = re.compile(rf"~|endset|\|\s*(?:{'|'.join(_FOLLOWS_LANGUAGE)}|capitalize)\b")


@dataclass(frozen=True, eq=False)
class Definition:
    names: tuple[str, ...]
    segments: Sequence[Segment]

    @property
    def place(self) -> Place:
        return self.segments[0].place

    @cached_property
    def text(self) -> str:
        return typed(self.segments).strip("\n")

    @property
    def is_prose(self) -> bool:
        """Whether it is a note or a link, which may stand anywhere, and holds for all the file."""
        return is_prose(self.names[0])

    @cached_property
    def is_value(self) -> bool:
        """Whether it is worked out where it stands, unlike a macro."""
        first = self.segments[0]
        return isinstance(first, kinds.Tag) and first.statement != "macro"

    @cached_property
    def reads(self) -> frozenset[str]:
        """Return the names that its value is worked out from."""
        return frozenset(names_used(self.segments) if self.is_value else ())

    @property
    def follows_language(self) -> bool:
        """Whether it sets a name to text that each language would format in its own way."""
        return self.is_value and bool(_FORMATTING.search(self.text))

    @property
    def may_differ_each_time(self) -> bool:
        """Whether it calls what may draw at random, or changes a namespace."""
        code = _STRING.sub("", " ".join(_COMPUTED.findall(self.text)))
        calls = {name for bar, name in _CALL.findall(code) if not bar}
        return bool(calls.difference(_STEADY_CALLS) or re.search(r"\brandom\b|set\s+\w+\.", code))


def strings_in(text: str) -> list[str]:
    return _STRING.findall(text)


def unspaced(text: str) -> str:
    return "".join(text.split())


def names_changed_by(cell: kinds.Cell) -> Iterator[str]:
    """Yield the names that a cell may set, or whose values it may change."""
    try:
        tree = ast.parse(cell.code)
    except (SyntaxError, ValueError, RecursionError):  # as with IPython's magics
        yield from _NAME.findall(cell.code)
        return
    for node in ast.walk(tree):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            yield from _NAME.findall(ast.unparse(node))[:1]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):  # as in xs.sort()
            yield from _NAME.findall(ast.unparse(node.value.func))[:1]


def is_prose(name: str) -> bool:
    return name.startswith("[")


def is_flag(name: str) -> bool:
    """Whether it is a key of the front matter, for which no segments can stand in."""
    return name.endswith(":")


def link_name(label: str) -> str:
    """Return a label in brackets as Markdown compares it. A note's is taken as it is."""
    return label if label.startswith("[^") else " ".join(label.casefold().split())


def front_matter_macros(macros: Mapping[str, str], place: Place) -> Iterator[Definition]:
    for name, body in macros.items():
        count = max(map(int, re.findall(r"(?<!\\)#([1-9])", body)), default=0)
        tex = f"\\newcommand{{\\{name}}}[{count}]{{{body}}}"
        yield Definition((f"\\{name}",), [kinds.Maths(place, tex, tex)])


def code_definitions(unit: Unit) -> Iterator[Definition]:
    """Yield a unit's TeX macros, and its tags that set a name and print nothing."""
    for segment in kinds.flattened(unit.segments):
        if isinstance(segment, kinds.Maths):
            for head, end in groups(DEFINITION, segment.tex):
                name = head["defined"] or head["copied"] or head["paired"]
                tex = segment.tex[head.start() : end]
                yield Definition((name,), [kinds.Maths(segment.place, tex, tex)])
    for statement in _statements(unit.segments):
        if names := tuple(_names_set_by(statement)):
            yield Definition(names, statement)


def names_used(segments: Sequence[Segment]) -> Iterator[str]:
    """Yield all that may be the name of a definition."""
    prose = []
    for segment in kinds.flattened(segments):
        if isinstance(segment, kinds.Text):
            prose.append(segment.text)
        elif isinstance(segment, kinds.Tag | kinds.InlinePython):
            yield from _NAME.findall(_STRING.sub("", _SET.sub("", segment.text)))
        elif isinstance(segment, kinds.Maths | kinds.Cell):
            yield from _COMMAND.findall(segment.text)
            yield from _NAME.findall(" ".join(_COMPUTED.findall(segment.text)))
            prose += re.findall(r"(?m)^[ \t>]*#\|.*", segment.text)  # a cell's captions
    yield from map(link_name, _IN_BRACKETS.findall("".join(prose)))


def _statements(segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
    """Yield each outermost statement, from its tag to its end tag."""
    depth = start = 0
    for index, segment in enumerate(segments):
        if isinstance(segment, kinds.Tag) and segment.statement:
            start = start if depth else index
            depth = max(depth + tag_nesting(segment), 0)
            if not depth:
                yield segments[start : index + 1]


def _names_set_by(statement: Sequence[Segment]) -> Iterator[str]:
    first = statement[0]
    assert isinstance(first, kinds.Tag)
    tags = [first]
    if first.statement == "if" and not any(map(_prints, statement)):
        tags = [segment for segment in statement if isinstance(segment, kinds.Tag)]
    for head in filter(None, (_SET.match(tag.text) for tag in tags)):
        yield from _NAME.findall(head["names"] or head["macro"])


def _prints(segment: Segment) -> bool:
    if isinstance(segment, kinds.Tag):
        return segment.statement not in ("if", "elif", "else", "endif", "set")
    return not isinstance(segment, kinds.Comment) and bool(segment.text.strip())
