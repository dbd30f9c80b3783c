"""Reading a cell that is not Python. Its code is shown, and a marked gap stands for its output."""

from collections.abc import Iterator
from dataclasses import replace

from report.handout.cells import CodeCell, languages, read_cell
from report.handout.cells.headers import header_settings
from report.handout.settings.execution import Settings
from report.prose.page import Page
from report.prose.read.segments import Cell, Mistake, flattened


def read_other_cell(page: Page, segment: Cell, path: str) -> CodeCell:
    """Read a cell of another language, with the defaults that Quarto would give it."""
    language, place = segment.language, segment.place
    is_only_code = languages.is_tool(language) and _runs_in_jupyter(page)
    defaults: Settings = page.source.metadata.execute
    if is_only_code or language in languages.DIAGRAMS:
        defaults = {}
    header = header_settings(segment.header, place, is_python=False)
    cell = read_cell(languages.with_python_marks(segment.code), path, place, defaults, header)
    options = dict(cell.options)
    if is_only_code:
        options["eval"] = False
    elif language in languages.DIAGRAMS:
        options.setdefault("echo", False)
    return replace(cell, language=language, options=options)


def refusals_of(page: Page, cell: CodeCell) -> Iterator[Mistake]:
    """Yield why a cell of another language cannot be passed over, if it cannot."""
    if cell.language not in languages.COMPUTING or not cell.switch("eval"):
        return
    if languages.HIDING_CALL.search(cell.code):
        cause = "this cell may hide the code of others, but only Python runs."
        yield Mistake(
            cell.place, "", f"{cause} Write `execute: {{echo: false}}` at the top instead."
        )
    elif page.folder.executes is not False:
        yield Mistake(
            cell.place,
            "",
            f"a '{{{cell.language}}}' cell cannot run. Only {{python}} runs; to show the code "
            "without its output, give it `#| eval: false`, or pass --no-execute.",
        )


def _runs_in_jupyter(page: Page) -> bool:
    """Whether Quarto would give the page to Jupyter, which runs one language, and not to knitr."""
    if "runs_in_jupyter" not in page.env:
        kinds = {cell.language for cell in flattened(page.segments) if isinstance(cell, Cell)}
        settings = page.folder.settings_of(page.source.name, page.source.front_matter)
        is_knitr = "r" in kinds or "knitr" in settings or settings.get("engine") == "knitr"
        has_kernel = languages.PYTHON in kinds or "jupyter" in settings or "engine" in settings
        page.env["runs_in_jupyter"] = has_kernel and not is_knitr
    return bool(page.env["runs_in_jupyter"])
