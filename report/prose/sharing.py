"""Pages that share code withhold together: one's values may be the other's answers."""

import contextlib
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from report.handout.contents.names import COURSE_FILE
from report.handout.course import Course, folder_at, has_course_file
from report.handout.folder import CODE_FILE, PROSE_ENDINGS
from report.handout.includes import ANY_INCLUDE
from report.handout.settings.profiles import asked_profiles
from report.handout.source import read_source_file
from report.handout.twins import original_of, twins_of
from report.language.formats import LANGUAGES
from report.support.errors import InputError

# What follows such a word on its line may name a file of the author's.
_LOADING = re.compile(r"\b(?:import|from|run|run_path|import_module|exec|load)\b.*")
_LEVELS_BELOW_COURSE = 3


class SharedCode:
    """Finds which pages use the same Python files. It reads each file once, and runs none."""

    def __init__(self, course: Course | None = None) -> None:
        # What a Quarto project does not list may be a chapter of the teacher's profile.
        self._listed = None
        if course and course.file != COURSE_FILE:
            self._listed = {source.resolve() for source in course.handouts.values()}
        self._texts: dict[Path, str] = {}
        self._pages: dict[Path, list[Path]] = {}
        self._modules: dict[Path, dict[str, Path]] = {}
        self._code: dict[Path, set[Path]] = {}
        self._secrets: dict[Path, bool] = {}

    def is_shared_with_secrets(self, built: Collection[Path]) -> bool:
        """Whether a handout's files have code in common with another that withholds something."""
        own = {page.parent.resolve() / page.name for page in built}
        # A translation repeats the cells, also when it is not built.
        folders = {page.parent for page in own if page.stem in LANGUAGES}
        beside = (page for folder in folders for page in _prose_files(folder, 1))
        translations = {page for page in beside if page.stem in LANGUAGES}
        for original in map(original_of, own):
            translations |= {original, *map(original.with_name, twins_of(original).values())}
        translations -= own
        if any(map(self._keeps_secrets, translations)):
            return True
        code = {file for page in own for file in self._code_of(page)}
        homes = sorted({file.parent for file in code})
        if included := [page for page in own if code.intersection(self._included_in(page))]:
            homes.append(folder_at(included[0]).project_root)  # any page of it may include them
        others = (page for home in homes for page in self._pages_in(home) if page not in own)
        return any(code & self._code_of(page) and self._keeps_secrets(page) for page in others)

    def _code_of(self, page: Path) -> set[Path]:
        """Return the page's `handout.py`, the code that it includes, and what it may import."""
        if page not in self._code:
            beside = page.parent / CODE_FILE
            found = {beside.resolve()} if beside.is_file() else set()
            found |= set(filter(self._may_be_code, self._included_in(page)))
            waiting = [page, *found]
            modules = self._importable(page.parent, waiting)
            while waiting:
                lines = " ".join(_LOADING.findall(self._text(waiting.pop())))
                named = {modules[word] for word in re.findall(r"\w+", lines) if word in modules}
                waiting += named - found
                found |= named
            self._code[page] = found
        return self._code[page]

    def _included_in(self, page: Path) -> Sequence[Path]:
        if ANY_INCLUDE.search(self._text(page)):
            with contextlib.suppress(InputError):  # building that page would report it
                return folder_at(page).source(page.name).included
        return ()

    def _may_be_code(self, file: Path) -> bool:
        text = self._text(file)
        return file.suffix.lower() not in PROSE_ENDINGS or "{python" in text or "{%" in text

    def _importable(self, folder: Path, files: list[Path]) -> dict[str, Path]:
        above = folder.parents[:_LEVELS_BELOW_COURSE]
        homes = [parent for parent in above if has_course_file(parent)]
        if any("sys.path" in self._text(file) for file in files):
            homes.append(folder.parent)
        return {n: path for home in (*homes, folder) for n, path in self._modules_in(home).items()}

    def _modules_in(self, folder: Path) -> dict[str, Path]:
        if folder not in self._modules:
            # A package is known by its folder, which lies where a module would.
            packages = {path.parent for path in folder.glob("*/*.py") if path.name != CODE_FILE}
            modules = [*packages, *folder.glob("*.py")]
            self._modules[folder] = {module.stem: module.resolve() for module in modules}
        return self._modules[folder]

    def _pages_in(self, folder: Path) -> list[Path]:
        if folder not in self._pages:
            depths = _LEVELS_BELOW_COURSE + 1 if has_course_file(folder) else 2
            self._pages[folder] = sorted(_prose_files(folder, depths))
        return self._pages[folder]

    def _is_unlisted(self, page: Path) -> bool:
        is_part = any(name.startswith("_") for name in (page.name, page.parent.name))
        own = {original_of(page), page.parent}
        return self._listed is not None and not is_part and not own & self._listed

    def _keeps_secrets(self, page: Path) -> bool:
        # Most handouts share nothing, and need not wait here for the reader to load.
        from report.prose.read.files import read_file
        from report.prose.read.flags import asked_flags
        from report.prose.read.own_classes import class_flags
        from report.prose.read.secrets import keeps_secrets

        if self._is_unlisted(page):
            return True
        if page not in self._secrets:
            try:
                folder = folder_at(page)
                source = folder.source(page.name)
                flags = class_flags(folder, source)
            except InputError:
                self._secrets[page] = True  # what cannot be read may hold anything
            else:
                segments, metadata = read_file(folder, source, flags).segments, source.metadata
                # It is read with no profile and no setting, and the build's may hide any of it.
                may_hide = bool(asked_profiles(source.text) or asked_flags(source.text))
                is_held = metadata.draft or may_hide
                self._secrets[page] = is_held or keeps_secrets(segments, metadata)
        return self._secrets[page]

    def _text(self, file: Path) -> str:
        if file not in self._texts:
            self._texts[file] = ""
            with contextlib.suppress(InputError):  # building that file would report it
                self._texts[file] = read_source_file(file, file.name)
        return self._texts[file]


def _prose_files(folder: Path, depths: int) -> Iterator[Path]:
    for depth in range(depths):
        for path in folder.glob("[!.]*/" * depth + "*"):
            if path.suffix.lower() in PROSE_ENDINGS and path.is_file():
                yield path
