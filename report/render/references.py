"""What an edition offers to the other handouts of its course, and what it asks of them.

Their numbers are known only once their code has run. Until all are built, an edition holds a mark
for each thing that it has left open.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from report.language.numbers import Printed
from report.support.places import Place

# Between noncharacters, which no value can hold: a place in `References.open`, and a name.
OPEN_MARK = re.compile("\ufdee([0-9]+):([\\w-]*)\ufdee")


class Wording(NamedTuple):
    """How a label stands in its sentence."""

    form: str = "{label}"  # or one with `{number}`
    typed_suffix: str = ""  # with its apostrophe
    cases: tuple[str, ...] = ()  # that filters add


class OpenWords(NamedTuple):
    place: Place
    name: str
    language: str  # of the sentence
    wording: Wording


class OpenAddress(NamedTuple):
    place: Place
    name: str  # as typed after `#`
    handout: str = ""  # if the link names one
    language: str = ""  # if it names one language's file


class OpenList(NamedTuple):
    """The block `#refs`, which may be the place for the whole course's works."""

    place: Place
    has_own_page: bool  # whether the page is there just for the list


Open = OpenWords | OpenAddress | OpenList
# For each of a sheet's editions, what stands for each of its marks. Only a list is `Markup`.
Fillings = list[list[str]]


class OpenFormula(NamedTuple):
    """A formula that is to be drawn again, since its TeX holds a mark."""

    place: Place
    inset: int
    tex: str
    language: str
    display: bool


class ListedWork(NamedTuple):
    key: str
    html: str  # with its formulas as plain text, so that any page can show it
    text: str


@dataclass
class References:
    labels: dict[str, Printed] = field(default_factory=dict)  # by name
    slugs: dict[str, str] = field(default_factory=dict)  # from a heading's automatic id to its name
    works: list[ListedWork] = field(default_factory=list)
    numbers_works: bool = False  # whether its style cites them as [1]
    open: list[Open] = field(default_factory=list)
    formulas: list[OpenFormula] = field(default_factory=list)

    def mark(self, item: Open) -> str:
        self.open.append(item)
        name = "" if isinstance(item, OpenList) else re.sub(r"[^\w-]", "-", item.name)
        return f"\ufdee{len(self.open) - 1}:{name}\ufdee"


def with_names_for_marks(text: str) -> str:
    """Return a text for what cannot wait for the other handouts, such as `results.json`."""
    return OPEN_MARK.sub(r"\2", text)
