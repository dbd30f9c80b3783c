"""`translated.json`: each section of both files, as it was when they were last in step.

It has a line for each line of theirs and nothing that sums them up, such as a count, a digest or
a date. So git can merge two changes of it wherever it can merge those of the prose.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from report.handout.folder import RECORD_FILE, Folder
from report.handout.paths import is_there
from report.language.formats import LANGUAGES
from report.prose.translation.sections import FRONT_MATTER, OPENING
from report.prose.translation.wording import Wording
from report.support.errors import InputError
from report.support.reading import read_text
from report.support.version import VERSION

FORMAT = 1
MAX_RECORD_BYTES = 50_000_000

_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7})", re.MULTILINE)
_SURROGATE = re.compile("[\ud800-\udfff]")


class Entry(NamedTuple):
    source: Wording
    translation: Wording | None  # None while it is the copy that it began as

    @property
    def in_translation(self) -> Wording:
        """Return what the translation's file had."""
        return self.translation or self.source

    @property
    def wordings(self) -> list[Wording]:
        if self.translation and self.translation.words != self.source.words:
            return [self.source, self.translation]
        return [self.source]


class Record(NamedTuple):
    source: str  # its language
    entries: Sequence[Entry]  # in the order of the translation's file


def read_record(folder: Folder) -> Record | None:
    """Return a folder's record, if it has one."""
    path, shown = folder.path / folder.record_name, folder.shown(folder.record_name)
    if not is_there(path):
        return None
    text = read_text(path, shown, MAX_RECORD_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _unreadable(shown, text, getattr(error, "lineno", 1)) from None
    version = data.get("format") if isinstance(data, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(
            f"{shown}: this is format {version}, which is newer than the format {FORMAT} "
            f"that olcut {VERSION} reads. Upgrade olcut."
        )
    if type(version) is not int or version < 1 or not {"source", "sections"} & data.keys():
        raise InputError(
            f"{shown}: this is not olcut's record of a translation, which goes by that name. "
            "Rename the file or move it."
        )
    try:
        return _record_of(data)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise InputError(f"{shown}: the file is damaged. {start_again(folder)}") from None


def start_again(folder: Folder) -> str:
    """Return the remedy for a record that cannot be used."""
    return (
        f"Restore it, or delete it, bring the translation up to date and run "
        f"`olcut translate {folder.shown_handout} --from tr` (or en)."
    )


def encode_record(record: Record) -> bytes:
    sections = [
        {"source": _as_data(source), "translation": translation and _as_data(translation)}
        for source, translation in record.entries
    ]
    data = {"format": FORMAT, "source": record.source, "sections": sections}
    encoded = (json.dumps(data, ensure_ascii=False, indent=1) + "\n").encode()
    if len(encoded) > MAX_RECORD_BYTES:
        raise InputError(
            f"{RECORD_FILE} would be larger than the limit of {MAX_RECORD_BYTES // 10**6} MB. "
            "Split the handout into smaller ones."
        )
    return encoded


def _unreadable(shown: str, text: str, line: int) -> InputError:
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.start()) + 1
        return InputError(
            f"{shown}:{line}: the file has a conflict from a merge. Take either side whole, as "
            f"with `git checkout --ours {shown}`; `olcut translate` then lists what to look at."
        )
    return InputError(
        f"{shown}:{line}: the file is damaged or is not JSON. Restore it, or delete it and run "
        "`olcut translate` with --from."
    )


def _as_data(wording: Wording) -> dict[str, Any]:
    data: dict[str, Any] = {"lines": _lines(wording.text)}
    if wording.definitions:
        data["uses"] = {name: _lines(text) for name, text in wording.definitions.items()}
    return data


def _lines(text: str) -> list[str]:
    # With an empty last one, a line that is added puts no comma on the line above it.
    return [*text.split("\n"), ""]


def _record_of(data: dict[str, Any]) -> Record:
    if data["source"] not in LANGUAGES or len(data["sections"]) <= OPENING:
        raise ValueError
    entries = []
    for index, section in enumerate(data["sections"]):
        source, translation = section["source"], section["translation"]
        entries.append(
            Entry(
                _wording_of(source, index),
                None if translation is None else _wording_of(translation, index),
            )
        )
    return Record(data["source"], entries)


def _wording_of(data: dict[str, Any], index: int) -> Wording:
    definitions = {name: _text_of(lines) for name, lines in data.get("uses", {}).items()}
    return Wording(_text_of(data["lines"]), definitions, index == FRONT_MATTER)


def _text_of(lines: object) -> str:
    if not isinstance(lines, list) or _SURROGATE.search(text := "\n".join(lines)):
        raise ValueError
    return text.strip("\n")
