"""The literals that may not differ between the languages, since they are more than words."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from report.handout.frames import is_pandas
from report.prose.cells.translation.calls import Use
from report.prose.cells.translation.strings import Literal, Strings
from report.prose.cells.translation.uses import Usage
from report.support.errors import BuildError
from report.support.text import quoted, shortened

_SAME = "Write the same string in both, and give the words that are shown a string of their own."
_MOST_FAULTS = 20
_BRANCHES = (ast.If, ast.IfExp, ast.BoolOp, ast.Try, ast.Match, ast.Assert, ast.For, ast.While)


class Fault(NamedTuple):
    literal: Literal
    text: str  # goes on from "this string is that one there,"


def refuse(faults: Iterable[Fault]) -> None:
    """Stop the build if there are any faults, with each literal's first."""
    lines: dict[Literal, str] = {}
    for literal, text in faults:
        source, target = map(quoted, literal.wordings)
        if literal.other_place:
            opening = f"{literal.place}: the string {source} is {target} at {literal.other_place}"
            lines.setdefault(literal, f"{opening}, {text}")
    if lines:
        remedy = "Nothing was written. Make the two languages agree, or build one with --lang."
        in_order = sorted(lines, key=lambda literal: literal.place)[:_MOST_FAULTS]
        raise BuildError("\n".join([*dict.fromkeys(map(lines.__getitem__, in_order)), remedy]))


def faults_in_code(strings: Strings) -> Iterator[Fault]:
    """Yield the faults that need no cell to run."""
    lookups = _Lookups(strings)
    for literal in strings.all:
        if literal.pair.differs:
            yield from _faults_of(literal, strings)
        if strings.cells[literal.index].switch("eval"):
            yield from lookups.faults_of(literal)
    yield from _regrouped(strings)


def _faults_of(literal: Literal, strings: Strings) -> Iterator[Fault]:
    if not literal.keeps_fields:
        yield Fault(
            literal, "whose fields or formats differ. Translate only the words around them."
        )
    if not literal.keeps_numbers:
        yield Fault(literal, "whose numbers differ. Write the same numbers, in digits, in both.")
    is_included = strings.cells[literal.index].switch("include")
    if is_included and literal.is_withheld != literal.is_other_withheld:
        yield Fault(literal, "but only one of the two is withheld. Mark the same lines in both.")
    if usage := literal.steering:
        where = _described(usage, strings)
        yield Fault(literal, f"but it steers {where}, and the cell runs only once. {_SAME}")


def _described(usage: Usage, strings: Strings) -> str:
    return f"`{shortened(ast.unparse(usage.node))}` at {strings.place_of(usage.node)}"


class _Lookups:
    """A string that picks data out must be translated as that data is, where the code makes it."""

    def __init__(self, strings: Strings) -> None:
        self._strings = strings
        self._made = {each.wordings for each in strings.all if Use.DATA in each.uses}
        self._translations = {source: target for source, target in self._made if source != target}
        self._targets = set(self._translations.values())
        self._compared: dict[ast.AST, dict[ast.AST, set[tuple[str, str]]]] = defaultdict(dict)
        for literal in strings.all:
            for usage in literal.usages:
                if isinstance(usage.node, ast.Compare):
                    sides = self._compared[usage.node]
                    sides.setdefault(usage.operand, set()).add(literal.wordings)

    def faults_of(self, literal: Literal) -> Iterator[Fault]:
        for usage in literal.usages:
            if usage.use is Use.LOOKUP and not self._picks_the_same(literal, usage):
                yield Fault(
                    literal,
                    f"but in {_described(usage, self._strings)} the two would pick other data. "
                    "Write it as the data has it in each language. To translate a file's words, "
                    'rename them: `df.rename(columns={"puan": "Score"})`.',
                )
            elif usage.use is Use.EXPRESSION and not self._names_the_same(literal):
                where = _described(usage, self._strings)
                yield Fault(literal, f"but it steers {where}. Translate only its columns' names.")

    def _picks_the_same(self, literal: Literal, usage: Usage) -> bool:
        source, target = literal.wordings
        sides = self._compared.get(usage.node, {})
        others = {
            pair for side, pairs in sides.items() if side is not usage.operand for pair in pairs
        }
        if others:  # strings of the code on both sides
            return all((source == one) == (target == other) for one, other in others)
        if source == target:
            return source not in self._targets or (source, source) in self._made
        is_swapped = self._translations.get(target) == source
        return (
            (source, target) in self._made and (target, target) not in self._made and not is_swapped
        )

    def _names_the_same(self, literal: Literal) -> bool:
        source, target = literal.wordings
        names = sorted(filter(None, self._translations), key=len, reverse=True)
        if source == target or not names:
            return source == target
        name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
        expected = name.sub(lambda found: self._translations[found[0]], source)
        return expected.replace("`", "").split() == target.replace("`", "").split()


