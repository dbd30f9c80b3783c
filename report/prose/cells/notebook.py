"""A handout's cells: run once for both languages, and shown in each."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from report.handout.cells import CodeCell
from report.handout.cells.bundles import FIGURE, PRINTED, Bundle
from report.handout.cells.kernel import Kernel, started_kernel
from report.handout.cells.languages import PYTHON
from report.language.formats import Language
from report.prose.cells.blocks import cell_blocks
from report.prose.cells.mime import as_on_terminal, bundle_outputs
from report.prose.cells.missing import missing_exhibits, missing_outputs, stand_ins
from report.prose.cells.notices import Notice, Notices
from report.prose.cells.outputs import Gap, Markdown, Output, Text
from report.prose.cells.stored import stored_numbers, stored_outputs
from report.prose.cells.withheld_lines import withheld_statements, without_statements
from report.prose.jinja.names import Names
from report.prose.page import Page
from report.prose.read.solution_lines import students_code
from report.support.errors import InputError

if TYPE_CHECKING:
    from report.prose.cells.translation.translator import Translator

_ByLanguage = dict[str, list[Output]]


class Notebook:
    """Runs the cells one at a time, and keeps what the latest one showed."""

    def __init__(
        self,
        cells: Sequence[CodeCell],
        pages: Sequence[Page],
        own_cells: Sequence[Sequence[CodeCell]],
        names: Names,
    ) -> None:
        """`cells` are those that run. `own_cells` has a list for each page, to show for them."""
        self._pages, self._cells, self._names = pages, cells, names
        self._own = {page.language.code: own for page, own in zip(pages, own_cells, strict=True)}
        self._shown: list[_ByLanguage] = []
        # Solutions count apart, so that no id in the students' page tells what they hold.
        self._displays = Counter[str]()
        self._numbers = _numbers_of(cells)
        self._withheld = withheld_statements(cells) if pages[0].withholds_solutions else set()
        self._runs = _runs(pages, cells)
        self._translator = _translator(cells, pages, own_cells, names) if self._runs else None
        self._shows_all_code = all(_is_code_shown(cell) for own in own_cells for cell in own)
        self._notices = Notices()
        for page in pages if cells or pages[0].source.notebook else ():
            page.edition.executed = self._runs
        self._values = _Values(pages[0].folder.names, names.values)
        names.waiting = list(cells)
        if cells:
            names.values = self._values

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Keep a kernel running, if there are cells for it."""
        if self._cells and self._runs:
            with self._kernel_running():
                yield
        else:
            yield
        self._notices.warn(self._pages[0])

    @contextlib.contextmanager
    def _kernel_running(self) -> Iterator[None]:
        page = self._pages[0]
        _require_python(self._cells[0])
        with started_kernel(self._values.given, page.folder.path, _cell_style) as kernel:
            self._values.kernel = kernel
            if self._translator:
                kernel.rewrite_cells(self._translator.rewritten)
            yield
            if culprit := kernel.leftovers.culprit():
                raise page.mistake(
                    culprit.place,
                    "this cell starts a thread or a process that is still running after the last "
                    "cell. Wait for it with join(), or start it with daemon=True.",
                )
        if self._translator:
            self._translator.require_all_shown()

    def run_next(self) -> None:
        index = len(self._cells) - len(self._names.waiting)
        page, cell, kernel = self._pages[0], self._names.waiting.pop(0), self._values.kernel
        self._shown = []
        if cell.language != PYTHON:
            self._pass_over(index, cell)
        elif kernel and cell.switch("eval"):
            self._run(kernel, index, cell)
        elif not kernel:
            if cell.switch("eval"):
                self._names.not_run.append(cell)
            self._shown = [{each.language.code: self._not_run(each, index) for each in self._pages}]
            self._note_other_numbers(cell)
        if any(isinstance(output, Gap) for output in self._outputs(page)):
            self._notices.note(Notice.NEEDS_NOTEBOOK, cell.place)

    def _pass_over(self, index: int, cell: CodeCell) -> None:
        """Keep what stands for the output of a cell in another language."""
        if cell.switch("eval"):
            self._shown = [{code: stand_ins(own[index]) for code, own in self._own.items()}]
        if any(not isinstance(output, Gap) for output in self._outputs(self._pages[0])):
            self._notices.note(Notice.OTHER_LANGUAGE, cell.place)

    def _not_run(self, page: Page, index: int) -> list[Output]:
        """Return a cell's stored output, or the gaps that stand for it."""
        own, source = self._own[page.language.code][index], self._cells[index]
        if not own.stored:
            return missing_outputs(own) if own.switch("eval") else []
        if not (page.alignment and source.stored and source.stored.outputs) or own is source:
            return self._stored(page, own)
        # A translation begins as a copy, whose output grows old when its source is run again.
        current = self._stored(page, replace(own, origin=source))
        if own.code == source.code:
            return current
        translated = self._stored(page, own)
        if stored_numbers(translated) == stored_numbers(current):
            return translated
        self._notices.note(Notice.OUT_OF_STEP, own.place)
        return current

    def _note_other_numbers(self, cell: CodeCell) -> None:
        """Note two languages whose stored numbers differ, where neither is known as the source."""
        shown = self._shown[0].values()
        if len(set(map(stored_numbers, shown))) > 1:
            self._notices.note(Notice.TWO_RUNS if all(shown) else Notice.ONE_RUN, cell.place)

    def _stored(self, page: Page, cell: CodeCell) -> list[Output]:
        convert = partial(_converted, cell, page.language_at(cell.place), "")
        warn = partial(page.warn, cell.place)
        with page.running(cell.place):
            outputs = stored_outputs(cell, convert, warn, shows_tracebacks=self._shows_all_code)
        if cell.switch("eval") and (gaps := missing_exhibits(cell, outputs)):
            self._notices.note(Notice.NOTHING_STORED, cell.place)
            return outputs + gaps
        return outputs

    def _run(self, kernel: Kernel, index: int, cell: CodeCell) -> None:
        page, cell = self._pages[0], replace(cell, is_in_solution=_is_solution(cell))
        if self._translator:
            self._translator.begin_cell(index, is_withheld=cell.is_in_solution)
        with page.running(cell.place):
            outcome = kernel.run(cell, partial(self._in_each_language, index, cell))
        if self._translator:
            self._translator.end_cell(kernel.names)
        self._shown = outcome.shown
        for warning in dict.fromkeys(outcome.warnings):
            page.warn(warning.place, warning.text)

    def blocks(self, page: Page, index: int, caller: Callable[[], str]) -> Markup:
        """Return the latest cell as prose. `caller` renders its captions."""
        cell = self._own[page.language.code][index]
        if not cell.switch("include"):
            return Markup()
        page.uses.append((f"cell {index + 1}", cell.place))
        outputs = self._outputs(page)
        if not _is_solution(cell):
            outputs = [without_statements(output, self._withheld) for output in outputs]
        return cell_blocks(page, cell, self._numbers[index], outputs, str(caller()))

    def _outputs(self, page: Page) -> list[Output]:
        return [output for shown in self._shown for output in shown[page.language.code]]

    def _in_each_language(self, index: int, cell: CodeCell, bundle: Bundle) -> _ByLanguage:
        series = _series(cell)
        self._displays[series] += 1
        outputs: _ByLanguage = {}
        for page in self._pages:
            code, own = page.language.code, self._own[page.language.code][index]
            salt = f"{code}-cell-{series}{self._displays[series]}"
            convert = partial(_converted, cell, page.language_at(own.place), salt)
            if self._translator and self._translator.page is page:
                is_source = own.place == cell.place
                outputs[code] = _translated(self._translator, bundle, convert, is_source=is_source)
            else:
                outputs[code] = convert(bundle)
        return outputs


