"""The Jinja step: one language's prose, with its values in slots and its claims judged."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.parser import Parser
from markupsafe import Markup

from report.prose.jinja.claims import ClaimTag
from report.prose.jinja.comparisons import CheckedOperands, Comparisons
from report.prose.jinja.environment import ProseEnvironment, ProseParser, filtered, strict_undefined
from report.prose.jinja.filters import prose_filters
from report.prose.jinja.lines import markdown_lines
from report.prose.jinja.names import Names, Shown, rewrite_names
from report.prose.page import Page
from report.prose.read.protect import Protected
from report.prose.read.source import with_plain_comments, without_tag_lines
from report.prose.slots import Formula, Reference, line_mark
from report.prose.syntax.exhibits import ExhibitTags

_PAUSE = Markup("\ufdd9")


class _LineMarks(Extension):
    """Ends each line of prose with its number, so that Markdown's mistakes can be placed."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            if token.type == "data":
                *lines, rest = token.value.split("\n")
                marked = (f"{text}{line_mark(n)}\n" for n, text in enumerate(lines, token.lineno))
                token = token._replace(value="".join(marked) + rest)
            yield token


class _AnswerTag(Extension):
    """`{% answer value %}` prints the value, and records it for the key."""

    tags = {"answer"}  # noqa: RUF012 (Jinja declares it so)

    def parse(self, parser: Parser) -> nodes.Node:
        line = next(parser.stream).lineno
        return nodes.Output([filtered(parser.parse_expression(), "_answer")], lineno=line)


def run_template(
    page: Page, protected: Protected, names: Names, cell_output: Callable[..., Markup]
) -> Iterator[None]:
    """Stops at each cell, so that the prose above it reads the values as they are until then."""
    environment = _environment(page, names, protected.formulas)
    environment.globals |= {"_cell": lambda _: _PAUSE, "_output": cell_output}
    source = without_tag_lines(with_plain_comments(page, protected.text))
    name, filename = page.source.name, str(page.folder.path / page.source.name)
    try:
        tree = ProseParser(environment, source, name, filename).parse()
        _require_cells_outermost(page, tree)
        paths, context = rewrite_names(tree)
        tree = CheckedOperands().visit(tree).set_environment(environment)
        code = environment.compile(tree, name, filename)
    except jinja2.TemplateSyntaxError as error:
        raise page.mistake(error.lineno, environment.explained(error)) from None
    template = jinja2.Template.from_code(environment, code, environment.globals)

    def stretches() -> Iterator[None]:
        pieces = []
        for piece in template.generate(context):
            if piece == _PAUSE:
                yield
            else:
                pieces.append(piece)
        page.lines.extend(markdown_lines("".join(pieces)))
        page.uses.extend(names.described(paths))

    return stretches()


def _require_cells_outermost(page: Page, tree: nodes.Template) -> None:
    for block in (node for node in tree.body if not isinstance(node, nodes.Output)):
        for name in block.find_all(nodes.Name):
            if name.name == "_cell":
                message = (
                    "a cell always runs, and only once, so it cannot stand inside a {% tag %}."
                )
                raise page.mistake(name.lineno, message)


def _environment(page: Page, names: Names, formulas: Sequence[Formula]) -> ProseEnvironment:
    slots = page.slots

    def into_slot(value: Any) -> str:
        if isinstance(value, Shown):
            if isinstance(value.value, Markup | Reference):
                return into_slot(value.value)
            slots.paths[len(slots)] = value.path
            return slots.hold(page.language.show(value.value))
        if isinstance(value, Markup):
            return value  # the author's own prose, from a macro or a block
        if isinstance(value, Reference):
            return f"[{slots.hold(value)}](#{slots.hold(value.name)})"
        return slots.hold(page.language.show(value))

    def formula(index: int, *values: Any) -> Markup:
        seen = map(slots.resolved, values)
        held = tuple(into_slot(str(v) if isinstance(v, Markup) else v) for v in seen)
        if any(text.startswith("[") for text in held):
            raise ValueError(
                "\\val takes a number or text. For an equation's number, write \\eqref"
            )
        return Markup(slots.hold(replace(formulas[index], values=held)))

    def answer(value: Any) -> Markup:
        value = slots.resolved(value)
        text = page.language.show(value)
        number = getattr(text, "number", None)
        slots.answers[len(slots)] = str(text) if number is None else number
        return Markup(slots.hold(text))

    environment = ProseEnvironment(
        extensions=[ClaimTag, ExhibitTags, _AnswerTag, _LineMarks],
        loader=jinja2.FunctionLoader(_refuse_include),
        undefined=strict_undefined(names.values, names.advice),
        # Taking the context keeps Jinja from calling this ahead of time on constants.
        finalize=jinja2.pass_context(lambda _, value: into_slot(value)),
        autoescape=True,  # only so that the author's prose is told from values
        comment_start_string="{# ",
        keep_trailing_newline=True,  # the last line needs its mark too
        optimized=False,
    )
    environment.globals |= {
        "ref": lambda name: Reference(str(slots.resolved(name))),
        "_formula": formula,
        "_python": lambda code: eval(code, dict(names.values)),
    }
    environment.filters |= prose_filters(page, environment.filters)
    environment.filters |= {
        "_answer": answer,
        "_shown": Shown,
        "_current": names.reader(environment),
    }
    environment.filters["_held"] = into_slot
    for extension in environment.iter_extensions():
        if isinstance(extension, ClaimTag):
            extension.claims = page.claims
            comparisons = Comparisons(slots, extension.differences)
            environment.filters |= comparisons.filters()
            environment.tests |= comparisons.tests()
        elif isinstance(extension, ExhibitTags):
            extension.slots = slots
    return environment


def _refuse_include(name: str) -> str:
    raise ValueError(f"prose cannot include or import {name}: keep each language in one file")
