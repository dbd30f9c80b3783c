"""What a build does to the earlier output in and around its folder, which students may have."""

import json
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from report.output.build import RESULTS
from report.output.manifest import SHEET_LIST, Manifest
from report.output.ownership import ownership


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


def is_in_built_course(folder: Path) -> bool:
    """Whether this is a handout's folder in a course's output, which has copies of its text."""
    folder = folder.resolve()
    try:
        results = json.loads((folder.parent / RESULTS).read_bytes())
        return results["kind"] == "course" and folder.name in results["handouts"]
    except (OSError, ValueError, LookupError, TypeError):  # it is missing, or another program's
        return False


def _is_variant(data: bytes) -> bool:
    results = json.loads(data)
    return any("variant" in each for each in (results, *results.get("handouts", {}).values()))
