"""Keeping the instructor's folder and the students' apart."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from report.output.answers import ANSWER_FILES, ANSWERS, is_answers_file
from report.output.manifest import FILES_LIST, MARKS_LIST, Manifest, read_hashes
from report.output.ownership import DEEPEST_FOLDER, ownership
from report.output.public import KEY_AUDIENCE
from report.output.results import Results
from report.support.errors import InputError


def require_apart(out: Path, key: Path) -> None:
    def holds(outer: Path, inner: Path) -> bool:
        # By identity too: on macOS and Windows, Out is out.
        above = (path for path in (inner, *inner.parents) if path.exists() and outer.exists())
        return inner.is_relative_to(outer) or any(map(outer.samefile, above))

    if holds(out.resolve(), key.resolve()) or holds(key.resolve(), out.resolve()):
        raise InputError(
            f"--key {key} is, holds or lies inside the students' folder {out}, and would be "
            "published with it. Choose a folder beside it."
        )


def require_no_students_edition(key: Manifest) -> None:
    """Stop if an earlier build wrote a students' edition into, around or below the key's folder."""
    above = [key.folder.resolve(), *key.folder.resolve().parents]
    below = [path.parent for path in _found_below(key.folder, key.name)]
    for folder in (*above, *below):
        if _has_students_edition(replace(key, folder=folder)):
            raise InputError(
                f"--key {key.folder} is, holds or lies inside {folder}, which has a students' "
                "edition and may be published. Choose another folder, or delete that edition."
            )


def require_outside_students_editions(marks: Path) -> None:
    """Stop if the marks, which hold the class's ids, would be written into a students' edition."""
    for folder in (marks.resolve(), *marks.resolve().parents):
        if _has_students_edition(Manifest(folder, FILES_LIST)):
            raise InputError(
                f"--out {marks} is or lies inside {folder}, which has a students' edition and may "
                "be published. Choose a folder beside it for the marks."
            )


def _has_students_edition(earlier: Manifest) -> bool:
    if not earlier.path.is_file() or _was_key(earlier):
        return False
    return any(ownership(earlier))


def require_no_key_left(students: Manifest) -> None:
    """Stop if the students' folder holds marks, or a key that the build will not remove.

    A key that was built right here goes with the other stale files, unless it has been changed.
    """
    folder = students.folder
    found = (path for name in ANSWER_FILES for path in _found_below(folder, name))
    for path in filter(is_answers_file, found):
        ours, changed = ownership(students)
        if path.parent == folder and path.name in ours:
            staying = [folder / name for name in sorted(changed)]
        else:
            staying = [path]
        if staying:
            raise InputError(
                f"{staying[0]}: this is part of a key, and a build cannot remove it. "
                "Move that key out of the students' folder."
            )
    for listed in _found_below(folder, MARKS_LIST):
        for name in read_hashes(listed.read_bytes()):
            if (listed.parent / name).is_file():
                raise InputError(
                    f"{listed.parent / name}: these are the class's marks, and would be published. "
                    "Move them out of the students' folder."
                )


def with_audience(results: Results, path: Path) -> Results:
    """Return the results marked as a key's if they lie in one. Not every key says so itself."""
    folders = path.resolve().parents[: DEEPEST_FOLDER + 1]
    # A folder with a list of its own is a build of its own.
    listed = next((folder for folder in folders if (folder / FILES_LIST).is_file()), None)
    if not listed or not any(is_answers_file(listed / name) for name in ANSWER_FILES):
        return results
    for each in (results, *results.get("handouts", {}).values()):
        each["audience"] = KEY_AUDIENCE
    return results


def _was_key(manifest: Manifest) -> bool:
    """Go by the list, since a lecturer may have moved `answers.csv` away."""
    return ANSWERS in read_hashes(manifest.path.read_bytes())


def _found_below(folder: Path, name: str) -> Iterator[Path]:
    for depth in range(DEEPEST_FOLDER + 1):
        yield from folder.glob("*/" * depth + name)
