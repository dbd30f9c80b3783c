"""A cell's strings in the prose of a language whose cells translate them.

The prose computes with the values of the code that ran. A string is translated only as it is
printed, and a key that the prose writes in translation is taken back to the one that ran.
"""

import ast
from collections.abc import Callable, Iterator
from typing import Any, Protocol

from jinja2 import Environment, nodes

from report.language.suffixes import SUFFIXES
from report.prose.jinja.environment import filtered
from report.support.places import Place

_FILTER = "_reworded"

# These filters, and methods of the same names, make text of their text.
_OF_TEXT = {
    *SUFFIXES,
    *("upper", "lower", "capitalize", "title", "trim", "strip", "replace", "truncate", "center"),
    *("string", "format", "e", "escape", "indent", "wordwrap", "safe"),
}
_OF_ITEMS = {"listed", "join"}
_PASSING = {"default", "d", "_answer", "_shown", "_seen", "_concatenated"}


class Rewording(Protocol):
    """What the prose needs of the cells' translation."""

    def applies_at(self, place: Place) -> bool:
        """Return whether the prose at a place is in the language of the translation."""

    def source_of(self, key: str) -> str:
        """Return the string of the running code that a string translates, or else that string."""

    def printed(self, value: Any, place: Place, is_listed: bool) -> Any:
        """Return a string in translation, or with `is_listed` a collection's strings."""

    def rewritten(self, tree: ast.AST, names: dict[str, Any]) -> ast.AST:
        """Return Python's tree so that the texts which it builds are known, among these names."""


def take_keys_back(
    tree: nodes.Template, rewording: Rewording, place_of: Callable[[int], Place]
) -> None:
    """Change `counts["Girl"]` and `group == "Girl"` to the words that the values have."""
    keys = [node.arg for node in tree.find_all(nodes.Getitem)]
    for comparison in tree.find_all(nodes.Compare):
        for side in (comparison.expr, *(operand.expr for operand in comparison.ops)):
            keys += side.items if isinstance(side, nodes.List | nodes.Tuple) else [side]
    for key in keys:
        is_text = isinstance(key, nodes.Const) and isinstance(key.value, str)
        if is_text and rewording.applies_at(place_of(key.lineno)):
            key.value = rewording.source_of(key.value)  # type: ignore[attr-defined]


def reword_what_is_printed(
    tree: nodes.Template,
    environment: Environment,
    rewording: Rewording,
    place_of: Callable[[int], Place],
) -> None:
    """Translate each value that is printed, before any filter makes other text of it."""

    def reworded(value: Any, line: int, is_listed: bool) -> Any:
        return rewording.printed(value, place_of(line), is_listed)

    environment.filters[_FILTER] = reworded
    for output in list(tree.find_all(nodes.Output)):
        output.nodes = [_reworded(node, output.lineno) for node in output.nodes]
    for assignment in list(tree.find_all(nodes.Assign)):
        if getattr(assignment.node, "name", "") in (*_OF_TEXT, *_OF_ITEMS, "_concatenated"):
            assignment.node = _reworded(assignment.node, assignment.lineno)


def _reworded(node: Any, line: int, *, is_listed: bool = False) -> Any:
    line = node.lineno or line
    match node:
        case nodes.TemplateData() | nodes.Const():
            pass
        case nodes.Filter(name=name, node=nodes.Expr()) if name in _OF_ITEMS:
            if attribute := [each for each in node.kwargs if each.key == "attribute"]:
                node.node = nodes.Filter(node.node, "map", [], attribute, None, None, lineno=line)
                node.kwargs = [each for each in node.kwargs if each not in attribute]
            node.node = _reworded(node.node, line, is_listed=True)
        case nodes.Filter(name=name, node=nodes.Expr()) if name in (*_OF_TEXT, *_PASSING):
            node.node = _reworded(node.node, line, is_listed=is_listed)
            node.args = [_reworded(argument, line) for argument in node.args]
        case nodes.Call(node=nodes.Getattr(attr=name) as method) if name in (*_OF_TEXT, "join"):
            method.node = _reworded(method.node, line)
            node.args = [_reworded(each, line, is_listed=name == "join") for each in node.args]
        case nodes.Call(node=nodes.Filter(node=nodes.Name(name="_formula"))):
            node.args = [_reworded(argument, line) for argument in node.args]
        case nodes.List() | nodes.Tuple():
            node.items = [_reworded(item, line) for item in node.items]
        case nodes.CondExpr():
            node.expr1 = _reworded(node.expr1, line, is_listed=is_listed)
            node.expr2 = node.expr2 and _reworded(node.expr2, line, is_listed=is_listed)
        case nodes.Add() | nodes.Mod():
            node.left = _reworded(node.left, line, is_listed=is_listed)
            node.right = _reworded(node.right, line, is_listed=is_listed)
        case nodes.Getitem(arg=nodes.Slice()):
            node.node = _reworded(node.node, line, is_listed=is_listed)
        case _:
            return filtered(node, _FILTER, line, is_listed).set_lineno(line)
    return node


def reworded_python(
    rewording: Rewording, place: Place, tree: ast.AST, names: dict[str, Any]
) -> ast.AST:
    """Return inline Python with its keys taken back, and with the texts that it builds known."""
    for key in _keys_in(tree) if rewording.applies_at(place) else ():
        if isinstance(key, ast.Constant) and isinstance(key.value, str):
            key.value = rewording.source_of(key.value)
    return rewording.rewritten(tree, names)


def _keys_in(tree: ast.AST) -> Iterator[ast.AST]:
    """Yield the expressions that pick data out, and are not printed themselves."""
    for node in ast.walk(tree):
        parts: list[ast.expr] = []
        if isinstance(node, ast.Subscript):
            parts = [node.slice]
        elif isinstance(node, ast.Compare):
            parts = [node.left, *node.comparators]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "format") not in _OF_TEXT:
            parts = [*node.args, *(keyword.value for keyword in node.keywords)]
        for part in parts:
            yield from getattr(part, "elts", [part])


def reworded_operand(name: str, value: Any, place: Place, rewording: Rewording) -> Any:
    """Return what a filter of inline Python is to get."""
    if name in _OF_TEXT or name in _OF_ITEMS:
        return rewording.printed(value, place, name in _OF_ITEMS)
    return value
