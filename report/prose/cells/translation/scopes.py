"""Where the cells read a name that they have set, judged from their code alone."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

Function = ast.FunctionDef | ast.AsyncFunctionDef
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_Scope = ast.AST | None  # None is all the cells' top level


class Scopes:
    """The trees of the cells, in their order, with each node's parent and each name's readers."""

    def __init__(self, trees: Sequence[ast.Module]) -> None:
        self.parents: dict[ast.AST, ast.AST] = {}
        self.cells: dict[ast.AST, int] = {}  # the number of each node's tree
        self.definitions: dict[str, list[ast.AST]] = defaultdict(list)  # functions and classes
        for number, tree in enumerate(trees):
            for node in ast.walk(tree):
                self.cells[node] = number
                self.parents |= dict.fromkeys(ast.iter_child_nodes(node), node)
                if isinstance(node, Function | ast.ClassDef):
                    self.definitions[node.name].append(node)
        self._readers: dict[ast.AST, list[ast.Name]] = defaultdict(list)
        self._find_readers()

    def readers(self, binding: ast.AST) -> list[ast.Name]:
        """Return the places that may read what a target, a parameter or a `def` has set."""
        return self._readers.get(binding, [])

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def _find_readers(self) -> None:
        bindings: dict[tuple[_Scope, str], list[ast.AST]] = defaultdict(list)
        for node in self.cells:
            if name := _bound_name(node):
                bindings[next(self._scopes(node)), name].append(node)
        for found in bindings.values():
            found.sort(key=self._moment, reverse=True)
        for node in self.cells:
            if isinstance(node, ast.Name) and self._is_read(node):
                scopes = list(self._scopes(node))
                depth = next((n for n, s in enumerate(scopes) if (s, node.id) in bindings), -1)
                # A function may be called at any time, so any binding outside it may hold.
                is_late = any(isinstance(s, Function | ast.Lambda) for s in scopes[:depth])
                is_own = isinstance(scopes[depth], _Comprehension)
                found = bindings.get((scopes[depth], node.id), [])
                for binding in found if is_late or is_own else self._in_force(found, node):
                    self._readers[binding].append(node)

    def _is_read(self, name: ast.Name) -> bool:
        return isinstance(name.ctx, ast.Load) or isinstance(self.parents[name], ast.AugAssign)

    def _in_force(self, bindings: list[ast.AST], reader: ast.Name) -> Iterator[ast.AST]:
        """Yield the bindings above a reader, latest first, as far as one that is sure to run."""
        around = set(self.ancestors(reader))
        for binding in bindings:
            if self._moment(binding) <= (self.cells[reader], reader.lineno, reader.col_offset):
                yield binding
                block = self._statement(binding)
                if not isinstance(block, ast.For):
                    block = self.parents[block]
                if isinstance(block, ast.Module) or block in around:
                    return

    def _moment(self, binding: ast.AST) -> tuple[int, int, int]:
        """Return where a binding takes effect. An assignment does so after its value is read."""
        statement = self._statement(binding)
        is_assignment = isinstance(statement, ast.Assign | ast.AugAssign | ast.AnnAssign)
        ending: Any = statement if is_assignment else binding
        return self.cells[binding], ending.end_lineno, ending.end_col_offset

    def _statement(self, node: ast.AST) -> ast.AST:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def _scopes(self, node: ast.AST) -> Iterator[_Scope]:
        """Yield the scopes in which a node's name is looked for, the innermost first."""
        for ancestor in self.ancestors(node):
            if isinstance(ancestor, Function | ast.Lambda | _Comprehension):
                yield ancestor
        yield None


def _bound_name(node: ast.AST) -> str:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return node.id
    if isinstance(node, ast.arg):
        return node.arg
    return node.name if isinstance(node, Function) else ""
