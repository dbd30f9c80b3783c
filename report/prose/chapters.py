"""The numbers of a book's chapters, which are known before any of them is built."""

import contextlib
import re
from collections import Counter
from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from report.handout.course import Course
from report.handout.folder import Folder
from report.handout.surroundings import ChapterNumber
from report.language.formats import LANGUAGES
from report.prose.own_numbers import own_numbers
from report.support.errors import OlcutError

_HEADING = re.compile(r"^ {0,3}# +(?P<words>.*)|^(?P<underlined>\S.*)\n {0,3}=+ *$", re.MULTILINE)
_ATTRIBUTES = re.compile(r"\s*\{(?:[#.-][^{}]*)\}[\s#]*$")
_UNNUMBERED = re.compile(r"(?<=[{\s])(?:-|\.unnumbered)(?=[\s}])")
_NUMBER_AFTER_WORD = re.compile(
    r"(?i:chapter|week|lecture|lesson|unit|appendix|bölüm|hafta|ders|ünite|konu|ek)"
    r"\s(?P<number>[0-9]{1,3}(?:\.[0-9]{1,3})*|[A-Z])(?:$|[.:)\s])"
)
_WORD_AFTER_NUMBER = re.compile(r"(?P<number>[0-9]{1,3})\.\s?(?i:bölüm|hafta|ders|ünite)\b")


class _Title(NamedTuple):
    words: str
    is_unnumbered: bool


def chapter_numbers(course: Course) -> dict[str, ChapterNumber]:
    """Return each handout's number in its book. Drafts count, so that publishing one moves none."""
    titles = {name: _titles(course, name) for name in course.handouts}
    counted = [
        name
        for name, own in titles.items()
        if not course.positions[name].opens_part and not any(t.is_unnumbered for t in own.values())
    ]
    numbers = dict.fromkeys(course.handouts, ChapterNumber())
    for is_appendix in (False, True):
        series = {n: titles[n] for n in counted if course.positions[n].is_appendix == is_appendix}
        numbers |= _numbered(series, is_appendix=is_appendix)
    return numbers


def _numbered(
    titles: Mapping[str, Mapping[str, _Title]], *, is_appendix: bool
) -> dict[str, ChapterNumber]:
    """Number chapters or appendices. A number that the author typed stays, and is counted on."""
    typed = _typed_numbers(titles, is_appendix=is_appendix)
    numbers, count = {}, 0
    for name, own in typed.items():
        number = next(iter(own.values()), "")
        count = _place_of(number) if number else count + 1
        number = number or (_letters(count) if is_appendix else str(count))
        typed_in = frozenset(code for code in own if own[code] == number)
        numbers[name] = ChapterNumber(number, is_appendix, typed_in)
    # A number that two chapters have would not say which is meant. The author's wins over ours.
    uses = Counter(chapter.number for chapter in numbers.values())
    typed_uses = Counter(chapter.number for chapter in numbers.values() if chapter.typed_in)
    return {
        name: chapter
        for name, chapter in numbers.items()
        if (typed_uses if chapter.typed_in else uses)[chapter.number] == 1
    }


def _typed_numbers(
    titles: Mapping[str, Mapping[str, _Title]], *, is_appendix: bool
) -> dict[str, dict[str, str]]:
    """Return, by chapter and language, the number with which a title begins."""
    typed: dict[str, dict[str, str]] = {name: {} for name in titles}
    for code in LANGUAGES:
        names = [name for name, own in titles.items() if code in own]
        words = [titles[name][code].words for name in names]
        others = [
            next((t.words for other, t in titles[name].items() if other != code), own)
            for name, own in zip(names, words, strict=True)
        ]
        leading = own_numbers(words, others)
        for name, text, own in zip(names, words, leading, strict=True):
            worded = _NUMBER_AFTER_WORD.match(text) or _WORD_AFTER_NUMBER.match(text)
            bare = own.number if own and not own.is_borrowed else ""
            number = worded["number"] if worded else bare
            if re.fullmatch("[A-Z]" if is_appendix else "[0-9.]+", number):
                typed[name][code] = re.sub("^0+(?=[0-9])", "", number)
    return typed


def _place_of(number: str) -> int:
    first = number.partition(".")[0]
    return int(first) if first.isdigit() else ascii_uppercase.index(first) + 1


def _letters(place: int) -> str:
    """Return A for 1, and go on after Z with AA."""
    rounds, letter = divmod(place - 1, len(ascii_uppercase))
    return ascii_uppercase[letter] * (rounds + 1)


def _titles(course: Course, name: str) -> dict[str, _Title]:
    # A chapter that cannot be read reports that when it is built.
    with contextlib.suppress(OlcutError):
        folder = course.folder(name)
        return {code: _title(folder, code, file) for code, file in folder.files().items()}
    return {}


def _title(folder: Folder, language: str, file: str) -> _Title:
    """Return a chapter's title: as in Quarto, its front matter's, or else its first heading."""
    source = folder.source(file)
    text = source.metadata.title
    if not text:
        # Anything before the heading may hide it, as a comment does. Only then is the file read.
        found = _HEADING.match(source.text.lstrip("\n")) or _HEADING.search(
            _prose(folder, language, file)
        )
        text = found[found.lastgroup or 0] if found else ""
    attributes = _ATTRIBUTES.search(text)
    is_unnumbered = bool(attributes and _UNNUMBERED.search(attributes[0]))
    return _Title(_ATTRIBUTES.sub("", text).strip(" *_"), is_unnumbered)


def _prose(folder: Folder, language: str, file: str) -> str:
    """Return a file's text, less its code, its comments and its hidden blocks."""
    from report.prose.read.segments import Text
    from report.prose.translation.files import read_prose

    segments = read_prose(folder, language, file).segments
    return "".join(segment.text for segment in segments if isinstance(segment, Text))
