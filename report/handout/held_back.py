"""The pages that a course holds back, and the documents that another tool may have made of them."""

import contextlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from report.handout.contents.quarto import Contents, front_matter_of
from report.handout.course import Course
from report.handout.paths import absolute, path_from, shown_path
from report.handout.settings import quarto
from report.handout.settings.execution import format_names, section
from report.handout.source import Source
from report.handout.twins import named_language
from report.support.errors import OlcutError
from report.support.yaml_data import Fields


class _Page(NamedTuple):
    source: Path  # a file, or a handout's folder
    stems: frozenset[str]  # of the documents that are made from it
    why_held: str  # empty if it is published


class HeldBack:
    """A course's drafts, and what only its other profiles list. It reads nothing until asked."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._listed: dict[str, _Page] = {}

    def note(self, handout: str, sources: Iterable[Source]) -> None:
        """Take a handout from sources that have been read already."""
        sources = list(sources)
        why = "is a draft" if any(source.metadata.draft for source in sources) else ""
        fields = [source.front_matter for source in sources]
        self._listed[handout] = _page(self._course.handouts[handout], fields, why)

    def page_behind(self, document: Path, *, has_own_source: bool) -> str:
        """Name the page that is held back and may have been made into this document, if any.

        A document in another folder is known by a name that no published page has.
        """
        stem = _stem(document.name)
        namesakes = [page for page in self._pages if stem in page.stems]
        is_theirs = not has_own_source and all(page.why_held for page in namesakes)
        for page in (page for page in namesakes if page.why_held):
            if is_theirs or document.parent in (page.source, page.source.parent):
                return f"{shown_path(page.source, self._course.path)}, which {page.why_held}"
        return ""

    def is_in_other_output(self, file: Path) -> bool:
        """Whether a file lies in the `output-dir` of another profile, as its whole book does."""
        folders = list(map(_output_folder, self._projects))
        return any(folder != folders[0] and folder in file.parents for folder in folders)

    @cached_property
    def _projects(self) -> list[quarto.QuartoProject]:
        """The Quarto project as it is built, then by default and under each profile."""
        root = absolute(self._course.path)
        if not quarto.project_file(root) or not (declared := quarto.declared_profiles(root)):
            return []
        choices = [self._course.inheritance.profiles, (), *([name] for name in sorted(declared))]
        return [quarto.read_project(root, profiles) for profiles in choices]

    @cached_property
    def _pages(self) -> list[_Page]:
        course = self._course
        for handout in (name for name in course.handouts if name not in self._listed):
            with contextlib.suppress(OlcutError):  # building that handout reports it
                folder = course.folder(handout)
                self.note(handout, map(folder.source, folder.files().values()))
        lists = [
            {item.source for item in Contents(course.path, project.settings).handouts()}
            for project in self._projects
        ]
        others = set().union(*lists[1:]).difference(*lists[:1], course.handouts.values())
        why = "only another profile lists"
        unlisted = (_page(source, [front_matter_of(source)], why) for source in sorted(others))
        return [*self._listed.values(), *unlisted]


def _page(source: Path, front_matters: Iterable[Fields], why_held: str) -> _Page:
    source = source.parent.resolve() / source.name
    stems = {_stem(name) for fields in front_matters for name in _output_files(fields)}
    stems.add(_stem(source.name) if source.is_file() else source.name.casefold())
    if source.stem == "index":
        stems.add(source.parent.name.casefold())
    return _Page(source, frozenset(stems), why_held)


def _output_files(front_matter: Fields) -> Iterator[str]:
    formats = (section(front_matter, "format", name) for name in format_names(front_matter))
    names = (level.get("output-file") for level in (front_matter, *formats))
    return (name for name in names if isinstance(name, str))


def _output_folder(project: quarto.QuartoProject) -> Path | None:
    typed = section(project.settings, "project").get("output-dir")
    folder = path_from(project.root, typed).resolve() if isinstance(typed, str) else None
    return None if not folder or project.root.resolve().is_relative_to(folder) else folder


def _stem(name: str) -> str:
    """Return `week1` for `Week1.pdf` and for `week1.en.pdf`."""
    stem = Path(name).stem
    return (stem.removesuffix(f".{code}") if (code := named_language(name)) else stem).casefold()
