"""Gathering a file's settings from every level: its project, its course, its folders, itself."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from report.handout.paths import lying_in
from report.handout.settings import quarto
from report.handout.settings.execution import (
    Setting,
    format_names,
    formats_that_count,
    most_hidden,
    settings_for,
)
from report.handout.settings.fields import truth
from report.handout.settings.metadata import Metadata
from report.handout.settings.profiles import shells_profiles
from report.handout.twins import original_of
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields


def with_settings(
    metadata: Metadata,
    own: Fields,
    file: Path,
    course: Fields,
    course_root: Path | None,
    profiles: Sequence[str],
) -> Metadata:
    """Return a file's metadata with these settings. `own` is its front matter."""
    root = quarto.project_root(file)
    no_project = [quarto.QuartoProject(file.parent, Fields())]
    projects = list(_projects(root, profiles)) if root else no_project
    top = root or course_root or file.parent
    file = lying_in(top, file)
    folders = quarto.folder_settings(top, file.parent)
    document = quarto.Level(own, quarto.with_included(own, file.parent, must_exist=True))

    choices = []
    for project in projects:
        levels = [project.settings, course, folders.whole, document.whole]
        # Quarto takes no format from `metadata-files`, though the author plainly means it.
        for nearer in ([folders.typed, document.typed], [folders.whole, document.whole]):
            formats = _formats(project, course, nearer)
            for name in formats_that_count(formats):
                extension = quarto.extension_settings(name, top, file.parent)
                choices.append(settings_for(name, formats.get(name), [*extension, *levels]))
    execute = most_hidden(choices)
    is_draft = _take_switch(execute, "draft", default=False)
    is_draft |= any(project.lists_as_draft(original_of(file)) for project in projects)
    is_draft &= not all(project.shows_drafts for project in projects)
    is_numbered = _take_switch(execute, "number-sections", default=True)
    return replace(metadata, execute=execute, draft=is_draft, has_section_numbers=is_numbered)


def _projects(root: Path, chosen: Sequence[str]) -> Iterator[quarto.QuartoProject]:
    """Yield the project with its profiles, and as the shell's variable for Quarto makes it.

    So that variable can hide more. One that was left set cannot publish an instructor's profile.
    """
    yield quarto.read_project(root, chosen)
    if not chosen and (profiles := shells_profiles()):
        yield quarto.read_project(root, profiles)


def _formats(
    project: quarto.QuartoProject, course: Fields, nearer: Sequence[Fields]
) -> dict[str, Place]:
    """Return the formats in which Quarto would render the file. A book has only its own."""
    own = {name: place for level in nearer for name, place in format_names(level).items()}
    shared = format_names(course) or format_names(project.settings)
    return shared if project.is_book else own or shared


def _take_switch(settings: dict[str, Setting], key: str, *, default: bool) -> bool:
    """Take out a setting that is for the document, and not for its cells."""
    if not (setting := settings.pop(key, None)):
        return default
    if (is_on := truth(setting.value)) is None:
        cause = f"`{key}` is true or false, not {quoted(str(setting.value))}."
        raise InputError(f"{setting.place}: {cause}")
    return is_on
