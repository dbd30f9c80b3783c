"""Python cells in the prose: run once for both languages, and shown in each."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from markupsafe import Markup

from report.handout.cells import CodeCell, Kernel, Stream
from report.handout.frames import frame_table, is_pandas
from report.handout.model import Table
from report.language.formats import Language
from report.prose.jinja.names import Names
from report.prose.page import Page
from report.prose.slots import ALT_MARK, Exhibit, Formula
from report.prose.syntax.exhibits import exhibit_block
from report.render.code import code_html
from report.render.edition import Drawing
from report.support.errors import BuildError
from report.support.text import quoted

IN_SOLUTION = "in a solution"  # kept among a cell's options, though no author can set it

# A notebook shows only the ends of a longer DataFrame, and so its author expects.
_MOST_ROWS, _END_ROWS = 60, 5
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[^\n\r]*\r(?!\n)")
_ADDRESS = re.compile(r" at 0x[0-9A-Fa-f]+")

Output = str | Table | Drawing | Formula


def with_code(
    page: Page, cells: Sequence[CodeCell], others: Callable[[], list[CodeCell]]
) -> list[CodeCell]:
    """A cell that has only its label takes its code from the other language's."""
    is_bare = [bool(cell.text("label")) and not cell.code.strip() for cell in cells]
    coded = (
        {cell.text("label"): cell for cell in others() if cell.code.strip()} if any(is_bare) else {}
    )
    filled = []
    for cell, bare in zip(cells, is_bare, strict=True):
        if bare and cell.text("label") not in coded:
            label = quoted(cell.text("label"))
            raise page.mistake(
                cell.line, f"the cell {label} has no code, here or in the other language."
            )
        other = coded[cell.text("label")] if bare else cell
        for option in ("fig-cap", "tbl-cap", "lst-cap"):
            if other.text(option) and not cell.text(option):
                raise page.mistake(
                    cell.line, f"the cell needs its `{option}` in this language too."
                )
        filled.append(cell.with_code_of(other) if bare else cell)
        _require_same_readers(page, filled[-1], other)
    return filled


def require_same_cells(pages: Sequence[Page], cells: Sequence[Sequence[CodeCell]]) -> None:
    def essence(cell: CodeCell | None) -> object:
        switches = ("eval", "include", "output", "echo")
        return cell and (cell.text("label"), cell.meaning(), *map(cell.switch, switches))

    for pair in zip_longest(*cells) if len(pages) == 2 else ():
        if essence(pair[0]) != essence(pair[1]):
            places = [
                p.place(c.line) if c else p.edition.file for p, c in zip(pages, pair, strict=True)
            ]
            here, there = places if pair[0] else places[::-1]
            raise BuildError(
                f"{here}: this cell is not the next one at {there}. Cells run once for both "
                "languages, so repeat its code and options there, or give only its `#| label:`.\n"
                "Nothing was written. Make the two languages agree, or build one with --lang."
            )
        _require_same_readers(pages[1], pair[1], pair[0])


def _require_same_readers(page: Page, cell: CodeCell, other: CodeCell) -> None:
    if cell.switch("include") and cell.text(IN_SOLUTION) != other.text(IN_SOLUTION):
        there = f"{page.folder.shown(Path(other.file).name)}:{other.line}"
        raise page.mistake(
            cell.line,
            f"this cell is also at {there}, but only one of the two is in a solution, so students "
            "would see it. Put it in ::: {.solution} in both languages, or in neither.",
        )


