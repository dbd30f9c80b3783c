"""A course: its handouts in order, and what they share."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from report.handout.contents.course_file import listed_handouts, require_no_unlisted_notes
from report.handout.contents.model import Position
from report.handout.contents.names import COURSE_FILE, by_name
from report.handout.contents.quarto import Contents
from report.handout.covers import Covers, course_covers, project_covers
from report.handout.folder import Folder
from report.handout.paths import absolute, folders_above, is_there, shown_path
from report.handout.settings import quarto
from report.handout.settings.execution import SETTING_KEYS
from report.handout.settings.fields import (
    in_lower_case,
    near_miss,
    read_fields,
    require_no_slip,
    truth,
)
from report.handout.settings.metadata import METADATA_KEYS, Metadata, read_metadata
from report.handout.source import MAX_SOURCE_BYTES, Inheritance
from report.handout.twins import original_of
from report.handout.variables import Variables
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import read_text
from report.support.yaml_data import Fields, read_yaml

COURSE_FILES = (COURSE_FILE, "_quarto.yml", "_quarto.yaml")


@dataclass(frozen=True)
class Course:
    path: Path  # as typed
    file: str  # the name of the file that lists its handouts
    covers: Covers
    handouts: Mapping[str, Path]  # by the names of their folders in the output
    positions: Mapping[str, Position]  # by the same names
    is_book: bool  # whether its handouts are numbered as chapters
    inheritance: Inheritance
    warnings: tuple[str, ...]

    @property
    def title(self) -> dict[str, str]:
        return {code: cover.title for code, cover in self.covers.items()}

    def folder(self, name: str) -> Folder:
        """A fresh one each time, so that nothing lasts from one build of it to the next."""
        return Folder(self.handouts[name], self.inheritance, self.path, is_in_course=True)


def has_course_file(folder: Path) -> bool:
    return any((folder / name).is_file() for name in COURSE_FILES)


def course_at(path: Path, profiles: Sequence[str] = ()) -> Course | None:
    """Return the course in a folder, from `course.yml` or else `_quarto.yml`, if there is one."""
    if (path / COURSE_FILE).is_file():
        return read_course(path, profiles)
    if not (file := quarto.project_file(path)):
        return None
    project = quarto.read_project(absolute(path), profiles)
    contents = Contents(path, project.settings)
    items, warnings = contents.handouts(), contents.warnings
    if not (listed := by_name(items, path, contents.mistakes)):
        return None

    def warn(place: Place, message: str) -> None:
        warnings.append(f"{place}: {message}")

    covers = project_covers(project, contents, items, warn)
    variables, start = Variables(project.root, lambda: project.settings), Place(shown_path(file), 1)
    return Course(
        path,
        file.name,
        {code: variables.in_metadata(cover, start) for code, cover in covers.items()},
        {name: item.source for name, item in listed.items()},
        {name: item.position for name, item in listed.items()},
        project.is_book,
        Inheritance(root=absolute(path), profiles=tuple(profiles)),
        tuple(warnings),
    )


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
    title, abstract = given.pop("title", ""), given.pop("abstract", "")
    places = {"title": Place(file, 1), "handouts": Place(file, 1)} | given.places
    place = places["handouts"]
    items = listed_handouts(given.pop("handouts", None), path, place, may_lack=may_lack_handouts)
    handouts = {name: item.source for name, item in by_name(items, path).items()}
    if (is_book := truth(given.pop("book", "false"))) is None:
        raise InputError(f"{given.places['book']}: `book` is true or false.")
    root = absolute(path)
    metadata = read_metadata(given, path.resolve(), Metadata(), warn)
    settings = quarto.with_included(given, root, must_exist=True)
    shared = Inheritance(metadata, settings, root, tuple(profiles))
    positions = dict.fromkeys(handouts, Position())
    variables = Variables(root, lambda: typed)
    covers = {
        code: variables.in_metadata(cover, places["title"])
        for code, cover in course_covers(title, abstract, places, metadata).items()
    }
    return Course(path, COURSE_FILE, covers, handouts, positions, is_book, shared, tuple(warnings))


def require_handout(path: Path, folder: Folder) -> None:
    """Refuse a folder of notes that is neither a course nor one handout."""
    if path.is_dir() and not folder.language_files():
        why = "the folder has neither tr.md nor en.md, nor a course.yml"
        if file := quarto.project_file(path):
            why = f"{file.name} lists no chapter, no file to render and no page in a menu"
        require_no_unlisted_notes(path, why)


def folder_at(path: Path, profiles: Sequence[str] = ()) -> Folder:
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
        course = read_course(Path(shown_path(above)), profiles, may_lack_handouts=True)
        own = {original_of(path).resolve(), path.resolve().parent} - {above.resolve()}
        if own & set(map(Path.resolve, course.handouts.values())):
            return Folder(path, course.inheritance, course.path)
        nearest = nearest or replace(course.inheritance, metadata=Metadata())
    inherited = replace(nearest or Inheritance(), profiles=tuple(profiles))
    return Folder(path, inherited, quarto.project_root(path))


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
