"""The steps that are the same for all of a handout's sheets, since no code has a say in them."""

from collections.abc import Sequence

from markupsafe import Markup

from report.handout.folder import Folder
from report.handout.model import Handout
from report.prose.checks.early import has_cells
from report.prose.checks.sure_prose import sure_prose
from report.prose.jinja.names import Names
from report.prose.jinja.source import jinja_source
from report.prose.jinja.template import Template
from report.prose.opening import Files
from report.prose.passes.formulas import require_drawable
from report.support.rehearsal import rehearsing


def rehearse(folder: Folder, codes: Sequence[str]) -> None:
    """Read the prose, compile its Jinja and draw its formulas that have no value. Nothing runs."""
    with rehearsing():
        pages = Files(folder, Handout(), codes).pages()
        for page in pages:
            template = Template(page, jinja_source(page, page.segments), Names({}), Markup)
            require_drawable(page, template.sure_formulas)
            if has_cells(pages):
                sure_prose(page)
