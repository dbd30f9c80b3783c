"""What stands below a course's title, on its index and on the title page of its PDF."""

from collections.abc import Sequence

from report.handout.course import Course
from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.source import Source
from report.language.formats import LANGUAGES
from report.render.edition import Edition


class _Cover(Folder):
    """A handout with the course's own front matter and no prose, so that both are set alike."""

    def __init__(self, course: Course, language: str) -> None:
        super().__init__(course.path)
        self._language, self._metadata = language, course.covers[language]
        self._name = course.file

    def files(self, wanted: Sequence[str] | None = None) -> dict[str, str]:
        return {self._language: self._name}

    def language_files(self) -> dict[str, str]:
        return {}

    def source(self, name: str) -> Source:
        return Source(name, self.shown(name), self._metadata, "\n", ())


def covers_of(course: Course) -> dict[str, Edition]:
    """Return the cover in each language in which there is more to it than the title."""
    covers = {}
    for code in LANGUAGES:
        given = course.covers[code]
        texts = (given.subtitle, given.author, given.institute, given.date, given.abstract)
        if any(texts) or given.logo:
            from report.prose.editions import write_editions

            (covers[code],) = write_editions(_Cover(course, code), Handout(), [code]).students
    return covers


def cover_html(cover: Edition) -> str:
    return "".join(section.html for section in cover.sections)
