"""References that no handout of a course can answer, found before any handout's cell runs."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence

from report.handout.course import Course
from report.handout.model import Handout
from report.prose.checks import early
from report.prose.checks.foresight import Foresight
from report.prose.checks.sure_prose import sure_prose
from report.prose.jinja.source import jinja_source
from report.prose.opening import Files
from report.prose.page import Page
from report.prose.read.source import require_no_mistakes
from report.prose.typed_names import CourseNames
from report.support.errors import InputError, OlcutError

_Languages = Mapping[str, Sequence[str]]  # of each handout that is to be built


def require_reachable_names(
    names: CourseNames, suspects: Sequence[str], languages: _Languages, executes: bool | None
) -> None:
    """Stop if a reference of the suspects is sure to lead nowhere, with all else that is known."""
    course, nowhere = names.course, set[str]()
    for handout in suspects:
        with contextlib.suppress(OlcutError):  # building it reports that
            used = _sure_references(_pages(course, handout, languages[handout], executes))
            nowhere |= {name for name in used if name not in names}
    has_cells = False
    for handout in course.handouts if nowhere else ():
        try:
            pages = _pages(course, handout, None, executes)
        except OlcutError:  # then it may have any name
            return
        has_cells |= early.has_cells(pages)
        for foresight in (Foresight(page, pages) for page in pages):
            nowhere = {name for name in nowhere if not foresight.may_be_labelled(name)}
        if not nowhere:
            return
    if has_cells:  # or else there is no wait to spare, and the build finds more
        raise InputError("\n".join(_mistakes(course, languages, nowhere, set(names), executes)))


def _pages(
    course: Course, handout: str, codes: Sequence[str] | None, executes: bool | None
) -> list[Page]:
    folder = course.folder(handout)
    folder.executes = executes
    return Files(folder, Handout(), list(folder.files(codes))).pages()


def _sure_references(pages: Sequence[Page]) -> set[str]:
    return {name for page in pages for _, name in early.named(sure_prose(page), "reference")}


def _mistakes(
    course: Course,
    languages: _Languages,
    nowhere: Collection[str],
    given: Collection[str],
    executes: bool | None,
) -> Iterator[str]:
    for handout, codes in languages.items():
        pages = _pages(course, handout, codes, executes)
        try:
            require_no_mistakes(*(jinja_source(page, page.segments).mistakes for page in pages))
        except OlcutError as error:
            yield str(error)
        try:
            yield from early.unknown_targets(pages, nowhere, given)
        except OlcutError as error:
            yield str(error)
