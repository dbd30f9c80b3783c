"""A Python cell, with its options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from report.handout.cells.stored import Stored
from report.support.places import Place

# The options that are true or false, with their defaults.
SWITCHES = {
    "echo": True,
    "eval": True,
    "include": True,
    "output": True,
    "warning": True,
    "error": False,
}
# The options that are prose. Each holds a list, with an item for each figure or table.
PROSE_OPTIONS = ("fig-cap", "fig-subcap", "fig-alt", "tbl-cap", "tbl-subcap", "lst-cap")


@dataclass(frozen=True)
class CodeCell:
    file: str  # its path, for tracebacks
    place: Place  # of its opening fence
    code: str  # a line for each line of the source, with blank ones for its options
    options: Mapping[str, Any]
    typed_options: str = ""  # its `#|` lines
    origin: "CodeCell | None" = None  # the other language's, if the code is borrowed
    is_in_solution: bool = False
    inherited: frozenset[str] = frozenset()  # the options that are defaults, and not its own
    stored: Stored | None = None  # if it is a notebook's
    language: str = "python"  # of its fence; no other runs

    def switch(self, name: str) -> bool:
        return bool(self.options.get(name, SWITCHES[name]))

    def text(self, name: str) -> str:
        return str(self.options.get(name, ""))

    def texts(self, name: str) -> list[str]:
        """Return the items of one of the `PROSE_OPTIONS`."""
        return list(self.options.get(name, ()))

    def prose(self) -> list[str]:
        """Return its captions and alt texts, which may hold formulas and values."""
        return [text for name in PROSE_OPTIONS for text in self.texts(name)]

    @property
    def shows_output(self) -> bool:
        return self.switch("include") and self.switch("output")

    def python(self) -> str:
        return as_python(self.code)

    def with_code_of(self, other: "CodeCell") -> "CodeCell":
        """Return this cell with the other's code, and with any switch that only the other sets."""
        switches = {name: value for name, value in other.options.items() if name in SWITCHES}
        options = switches | dict(self.options)
        for name in (switches.keys() - other.inherited) & self.inherited:
            options[name] = switches[name]  # a cell's own switch wins over this file's default
        return replace(self, code=other.code, options=options, origin=other)


def as_python(code: str) -> str:
    """Return a cell's code as plain Python, in which magics and `!commands` are calls."""
    from IPython.core.inputtransformer2 import TransformerManager

    return TransformerManager().transform_cell(code)
