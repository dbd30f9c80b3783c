"""What `olcut translate` writes: a copy to translate, and the record."""

import json
import re
from collections.abc import Iterator

from report.handout.folder import Folder
from report.handout.notebooks.file import MAX_NOTEBOOK_BYTES
from report.handout.settings.front_matter import split_front_matter
from report.prose.translation.pairs import Comparison, lasting_copies
from report.prose.translation.record import Entry, Record
from report.prose.translation.sections import Prose, cut_sections
from report.support.errors import InputError
from report.support.places import CellName
from report.support.reading import read_text

_LANG = re.compile(r"""(?i)(\blang["']?\s*:\s*["']?)(?:tr|en)(?:[-_][a-z]+)?\b""")


def copy_of(folder: Folder, source: Prose, language: str) -> str:
    """Return the source's text for another language's file, which its `lang` must not deny."""
    if source.source.notebook:
        return _copy_of_notebook(folder, source, language)
    text = folder.read(source.source.name)
    if "lang" not in source.source.places or not source.source.metadata.lang:
        return text
    lines = text.split("\n")
    row = source.source.places["lang"].line - 1
    rest = _LANG.sub(rf"\g<1>{language}", "\n".join(lines[row:]), count=1)
    copy = "\n".join([*lines[:row], rest])
    if split_front_matter(copy + "\n", source.start.file).fields["lang"] != language:
        place = source.source.places["lang"]
        raise InputError(f"{place}: write this as `lang: {source.language}`, or leave it out.")
    return copy


def _copy_of_notebook(folder: Folder, source: Prose, language: str) -> str:
    """Return the notebook's own JSON, with its outputs and all its metadata."""
    name, place = source.source.name, source.source.places.get("lang")
    text = read_text(folder.path / name, folder.shown(name), MAX_NOTEBOOK_BYTES)
    if not place or not source.source.metadata.lang:
        return text
    data, (cell_name, line) = json.loads(text, strict=False), place.as_typed()
    assert isinstance(cell_name, CellName)
    cell, row = data["cells"][cell_name.number - 1] if "cells" in data else {}, line - 1
    lines = "".join(cell.get("source", "")).splitlines(keepends=True)
    if row >= len(lines) or not _LANG.search(lines[row]):
        raise InputError(f"{place}: leave `lang` out. The file's name gives the language.")
    lines[row] = _LANG.sub(rf"\g<1>{language}", lines[row], count=1)
    cell["source"] = lines
    copy = json.dumps(data, ensure_ascii=False, indent=1) + "\n"
    return copy.encode(errors="backslashreplace").decode()


def first_record(source: Prose) -> Record:
    """Return the record of a translation that is still all a copy."""
    return Record(source.language, [Entry(s.wording, None) for s in cut_sections(source)])


def record_in_step(comparison: Comparison) -> Record:
    """Return the record that takes each translated section for up to date."""
    return Record(comparison.source.language, list(_entries(comparison)))


def _entries(comparison: Comparison) -> Iterator[Entry]:
    copies = lasting_copies(comparison.pairs, comparison.source.language)
    sources = {pair.translation: pair.source for pair in comparison.pairs}
    earlier = dict(comparison.leftovers)
    for section in comparison.sections:
        if source := sources.get(section):
            if source in copies:
                yield Entry(copies[source], None)
            elif section.wording.is_blank_beside(source.wording):
                yield Entry(source.wording, None)
            else:
                yield Entry(source.wording, section.wording)
        elif entry := earlier[section]:  # so that it stays out until its author removes it
            yield Entry(entry.source, section.wording)
