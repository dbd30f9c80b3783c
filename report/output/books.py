"""A course as one PDF for each language, bound from the parts of its handouts' own PDFs."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from report.handout.contents.names import COURSE_FILE
from report.language.formats import Language
from report.output.cover import cover_html
from report.render.edition import (
    INSET_MARK,
    PAGE_ONLY,
    Edition,
    FormulaInset,
    Frame,
    Part,
    Section,
    SolutionInset,
    without_marked,
)
from report.render.pdf.layout import Pdf, laid_out
from report.render.pdf.outlines import painted_formulas
from report.render.pdf.styles import kept_styles
from report.support.helpers import has_helpers, helped_map
from report.support.places import Place
from report.support.text import visible
from report.support.version import VERSION
from report.support.workers import parallel_map


class Heading(NamedTuple):
    id: str  # as in an address
    number: str
    html: str
    formulas: Sequence[FormulaInset]
    language: str


class Chapter(NamedTuple):
    """One edition of a handout, laid out."""

    language: str
    headings: Sequence[Heading]  # for the contents: its title, and its main sections
    pdf: Pdf


class Book(NamedTuple):
    path: str  # in the audience's folder
    is_key: bool
    variant: str
    language: str
    title: str
    cover: Edition | None
    parts: Sequence[Part]
    chapters: Mapping[str, Chapter]  # by their handouts' folders
    drafts: Collection[str]


class BookFile(NamedTuple):
    path: str
    is_key: bool
    data: bytes


def book_name(language: str) -> str:
    return f"course-{language}.pdf"


def chapter_of(edition: Edition, pdf: Pdf) -> Chapter:
    code, (opening, *sections) = edition.language, edition.sections
    headings = [_heading(opening, code, edition)]
    headings += [_heading(s, f"{code}-{s.id}", edition) for s in _main_sections(sections)]
    if any(isinstance(inset, SolutionInset) for inset in edition.insets):
        title = Language(code).pick(tr="Çözümler", en="Solutions")
        headings.append(Heading(f"{code}--solutions", "", title, [], code))
    return Chapter(code, headings, pdf)


def _main_sections(sections: Sequence[Section]) -> list[Section]:
    """Return the sections that lie in no other. A `##` before the first `#` is one of them."""
    main: list[Section] = []
    for section in sections:
        if not main or section.level <= main[-1].level:
            main.append(section)
    return main


def _heading(section: Section, name: str, edition: Edition) -> Heading:
    from markupsafe import escape

    html = without_marked(section.heading_html, PAGE_ONLY)
    if "<a " in html or "<img " in html:  # a link cannot hold another, nor a line a picture
        html = escape(section.title)
    html, formulas = _with_formulas(html, edition)
    return Heading(name, section.number, html, formulas, section.language or edition.language)


def _cover_on_paper(cover: Edition | None) -> tuple[str, list[FormulaInset]]:
    return (
        _with_formulas(without_marked(cover_html(cover), PAGE_ONLY), cover) if cover else ("", [])
    )


def _with_formulas(html: str, edition: Edition) -> tuple[str, list[FormulaInset]]:
    """Return HTML with an image in place of each formula's mark, and those formulas."""
    from markupsafe import Markup

    formulas = []

    def image(mark: re.Match[str]) -> str:
        inset = edition.insets[int(mark[1])]
        if not isinstance(inset, FormulaInset):
            return ""
        formulas.append(inset)
        return inset.outline.image(inset.colour)

    return Markup(INSET_MARK.sub(image, html)), formulas


def book_files(batches: Iterable[Sequence[Book]]) -> Iterator[BookFile]:
    """Bind the books. Each batch has a process, in which its title pages share their fonts."""
    if has_helpers():
        bound = helped_map(_bind_batch, list(batches))
    else:
        bound = parallel_map(_bind_batch, batches)
    for files in bound:
        yield from files


def _bind_batch(books: Sequence[Book]) -> list[BookFile]:
    from report.render.pdf.book import BookPart, bound_book

    files = []
    with kept_styles():
        for book in books:
            parts = [BookPart("", book.language, _front_pages(book))]
            parts += [BookPart(name, own.language, own.pdf) for name, own in book.chapters.items()]
            files.append(BookFile(book.path, book.is_key, bound_book(parts)))
    return files


def _front_pages(book: Book) -> Pdf:
    """Return the title page and the contents."""
    from report.render.html import paper_style, render_template

    title = visible(book.title)
    headings = [heading for own in book.chapters.values() for heading in own.headings]
    # The style sheet takes its fonts from an edition's text.
    cover, formulas = _cover_on_paper(book.cover)
    authors = book.cover.authors if book.cover else ()
    texts = [part.title for part in book.parts]
    texts += [f"{heading.number} {heading.html}" for heading in headings]
    text = " ".join([cover, *texts])
    section = Section("course", 1, Place(COURSE_FILE, 1), "", title, title, text)
    edition = Edition(book.language, "", book.is_key, authors=authors, sections=[section])
    html = render_template(
        "book.html",
        edition=edition,
        editions=[edition],
        language=Language(book.language),
        languages={book.language: Language(book.language)},
        frame=Frame(book.variant),
        chapters=book.chapters,
        course_parts=book.parts,
        cover=cover,
        drafts=book.drafts,
        style=paper_style([edition]),
        version=VERSION,
    )
    formulas += [formula for heading in headings for formula in heading.formulas]
    return laid_out(html, {}, painted_formulas(formulas))
