"""Quarto's files of settings: a project's, its profiles', a folder's and an extension's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any, NamedTuple

from report.handout.paths import folders_above, is_there, path_from, shown_path
from report.handout.settings.execution import base_format, format_names, section
from report.handout.settings.fields import as_fields, listed
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import read_text
from report.support.text import quoted
from report.support.yaml_data import Fields, read_yaml

MAX_SETTINGS_BYTES = 1_000_000
MAX_METADATA_FILES = 100

_PROFILE_VARIABLE = re.compile(r"""^\s*(?:export\s+)?QUARTO_PROFILE\s*=\s*["']?([^"'#\n]*)""", re.M)


class Level(NamedTuple):
    typed: Fields
    whole: Fields  # with its `metadata-files`


@dataclass(frozen=True)
class QuartoProject:
    root: Path
    settings: Fields  # all of them, with those of its active profiles
    profiles: tuple[str, ...] = ()  # the active ones

    @property
    def shows_drafts(self) -> bool:
        modes = (section(self.settings, kind).get("draft-mode") for kind in ("website", "book"))
        return "visible" in modes

    @property
    def is_book(self) -> bool:
        kind = section(self.settings, "project").get("type")
        return kind == "book" or (not kind and "chapters" in section(self.settings, "book"))

    def lists_as_draft(self, file: Path) -> bool:
        patterns = [
            path_from(self.root, pattern)
            for kind in ("website", "book")
            for pattern in _texts(section(self.settings, kind).get("drafts"))
        ]
        return any(
            file.is_relative_to(pattern)
            or fnmatchcase(shown_path(file, self.root), shown_path(pattern, self.root))
            for pattern in patterns
        )


def project_root(file: Path) -> Path | None:
    return next((folder for folder in folders_above(file) if project_file(folder)), None)


def project_file(folder: Path) -> Path | None:
    return _named(folder, "_quarto")


def read_project(root: Path, profiles: Sequence[str] = ()) -> QuartoProject:
    """Read a project with these profiles active, or else with its own default ones."""
    main = with_included(_read_named(root, "_quarto"), root)
    local = _read_named(root, "_quarto", ".local")
    active = list(profiles) or _default_profiles(root, main, local)
    for group in _profile_groups(main):
        if not set(group) & set(active):
            active += group[:1]
    # The first profile wins, so it is merged last.
    files = [*(_read_named(root, f"_quarto-{name}") for name in reversed(active)), local]
    settings = reduce(Fields.merged, (with_included(each, root) for each in files), main)
    return QuartoProject(root, settings, tuple(active))


def declared_profiles(root: Path) -> set[str]:
    """Return the profiles that have a file of settings, or stand under `profile:`."""
    main = with_included(_read_named(root, "_quarto"), root)
    files = (path for ending in ("yml", "yaml") for path in root.glob(f"_quarto-*.{ending}"))
    return {
        *(path.stem.removeprefix("_quarto-") for path in files),
        *(name for group in _profile_groups(main) for name in group),
        *_default_profiles(root, main, _read_named(root, "_quarto", ".local")),
    }


def path_in_project(folder: Path, typed: str, place: Place) -> Path:
    """Return the path that a setting names. It cannot leave a project, whose root is /."""
    if not (root := project_root(folder / "index.qmd")):
        return path_from(folder, typed)
    is_from_root = typed.startswith("/") and not Path(typed).is_relative_to(root)
    path = path_from(root, typed.lstrip("/")) if is_from_root else path_from(folder, typed)
    if not path.resolve().is_relative_to(root.resolve()):
        raise InputError(f"{place}: {quoted(typed)} lies outside the project. Copy it in.")
    return path


def profiles_in(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _default_profiles(root: Path, main: Fields, local: Fields) -> list[str]:
    for name in ("_environment.local", "_environment"):
        if (path := root / name).is_file():
            text = read_text(path, shown_path(path), MAX_SETTINGS_BYTES, may_be_damaged=True)
            if found := _PROFILE_VARIABLE.findall(text):
                return profiles_in(found[-1])
    default = section(local, "profile").get("default") or section(main, "profile").get("default")
    return profiles_in(",".join(_texts(default)))


def _profile_groups(main: Fields) -> list[list[str]]:
    """Return the groups, of each of which one profile is always active."""
    groups = listed(section(main, "profile").get("group"))
    return [_texts(groups), *(_texts(group) for group in groups if isinstance(group, list))]


def folder_files(root: Path, folder: Path) -> dict[Path, Fields]:
    """Return the `_metadata.yml` of a folder and of each above it, the nearest last."""
    # As in Quarto, one in the project's own folder is only for the files beside it.
    folders = [each for each in (folder, *folder.parents) if root in each.parents] or [folder]
    return {each: _read_named(each, "_metadata") for each in reversed(folders)}


def folder_settings(root: Path, folder: Path) -> Level:
    """Return what `_metadata.yml` sets for a folder, in it and in those above it."""
    files = folder_files(root, folder)
    typed = whole = reduce(_merged, files.values())
    for each, fields in files.items():
        whole = reduce(_merged, included_files(fields, each), whole)
    return Level(typed, whole)


def extension_settings(format_name: str, root: Path, folder: Path) -> list[Fields]:
    """Return what an extension sets for a format such as `clean-revealjs`, as levels."""
    base = base_format(format_name)
    name = format_name.rpartition(f"-{base}")[0]
    if not re.fullmatch(r"[\w.-]+(?:/[\w.-]+)?", name):
        return []
    for above in (each for each in (folder, *folder.parents) if each.is_relative_to(root)):
        home = above / "_extensions"
        for extension in (home / name, *sorted(home.glob(f"*/{name}"))):
            if formats := section(_read_named(extension, "_extension"), "contributes", "formats"):
                return [section(formats, "common"), section(formats, base)]
    return []


def with_included(fields: Fields, folder: Path, *, must_exist: bool = False) -> Fields:
    """Return the fields with those of their `metadata-files`, which win.

    A project may name a file that its own script writes later, so one need not exist.
    """
    return reduce(_merged, included_files(fields, folder, must_exist=must_exist), fields)


def included_files(fields: Fields, folder: Path, *, must_exist: bool = False) -> Iterator[Fields]:
    keys = [key for key in ("metadata-file", "metadata-files") if key in fields]
    named = [(name, fields.places[key]) for key in keys for name in _texts(fields[key])]
    if len(named) > MAX_METADATA_FILES:
        raise InputError(f"{named[-1][1]}: more files than the limit of {MAX_METADATA_FILES}.")
    size = 0
    for name, place in named:
        path = path_in_project(folder, name, place)
        if is_there(path):
            yield _read_file(path)
            if (size := size + path.stat().st_size) > MAX_SETTINGS_BYTES:
                limit = f"the limit of {MAX_SETTINGS_BYTES // 10**6} MB"
                raise InputError(f"{place}: together these files are larger than {limit}.")
        elif must_exist:
            raise InputError(
                f"{place}: there is no file {quoted(name)}, whose settings may hide something. "
                "Put it there, or take its name out."
            )


def _merged(earlier: Fields, later: Fields) -> Fields:
    """Merge two files, so that `format: html` or `html: default` keeps the other's settings."""
    return _with_formats_spelt_out(earlier).merged(_with_formats_spelt_out(later))


def _with_formats_spelt_out(fields: Fields) -> Fields:
    if "format" not in fields:
        return fields
    formats, spelt_out = Fields(), Fields()
    for name, place in format_names(fields).items():
        formats.put(name, Fields(), place)
    spelt_out.put("format", formats, fields.places["format"])
    return fields.merged(spelt_out)


def _named(folder: Path, stem: str, suffix: str = "") -> Path | None:
    paths = (folder / f"{stem}{ending}{suffix}" for ending in (".yml", ".yaml"))
    return next(filter(is_there, paths), None)


def _read_named(folder: Path, stem: str, suffix: str = "") -> Fields:
    path = _named(folder, stem, suffix)
    return _read_file(path) if path else Fields()


def _read_file(path: Path) -> Fields:
    """Read a file of Quarto's. Its other keys are not ours to judge."""
    shown = shown_path(path)
    return _parsed(read_text(path, shown, MAX_SETTINGS_BYTES), shown)


@lru_cache(maxsize=32)  # each language and each handout reads the same files
def _parsed(text: str, shown: str) -> Fields:
    return as_fields(read_yaml(text, shown), text, Place(shown, 1))


def _texts(value: Any) -> list[str]:
    return [item for item in listed(value) if isinstance(item, str) and item]
