"""Reading an `.ipynb` file.

Only what is shown is checked. Colab and other editors write keys that Jupyter's schema forbids,
and leave out ids that it asks for, and such files open everywhere.
"""

import json
import logging
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report.handout.cells.stored import StoredOutput
from report.handout.notebooks.outputs import read_outputs
from report.handout.notebooks.values import bundle_in, mapping_in, text_in
from report.support.errors import InputError
from report.support.places import CellName
from report.support.reading import read_text
from report.support.text import quoted

NOTEBOOK_ENDING = ".ipynb"
MAX_NOTEBOOK_BYTES = 100_000_000
MAX_CELLS = 10_000
_NEWEST_FORMAT = 4
_KINDS = ("markdown", "code", "raw")
_REMEDY = "Open it in Jupyter and save it again, or restore an earlier copy."


@dataclass(frozen=True)
class StoredCell:
    kind: str  # markdown, code or raw
    source: str
    metadata: Mapping[str, Any]
    tags: Sequence[str]
    outputs: Sequence[StoredOutput]
    attachments: Mapping[str, Mapping[str, Any]]  # a MIME bundle for each name


@dataclass(frozen=True)
class NotebookFile:
    cells: Sequence[StoredCell]
    metadata: Mapping[str, Any]

    @property
    def language(self) -> str:
        """That of its code cells, in lower case."""
        kernel = mapping_in(self.metadata.get("kernelspec"))
        names = (
            kernel.get("language"),
            mapping_in(self.metadata.get("language_info")).get("name"),
            "r" if kernel.get("name") == "ir" else "python",  # Colab names only the kernel
        )
        name = next(name for name in names if name and isinstance(name, str)).lower()
        return "python" if "python" in name else re.sub(r"[^\w+#-]|(?<=\+)[0-9]+", "", name)


def is_notebook(name: str | Path) -> bool:
    return Path(name).suffix.lower() == NOTEBOOK_ENDING


def read_notebook_file(path: Path, shown: str) -> NotebookFile:
    """Return a notebook of any version as the newest has it. Messages call it `shown`."""
    data = _in_newest_format(_parsed(read_text(path, shown, MAX_NOTEBOOK_BYTES), shown), shown)
    given = data.get("cells")
    if not isinstance(given, list):
        raise InputError(f"{shown}: the notebook is damaged: it has no list of cells. {_REMEDY}")
    if len(given) > MAX_CELLS:
        raise InputError(f"{shown}: more cells than the limit of {MAX_CELLS:,}. Split it.")
    cells, mistakes = [], []
    for number, cell in enumerate(given, 1):
        try:
            cells.append(_cell(cell))
        except ValueError as error:
            mistakes.append(f"{CellName(shown, number)}: the cell is damaged: {error}.")
    if mistakes:
        raise InputError("\n".join([*mistakes, _REMEDY]))
    return NotebookFile(cells, mapping_in(data.get("metadata")))


def _parsed(text: str, shown: str) -> dict[str, Any]:
    try:
        data = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"{shown}:{error.lineno}: {_why_not_json(text, error)}") from None
    except (ValueError, RecursionError):
        raise InputError(f"{shown}: the notebook is damaged. {_REMEDY}") from None
    if not isinstance(data, dict) or not data.keys() & {"cells", "worksheets", "nbformat"}:
        raise InputError(f"{shown}: this is JSON, but no notebook.")
    return data


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    if not text.strip():
        return "the file is empty. Save the notebook again."
    if text.startswith("version https://git-lfs"):
        return "this only points to a notebook in Git LFS. Fetch it with `git lfs pull`."
    if text.startswith("<<<<<<<", error.pos):
        return "the notebook has a conflict from a merge. Take either side whole."
    if text.lstrip().startswith("<"):
        return "this is a web page, and no notebook. Download the raw file."
    cause = error.msg.removesuffix(" at").lower()
    return f"the notebook is damaged or cut short ({cause}, at column {error.colno}). {_REMEDY}"


def _in_newest_format(data: dict[str, Any], shown: str) -> Mapping[str, Any]:
    version = data.get("nbformat")
    if isinstance(version, int) and version > _NEWEST_FORMAT:
        raise InputError(
            f"{shown}: the notebook has format {version}, and olcut reads up to {_NEWEST_FORMAT}."
        )
    if version not in (1, 2, 3):
        return data
    import nbformat

    # It only remarks on what its schema forbids, and then goes on.
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            old = nbformat.versions[version].to_notebook_json(data)
            newest: Mapping[str, Any] = nbformat.convert(old, _NEWEST_FORMAT)  # type: ignore[no-untyped-call]
    except Exception:  # it trusts the shape of what it converts
        raise InputError(
            f"{shown}: this notebook of the old format {version} is damaged. {_REMEDY}"
        ) from None
    finally:
        logging.disable(logging.NOTSET)
    return newest


def _cell(cell: Any) -> StoredCell:
    if not isinstance(cell, dict):
        raise ValueError("it is no JSON object")
    kind, source = cell.get("cell_type"), text_in(cell.get("source"), "its source")
    if kind not in _KINDS:
        raise ValueError(f"its type is {quoted(str(kind))}, and not markdown, code or raw")
    if "source" not in cell:
        raise ValueError("it has no source")
    metadata = cell.get("metadata") or {}
    if not isinstance(metadata, dict):
        raise ValueError("its metadata is no JSON object")
    attachments = mapping_in(cell.get("attachments"))
    return StoredCell(
        kind,
        re.sub("\r\n?", "\n", source),
        metadata,
        _tags(metadata.get("tags") or []),
        read_outputs(cell.get("outputs") or []) if kind == "code" else (),
        {name: bundle_in(bundle) for name, bundle in attachments.items()},
    )


def _tags(given: Any) -> list[str]:
    tags = [given] if isinstance(given, str) else given
    if not isinstance(tags, list) or not all(isinstance(tag, str) for tag in tags):
        raise ValueError("its tags are no list of words")
    return [word.strip() for tag in tags for word in tag.split(",") if word.strip()]
