"""Inline Python. It sees the prose's names, and may end in the prose's filters.

`{python} df.iloc[:, 0].mean()` and `{python} right / total | percent`
"""

import ast
import re
from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral
from typing import Any

from jinja2 import Undefined

from report.language.formats import Language
from report.language.numbers import Printed, is_missing, is_number
from report.language.suffixes import SUFFIXES
from report.prose.jinja.filters import FORMATS, with_all_digits
from report.support.places import Place
from report.support.text import quoted

CALL = "_python"

_APPLY = "__filter__"
_OWN_FILTERS = (*FORMATS, *SUFFIXES)
# Jinja gives these a meaning of its own, so it cannot be asked for a value of such a name.
_JINJA_WORDS = ("true", "false", "none", "self", "caller", "varargs", "kwargs")
_ADDRESS = re.compile(r" at 0x[0-9a-f]+>")


@dataclass(frozen=True)
class PythonExpression:
    place: Place
    code: str
    names: tuple[str, ...]
    path: str  # such as `scores.model`, if it only looks a value up and formats it

    def as_jinja(self, index: int) -> str:
        """Return a call that hands over each name, since only Jinja knows its loops' values."""
        names = [name for name in self.names if name not in _JINJA_WORDS]
        given = "".join(f', ("{name}", {name})' for name in names)
        return f'{CALL}({index}, "{self.path}"{given})'

    def value(
        self,
        names: Mapping[str, Any],
        filters: Container[str],
        apply: Callable[..., Any],
        rewrite: Callable[[ast.AST, dict[str, Any]], Any] | None = None,
    ) -> Any:
        """Evaluate the code. `apply` calls a filter by its name."""
        tree = _parsed(self.code)
        bound = {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
        bound |= {
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        tree = _FilterCalls({*names, *bound}, filters, _final_filters(tree)).visit(tree)
        scope = {**names, _APPLY: apply}
        if rewrite:
            tree = rewrite(tree, scope)
        code = compile(ast.fix_missing_locations(tree), "<inline>", "eval", dont_inherit=True)
        return eval(code, scope)


def read_expression(code: str, place: Place) -> PythonExpression:
    try:
        tree = _parsed(code)
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise ValueError(f"{quoted(code)} is no Python expression: {cause}.") from None
    filters = _final_filters(tree)
    names = [
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in filters
    ]
    shown = tree.body
    while isinstance(shown, ast.BinOp) and _own_filter(shown):
        shown = shown.left
    return PythonExpression(place, code, tuple(dict.fromkeys(names)), _path_of(shown))


def known(pairs: tuple[tuple[str, Any], ...]) -> dict[str, Any]:
    """Return the names that Jinja has a value for. Python looks for the rest among its own."""
    return {name: value for name, value in pairs if not isinstance(value, Undefined)}


def as_shown(value: Any, language: Language) -> Any:
    """Return a result as Quarto shows it, but with a decimal in the language's own form."""
    if type(value).__name__ == "bool":  # also NumPy's
        return str(value)
    if isinstance(value, Integral):
        return Printed(str(value).replace("-", "−"), int(value), rounded=Decimal(int(value)))
    if is_missing(value) or isinstance(value, str):
        return value
    if is_number(value):
        return with_all_digits(language, value)
    if isinstance(value, Mapping) and language.code in value:
        return value[language.code]
    if callable(value) or _ADDRESS.search(str(value)):
        raise ValueError(f"a {type(value).__name__} cannot be written as text")
    return str(value) if isinstance(value, Collection) else value


def _parsed(code: str) -> ast.Expression:
    return ast.parse(code.replace("\n", " ").strip(), mode="eval")


@dataclass(frozen=True)
class _FilterCall:
    name: ast.Name
    arguments: list[ast.expr]
    keywords: list[ast.keyword]


def _filter_call(node: ast.AST) -> _FilterCall | None:
    """Return what follows the bar in `x | name` or `x | name(…)`."""
    if not isinstance(node, ast.BinOp) or not isinstance(node.op, ast.BitOr):
        return None
    if isinstance(node.right, ast.Name):
        return _FilterCall(node.right, [], [])
    if isinstance(node.right, ast.Call) and isinstance(node.right.func, ast.Name):
        return _FilterCall(node.right.func, node.right.args, node.right.keywords)
    return None


def _own_filter(node: ast.AST) -> _FilterCall | None:
    call = _filter_call(node)
    return call if call and call.name.id in _OWN_FILTERS else None


def _final_filters(tree: ast.Expression) -> list[ast.Name]:
    """Return the filters of ours that end the code. There, `| score` wins over a name `score`."""
    found, node = [], tree.body
    while isinstance(node, ast.BinOp) and (call := _filter_call(node)):
        if call.name.id in _OWN_FILTERS:
            found.append(call.name)
        node = node.left
    return found


class _FilterCalls(ast.NodeTransformer):
    """Makes a call of each `| filter`. After any other bar stands an operand of Python's."""

    def __init__(self, names: set[str], filters: Container[str], final: list[ast.Name]) -> None:
        self._names, self._filters, self._final = names, filters, final

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if not (call := _filter_call(node)):
            return node
        name = call.name.id
        if call.name in self._final or (name in self._filters and name not in self._names):
            arguments = [ast.Constant(name), node.left, *call.arguments]
            return ast.Call(ast.Name(_APPLY, ast.Load()), arguments, call.keywords)
        return node


def _path_of(node: ast.expr) -> str:
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.Attribute) and (owner := _path_of(node.value)):
        return f"{owner}.{node.attr}"
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
        owner, key = _path_of(node.value), str(node.slice.value)
        return f"{owner}.{key}" if owner and re.fullmatch(r"[\w -]+", key) else ""
    return ""
