"""A cited work, whichever kind of file it came from. Its variables have CSL's names."""

from dataclasses import dataclass, field
from typing import NamedTuple

from report.prose.citations.text import Text, plain


class Person(NamedTuple):
    """A name in its parts. An organisation has only a `family`."""

    family: str
    given: str = ""
    particle: str = ""  # stays with the surname: van Gogh
    dropping_particle: str = ""  # leaves with the given name: Ludwig van Beethoven, but Beethoven
    suffix: str = ""


# Ends a list that names only its first few people.
OTHERS = Person("others")


class Day(NamedTuple):
    """A part that is not known is 0. The months 13 to 16 are the seasons."""

    year: int
    month: int = 0
    day: int = 0


@dataclass(frozen=True)
class Date:
    start: Day | None = None
    end: Day | None = None
    literal: str = ""  # words in place of a day, such as "in press"
    is_uncertain: bool = False


@dataclass(frozen=True)
class Work:
    key: str
    place: str  # its file and line
    type: str
    texts: dict[str, Text] = field(default_factory=dict)
    people: dict[str, list[Person]] = field(default_factory=dict)
    dates: dict[str, Date] = field(default_factory=dict)

    def language(self, default: str) -> str:
        """Return the code of the work's language, such as `tr`."""
        if stated := plain(self.texts.get("language", [])):
            return stated[:2].lower()
        return "tr" if looks_turkish(plain(self.texts.get("title", []))) else default


def looks_turkish(title: str) -> bool:
    """Tell whether a title has Turkish letters, which English rules for capitals would spoil."""
    return any(letter in title for letter in "ğĞıİşŞ")
