"""Reading a handout's file, whether it is a notebook or Markdown."""

from collections.abc import Iterable

from report.handout.folder import Folder
from report.handout.source import Source
from report.prose.read.notebook.cells import Reading, read_notebook_cells
from report.prose.read.source import read_source
from report.prose.read.style_sheets import Sheet
from report.prose.syntax.tokens import Flags
from report.support.places import Place
from report.support.rehearsal import rehearsed


def read_file(
    folder: Folder, source: Source, flags: Flags, other_sheets: Iterable[Sheet] = ()
) -> Reading:
    """Return a file's segments. `other_sheets` are the style sheets of the other language's."""
    if source.notebook:
        given = {*folder.names, *getattr(folder.names.get("handout"), "values", ())}
        return read_notebook_cells(source.notebook, flags, given, is_run=folder.runs_cells(source))
    start, sheets = Place(source.file, 1), list(other_sheets)
    segments = rehearsed(
        (read_source, source.text, start, repr((flags, sheets))),
        lambda: read_source(source.text, start, flags=flags, other_sheets=sheets),
    )
    return Reading(list(segments), [])
