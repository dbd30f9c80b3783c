"""Reading the text files that users name, up to a limit.

What an editor or a spreadsheet saves is Unicode with a byte-order mark, else UTF-8, else
Windows-1254, in that order. No statistics decide it: in a short file a detector takes sound UTF-8
for Windows-1254 now and then. Data that programs write has one stated encoding.
"""

import codecs
import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

import webencodings

from report.support.errors import InputError, LimitError, system_failure

_PIECE_BYTES = 1 << 17
_EMPTY_FILES = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# Nearly any bytes are valid Windows-1254. These are what other encodings look like in it.
_LATER_BYTE = "[" + bytes(range(0x80, 0xC0)).decode("cp1254", "ignore") + "]"
_GARBLED = re.compile(
    rf"""
      (?![ÇĞİÖŞÜÛ]|[ÂÎ][’”])[Â-ß]{_LATER_BYTE}  # a letter in UTF-8, but not ODTÜ’de
    | (?![çéî])[à-ï]{_LATER_BYTE}{{2}}          # a sign in UTF-8, but not geç…”
    | [ÃÄÅ](?![A-Za-z]) | [a-z][ÃÄÅ] | â€       # what has lost its last byte
    | Ÿ | €[™œ˜¦]                               # or its first; also an emoji
    | [A-Za-z]{{2}}[±§¶¼‡˜¦][a-z] | [a-z][±§¶¼‡˜¦][a-z]{{2}}
    """,
    re.VERBOSE,
)


class EncodingError(InputError):
    """A file's bytes are not text in the encoding in which it was read."""


def read_text(path: Path, shown: str, max_bytes: int, *, may_be_damaged: bool = False) -> str:
    """Return the text of a file that a person saved, with `\\n` for every line end.

    Messages call the file `shown`. A damaged file, or one that mixes encodings, is refused at its
    line. With `may_be_damaged`, U+FFFD stands in for each byte that is in doubt.
    """
    from bs4.dammit import UnicodeDammit

    data = read_bytes(path, shown, max_bytes)
    if data in _EMPTY_FILES:
        return ""
    # Latin-1 takes any bytes, so that the library never goes on to guess.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1254", "latin-1"])
    text, mark = decoded.unicode_markup or "", decoded.detector.sniffed_encoding
    unicode = mark or "utf-8"
    is_sound = decoded.original_encoding == unicode or (
        decoded.original_encoding == "cp1254" and not mark and not _GARBLED.search(text)
    )
    if not is_sound:
        text = decoded.markup.decode(unicode, "replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Binary files and unmarked UTF-16 may well be valid UTF-8, but are full of zeros.
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise EncodingError(f"{shown}:{line}: this is not UTF-8 text. Save the file as UTF-8.")
    if not is_sound and not may_be_damaged:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise EncodingError(
            f"{shown}:{line}: this is not {unicode.upper()} text, and the file is not all "
            "Windows-1254 either. Check the letters on this line, and save the file as UTF-8."
        )
    return text


def read_unicode(path: Path, shown: str, max_bytes: int) -> str:
    """Return the text of a file that a program wrote: UTF-8, unless it has a byte-order mark."""
    return "".join(read_pieces(path, shown, max_bytes))


def read_pieces(
    path: Path, shown: str, max_bytes: int, *, encoding: str = "utf-8"
) -> Iterator[str]:
    """Yield a file's text piece by piece, so that a large file is never in memory at once.

    `encoding` is that of a file with no byte-order mark.
    """

    def not_text(line: int) -> EncodingError:
        return EncodingError(
            f"{shown}:{line}: this is not {encoding.upper()} text. Save the file as UTF-8."
        )

    codec = webencodings.Encoding(encoding, codecs.lookup(encoding))
    decoder = io.IncrementalNewlineDecoder(
        webencodings.IncrementalDecoder(codec, "strict"), translate=True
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


def read_bytes(path: Path, shown: str, max_bytes: int) -> bytes:
    return b"".join(_read_bytes(path, shown, max_bytes))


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
                    raise LimitError(
                        f"{shown}: the file is larger than the limit of {max_bytes // 10**6} MB. "
                        "Split it into smaller ones."
                    )
                yield data
    except IsADirectoryError:
        raise InputError(f"{shown}: this is a folder. Name a file inside it.") from None
    except OSError as error:
        raise InputError(f"{shown}: cannot be read: {system_failure(error)}.") from None
    yield b""
