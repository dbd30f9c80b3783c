"""A handout's files, read and made into a page for each language that is to be built."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from report.handout.cells import CodeCell
from report.handout.folder import Folder
from report.handout.model import Handout
from report.language.formats import Language
from report.prose.cells.pairing import with_code
from report.prose.jinja.source import jinja_source
from report.prose.maths.tex import Macros
from report.prose.page import Page
from report.prose.read.source import read_source
from report.prose.syntax.grammar import markdown_parser
from report.prose.translation import assembly
from report.prose.translation.files import comparison_for, read_prose
from report.prose.translation.notices import behind_warnings, removal_warnings
from report.prose.translation.sections import Prose, Section
from report.render.edition import Edition
from report.support.places import Place

# As in {#eq-sum}, \label{eq-sum} or a cell's `#| label: fig-marks`.
_NAME = re.compile(r"(?:[{\s]#|\\label\{|label:\s*)([\w-]+)")


class Files:
    """The files that a build reads: its languages', and the source of any translation."""

    def __init__(
        self,
        folder: Folder,
        handout: Handout,
        codes: Sequence[str],
        *,
        is_for_preview: bool = False,
    ) -> None:
        self._folder, self._handout, self._is_for_preview = folder, handout, is_for_preview
        self._built = [read_prose(folder, code, name) for code, name in folder.files(codes).items()]
        self._comparison = comparison_for(folder, self._built)

    def unfinished_sections(self) -> list[Section]:
        """Return the sections that are being translated, which only a preview shows."""
        return assembly.unfinished_sections(self._comparison) if self._comparison else []

    def not_at_fault(self, unfinished: Sequence[Section], message: str) -> list[Section]:
        """Return those unfinished sections that an error is not about; none if it names none.

        It is about one if it has a line of it, or a name that only its source gives.
        """
        assert self._comparison
        words = set(re.findall(r"[\w-]+", message))
        sources = {pair.translation: pair.source for pair in self._comparison.pairs}
        others = [
            section
            for section in unfinished
            if not any(_is_named_in(message, place) for place in section.lines)
            and words.isdisjoint(_lacked_names(sources[section], section))
        ]
        return others if len(others) < len(unfinished) else []

    def being_written(self, unfinished: Sequence[Section]) -> list[Section]:
        """Return those unfinished sections that have been edited since the record."""
        assert self._comparison
        edited = {pair.translation for pair in self._comparison.pairs if pair.is_edited}
        return [section for section in unfinished if section in edited]

    def pages(self, unfinished: Collection[Section] = ()) -> list[Page]:
        """Return new pages, which have their segments and nothing else yet."""
        if not (comparison := self._comparison):
            return list(map(self._page, self._built))
        pages, parts = [], assembly.parts_of(comparison, unfinished)
        for prose in self._built:
            if prose is comparison.source:
                page = self._page(prose)
            else:
                page = self._page(prose, assembly.assembled(comparison, parts))
                page.earlier_cells.extend(assembly.earlier_cells(parts))
                # A preview has the marks, and a term's warnings would cover its page.
                if not self._is_for_preview:
                    page.edition.warnings += behind_warnings(self._folder, comparison)
                page.edition.warnings += removal_warnings(comparison)
            alignment = assembly.alignment_of(comparison, parts, prose.language)
            pages.append(replace(page, alignment=alignment))
        return pages

    def with_code(self, page: Page, cells: Sequence[CodeCell]) -> list[CodeCell]:
        """Return a page's cells, giving each that has only its label the other file's code."""

        def cells_of_other_file() -> list[CodeCell]:
            files = self._folder.files().items()
            others = [read_prose(self._folder, c, n) for c, n in files if n != page.source.name]
            if self._comparison and page.source.name != self._comparison.source.source.name:
                source = self._comparison.source
                return self.with_code(self._page(source), self._cells_of(source))
            return [cell for prose in others for cell in self._cells_of(prose)]

        return with_code(page, cells, cells_of_other_file)

    def running_cells(
        self, pages: Sequence[Page], cells: Sequence[list[CodeCell]]
    ) -> list[CodeCell]:
        """Return the cells that run: the source's, even if it is not built, or else the first's."""
        if not self._comparison:
            return cells[0]
        source = self._comparison.source
        for page, own in zip(pages, cells, strict=True):
            if page.start == source.start:
                return own
        return self.with_code(self._page(source), self._cells_of(source))

    def _cells_of(self, prose: Prose) -> list[CodeCell]:
        page = self._page(prose)
        return jinja_source(page, page.segments).cells

    def _page(self, prose: Prose, assembled: Prose | None = None) -> Page:
        shown = assembled or prose
        source, segments = shown.source, list(shown.segments)
        if appendix := self._folder.appendix.get(prose.language):
            end = prose.start.below(prose.source.text.count("\n"))
            segments += read_source(f"\n{appendix}", end, flags=prose.flags)
            source = replace(source, text=f"{source.text}\n{appendix}")
        page = Page(
            self._folder,
            self._handout,
            Language(prose.language, self._folder.in_percent),
            source,
            markdown_parser(),
            Edition(prose.language, prose.start.file),
            Macros(source.metadata.macros, source.metadata.headers),
            prose.flags,
            segments=segments,
        )
        for place, message in source.warnings:
            page.warn(place, message)
        return page


def _is_named_in(message: str, place: Place) -> bool:
    return str(place) in message and bool(re.search(rf"{re.escape(str(place))}\b", message))


def _lacked_names(source: Section, translation: Section) -> set[str]:
    """Return the names that a section's source gives to its parts, and its translation does not."""
    return set(_NAME.findall(source.wording.text)) - set(_NAME.findall(translation.wording.text))
