"""A handout's folder: its files of prose, and its `handout.py`."""

import linecache
import os
import re
import sys
import types
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from report.handout.includes import with_includes
from report.handout.model import Handout
from report.handout.notebooks.file import NOTEBOOK_ENDING, is_notebook
from report.handout.notebooks.layout import Notebook, read_notebook
from report.handout.notebooks.shortcodes import with_cells_included, with_variables
from report.handout.paths import absolute, is_there
from report.handout.ruled_tables import with_bars_in_tables
from report.handout.runner import Runner
from report.handout.settings import quarto
from report.handout.settings.fields import truth
from report.handout.settings.front_matter import split_front_matter
from report.handout.settings.included import with_included_fields
from report.handout.settings.inherited import inherited_metadata
from report.handout.settings.levels import with_settings
from report.handout.settings.metadata import language_code, read_metadata
from report.handout.settings.profiles import Profiles, profiles_of
from report.handout.sites.pages import in_own_syntax, other_readings, with_site_metadata
from report.handout.sites.site import Site, site_around
from report.handout.source import Inheritance, Source, read_source_file
from report.handout.surroundings import Surroundings
from report.handout.twins import named_language, original_of, twin_name, twins_of
from report.handout.variables import Variables
from report.language.formats import LANGUAGES
from report.support.errors import InputError, LimitMessage
from report.support.places import Place
from report.support.yaml_data import Fields

CODE_FILE = "handout.py"
RECORD_FILE = "translated.json"
PROSE_ENDINGS = (".md", ".qmd", NOTEBOOK_ENDING)


class NoSuchFile(ValueError):
    """The prose names a file that is not there."""