def _runs(pages: Sequence[Page], cells: Sequence[CodeCell]) -> bool:
    """Whether the cells run. They do so once for both languages, so both must ask for it."""
    first, *others = (page.folder.runs_cells(page.source) for page in pages)
    if cells and not all(first == other for other in others):
        raise InputError(
            f"{pages[0].edition.file}: only one language has `execute: {{enabled: true}}`, but "
            "cells run once for both. Give it to both, or to neither."
        )
    return first


def _require_python(cell: CodeCell) -> None:
    if cell.stored and cell.stored.language != "python":
        raise InputError(
            f"{cell.place}: this notebook's language is {cell.stored.language}, and only Python "
            "runs. Build it with --no-execute, which shows its stored output."
        )


def _is_code_shown(cell: CodeCell) -> bool:
    return cell.switch("include") and cell.switch("echo") and not _is_solution(cell)


def _translator(
    cells: Sequence[CodeCell],
    pages: Sequence[Page],
    own_cells: Sequence[Sequence[CodeCell]],
    names: Names,
) -> "Translator | None":
    """Return the translator of the page whose strings differ, and let that page's prose use it."""
    for page, own in zip(pages, own_cells, strict=True):
        if cells and (page.earlier_cells or [c.code for c in own] != [c.code for c in cells]):
            from report.prose.cells.translation.in_prose import ProseRewording
            from report.prose.cells.translation.translator import translator_for

            if translator := translator_for(cells, page, own):
                names.rewordings[page.language.code] = ProseRewording(translator)
                return translator
    return None


