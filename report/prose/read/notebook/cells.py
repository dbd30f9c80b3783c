"""From a notebook's cells to segments."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from report.handout.cells.stored import Stored
from report.handout.notebooks.layout import Notebook, PlacedCell, fenced
from report.prose.read.blocks import hidden_block, pair_fences
from report.prose.read.markdown import read_markdown
from report.prose.read.notebook import braces
from report.prose.read.notebook.marks import Marks, is_speakers_note, marks_of
from report.prose.read.notebook.prose import closing_tags, leaves_comment_open, read_cell_prose
from report.prose.read.segments import Cell, CodeBlock, Comment, Mistake, Segment, Text
from report.prose.read.solution_lines import students_code
from report.prose.read.source import bad_character, with_structure_read
from report.prose.syntax.tokens import SLIDES, Flags
from report.support.places import Place

# A line of prose that begins or ends an answer, as nbgrader and Otter mark one.
_EDGE = re.compile(
    r"\s*(?:<!--|[#=]+)[ \t#]*(?P<edge>BEGIN|END) (?P<region>SOLUTION|MARK SCHEME|HIDDEN TESTS)"
    r"[ \t#=]*(?:-->)?\s*"
)
_ANSWER_MARK = re.compile("solution|answer", re.IGNORECASE)
_FORM_PROSE = re.compile(r"^[ \t]*# ?@markdown ?(.*)", re.MULTILINE)
# In other languages, Quarto's options begin with their own sign for a comment.
_OTHER_OPTION = re.compile(r"^(?://|%|--)\|", re.MULTILINE)
_COMMENT_END = re.compile(r"^[ \t]*-->[ \t]*$", re.MULTILINE)
_OPEN_FORMULA = "this $$ is never closed, so it is printed. For a plain dollar, write \\$."
_SPEAKERS_NOTE = "a speaker's note is left out. To publish it, change the cell's slide type."
_SPLIT_SOLUTION = (
    "this cell is a solution, but one of its ::: blocks begins or ends in another cell. "
    "Keep each block within the cell."
)


class Reading(NamedTuple):
    segments: list[Segment]
    warnings: list[tuple[Place, str]]


def read_notebook_cells(
    notebook: Notebook, flags: Flags, given: Container[str] = (), *, is_run: bool = False
) -> Reading:
    """Return a notebook's segments. `given` are the names of its handout's own code."""
    for cell in notebook.cells:
        if mistake := bad_character(cell.source, cell.place.below(1)):
            return Reading([mistake], [])
    marks = marks_of(notebook, is_slides=flags.get(SLIDES, False))
    notebook = _with_comments_across_cells(notebook, marks)
    proses = _proses(notebook, marks, has_tags=False)
    shown = [segment for prose in proses for segment in prose]
    if has_tags := braces.has_jinja(notebook, shown, given, is_run=is_run):
        proses = _proses(notebook, marks, has_tags=True)

    segments: list[Segment] = []
    mistakes = [mistake for each in marks for mistake in each.mistakes]
    for cell, own, prose, closing in zip(
        notebook.cells, marks, proses, closing_tags(proses), strict=True
    ):
        if cell.stored.kind == "code":
            segments += _code_cell(cell, own, prose, notebook.language)
        else:
            segments += _prose_cell(cell, own, prose, closing)
        segments.append(Text(cell.end.below(1), "\n"))
    warnings = [(segment.place, _OPEN_FORMULA) for segment in filter(_is_lone_dollars, segments)]
    warnings += [(cell.place, _SPEAKERS_NOTE) for cell in filter(is_speakers_note, notebook.cells)]
    segments = [Text(s.place, r"\$\$") if _is_lone_dollars(s) else s for s in segments]
    segments = with_structure_read(segments, flags)
    if not has_tags:
        mistakes += braces.doubtful_comments(segments)
        warnings += braces.printed_tags(segments)
    return Reading([*segments, *mistakes], warnings)


def _is_lone_dollars(segment: Segment) -> bool:
    return isinstance(segment, Mistake) and segment.text == "$$"


def _with_comments_across_cells(notebook: Notebook, marks: Sequence[Marks]) -> Notebook:
    """Hide the cells inside a comment that a later cell plainly closes, as Quarto does."""
    cells, opening = list(notebook.cells), None
    for index, cell in enumerate(cells):
        if cell.stored.kind == "code":
            continue
        if opening is not None and _COMMENT_END.search(cell.source.partition("<!--")[0]):
            for inside in marks[opening + 1 : index]:
                inside.switches["include"] = False
            cells[index] = cell._replace(source=f"<!-- {cell.source}")
            opening = None
        if leaves_comment_open(cells[index].source):
            opening = index
        elif "<!--" in cell.source:
            opening = None
    return replace(notebook, cells=cells)


def _proses(notebook: Notebook, marks: Sequence[Marks], *, has_tags: bool) -> list[list[Segment]]:
    """Return the prose of each cell that is shown. A code cell has some if it is Colab's form."""
    proses: list[list[Segment]] = []
    for cell, own in zip(notebook.cells, marks, strict=True):
        source = cell.source
        if cell.stored.kind == "code":
            lines = _FORM_PROSE.findall(students_code(source).text) if own.fold is not None else []
            source = "".join(f"{line}\n" for line in lines)
        is_shown = source and not _is_removed(own)
        place = cell.place.below(1)
        proses.append(read_cell_prose(source, place, has_tags=has_tags) if is_shown else [])
    return proses


