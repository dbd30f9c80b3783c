"""Cells run once for both languages, so each cell of one must be a cell of the other."""

import re
from collections.abc import Callable, Sequence
from itertools import zip_longest

from report.handout.cells import CodeCell
from report.prose.cells.translation.literals import Mismatch, pairs_in, same_but_for_literals
from report.prose.page import Page
from report.prose.read.solution_lines import students_code
from report.support.errors import BuildError
from report.support.places import Place
from report.support.text import quoted, shortened

_CAPTIONS = ("fig-cap", "fig-subcap", "tbl-cap", "tbl-subcap", "lst-cap")
_SHARED_SWITCHES = ("eval", "include", "output", "echo", "error")
_STRING_OR_COMMENT = re.compile(r"""#.*|("{3}|'{3})(?s:.*?)\1|(["'])(?:\\.|[^\\\n])*?\2""")


def with_code(
    page: Page, cells: Sequence[CodeCell], others: Callable[[], list[CodeCell]]
) -> list[CodeCell]:
    """Return the cells, giving each that has only its label the other language's code."""
    if not any(map(_is_bare, cells)):
        return list(cells)
    coded = {cell.text("label"): cell for cell in others() if cell.code.strip()}
    return [_filled(page, cell, coded) if _is_bare(cell) else cell for cell in cells]


def require_same_cells(running: Sequence[CodeCell], page: Page, own: Sequence[CodeCell]) -> None:
    """Stop unless a page's own cells are those that run, but for their strings and comments."""
    for one, other in zip_longest(running, own):
        if not one or not other:
            raise _not_the_next(one or other, _file_without(page, running, is_own=not other))
        if one.place == other.place:
            continue
        if option := _differing_option(one, other):
            raise _not_the_next(one, other.place, f"They differ in `{option}`. ")
        if one.code != other.code:
            try:
                pairs_in(one.code, other.code)
            except Mismatch as mismatch:
                raise _not_the_next(one, other.place, _described(mismatch, one, other)) from None
        _require_same_readers(page, other, one)


def _file_without(page: Page, running: Sequence[CodeCell], *, is_own: bool) -> str:
    """Return the file that lacks a cell: the page's own, or else the other language's."""
    if is_own:
        return page.edition.file
    names = [name for name in page.folder.files().values() if name != page.source.name]
    return running[0].place.file if running else page.folder.shown(names[0])


def _not_the_next(cell: CodeCell, there: Place | str, difference: str = "") -> BuildError:
    return BuildError(
        f"{cell.place}: this cell is not the next one at {there}. {difference}Cells run once for "
        "both languages, so repeat its code and options there, or give only its `#| label:`. "
        "Only the words of its strings and comments may differ.\n"
        "Nothing was written. Make the two languages agree, or build one with --lang."
    )


def _described(mismatch: Mismatch, one: CodeCell, other: CodeCell) -> str:
    def line(cell: CodeCell, number: int) -> str:
        text = "".join(cell.code.split("\n")[number - 1 : number]).strip()
        return f"`{shortened(text, 80)}` at {(cell.origin or cell).place.below(number)}"

    here, there = line(one, mismatch.line), line(other, mismatch.other_line)
    if mismatch.is_in_fields:
        return f"The string in {here} has other fields or formats than the one in {there}. "
    return f"The first difference is {here} against {there}. "


def _is_bare(cell: CodeCell) -> bool:
    return bool(cell.text("label")) and not cell.code.strip()


def _filled(page: Page, cell: CodeCell, coded: dict[str, CodeCell]) -> CodeCell:
    label = cell.text("label")
    if label not in coded:
        message = f"the cell {quoted(label)} has no code, here or in the other language."
        raise page.mistake(cell.place, message)
    other = coded[label]
    for option in _CAPTIONS:
        if other.texts(option) and not cell.texts(option):
            raise page.mistake(cell.place, f"the cell needs its `{option}` in this language too.")
    filled = cell.with_code_of(other)
    _require_same_readers(page, filled, other)
    return filled


def _differing_option(one: CodeCell, other: CodeCell) -> str:
    """Return the first option that both cells must share and do not, or an empty string."""
    texts = ("label", "ipynb-shell-interactivity")
    names = [name for name in texts if one.text(name) != other.text(name)]
    names += [name for name in _SHARED_SWITCHES if one.switch(name) != other.switch(name)]
    if one.options.get("warning") != other.options.get("warning"):  # unset is a third way
        names.append("warning")
    return names[0] if names else ""


def _require_same_readers(page: Page, cell: CodeCell, other: CodeCell) -> None:
    if cell.switch("include") and cell.is_in_solution != other.is_in_solution:
        raise page.mistake(
            cell.place,
            f"this cell is also at {other.place}, but only one of the two is in a solution, "
            "so students would see it. Put it in ::: {.solution} in both languages, or in neither.",
        )
    if cell.switch("include") and not cell.is_in_solution and not _withhold_alike(cell, other):
        raise page.mistake(
            cell.place,
            f"this cell is also at {other.place}, but the two withhold different lines. "
            "Mark the same lines in both languages, or give one cell only its `#| label:`.",
        )


def _withhold_alike(one: CodeCell, other: CodeCell) -> bool:
    first, second = students_code(one.code), students_code(other.code)
    if not first.withheld or not second.withheld:
        return first.withheld == second.withheld
    if _statements(first.text) == _statements(second.text):
        return True
    return same_but_for_literals(first.text, second.text)


def _statements(code: str) -> list[str]:
    """Return code less its comments and strings. What students get may be no valid Python."""
    code = _STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else '""', code)
    return code.split()
