"""What the cells do with a string: it is followed through names, collections and functions."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from report.prose.cells.translation.calls import (
    SPLITTING_METHODS,
    TEXT_FUNCTIONS,
    TEXT_METHODS,
    Use,
    use_in_call,
)
from report.prose.cells.translation.literals import is_text
from report.prose.cells.translation.scopes import Function, Scopes

_DEEPEST = 5  # a loop may wrap a value again and again
_COPYING = ("list", "tuple", "set", "sorted", "reversed", "iter", "copy", "keys")
_BLIND_TO_LETTERS = ("len", "type", "isinstance", "bool")  # a string's own length is judged apart
_SHOWING_MAGIC = re.compile(r".*run_cell_magic\('(?:markdown|html|HTML|latex)'.*", re.DOTALL)


class _Step(NamedTuple):
    """Where a collection holds something: as an `item`, as a dict's `key` or as its `value`."""

    kind: str
    at: object = None  # the item's index or the value's key, if that is known


class _Held(NamedTuple):
    """An expression whose value is the string, or holds it at the end of these steps."""

    node: ast.AST
    path: tuple[_Step, ...] = ()


class Usage(NamedTuple):
    use: Use
    node: ast.AST  # that uses the string
    operand: ast.AST  # the part of that node which gives it


_ANY_ITEM = _Step("item")
_Found = Iterator[_Held | Usage]


