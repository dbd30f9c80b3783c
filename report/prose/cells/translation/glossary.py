"""The texts that the cells have made so far, each with what the translated code would have made."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from report.language.numbers import READ_TWO_WAYS
from report.prose.cells.translation.calls import Use
from report.prose.cells.translation.strings import Literal
from report.prose.cells.translation.templates import Field, Template, words_in

# A longer text that the code has built is known only as that very object.
_LONGEST_KEY = 1000
_BEFORE_MESSAGE = re.compile(r"(?:[:\]]| -) ?")  # as in `INFO:root:` and `ValueError: `
_MOST_PREFIXES = 10
_BARE_NUMBER = re.compile(r"[-+−0-9.,]+")
_NUMBER = r" *[-+−]?[0-9](?:[0-9.,]*[0-9])?(?:e[-+][0-9]+)?%?"


class Entry(NamedTuple):
    """A translation, and the literals that it is made of."""

    text: str
    literals: frozenset[Literal]


class _Pattern(NamedTuple):
    """A template that is filled in out of sight, by a library or in another process."""

    filled: re.Pattern[str]
    fields: list[Field]
    literal: Literal


class Glossary:
    """Knows a text by its identity, which is exact, or else by its letters.

    matplotlib and Python's collections keep the very string that they are given, so one word can
    have two translations. NumPy and HTML keep only its letters.
    """

    def __init__(self) -> None:
        self.is_withheld = False  # whether the students never see what is now being looked up
        self._by_identity: dict[int, tuple[str, Entry]] = {}
        # For each text, the latest entry of each kind: whether it is a label, and is withheld.
        self._by_letters: dict[str, dict[tuple[bool, bool], Entry]] = {}
        self._patterns: list[_Pattern] = []

    def add(self, text: str, entry: Entry, *, is_built: bool = True) -> str:
        """Note a translation. Return a copy of the text, by which it is known exactly."""
        if not text:
            return text
        copy = "".join([text, ""])
        self._by_identity[id(copy)] = copy, entry  # kept alive, so that no other gets its id
        # What is built without a letter might as well be any computed number.
        is_key = len(text) <= _LONGEST_KEY and any(map(str.isalpha, text))
        if entry.literals and (is_key or not is_built):
            self.add_by_letters(text, entry)
        return copy

    def add_by_letters(self, text: str, entry: Entry) -> None:
        if not text or READ_TWO_WAYS.fullmatch(text):
            return
        # A bare number may name a figure's category, but those in tables and texts stay.
        is_label = any(literal.is_label for literal in entry.literals)
        is_label = is_label or bool(_BARE_NUMBER.fullmatch(text))
        is_withheld = any(literal.is_withheld for literal in entry.literals)
        entries = self._by_letters.setdefault(text, {})
        latest = entries.get((is_label, is_withheld))
        if latest and _is_lent(entry) and not _is_lent(latest):
            return
        entries.pop((is_label, is_withheld), None)
        entries[is_label, is_withheld] = entry

    def add_pattern(self, literal: Literal) -> None:
        source = literal.templates[0]
        fields = [part for part in source if isinstance(part, Field)]
        if fields and words_in(source).replace("{}", "").strip():
            self._patterns.insert(0, _Pattern(_filled(source, literal), fields, literal))

    def forget(self, text: str) -> None:
        """Let go of a long text that has grown, or a loop would keep each of its stages."""
        if len(text) > _LONGEST_KEY:
            self._by_identity.pop(id(text), None)

    def find_exactly(self, text: str) -> Entry | None:
        """Return the translation of this very object, which the code is known to have made."""
        known = self._by_identity.get(id(text))
        return known[1] if known else None

    def find(self, text: str) -> Entry | None:
        """Return the translation of a whole text that may be data."""
        return self.find_exactly(text) or self._by_kind(text, is_label=False)

    def find_label(self, text: str, index: int) -> Entry | None:
        """Return the translation of a whole text that may be a label. Cell `index` shows it."""
        if exact := self.find_exactly(text):
            return exact
        entries = [self._by_kind(text, is_label=False), self._by_kind(text, is_label=True)]
        # Where a label is accounted for, a text that only reads the same is data.
        if entries[1] and any(each.is_label and each.is_traced for each in entries[1].literals):
            entries.pop()
        found = [entry for entry in entries if entry]
        own = (entry for entry in found if any(each.index == index for each in entry.literals))
        return next(own, None) or next(iter(found), None) or self.find_filled(text)

    def message_ending(self, line: str) -> tuple[int, Entry] | None:
        """Return where an error's or a log's message begins in a line, and its translation."""
        for colon in islice(_BEFORE_MESSAGE.finditer(line), _MOST_PREFIXES):
            entry = self.find_label(line[colon.end() :], -1)
            if entry and any(Use.MESSAGE in literal.uses for literal in entry.literals):
                return colon.end(), entry
        return None

    def _by_kind(self, text: str, *, is_label: bool) -> Entry | None:
        for (label, withheld), entry in reversed(self._by_letters.get(text, {}).items()):
            if label == is_label and (self.is_withheld or not withheld):
                return entry
        return None

    def find_filled(self, text: str) -> Entry | None:
        """Return the translation of a template that has been filled in out of sight."""
        for filled, fields, literal in self._patterns:
            is_in_sight = literal.is_reached and not literal.is_plain
            if is_in_sight or (literal.is_withheld and not self.is_withheld):
                continue
            if found := filled.fullmatch(text):
                values = dict(zip(fields, found.groups(), strict=True))
                parts = (values[p] if isinstance(p, Field) else p for p in literal.templates[1])
                return Entry("".join(parts), frozenset([literal]))
        return None


def joined(parts: Iterable[Entry | str]) -> Entry:
    """Return one translation of several, and of the texts between them."""
    texts, literals = [], set[Literal]()
    for part in parts:
        texts.append(part if isinstance(part, str) else part.text)
        literals.update(() if isinstance(part, str) else part.literals)
    return Entry("".join(texts), frozenset(literals))


def _is_lent(entry: Entry) -> bool:
    return not any(literal.other_place for literal in entry.literals)


def _filled(template: Template, literal: Literal) -> re.Pattern[str]:
    """Return a pattern for a template with numbers in its fields, or with seaborn's names."""

    def pattern(part: str | Field) -> str:
        if isinstance(part, str):
            return re.escape(part)
        return "(.+)" if literal.is_plain and part.name.endswith("_name") else f"({_NUMBER})"

    return re.compile("".join(map(pattern, template)))
