"""BibTeX files as CSL's data. Every field is plain text."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pybtex import errors
from pybtex.database.input.bibtex import LowLevelParser, Parser
from pybtex.exceptions import PybtexError
from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from report.support.errors import InputError
from report.support.reading import read_text
from report.support.text import visible

MAX_BIBLIOGRAPHY_BYTES = 10_000_000
MAX_FIELD_CHARACTERS = 100_000

_TYPES = {
    "article": "article-journal",
    "book": "book",
    "manual": "book",
    "proceedings": "book",
    "inbook": "chapter",
    "incollection": "chapter",
    "conference": "paper-conference",
    "inproceedings": "paper-conference",
    "mastersthesis": "thesis",
    "phdthesis": "thesis",
    "thesis": "thesis",
    "report": "report",
    "techreport": "report",
    "online": "webpage",
}
_FIELDS = {
    "title": "title",
    "container-title": "journal journaltitle booktitle",
    "publisher": "publisher school institution organization howpublished",
    "publisher-place": "address location",
    "volume": "volume",
    "issue": "number",
    "page": "pages",
    "edition": "edition",
    "note": "note",
}
_SIGNS = {"LaTeX": "LaTeX", "TeX": "TeX", "BibTeX": "BibTeX", "textless": "<", "textgreater": ">"}


def read_entries(paths: Sequence[Path], shown: Mapping[Path, str]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for path in paths:
        entries |= _parse(read_text(path, shown[path], MAX_BIBLIOGRAPHY_BYTES), shown[path])
    return entries


@lru_cache(maxsize=8)
def _parse(text: str, file: str) -> dict[str, Any]:
    parser = _Parser()
    # BibTeX takes a comment for part of the next entry if it holds an @.
    text = re.sub(r"(?m)^[ \t]*%.*", "", text)
    try:
        with errors.capture() as problems:
            data = parser.parse_string(text)
    except (PybtexError, RecursionError) as error:
        problems = [error]
    for problem in problems:
        # A key or a field given twice, or an unknown month, spoils no other entry.
        if not re.search(
            "repeated|duplicate|undefined string", f"{problem} {type(problem)}", re.IGNORECASE
        ):
            line = getattr(problem, "lineno", None) or 1
            raise InputError(f"{file}:{line}: this is not valid BibTeX: {problem}.")
    return dict(data.entries.items())


class _Parser(Parser):  # type: ignore[misc]
    def flatten_value_list(self, values: list[str]) -> str:
        # Strings that are defined by joining strings can double at each step.
        if sum(map(len, values)) > MAX_FIELD_CHARACTERS:
            raise PybtexError(
                f"a field is longer than the limit of {MAX_FIELD_CHARACTERS:,} characters"
            )
        return "".join(values)

    def parse_string(self, text: str) -> Any:
        self.unnamed_entry_counter = 1
        commands = LowLevelParser(text, handle_error=self.handle_error, macros=self.macros)
        for kind, parts in commands:
            if kind.lower() == "string":
                commands.macros[parts[0]] = self.flatten_value_list(parts[1])
            elif kind.lower() != "preamble":
                self.process_entry(kind, *parts)
        return self.data


def csl_item(key: str, entries: Mapping[str, Any]) -> dict[str, Any]:
    entry = entries[key]
    parent = entries.get(entry.fields.get("crossref", ""))
    fields = {name.lower(): text for e in (parent, entry) if e for name, text in e.fields.items()}
    if parent:
        fields.setdefault("booktitle", parent.fields.get("title", ""))
    item: dict[str, Any] = {"type": _TYPES.get(entry.type.lower(), "document")}
    for variable, names in _FIELDS.items():
        if text := next(filter(None, map(fields.get, names.split())), None):
            item[variable] = _plain(text)
    for variable in ("DOI", "URL"):
        if text := fields.get(variable.lower()):
            item[variable] = visible(re.sub(r"\\(?=[_%&#])|[{}]|\\url", "", text).strip())
    if "DOI" in item:
        item["DOI"] = re.sub(r"^https?://(dx\.)?doi\.org/", "", item["DOI"])
    if year := re.search(r"\d{3,4}", fields.get("year", fields.get("date", ""))):
        item["issued"] = {"date-parts": [[int(year[0])]]}
    for role in ("author", "editor"):
        if people := entry.persons.get(role):
            item[role] = list(map(_name, people))
    return item


def _name(person: Any) -> dict[str, str]:
    parts = {
        "given": person.first_names + person.middle_names,
        "family": person.prelast_names + person.last_names,
        "suffix": person.lineage_names,
    }
    return {part: _plain(" ".join(words)) for part, words in parts.items() if words}


@lru_cache(maxsize=4096)  # each edition reads the same entries
def _plain(tex: str) -> str:
    # Neither is a comment or a column here.
    tex = re.sub(r"(?<!\\)[%&#]", r"\\\g<0>", tex)
    text = _converter().latex_to_text(re.sub(r"\\(?:url|texttt|textsf|mbox)\b", "", tex))
    # An accent goes on a dotless i.
    text = unicodedata.normalize("NFC", re.sub("ı(?=[\u0300-\u036f])", "i", text))
    return visible(" ".join(text.split()))


@lru_cache(maxsize=1)
def _converter() -> Any:
    context = get_default_latex_context_db()
    signs = [MacroTextSpec(name, text) for name, text in _SIGNS.items()]
    context.add_context_category("signs", macros=signs, prepend=True)
    return LatexNodes2Text(context)