class Flows:
    """Follows strings through the cells' code, without running it."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        # The sums, products and `%` in which a string that was followed takes part.
        self.operations: set[ast.AST] = set()

    def usages(self, literal: ast.AST) -> list[Usage]:
        usages, waiting, seen = [], [_Held(literal)], set[_Held]()
        while waiting:
            held = waiting.pop()
            if held not in seen and len(held.path) <= _DEEPEST:
                seen.add(held)
                for found in self._next(*held):
                    if isinstance(found, Usage):
                        usages.append(found)
                    else:
                        waiting.append(found)
        return usages

    def _next(self, node: ast.AST, path: tuple[_Step, ...]) -> _Found:
        """Yield what becomes of a value in the expression or the statement around it."""
        parent = self._scopes.parents[node]
        match parent:
            case ast.List() | ast.Tuple() | ast.Set():
                yield _Held(parent, (_Step("item", _index(parent.elts, node)), *path))
            case ast.Dict():
                yield _Held(parent, _path_in_dict(parent, node, path))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                yield _Held(parent, (_ANY_ITEM, *path))
            case ast.DictComp():
                yield _Held(parent, (_Step("key" if node is parent.key else "value"), *path))
            case ast.Starred() if path:
                yield _Held(parent, path[1:])
            case ast.FormattedValue() | ast.JoinedStr():
                yield _Held(parent)
                if path:
                    yield Usage(Use.LISTED, parent, node)
            case ast.BoolOp() | ast.IfExp() if node is not getattr(parent, "test", None):
                yield _Held(parent, path)
            case ast.BinOp() | ast.AugAssign():
                yield from self._in_operation(parent, node, path)
            case ast.Assign():
                for target in parent.targets:
                    yield from self._bound(target, path)
            case ast.AnnAssign() if node is parent.value:
                yield from self._bound(parent.target, path)
            case ast.NamedExpr():
                yield _Held(parent, path)
                yield from self._bound(parent.target, path)
            case ast.For() | ast.comprehension() if node is parent.iter:
                if not path:
                    yield Usage(Use.STEERS, parent.iter, node)  # letter by letter
                elif path[0].kind != "value":
                    yield from self._bound(parent.target, path[1:])
            case ast.Subscript():
                yield from _in_subscript(parent, node, path)
            case ast.Compare():
                yield Usage(_use_in_comparison(parent, node, path), parent, node)
            case ast.Attribute():
                yield from self._in_method(parent, path)
            case ast.Call() if node is not parent.func:
                yield from self._in_call(parent, node, "", path)
            case ast.keyword():
                yield from self._as_keyword(parent, path)
            case ast.arguments():
                yield from self._bound(_parameter_with_default(parent, node), path)
            case ast.Return():
                yield from self._returned(parent, path)
            case ast.Expr() if self._is_docstring(parent):
                yield Usage(Use.DOCSTRING, parent, node)
            case ast.Expr():
                yield Usage(Use.LISTED if path else Use.PRINTED, parent, node)
            case ast.Assert():
                yield Usage(Use.MESSAGE, parent, node)
            case ast.MatchValue() | ast.MatchMapping() | ast.Slice():
                yield Usage(Use.LOOKUP, parent, node)
            case ast.Lambda() | ast.Yield() | ast.Match():
                yield Usage(Use.DATA, parent, node)

    def _is_docstring(self, statement: ast.Expr) -> bool:
        owner = self._scopes.parents[statement]
        return isinstance(owner, Function | ast.ClassDef) and owner.body[0] is statement

    def _bound(self, target: ast.AST, path: tuple[_Step, ...]) -> _Found:
        """Yield what becomes of a value that is assigned to a target."""
        if isinstance(target, ast.Name | ast.arg):
            yield from (_Held(reader, path) for reader in self._scopes.readers(target))
        elif isinstance(target, ast.Tuple | ast.List) and path:
            for index, part in enumerate(target.elts):
                if path[0].at in (None, index):
                    yield from self._bound(part, path[1:])
        else:
            yield Usage(Use.DATA, target, target)

    def _in_operation(
        self, operation: ast.BinOp | ast.AugAssign, node: ast.AST, path: tuple[_Step, ...]
    ) -> _Found:
        self.operations.add(operation)
        if isinstance(operation.op, ast.Mod):
            if node is getattr(operation, "left", None) and not path:
                yield Usage(Use.PERCENT, operation, node)
            path = ()
        elif path and path[0].kind == "item":
            path = (_ANY_ITEM, *path[1:])
        if isinstance(operation, ast.AugAssign):
            yield from self._bound(operation.target, path)
        else:
            yield _Held(operation, path)

    def _in_method(self, method: ast.Attribute, path: tuple[_Step, ...]) -> _Found:
        """Yield what becomes of a value whose own method is called."""
        call, name = self._scopes.parents[method], method.attr
        if not isinstance(call, ast.Call) or call.func is not method:
            yield Usage(Use.DATA, method, method)
        elif not path:
            if name in ("format", "format_map"):
                yield Usage(Use.BRACES, call, method)
            if name in TEXT_METHODS or name in SPLITTING_METHODS:
                yield _Held(call, () if name in TEXT_METHODS else (_ANY_ITEM,))
            else:
                yield Usage(Use.STEERS, call, method)
        elif name == "items":
            side = _Step("item", 0 if path[0].kind == "key" else 1)
            yield _Held(call, (_ANY_ITEM, side, *path[1:]))
        elif name == f"{path[0].kind}s":  # `keys` or `values`
            yield _Held(call, (_ANY_ITEM, *path[1:]))
        elif name in ("get", "pop") and path[0].kind != "key":
            yield _Held(call, path[1:])
        elif name not in ("keys", "values"):
            yield Usage(Use.DATA, call, method)

    def _as_keyword(self, keyword: ast.keyword, path: tuple[_Step, ...]) -> _Found:
        call, name = self._scopes.parents[keyword], keyword.arg
        if not name and path and path[0].kind == "key":  # as in `assign(**{"Not": marks})`
            yield Usage(Use.DATA, call, keyword)
        elif isinstance(call, ast.Call):
            if not name and path:  # `**options`
                name, path = str(path[0].at), path[1:]
            yield from self._in_call(call, keyword, name or "", path)

    def _in_call(
        self, call: ast.Call, node: ast.AST, keyword: str, path: tuple[_Step, ...]
    ) -> _Found:
        """Yield what becomes of a value that is a call's argument."""
        name, position = called_name(call), _index(call.args, node)
        is_method = isinstance(call.func, ast.Attribute)
        own = [d for d in self._scopes.definitions.get(name, ()) if self._is_method(d) == is_method]
        if own:
            for definition in own:
                parameter = _parameter(definition, keyword, position, is_method)
                yield from self._bound(parameter or call, path)
        elif name == "dict" and keyword:
            yield _Held(call, (_Step("value", keyword), *path))
        elif name in ("zip", "enumerate", *_COPYING) and not is_method and not keyword:
            if not path:
                yield Usage(Use.STEERS, call, node)  # letter by letter
            elif path[0].kind != "value":
                side = {"zip": [_Step("item", position)], "enumerate": [_Step("item", 1)]}
                yield _Held(call, (_ANY_ITEM, *side.get(name, ()), *path[1:]))
        elif name in ("len", "Counter") and not path:
            if not is_rule(self._scopes.parents[call]):
                yield Usage(Use.STEERS, call, node)
        elif any(getattr(each, "id", "") == "len" for each in _arguments(call)):
            yield Usage(Use.STEERS, call, node)  # as in `map(len, words)` and `key=len`
        elif name in ("agg", "aggregate") and keyword and path == (_Step("item", 0),):
            yield Usage(Use.LOOKUP, call, node)  # the column in `mean=("Not", "mean")`
        elif name == "choice" and len(call.args) + len(call.keywords) == 1 and path:
            yield _Held(call, path[1:])
        elif name in ("get", "replace") and position == 1:
            yield Usage(Use.DATA, call, node)
        elif name == "replace" and not path:
            yield Usage(Use.LOOKUP, call, node)
        elif name in (*TEXT_FUNCTIONS, "join", "format_map") and not _is_of_styler(call):
            yield _Held(call)
            if path and name != "join":
                yield Usage(Use.LISTED, call, node)
        elif _is_showing_magic(call):
            yield Usage(Use.LISTED, call, node)
        elif name not in _BLIND_TO_LETTERS:
            is_key = bool(path) and path[0].kind == "key"
            use = use_in_call(name, keyword, is_whole=not path, is_key=is_key)
            yield Usage(use, call, node)
            if use is Use.MESSAGE and name.islower() and position == 0 and len(call.args) > 1:
                yield Usage(Use.FILLED, call, node)  # by `logging`

    def _is_method(self, definition: ast.AST) -> bool:
        return isinstance(self._scopes.parents[definition], ast.ClassDef)

    def _returned(self, statement: ast.Return, path: tuple[_Step, ...]) -> _Found:
        around = self._scopes.ancestors(statement)
        function = next((node for node in around if isinstance(node, Function)), statement)
        if function is statement or self._is_method(function):
            yield Usage(Use.DATA, statement, statement)
        for reader in self._scopes.readers(function):
            call = self._scopes.parents[reader]
            if isinstance(call, ast.Call) and call.func is reader:
                yield _Held(call, path)
            else:  # as in `df.apply(grade)`
                yield Usage(Use.DATA, reader, reader)


