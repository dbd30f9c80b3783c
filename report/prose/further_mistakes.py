"""Mistakes that later stages would find, for a build that has stopped at an earlier one.

Otherwise the author would meet one kind of mistake in each run.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from markupsafe import Markup

from report.prose.checks import early
from report.prose.checks.sure_prose import sure_prose
from report.prose.jinja.names import Names
from report.prose.jinja.source import jinja_source
from report.prose.jinja.template import Template
from report.prose.opening import Files
from report.prose.page import Page
from report.prose.passes.formulas import require_drawable
from report.prose.syntax.tables import OVERFULL_ROW
from report.support.errors import InputError, OlcutError


def further_mistakes(files: Files, message: str) -> list[str]:
    """Return a line for each sure mistake at a place that a refusal has not named."""
    named = {line.partition(": ")[0] for line in message.splitlines()}
    found: list[str] = []
    with suppress(OlcutError):
        pages = files.pages()
        found += early.unknown_targets(pages)
        found += _misshapen_rows(pages)
        found += _undrawable_formulas(pages)
    return [line for line in dict.fromkeys(found) if line.partition(": ")[0] not in named]


def _misshapen_rows(pages: Sequence[Page]) -> Iterator[str]:
    for page in pages:
        for token in sure_prose(page):
            if token.type == "mistake" and token.content == OVERFULL_ROW:
                yield f"{token.meta['place']}: {token.content}"


def _undrawable_formulas(pages: Sequence[Page]) -> Iterator[str]:
    for page in pages:
        template = Template(page, jinja_source(page, page.segments), Names({}), Markup)
        try:
            require_drawable(page, template.sure_formulas)
        except InputError as error:
            yield from str(error).splitlines()
