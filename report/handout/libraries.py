"""Importing a handout's slow libraries ahead of its code, so that each sheet need not."""

import contextlib
import importlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from report.handout.folder import PROSE_ENDINGS, read_source_file
from report.handout.notebooks.file import is_notebook
from report.support.errors import InputError

# Only those that are known to start no threads, which a fork would lose.
_LIBRARIES = "matplotlib|numpy|pandas|scipy|seaborn|sklearn|statsmodels|sympy"
_IMPORT = re.compile(
    rf"^[ \t>]*(?:import|from) +(?P<module>(?:{_LIBRARIES})\b[\w.]*)(?: +import +(?P<name>\w+))?",
    re.MULTILINE,
)
_CELL = re.compile(r"```+ *\{python")
_PLOTTING = re.compile(r"\.(?:plot|hist|boxplot)[.(]")  # with which pandas imports matplotlib
_FOR_CELLS = ("report.handout.cells.shell", "IPython.core.completer")


def import_libraries_of(text: str) -> None:
    """Import what a file's text names. None of the author's code runs."""
    modules: set[str] = set()
    if _CELL.search(text):
        modules.update(_FOR_CELLS)
    if _PLOTTING.search(text):
        modules.add("matplotlib.figure")
    for found in _IMPORT.finditer(text):
        modules.add(found["module"])
        if found["name"]:
            modules.add(f"{found['module']}.{found['name']}")
    for module in sorted(modules):
        # A name may be no module, and a broken library is reported at the author's own line.
        with contextlib.suppress(Exception):
            importlib.import_module(module)


def texts_of(sources: Iterable[Path]) -> Iterator[str]:
    """Yield the text of each file of these handouts, and of the Python files beside them."""
    files, parents = [], set()
    for source in sources:
        parents.add(source.parent)
        if source.is_file():
            files.append(source)
        else:
            files += (path for path in source.glob("*") if path.suffix in (*PROSE_ENDINGS, ".py"))
    files += (path for parent in sorted(parents) for path in parent.glob("*.py"))
    # A notebook's cells mostly do not run, and its file may take long to read.
    for file in (file for file in files if not is_notebook(file)):
        with contextlib.suppress(InputError):
            yield read_source_file(file, file.name)
