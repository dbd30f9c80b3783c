"""What a handout seems to need, so that it can be loaded once and not by each sheet."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from report.handout.folder import CODE_FILE, Folder
from report.handout.settings.fields import truth
from report.handout.source import Source, read_source_file
from report.support.errors import InputError

# Only those that are known to start no threads, which a fork would lose.
_LIBRARIES = "matplotlib|numpy|pandas|scipy|seaborn|sklearn|statsmodels|sympy"
_IMPORT = re.compile(
    rf"^[ \t>]*(?:import|from) +(?P<module>(?:{_LIBRARIES})\b[\w.]*)(?: +import +(?P<name>\w+))?",
    re.MULTILINE,
)
_CELL = re.compile(r"``` *\{python")
_PLOTTING = re.compile(r"\.(?:plot|hist|boxplot)[.(]")  # with which pandas imports matplotlib
_FOR_SHELL = ("application", "completer", "completerlib", "logger", "magics", "oinspect")
_FOR_CELLS = ("report.handout.cells.shell", *(f"IPython.core.{name}" for name in _FOR_SHELL))
_PYTHON = re.compile(r"\{\s*python", re.IGNORECASE)  # in a cell or in a line
_LETTERS_A_DOLLAR = 40  # a formula takes about as long as 80 letters of prose
_SYNTAX = re.compile(r"``` *\{?\.?(\w+)")  # as in ```python, ```{python} or ```{.python}


@dataclass
class Needs:
    """A guess from the sources, which decides only how fast a build is."""

    modules: set[str] = field(default_factory=set)
    code_folders: set[Path] = field(default_factory=set)  # whose Python files may be imported
    syntaxes: set[str] = field(default_factory=set)  # of the code that is shown
    characters: set[str] = field(default_factory=set)

    def add(self, folder: Folder, sources: Iterable[Source]) -> None:
        """Add what a handout's files need. None of their code runs."""
        runs_code = (folder.path / CODE_FILE).is_file()
        for source in sources:
            self.syntaxes.update(_SYNTAX.findall(source.text))
            self.characters.update(source.text)
            if folder.runs_cells(source) and _CELL.search(source.text):
                self.modules.update(_FOR_CELLS)
                if _evaluates(source):
                    self.modules.update(_imports_in(source.text))
                    runs_code = True
        if runs_code:
            self.code_folders.add(folder.path)

    def all_modules(self, course: Path | None) -> list[str]:
        """Return the modules that the cells import, and the Python files that they may use."""
        modules, folders = set(self.modules), set(self.code_folders)
        if folders and course:
            folders.add(course.resolve())
        for file in (file for folder in folders for file in folder.glob("*.py")):
            with contextlib.suppress(InputError):
                modules.update(_imports_in(read_source_file(file, file.name)))
        return sorted(modules)


def work_without_python(folder: Folder) -> int:
    """Return a measure of the work that a handout takes to build, or 0 if it may run Python."""
    sources = [folder.source(name) for name in folder.files().values()]
    if (folder.path / CODE_FILE).exists():
        return 0
    if any(source.notebook or _PYTHON.search(source.text) for source in sources):
        return 0
    return sum(len(own.text) + _LETTERS_A_DOLLAR * own.text.count("$") for own in sources)


def _evaluates(source: Source) -> bool:
    setting = source.metadata.execute.get("eval")
    return setting is None or truth(setting.value) is not False


def _imports_in(text: str) -> Iterator[str]:
    if _PLOTTING.search(text):
        yield "matplotlib.figure"
    for found in _IMPORT.finditer(text):
        yield found["module"]
        if found["name"]:
            yield f"{found['module']}.{found['name']}"
