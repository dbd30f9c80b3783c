"""The Jinja step: one language's prose, with its values in slots and its claims judged."""

import re
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from types import CodeType

import jinja2
from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from report.prose.jinja.answers import AnswerTag
from report.prose.jinja.claims import ClaimTag
from report.prose.jinja.comparisons import CheckedOperands, Comparisons
from report.prose.jinja.environment import ProseEnvironment, ProseParser, strict_undefined
from report.prose.jinja.exhibits import ExhibitTags
from report.prose.jinja.filters import prose_filters
from report.prose.jinja.lines import markdown_lines
from report.prose.jinja.names import Names, Rewritten, Shown, rewrite_names
from report.prose.jinja.paths import path_of
from report.prose.jinja.printing import Printer
from report.prose.jinja.rewording import Rewording, reword_what_is_printed, take_keys_back
from report.prose.jinja.source import JinjaSource
from report.prose.page import Page
from report.prose.read.cutter import MAX_FORMULAS, TOO_MANY_FORMULAS
from report.prose.slots import FORMULA_MARK, Formula, Reference
from report.support.places import Place
from report.support.rehearsal import rehearsed

MAX_VALUES = 100_000

_PAUSE = Markup("\ufdd9")
_FILE_NAME = "<prose>"


class _LineMarks(Extension):
    """Ends each line of prose with its place, so that Markdown's mistakes can be placed."""

    mark: Callable[[int], str]

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                *lines, rest = token.value.split("\n")
                marked = (f"{text}{self.mark(n)}\n" for n, text in enumerate(lines, token.lineno))
                token = token._replace(value="".join(marked) + rest)
            yield token


class Template:
    """A page's prose as a Jinja template, which is rendered from one cell to the next.

    So the prose above a cell reads the values as they are until then.
    """

    def __init__(
        self, page: Page, source: JinjaSource, names: Names, cell_output: Callable[..., Markup]
    ) -> None:
        self._page, self._source, self._names = page, source, names
        environment = _environment(page, source, names)
        self._gaps = environment.gaps
        environment.globals |= {"_cell": lambda _: _PAUSE, "_output": cell_output}
        try:
            tree = ProseParser(environment, source.text, None, _FILE_NAME).parse()
            _require_cells_outermost(tree)
            sure = [*source.marked_formulas, *_formulas_outermost(tree)]
            self.sure_formulas = [source.formulas[index] for index in sure]
            rewording = names.rewordings.get(page.language.code)
            # Parsing has numbered the lines' marks and the claims, and the code holds the numbers.
            key = (
                _compiled,
                source.text,
                len(page.slots.places),
                len(page.claims),
                bool(rewording),
            )
            compile_tree = partial(_compiled, tree, environment, rewording, source)
            code, self._rewritten = rehearsed(key, compile_tree)
        except jinja2.TemplateSyntaxError as error:
            place = source.place_of(error.lineno)
            raise page.mistake(place, environment.explained(error)) from None
        except (RecursionError, SyntaxError):  # Python's own limits, in what Jinja compiles
            raise page.mistake(page.start, "its tags are nested too deeply for Jinja.") from None
        template = jinja2.Template.from_code(environment, code, environment.globals)
        self._output = template.generate(self._rewritten.context)
        self._pieces: list[str] = []

    def render_to_next_cell(self) -> None:
        with self._page.folder.runner.running(self._page.edition.file, self._blamed):
            for piece in self._output:
                if piece == _PAUSE:
                    return
                self._pieces.append(FORMULA_MARK.sub(self._formula_slot, piece))
                if len(self._page.slots) > MAX_VALUES:
                    raise ValueError(
                        f"the prose prints more than {MAX_VALUES:,} values, the limit. "
                        "Look for a loop that is too long"
                    )

    def finish(self) -> None:
        """Render what follows the last cell, and give the page its lines of Markdown."""
        self.render_to_next_cell()
        page = self._page
        formulas = [slot for slot in page.slots if isinstance(slot, Formula)]
        if len(formulas) > MAX_FORMULAS:  # a loop or a cell has made them
            raise page.mistake(formulas[MAX_FORMULAS].place, TOO_MANY_FORMULAS)
        text, statements = "".join(self._pieces), self._source.statements
        page.lines.extend(markdown_lines(text, page.slots.places, page.start, statements))
        for use, line in self._names.described(self._rewritten.paths):
            page.uses.append((use, self._source.place_of(line)))
        for line, doubt in self._gaps.doubts_of_ifs():
            page.warn(self._source.place_of(line), f"this condition may mislead: {doubt}")

    def _formula_slot(self, mark: re.Match[str]) -> str:
        return self._page.slots.hold(self._source.formulas[int(mark[1])])

    def _blamed(self, error: BaseException) -> Place | None:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == _FILE_NAME]
        return self._source.place_of(lines[-1]) if lines else None