def called_name(call: ast.Call) -> str:
    """Return the last name of what is called, such as `title` for `plt.title(…)`."""
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))


def is_rule(node: ast.AST) -> bool:
    """Return whether an expression only draws a line of dashes, as `"-" * len(title)` does."""
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and any(map(is_text, (node.left, node.right)))
    )


def _arguments(call: ast.Call) -> list[ast.expr]:
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def _is_of_styler(call: ast.Call) -> bool:
    return any(getattr(node, "attr", "") == "style" for node in ast.walk(call.func))


def _is_showing_magic(call: ast.Call) -> bool:
    is_magic = called_name(call) == "run_cell_magic"
    return is_magic and bool(_SHOWING_MAGIC.fullmatch(ast.unparse(call)))


def _index(nodes: list[ast.expr], node: ast.AST) -> int | None:
    """Return a node's place among a few. In a long list it is of no use, and slow to find."""
    for index, each in enumerate(nodes[:20]):
        if isinstance(each, ast.Starred):
            break
        if each is node:
            return index
    return None


def _path_in_dict(
    dictionary: ast.Dict, node: ast.AST, path: tuple[_Step, ...]
) -> tuple[_Step, ...]:
    if node not in dictionary.values:
        return (_Step("key"), *path)
    key = dictionary.keys[dictionary.values.index(node)]
    if key is None:  # `**other`
        return path
    return (_Step("value", key.value if isinstance(key, ast.Constant) else None), *path)


def _in_subscript(subscript: ast.Subscript, node: ast.AST, path: tuple[_Step, ...]) -> _Found:
    index = subscript.slice
    if node is index:
        is_new = isinstance(subscript.ctx, ast.Store)
        yield Usage(Use.DATA if is_new else Use.LOOKUP, subscript, node)
    elif not path:
        yield Usage(Use.STEERS, subscript, node)  # some of its letters
    elif path[0].kind == "key" or not isinstance(subscript.ctx, ast.Load):
        yield Usage(Use.DATA, subscript, node)
    elif isinstance(index, ast.Slice):
        yield _Held(subscript, (_ANY_ITEM, *path[1:]))
    elif not isinstance(index, ast.Constant) or path[0].at in (None, index.value):
        yield _Held(subscript, path[1:])


def _use_in_comparison(comparison: ast.Compare, node: ast.AST, path: tuple[_Step, ...]) -> Use:
    """Only a test of equality holds for a translation too, and not one of order or of letters."""
    operator = comparison.ops[0]
    if isinstance(operator, ast.In | ast.NotIn):
        return Use.LOOKUP if path or node is comparison.left else Use.STEERS
    if isinstance(operator, ast.Is | ast.IsNot):
        is_about_none = getattr(comparison.comparators[0], "value", "") is None
        return Use.LABEL if is_about_none else Use.STEERS
    return Use.LOOKUP if isinstance(operator, ast.Eq | ast.NotEq) else Use.STEERS


def _parameter(
    definition: ast.AST, keyword: str, position: int | None, is_method: bool
) -> ast.arg | None:
    if not isinstance(definition, Function):
        return None
    given = definition.args
    if keyword:
        return next((p for p in (*given.args, *given.kwonlyargs) if p.arg == keyword), None)
    in_order = [*given.posonlyargs, *given.args][1 if is_method else 0 :]
    return in_order[position] if position is not None and position < len(in_order) else None


def _parameter_with_default(given: ast.arguments, default: ast.AST) -> ast.arg:
    in_order = reversed([*given.posonlyargs, *given.args])
    pairs = [
        *zip(in_order, reversed(given.defaults), strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ]
    return next(parameter for parameter, value in pairs if value is default)
