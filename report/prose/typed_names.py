"""The names that a course's sources seem to give and to use, at a glance and without the reader.

It decides no number. It tells a name that another chapter has from a slip, where that chapter is
not built, and it finds the references that are worth a close look before any cell runs.
"""

import contextlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from report.handout.course import Course
from report.handout.folder import CODE_FILE, Folder
from report.handout.source import Source
from report.prose.syntax.kinds import PREFIXES
from report.support.errors import OlcutError

_GIVEN = re.compile(
    r"""(?:[{\s]\#|\\label\s*\{|label["']?[:=]\s*["']?|\b(?:id|name)=["']?|\{%-?\s*\w+\s+["'])"""
    r"(?P<name>[\w:.-]*[\w-])(?P<computed>\{[{%]|\{\w|`\{python\})?"
)
_USED = re.compile(
    rf"""(?i:@((?:{"|".join(PREFIXES)})-[\w-]*\w))|\bref\(\s*["']([^"']+)|\\(?:eq)?ref\s*\{{([^{{}}]+)"""
)
_HEADING = re.compile(r"^[ >]*#{1,6} +([^{\n]*)", re.MULTILINE)
_PART_NUMBER = re.compile(r"-[0-9]+\Z")


class Names(NamedTuple):
    """Of one handout."""

    given: frozenset[str] = frozenset()
    starts: tuple[str, ...] = ()  # of names that a value completes
    headings: frozenset[str] = frozenset()  # only their letters
    used: frozenset[str] = frozenset()

    def has(self, name: str) -> bool:
        if name in self.given or _PART_NUMBER.sub("", name) in self.given:
            return True
        return name.startswith(self.starts) or _letters(name) in self.headings


class CourseNames(Collection[str]):
    """The names that a course's handouts give. A handout is read when it is first asked about."""

    def __init__(self, course: Course, *, without: str = "") -> None:
        self.course = course
        self._handouts = [name for name in course.handouts if name != without]
        self._known: dict[str, Names] = {}
        self.permalinks: dict[str, str] = {}  # Jekyll's addresses, of the handouts read so far

    def note(self, handout: str, folder: Folder, sources: Mapping[str, Source]) -> None:
        """Take a handout's names from the sources that have been read, by their files' names."""
        texts = []
        for file in folder.files().values():
            source = sources.get(file) or folder.source(file)
            if isinstance(permalink := source.front_matter.get("permalink"), str):
                self.permalinks[permalink.strip("/")] = handout
            texts += [source.text, source.metadata.title]
        if (folder.path / CODE_FILE).is_file():
            texts.append(folder.read(CODE_FILE))
        self._known[handout] = _names_in("\n".join(texts))

    def of(self, handout: str) -> Names:
        if handout not in self._known:
            self._known[handout] = Names()
            with contextlib.suppress(OlcutError):  # building that handout reports it
                self.note(handout, self.course.folder(handout), {})
        return self._known[handout]

    def users_of_unknown_names(self, handouts: Iterable[str]) -> list[str]:
        """Return those of the handouts that seem to use a name which none gives."""
        given = set(self)
        return [own for own in handouts if any(n not in self for n in self.of(own).used - given)]

    def __contains__(self, name: object) -> bool:
        return any(self.of(handout).has(str(name)) for handout in self._handouts)

    def __iter__(self) -> Iterator[str]:
        return (name for handout in self._handouts for name in sorted(self.of(handout).given))

    def __len__(self) -> int:
        return sum(1 for _ in self)


def _names_in(text: str) -> Names:
    found = list(_GIVEN.finditer(text))
    return Names(
        given=frozenset(each["name"] for each in found if not each["computed"]),
        starts=tuple({each["name"] for each in found if each["computed"]}),
        headings=frozenset(filter(None, map(_letters, _HEADING.findall(text)))),
        used=frozenset("".join(groups) for groups in _USED.findall(text)),
    )


def _letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", text.replace("İ", "i").lower())
