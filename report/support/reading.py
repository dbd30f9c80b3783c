"""Reading the text files that users name, up to a limit.

A byte-order mark decides the encoding, as in a browser. Nothing is guessed: in a short file a
detector takes damaged UTF-8, and now and then sound UTF-8, for Windows-1254.
"""

import codecs
import io
import os
from collections.abc import Iterator
from pathlib import Path

import webencodings

from report.support.errors import InputError, system_failure

_PIECE_BYTES = 1 << 17


class EncodingError(InputError):
    """A file's bytes are not text in the encoding in which it was read."""


def read_text(path: Path, shown: str, max_bytes: int, *, errors: str = "strict") -> str:
    """Return a file's text, with `\\n` for every line end. Messages call the file `shown`."""
    return "".join(read_pieces(path, shown, max_bytes, errors=errors))


def read_pieces(
    path: Path, shown: str, max_bytes: int, *, encoding: str = "utf-8", errors: str = "strict"
) -> Iterator[str]:
    """Yield a file's text piece by piece, so that a large file is never in memory at once.

    `encoding` is that of a file with no byte-order mark, and `errors` is as for `bytes.decode`.
    """

    def not_text(line: int) -> EncodingError:
        return EncodingError(
            f"{shown}:{line}: this is not {encoding.upper()} text. Save the file as UTF-8."
        )

    codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
    decoder = io.IncrementalNewlineDecoder(
        webencodings.IncrementalDecoder(codec, errors), translate=True
    )
    line = 1
    for data in _read_bytes(path, shown, max_bytes):
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            raise not_text(line + error.object[: error.start].count(b"\n")) from None
        except UnicodeError:  # UTF-16 was named, and there is no mark to give its byte order
            raise not_text(line) from None
        # Binary files and unmarked UTF-16 may well be valid UTF-8, but are full of zeros.
        if "\0" in text:
            raise not_text(line + text.count("\n", 0, text.index("\0")))
        line += text.count("\n")
        yield text


def _read_bytes(path: Path, shown: str, max_bytes: int) -> Iterator[bytes]:
    """Yield a file's bytes in pieces, and an empty piece at its end."""
    try:
        with path.open("rb") as file:
            stated_size = os.fstat(file.fileno()).st_size
            bytes_read = 0
            while data := file.read(_PIECE_BYTES):
                bytes_read += len(data)
                # A pipe states no size, and a file may grow.
                if max(stated_size, bytes_read) > max_bytes:
                    raise InputError(
                        f"{shown}: the file is larger than the limit of {max_bytes // 10**6} MB. "
                        "Split it into smaller ones."
                    )
                yield data
    except IsADirectoryError:
        raise InputError(f"{shown}: this is a folder. Name a file inside it.") from None
    except OSError as error:
        raise InputError(f"{shown}: cannot be read: {system_failure(error)}.") from None
    yield b""
