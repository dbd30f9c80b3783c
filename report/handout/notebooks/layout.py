"""A notebook as one text, in which each cell has lines of its own.

So a place in a notebook sorts as any other does, and prints as its cell and its line there.
"""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from report.handout.notebooks.file import StoredCell, read_notebook_file
from report.handout.settings.front_matter import require_no_conflict, split_front_matter
from report.support.errors import InputError
from report.support.places import CellName, Piece, Place, SplicedFile
from report.support.yaml_data import Fields

MAX_SOURCE_CHARACTERS = 2_000_000
ATTACHMENT = "attachment:"

# Colab pastes an image into the text. It would be slow to read as Markdown, letter by letter.
_PASTED_IMAGE = re.compile(
    r"""(?:(?<=\]\()|(?<=src=["'])|(?<=src=)|(?<=\]: )|(?<=\]: <))"""
    r"data:(image/[\w+.-]+);base64,([\w+/=]{5000,}+)(?=[)\"'>]|\s+[^\w+/\s]|\s*\Z|\n\n| \w+=)"
)
_MAY_OPEN_YAML = re.compile(r"\s*---[ \t]*\n(?s:.*?):")


class PlacedCell(NamedTuple):
    stored: StoredCell
    place: Place  # of the line above its source, where a code cell has its fence
    source: str  # ends its last line, and has blank lines in place of any front matter
    attachments: Mapping[str, Mapping[str, Any]]

    @property
    def end(self) -> Place:
        """That of the line below its source."""
        return self.place.below(self.source.count("\n") + 1)


@dataclass(frozen=True)
class Notebook:
    file: SplicedFile
    cells: Sequence[PlacedCell]
    front_matter: Fields
    metadata: Mapping[str, Any]
    language: str  # of its code

    @property
    def text(self) -> str:
        """Its cells as Markdown, each with a line above it and two below."""
        return "".join(
            f"{fenced(cell.source)}\n\n" if cell.stored.kind == "code" else f"\n{cell.source}\n\n"
            for cell in self.cells
        )

    def copied_to(self, shown: str) -> "Notebook":
        """Return the notebook with the places that a copy of its file has."""
        file, cells = laid_out(shown, self.cells)
        return replace(self, file=file, cells=cells)

    def attachment(self, address: str, place: Place) -> Mapping[str, Any]:
        """Return the MIME bundle that an `attachment:` address at a place stands for."""
        name = address.removeprefix(ATTACHMENT)
        own = bisect_right(self.cells, place.line, key=lambda cell: cell.place.line) - 1
        for key in (name, unquote(name)):
            if key in (attachments := self.cells[own].attachments):
                return attachments[key]
        # A link's definition may lie in any cell.
        others = [cell.attachments[name] for cell in self.cells if name in cell.attachments]
        if len(others) == 1 and name.startswith("pasted-"):
            return others[0]
        raise ValueError(f"the cell has no attachment {name}. Paste the image into it again")


def fenced(code: str) -> str:
    """Return code, which ends its last line, between the fences of a cell."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`{3,}", code))])
    return f"{fence}{{python}}\n{code}{fence}"


def read_notebook(path: Path, shown: str) -> Notebook:
    stored = read_notebook_file(path, shown)
    unplaced = [_unplaced(cell, number) for number, cell in enumerate(stored.cells, 1)]
    file, cells = laid_out(shown, unplaced)
    front_matter = _take_front_matter(cells, file)
    return Notebook(file, cells, front_matter, stored.metadata, stored.language)


def laid_out(
    shown: str, cells: Sequence[PlacedCell], files: Sequence[str] = ()
) -> tuple[SplicedFile, list[PlacedCell]]:
    """Give each cell its place. `files` tell where each one's lines were typed, if not in it."""
    pieces: list[Piece] = []
    file, placed, line, characters = SplicedFile(shown, pieces), list[PlacedCell](), 1, 0
    for index, cell in enumerate(cells):
        pieces.append(Piece(line, Place(CellName(shown, index + 1), 0)))
        if files and isinstance(files[index], SplicedFile):
            pieces.append(Piece(line + 1, Place(files[index], 1)))
        placed.append(cell._replace(place=Place(file, line)))
        line = placed[-1].end.line + 2
        if (characters := characters + len(cell.source)) > MAX_SOURCE_CHARACTERS:
            raise InputError(
                f"{placed[-1].place}: the cells up to here have more than the limit of "
                f"{MAX_SOURCE_CHARACTERS:,} characters, besides images and outputs. Split the file."
            )
    return file, placed


def _unplaced(cell: StoredCell, number: int) -> PlacedCell:
    attachments = dict(cell.attachments)

    def attach(image: re.Match[str]) -> str:
        name = f"pasted-{number}-{len(attachments)}"
        attachments[name] = {image[1]: image[2]}
        return ATTACHMENT + name

    source = cell.source.rstrip("\n") + "\n"
    if cell.kind != "code":
        source = _PASTED_IMAGE.sub(attach, source)
    return PlacedCell(cell, Place("", 0), source, attachments)


def _take_front_matter(cells: list[PlacedCell], file: SplicedFile) -> Fields:
    """Return the settings of the cells that begin with a YAML block, and blank it in them."""
    fields = Fields()
    for index, cell in enumerate(cells):
        if cell.stored.kind == "code" or not _MAY_OPEN_YAML.match(cell.source):
            continue
        # In a Markdown cell the dashes are mostly a rule. Below some text, a block must prove
        # itself by its keys.
        is_sure = cell.stored.kind == "raw" and not fields
        lead = "" if is_sure else "#"
        own, text = split_front_matter(lead + "\n" * cell.place.line + cell.source, file)
        if fields:
            require_no_conflict(fields, own)
        fields = fields.merged(own)
        cells[index] = cell._replace(source=text[len(lead) + cell.place.line :])
    return fields
