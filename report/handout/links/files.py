"""A file of the project that a link publishes beside the page, and those that none may."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from report.handout.folder import CODE_FILE, PROSE_ENDINGS, RECORD_FILE, Folder
from report.handout.links.handouts import linked_path
from report.handout.links.modules import run_by_handouts
from report.handout.links.scripts import may_run_script
from report.handout.paths import is_there, shown_path
from report.handout.roster.students import read_roster
from report.support.digests import short_digest
from report.support.errors import InputError, system_failure
from report.support.text import quoted, visible

MAX_LINKED_BYTES = 100_000_000

_SOURCE_ENDINGS = {*PROSE_ENDINGS, ".rmd", ".markdown", ".quarto_ipynb", ".pyc"}
_SETTINGS = re.compile(
    r"(?:course|_quarto.*|_metadata|_variables)\.ya?ml(?:\.local)?|_environment.*"
)
_BACKUP_ENDING = re.compile(r"(?:~|\.(?:bak|orig|old))\Z")
_KEY_FILES = ("answers.csv", "answers.xlsx")
_KEY_RESULTS = re.compile(rb'"audience":\s*"key"')
# Besides olcut's own, those of Quarto, Jekyll and Jupyter Book.
_OUTPUT_FOLDERS = ("key", "_site", "_book", "_freeze", "_manuscript", "_build")
_SIGNS_OF_OUTPUT = (".olcut-files", ".olcut-sheet", ".olcut-marks", "site_libs")
_ROSTER = re.compile(r"roster|class.?list|(?:s[ıi]n[ıi]f|[öo][ğg]renci).?listesi|yoklama")
_ROSTER_OR_DATA = re.compile(r"students?|[öo][ğg]renci(?:ler)?|class|s[ıi]n[ıi]f")
_TABLE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls")
# What a build writes beside a page.
_OUR_NAMES = {"index.html", "report.pdf", "results.json", "summary.md", "lesson.py", *_KEY_FILES}
_OUR_FOLDER = re.compile(r"files-[0-9a-f]+")


class LinkedFile(NamedTuple):
    name: str  # from the page's folder
    path: Path


class NotPublished(Exception):
    """A link's file stays out of the build. The text says why, if there is such a file."""


def linked_file(folder: Folder, typed: str) -> LinkedFile:
    """Return the file that a link publishes. Raise `ValueError` if it is too large."""
    root, as_typed = _root(folder), _as_on_disk(linked_path(folder, typed))
    path = as_typed.resolve()
    if not as_typed.is_relative_to(root) or not path.is_relative_to(root):
        raise NotPublished("it lies outside the project")
    if not path.is_file():
        raise NotPublished()
    # A symbolic link is judged by its own name and by its target's.
    for reason in (*_secrets(folder, as_typed), *_secrets(folder, path)):
        raise NotPublished(reason)
    if path.stat().st_size > MAX_LINKED_BYTES:
        raise ValueError(
            f"{quoted(typed)} is larger than the limit of {MAX_LINKED_BYTES // 10**6} MB for a "
            "linked file. Put it on the web, and link to it there."
        )
    if path.suffix.lower() == ".json" and _KEY_RESULTS.search(path.read_bytes()):
        raise NotPublished("it is part of a key")
    if may_run_script(as_typed):
        raise NotPublished("it holds a script")
    return LinkedFile(_published_name(folder, as_typed), path)


def read_linked_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        cause = f"this linked file could not be read: {system_failure(error)}."
        raise InputError(f"{shown_path(path)}: {cause}") from None


def _root(folder: Folder) -> Path:
    """Return the project's folder, or the handout's if its course lists it from elsewhere."""
    return folder.project_root if folder.path.is_relative_to(folder.project_root) else folder.path


def _as_on_disk(path: Path) -> Path:
    """Return a path with letters such as `ğ` composed as the disk has them. macOS parts them."""
    forms = (Path(unicodedata.normalize(form, str(path))) for form in ("NFC", "NFD"))
    parted_name = path.parent / unicodedata.normalize("NFD", path.name)
    return next(filter(is_there, (path, *forms, parted_name)), path)


def _secrets(folder: Folder, path: Path) -> Iterator[str]:
    """Yield each reason for which a file of the project is never published."""
    root = _root(folder)
    name = PurePosixPath(_BACKUP_ENDING.sub("", path.name.replace("İ", "i").lower()))
    if any(part.startswith(".") for part in path.relative_to(root).parts):
        yield "it is hidden, or lies in a hidden folder"
    is_setting = _SETTINGS.fullmatch(name.name) or name.name.endswith(RECORD_FILE)
    if is_setting or name.suffix in _SOURCE_ENDINGS or name.name == CODE_FILE:
        yield "it is a source"
    if name.suffix == ".py" and path in _modules(folder):
        yield "it is a module that the handouts import"
    if name.suffix in (".html", ".htm") and any(
        is_there(path.with_suffix(ending)) for ending in _SOURCE_ENDINGS
    ):
        yield "it was made from a source, and may show what that withholds"
    private = folder.surroundings.private
    if path in private or _is_named_as_roster(name, path):
        yield "it is a roster"
    # An output may have been built into the handout's own folder.
    around = [above for above in path.parents if not folder.path.is_relative_to(above)]
    if name.name in _KEY_FILES or any(above in private or _is_output(above) for above in around):
        yield "it is part of a key, or of another build"


@lru_cache(maxsize=1)  # it reads the whole project, and each build has a `Folder` of its own
def _modules(folder: Folder) -> set[Path]:
    return run_by_handouts(_root(folder))


def _is_output(folder: Path) -> bool:
    is_named_so = folder.name.lower() in _OUTPUT_FOLDERS
    return is_named_so or any((folder / sign).exists() for sign in _SIGNS_OF_OUTPUT)


def _is_named_as_roster(name: PurePosixPath, path: Path) -> bool:
    """Whether a table is a roster, although this build was not given it as one."""
    if name.suffix not in _TABLE_ENDINGS:
        return False
    stem = unicodedata.normalize("NFC", name.stem)
    if not _ROSTER_OR_DATA.fullmatch(stem):
        return bool(_ROSTER.search(stem))
    try:
        return bool(read_roster(path))
    except InputError:  # it has no ids
        return False


def _published_name(folder: Folder, path: Path) -> str:
    """Return a file's own path from the handout, or else one in a folder that only it has.

    The name depends on no other link, so it is the same in each language and in the key.
    """
    if path.is_relative_to(folder.path):
        inner = path.relative_to(folder.path)
        first, name = inner.parts[0].lower(), unicodedata.normalize("NFC", inner.as_posix())
        is_ours = first in _OUR_NAMES or _OUR_FOLDER.fullmatch(first)
        steps = (folder.path / step for step in (inner, *inner.parents[:-1]))
        if not is_ours and name == _portable(name) and not any(map(_has_namesake, steps)):
            return name
    digest = short_digest(ascii(path.relative_to(_root(folder)).as_posix()))
    return f"files-{digest}/{_portable(unicodedata.normalize('NFC', path.name))}"


def _portable(name: str) -> str:
    return re.sub(r'[\\:*?"<>|]', "_", visible(name))


def _has_namesake(path: Path) -> bool:
    """Whether another name in its folder differs only in case, which some disks ignore."""
    own = path.name.casefold()
    return sum(other.name.casefold() == own for other in path.parent.iterdir()) > 1
