"""Tag schemes: telling them apart, reading spans as conlleval does, and converting."""

from dataclasses import dataclass

import numpy as np

from report.scoring.read.source import Source
from report.scoring.read.tags import PLAIN, prefixes_used
from report.scoring.score.definitions import OUTSIDE
from report.scoring.score.tagging import Array, SpanArrays
from report.support.errors import InputError

# The prefix of a token that is in the middle, first, last, or all of its span.
_PREFIXES = {"IOB1": "IBIB", "IOB2": "IBIB", "IOE": "IIEE", "IOBES": "IBES", "BILOU": "IBLU"}
_LETTERS = "IBESLU"
_OPENING = np.array([letter in "BSU" for letter in _LETTERS])
_CLOSING = np.array([letter in "ELSU" for letter in _LETTERS])


@dataclass(frozen=True)
class ParsedTags:
    """A source's tags taken apart. The arrays have one entry a token."""

    prefixes: set[str]
    type_names: list[str]  # OUTSIDE's place, 0, is no type
    types: Array
    letters: Array  # places in _LETTERS
    first: Array
    last: Array
    after_own_type: Array

    def spans(self) -> SpanArrays:
        starts = np.flatnonzero(self.first)
        types = self.types[starts].astype(np.int64)
        return SpanArrays(starts, np.flatnonzero(self.last) + 1, types, self.type_names)

    def ill_formed(self, scheme: str | None, spans: SpanArrays) -> Array:
        """For each span, whether the scheme would have written it otherwise."""
        broken = np.zeros(len(spans), dtype=bool)
        if scheme in _PREFIXES:
            wrong = np.flatnonzero((self.letters != self._letters_in(scheme)) & (self.types > 0))
            broken[np.searchsorted(spans.starts, wrong, side="right") - 1] = True
        return broken

    def written_in(self, scheme: str) -> tuple[Array, list[str]]:
        """The same spans as tag ids and tag names of another scheme."""
        names = [f"{letter}-{name}" for name in self.type_names for letter in _LETTERS]
        names[0] = OUTSIDE
        letters = np.where(self.types > 0, self._letters_in(scheme), 0)
        return self.types * np.uint16(len(_LETTERS)) + letters, names

    def _letters_in(self, scheme: str) -> Array:
        # IOB1 spends a B only to part two spans of one type.
        first = self.first & self.after_own_type if scheme == "IOB1" else self.first
        table = np.array([_LETTERS.index(letter) for letter in _PREFIXES[scheme]], dtype=np.uint8)
        letters: Array = table[first + self.last * np.uint8(2)]
        return letters


def read_tags(source: Source) -> ParsedTags:
    prefixes = prefixes_used(source)
    type_ids: dict[str, int] = {}
    type_of_tag, letter_of_tag = [], []
    for tag in source.tag_names:
        letter, name = ("I", tag) if PLAIN in prefixes or tag == OUTSIDE else (tag[0], tag[2:])
        type_of_tag.append(0 if tag == OUTSIDE else type_ids.setdefault(name, len(type_ids) + 1))
        letter_of_tag.append(_LETTERS.index(letter))
    types = np.array(type_of_tag, dtype=np.uint16)[source.tag_ids]
    letters = np.array(letter_of_tag, dtype=np.uint8)[source.tag_ids]

    # One entry more than there are tokens, so that the corpus's end is a boundary too.
    after_own_type = np.zeros(len(types) + 1, dtype=bool)
    after_own_type[1:-1] = types[1:] == types[:-1]
    after_own_type[source.bounds] = False
    continues = after_own_type.copy()
    continues[:-1] &= ~_OPENING[letters]
    continues[1:] &= ~_CLOSING[letters]

    marked = types > 0
    first, last = marked & ~continues[:-1], marked & ~continues[1:]
    return ParsedTags(
        prefixes, [OUTSIDE, *type_ids], types, letters, first, last, after_own_type[:-1]
    )


def own_scheme(source: Source, tags: ParsedTags) -> str | None:
    """The scheme of a file that stands alone, as gold does. A file of only `O` has none."""
    scheme = scheme_beside(source, tags, None)
    begins = tags.letters == _LETTERS.index("B")
    return "IOB1" if scheme == "IOB2" and tags.after_own_type[begins].all() else scheme


def scheme_beside(source: Source, tags: ParsedTags, gold_scheme: str | None) -> str | None:
    prefixes = tags.prefixes
    if not prefixes:
        return gold_scheme
    if PLAIN in prefixes:
        return PLAIN
    if prefixes & {"L", "U"}:
        if prefixes & {"E", "S"}:
            token = max(int(np.argmax(_has_letter(tags, pair))) for pair in ("LU", "ES"))
            raise InputError(
                f"{source.place(token)}: the tags mix BILOU (L-, U-) with IOBES (E-, S-). "
                "Use one scheme in a file."
            )
        return "BILOU"
    if "S" in prefixes or prefixes >= {"B", "E"}:
        return "IOBES"
    if "E" in prefixes:
        return "IOE"
    return "IOB1" if gold_scheme == "IOB1" else "IOB2"


def _has_letter(tags: ParsedTags, letters: str) -> Array:
    return np.isin(tags.letters, [_LETTERS.index(letter) for letter in letters])
