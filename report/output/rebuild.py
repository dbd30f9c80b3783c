"""What a build does to the earlier output in and around its folder, which students may have."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from report.output.build import RESULTS
from report.output.manifest import SHEET_LIST, Manifest
from report.output.ownership import ownership
from report.output.results import Results

PROFILES = "profiles"  # in a handout's results: the active ones


class SheetChanges(NamedTuple):
    earlier: int
    changed: int
    removed: int

    def __str__(self) -> str:
        sheets = f"{self.earlier} earlier {'sheet' if self.earlier == 1 else 'sheets'}"
        were = "was" if self.removed == 1 else "were"
        return f"Of {sheets}, {self.changed} changed and {self.removed} {were} removed."


def sheet_changes(students: Manifest, files: Mapping[str, bytes]) -> SheetChanges:
    """Count the students whose files will change or go when `files` are published."""
    folder, ours = students.folder, ownership(students).ours
    by_sheet = defaultdict(list)
    for name in ours:
        sheet, _, inner = name.partition("/")
        if inner and inner != SHEET_LIST:
            by_sheet[sheet].append(name)
    sheets = [
        sheet
        for sheet in by_sheet
        if f"{sheet}/{RESULTS}" in ours and _is_variant((folder / sheet / RESULTS).read_bytes())
    ]
    kept = [sheet for sheet in sheets if f"{sheet}/{RESULTS}" in files]
    changed = [
        sheet
        for sheet in kept
        if any(files[n] != (folder / n).read_bytes() for n in by_sheet[sheet] if n in files)
    ]
    return SheetChanges(len(sheets), len(changed), len(sheets) - len(kept))


def course_keeps_other_text(folder: Path, files: Mapping[str, bytes]) -> bool:
    """Whether a handout's folder is in a course's output, whose copies have other prose."""
    folder = folder.resolve()
    try:
        course = json.loads((folder.parent / RESULTS).read_bytes())
        earlier = course["handouts"][folder.name]["prose"]
        return any(
            _digests(earlier[language]) != _digests(prose)
            for language, prose in json.loads(files[RESULTS])["prose"].items()
            if language in earlier
        )
    except (OSError, ValueError, LookupError, TypeError):  # it is missing, or another program's
        return False


def earlier_profiles(folder: Path) -> list[str] | None:
    """Return the profiles with which a folder was built, or None if it holds no build."""
    try:
        file = next(path for name in (RESULTS, f"*/{RESULTS}") for path in folder.glob(name))
        results = json.loads(file.read_bytes())
        handout = next(iter(results.get("handouts", {}).values()), results)
        return [str(name) for name in handout.get(PROFILES, [])]
    except (StopIteration, OSError, ValueError, AttributeError, TypeError):
        return None


def _digests(prose: Results) -> list[tuple[str, str]]:
    return [(section["heading"], section["digest"]) for section in prose["sections"]]


def _is_variant(data: bytes) -> bool:
    results = json.loads(data)
    return any("variant" in each for each in (results, *results.get("handouts", {}).values()))
