"""Opening users' files, in whichever of the two formats they are."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from report.corpora.conll import read_conll
from report.corpora.jsonl import read_jsonl
from report.corpora.source import Source, no_tokens
from report.corpora.tags import is_integer, is_prefixed
from report.corpora.text import Chunk, read_chunks
from report.errors import InputError
from report.scoring.metrics import OUTSIDE
from report.text import quoted

# `{` and `[` may be tokens too, but then a tag follows.
_JSON_OPENING = re.compile(r"""\s*(?:\{ *["'][\w ]+["'] *:|\[\s*[\[{]\s*["'\d]|\[["']|\{\s*\n)""")


@dataclass(frozen=True)
class FileReader:
    encoding: str = "utf-8"
    tag_column: int | None = None
    outside: tuple[str, ...] = ()

    def gold(self, path: Path) -> Source:
        source = self._read(path, is_prediction=False)
        if source.words is None:
            raise InputError(
                f"{source.place(0)}: the file has one column. Gold needs a token and its tag on "
                "each line, parted by a tab or a space."
            )
        opening = list(islice(source.words, int(min(source.bounds[1], 50))))
        if len(opening) > 3 and all(word == str(n) for n, word in enumerate(opening, 1)):
            source.notice("numbered")
        return source

    def prediction(self, path: Path) -> Source:
        return self._read(path, is_prediction=True)

    def merged(self, path: Path) -> list[Source]:
        is_json, chunks = self._open(path)
        if is_json:
            raise InputError(f"{path}: --merged reads columns, and this is JSON. Leave it out.")
        return read_conll(str(path), chunks, self._is_evident_tag, merged=True)

    def labels(self, path: Path) -> list[str]:
        text = "".join(chunk.text for chunk in read_chunks(path, self.encoding))
        names = [name.strip(" \t") for name in text.rstrip().split("\n")]
        for number, name in enumerate(names, 1):
            if not name or "\t" in name or is_integer(name.split(" ")[0]):
                found = quoted(name) if name else "an empty line"
                raise InputError(
                    f"{path}:{number}: expected a tag name alone, found {found}. "
                    "--labels has one name a line, and the first line names 0."
                )
        return [unicodedata.normalize("NFC", name) for name in names]

    def _read(self, path: Path, *, is_prediction: bool) -> Source:
        is_json, chunks = self._open(path)
        if is_json:
            return read_jsonl(str(path), chunks, is_prediction=is_prediction)
        return read_conll(str(path), chunks, self._is_evident_tag, self.tag_column)[0]

    def _open(self, path: Path) -> tuple[bool, Iterator[Chunk]]:
        chunks = read_chunks(path, self.encoding)
        first = next(chunks, None)
        if first is None:
            raise no_tokens(str(path))
        is_json = path.suffix.lower() == ".jsonl" or bool(_JSON_OPENING.match(first.text))
        return is_json, chain([first], chunks)

    def _is_evident_tag(self, cell: str) -> bool:
        return cell == OUTSIDE or cell in self.outside or is_prefixed(cell) or is_integer(cell)
