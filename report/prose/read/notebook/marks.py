"""What a notebook's tags, metadata and grading marks ask to hide, to fold or to withhold."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from report.handout.notebooks.file import StoredCell
from report.handout.notebooks.layout import Notebook, PlacedCell
from report.handout.notebooks.values import mapping_in
from report.handout.settings.fields import near_miss
from report.prose.read.segments import Mistake
from report.prose.syntax.names import suggests_withholding
from report.prose.syntax.solution_words import titles_solution, words_of
from report.support.text import quoted

# The switch that each tag sets. What Jupyter Book only folds away, Quarto hides, and so do we.
_TAGS = {
    "remove-cell": ("include", False),
    "hide-cell": ("include", False),
    "remove-input": ("echo", False),
    "hide-input": ("echo", False),
    "remove-output": ("output", False),
    "hide-output": ("output", False),
    "remove-stderr": ("warning", False),
    "raises-exception": ("error", True),
    "skip-execution": ("eval", False),
}
_SOLUTION_TAGS = ("solution", "solutions")
_HIDING_WORDS = {"hide", "hidden", "remove", "removed", "exclude", "private", "secret", "gizle"}
# Keys of a cell's metadata, from Jupyter's extensions, that turn a switch off when they are true.
_HIDING_KEYS = {
    "hide_input": "echo",
    "hideCode": "echo",
    "hide_output": "output",
    "hideOutput": "output",
}
_SOLUTION_KEYS = ("solution", "solution2")  # of the Exercise extensions
_PROSE_FORMATS = re.compile(r"markdown|html|latex|\btex\b|^$|^none$", re.IGNORECASE)

_COLAB_TITLE = re.compile(r"\s*# ?@title\b(?P<words>[^{\n]*)(?P<options>.*)")
_LEFT_FOR_STUDENTS = re.compile("YOUR (?:CODE|ANSWER) HERE")
_OTTER_MARK = re.compile(
    r"\s*(?:```otter\s+)?# ?(?:ASSIGNMENT CONFIG|"
    r"(?P<edge>BEGIN|END) (?P<block>QUESTION|SOLUTION|TESTS|PROMPT))[ \t]*\n(?P<rest>(?s:.*))",
    re.IGNORECASE,
)
_OTTER_IGNORE = re.compile(r"\s*(?:# ?IGNORE|## ?(?i:ignore) ?##)[ \t]*\n")
_OLD_OTTER = re.compile(r"```\s*BEGIN (?:QUESTION|ASSIGNMENT)\n")


@dataclass
class Marks:
    """What is asked for one cell."""

    switches: dict[str, bool] = field(default_factory=dict)  # as a code cell's options
    is_solution: bool = False
    # Whether it holds an answer: in lines that are marked, or else in all of it.
    holds_answer: bool = False
    fold: str | None = None  # the words on its folded code, which may be none
    mistakes: list[Mistake] = field(default_factory=list)


def marks_of(notebook: Notebook, *, is_slides: bool) -> list[Marks]:
    """Return the marks of each cell."""
    found = [_own_marks(cell) for cell in notebook.cells]
    for cell, marks in zip(notebook.cells, found, strict=True):
        if notebook.metadata.get("hide_input") is True and cell.stored.kind == "code":
            marks.switches["echo"] = False
        # What the slides skip is often written for the notes, and Quarto's documents show it.
        if is_speakers_note(cell) or (is_slides and _slide_type(cell) == "skip"):
            marks.switches["include"] = False
    _read_otter_blocks(notebook.cells, found)
    return found


def is_speakers_note(cell: PlacedCell) -> bool:
    return _slide_type(cell) == "notes"


def _slide_type(cell: PlacedCell) -> object:
    return mapping_in(cell.stored.metadata.get("slideshow")).get("slide_type")


def _own_marks(cell: PlacedCell) -> Marks:
    marks = Marks()
    _read_metadata(cell.stored, marks)
    for tag in cell.stored.tags:
        name = _spelling_of(tag)
        if name in _TAGS:
            switch, setting = _TAGS[name]
            marks.switches[switch] = setting
        elif name in _SOLUTION_TAGS:
            marks.is_solution = True
    if not marks.is_solution and marks.switches.get("include", True):
        marks.mistakes += (Mistake(cell.place, "", text) for text in _idle_marks(cell))
    if cell.stored.kind == "code":
        _read_colab_form(cell, marks)
    if _OTTER_IGNORE.match(cell.source) and cell.stored.kind == "code":
        marks.switches["include"] = False
    return marks


def _spelling_of(tag: str) -> str:
    """Return `remove-cell` for `Remove_Cell`."""
    return re.sub(r"[_\s]", "-", tag.lower())


def _read_metadata(cell: StoredCell, marks: Marks) -> None:
    metadata = cell.metadata
    # Quarto takes a cell's options from its metadata too.
    for switch in ("include", "echo", "output", "warning", "eval"):
        if metadata.get(switch) is False:
            marks.switches[switch] = False
    for key, switch in _HIDING_KEYS.items() if cell.kind == "code" else ():
        if metadata.get(key):
            marks.switches[switch] = False
    if mapping_in(metadata.get("jupyter")).get("source_hidden"):
        marks.fold = ""
    raw_format = str(metadata.get("raw_mimetype") or metadata.get("format") or "")
    if cell.kind == "raw" and not _PROSE_FORMATS.search(raw_format):
        marks.switches["include"] = False  # it is for another kind of document
    # The first cell of such an exercise is its question.
    marks.is_solution = any(
        metadata.get(key) and not metadata.get(f"{key}_first") for key in _SOLUTION_KEYS
    )
    grading = mapping_in(metadata.get("nbgrader"))
    # nbgrader adds the checksum when it takes the answer out.
    is_emptied = "checksum" in grading and _LEFT_FOR_STUDENTS.search(cell.source)
    marks.holds_answer = bool(grading.get("solution")) and not is_emptied


def _idle_marks(cell: PlacedCell) -> Iterator[str]:
    """Yield a message for each mark that looks as if it should hide something, and would not."""
    for tag in cell.stored.tags:
        name = _spelling_of(tag)
        if name not in _TAGS and _looks_like_hiding(tag, name):
            yield (
                f"the tag {quoted(tag)} hides nothing. Use remove-cell, remove-input, "
                "remove-output or solution; or take the tag off to publish the cell."
            )
    if cell.stored.kind == "markdown" and _OLD_OTTER.search(cell.source):
        yield (
            "this is Otter's old format, whose answers would be published. Convert the notebook "
            "with Otter, or take this block out and tag each answer `solution`."
        )


def _looks_like_hiding(tag: str, name: str) -> bool:
    if near_miss(name, [*_SOLUTION_TAGS, *(each for each in _TAGS if "-" in each)]):
        return True
    words = words_of(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tag))
    return suggests_withholding(tag) or not _HIDING_WORDS.isdisjoint(words[:1] + words[-1:])


def _read_colab_form(cell: PlacedCell, marks: Marks) -> None:
    """Colab folds a form's code away under its title, which is how answers are hidden there."""
    title = _COLAB_TITLE.match(cell.source)
    words = title["words"].strip(" #*") if title else ""
    is_form = title and re.search(r"display-mode\W+form", title["options"])
    if is_form or cell.stored.metadata.get("cellView") == "form":
        marks.fold = words
    marks.is_solution |= titles_solution(words)


