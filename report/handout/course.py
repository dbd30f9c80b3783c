"""A course: its handouts in order, and what they share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from report.handout.folder import MAX_SOURCE_BYTES, Folder, Inheritance
from report.handout.paths import absolute, folders_above, is_there, path_from, shown_path
from report.handout.settings.execution import SETTING_KEYS
from report.handout.settings.fields import in_lower_case, near_miss, read_fields, require_no_slip
from report.handout.settings.metadata import METADATA_KEYS, Metadata, read_metadata
from report.handout.settings.quarto import with_included
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import read_text
from report.support.text import quoted
from report.support.yaml_data import Fields, read_yaml

COURSE_FILE = "course.yml"
MAX_HANDOUTS = 500


@dataclass(frozen=True)
class Course:
    path: Path  # as typed
    title: Mapping[str, str]
    handouts: Mapping[str, Path]  # by the names of their folders in the output
    inheritance: Inheritance
    warnings: tuple[str, ...]

    @property
    def shared(self) -> Metadata:
        return self.inheritance.metadata

    def folder(self, name: str) -> Folder:
        """A fresh one each time, so that nothing lasts from one build of it to the next."""
        return Folder(self.handouts[name], self.inheritance, self.path, self.handouts)


def read_course(path: Path, *, may_lack_handouts: bool = False) -> Course:
    """Read the course in a folder. With `may_lack_handouts`, those not there yet are left out."""
    file, warnings = str(path / COURSE_FILE), list[str]()

    def warn(line: int, message: str) -> None:
        warnings.append(f"{file}:{line}: {message}")

    typed = read_fields(read_text(path / COURSE_FILE, file, MAX_SOURCE_BYTES), file)
    given = in_lower_case(typed, ("handouts", *METADATA_KEYS, *SETTING_KEYS))
    if "handouts" not in given:
        for key, place in given.places.items():
            require_no_slip(key, ["handouts"], place)
    titles = _titles(given.pop("title", ""), given.places.get("title", Place(file, 1)))
    place = given.places.get("handouts", Place(file, 1))
    sources = _sources(given.pop("handouts", None), path, place)
    if may_lack_handouts:
        sources = [(item, source) for item, source in sources if is_there(source)]
    handouts = _by_name(sources, place)
    root = absolute(path)
    metadata = read_metadata(given, path.resolve(), Metadata(), warn)
    shared = Inheritance(metadata, with_included(given, root, must_exist=True), root)
    return Course(path, titles, handouts, shared, tuple(warnings))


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


def _sources(items: Any, folder: Path, place: Place) -> list[tuple[str, Path]]:
    """Return each handout as it was typed, with its path."""
    if (
        not isinstance(items, list)
        or not 0 < len(items) <= MAX_HANDOUTS
        or not all(isinstance(item, str) for item in items)
    ):
        raise InputError(f"{place}: `handouts` lists 1 to {MAX_HANDOUTS} folders or files.")
    return [(item, path_from(folder, item)) for item in items]


def _by_name(sources: list[tuple[str, Path]], place: Place) -> dict[str, Path]:
    """Return the handouts by the names of their folders in the output."""
    handouts: dict[str, Path] = {}
    mistakes = []
    for item, source in sources:
        name = source.stem if is_there(source) and source.is_file() else source.name
        if not is_there(source):
            mistakes.append(f"there is no {quoted(item)}.")
        elif (
            (source / COURSE_FILE).exists()
            or name.startswith(".")
            or name.endswith((".html", ".json"))
        ):
            mistakes.append(f"{quoted(item)} cannot be a handout of this course.")
        elif name.casefold() in map(str.casefold, handouts):
            mistakes.append(f"two handouts would go into the folder {quoted(name)}. Rename one.")
        handouts[name] = source
    if mistakes:
        raise InputError("\n".join(f"{place}: {mistake}" for mistake in mistakes))
    return handouts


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


def _of_another_tool(file: Path) -> Fields | None:
    """Return the fields of a sound YAML file that lists no handouts, and None for a course's."""
    shown = shown_path(file)
    data = read_yaml(read_text(file, shown, MAX_SOURCE_BYTES), shown)
    if data is None or isinstance(data, list):
        return Fields()
    if isinstance(data, Fields) and not any(near_miss(key, ["handouts"]) for key in data):
        return data
    return None
