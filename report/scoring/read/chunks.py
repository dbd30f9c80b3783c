"""A text file as chunks of whole lines."""

import codecs
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import webencodings  # type: ignore[import-untyped]

from report.scoring.read.limits import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from report.support.errors import InputError, system_failure
from report.support.terminal import progress

_CHUNK_BYTES = 1 << 17


class Chunk(NamedTuple):
    """`text` ends with a newline, and every line end in it is one."""

    first_line: int
    text: str

    def lines(self) -> Iterator[tuple[int, str]]:
        # Not splitlines(): it also cuts at characters that may be tokens.
        return enumerate(self.text[:-1].split("\n"), self.first_line)


def read_chunks(path: Path, encoding: str) -> Iterator[Chunk]:
    line, rest = 1, ""
    try:
        for piece in _decoded(path, encoding):
            whole, newline, partial = piece.rpartition("\n")
            if newline:
                yield _checked(path, encoding, line, rest + whole + newline)
                line, rest = line + piece.count("\n"), ""
            rest += partial
            if len(rest) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{path}:{line}: the line is longer than the limit of "
                    f"{MAX_LINE_CHARACTERS:,} characters. Give one token or one document a line."
                )
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise _wrong_encoding(path, line, encoding) from None
    except IsADirectoryError:
        raise InputError(f"{path}: this is a folder. Name a file inside it.") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {system_failure(error)}.") from None
    if rest:
        yield _checked(path, encoding, line, rest + "\n")


def _decoded(path: Path, encoding: str) -> Iterator[str]:
    # A byte-order mark overrides the encoding. UTF-32's would be taken for UTF-16's.
    codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
    if encoding.startswith("utf-32"):
        pieces = codecs.iterdecode(_bytes(path), encoding)
    else:
        pieces, _ = webencodings.iter_decode(_bytes(path), codec, errors="strict")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, pieces)
    yield newlines.decode("", final=True)


def _bytes(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        # A pipe has no size, so what has been read is held to the limit too.
        size, done = os.fstat(file.fileno()).st_size, 0
        while data := file.read(_CHUNK_BYTES):
            done += len(data)
            if max(size, done) > MAX_FILE_BYTES:
                raise InputError(
                    f"{path}: the file is larger than the limit of {MAX_FILE_BYTES // 10**6} MB. "
                    "Score it in parts."
                )
            progress(f"Reading {path.name}: {done / 10**6:.0f} MB")
            yield data


def _checked(path: Path, encoding: str, line: int, text: str) -> Chunk:
    if "\0" in text:
        raise _wrong_encoding(path, line + text.count("\n", 0, text.index("\0")), encoding)
    return Chunk(line, text.removeprefix("\ufeff") if line == 1 else text)


def _wrong_encoding(path: Path, line: int, encoding: str) -> InputError:
    return InputError(
        f"{path}:{line}: this is not {encoding.upper()} text. Save the file as UTF-8, or name its "
        "encoding: --encoding cp1254 for Windows-1254, --encoding utf-16-le for UTF-16."
    )
