"""The strings of the cells that run, each with its translation and what the code does with it."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from report.handout.cells import CodeCell
from report.prose.cells.translation.calls import Use
from report.prose.cells.translation.literals import (
    Code,
    Mismatch,
    Pair,
    Wordings,
    paired,
    parsed,
    parts_of,
)
from report.prose.cells.translation.scopes import Scopes
from report.prose.cells.translation.templates import (
    Field,
    Template,
    braces_template,
    fields_in,
    percent_template,
    same_numbers,
    words_in,
)
from report.prose.cells.translation.uses import Flows, Usage
from report.prose.read.solution_lines import students_code
from report.support.places import Place

_Parts = tuple[str | int, ...]
_ONLY_SHOWING = {Use.PRINTED, Use.LABEL, Use.MESSAGE, Use.BRACES, Use.PERCENT, Use.FILLED}


@dataclass(eq=False)
class Literal:
    """A string in a cell that runs."""

    pair: Pair
    index: int  # of its cell
    place: Place
    other_place: Place | None  # None if its translation is taken from another cell
    is_withheld: bool
    is_other_withheld: bool
    usages: list[Usage] = field(default_factory=list)
    is_reached: bool = False
    is_shown: bool = False
    is_traced: bool = False  # whether a figure has been seen to hold that very string

    @cached_property
    def wordings(self) -> tuple[str, str]:
        return self.pair.wordings

    @cached_property
    def uses(self) -> set[Use]:
        return {usage.use for usage in self.usages}

    @cached_property
    def is_label(self) -> bool:
        """Whether it is only shown. It then says nothing of data that happens to read the same."""
        return bool(self.uses) and self.uses <= _ONLY_SHOWING

    @cached_property
    def is_plain(self) -> bool:
        """Whether it has no fields as an f-string has."""
        return all(isinstance(part, str) for part in self.pair.parts)

    @cached_property
    def templates(self) -> tuple[Template, Template]:
        """The words and fields of the source, and those of the translation."""
        source, target = self.wordings
        if not self.is_plain:
            return _template(parts_of(self.pair.source)), _template(self.pair.parts)
        is_filled = Use.FILLED in self.uses
        if Use.BRACES in self.uses or (is_filled and fields_in(braces_template(source))):
            return braces_template(source), braces_template(target)
        if Use.PERCENT in self.uses or is_filled:
            return percent_template(source), percent_template(target)
        return [source], [target]

    @property
    def steering(self) -> Usage | None:
        """A use in which another string would give another result, if it has one."""
        # Words that are shown anyway give no sign of what an unknown function does with them.
        is_shown_anyway = self.uses & {Use.PRINTED, Use.LISTED, Use.LABEL}
        steering = (Use.STEERS, Use.HANDED) if is_shown_anyway else (Use.STEERS,)
        return next((usage for usage in self.usages if usage.use in steering), None)

    @property
    def keeps_fields(self) -> bool:
        return fields_in(self.templates[0]) == fields_in(self.templates[1])

    @property
    def keeps_numbers(self) -> bool:
        return same_numbers(*map(words_in, self.templates))


def _template(parts: _Parts) -> Template:
    return [part if isinstance(part, str) else Field(str(part)) for part in parts]


class Strings:
    """The literals of the running cells, paired with those of one page's own cells."""

    def __init__(self, cells: Sequence[CodeCell], own: Sequence[CodeCell], withholds: bool) -> None:
        self.cells, self._own, self._withholds = cells, own, withholds
        self.trees = [parsed(cell.code) or Code(ast.Module([], []), "") for cell in cells]
        known: Wordings = set()
        self.by_cell = [list(self._literals(index, known)) for index in range(len(cells))]
        self.all = [literal for literals in self.by_cell for literal in literals]

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes([code.tree for code in self.trees])

    @cached_property
    def flows(self) -> Flows:
        return Flows(self.scopes)

    def follow(self) -> None:
        """Find each literal's uses."""
        for literal in self.all:
            usages = self.flows.usages(literal.pair.source)
            literal.usages = [usage for usage in usages if not self._is_harmless(usage)]

    def shows_source(self, index: int) -> bool:
        """Return whether the page shows a cell and its output in the source's language."""
        return self._own[index].place == self.cells[index].place

    def _is_harmless(self, usage: Usage) -> bool:
        """Return whether a use computes with a string where the reader sees it untranslated."""
        is_computing = usage.use in (Use.STEERS, Use.HANDED)
        return is_computing and self.shows_source(self.scopes.cells[usage.node])

    def lend(self, earlier: Sequence[tuple[str, str]]) -> None:
        """Give each cell that has no translation of its own those of the others, or an earlier one.

        That is a cell with only a label, or one that the page shows in the source's language.
        """
        lent = [e for e in self.all if e.other_place and e.pair.differs and not e.is_withheld]
        of_data = {
            parts_of(each.pair.source): each.pair.parts for each in lent if not each.is_label
        }
        of_labels = {parts_of(each.pair.source): each.pair.parts for each in lent if each.is_label}
        lacking = [each for each in self.by_cell if each and not each[0].other_place]
        present = [{literal.pair.parts for literal in literals} for literals in lacking]
        inherited: list[dict[_Parts, _Parts]] = [{} for _ in lacking]
        # An earlier cell may have been a solution, so it lends only to the one most like it.
        for glossary in _glossaries(earlier) if lacking else ():
            likeness = [_likeness(parts, glossary) for parts in present]
            inherited[likeness.index(max(likeness))] |= glossary
        for literals, likest in zip(lacking, inherited, strict=True):
            for number, literal in enumerate(literals):
                parts = literal.pair.parts
                other = of_data.get(parts) or likest.get(parts) or of_labels.get(parts, parts)
                trial = replace(literal, pair=replace(literal.pair, parts=other))
                if trial.keeps_fields and trial.keeps_numbers and not trial.steering:
                    literals[number] = trial
        self.all = [literal for literals in self.by_cell for literal in literals]

    def place_of(self, node: ast.AST) -> Place:
        cell = self.cells[self.scopes.cells[node]]
        return (cell.origin or cell).place.below(getattr(node, "lineno", 0))

    def _literals(self, index: int, known: Wordings) -> Iterator[Literal]:
        cell, own, code = self.cells[index], self._own[index], self.trees[index]
        is_own = not self.shows_source(index) and not own.origin and not cell.origin
        other = parsed(own.code) if is_own else None
        withheld, other_withheld = set[int](), set[int]()
        if self._withholds:
            withheld, other_withheld = _withheld_rows(cell), _withheld_rows(own)
        for pair in paired(code, other or code, known):
            row, other_row = pair.source.lineno, pair.target.lineno
            yield Literal(
                pair,
                index,
                (cell.origin or cell).place.below(row),
                own.place.below(other_row) if other else None,
                is_withheld=row in withheld,
                is_other_withheld=other_row in other_withheld,
            )


def _likeness(present: set[_Parts], earlier: dict[_Parts, _Parts]) -> float:
    return len(earlier.keys() & present) / max(len(earlier.keys() | present), 1)


def _glossaries(earlier: Sequence[tuple[str, str]]) -> Iterator[dict[_Parts, _Parts]]:
    """Yield the strings of each earlier cell with their translations, less its solution lines."""
    for code, other_code in earlier:
        one, other = parsed(code), parsed(other_code)
        try:
            pairs = paired(one, other, set()) if one and other else []
        except Mismatch:
            continue
        withheld = _marked_rows(other_code)
        yield {parts_of(p.source): p.parts for p in pairs if p.target.lineno not in withheld}


def _withheld_rows(cell: CodeCell) -> set[int]:
    if cell.is_in_solution:
        return set(range(cell.code.count("\n") + 2))
    return _marked_rows(cell.code)


def _marked_rows(code: str) -> set[int]:
    """Return the rows, from 1, of the lines that the students' code lacks."""
    students = students_code(code)
    if not students.withheld:
        return set()
    kept = set(students.text.split("\n"))
    return {row for row, line in enumerate(code.split("\n"), 1) if line not in kept}
