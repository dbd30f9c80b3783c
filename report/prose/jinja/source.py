"""Jinja's source, written from a page's segments.

Jinja sees only the tags that the reader found. Formulas, cells and inline Python become calls
that name them by number, and every other brace is masked. Jinja takes long to compile a call, so
a formula that has no value and lies in no tag is only a mark, which passes through it as text.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from report.handout.cells import CodeCell, read_cell
from report.handout.cells.headers import header_settings
from report.handout.cells.languages import PYTHON
from report.handout.cells.stored import Stored
from report.prose.jinja.other_cells import read_other_cell, refusals_of
from report.prose.jinja.python import PythonExpression, read_expression
from report.prose.page import Page
from report.prose.read import segments as kinds
from report.prose.read.dollars import with_observables_marked
from report.prose.read.segments import Segment
from report.prose.read.shortcodes import shown_code
from report.prose.read.solution_lines import students_code
from report.prose.read.source import read_source, require_no_mistakes
from report.prose.read.tags import is_silent
from report.prose.slots import ALT_MARK, BAR_MARK, BRACE_MARK, CODE_MARK, Formula, formula_mark
from report.prose.syntax.names import suggests_withholding
from report.prose.syntax.tables import UNESCAPED_BAR
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

_PYTHON_IN_FORMULA = re.compile(r"`\{python\}\s([^`]+)`")
# Tight braces after a command or a script are TeX's own, as in \frac{{n}}{2}.
_VALUE_IN_FORMULA = re.compile(
    r"\{\{ [-( ]*([A-Za-z_]\w*)[^{}\\]* \}\}"
    r"|(?<![\w^{}\]])\{\{([A-Za-z_]\w*)(?:[.|][^{}\\]*)?\}\}"
)
_SPACE_AFTER_HASHES = re.compile(r"\A([ \t>]*#{1,6})[^\S \t\n]")


@dataclass
class JinjaSource:
    pieces: list[str] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)  # of each of its lines
    statements: set[Place] = field(default_factory=set)  # the lines on which one ends
    formulas: list[Formula] = field(default_factory=list)
    marked_formulas: list[int] = field(default_factory=list)  # indexes into `formulas`
    cells: list[CodeCell] = field(default_factory=list)
    expressions: list[PythonExpression] = field(default_factory=list)
    mistakes: list[Segment] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def place_of(self, line: int) -> Place:
        return self.places[min(line, len(self.places)) - 1]


def jinja_source(page: Page, segments: Sequence[Segment]) -> JinjaSource:
    writer = _Writer(page)
    writer.write(without_unseen_lines(segments))
    if writer.unread_cells:
        try:
            require_no_mistakes(writer.source.mistakes)
        except InputError as error:
            writer.unread_cells.append(str(error))
        raise InputError("\n".join(dict.fromkeys(writer.unread_cells)))
    return writer.source


class _Writer:
    def __init__(self, page: Page) -> None:
        self._page, self.source = page, JinjaSource(places=[page.start])
        self.unread_cells: list[str] = []  # what is wrong with their options
        self._is_in_caption = False

    def write(self, segments: Iterable[Segment]) -> None:
        for segment in segments:
            match segment:
                case kinds.Tag():
                    self._add(segment.place, segment.text)
                    if segment.statement:
                        self.source.statements.add(self.source.places[-1])
                case kinds.Comment():
                    self._add(segment.place, _empty_comment(segment.text))
                case kinds.InlinePython():
                    self._add(
                        segment.place, f"{{{{ {self._python(segment.place, segment.code)} }}}}"
                    )
                case kinds.Maths():
                    self._formula(segment)
                case kinds.Cell():
                    try:
                        self._cell(segment)
                    except InputError as error:
                        self.unread_cells += str(error).split("\n")
                case kinds.BlockFence():
                    self.write(segment.parts)
                case kinds.HiddenBlock():
                    self._hidden(segment)
                case kinds.Mistake():
                    self.source.mistakes.append(segment)
                case _:
                    self._add(segment.place, _masked(markdown_of(segment)))

    def _add(self, place: Place, text: str) -> None:
        """Add text, on a line of its own if it stands on another line than the last did."""
        pieces, places = self.source.pieces, self.source.places
        if place != places[-1]:
            pieces.append("{#\n#}")
            places.append(place)
        pieces.append(text)
        places += [place.below(lines + 1) for lines in range(text.count("\n"))]

    def _python(self, place: Place, code: str) -> str:
        try:
            expression = read_expression(code, place)
        except ValueError as error:
            self.source.mistakes.append(kinds.Mistake(place, code, str(error)))
            return "none"
        self.source.expressions.append(expression)
        return expression.as_jinja(len(self.source.expressions) - 1)

    def _formula(self, maths: kinds.Maths) -> None:
        place = maths.place
        body = _PYTHON_IN_FORMULA.sub(
            lambda span: f"\\val{{{self._python(place, span[1])}}}", maths.tex
        )
        tex, expressions = self._page.macros.read(body, self._page.language_at(place).code)
        if not tex.strip():  # it only defined macros
            return
        for braces in _VALUE_IN_FORMULA.finditer(maths.tex):
            name = braces[1] or braces[2]
            self._add(place, f'{{{{ _require_no_value("{name}", {name}) }}}}')
        self.source.formulas.append(Formula(maths.text, tex, place, maths.display, maths.name))
        index = len(self.source.formulas) - 1
        may_be_in_tag = self.source.statements or self._is_in_caption
        if expressions or may_be_in_tag:
            values = "".join(f", ({' '.join(expression.split())})" for expression in expressions)
            self._add(place, f"{{{{ _formula({index}{values}) }}}}")
        else:
            self.source.marked_formulas.append(index)
            self._add(place, formula_mark(index))

    def _cell(self, segment: kinds.Cell) -> None:
        page, place = self._page, segment.place
        path = str(page.folder.path / PurePath(place.file).name)
        defaults = page.source.metadata.execute
        if segment.stored:  # `Folder.runs_cells` decides that, and its stored output is shown
            defaults = {key: value for key, value in defaults.items() if key != "enabled"}
        if segment.language == PYTHON:
            header = header_settings(segment.header, place, is_python=True)
            cell = read_cell(segment.code, path, place, defaults, header)
        else:
            cell = read_other_cell(page, segment, path)
            self.source.mistakes += refusals_of(page, cell)
        if segment.stored:
            cell = _as_in_notebook(cell, segment.stored, is_run=page.folder.runs_cells(page.source))
        cell = replace(cell, is_in_solution=segment.is_in_solution)
        if segment.is_hidden:
            cell = replace(cell, options={**cell.options, "include": False})
        if page.withholds_solutions and _is_named_like_solution(cell):
            message = (
                f"the label {quoted(cell.text('label'))} withholds nothing. Put the cell in "
                "::: {.solution} to withhold it, or give it another label to publish it."
            )
            self.source.mistakes.append(kinds.Mistake(place, "", message))
        index = len(self.source.cells)
        self.source.cells.append(cell)
        self._add(place, f"{{{{ _cell({index}) }}}}{{% call _output({index}) %}}")
        self._is_in_caption = True
        for caption in cell.prose() if cell.switch("include") else ():
            read = read_source(caption, place)
            is_observable = "${" in caption and "```{ojs}" in page.source.text
            self.write(with_observables_marked(read) if is_observable else read)
            self._add(place, ALT_MARK)
        self._is_in_caption = False
        self._add(place, "{% endcall %}")

    def _hidden(self, block: kinds.HiddenBlock) -> None:
        self._add(block.place, block.stand_in)
        for part in block.parts:
            if isinstance(part, kinds.Maths):
                self._page.macros.read(part.tex, self._page.language_at(part.place).code)
            else:
                self.write([part])


def _as_in_notebook(cell: CodeCell, stored: Stored, *, is_run: bool) -> CodeCell:
    """Return a cell with its tags' options. `eval` has no say over output that is already there."""
    options = {**cell.options, **stored.switches}
    if stored.fold is not None:
        options = {
            "code-fold": "true",
            **options,
            "code-summary": stored.fold or cell.text("code-summary"),
        }
    if stored.outputs and not is_run:
        options["eval"] = True
    return replace(
        cell, options=options, stored=stored, inherited=cell.inherited - stored.switches.keys()
    )


