"""Rewriting a cell's syntax tree, so that it builds its texts through the `Recorder`."""

import ast
from collections.abc import Container, Mapping
from typing import Any

from report.prose.cells.translation.calls import (
    FRAME_METHODS,
    SEARCHING_METHODS,
    SPLITTING_METHODS,
    TEXT_FUNCTIONS,
    TEXT_METHODS,
)
from report.prose.cells.translation.literals import is_text
from report.prose.cells.translation.uses import called_name, is_rule

RECORDER = "__olcut_recorder__"  # its name among the cells' own

_GIVING_TEXT = {*TEXT_METHODS, *TEXT_FUNCTIONS, *FRAME_METHODS}
_WATCHED = {"print", "write", *_GIVING_TEXT, *SPLITTING_METHODS, *SEARCHING_METHODS}
_OPERATORS = {ast.Add: "add", ast.Mod: "mod", ast.Mult: "mul"}
# What Python or a compiler reads from the code itself, and no call may stand in for.
_LEFT_ALONE = ("annotation", "returns", "pattern")
_COMPILERS = ("jit", "vectorize", "cfunc", "script")


def rewritten(
    tree: ast.AST, studied: ast.AST, numbers: Mapping[ast.AST, int], operations: Container[ast.AST]
) -> ast.AST:
    """Return IPython's tree, rewritten.

    `numbers` has the literals to record and `operations` the sums of texts, both as nodes of the
    cell's `studied` tree. IPython's is another if a magic has made it.
    """
    twins: dict[ast.AST, ast.AST] = {}
    if ast.dump(tree) == ast.dump(studied):
        twins = dict(zip(ast.walk(tree), ast.walk(studied), strict=True))
    own_numbers = {node: numbers[twin] for node, twin in twins.items() if twin in numbers}
    own_operations = {node for node, twin in twins.items() if twin in operations}
    changed: ast.AST = _Rewriter(own_numbers, own_operations).visit(tree)
    return ast.fix_missing_locations(changed)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, numbers: Mapping[ast.AST, int], operations: set[ast.AST]) -> None:
        self._numbers, self._operations = numbers, operations
        self._untouched: set[ast.AST] = set()
        self._rules: set[ast.AST] = set()

    def visit(self, node: ast.AST) -> Any:
        if node in self._untouched or _is_compiled(node):
            return node
        self._untouched.update(filter(None, (getattr(node, name, None) for name in _LEFT_ALONE)))
        is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        if is_definition and ast.get_docstring(node) is not None:  # type: ignore[arg-type]
            self._untouched.add(node.body[0])  # type: ignore[attr-defined]
        return super().visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if node not in self._numbers:
            return node
        return _call(node, "constant", ast.Constant(self._numbers[node]), node)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        parts = [self._field(p) if isinstance(p, ast.FormattedValue) else p for p in node.values]
        return _call(node, "f_string", ast.Constant(self._numbers.get(node)), *parts)

    def _field(self, field: ast.FormattedValue) -> ast.expr:
        spec = field.format_spec or ast.Constant("")
        return _call(field, "field", self.visit(field.value), ast.Constant(field.conversion), spec)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        if is_rule(node):
            self._rules.update((node.left, node.right))
        is_of_texts = type(node.op) in _OPERATORS and self._is_text(node)
        self.generic_visit(node)
        if not is_of_texts:
            return node
        name = ast.Constant(_OPERATORS[type(node.op)])
        return _call(node, "operation", name, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        is_of_texts = node in self._operations or self._is_text(node.value)
        self.generic_visit(node)
        if not (is_of_texts and isinstance(node.op, ast.Add) and isinstance(node.target, ast.Name)):
            return node
        so_far = ast.copy_location(ast.Name(node.target.id, ast.Load()), node)
        total = _call(node, "operation", ast.Constant("iadd"), so_far, node.value)
        return ast.copy_location(ast.Assign([node.target], total), node)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if called_name(node) in _WATCHED:
            node.func = _call(node.func, "watched", node.func)
        elif called_name(node) == "len" and len(node.args) == 1 and node not in self._rules:
            node.args = [_call(node, "measured", *node.args)]
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        if node.attr == "str":  # pandas' methods for each text of a column
            node.value = _call(node, "spelled", node.value)
        return node

    def _is_text(self, node: ast.AST) -> bool:
        """Return whether an expression may well give text. Other arithmetic stays as fast."""
        while isinstance(node, ast.BinOp):
            if node in self._operations or self._is_text(node.right):
                return True
            node = node.left
        return is_text(node) or (isinstance(node, ast.Call) and called_name(node) in _GIVING_TEXT)


def _is_compiled(node: ast.AST) -> bool:
    decorators = (ast.unparse(each) for each in getattr(node, "decorator_list", ()))
    return any(text.partition("(")[0].endswith(_COMPILERS) for text in decorators)


def _call(replaced: ast.AST, method: str, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.copy_location(ast.Call(function, list(arguments), []), replaced)
