"""A cell's code, folded on the page and open on paper.

#| code-fold: true
#| code-summary: The `plot` call
"""

import html
import re

from markupsafe import Markup

from report.handout.cells import CodeCell
from report.handout.settings.fields import truth
from report.prose.page import Page
from report.prose.syntax.solution_words import titles_solution
from report.support.text import quoted, visible

_CODE_SPAN = re.compile(r"`([^`]+)`")
_STRONG = re.compile(r"\*\*([^*]+)\*\*")


def folded(page: Page, cell: CodeCell, code: Markup) -> Markup:
    """Return a cell's listing inside a fold, if it asks for one."""
    setting, words = cell.text("code-fold").lower(), visible(cell.text("code-summary").strip())
    if setting != "show" and not truth(setting):
        return code
    if page.withholds_solutions and not cell.is_in_solution and titles_solution(words):
        raise ValueError(
            f"a fold named {quoted(words)} hides nothing. Put the code in ::: {{.solution}}, or "
            "reword `code-summary` to publish it."
        )
    if words:
        title = _CODE_SPAN.sub(r"<code>\1</code>", html.escape(words))
        title = _STRONG.sub(r"<strong>\1</strong>", title)
        summary = Markup("<summary>{}</summary>").format(Markup(title))
    else:
        word = page.language_at(cell.place).pick(tr="Kod", en="Code")
        summary = Markup('<summary class="handle">{}</summary>').format(word)
    state = Markup(" open" if setting == "show" else "")
    return Markup('<details class="code-fold"{}>{}\n{}</details>').format(state, summary, code)
