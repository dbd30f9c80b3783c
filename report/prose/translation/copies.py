"""Telling a section that was only copied from one that was translated."""

import re

from report.language.detection import language_of
from report.prose.translation.wording import Wording

_SENTENCE = re.compile(r"[^\W\d][.!?:](?:\s|\Z)|(?:[^\W\d]+\W+){4}")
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
    return {passage for passage in same if language_of(passage) == language}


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