def _converted(cell: CodeCell, language: Language, salt: str, bundle: Bundle) -> list[Output]:
    if PRINTED in bundle.data and cell.text("output") == "asis":
        return [Markdown(as_on_terminal(bundle.data[PRINTED]))]
    all_rows = cell.text("label").startswith("tbl-") or any(
        cell.texts(option) for option in ("tbl-cap", "tbl-subcap")
    )
    return bundle_outputs(bundle, language, salt, all_rows=all_rows)


def _translated(
    translator: "Translator",
    bundle: Bundle,
    convert: Callable[[Bundle], list[Output]],
    *,
    is_source: bool,
) -> list[Output]:
    """Return a bundle's outputs in translation.

    A cell that `is_source` keeps its words, which still count as shown.
    """
    if FIGURE in bundle.data:
        from report.render.reworded import reworded, texts_of

        translator.wording.trace(text.get_text() for text in texts_of(bundle.data[FIGURE]))
        with reworded(bundle.data[FIGURE], translator.wording.label):
            outputs = [] if is_source else convert(bundle)
        return outputs or convert(bundle)
    other = translator.bundle(bundle)
    outputs = convert(bundle if is_source else other)
    if len(outputs) == 1 and isinstance(outputs[0], Text):
        sources = [each.text for each in convert(bundle) if isinstance(each, Text)]
        return [replace(outputs[0], source="".join(sources))]
    return outputs


def _is_solution(cell: CodeCell) -> bool:
    """Whether what a cell shows is withheld with the solutions."""
    return cell.is_in_solution or bool(students_code(cell.code).withheld)


def _series(cell: CodeCell) -> str:
    return "s" if cell.is_in_solution else ""


def _numbers_of(cells: Sequence[CodeCell]) -> list[str]:
    counts, numbers = Counter[str](), []
    for series in map(_series, cells):
        counts[series] += 1
        numbers.append(f"{series}{counts[series]}")
    return numbers


class _Values(Mapping[str, Any]):
    """What the prose can read: the handout's values, and the names that cells have set.

    It looks into the kernel each time, since a copy after each cell would take quadratic time.
    """

    def __init__(self, code_names: Mapping[str, Any], values: Mapping[str, Any]) -> None:
        self.given = {**code_names, **values}
        self.kernel: Kernel | None = None
        self._values = values

    def __getitem__(self, name: str) -> Any:
        if not self.kernel:
            return self._values[name]
        if not self.kernel.is_authors(name):
            raise KeyError(name)
        value = self.kernel.names[name]
        # The other names of `handout.py` are for the cells alone.
        if name not in self._values and name in self.given and self.given[name] is value:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        names = self.kernel.names if self.kernel else self._values
        return iter([name for name in list(names) if name in self])

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _cell_style() -> contextlib.AbstractContextManager[None]:
    from report.render.figures import styled

    # As in a notebook: labels may hold formulas, and the layout is the cell's to set.
    return styled(
        {"text.parse_math": True, "figure.constrained_layout.use": False, "text.language": "en"}
    )
