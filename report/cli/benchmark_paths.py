"""The files that `benchmark.yml` names, and those that its patterns find."""

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import bracex
from wcmatch import glob

from report.handout.contents.patterns import is_pattern, natural_order
from report.handout.paths import absolute, path_from
from report.scoring.read.limits import MAX_SYSTEMS
from report.support.errors import InputError, system_failure
from report.support.places import Place
from report.support.text import quoted, suggestion
from report.support.yaml_data import Items

_MOST_MISTAKES = 100


class Mistakes:
    """What is wrong in a file, gathered so that one message names it all."""

    def __init__(self) -> None:
        self._found: dict[tuple[Place, str], None] = {}  # an alias repeats its mistakes

    def add(self, place: Place, text: str) -> None:
        self._found[place, text] = None

    def raise_if_any(self) -> None:
        in_order = sorted(self._found, key=lambda mistake: mistake[0])
        lines = [f"{place}: {text}" for place, text in in_order[:_MOST_MISTAKES]]
        if len(in_order) > _MOST_MISTAKES:
            lines.append(f"And {len(in_order) - _MOST_MISTAKES:,} more.")
        if lines:
            raise InputError("\n".join(lines))


def with_places(given: Any, place: Place) -> list[tuple[Any, Place]]:
    """Return a list's items, or else the one value, each with its place."""
    if isinstance(given, Items):
        return list(zip(given, given.places, strict=True))
    return [(given, place)]


class _Run(NamedTuple):
    system: str
    path: Path
    place: Place
    pattern: str | None  # that found it


class PathFinder:
    """Finds files from the folder of a benchmark's file, and notes each mistake."""

    def __init__(self, benchmark: Path, mistakes: Mistakes) -> None:
        self._benchmark, self._mistakes = benchmark, mistakes
        # From a folder that is a link, `..` must lead above the place where the file really lies.
        folder = benchmark.parent
        self._folder = folder if folder.resolve() == absolute(folder) else folder.resolve()

    def one_file(self, key: str, typed: Any, place: Place) -> Path | None:
        """Return the file that a key names, or None after a mistake."""
        if not isinstance(typed, str) or not typed.strip():
            self._mistakes.add(place, f"`{key}` takes the path of one file.")
            return None
        return self._file(typed, place)

    def runs(
        self, systems: Sequence[tuple[str, Any, Place]], roles: Mapping[str, Path | None]
    ) -> list[tuple[str, Path]]:
        """Return each run's system and file. `roles` has the set's other files, by their keys."""
        runs = [run for name, given, place in systems for run in self._runs_of(name, given, place)]
        if len(runs) <= MAX_SYSTEMS:  # more are refused anyway
            self._note_double_uses(runs, roles)
        return [(run.system, run.path) for run in runs]

    def _runs_of(self, system: str, given: Any, place: Place) -> Iterator[_Run]:
        for typed, own_place in with_places(given, place) or [(None, place)]:
            if not isinstance(typed, str) or not typed.strip():
                self._mistakes.add(
                    own_place,
                    f"the system {quoted(system)} needs a file, a pattern such as seed*.txt, or a "
                    "list such as [seed1.txt, seed2.txt].",
                )
                continue
            for entry in self._spelt_out(typed, own_place):
                if self._is_pattern(entry):
                    for path in self._matches(entry, own_place):
                        yield _Run(system, path, own_place, entry)
                elif file := self._file(entry, own_place):
                    yield _Run(system, file, own_place, None)

    def _is_pattern(self, typed: str) -> bool:
        return is_pattern(typed) and not os.path.lexists(self._path(typed))

    def _spelt_out(self, typed: str, place: Place) -> list[str]:
        """Return each name that `seed{1,2,3}.txt` stands for, so that a missing run is noticed."""
        if not self._is_pattern(typed):
            return [typed]
        try:
            return bracex.expand(typed.replace("\\", "/"), limit=MAX_SYSTEMS)
        except bracex.ExpansionLimitException:
            text = f"{quoted(typed)} stands for more than the limit of {MAX_SYSTEMS} files."
            self._mistakes.add(place, text)
            return []

    def _note_double_uses(self, runs: Sequence[_Run], roles: Mapping[str, Path | None]) -> None:
        """Note each file that would count twice, or that a pattern has taken by accident."""
        others = {path.resolve(): f"this set's `{key}`" for key, path in roles.items() if path}
        others[self._benchmark.resolve()] = "the benchmark itself"
        uses: dict[Path, list[_Run]] = {}
        for run in runs:
            uses.setdefault(run.path.resolve(), []).append(run)
        for file, sharing in uses.items():
            for run in sharing:
                rivals = [other.system for other in sharing if other.system != run.system]
                role = others.get(file)
                if not role and rivals:
                    role = f"a file of the system {quoted(rivals[0])}"
                if run.pattern and role:
                    self._mistakes.add(
                        run.place,
                        f"the pattern {quoted(run.pattern)} also finds {run.path}, which is "
                        f"{role}. Narrow the pattern, or list the runs.",
                    )
                elif run is not next(other for other in sharing if other.system == run.system):
                    text = f"{run.path} would count as two runs of {quoted(run.system)}. Keep one."
                    self._mistakes.add(run.place, text)

    def _path(self, typed: str) -> Path:
        return path_from(self._folder, os.path.expanduser(typed))  # noqa: PTH111

    def _file(self, typed: str, place: Place) -> Path | None:
        path = self._path(typed)
        try:
            path.stat()
        except FileNotFoundError:
            self._mistakes.add(place, f"there is no file {path}.{self._advice(path)}")
            return None
        except OSError as error:
            self._mistakes.add(place, f"{quoted(typed)} cannot be read: {system_failure(error)}.")
            return None
        if path.is_dir():
            self._mistakes.add(place, f"{path} is a folder. Name a file inside it.")
            return None
        return path

    def _advice(self, missing: Path) -> str:
        if is_pattern(missing.name):
            return " Only a system's runs may be a pattern."
        neighbours = sorted(path.name for path in islice(missing.parent.glob("*"), 1000))
        return suggestion(missing.name, neighbours) or (
            f" Paths start from the folder of {self._benchmark.name}."
        )

    def _matches(self, pattern: str, place: Place) -> list[Path]:
        """Return the files that fit a pattern, in natural order."""
        flags = glob.GLOBSTAR | glob.EXTGLOB | glob.GLOBTILDE | glob.NODIR
        # A Mac may store ç as a c and a cedilla.
        spellings = [unicodedata.normalize(form, pattern) for form in ("NFC", "NFD")]
        matches = glob.iglob(spellings, flags=flags, root_dir=self._folder)
        found = list(islice(matches, MAX_SYSTEMS + 1))
        if len(found) > MAX_SYSTEMS:
            text = f"more than the limit of {MAX_SYSTEMS} files fit the pattern {quoted(pattern)}."
            self._mistakes.add(place, text)
            return []
        if not found:
            self._mistakes.add(
                place,
                f"no file fits the pattern {quoted(pattern)}. Paths start from the folder of "
                f"{self._benchmark.name}.",
            )
        return [self._folder / path for path in sorted(found, key=natural_order)]
