"""Comparisons that Python would answer, wrongly, without a word.

NaN is neither more nor less than anything, and as text "9.5" is more than "10.2". A claim refuses
both outright. Elsewhere they are refused only where they could choose the wrong sentence.
"""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from jinja2 import Undefined, nodes
from jinja2.visitor import NodeTransformer

from report.language.numbers import Printed, is_missing, is_number
from report.prose.jinja.environment import filtered
from report.prose.jinja.paths import paths_in
from report.prose.slots import Slots
from report.support.text import quoted

ORDERS: dict[str, Callable[[Any, Any], Any]] = {
    "lt": operator.lt,
    "lteq": operator.le,
    "gt": operator.gt,
    "gteq": operator.ge,
}
_OPERATORS = ORDERS | {
    "eq": operator.eq,
    "ne": operator.ne,
    "in": lambda item, among: item in among,
    "notin": lambda item, among: item not in among,
}
_ORDERING_FILTERS = ("min", "max", "sort", "dictsort")
_READING_FILTERS = (*_ORDERING_FILTERS, "sum", "abs", "round", "int", "float")
# The outcome with which each comparison says that two things differ.
_APART = {"lt": True, "gt": True, "ne": True, "lteq": False, "gteq": False, "eq": False}
_NUMERAL = re.compile(
    r"\s*[-−+%]*(?:[0-9][0-9.,]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?%?\s*", re.IGNORECASE
)


class CheckedOperands(NodeTransformer):
    """Sends each comparison, and in a claim each operand, through `Comparisons`."""

    def __init__(self) -> None:
        self._in_claim = False

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        is_claim = isinstance(node, nodes.Call) and getattr(node.node, "name", "") == "_judge"
        self._in_claim |= is_claim
        node = self._checked(self.generic_visit(node))
        self._in_claim &= not is_claim
        return node

    def _checked(self, node: nodes.Node) -> nodes.Node:
        if isinstance(node, nodes.Compare):
            operands = [node.expr, *(operand.expr for operand in node.ops)]
            facts = [operand.op for operand in node.ops], list(map(_name, operands)), self._in_claim
            return filtered(nodes.List(operands, lineno=node.lineno), "_compare", *facts)
        if isinstance(node, nodes.Filter) and node.node and node.name in _READING_FILTERS:
            keywords = {str(keyword.key): keyword.value for keyword in node.kwargs}
            by_value = node.name == "dictsort" and "value" in repr([*node.args, *keywords.values()])
            if node.name in _ORDERING_FILTERS:
                name, attribute = _name(node.node), keywords.get("attribute")
                node.node = filtered(
                    node.node, "_ordered", name, self._in_claim, by_value, attribute
                )
            elif self._in_claim and not node.args and not keywords:
                node.node = filtered(node.node, "_present", _name(node.node))
        elif self._in_claim and isinstance(node, nodes.BinExpr | nodes.UnaryExpr):
            for field, operand in list(node.iter_fields()):
                setattr(node, field, filtered(operand, "_present", _name(operand)))
        return node


class Comparisons:
    def __init__(self, slots: Slots, differences: list[tuple[Any, Any]]) -> None:
        self._slots, self._differences = slots, differences

    def filters(self) -> dict[str, Callable[..., Any]]:
        return {"_compare": self._compare, "_ordered": self._ordered, "_present": _present}

    def tests(self) -> dict[str, Callable[[Any, Any], Any]]:
        """For `is gt(1)`, and for filters such as `select("gt", 1)`."""
        names = {"lt": "lt < lessthan", "gt": "gt > greaterthan", "lteq": "le <=", "gteq": "ge >="}
        return {
            name: lambda a, b, sign=sign: self._compare([a, b], [sign], ["a value"] * 2, False)  # type: ignore[misc]
            for sign, spellings in names.items()
            for name in spellings.split()
        }

    def _compare(
        self, values: list[Any], signs: list[str], names: list[str], in_claim: bool
    ) -> Any:
        outcome: Any = True
        named = list(zip(self._slots.resolved(values), names, strict=True))
        for sign, pair in zip(signs, pairwise(named), strict=True):
            if not outcome:
                break
            (one, _), (other, _) = pair
            if sign in ORDERS:
                _require_order(pair, in_claim)
            elif in_claim and "none" not in names:
                for value, name in pair[: 1 if "in" in sign else 2]:
                    _present(value, name)
                if sign in ("eq", "ne") and (is_number(one) or is_number(other)):
                    _require_order(pair, in_claim)
            outcome = _OPERATORS[sign](one, other)
            numbers = tuple(getattr(side, "number", side) for side in (one, other))
            if in_claim and all(map(is_number, numbers)) and outcome == _APART.get(sign):
                self._differences.append((numbers[0], numbers[1]))
        return outcome

    def _ordered(
        self, values: Any, name: str, in_claim: bool, by_value: bool, attribute: Any
    ) -> Any:
        given = values if isinstance(values, Mapping) else self._slots.resolved(list(values))
        keys = list(given.values() if by_value else given)
        for part in str(attribute).split(".") if attribute is not None else ():
            keys = [_part(key, part) for key in keys]
        _require_order([(key, f"an entry of {name}") for key in keys], in_claim)
        return given


def _require_order(named: Sequence[tuple[Any, str]], in_claim: bool) -> None:
    for value, name in named:
        _present(value, name)
    texts = [(v, name) for v, name in named if _is_numeral(v)]
    if not texts or (
        len(texts) < len(named) and all(isinstance(v, str) for v, _ in named) and not in_claim
    ):
        return
    if not in_claim and len(texts) == len(named):
        # Years and codes of one length are in the same order either way.
        numbers = [re.sub(r"[0-9]", "0", text) for text, _ in texts]
        if len(set(numbers)) == 1 and "-" not in numbers[0]:
            return
    raise ValueError(
        f"{texts[0][1]} is the text {quoted(texts[0][0])}, and text is being ordered as if it "
        "were a number. Convert it with float() where it is read"
    )


def _is_numeral(value: Any) -> bool:
    is_text = isinstance(value, str) and not (
        isinstance(value, Printed) and value.number is not None
    )
    return is_text and bool(_NUMERAL.fullmatch(value))


def _present(value: Any, name: str) -> Any:
    if hasattr(value, "__next__") and not isinstance(value, Undefined):
        value = list(value)
    items: Iterable[Any] = value.tolist() if getattr(value, "ndim", 0) else value
    items = items.values() if isinstance(items, Mapping) else items
    if is_missing(value):
        raise ValueError(
            f"{name} is {value}, so nothing can be said of it. "
            "Mend the value, or first ask whether it `is none`"
        )
    for item in items if isinstance(items, list | tuple | set | type({}.values())) else ():
        _present(item, name if name.startswith("an entry") else f"an entry of {name}")
    return value


def _part(value: Any, part: str) -> Any:
    if isinstance(value, Mapping):
        return value.get(part, "")
    return value[int(part)] if part.isdigit() else getattr(value, part, "")


def _name(node: nodes.Node) -> str:
    if isinstance(node, nodes.Const):
        return "none" if node.value is None else repr(node.value)
    paths = list(dict.fromkeys(path for path, _ in paths_in(node)))
    return " or ".join(paths) or "the value"