def _read_otter_blocks(cells: Sequence[PlacedCell], found: Sequence[Marks]) -> None:
    """Hide Otter's own cells, and mark those between its BEGIN and END."""
    opened: dict[str, tuple[PlacedCell, Marks]] = {}
    for cell, marks in zip(cells, found, strict=True):
        mark = _OTTER_MARK.match(cell.source)
        if not mark or not _is_otters(cell, mark):
            marks.holds_answer |= "SOLUTION" in opened
            marks.is_solution |= "TESTS" in opened
            continue
        marks.switches["include"] = False
        block, edge = (mark["block"] or "").upper(), (mark["edge"] or "").upper()
        if block not in ("SOLUTION", "TESTS"):
            continue
        if edge == "BEGIN":
            opened.setdefault(block, (cell, marks))
        elif not opened.pop(block, None):
            message = f"this END {block} closes nothing. Put # BEGIN {block} in a raw cell above."
            marks.mistakes.append(Mistake(cell.place, "", message))
    for block, (cell, marks) in opened.items():
        message = f"this BEGIN {block} is never closed. Put # END {block} in a raw cell below."
        marks.mistakes.append(Mistake(cell.place, "", message))


def _is_otters(cell: PlacedCell, mark: re.Match[str]) -> bool:
    """Whether a cell is one of Otter's marks, and not an answer that begins with such a line."""
    if cell.stored.kind == "code":
        return False
    if (mark["block"] or "").upper() == "SOLUTION":
        return not mark["rest"].strip("`\n ")
    return cell.stored.kind == "raw" or mark[0].lstrip().startswith("```")
