"""`{% claim "name" condition %}sentence{% else %}other wording{% endclaim %}`."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from jinja2 import Environment, Undefined, nodes
from jinja2.ext import Extension
from jinja2.parser import Parser
from jinja2.visitor import NodeTransformer

from report.prose.jinja.gaps import GapReads
from report.prose.jinja.paths import path_of
from report.prose.page import Claim
from report.prose.slots import BAR_MARK, RESERVED, claim_mark
from report.support.errors import BuildError
from report.support.places import Place
from report.support.text import shortened

_AS_TYPED = re.compile(
    r"""\{%[-+]?\s*claim\s+(["'])(?P<name>.*?)\1\s*,?(?P<condition>.*?)[-+]?%\}"""
    r"(?=(?P<sentence>.*?)\{%[-+]?\s*endclaim)",
    re.DOTALL,
)
_INTERNAL = re.compile(r"\{\{ _\w+\(.*? \}\}", re.DOTALL)
_EMPTY_COMMENT = re.compile(r"\{#-?\s-?#\}")


class ClaimTag(Extension):
    tags = {"claim"}  # noqa: RUF012 (Jinja declares it so)
    place_of: Callable[[int], Place]  # a line of Jinja's source

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self.claims: list[Claim] = []
        self._typed: dict[tuple[str, int], tuple[str, str]] = {}
        self._firsts: dict[str, Claim] = {}  # by name
        self._seen: dict[str, Any] = {}
        self.differences: list[tuple[Any, Any]] = []  # found by the condition at hand
        self.gaps = GapReads()

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # The parser keeps no source text, and a report must quote the author.
        line, position = 1, 0
        for match in _AS_TYPED.finditer(source):
            line, position = line + source.count("\n", position, match.start()), match.start()
            self._typed[match["name"], line] = (
                _one_line(match["condition"]),
                _INTERNAL.sub("…", _EMPTY_COMMENT.sub(" ", match["sentence"])),
            )
        return source

    def parse(self, parser: Parser) -> list[nodes.Node]:
        line = next(parser.stream).lineno
        name = parser.stream.next_if("string")
        parser.stream.skip_if("comma")
        if name is None or parser.stream.current.type == "block_end":
            parser.fail('a claim needs a name and a condition: {% claim "name" a > b %}', line)
        condition = parser.parse_expression()
        typed, sentence = self._typed.get((name.value, line), ("", ""))
        claim = Claim(
            name.value, self.place_of(line), typed, repr(condition), _one_line(sentence), False
        )
        earlier = self._firsts.setdefault(claim.name, claim)
        if earlier.meaning != claim.meaning:
            parser.fail(
                f'the claim "{claim.name}" has another condition at {earlier.place}. '
                "Give this one a name of its own",
                line,
            )
        index = nodes.Const(len(self.claims))
        self.claims.append(claim)

        body, otherwise = parser.parse_statements(("name:else", "name:endclaim")), []
        if next(parser.stream).value == "else":
            claim.has_other_wording = True
            otherwise = parser.parse_statements(("name:endclaim",), drop_needle=True)
        decisive = nodes.Const([v for v in (True, False) if _needs_each_part(condition, v)])
        watched = _Watcher(lambda *args: self.call_method("_watch", list(args))).visit(condition)
        begun = self.call_method("_begin", [index])  # arguments are evaluated in order
        test = self.call_method("_judge", [begun, decisive, watched]).set_lineno(line)
        mark = nodes.Output([nodes.TemplateData(claim_mark(index.value))], lineno=line)
        return [mark, nodes.If(test, body, [], otherwise, lineno=line)]

    def _begin(self, index: int) -> Claim:
        """Forget the gaps that the prose has read so far, and return the claim to be judged."""
        self.gaps.begin()
        return self.claims[index]

    def _watch(self, path: str, value: Any) -> Any:
        self._seen[path] = value
        return value

    def _judge(self, claim: Claim, decisive: list[bool], outcome: Any) -> bool:
        """Record a verdict. The `decisive` ones rest on each comparison in the condition."""
        seen, self._seen = self._seen | self.gaps.values(), {}
        differences = self.differences.copy()
        self.differences.clear()
        if isinstance(outcome, Undefined):
            bool(outcome)  # raises the error that names it
        # A bare score is always "true", and would make a claim that cannot fail.
        if type(outcome).__name__ != "bool":
            raise ValueError(
                f'the condition of the claim "{claim.name}" must be true or false, such as '
                f"a > b, but it is {shortened(str(outcome))}"
            )
        holds = bool(outcome)
        if holds and (doubt := self.gaps.doubt()):
            raise BuildError(f'{claim.place}: the claim "{claim.name}" cannot stand: {doubt}')
        if holds in decisive:
            claim.differences += differences
        if not holds and claim.verdict is not False:
            claim.values_when_false = {
                path: _shown(value) for path, value in seen.items() if not callable(value)
            }
        claim.verdict = holds and claim.verdict is not False
        return holds


def _needs_each_part(condition: nodes.Node, verdict: bool) -> bool:
    """Tell whether a condition can come to this verdict only through all of its comparisons."""
    if isinstance(condition, nodes.Not):
        return _needs_each_part(condition.node, not verdict)
    if isinstance(condition, nodes.And | nodes.Or):
        needs_both = verdict == isinstance(condition, nodes.And)
        sides = (condition.left, condition.right)
        return needs_both and all(_needs_each_part(side, verdict) for side in sides)
    if isinstance(condition, nodes.Compare):
        return verdict or len(condition.ops) == 1
    return not any(condition.find_all(nodes.Compare))


class _Watcher(NodeTransformer):
    """Has a condition note each value that it reads."""

    def __init__(self, watch: Callable[[nodes.Expr, nodes.Expr], nodes.Expr]) -> None:
        self._watch = watch

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        path = path_of(node)
        if path and isinstance(node, nodes.Expr):
            return self._watch(nodes.Const(path), node)
        return self.generic_visit(node)


def verdicts(claims: Iterable[Claim]) -> dict[str, bool]:
    """By name. A claim made several times is true if it was true each time."""
    # Sorted, a name's false verdict comes last.
    reached = sorted((c.name, not c.verdict) for c in claims if c.verdict is not None)
    return {name: not is_false for name, is_false in reached}


def require_true_claims(claims: Iterable[Claim]) -> None:
    reports = [
        f'{claim.place}: the claim "{claim.name}" is false.\n'
        f"    sentence:  {shortened(claim.sentence, 400)}\n"
        f"    condition: {claim.condition}\n"
        f"    values:    {', '.join(f'{p} = {v}' for p, v in claim.values_when_false.items())}"
        for claim in claims
        if claim.verdict is False and not claim.has_other_wording
    ]
    if reports:
        remedy = "Nothing was written. Reword each, or give it other wording after {% else %}."
        raise BuildError("\n".join([*reports, remedy]))


def _shown(value: Any) -> str:
    return shortened(f"{value:.10g}" if isinstance(value, float) else repr(value), 120)


def _one_line(text: str) -> str:
    return " ".join(RESERVED.sub("", text.replace(BAR_MARK, "|")).split())
