"""olcut's public names. Everything else in this package may change between releases."""

import importlib
from typing import TYPE_CHECKING, Any

from report.support.version import VERSION as __version__

if TYPE_CHECKING:
    from report.handout.model import Cell, Handout, Table
    from report.handout.variants import Variant
    from report.language.formats import Language
    from report.lesson.settings import Lesson
    from report.scoring.benchmark import Benchmark
    from report.scoring.evaluation import Evaluation, Runs, evaluate
    from report.scoring.stored import load
    from report.scoring.writing import write_report
    from report.support.errors import BuildError, InputError

__all__ = [
    "Benchmark",
    "BuildError",
    "Cell",
    "Evaluation",
    "Handout",
    "InputError",
    "Language",
    "Lesson",
    "Runs",
    "Table",
    "Variant",
    "__version__",
    "evaluate",
    "load",
    "write_report",
]

# Imported on first use, so that `olcut --help` does not wait for NumPy.
_HOMES = {
    "handout.model": ("Cell", "Handout", "Table"),
    "handout.variants": ("Variant",),
    "language.formats": ("Language",),
    "support.errors": ("BuildError", "InputError"),
    "lesson.settings": ("Lesson",),
    "scoring.benchmark": ("Benchmark",),
    "scoring.evaluation": ("Evaluation", "Runs", "evaluate"),
    "scoring.stored": ("load",),
    "scoring.writing": ("write_report",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(importlib.import_module(f"report.{module}"), name)
    raise AttributeError(f"module 'report' has no attribute {name!r}")
