"""The metadata that a file's front matter adds to: its project's, course's and folders'."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from report.handout.paths import is_there, lying_in, shown_path
from report.handout.settings import quarto
from report.handout.settings.execution import base_format, format_names, section
from report.handout.settings.fields import is_empty, listed
from report.handout.settings.headers import tex_of
from report.handout.settings.metadata import Metadata, Warn, read_metadata
from report.support.places import Place
from report.support.reading import read_text
from report.support.text import quoted
from report.support.yaml_data import Fields

# A title is its file's own, and only olcut's own files can publish the solutions.
_SHARED_KEYS = ("author", "authors", "institute", "logo", "bibliography", "csl", "nocite", "macros")
TITLE_KEYS = ("subtitle", "date", "abstract")
_HEADER_KEYS = ("include-in-header", "include-before-body", "header-includes")
_PROGRAM_KEYS = ("pre-render", "post-render", "filters", "ipynb-filters")
_ADDRESS = re.compile(r"https?://")


def inherited_metadata(
    own: Fields,
    file: Path,
    course: Metadata,
    course_root: Path | None,
    profiles: Sequence[str],
    warn: Warn,
) -> Metadata:
    """Return what a file's front matter, `own`, adds to. The nearer level wins."""
    root = quarto.project_root(file)
    top = root or course_root or file.parent
    folder = lying_in(top, file).parent
    reader, metadata = LevelReader(warn), Metadata()
    if root:
        project = quarto.read_project(root, profiles).settings
        metadata = reader.read(section(project, "book"), root, metadata, _SHARED_KEYS)
        metadata = reader.read(project, root, metadata)
        _warn_of_programs(project, warn)
    metadata = _with_course(metadata, course)
    for each, level in quarto.folder_files(top, folder).items():
        metadata = reader.read(quarto.with_included(level, each), each, metadata)
        _warn_of_programs(level, warn)
    for level in quarto.included_files(own, folder):
        metadata = reader.read(level, folder, metadata, (*_SHARED_KEYS, *TITLE_KEYS, "title"))
    _warn_of_programs(own, warn)
    return reader.read_formats(own, folder, reader.read_headers(own, folder, metadata))


def _with_course(project: Metadata, course: Metadata) -> Metadata:
    blank = Metadata()
    given = {
        each.name: getattr(course, each.name)
        for each in fields(Metadata)
        if getattr(course, each.name) != getattr(blank, each.name)
    }
    given["bibliography"] = tuple(dict.fromkeys([*project.bibliography, *course.bibliography]))
    given["macros"] = {**project.macros, **course.macros}
    given["headers"] = (*project.headers, *course.headers)
    return replace(project, **given)


def only(level: Fields, keys: Sequence[str]) -> Fields:
    """Return a level with just these of its keys."""
    kept = Fields()
    for key in filter(level.__contains__, keys):
        level.require_once(key)
        kept.put(key, level[key], level.places[key])
    return kept


class LevelReader:
    """Reads one of Quarto's files of settings, and passes over the keys that are only Quarto's."""

    def __init__(self, warn: Warn) -> None:
        self._warn = warn

    def read(
        self,
        level: Fields,
        folder: Path,
        inherited: Metadata,
        keys: Sequence[str] = (*_SHARED_KEYS, *TITLE_KEYS),
    ) -> Metadata:
        return self.read_formats(level, folder, self._read_plain(level, folder, inherited, keys))

    def read_formats(self, level: Fields, folder: Path, metadata: Metadata) -> Metadata:
        """Add what stands under `format:`. The page's own settings come last, and so win."""
        for name in sorted(format_names(level), key=lambda name: base_format(name) == "html"):
            metadata = self._read_plain(section(level, "format", name), folder, metadata)
        return metadata

    def _read_plain(
        self, level: Fields, folder: Path, metadata: Metadata, keys: Sequence[str] = _SHARED_KEYS
    ) -> Metadata:
        given = only(level, keys)
        if not isinstance(given.get("macros", {}), dict):  # the name is free in Quarto
            del given["macros"]
        for key in filter(given.__contains__, ("bibliography", "csl", "logo")):
            given[key] = self._with_paths(given[key], key, given.places[key], folder)
        metadata = read_metadata(given, folder, metadata, self._warn)
        if isinstance(lang := level.get("lang"), str) and not is_empty(lang):
            metadata = replace(metadata, project_lang=(lang, level.places["lang"]))
        return self.read_headers(level, folder, metadata)

    def _with_paths(self, value: Any, key: str, place: Place, folder: Path) -> Any:
        """Return a setting with each of its paths from the folder, and inside the project."""
        if isinstance(value, list):
            return list(filter(None, (self._with_paths(v, key, place, folder) for v in value)))
        if isinstance(value, Fields):
            named = only(value, list(value))
            for name in named.keys() - {"alt"}:
                named[name] = self._with_paths(value[name], key, place, folder)
            return named
        if is_empty(value) or value == "false":
            return ""
        if not _ADDRESS.match(value):
            return shown_path(quarto.path_in_project(folder, value, place), folder)
        if key == "csl":
            cause = "the style is on the web, and a build fetches nothing, so olcut's own is used."
            self._warn(place, f"{cause} Save it in the project.")
            return ""
        return value

    def read_headers(self, level: Fields, folder: Path, metadata: Metadata) -> Metadata:
        texts = [
            tex_of(text)
            for key in filter(level.__contains__, _HEADER_KEYS)
            for text in self._header_texts(level, key, folder)
        ]
        return replace(metadata, headers=(*metadata.headers, *texts))

    def _header_texts(self, level: Fields, key: str, folder: Path) -> Iterator[str]:
        place = level.places[key]
        for item in listed(level[key])[: quarto.MAX_METADATA_FILES]:
            if not isinstance(item, Fields):
                item = {"text" if key == "header-includes" else "file": item}
            if isinstance(text := item.get("text"), str):
                yield text
            if isinstance(name := item.get("file"), str) and name:
                path = quarto.path_in_project(folder, name, place)
                if is_there(path) and path.is_file():
                    limit = quarto.MAX_SETTINGS_BYTES
                    yield read_text(path, shown_path(path), limit, may_be_damaged=True)
                else:
                    self._warn(place, f"there is no file {quoted(name)} to take macros from.")


def _warn_of_programs(level: Fields, warn: Warn) -> None:
    """Give one warning for all the scripts and filters of a level."""
    formats = (section(level, "format", name) for name in format_names(level))
    found = [
        (part.places[key], key)
        for part in (section(level, "project"), level, *formats)
        for key in _PROGRAM_KEYS
        if listed(part.get(key))
    ]
    if found:
        (place, key), *others = found
        names = ", ".join([f"`{key}`", *(f"`{key}` ({at})" for at, key in others)])
        warn(
            place,
            f"olcut runs none of Quarto's scripts and filters: {names}. What they would make or "
            "change is missing, and what they would hide is shown.",
        )
