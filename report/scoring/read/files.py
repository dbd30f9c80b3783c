"""Opening users' files, in whichever format they are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from report.scoring.read.chunks import Chunk, read_chunks
from report.scoring.read.conll import read_conll
from report.scoring.read.headers import GOLD, PREDICTION, Columns
from report.scoring.read.jsonl import json_values
from report.scoring.read.labels import read_labels
from report.scoring.read.offsets import OffsetFile
from report.scoring.read.records import read_records
from report.scoring.read.source import Source, no_tokens
from report.scoring.read.tags import Labels, is_integer
from report.support.errors import InputError

# `{` and `[` may be tokens too, but then a tag follows.
_JSON_OPENING = re.compile(
    r"""\s*(?:\{ *["'][\w ]+["'] *:|\[\s*[\[{]\s*["'\d{\]]|\[["']|\{\s*\n|\[[\d, ]*\] *\n)"""
)
# No sentence is this long, so such a document is probably many that were run together.
_LONGEST_SENTENCE = 300


@dataclass(frozen=True)
class FileReader:
    encoding: str = "utf-8"
    tag_column: int | None = None
    outside: tuple[str, ...] = ()
    gold_column: int | None = None

    def gold(self, path: Path) -> Source | OffsetFile:
        source = self._read(path, self._gold_columns(GOLD))
        if isinstance(source, OffsetFile):
            return source
        if source.words is None:
            raise InputError(
                f"{source.place(0)}: the file has one column. Gold needs a token and its tag on "
                "each line, parted by a tab or a space."
            )
        _warn_of_doubtful_gold(source)
        return source

    def prediction(self, path: Path) -> Source | OffsetFile:
        return self._read(path, Columns([PREDICTION], self.tag_column))

    def merged(self, path: Path) -> list[Source]:
        is_json, chunks = self._open(path)
        if is_json:
            raise InputError(f"{path}: --merged reads columns, and this is JSON. Leave it out.")
        sources = read_conll(str(path), chunks, self.outside, self._gold_columns(GOLD, PREDICTION))
        _warn_of_doubtful_gold(sources[0])
        return sources

    def labels(self, path: Path) -> Labels:
        return read_labels(str(path), "".join(c.text for c in read_chunks(path, self.encoding)))

    def _gold_columns(self, *roles: str) -> Columns:
        if self.gold_column:
            return Columns(roles, self.gold_column, "--gold-column")
        return Columns(roles, self.tag_column)

    def _read(self, path: Path, wanted: Columns) -> Source | OffsetFile:
        is_json, chunks = self._open(path)
        if is_json:
            values = json_values(str(path), chunks)
            return read_records(str(path), values, is_prediction=PREDICTION in wanted.roles)
        return read_conll(str(path), chunks, self.outside, wanted)[0]

    def _open(self, path: Path) -> tuple[bool, Iterator[Chunk]]:
        chunks = read_chunks(path, self.encoding)
        opening = list(islice(chunks, 2))
        if not opening:
            raise no_tokens(str(path))
        text = "".join(chunk.text for chunk in opening)
        is_json = path.suffix.lower() == ".jsonl" or bool(_JSON_OPENING.match(text))
        return is_json, chain([Chunk(1, text)], chunks)


def _warn_of_doubtful_gold(source: Source) -> None:
    opening = list(islice(source.words or (), 50))
    if len(opening) > 3 and all(map(is_integer, opening)):
        source.notice("numbered")
    if len(source.bounds) == 2 and source.bounds[1] > _LONGEST_SENTENCE:
        source.notice("one_document", count=int(source.bounds[1]))