class Folder:
    """Given one file of prose, the folder that holds it, with no other prose."""

    def __init__(
        self,
        path: Path,
        inherited: Inheritance | None = None,
        course: Path | None = None,
        *,
        is_in_course: bool = False,
    ) -> None:
        self._only = path.name if path.is_file() else None
        if self._only and path.suffix.lower() not in PROSE_ENDINGS:
            raise InputError(
                f"{path}: expected a folder, or a file that ends in .md, .qmd or .ipynb."
            )
        if not is_there(path) or not path.exists():
            raise InputError(
                f"{path}: there is no such folder or file. Start one with `olcut new`."
            )
        self._as_typed = path.parent if self._only else path
        self.path = self._as_typed.resolve()
        # Of a file that is not `tr.md` or its kin: itself, or the one that it translates.
        self._original: str | None = None
        if self._only and path.stem not in LANGUAGES:
            self._original = original_of(path).name
        self._inherited = inherited or Inheritance()
        self._absolute = absolute(self._as_typed)
        self._roots = [self.path, *([course.resolve()] if course else [])]
        self.is_in_course = is_in_course  # whether the other handouts are built with it
        self.runner = Runner(self._as_typed, self._roots)
        self._sources: dict[str, Source] = {}  # by name, since each is asked for many times
        self.names: dict[str, Any] = {}  # what `handout.py` defined
        self.executes: bool | None = None  # by --execute or --no-execute
        self.appendix: Mapping[str, str] = {}  # prose that follows the author's, by language
        # Files beside the page, and sections, that the build adds and the prose may link to.
        self.promised: set[str] = set()
        self.surroundings = Surroundings()
        self.in_percent = False  # whether its scores are shown as percentages

    @property
    def project_root(self) -> Path:
        """The folder of its Quarto project, else of its course, else its own, as links lead."""
        root = quarto.project_root(self._absolute / CODE_FILE) or self._inherited.root or self.path
        return root.resolve()

    @property
    def profiles(self) -> Profiles:
        return profiles_of(self._absolute / CODE_FILE, self._inherited.profiles)

    def shown(self, name: str | Path) -> str:
        return str(self._as_typed / name)

    def files(self, wanted: Sequence[str] | None = None) -> dict[str, str]:
        """By language: the wanted files of prose, or by default all that there are."""
        if self._only and not self._is_translated_file:
            code = self._language_of(self._only, wanted)
            if wanted and code not in wanted:
                raise InputError(
                    f"{self.shown(self._only)}: its language is {code}. Leave out --lang."
                )
            return {code: self._only}
        if not (present := self.language_files()):
            raise InputError(
                f"{self._as_typed}: the folder has neither tr.md nor en.md. "
                "To build a file of another name, give its path."
            )
        if len({is_notebook(name) for name in present.values()}) > 1:
            raise InputError(
                f"{self._as_typed}: the folder has {' and '.join(present.values())}, whose cells "
                "must be the same. Keep both languages as notebooks, or neither."
            )
        for code in wanted or ():
            if code not in present:
                raise InputError(
                    f"{self.shown(f'{code}.md')}: there is no such file. "
                    f"Write it, or pass --lang {next(iter(present))}."
                )
        return {code: present[code] for code in wanted or present}

    def _language_of(self, name: str, wanted: Sequence[str] | None) -> str:
        """Return the language of a file that is built without any other."""
        metadata, named = self.source(name).metadata, named_language(name)
        if self._original not in (None, name):
            return named
        chosen = wanted[0] if wanted and len(wanted) == 1 else ""
        projects = language_code(metadata.project_lang[0]) if metadata.project_lang else ""
        return metadata.lang or named or chosen or (projects if projects in LANGUAGES else "en")

    @property
    def _is_translated_file(self) -> bool:
        return self._only == self._original and bool(self.language_files())

    @property
    def record_name(self) -> str:
        """The name of the file that keeps its two languages in step."""
        return f"{Path(self._original).stem}.{RECORD_FILE}" if self._original else RECORD_FILE

    @property
    def shown_handout(self) -> str:
        """What the author would type for the whole handout, with both its languages."""
        return self.shown(self._original or "")

    def translation_name(self, source: str, language: str) -> str:
        return twin_name(source, language) if self._original else language + Path(source).suffix

    def _named_files(self) -> dict[str, str]:
        """Return the files whose language is settled by the names, whatever they say themselves."""
        return {} if self._only and not self._original else self.language_files()

    def _twin_files(self, original: str) -> dict[str, str]:
        twins = twins_of(self.path / original)
        if len(twins) > 1:
            raise InputError(
                f"{self.shown(original)}: there are both {' and '.join(twins.values())}, so "
                "this is a third text. Rename one of the three."
            )
        return {code: twins.get(code, original) for code in LANGUAGES} if twins else {}

    def language_files(self) -> dict[str, str]:
        """Return the files that are named for a language, even where one is built alone."""
        if self._original:
            return self._twin_files(self._original)
        present: dict[str, str] = {}
        for code, ending in product(LANGUAGES, PROSE_ENDINGS):
            name = code + ending
            if (self.path / name).is_file() and present.setdefault(code, name) != name:
                if not self._only:
                    raise InputError(f"{self.shown(name)}: there is {present[code]} too. Keep one.")
                present[code] = name if name == self._only else present[code]
        return present

    def source(self, name: str) -> Source:
        """Return a file's prose and settings, with its included files and its variables."""
        if name not in self._sources:
            path = self.path / name
            notebook = read_notebook(path, self.shown(name)) if is_notebook(name) else None
            self._sources[name] = self._source(name, notebook)
        return self._sources[name]

    def forget_sources(self) -> None:
        """Have the prose read anew, since `handout.py` may have written a file of it."""
        self._sources.clear()

    def runs_cells(self, source: Source) -> bool:
        """Whether a file's cells are run. A notebook's are only if that is asked for."""
        if self.executes is not None or not source.notebook:
            return self.executes is not False
        enabled = source.metadata.execute.get("enabled")
        return enabled is not None and truth(enabled.value) is not False

    def _source(self, name: str, notebook: Notebook | None) -> Source:
        shared, warnings = self._inherited, list[tuple[Place, str]]()

        def warn(place: Place, message: str) -> None:
            warnings.append((place, message))

        roots = [self.project_root, *filter(None, [shared.root]), self.path]
        if notebook:
            own = notebook.front_matter
            notebook, spliced = with_cells_included(notebook, self.path / name, roots)
        else:
            own, text = split_front_matter(self.read(name) + "\n", self.shown(name))
            spliced = with_includes(text, self.shown(name), self.path / name, roots)
        if site := self.site_of(name):
            spliced = in_own_syntax(spliced, own, site)
        typed = with_included_fields(own, spliced.front_matters, warn)
        variables = Variables(roots[0], partial(self.settings_of, name, typed))
        given = variables.in_fields(typed)
        notebook = notebook and with_variables(notebook, variables)
        if notebook:
            text = notebook.text
        else:
            text = variables.in_text(with_bars_in_tables(spliced.text), spliced.file)
        self.runner.note_lines(name, spliced.file, text)
        path, root, profiles = self._absolute / name, shared.root, shared.profiles
        metadata = inherited_metadata(given, path, shared.metadata, root, profiles, warn)
        metadata = read_metadata(given, self.path, metadata, warn)
        metadata = variables.in_metadata(metadata, Place(self.shown(name), 1))
        metadata = with_settings(metadata, given, path, shared.settings, root, profiles)
        named = {file: code for code, file in self._named_files().items()}
        if "lang" in given and named.get(name, metadata.lang) != metadata.lang:
            raise InputError(f"{given.places['lang']}: `lang` goes against the file's name.")
        if site:
            metadata = with_site_metadata(metadata, given, site)
        is_inherited = metadata.date and metadata.date == shared.metadata.date
        date_place = (shared.settings if is_inherited else given).places.get("date")
        return Source(
            name,
            spliced.file,
            metadata,
            text,
            tuple(warnings),
            date_place,
            spliced.paths,
            given,
            notebook,
        )

    def site_of(self, name: str) -> Site | None:
        """Return the site of Jekyll's, MkDocs's or Docusaurus's that a file is a page of."""
        return site_around(self.path) if name.lower().endswith(".md") else None

    def is_site_page(self, name: str) -> bool:
        """Whether a file is published by another tool too, which passes over a dead link."""
        return Path(name).stem not in LANGUAGES and self.site_of(name) is not None

    def settings_of(self, name: str, front_matter: Fields) -> Fields:
        """Return what Quarto would take for a file's metadata: its project's, folders' and own."""
        root = quarto.project_root(self.path / name)
        project = quarto.read_project(root, self._inherited.profiles).settings if root else Fields()
        folders = quarto.folder_settings(root or self.path, self.path).whole
        own = quarto.with_included(front_matter, self.path)
        return project.merged(self._inherited.settings).merged(folders).merged(own)

    def own_file(self, name: str, max_bytes: int) -> Path:
        """Return a file in the folder, or one that a relative path leads to, such as `../img`.

        That may lie outside the project: the author has named it, and it is shown as an image.
        """
        if not is_there(self.path / name):
            name = name.replace("\\", "/")  # as it was typed on Windows
            name = re.sub(r"(\.\w+)[?#].*", r"\1", name)  # as in GitHub's a.png?raw=true
        path = Path(os.path.realpath(self.path / name))  # which passes over a loop of links
        if name.startswith("/"):
            places = (root / name[1:] for root in self._site_roots())
            path = next(filter(Path.is_file, filter(is_there, places)), self.path)
        elif not any(map(path.is_relative_to, self._roots)) and Path(name).anchor:
            raise ValueError(f"{name} lies outside the handout's folder. Copy it in")
        if not path.is_file() and (site := site_around(self.path)):
            path = next(filter(Path.is_file, other_readings(name, self.path, site)), path)
        if not path.is_file():
            raise NoSuchFile(f"there is no file {name} in the handout's folder")
        if path.stat().st_size > max_bytes:
            raise ValueError(
                LimitMessage(f"{name} is larger than the limit of {max_bytes // 10**6} MB")
            )
        return path

    def _site_roots(self) -> Iterator[Path]:
        """Yield the folders that `/` may mean, up to the Quarto project or the repository."""
        yield self.project_root
        for root in (self.path, *self.path.parents[:-1]):  # never the disk's
            yield root
            if quarto.project_file(root) or is_there(root / ".git"):
                return

    def read(self, name: str) -> str:
        if is_notebook(name):
            return self.source(name).text
        return read_source_file(self.path / name, self.shown(name))

    def run_code(self) -> object:
        """Run `handout.py` and return what it calls `handout`. Prose may do without that file."""
        if not is_there(self.path / CODE_FILE):
            return Handout()
        source = self.read(CODE_FILE)
        module = types.ModuleType("handout")
        module.__file__ = str(self.path / CODE_FILE)
        # Listings of classes, and dataclasses, look their module up by name.
        sys.modules[module.__name__] = module
        # They would also read the file again, and only as UTF-8.
        lines = [f"{line}\n" for line in source.split("\n")]
        linecache.cache[module.__file__] = (len(source), None, lines, module.__file__)
        with self.runner.running(self.shown(CODE_FILE)):
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
        self.names = vars(module)
        return self.names.get("handout")