def _regrouped(strings: Strings) -> Iterator[Fault]:
    """Yield each value that equals another of its list in one language only."""
    first_of: dict[tuple[object, ...], Literal] = {}
    for literal in strings.all:
        holder = strings.scopes.parents[literal.pair.source]
        is_key = isinstance(holder, ast.Dict) and literal.pair.source in holder.keys
        if literal.is_label or not (is_key or isinstance(holder, ast.List | ast.Tuple | ast.Set)):
            continue
        for side, text in enumerate(literal.wordings if literal.is_plain else ()):
            first = first_of.setdefault((holder, side, text), literal)
            if first.wordings != literal.wordings:
                source, target = map(quoted, first.wordings)
                yield Fault(
                    literal,
                    f"but beside it {source} is {target}, so the data would fall into other "
                    "groups. Give each value one translation, and no two the same.",
                )


def faults_in_data(strings: Strings, index: int, names: Mapping[str, Any]) -> Iterator[Fault]:
    """Yield each string of a cell that has run whose translation is another value of its data."""
    differing = [literal for literal in strings.all if literal.pair.differs]
    translated = {literal.wordings[0] for literal in differing}
    keys = {
        literal.wordings: literal
        for literal in differing
        if literal.other_place
        and not literal.is_label
        and literal.wordings[1] not in translated
        and any(strings.scopes.cells[usage.node] == index for usage in literal.usages)
    }
    if not keys:
        return
    tree = strings.trees[index].tree
    for name in sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}):
        for values in _value_sets(names.get(name)):
            for (source, target), literal in keys.items():
                if source in values and target in values:
                    yield Fault(
                        literal, f"but `{name}` holds both, so they are other data. {_SAME}"
                    )


def _value_sets(data: Any) -> Iterator[set[str]]:
    """Yield the texts of a collection, or those of each column and axis of a table."""
    columns: list[Any] = []
    if is_pandas(data, "DataFrame"):
        columns = [data.columns, data.index, *(column for _, column in data.items())]
    elif is_pandas(data, "Series"):
        columns = [data.index, data]
    elif isinstance(data, list | tuple | set | dict) or type(data).__name__ == "ndarray":
        columns = [data.ravel() if hasattr(data, "ravel") else data]
    for column in columns:
        if getattr(getattr(column, "dtype", None), "kind", "O") in "OUT":
            values = column.tolist() if hasattr(column, "tolist") else column  # which is faster
            yield {value for value in values if isinstance(value, str)}


def unshown(strings: Strings) -> Iterator[Fault]:
    """Yield the literals that differ and are shown nowhere, once all cells have run."""
    shown = {literal.wordings for literal in strings.all if literal.is_shown}
    shown_as_data = {each.wordings for each in strings.all if each.is_shown and not each.is_label}
    for literal in strings.all:
        if not literal.pair.differs or _is_excused(literal, strings):
            continue
        if literal.wordings not in (shown_as_data if Use.HANDED in literal.uses else shown):
            yield Fault(
                literal,
                "but no figure, table or text shows it. A cell runs once, and its strings may "
                "differ only to translate what is shown. Write the same string in both.",
            )


def _is_excused(literal: Literal, strings: Strings) -> bool:
    """Return whether a literal need not be in any output, as it had no effect on one."""
    cell = strings.cells[literal.index]
    is_echoed = cell.switch("include") and cell.switch("echo")
    if Use.EXPRESSION in literal.uses:  # the names in it are judged where they are made
        return True
    # The cell that showed it may have changed since, and the translator has yet to follow.
    is_for_later = Use.DATA in literal.uses or any(
        strings.scopes.cells[usage.node] != literal.index for usage in literal.usages
    )
    if is_for_later and any(map(strings.shows_source, range(literal.index, len(strings.cells)))):
        return True
    if literal.is_reached:
        return is_echoed and literal.is_label and not cell.switch("output")
    around = strings.scopes.ancestors(literal.pair.source)
    is_in_branch = cell.switch("eval") and any(isinstance(node, _BRANCHES) for node in around)
    return is_echoed or is_in_branch
