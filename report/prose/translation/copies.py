"""Telling a section that was only copied from one that was translated."""

import re

from report.language.detection import language_of, telling_words
from report.language.letters import lower
from report.prose.translation.definitions import is_prose, strings_in
from report.prose.translation.wording import Wording

_SENTENCE = re.compile(r"[^\W\d][.!?:](?:\s|\Z)|\b(?:[^\W\d]+\W+){4}")
_QUOTED_LINE = re.compile(r"(?m)^ {0,3}>.*")
_TURKISH_LETTER = re.compile("[ğışçöüĞİŞÇÖÜ]")
# Stands among the passages for a translation that has none, or that is a copy throughout.
_ALL = ""


def untranslated(source: Wording, translation: Wording, language: str) -> set[str]:
    """Return the passages of a source in `language` that its translation has left as they are."""
    if is_whole_copy(source, translation):
        return {_ALL, *source.passages}
    if translation.is_blank_beside(source):
        return {_ALL}
    if source.passages == translation.passages:
        return set(source.passages)
    # A quotation or a list of names may well be the same in both.
    same = set(source.passages) & set(translation.passages)
    copied = (
        text
        for name, text in source.definitions.items()
        if not is_prose(name) and text == translation.definitions.get(name)
    )
    return {passage for passage in same if _is_in(language, passage)} | {
        text for text in copied if has_words_in(language, text)
    }


def is_whole_copy(source: Wording, translation: Wording) -> bool:
    """Whether the two are the same, and have any words to translate."""
    if source.heading != translation.heading:
        return False
    has_words = re.search(r"[^\W\d]", source.heading) or source.passages or source.strings
    return (
        bool(has_words)
        and source.passages == translation.passages
        and source.reads_like(translation)
    )


def is_copy(source: Wording, translation: Wording, language: str) -> bool:
    """Whether it is a copy of a source in `language`, as that is now or was some edits ago."""
    if is_whole_copy(source, translation):
        return True
    own, theirs = (f"{each.heading} {each.prose}".split() for each in (source, translation))
    known = set(own)
    further = [word for word in theirs if word not in known]
    # A passage that is quoted in its own language still gets a translated heading.
    has_own_heading = source.heading != translation.heading and not _is_in(
        language, translation.heading
    )
    return (
        not has_own_heading
        and source.passages != translation.passages
        and 2 * len(further) <= len(theirs)
        and (+telling_words(" ".join(further))).keys() <= {language}
        and _is_in(language, translation.prose)
    )


def has_only_heading_translated(source: Wording, translation: Wording, language: str) -> bool:
    """Whether all its sentences are still the source's. Those in a quotation may be meant to be."""
    if source.passages != translation.passages:
        return False
    unquoted = Wording(_QUOTED_LINE.sub("", source.text), is_front_matter=source.is_front_matter)
    return any(_is_in(language, passage) for passage in unquoted.passages)


def needs_translating(source: Wording, language: str) -> bool:
    """Whether a section in `language` could not stand in the other as it is.

    A heading such as "Python" above code could, and so could what is in the other language already.
    """
    text = " ".join([source.heading, source.prose, *source.strings])
    if told := language_of(text, least_words=1):
        return told == language
    if language == "tr" and _TURKISH_LETTER.search(source.heading):
        return True
    return any(map(_SENTENCE.search, source.passages))


def has_words_in(language: str, definition: str) -> bool:
    """Whether a macro or a name holds text that the other language would have to translate."""
    strings = " ".join(string[1:-1] for string in strings_in(definition))
    text = f"{strings} {Wording(definition).prose}"
    return language_of(text, least_words=1) == language or (
        language == "tr" and bool(_TURKISH_LETTER.search(text))
    )


def _is_in(language: str, passage: str) -> bool:
    """Whether its words tell this language. English needs more, since Turkish notes quote it."""
    if language == "en":
        return language_of(passage) == "en"
    first, *rest = passage.split() or [""]
    if rest and rest[0].islower():  # so its capital does not mark a name
        first = lower(first, "tr")
    return language_of(" ".join([first, *rest]), least_words=1) == "tr"
