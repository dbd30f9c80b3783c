"""Capitals in titles. Formulas, and what a bibliography protects with braces, never change."""

import re
from collections.abc import Callable
from dataclasses import replace

from report.language.letters import lower, upper
from report.prose.citations.text import Text, plain

_WORD = re.compile(r"[^\W_]+(?:[’'][^\W_]+)*")
_SENTENCE_START = re.compile(r"(?:^|[.?!:][”’)]*\s)[\s“‘\"'(\[]*$")
_SMALL_WORDS = re.compile(
    "a|an|and|as|at|but|by|down|for|from|in|into|nor|of|on|onto|or|over|so|the|till|to|up|via|with"
    "|yet|about|de|d’\\w+|van|von"
)


def in_case(text: Text, case: str, language: str) -> Text:
    """Return the text in one of CSL's `text-case`s. Only English has a title case."""

    def capitalized(word: str) -> str:
        return upper(word[0], language) + word[1:] if word.islower() else word

    def in_title(word: re.Match[str]) -> str:
        is_last = word.end() == len(word.string)
        is_small = len(word[0]) == 1 or _SMALL_WORDS.fullmatch(word[0])  # as in k-Means
        if is_small and not _starts_sentence(word) and not is_last:
            return word[0]
        return capitalized(word[0])

    def in_sentence(word: re.Match[str]) -> str:
        if _starts_sentence(word):
            return capitalized(word[0])
        is_capitalized = word[0][0].isupper() and word[0][1:] == word[0][1:].lower()
        is_initial = len(word[0]) == 1 and word.string.startswith(".", word.end())  # as in U.S.
        return lower(word[0], language) if is_capitalized and not is_initial else word[0]

    def first_capitalized(word: re.Match[str]) -> str:
        is_first = not _WORD.search(word.string, 0, word.start())
        return capitalized(word[0]) if is_first else word[0]

    match case:
        case "lowercase":
            return _with_words(text, lambda word: lower(word[0], language))
        case "uppercase":
            return _with_words(text, lambda word: upper(word[0], language))
        case "capitalize-all":
            return _with_words(text, lambda word: capitalized(word[0]))
        case "capitalize-first":
            return _with_words(text, first_capitalized)
        case "sentence":
            return _with_words(text, in_sentence)
        case "title" if language == "en":
            return _with_words(text, in_title)
    return text


def _starts_sentence(word: re.Match[str]) -> bool:
    return bool(_SENTENCE_START.search(word.string, max(word.start() - 8, 0), word.start()))


def _with_words(text: Text, change: Callable[[re.Match[str]], str]) -> Text:
    """Change each word, which is found in the whole text since it may span several runs."""
    whole = plain(text)
    letters = list(whole)
    for word in _WORD.finditer(whole):
        changed = change(word)
        if len(changed) == len(word[0]):
            letters[word.start() : word.end()] = changed
        else:  # as when ß becomes SS
            letters[word.start() : word.end()] = [changed] + [""] * (len(word[0]) - 1)
    result, start = [], 0
    for run in text:
        end = start + len(run.text)
        if run.keeps_case or run.is_formula:
            result.append(run)
        elif string := "".join(letters[start:end]):
            result.append(replace(run, text=string))
        start = end
    return result
