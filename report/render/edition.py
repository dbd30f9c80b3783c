"""One language's finished text. What differs between screen and paper waits behind a mark."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from report.language.formats import Language
from report.render.exercise import Exercise
from report.render.maths import Outline
from report.render.references import References
from report.support.places import Place

if TYPE_CHECKING:
    from report.render.plotted import Plotted

# A noncharacter, which no value can hold, on each side of a place in `Edition.insets`.
INSET_MARK = re.compile("\ufdd5([0-9]+)\ufdd5")
# Around what only one medium shows. No text can hold them, since its brackets are escaped.
PAGE_ONLY, PAPER_ONLY, END_OF_ONLY = "<only-page>", "<only-paper>", "</only>"
_ONLY_MARK = re.compile(f"({PAGE_ONLY}|{PAPER_ONLY}|{END_OF_ONLY})")


def without_marked(html: str, unwanted: str) -> str:
    """Return HTML less what is `PAGE_ONLY`, or less what is `PAPER_ONLY`, and with no marks."""
    kept, opened = [], list[str]()
    for piece in _ONLY_MARK.split(html):
        if piece in (PAGE_ONLY, PAPER_ONLY):
            opened.append(piece)
        elif piece == END_OF_ONLY:
            opened.pop()
        elif unwanted not in opened:
            kept.append(piece)
    return "".join(kept)


@dataclass(frozen=True)
class Section:
    """A heading and what follows it. The title opens the first section."""

    id: str
    level: int
    place: Place
    number: str
    title: str
    heading_html: str
    html: str
    language: str = ""  # of its heading, where that is not yet translated


class SectionDigests(NamedTuple):
    """Of a section's prose, without its values."""

    heading: str
    body: str  # empty if it has none
    by_medium: Mapping[str, str]  # of what only one medium shows, by that one's mark


@dataclass(frozen=True)
class Drawing:
    svg: str
    # Lightness may carry data, and a caption may name an author's own colours. A dark page must
    # then not turn them around.
    keeps_colours: bool
    plotted: "Plotted | None" = None  # only of a figure that matplotlib drew
    narrow_svg: str = ""  # olcut's own figures are drawn again for a phone


@dataclass
class FigureInset:
    name: str
    alt: str
    place: Place
    drawing: Drawing | None = None  # a function's is drawn last, and only for a document
    language: str = ""  # that its function is given


@dataclass(frozen=True)
class FormulaInset:
    outline: Outline
    colour: str  # of the text around it, which an image on paper cannot inherit
    stands_alone: bool = False  # as an equation does, and not within a line
    tex: str = ""  # with its macros and values filled in, and with what any blank holds
    language: str = ""


@dataclass(frozen=True)
class SolutionInset:
    """Folded on the screen, and at the end on paper."""

    title: str
    exercise: str
    html: str
    language: str


Inset = FigureInset | FormulaInset | SolutionInset


class Part(NamedTuple):
    """Handouts that follow one another under one heading, or under none."""

    title: str
    page: str  # the handout that opens it, whose own title is then the heading
    handouts: list[str]  # the others


class ListedHandout(NamedTuple):
    """One line of a course's contents."""

    folder: str
    # In each language that it is built in. Print one whole: it is a mark, which is filled later.
    titles: Mapping[str, str]


@dataclass(frozen=True)
class Frame:
    """What stands around the editions."""

    variant: str = ""
    code: str = field(default="", kw_only=True)  # by which a sheet is matched with its key
    course: Mapping[str, str] = field(default_factory=dict)  # its title
    handouts: Sequence[ListedHandout] = ()  # the course's, in order; drafts only in the key
    current: str = ""  # the folder of this page's own handout
    parts: Mapping[str, Sequence[Part]] = field(default_factory=dict)  # by language

    @cached_property
    def by_folder(self) -> dict[str, ListedHandout]:
        return {handout.folder: handout for handout in self.handouts}

    def variant_line(self, language: Language) -> str:
        line = f"{language.pick(tr='Nüsha', en='Variant')} {self.variant}"
        return f"{line} · {language.pick(tr='kod', en='code')} {self.code}" if self.code else line

    @cached_property
    def neighbours(self) -> dict[str, ListedHandout]:
        """Return the handouts before and after this one, as `prev` and `next`, where they exist."""
        folders = [handout.folder for handout in self.handouts]
        if self.current not in folders:
            return {}
        place = folders.index(self.current)
        sides = {"prev": place - 1, "next": place + 1}
        return {side: self.handouts[at] for side, at in sides.items() if 0 <= at < len(folders)}


@dataclass
class Edition:
    language: str
    file: str
    is_key: bool = False
    withholds: bool = False  # whether its solutions are removed
    keeps_secrets: bool = False  # whether the source has what a value might give away
    hides_blocks: bool = False  # whether the source has a block that is never published
    executed: bool | None = None  # whether its cells ran; None if it has none
    authors: tuple[str, ...] = ()
    sections: list[Section] = field(default_factory=list)
    section_digests: list[SectionDigests] = field(default_factory=list)
    insets: list[Inset] = field(default_factory=list)
    verdicts: dict[str, bool] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)  # of its cells, that the prose reads
    printed_verdicts: dict[str, bool] = field(default_factory=dict)
    printed_values: dict[str, Decimal | str] = field(default_factory=dict)  # by dotted path
    exercises: list[Exercise] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    references: References = field(default_factory=References)
    # Those of the same text with its solutions, which are checked even if no key is built.
    whole_references: References = field(default_factory=References)
    linked_files: dict[str, Path] = field(default_factory=dict)  # by their names beside the page
    images: dict[str, str] = field(default_factory=dict)  # from an address to its place and file
    solutions_withheld: int = 0
    is_behind: bool = False  # whether it shows any of the other language, for want of a translation
    is_untranslated: bool = False  # whether it shows only that language
    digest: str = ""  # of what it says, less whose variant it is
    contents_digest: str = ""  # of the numbers and values that it prints, in whatever language

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def points(self) -> Fraction | None:
        """Return the sum of its exercises' points. An edition that has any is an exam."""
        given = [exercise.points for exercise in self.exercises if exercise.points is not None]
        return sum(given, Fraction()) if given else None

    @property
    def figures(self) -> list[FigureInset]:
        return [inset for inset in self.insets if isinstance(inset, FigureInset)]

    @property
    def formulas(self) -> list[FormulaInset]:
        return [inset for inset in self.insets if isinstance(inset, FormulaInset)]

    def mark(self, inset: Inset) -> str:
        self.insets.append(inset)
        return f"\ufdd5{len(self.insets) - 1}\ufdd5"


class Editions(NamedTuple):
    students: list[Edition]
    key: list[Edition]  # empty unless it is asked for
