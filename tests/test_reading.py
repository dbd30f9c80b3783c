"""The one reader of users' text files: it gives the text that was saved, or stops."""

import os

import pytest

from report.support import reading
from report.support.errors import InputError
from report.support.reading import read_text
from tests.support import write

TEXTS = ["ş", "Işık", "KOÇ’un\nÇağla…", "ad;İD\nÖĞÜŞ;7\n", "# Başlık\n\nkâğıt ± 2°\n"]
LIMIT = 1_000_000


@pytest.fixture
def read(tmp_path):
    return lambda data: read_text(write(tmp_path / "file", data), "notes.md", LIMIT)


@pytest.mark.parametrize("text", [*TEXTS, "", "✨\tO\nvarlık"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_as_it_was_saved(read, text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("text", TEXTS)
def test_windows_1254_is_refused_with_the_remedy(read, text):
    with pytest.raises(InputError, match=r"notes.md:\d: this is not UTF-8 text. Save the file as"):
        read(text.encode("cp1254"))


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_wide_text_that_is_not_marked_as_utf_16_is_refused(read, encoding):
    with pytest.raises(InputError, match="this is not UTF-8 text"):
        read("Işık ve ad".encode(encoding))


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("damage", [b"", b"?", b"\xfd"])
def test_one_damaged_byte_of_a_letter_is_refused_at_its_line(read, text, damage):
    data = text.encode()
    for position, byte in enumerate(data):
        if byte > 127:
            line = data[:position].count(b"\n") + 1
            with pytest.raises(InputError, match=f"notes.md:{line}: this is not UTF-8"):
                read(data[:position] + damage + data[position + 1 :])


@pytest.mark.parametrize("piece_bytes", range(1, 8))
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_letters_and_line_ends_may_straddle_two_pieces(read, monkeypatch, piece_bytes, encoding):
    monkeypatch.setattr(reading, "_PIECE_BYTES", piece_bytes)
    assert read("ş\r\n\r\n😀\rı\n\r".encode(encoding)) == "ş\n\n😀\nı\n\n"


def test_a_file_may_be_as_large_as_the_limit_and_no_larger(read):
    assert len(read("x" * LIMIT)) == LIMIT
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        read("x" * (LIMIT + 1))


def test_the_limit_holds_for_a_file_that_grows_while_it_is_read(tmp_path):
    path = write(tmp_path / "file", "x" * LIMIT)
    pieces = reading.read_pieces(path, "notes.md", LIMIT)
    next(pieces)
    os.truncate(path, 2 * LIMIT)
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        list(pieces)
