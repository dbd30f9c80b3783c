"""Finding the handout that a link's path leads to."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from report.handout.folder import PROSE_ENDINGS, Folder
from report.handout.paths import is_there, path_from
from report.handout.twins import named_language, original_of
from report.language.formats import LANGUAGES

_PAGE_ENDINGS = (".html", ".htm")


class LinkedHandout(NamedTuple):
    name: str  # empty for the course's index
    language: str = ""  # if the path names one language's file


def linked_path(folder: Folder, typed: str) -> Path:
    """Return the path that a link means. One that begins with `/` starts at the project's root."""
    if typed.startswith("/"):
        return path_from(folder.project_root, typed.lstrip("/"))
    return path_from(folder.path, typed)


class Handouts:
    """A course's handouts, by their sources and by their addresses on the author's site."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _names(self) -> dict[Path, str]:
        return {path.resolve(): name for name, path in self._folder.surroundings.handouts.items()}

    def find(self, typed: str) -> LinkedHandout | None:
        if not self._names:
            return None
        path = linked_path(self._folder, typed).resolve()
        for source in _possible_sources(path):
            if source in self._names:
                return LinkedHandout(self._names[source])
            if (original := original_of(source)) in self._names and is_there(source):
                return LinkedHandout(self._names[original], named_language(source.name))
            if source.parent in self._names and source.stem in LANGUAGES and is_there(source):
                return LinkedHandout(self._names[source.parent], source.stem)
        permalinks = self._folder.surroundings.permalinks
        if typed.startswith("/") and (name := permalinks.get(typed.strip("/"))):
            return LinkedHandout(name)
        root = self._folder.project_root
        return LinkedHandout("") if path in (root, root / "index.html") else None


def _possible_sources(path: Path) -> Iterator[Path]:
    """Yield the path itself, and then each source from which a site would make a page there."""
    if path.suffix.lower() in PROSE_ENDINGS or path.is_dir():
        yield path
    if path.suffix.lower() in _PAGE_ENDINGS:
        yield from (path.with_suffix(ending) for ending in PROSE_ENDINGS)
        if path.stem != "index":
            return
        path = path.parent
        yield path
    elif path.is_file():
        return
    for ending in PROSE_ENDINGS:  # as in /week1/, which is week1.md or week1/index.md
        yield from (Path(f"{path}{ending}"), path / f"index{ending}")
