"""What a value, a formula or an answer leaves in the Markdown: mostly a slot."""

from dataclasses import replace
from functools import partial
from typing import Any

from jinja2 import Undefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from report.language.formats import Language
from report.prose.jinja.answers import given_answer
from report.prose.jinja.generated import generated_markdown
from report.prose.jinja.names import Names, Shown
from report.prose.jinja.python import as_shown, known
from report.prose.jinja.rewording import reworded_operand, reworded_python
from report.prose.jinja.source import JinjaSource
from report.prose.page import Page
from report.prose.slots import Reference


class Printer:
    def __init__(self, page: Page, source: JinjaSource, names: Names) -> None:
        self._page, self._slots, self._source, self._names = page, page.slots, source, names
        self.language = page.language  # of the prose at hand

    def turn_to(self, code: str) -> Markup:
        """Word the values that follow in this language."""
        self.language = Language(code)
        return Markup()

    def into_slot(self, value: Any) -> str:
        path = ""
        if isinstance(value, Shown):
            value, path = value
        if isinstance(value, Markup):
            return value  # the author's own prose, from a macro or a block
        if isinstance(value, Reference):
            return f"[{self._slots.hold(value)}](#{self._slots.hold(value.name)})"
        if path:
            self._slots.paths[len(self._slots)] = path
        return self._slots.hold(self.language.show(value))

    def formula(self, index: int, *values: Any) -> Markup:
        held = []
        for value in map(self._slots.resolved, values):
            held.append(self.into_slot(str(value) if isinstance(value, Markup) else value))
            if held[-1].startswith("["):
                raise ValueError(
                    "\\val takes a number or text. For an equation's number, write \\eqref"
                )
        return Markup(self._slots.hold(replace(self._source.formulas[index], values=tuple(held))))

    def require_no_value(self, name: str, value: Any) -> Markup:
        """Refuse `{{ name }}` in a formula, where TeX would print the name and not its value."""
        if isinstance(value, Undefined):
            return Markup()
        raise ValueError(
            f"in a formula, {{{{ {name} }}}} is only braces around the letters. For the value, "
            f"write \\val{{{name}}}; for the letters, write {{{name}}}"
        )

    def answer(self, value: Any, tolerance: Any, points: Any) -> Markup:
        text = self.language.show(self._slots.resolved(value))
        self._slots.answers[len(self._slots)] = given_answer(text, tolerance, points)
        return Markup(self._slots.hold(text))

    def markdown(self, value: Any, line: int = 1) -> Markup:
        """Read a value as Markdown, as `| safe` asks."""
        if isinstance(value, Markup):
            return value
        place = self._source.place_of(line)
        return generated_markdown(self._page, self.language.show(value), place)

    @pass_context
    def python(self, context: Context, index: int, _: str, *given: tuple[str, Any]) -> Any:
        expression, environment = self._source.expressions[index], context.environment
        rewording = self._names.rewordings.get(self._page.language.code)
        rewrite = partial(reworded_python, rewording, expression.place) if rewording else None

        def apply(name: str, value: Any, *arguments: Any, **keywords: Any) -> Any:
            if rewording:
                value = reworded_operand(name, value, expression.place, rewording)
            return environment.call_filter(name, value, arguments, keywords, context)

        values = self._names.values
        names = {name: values[name] for name in expression.names if name in values} | known(given)
        value = expression.value(names, environment.filters, apply, rewrite)
        if not isinstance(value, type) and hasattr(value, "_repr_markdown_"):
            return generated_markdown(
                self._page, apply("string", value._repr_markdown_()), expression.place
            )
        return as_shown(value, self.language)
