"""The kinds of thing that a cell's output is made of."""

from dataclasses import dataclass, field

from report.handout.model import Table
from report.render.edition import Drawing


@dataclass(frozen=True)
class Text:
    """Shown as it is, in type of one width."""

    text: str
    source: str = field(default="", repr=False)  # if it is a translation, what the code printed


@dataclass(frozen=True)
class Markdown:
    text: str


@dataclass(frozen=True)
class Maths:
    tex: str


@dataclass(frozen=True)
class Html:
    """HTML that has been cleaned."""

    html: str
    has_table: bool
    warning: str = ""


@dataclass(frozen=True)
class Picture:
    data: bytes
    name: str  # for messages; its ending tells an SVG from the rest
    style: str = ""


@dataclass(frozen=True)
class Gap:
    """Stands for what a static document cannot hold."""

    address: str = ""  # where on the web it can be seen


@dataclass(frozen=True)
class Missing:
    """Stands for what a cell would have shown, had it run."""

    kind: str  # `figure`, `table`, or `cell` for anything else


@dataclass(frozen=True)
class Cut:
    """Stands for the middle of a stored text that is past the limit."""

    characters: int


@dataclass(frozen=True)
class Diagram:
    """Stands for a diagram that only another program can draw."""

    source: str  # which holds its words; empty if the cell's code is shown anyway


Output = Diagram | Text | Markdown | Maths | Html | Picture | Gap | Missing | Cut | Table | Drawing
