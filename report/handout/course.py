"""A course: its handouts in order, and what they share."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from report.handout.contents.model import Listed, Position
from report.handout.contents.names import COURSE_FILE, MAX_HANDOUTS, by_name
from report.handout.contents.quarto import Contents, title_of
from report.handout.folder import MAX_SOURCE_BYTES, Folder, Inheritance
from report.handout.paths import absolute, folders_above, is_there, path_from, shown_path
from report.handout.settings import quarto
from report.handout.settings.execution import SETTING_KEYS, section
from report.handout.settings.fields import (
    in_lower_case,
    is_empty,
    near_miss,
    read_fields,
    require_no_slip,
    truth,
)
from report.handout.settings.metadata import METADATA_KEYS, Metadata, read_metadata
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import read_text
from report.support.yaml_data import Fields, read_yaml

COURSE_FILES = (COURSE_FILE, "_quarto.yml", "_quarto.yaml")


@dataclass(frozen=True)
class Course:
    path: Path  # as typed
    title: Mapping[str, str]
    handouts: Mapping[str, Path]  # by the names of their folders in the output
    positions: Mapping[str, Position]  # by the same names
    is_book: bool  # whether its handouts are numbered as chapters
    inheritance: Inheritance
    warnings: tuple[str, ...]

    @property
    def shared(self) -> Metadata:
        return self.inheritance.metadata

    def folder(self, name: str) -> Folder:
        """A fresh one each time, so that nothing lasts from one build of it to the next."""
        return Folder(self.handouts[name], self.inheritance, self.path, is_in_course=True)


def course_at(path: Path, profiles: Sequence[str] = ()) -> Course | None:
    """Return the course in a folder, from `course.yml` or else `_quarto.yml`, if there is one."""
    if (path / COURSE_FILE).is_file():
        return read_course(path, profiles)
    if not quarto.project_file(path):
        return None
    project = quarto.read_project(absolute(path), profiles)
    contents = Contents(path, project.settings)
    if not (items := contents.handouts()):
        return None
    listed = by_name(items, path)
    return Course(
        path,
        _project_titles(project, items),
        {name: item.source for name, item in listed.items()},
        {name: item.position for name, item in listed.items()},
        project.is_book,
        Inheritance(root=absolute(path), profiles=tuple(profiles)),
        tuple(contents.warnings),
    )


def _project_titles(project: quarto.QuartoProject, items: Sequence[Listed]) -> dict[str, str]:
    """Return a project's title by language: its own, else its home page's, else its folder's."""
    settings = project.settings
    website = section(settings, "website")
    homes = [section(settings, "book"), website, settings, section(settings, "project")]
    homes += [section(website, "navbar"), section(website, "sidebar")]
    index = next((item.source for item in items if Path(item.typed).match("index.*")), None)
    titles = {}
    for code in LANGUAGES:
        typed = [home.get(key) for key in (f"title-{code}", "title") for home in homes]
        own = [t for t in typed if isinstance(t, str) and not is_empty(t) and truth(t) is None]
        title = own[0] if own else (index and title_of(index)) or project.root.name
        titles[code] = " ".join(title.split())
    return titles


def read_course(
    path: Path, profiles: Sequence[str] = (), *, may_lack_handouts: bool = False
) -> Course:
    """Read a folder's `course.yml`. With `may_lack_handouts`, those not there yet are left out."""
    file, warnings = str(path / COURSE_FILE), list[str]()

    def warn(place: Place, message: str) -> None:
        warnings.append(f"{place}: {message}")

    typed = read_fields(read_text(path / COURSE_FILE, file, MAX_SOURCE_BYTES), file)
    given = in_lower_case(typed, ("handouts", "book", *METADATA_KEYS, *SETTING_KEYS))
    if "handouts" not in given:
        for key, place in given.places.items():
            require_no_slip(key, ["handouts"], place)
    titles = _titles(given.pop("title", ""), given.places.get("title", Place(file, 1)))
    place = given.places.get("handouts", Place(file, 1))
    items = _items(given.pop("handouts", None), path, place)
    if may_lack_handouts:
        items = [item for item in items if is_there(item.source)]
    handouts = {name: item.source for name, item in by_name(items, path).items()}
    if (is_book := truth(given.pop("book", "false"))) is None:
        raise InputError(f"{given.places['book']}: `book` is true or false.")
    root = absolute(path)
    metadata = read_metadata(given, path.resolve(), Metadata(), warn)
    settings = quarto.with_included(given, root, must_exist=True)
    shared = Inheritance(metadata, settings, root, tuple(profiles))
    positions = dict.fromkeys(handouts, Position())
    return Course(path, titles, handouts, positions, is_book, shared, tuple(warnings))


def _titles(title: Any, place: Place) -> dict[str, str]:
    titles = dict.fromkeys(LANGUAGES, title) if isinstance(title, str) else title
    if isinstance(titles, Fields):
        titles = in_lower_case(titles, LANGUAGES)
    if (
        not isinstance(titles, dict)
        or not titles
        or not all(c in LANGUAGES and t and isinstance(t, str) for c, t in titles.items())
    ):
        raise InputError(f"{place}: a course needs a `title`: text, or `tr` and `en` under it.")
    first = next(iter(titles.values()))
    return {code: titles.get(code, first) for code in LANGUAGES}


def _items(items: Any, folder: Path, place: Place) -> list[Listed]:
    if (
        not isinstance(items, list)
        or not 0 < len(items) <= MAX_HANDOUTS
        or not all(isinstance(item, str) for item in items)
    ):
        raise InputError(f"{place}: `handouts` lists 1 to {MAX_HANDOUTS} folders or files.")
    return [Listed(item, path_from(folder, item), place) for item in items]


def folder_at(path: Path) -> Folder:
    """Return a handout that is built alone, with what its course shares.

    One that the course does not list yet gets only the settings that hide or run things.
    """
    nearest = None
    for above in folders_above(path):
        if not is_there(above / COURSE_FILE):
            continue
        if (others := _of_another_tool(above / COURSE_FILE)) is not None:
            if any(key in SETTING_KEYS for key in others):
                nearest = nearest or Inheritance(settings=others, root=above)
            continue
        course = read_course(Path(shown_path(above)), may_lack_handouts=True)
        own = {path.resolve(), path.resolve().parent} - {above.resolve()}
        if own & set(map(Path.resolve, course.handouts.values())):
            return Folder(path, course.inheritance, course.path)
        nearest = nearest or replace(course.inheritance, metadata=Metadata())
    return Folder(path, nearest)


def course_around(path: Path, profiles: Sequence[str] = ()) -> Course | None:
    """Return the nearest course above a handout that is built alone, if that can be read."""
    for above in folders_above(path):
        with contextlib.suppress(InputError):
            if course := course_at(Path(shown_path(above)), profiles):
                return course
    return None


def _of_another_tool(file: Path) -> Fields | None:
    """Return the fields of a sound YAML file that lists no handouts, and None for a course's."""
    shown = shown_path(file)
    data = read_yaml(read_text(file, shown, MAX_SOURCE_BYTES), shown)
    if data is None or isinstance(data, list):
        return Fields()
    if isinstance(data, Fields) and not any(near_miss(key, ["handouts"]) for key in data):
        return data
    return None
