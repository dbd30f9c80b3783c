"""Writing a student's id and code into a PDF that was laid out once for the whole class."""

import hashlib
import io
from collections import defaultdict
from string import ascii_letters, digits

import pikepdf

from report.render.pdf.joining import saved
from report.render.pdf.layout import Pdf
from report.render.pdf.rewriting import NewText, SmallFont, rewrite_texts

_FONT = SmallFont("STAMPS", f"{ascii_letters}{digits}._- ·ü")


def load_stamp() -> None:
    """Cut the stamp's font down now, so that each fork of this process need not."""
    _FONT.width_of(digits)


def stamped(part: Pdf, line: str, attachments: dict[str, bytes]) -> Pdf:
    """Return one language's part with this line wherever it names its variant.

    Those of the `attachments` that the part has get their new content.
    """
    by_page: dict[int, dict[int, NewText]] = defaultdict(dict)
    for old in part.pagination.variant_lines:
        width = _FONT.width_of(line) * old.size
        left = old.x - width if old.is_at_foot else old.x
        by_page[old.page][old.mark] = NewText(line, left, old.baseline, old.size)
    with pikepdf.open(io.BytesIO(part.data)) as pdf:
        font = _FONT.added_to(pdf)
        for page, texts in by_page.items():
            rewrite_texts(pdf.pages[page], texts, font)
        for name in attachments.keys() & pdf.attachments.keys():
            _replace_content(pdf.attachments[name].get_file().obj, attachments[name])
        return part._replace(data=saved(pdf))


def _replace_content(file: pikepdf.Object, data: bytes) -> None:
    file.write(data)
    file.Params.Size = len(data)
    file.Params.CheckSum = hashlib.md5(data, usedforsecurity=False).digest()