def _is_named_like_solution(cell: CodeCell) -> bool:
    """Whether the students would see a cell whose label says that they should not."""
    is_shown = cell.shows_output or (cell.switch("include") and cell.switch("echo"))
    if not is_shown or cell.is_in_solution or students_code(cell.code).withheld:
        return False
    return suggests_withholding(cell.text("label"))


def markdown_of(segment: Segment) -> str:
    """Return text or code as the page's parser is to see it."""
    if isinstance(segment, kinds.CodeBlock):
        return f"{CODE_MARK}\n".join(shown_code(segment.text).split("\n")) + CODE_MARK
    if isinstance(segment, kinds.CodeSpan):  # its bars do not part a table's cells
        return UNESCAPED_BAR.sub(BAR_MARK, shown_code(segment.text))
    if isinstance(segment, kinds.Embed):
        return segment.stand_in
    if isinstance(segment, kinds.Backticks):
        return segment.text.replace("`", "\\`")
    # Text from a Mac or a PDF may have ş as two characters, of which the fonts lack the second.
    return _SPACE_AFTER_HASHES.sub(r"\1 ", unicodedata.normalize("NFC", segment.text))


def without_unseen_lines(segments: Sequence[Segment]) -> Iterator[Segment]:
    """Drop the indent and the end of a line that holds only comments and at most one tag.

    Otherwise it would leave a blank line, which parts a paragraph, a list or a table.
    """
    line: list[Segment] = []
    for segment in segments:
        line.append(segment)
        if isinstance(segment, kinds.Text) and segment.text.endswith("\n"):
            if _is_unseen(line):
                yield from (part for part in line if not isinstance(part, kinds.Text))
            else:
                yield from _without_spaces_before_comments(line)
            line = []
    yield from line


def _without_spaces_before_comments(line: list[Segment]) -> list[Segment]:
    """Drop the spaces before the comments that end a line, since two would break it."""
    if line[-1].text != "\n":
        return line
    for index in range(len(line) - 2, -1, -1):
        segment = line[index]
        if isinstance(segment, kinds.Text):
            line[index] = replace(segment, text=segment.text.rstrip(" \t"))
        if not isinstance(segment, kinds.Comment) and line[index].text:
            break
    return line


def _is_unseen(line: Sequence[Segment]) -> bool:
    texts = [segment.text for segment in line if isinstance(segment, kinds.Text)]
    others = [segment for segment in line if not isinstance(segment, kinds.Text)]
    tags = [segment for segment in others if not isinstance(segment, kinds.Comment)]
    if not others or len(tags) > 1 or not all(map(is_silent, tags)):
        return False
    if isinstance(line[0], kinds.Text):
        texts[0] = texts[0].replace(">", "")
    return not "".join(texts).strip(" \t\n")


def _masked(text: str) -> str:
    return text.replace("{", "{" + BRACE_MARK)


def _empty_comment(comment: str) -> str:
    """Keep only the signs by which a comment asks Jinja to strip the white space beside it."""
    if not comment.startswith("{#"):
        return ""
    before = "-" if comment.startswith("{#-") else ""
    after = "-" if comment.endswith("-#}") else ""
    return f"{{#{before} {after}#}}"
