"""Finding a part of a PDF that WeasyPrint is about to write."""

from typing import Any


def object_at(pdf: Any, reference: bytes) -> Any:
    """Return the object that a reference, such as `12 0 R`, stands for."""
    return pdf.objects[int(reference.split()[0])]