class Notebook:
    """The cells of a handout, and what the latest one showed."""

    def __init__(self, pages: Sequence[Page], cells: Sequence[CodeCell], names: Names) -> None:
        self._pages, self._names, self._drawn, self._is_shown = pages, names, 0, True
        self._outputs: dict[str, list[Output]] = {}
        self._given = {"__name__": "__main__", **pages[0].folder.names, **names.values}
        self._kernel = Kernel(dict(self._given), self._show)
        names.waiting = list(cells)

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        def style() -> contextlib.AbstractContextManager[None]:
            from report.render.figures import styled

            # As in a notebook: labels may hold formulas, and the layout is the cell's to set.
            settings = {"text.parse_math": True, "figure.constrained_layout.use": False}
            return styled({**settings, "text.language": "en"})

        with self._kernel.running(style) if self._names.waiting else contextlib.nullcontext():
            yield

    def run_next(self) -> None:
        page, cell = self._pages[0], self._names.waiting.pop(0)
        self._outputs = {page.language.code: [] for page in self._pages}
        self._is_shown = cell.switch("include") and cell.switch("output")
        if cell.switch("eval"):
            with page.running(cell.line):
                self._kernel.run(cell)
        names, values = self._kernel.names, self._names.values
        own = {
            k: v
            for k, v in names.items()
            if k in values or k not in self._given or v is not self._given[k]
        }
        values.clear()
        values |= {name: value for name, value in own.items() if not name.startswith("__")}

    def blocks(
        self, page: Page, cells: Sequence[CodeCell], index: int, caller: Callable[[], str]
    ) -> Markup:
        cell, outputs = cells[index], self._outputs[page.language.code]
        if not cell.switch("include"):
            return Markup()
        block, label = partial(exhibit_block, page.slots), cell.text("label")
        page.uses.append((f"cell {index + 1}", cell.line))
        code = re.sub(r"\A\s*\n", "", cell.code).rstrip()
        named, caption = cell.text("lst-label"), cell.text("lst-cap")
        listing = Exhibit(
            "listing" if named or caption else "cell", named, (code_html(code, "python"),)
        )
        blocks = [block(listing, cell.line, caption)] * cell.switch("echo")

        words, _, alt = str(caller()).partition(ALT_MARK)
        is_table = label.startswith("tbl-") or bool(
            cell.text("tbl-cap") and not cell.text("fig-cap")
        )
        kind, form = ("table", Table) if is_table else ("figure", Drawing)
        name = (
            label
            if label.startswith(("fig-", "tbl-"))
            else f"{kind}-of-cell-{index + 1}" * bool(words)
        )
        own = tuple(output for output in outputs if name and isinstance(output, form))
        if name and not own and cell.switch("eval") and cell.switch("output"):
            raise page.mistake(
                cell.line, f"the cell has a {kind}'s label or caption, but shows no {kind}."
            )
        for output in outputs:
            if isinstance(output, Formula):
                blocks.append(
                    Markup(page.slots.hold(Formula(output.source, output.tex, cell.line, True)))
                )
            elif own and output is own[0]:
                blocks.append(block(Exhibit(kind, name, own), cell.line, f"{words}{ALT_MARK}{alt}"))
            elif isinstance(output, str):
                blocks.append(block(Exhibit("cell", "", (code_html(output, ""),)), cell.line))
            elif not any(output is part for part in own):
                bare = Exhibit("table" if isinstance(output, Table) else "figure", "", (output,))
                blocks.append(block(bare, cell.line, ALT_MARK + alt))
        return Markup("").join(blocks if code else blocks[cell.switch("echo") :])

    def _show(self, thing: Any) -> None:
        self._drawn += 1
        for code, outputs in self._outputs.items() if self._is_shown else ():
            output = _output(thing, Language(code), f"{code}-cell-{self._drawn}")
            if isinstance(output, str) and outputs and isinstance(outputs[-1], str):
                output = outputs.pop().removesuffix("\n") + "\n" + output  # type: ignore[union-attr]
            outputs.append(output)


def _output(thing: Any, language: Language, salt: str) -> Output:
    if isinstance(thing, Stream):
        return _TERMINAL_CODE.sub("", thing)
    if isinstance(thing, Table):
        return thing
    if is_pandas(thing, "DataFrame"):
        return _ends(thing, language) if len(thing) > _MOST_ROWS else frame_table(thing, language)
    if hasattr(thing, "savefig") and hasattr(thing, "findobj"):
        from report.render.figures import drawing_of

        return drawing_of(thing, language, salt, cropped=True)
    text = repr(thing)
    if not isinstance(thing, type) and text.startswith("<class ") and "\n" in text:
        return str(thing)  # statsmodels' summaries
    if isinstance(thing, type) or is_pandas(thing, "Series"):
        return text
    tex = thing._repr_latex_() if hasattr(thing, "_repr_latex_") else None
    if isinstance(tex, str) and tex.startswith("$"):
        return Formula(tex, tex.strip("$"), 0, True)
    rich = ("_repr_html_", "_repr_markdown_", "_repr_mimebundle_", "_repr_png_", "_repr_svg_")
    is_widget = text.startswith("<") or type(thing).__module__.startswith(("plotly", "altair"))
    if is_widget and any(hasattr(thing, name) for name in rich):
        raise ValueError(
            f"the cell shows a {type(thing).__name__}, which needs a notebook. "
            "Show text, a DataFrame or a matplotlib figure instead"
        )
    return _ADDRESS.sub("", text)


def _ends(frame: Any, language: Language) -> Table:
    ends = frame.iloc[[*range(_END_ROWS), *range(-_END_ROWS, 0)]]
    table = frame_table(ends, language)
    gap = ["…"] * len(table.header)
    return Table(table.header, [*table.rows[:_END_ROWS], gap, *table.rows[_END_ROWS:]])
