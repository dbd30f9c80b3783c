"""Loading what all sheets need before the first is forked, so that each need not do it again."""

import importlib
import re
import sys

from report.handout.libraries import import_libraries_of, texts_of
from report.output.build import Output, load_renderers
from report.output.plan import Plan
from report.render.maths import draw_formula

# As in ```python, ```{python} or ```{.python}.
_SYNTAX = re.compile(r"^[ \t>]*```+ *\{?\.?(\w+)", re.MULTILINE)


def preload(plan: Plan, output: Output) -> None:
    """Load the libraries that the plan's handouts seem to need. None of the author's code runs."""
    load_renderers(output, with_figures=False)
    importlib.import_module("report.prose.editions")
    from report.render.code import load_lexers

    texts = texts_of(entry.source for entry in plan.handouts.values())
    syntaxes, has_formulas = set(), False
    for text in texts:
        import_libraries_of(text)
        syntaxes.update(_SYNTAX.findall(text))
        has_formulas |= "$" in text
    load_lexers(syntaxes)
    if has_formulas:
        draw_formula("x", "en", False)  # mathra reads its font for the first formula
    if "matplotlib" in sys.modules:
        importlib.import_module("report.render.figures")
