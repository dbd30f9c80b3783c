"""A Trainer's arrays, in which gold has -100 for padding and for a word's later pieces."""

from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Any

from report.scoring.read.lists import as_list
from report.scoring.read.tags import IGNORED
from report.support.errors import InputError


class Mask:
    """The positions of each gold document that count."""

    def __init__(self, name: str, gold: Any) -> None:
        self._kept = [[tag != IGNORED for tag in tags] for tags in _documents(name, gold)]

    def apply(self, name: str, documents: Any) -> list[Any]:
        """A document of another length than gold's is left for alignment to judge."""
        rows = _documents(name, documents)
        masked = [
            list(compress(row, kept)) if len(row) == len(kept) else row
            for row, kept in zip(rows, self._kept, strict=False)
        ]
        return masked + rows[len(masked) :]


def without_ignored(name: str, documents: Any) -> tuple[list[Any], Mask]:
    rows = _documents(name, documents)
    mask = Mask(name, rows)
    return mask.apply(name, rows), mask


def _documents(name: str, documents: Any) -> list[list[Any]]:
    rows = []
    for index, document in enumerate(as_list(documents, name)):
        rows.append(row := as_list(document, f"{name}[{index}]"))
        if row and isinstance(row[0], Iterable) and not isinstance(row[0], str | bytes | Mapping):
            raise InputError(
                f"{name}[{index}]: each position holds a list, as logits do. "
                "Give one id a position: logits.argmax(-1)."
            )
    return rows
