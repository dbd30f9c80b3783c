"""Translates what the running cells show, for the page whose cells have other strings."""

import ast
from collections.abc import Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from report.handout.cells import CodeCell
from report.handout.cells.bundles import PRINTED, Bundle
from report.prose.cells.translation import faults
from report.prose.cells.translation.calls import Use
from report.prose.cells.translation.glossary import Entry, Glossary
from report.prose.cells.translation.recorder import Recorder
from report.prose.cells.translation.rewriting import RECORDER, rewritten
from report.prose.cells.translation.shown import Wording
from report.prose.cells.translation.strings import Literal, Strings
from report.prose.page import Page


def translator_for(
    cells: Sequence[CodeCell], page: Page, own: Sequence[CodeCell]
) -> "Translator | None":
    """Return the translator of a page, or None if its strings are those of the cells that run."""
    strings = Strings(cells, own, page.withholds_solutions)
    if not page.earlier_cells and not any(literal.pair.differs for literal in strings.all):
        return None
    strings.follow()
    strings.lend(page.earlier_cells)
    if not any(literal.pair.differs for literal in strings.all):
        return None
    faults.refuse(faults.faults_in_code(strings))
    return Translator(page, strings)


class Translator:
    """Follows the cells as they run, and translates what they show for one page."""

    def __init__(self, page: Page, strings: Strings) -> None:
        self.page, self.literals, self._strings = page, strings.all, strings
        self._glossary, self._index = Glossary(), 0
        self.wording = Wording(self._glossary, 0)
        sources = {literal.wordings[0] for literal in strings.all if literal.pair.differs}
        recorded = [literal for literal in strings.all if _is_recorded(literal, sources)]
        self._numbers: dict[ast.AST, int] = {
            literal.pair.source: number for number, literal in enumerate(recorded)
        }
        self._recorder = Recorder(self._glossary, recorded)

    def begin_cell(self, index: int, *, is_withheld: bool) -> None:
        """Get ready for a cell. Its literals are known at once, as other processes may run them."""
        self._index, self._glossary.is_withheld = index, is_withheld
        self.wording = Wording(self._glossary, index)
        self._recorder.printed.clear()
        for literal in self._strings.by_cell[index]:
            if literal.pair.differs:
                self._announce(literal)

    def rewritten(self, tree: ast.AST, names: dict[str, Any]) -> ast.AST:
        """Return the cell's tree as it is to run, with `names` as its global names."""
        names[RECORDER] = self._recorder
        studied = self._strings.trees[self._index].tree
        return rewritten(tree, studied, self._numbers, self._strings.flows.operations)

    def bundle(self, bundle: Bundle) -> Bundle:
        printed = []
        if PRINTED in bundle.data:
            printed, self._recorder.printed = self._recorder.printed, []
        return self.wording.bundle(bundle, printed)

    def end_cell(self, names: Mapping[str, Any]) -> None:
        self._glossary.is_withheld = False
        if self._strings.shows_source(self._index):
            self._recorder.faults.clear()
        in_data = faults.faults_in_data(self._strings, self._index, names)
        faults.refuse(chain(sorted(self._recorder.faults, key=attrgetter("text")), in_data))

    def require_all_shown(self) -> None:
        faults.refuse(faults.unshown(self._strings))

    def _announce(self, literal: Literal) -> None:
        source, target = literal.wordings
        pairs = [(source, target)] if literal.is_plain else []
        if Use.DOCSTRING in literal.uses and source.count("\n") == target.count("\n"):
            lines = (map(str.strip, text.split("\n")) for text in (source, target))
            pairs += zip(*lines, strict=True)  # since `help` indents them anew
        for text, other in pairs:
            self._glossary.add_by_letters(text, Entry(other, frozenset([literal])))
        if Use.FILLED in literal.uses or not literal.is_plain:
            self._glossary.add_pattern(literal)


def _is_recorded(literal: Literal, sources: set[str]) -> bool:
    """Return whether a literal differs, or is left as it is though another like it differs."""
    if literal.pair.differs:
        return True
    is_kept = literal.other_place and literal.is_plain and Use.LOOKUP not in literal.uses
    return bool(is_kept) and literal.wordings[0] in sources
