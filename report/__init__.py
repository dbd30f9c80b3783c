"""olcut's public names. Everything else in this package may change between releases."""

import importlib
from typing import TYPE_CHECKING, Any

from report.version import VERSION as __version__

if TYPE_CHECKING:
    from report.document.handout import Cell, Handout, Table
    from report.document.language import Language
    from report.errors import BuildError, InputError
    from report.lesson.settings import Lesson
    from report.scores.evaluation import Evaluation, evaluate
    from report.scores.writing import write_report

__all__ = [
    "BuildError",
    "Cell",
    "Evaluation",
    "Handout",
    "InputError",
    "Language",
    "Lesson",
    "Table",
    "__version__",
    "evaluate",
    "write_report",
]

# Imported on first use, so that `olcut --help` does not wait for NumPy.
_HOMES = {
    "document.handout": ("Cell", "Handout", "Table"),
    "document.language": ("Language",),
    "errors": ("BuildError", "InputError"),
    "lesson.settings": ("Lesson",),
    "scores.evaluation": ("Evaluation", "evaluate"),
    "scores.writing": ("write_report",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"report.{module}"), name)
    raise AttributeError(f"module 'report' has no attribute {name!r}")