def _compiled(
    tree: nodes.Template,
    environment: ProseEnvironment,
    rewording: Rewording | None,
    source: JinjaSource,
) -> tuple[CodeType, Rewritten]:
    """Return a template's code, and what it reads."""
    if rewording:
        take_keys_back(tree, rewording, source.place_of)
    rewritten = rewrite_names(tree)
    if rewording:
        reword_what_is_printed(tree, environment, rewording, source.place_of)
    tree = CheckedOperands().visit(tree).set_environment(environment)
    return environment.compile(tree, None, _FILE_NAME), rewritten


def _formulas_outermost(tree: nodes.Template) -> Iterator[int]:
    """Yield the indexes of the formulas that no condition, loop or macro can leave out."""
    outputs = (node for node in tree.body if isinstance(node, nodes.Output))
    for call in (node for output in outputs for node in output.nodes):
        if isinstance(call, nodes.Call) and path_of(call.node) == "_formula":
            yield call.args[0].as_const()


def _require_cells_outermost(tree: nodes.Template) -> None:
    for block in (node for node in tree.body if not isinstance(node, nodes.Output)):
        for name in block.find_all(nodes.Name):
            if name.name == "_cell":
                message = (
                    "a cell always runs, and only once, so it cannot stand inside a {% tag %}."
                )
                raise jinja2.TemplateSyntaxError(message, name.lineno)


def _environment(page: Page, source: JinjaSource, names: Names) -> ProseEnvironment:
    slots, printer = page.slots, Printer(page, source, names)
    environment = ProseEnvironment(
        extensions=[ClaimTag, ExhibitTags, AnswerTag, _LineMarks],
        undefined=strict_undefined(lambda: names.values, names.advice),
        # Taking the context keeps Jinja from calling this ahead of time on constants.
        finalize=jinja2.pass_context(lambda _, value: printer.into_slot(value)),
        autoescape=True,  # only so that the author's prose is told from values
        keep_trailing_newline=True,  # the last line needs its mark too
        optimized=False,
    )
    environment.globals |= {
        "ref": lambda name: Reference(str(slots.resolved(name))),
        "_formula": printer.formula,
        "_python": printer.python,
        "_require_no_value": printer.require_no_value,
        "_turn_to": printer.turn_to,
    }
    environment.filters |= prose_filters(page, environment.filters, lambda: printer.language)
    environment.filters |= {
        "_answer": printer.answer,
        "_current": names.reader(environment),
        "_held": printer.into_slot,
        "safe": printer.markdown,
        "_shown": Shown,
    }
    for extension in environment.iter_extensions():
        if isinstance(extension, ClaimTag):
            extension.claims, extension.place_of = page.claims, source.place_of
            environment.gaps = gaps = extension.gaps
            environment.filters |= {"_begin_if": gaps.begin, "_end_if": gaps.end_if}
            comparisons = Comparisons(slots, extension.differences)
            environment.filters |= comparisons.filters()
            environment.tests |= comparisons.tests()
        elif isinstance(extension, ExhibitTags):
            extension.slots, extension.place_of = slots, source.place_of
        elif isinstance(extension, _LineMarks):
            extension.mark = lambda line: slots.line_mark(source.place_of(line))
    return environment
