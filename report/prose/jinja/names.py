"""The names that the prose reads. Cells change them as it goes, so each is looked up when used."""

import ast
import contextlib
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from numbers import Number
from typing import Any, NamedTuple

from jinja2 import Environment, nodes
from jinja2.visitor import NodeTransformer

from report.handout.cells import CodeCell
from report.handout.cells.effects import names_mentioned, names_set
from report.handout.frames import is_pandas
from report.handout.values import plain_data
from report.language.formats import LANGUAGES
from report.language.suffixes import SUFFIXES
from report.prose.jinja import python
from report.prose.jinja.environment import filtered
from report.prose.jinja.filters import FORMATS
from report.prose.jinja.paths import path_of, paths_in
from report.prose.jinja.rewording import Rewording
from report.support.places import Place
from report.support.text import quoted

_LANGUAGE_KEY = re.compile(rf"\.({'|'.join(LANGUAGES)})$")
# A cell's name for more entries than this is data, not a result.
_MOST_ENTRIES = 1000


class Shown(NamedTuple):
    """A value on its way into a slot, printed as it is or through a format."""

    value: Any
    path: str


class _Unread(NamedTuple):
    """Stands for a name that the prose does not set itself."""

    name: str


class Names:
    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values: Mapping[str, Any] = dict(values)  # what the prose can see at this point
        self.waiting: list[CodeCell] = []  # the cells that have yet to run
        self.not_run: list[CodeCell] = []  # those above this point that would have
        self.rewordings: dict[str, Rewording] = {}  # by language, where cells translate strings
        self._read: dict[str, Any] = {}

    def reader(self, environment: Environment) -> Callable[[Any], Any]:
        def current(value: Any) -> Any:
            if not isinstance(value, _Unread):
                return value
            self._require_cells_run(value.name)
            if value.name in self.values:
                self._read[value.name] = self.values[value.name]
                return self.values[value.name]
            return environment.globals.get(value.name, environment.undefined(name=value.name))

        return current

    def _require_cells_run(self, name: str) -> None:
        """Stop at a name that a cell which was not run would have set, or might have changed."""
        is_mutable = not isinstance(self.values.get(name), str | Number | None)
        for cell in reversed(self.not_run):
            if name in (names_mentioned if is_mutable else names_set)(cell.code):
                raise ValueError(
                    f"{quoted(name)} comes from the cell at {cell.place}, which was not run. "
                    + _how_to_run(cell)
                )

    def advice(self, name: str) -> str:
        """Return a sentence that names the later cell in which an unknown name is set, if any."""
        for cell in self.waiting:
            with contextlib.suppress(SyntaxError):
                tree = ast.walk(ast.parse(cell.python()))
                if any(name in (getattr(n, "id", None), getattr(n, "name", None)) for n in tree):
                    line = cell.place.seen_from(Place(str(cell.place.file), 1))
                    return f" It comes from a later cell, on {line}. Move that cell up."
        if self.not_run and name not in self.values:
            return " It may come from a cell, and none was run. " + _how_to_run(self.not_run[0])
        return ""

    def described(self, paths: Iterable[tuple[str, int]]) -> Iterator[tuple[str, int]]:
        """Paths into the values, less what may rightly differ: loop variables and language keys."""
        for path, line in paths:
            if re.split(r"[.\[]", path)[0] in self.values:
                yield "the value " + _LANGUAGE_KEY.sub("", re.sub(r"\[.*\]", "[…]", path)), line

    def results(self) -> dict[str, Any]:
        """Those that the prose read, and `scores`, as far as they are plain data."""
        return plain_values({k: v for k, v in self.values.items() if k == "scores"} | self._read)


def _how_to_run(cell: CodeCell) -> str:
    if cell.stored:
        return "Pass --execute, or put `execute: {enabled: true}` in the front matter."
    return "Leave out --no-execute."


def plain_values(values: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are results: not functions, modules or whole data sets."""
    found = {}
    for name, value in values.items():
        with contextlib.suppress(ValueError, TypeError, RecursionError):
            size = getattr(value, "size", len(value) if isinstance(value, Collection) else 1)
            if size <= _MOST_ENTRIES and not is_pandas(value, "DataFrame") and name != "variant":
                found[name] = plain_data(value, name)
    return found


class Rewritten(NamedTuple):
    paths: list[tuple[str, int]]  # of the values that the template reads, with their lines
    context: dict[str, Any]  # to render it with


def rewrite_names(tree: nodes.Template) -> Rewritten:
    """Make `tree` look each name up when it is used."""
    names = list(tree.find_all(nodes.Name))
    own = {name.name for name in names if name.ctx != "load"}
    paths = [found for found in paths_in(tree) if re.split(r"[.\[]", found[0])[0] not in own]
    _LateNames(own).visit(tree)
    return Rewritten(paths, {name.name: _Unread(name.name) for name in names})


class _LateNames(NodeTransformer):
    def __init__(self, own: set[str]) -> None:
        self._own = own

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        if isinstance(node, nodes.Output):
            node.nodes = list(map(self._shown, node.nodes))
        elif isinstance(node, nodes.Call) and path_of(node.node) == "_formula":
            node.args = list(map(self._shown, node.args))
        elif isinstance(node, nodes.Filter) and node.name == "safe":
            node.args = [nodes.Const(node.lineno)]
        elif isinstance(node, nodes.FilterBlock):
            node.filter = filtered(node.filter, "_held")
        self.generic_visit(node)
        if isinstance(node, nodes.Name) and node.ctx == "load":
            return filtered(node, "_current")
        if isinstance(node, nodes.Getattr | nodes.Getitem) and isinstance(node.node, nodes.Call):
            node.node = filtered(node.node, "_seen")
        elif isinstance(node, nodes.BinExpr) and not isinstance(
            node, nodes.And | nodes.Or | nodes.Add
        ):
            node.left, node.right = filtered(node.left, "_seen"), filtered(node.right, "_seen")
        return node

    def _shown(self, node: nodes.Expr) -> nodes.Expr:
        if isinstance(node, nodes.Filter) and node.name == "round":
            node = filtered(node, "_all_digits")
        inner: nodes.Expr | None = node
        while isinstance(inner, nodes.Filter) and inner.name in (*FORMATS, *SUFFIXES):
            inner = inner.node
        path = inner and path_of(inner)
        if isinstance(inner, nodes.Call) and path_of(inner.node) == python.CALL:
            path = inner.args[1].as_const()
        is_fixed = path and "[" not in path and path.partition(".")[0] not in self._own
        return filtered(node, "_shown", path) if is_fixed else node
