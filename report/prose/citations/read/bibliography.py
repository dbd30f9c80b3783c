"""The entries of all a handout's bibliography files, by key."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from report.prose.citations.read.bibtex import BibtexEntry, BibtexReader
from report.prose.citations.read.csl_data import CslEntry, csl_entries
from report.prose.citations.read.fields import FieldReader, with_parent
from report.prose.citations.work import Work
from report.support.errors import InputError
from report.support.text import quoted

MAX_BYTES = 10_000_000

_OTHER_FORMATS = {".ris": "RIS", ".xml": "XML", ".enw": "EndNote", ".nbib": "MEDLINE"}

Entry = BibtexEntry | CslEntry


class File(NamedTuple):
    name: str  # as messages show it
    text: str


class Bibliography:
    """A fault inside an entry stops only a build that lists the entry."""

    def __init__(self, files: Sequence[File]) -> None:
        self._bibtex = BibtexReader()
        self.entries: dict[str, list[Entry]] = {}
        for file in files:
            for entry in self._entries_in(file):
                self.entries.setdefault(entry.key, []).append(entry)

    def work(self, key: str, language: str, *, as_typed: bool) -> Work:
        entry = self._only_entry(key)
        if isinstance(entry, CslEntry):
            return entry.work()
        entry = self._with_ancestors(entry, frozenset([key]))
        return FieldReader(entry, self._bibtex.preamble, language, as_typed).work()

    def all_keys(self) -> list[str]:
        """Return the key of every work. BibLaTeX's `@set` and `@xdata` are none."""
        return [
            key
            for key, (entry, *_) in self.entries.items()
            if isinstance(entry, CslEntry) or entry.type not in ("set", "xdata")
        ]

    def _entries_in(self, file: File) -> Iterable[Entry]:
        ending = PurePath(file.name).suffix.lower()
        if ending in _OTHER_FORMATS:
            raise InputError(
                f"{file.name}: a bibliography in {_OTHER_FORMATS[ending]} is not read. "
                "Export it as BibTeX or CSL JSON."
            )
        if ending in (".yaml", ".yml"):
            return csl_entries(file.text, file.name, is_yaml=True)
        if ending == ".json" or file.text.lstrip().startswith("[{"):
            return csl_entries(file.text, file.name, is_yaml=False)
        return self._bibtex.entries(file.text, file.name)

    def _only_entry(self, key: str) -> Entry:
        first, *others = self.entries[key]
        for other in others:
            if other != first:
                raise InputError(
                    f"{other.place}: the key {quoted(key)} is defined differently at "
                    f"{first.place}. Keep one entry, or give each a key of its own."
                )
        return first

    def _with_ancestors(self, entry: BibtexEntry, seen: frozenset[str]) -> BibtexEntry:
        name = entry.fields.get("crossref", "")
        if not name or name in seen:
            return entry
        if name not in self.entries:  # BibTeX ignores its case
            name = next((key for key in self.entries if key.lower() == name.lower()), name)
        parent = self._only_entry(name) if name in self.entries else None
        if isinstance(parent, BibtexEntry):
            return with_parent(entry, self._with_ancestors(parent, seen | {name}))
        if "booktitle" in entry.fields or "journal" in entry.fields:
            return entry  # it says itself where it appeared, as DBLP's entries do
        raise InputError(
            f"{entry.place}: the `crossref` of {quoted(entry.key)} names {quoted(name)}, and "
            "there is no such entry. Add it, or remove the field."
        )


@lru_cache(maxsize=4)  # each edition reads the same files
def read_bibliography(files: tuple[File, ...]) -> Bibliography:
    return Bibliography(files)
