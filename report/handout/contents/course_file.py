"""The `handouts` of a `course.yml`, and such a file for a folder that has none."""

import json
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache, partial
from pathlib import Path, PurePosixPath
from typing import Any

from report.handout.contents.languages import seeming_language
from report.handout.contents.model import Listed
from report.handout.contents.names import COURSE_FILE, MAX_HANDOUTS
from report.handout.contents.patterns import authors_files, is_pattern, matching, natural_order
from report.handout.folder import PROSE_ENDINGS
from report.handout.paths import absolute, is_there, path_from
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

# A repository's own files, which are no notes.
_NO_NOTES = re.compile(
    r"(?:readme|licen[cs]e|changelog|contributing|code_of_conduct|agents|claude)(?:\.\w+)?", re.I
)
_MAY_BE_PRIVATE = re.compile(
    r"solution|answer|(?<![a-z])(?:key|exams?|quiz|midterm|final|draft)(?![a-z])"
    r"|[cç][oö]z[uü]m|cevap|yan[iı]t|s[iı]nav|vize|taslak|untitled|\.bak\.|-copy[0-9]",
    re.IGNORECASE,
)


def listed_handouts(items: Any, folder: Path, place: Place, *, may_lack: bool) -> list[Listed]:
    """Return the handouts that a list names or finds. With `may_lack`, some may not be there."""
    if (
        not isinstance(items, list)
        or not 0 < len(items) <= MAX_HANDOUTS
        or not all(isinstance(item, str) and item for item in items)
    ):
        raise InputError(
            f"{place}: `handouts` lists 1 to {MAX_HANDOUTS} folders or files, or patterns."
        )
    patterns = {item for item in items if is_pattern(item) and not is_there(folder / item)}
    # One that is named keeps its own place in the list.
    taken = {path_from(folder, item) for item in items if item not in patterns}
    findable = cache(partial(_findable, folder))
    handouts, mistakes = [], []
    for item in items:
        paths = [item]
        if item in patterns:
            pattern = item.replace("\\", "/").removeprefix("./").rstrip("/")
            if not (paths := _without_inner(matching(pattern, findable(), place))):
                mistakes.append(f"{place}: no handout below this folder fits {quoted(item)}.")
            paths = [path for path in paths if folder / path not in taken]
            taken.update(folder / path for path in paths)
        handouts += [Listed(path, path_from(folder, path), place) for path in paths]
    if may_lack:
        return [handout for handout in handouts if is_there(handout.source)]
    missing = [handout.typed for handout in handouts if not is_there(handout.source)]
    if mistakes:
        mistakes += [f"{place}: there is no {quoted(typed)}." for typed in missing]
        raise InputError("\n".join(mistakes))
    return handouts


def _findable(folder: Path) -> list[str]:
    """Return the files of notes below a folder, and the folders that have a `tr.md` or its kin."""
    files = [
        PurePosixPath(path)
        for path in authors_files(folder)
        if path.lower().endswith(PROSE_ENDINGS)
    ]
    folders = {file.parent for file in files if file.stem in LANGUAGES and file.parent.name}
    notes = (file for file in files if not _NO_NOTES.fullmatch(file.stem))
    return [str(path) for path in (*notes, *folders)]


def _without_inner(paths: Sequence[str]) -> list[str]:
    """Return the paths with one folder in place of its `tr.md` and its `en.md`."""
    files = [PurePosixPath(path) for path in paths]
    counts = Counter(file.parent for file in files if file.stem in LANGUAGES and file.parent.name)
    whole = {folder for folder, count in counts.items() if count > 1 or folder in files}
    merged = (f.parent if f.stem in LANGUAGES and f.parent in whole else f for f in files)
    return list(dict.fromkeys(map(str, merged)))


def require_no_unlisted_notes(folder: Path, why: str) -> None:
    """Refuse a folder of notes that lists none, with a `course.yml` for it."""
    paths = _without_inner(sorted(_findable(folder), key=natural_order))
    if not paths:
        return
    languages = {path: seeming_language(folder / path) for path in paths[:MAX_HANDOUTS]}
    counts = Counter(languages.values())
    lines, english = [f"title: {_as_yaml(absolute(folder).name or 'Notes')}"], set[str]()
    if counts["tr"] > counts["en"]:
        lines.append("lang: tr")
        english = {path for path, language in languages.items() if language == "en"}
    lines += ["handouts:", *_handout_lines(list(languages), english)]
    cut = f" It has the first {MAX_HANDOUTS} of {len(paths)}." if paths[MAX_HANDOUTS:] else ""
    raise InputError(
        f"{folder}: {why}, and nothing is published that you have not listed. To build one file, "
        f"give its path. For a course, save these lines as {folder / COURSE_FILE}, less what "
        f"students should not get.{cut}\n\n" + "\n".join(lines)
    )


def _handout_lines(paths: Sequence[str], english: Container[str]) -> Iterator[str]:
    """Yield a line for each handout. Those that should not be listed unread are comments."""
    has_public = not all(map(_MAY_BE_PRIVATE.search, paths))
    stems = set()
    for path in paths:
        stem = str(PurePosixPath(path).with_suffix("")).casefold()
        if has_public and _MAY_BE_PRIVATE.search(path):
            yield f"  # - {_as_yaml(path)}  # its name suggests answers, an exam or a draft"
        elif stem in stems:
            yield f"  # - {_as_yaml(path)}  # it has the name of the one above"
        elif path in english:
            yield f"  - {_as_yaml(path)}  # it looks English: give it `lang: en`"
        else:
            yield f"  - {_as_yaml(path)}"
        stems.add(stem)


def _as_yaml(text: str) -> str:
    is_plain = re.fullmatch(r"\w[\w./()+-]*(?: [\w./()+-]+)*", text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)