def _is_removed(marks: Marks) -> bool:
    """Whether a cell's source is not to be shown."""
    return not marks.switches.get("include", True) or not marks.switches.get("echo", True)


def _code_cell(
    cell: PlacedCell, marks: Marks, form: Sequence[Segment], language: str
) -> Iterator[Segment]:
    code = cell.source if language == "python" else _OTHER_OPTION.sub("#|", cell.source)
    if not code.strip() and not cell.stored.outputs:
        return
    stored = Stored(cell.stored.outputs, marks.switches, language, marks.fold)
    segment: Segment = Cell(cell.place, fenced(code), code, stored=stored)
    if not marks.switches.get("include", True):
        yield from (_hidden([segment]), Text(cell.end, "\n"))
        return
    has_marked_answer = any(map(_ANSWER_MARK.search, students_code(code).withheld))
    is_solution = marks.is_solution or (marks.holds_answer and not has_marked_answer)
    if is_solution:
        yield from _line("::: {.solution}", cell.place)
    if form and not re.search(r"(?m)^# ?\| ?(?:echo|include):", code):
        yield from (*form, Text(cell.place, "\n"))
    yield from (segment, Text(cell.end, "\n"))
    if is_solution:
        yield from _line(":::", cell.end)


def _prose_cell(
    cell: PlacedCell, marks: Marks, prose: Sequence[Segment], closing: str
) -> list[Segment]:
    if _is_removed(marks):
        # Its macros still count, as in any hidden block.
        unseen = read_cell_prose(cell.source, cell.place.below(1), has_tags=False)
        return [_hidden([Text(cell.place, "\n"), *unseen]), Text(cell.end, "\n")]
    body = list(_with_answers_fenced(prose))
    has_marked_answer = any(_edge_of(s, "SOLUTION") for s in prose) or any(
        isinstance(s, CodeBlock) and any(map(_ANSWER_MARK.search, students_code(s.text).withheld))
        for s in prose
    )
    if closing:
        body += [Text(cell.end, "\n"), Text(cell.end, f"{closing}\n")]
    is_solution = marks.is_solution or (marks.holds_answer and not has_marked_answer)
    if (is_solution or any(map(_edge_of, prose))) and (unpaired := pair_fences(body).unpaired):
        return [Mistake(body[unpaired[0]].place, "", _SPLIT_SOLUTION)]
    if is_solution:
        return [*_line("::: {.solution}", cell.place), *body, *_line(":::", cell.end)]
    # A list in the cell above must not take in this one's indented code.
    if re.match(r"\n*(?:\t| {4})", cell.source):
        body = [Text(cell.place, "[//]: #\n"), Text(cell.place, "\n"), *body]
    return [Text(cell.place, "\n"), *body, Text(cell.end, "\n")]


def _edge_of(segment: Segment, region: str = "") -> re.Match[str] | None:
    edge = _EDGE.fullmatch(segment.text) if isinstance(segment, Text | Comment) else None
    return edge if edge and region in ("", edge["region"]) else None


def _with_answers_fenced(prose: Sequence[Segment]) -> Iterator[Segment]:
    """Yield the prose with a solution's fences in place of the lines that mark an answer."""
    for segment in prose:
        if edge := _edge_of(segment):
            yield Text(segment.place, "\n")
            yield from _line("::: {.solution}" if edge["edge"] == "BEGIN" else ":::", segment.place)
        else:
            yield segment


def _hidden(segments: Sequence[Segment]) -> Segment:
    return hidden_block(segments, "::: {.hidden}\n:::")


def _line(markdown: str, place: Place) -> list[Segment]:
    return read_markdown(f"{markdown}\n", place)
