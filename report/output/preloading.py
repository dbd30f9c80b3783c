"""Loading what all sheets need before the first is forked, so that each need not do it again."""

import contextlib
import importlib
import sys
from functools import partial

from report.handout.course import folder_at
from report.output.build import PDF, Output, load_renderers
from report.output.plan import Plan
from report.render.fonts import load_fallbacks
from report.render.maths import draw_formula
from report.support.errors import OlcutError
from report.support.workers import Worker, workers_are_enabled


def preload(plan: Plan, output: Output) -> None:
    """Load the libraries that the plan's handouts seem to need. None of the author's code runs."""
    from report.render.html import add_compiled_templates, compiled_templates

    compiler = None
    if output.documents and workers_are_enabled():  # the second core has nothing else to do yet
        compiler = Worker(partial(compiled_templates, for_paper=PDF in output.documents))
    _load_for_prose(plan)
    for module in plan.needs.all_modules(plan.course.path if plan.course else None):
        # A name may be no module, and a broken library is reported at the author's own line.
        with contextlib.suppress(Exception):
            importlib.import_module(module)
    if output.documents:
        load_fallbacks("".join(sorted(plan.needs.characters)))
    if compiler:
        add_compiled_templates(compiler.result())
    load_renderers(output, with_figures="matplotlib" in sys.modules)


def rehearse_handout(plan: Plan, name: str) -> None:
    """Do the first steps of a handout's sheets, in which they cannot differ."""
    from report.prose.rehearsal import rehearse

    entry = plan.handouts[name]
    with contextlib.suppress(OlcutError):  # each sheet reports its mistakes itself
        folder = plan.course.folder(name) if plan.course else folder_at(entry.source, plan.profiles)
        folder.executes = plan.executes
        rehearse(folder, entry.languages)


def _load_for_prose(plan: Plan) -> None:
    importlib.import_module("report.prose.editions")
    from report.render.code import load_lexers

    load_lexers(plan.needs.syntaxes)
    if "$" in plan.needs.characters:
        draw_formula("x", "en", False)  # mathra reads its font for the first formula
