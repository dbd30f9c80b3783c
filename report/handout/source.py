"""A file of prose once it has been read, and what it inherits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from report.handout.notebooks.file import is_notebook
from report.handout.notebooks.layout import Notebook, read_notebook
from report.handout.settings.metadata import Metadata
from report.support.places import Place, name_of_copy
from report.support.reading import read_text, read_unicode
from report.support.resources import TEMPLATES
from report.support.yaml_data import Fields

MAX_SOURCE_BYTES = 2_000_000


@dataclass(frozen=True)
class Source:
    """One language's prose. Its text has all that it includes, and blank lines for front matter."""

    name: str
    file: str  # for the places in its text
    metadata: Metadata
    text: str
    warnings: tuple[tuple[Place, str], ...]
    date_place: Place | None = None  # in the file itself, or in its course's
    included: Sequence[Path] = ()
    front_matter: Fields = field(default_factory=Fields)
    notebook: Notebook | None = None  # whose cells the text is made of

    @property
    def places(self) -> Mapping[str, Place]:
        """Those of its front matter's own keys."""
        return self.front_matter.places

    def copied_to(self, shown: str) -> "Source":
        """Return the prose with the places that a copy of its file has."""
        notebook = self.notebook and self.notebook.copied_to(shown)
        file = notebook.file if notebook else name_of_copy(self.file, shown)
        return replace(self, file=file, notebook=notebook)


@dataclass(frozen=True)
class Inheritance:
    """What a course gives to a handout."""

    metadata: Metadata = field(default_factory=Metadata)
    settings: Fields = field(default_factory=Fields)  # as typed, for those that hide or run
    root: Path | None = None  # the course's folder, as an absolute path
    profiles: tuple[str, ...] = ()  # Quarto's, from the command line


def read_source_file(path: Path, shown: str) -> str:
    """Return the text of a file of prose or code. Messages call it `shown`."""
    if is_notebook(path):
        return read_notebook(path, shown).text
    # The bundled files are known to be UTF-8, so they need not wait for the decoder to load.
    read = read_unicode if path.is_relative_to(TEMPLATES) else read_text
    return read(path, shown, MAX_SOURCE_BYTES)
