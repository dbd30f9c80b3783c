"""Writing a PDF an object at a time.

pikepdf holds all of a file's objects until it is saved, at thirty times their size on disk. Here an
object is packed as soon as it is given, so a book needs the memory of only one of its parts.
"""

import hashlib
import io
import re
import struct
import zlib
from collections import deque

import pikepdf

_HEADER = b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n"
_OBJECTS_A_PACK = 500
# A row of the cross-reference stream: a kind, an offset or a pack's number, and a place in that.
_ROW, _ROW_WIDTHS = struct.Struct(">BIH"), b"[1 4 2]"
_FREE, _IN_FILE, _IN_PACK = range(3)
# A string may look like a reference. pikepdf escapes each bracket inside one.
_STRING_OR_REFERENCE = re.compile(rb"\((?:[^\\()]|\\.)*+\)|(?<= )([0-9]+) 0 R", re.DOTALL)


def reference(number: int) -> bytes:
    return b"%d 0 R" % number


class PdfWriter:
    """Takes objects in PDF's own syntax, in any order, under numbers that it has given out."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._file.write(_HEADER)
        self._rows = bytearray(_ROW.pack(_FREE, 0, 0xFFFF))
        self._unpacked: dict[int, bytes] = {}

    def new_number(self) -> int:
        self._rows += _ROW.pack(_FREE, 0, 0)
        return len(self._rows) // _ROW.size - 1

    def write(self, number: int, text: bytes) -> None:
        self._unpacked[number] = text
        if len(self._unpacked) == _OBJECTS_A_PACK:
            self._pack()

    def write_stream(self, number: int, entries: bytes, data: bytes) -> None:
        """Write a stream. `entries` are those of its dictionary, but for its length."""
        self._note(number, _IN_FILE, self._file.tell())
        self._file.write(b"%d 0 obj\n<< %s /Length %d >>\nstream\n" % (number, entries, len(data)))
        self._file.write(data)
        self._file.write(b"\nendstream\nendobj\n")

    def finish(self, catalogue: int, information: int) -> bytes:
        self._pack()
        number, start = self.new_number(), self._file.tell()
        self._note(number, _IN_FILE, start)
        name = hashlib.sha256(self._file.getbuffer()).hexdigest()[:32].encode()
        entries = (
            b"/Type /XRef /Filter /FlateDecode /W %s /Size %d" % (_ROW_WIDTHS, number + 1),
            b"/Root %s /Info %s" % (reference(catalogue), reference(information)),
            b"/ID [<%s> <%s>]" % (name, name),
        )
        self.write_stream(number, b" ".join(entries), zlib.compress(self._rows))
        self._file.write(b"startxref\n%d\n%%%%EOF\n" % start)
        return self._file.getvalue()

    def _note(self, number: int, kind: int, where: int, place: int = 0) -> None:
        _ROW.pack_into(self._rows, number * _ROW.size, kind, where, place)

    def _pack(self) -> None:
        """Write the objects that wait, as one compressed object stream."""
        if not self._unpacked:
            return
        pack, contents, texts = self.new_number(), bytearray(), bytearray()
        for place, (number, text) in enumerate(self._unpacked.items()):
            self._note(number, _IN_PACK, pack, place)
            contents += b"%d %d " % (number, len(texts))
            texts += text + b"\n"
        entries = b"/Type /ObjStm /N %d /First %d" % (len(self._unpacked), len(contents))
        self.write_stream(pack, entries + b" /Filter /FlateDecode", zlib.compress(contents + texts))
        self._unpacked = {}


class Copier:
    """Copies objects of an open PDF to a writer, with all that they refer to."""

    def __init__(self, pdf: pikepdf.Pdf, writer: PdfWriter) -> None:
        self._pdf, self._writer = pdf, writer
        self._numbers: dict[int, int] = {}  # from the PDF's own to the writer's
        self._waiting = deque[int]()

    def replace(self, own: pikepdf.Object, number: int) -> None:
        """Have references to an object lead to this number. The object itself is not copied."""
        self._numbers[own.objgen[0]] = number

    def number_of(self, own: pikepdf.Object) -> int:
        """Return the number that an object's copy has, once `finish` has been called."""
        return self._new_number(own.objgen[0])

    def text_of(self, own: pikepdf.Object) -> bytes:
        """Return an object in PDF's syntax, with the writer's numbers in its references."""

        def renumbered(found: re.Match[bytes]) -> bytes:
            return reference(self._new_number(int(found[1]))) if found[1] else found[0]

        return _STRING_OR_REFERENCE.sub(renumbered, own.unparse(resolved=True))

    def entries_of(self, own: pikepdf.Object, without: tuple[str, ...]) -> bytes:
        """Return a dictionary's or a stream's entries, less these, with no brackets around them."""
        kept = pikepdf.Dictionary({key: value for key, value in own.items() if key not in without})
        return self.text_of(kept).removeprefix(b"<<").removesuffix(b">>")

    def finish(self) -> None:
        """Copy each object that has been referred to."""
        while self._waiting:
            old = self._waiting.popleft()
            own, number = self._pdf.get_object(old, 0), self._numbers[old]
            if isinstance(own, pikepdf.Stream):
                entries = self.entries_of(own, without=("/Length",))
                self._writer.write_stream(number, entries, own.read_raw_bytes())
            else:
                self._writer.write(number, self.text_of(own))

    def _new_number(self, old: int) -> int:
        if old not in self._numbers:
            self._numbers[old] = self._writer.new_number()
            self._waiting.append(old)
        return self._numbers[old]
