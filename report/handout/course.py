"""A course: its handouts in order, and what they share."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from report.handout.folder import MAX_SOURCE_BYTES, Folder
from report.handout.metadata import Metadata, read_fields, read_metadata
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.reading import read_text
from report.support.text import quoted

COURSE_FILE = "course.yml"
MAX_HANDOUTS = 500


@dataclass(frozen=True)
class Course:
    path: Path  # as typed
    title: Mapping[str, str]
    handouts: Mapping[str, Path]  # by the names of their folders in the output
    shared: Metadata
    warnings: tuple[str, ...]

    def folder(self, name: str) -> Folder:
        """A fresh one each time, so that nothing lasts from one build of it to the next."""
        return Folder(self.handouts[name], self.shared, self.path, self.handouts)


def read_course(path: Path) -> Course:
    file, warnings = str(path / COURSE_FILE), list[str]()

    def warn(line: int, message: str) -> None:
        warnings.append(f"{file}:{line}: {message}")

    given = read_fields(read_text(path / COURSE_FILE, file, MAX_SOURCE_BYTES), file)
    title, line = given.pop("title", ("", 1))
    titles = dict.fromkeys(LANGUAGES, title) if isinstance(title, str) else title
    if (
        not isinstance(titles, dict)
        or not titles
        or not all(c in LANGUAGES and t and isinstance(t, str) for c, t in titles.items())
    ):
        raise InputError(
            f"{file}:{line}: a course needs a `title`: text, or `tr` and `en` under it."
        )
    listed, line = given.pop("handouts", (None, 1))
    if (
        not isinstance(listed, list)
        or not 0 < len(listed) <= MAX_HANDOUTS
        or not all(isinstance(i, str) for i in listed)
    ):
        raise InputError(f"{file}:{line}: `handouts` lists 1 to {MAX_HANDOUTS} folders or files.")

    handouts: dict[str, Path] = {}
    mistakes = []
    for item in listed:
        source = Path(os.path.normpath(path / item))
        name = source.stem if source.is_file() else source.name
        if not source.exists():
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
        raise InputError("\n".join(f"{file}:{line}: {mistake}" for mistake in mistakes))
    shared = read_metadata(given, file, path.resolve(), Metadata(), warn)
    first = next(iter(titles.values()))
    return Course(
        path, {c: titles.get(c, first) for c in LANGUAGES}, handouts, shared, tuple(warnings)
    )


def folder_at(path: Path) -> Folder:
    """A handout that is built alone still has what its course shares."""
    for above in (path.resolve().parents)[:2]:
        if (above / COURSE_FILE).is_file():
            try:
                course = read_course(Path(os.path.relpath(above)))
            except InputError:
                continue  # it may be another tool's file of that name
            own = {path.resolve(), path.resolve().parent} - {above}
            if own & set(map(Path.resolve, course.handouts.values())):
                return Folder(path, course.shared, course.path)
    return Folder(path)
