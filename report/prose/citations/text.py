"""Formatted text, as a list of runs. Nothing in it is markup, so a field can hold any character."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from markdown_it.token import Token

# Where these meet, the first stands alone: `Why?` and `.` make `Why?`.
_FIRST_WINS = {"..", ",,", ";;", "::", "!!", "??", "!.", "?.", "!:", "?:", ":.", ";.", ";:", "  "}
_SECOND_WINS = {":!", ":?", ";!", ";?", " ,", " .", " ;"}


@dataclass(frozen=True)
class Run:
    """A stretch of text that is all set alike."""

    text: str
    formats: frozenset[str] = frozenset()  # of italic, bold, small-caps, underline, sup and sub
    keeps_case: bool = False
    is_formula: bool = False  # then the text is TeX
    work: str = ""  # the key of the work that it cites
    prose: tuple[Token, ...] = ()  # the author's own words in a citation, shown in its place


Text = list[Run]


def text_from(string: str) -> Text:
    return [Run(string)] if string else []


def plain(text: Text) -> str:
    return "".join(run.text for run in text)


def with_format(text: Text, name: str) -> Text:
    """Return the text in one more format. Italics inside italics are upright."""
    if name == "italic":
        return [replace(run, formats=run.formats ^ {name}) for run in text]
    return [replace(run, formats=run.formats | {name}) for run in text]


def with_case_kept(text: Text) -> Text:
    return [replace(run, keeps_case=True) for run in text]


def joined(parts: Iterable[Text], delimiter: str = "") -> Text:
    """Join the parts that are not empty, without doubling punctuation where they meet."""
    whole: Text = []
    for part in parts:
        if whole and part and delimiter:
            _append(whole, [Run(delimiter)])
        _append(whole, part)
    return whole


def with_affixes(text: Text, prefix: str, suffix: str) -> Text:
    """Return the text between a prefix and a suffix, or nothing if it is empty."""
    if not text or not (prefix or suffix):
        return text
    return joined([text_from(prefix), text, text_from(suffix)])


def with_punctuation_in_quotes(text: Text) -> Text:
    """Move each comma or full stop that follows a closing quotation mark inside it."""
    moved: Text = []
    for run in text:
        if not (moved and moved[-1].text.endswith("”") and run.text[0] in ".," and not run.prose):
            moved.append(run)
            continue
        marks: Text = []
        while moved and moved[-1].text.endswith(("”", "’")):
            marks.insert(0, replace(moved[-1], text=moved[-1].text[-1]))
            moved[-1:] = _cut(moved[-1], slice(-1))
        if not (moved and moved[-1].text.endswith((".", "?", "!"))):
            _append(moved, _cut(run, slice(1)))
        moved += marks + _cut(run, slice(1, None))
    return moved


def _append(whole: Text, part: Text) -> None:
    if whole and part and _is_words(whole[-1]) and _is_words(part[0]):
        first = part[0].text[0]
        last = whole[-1].text[-1]
        if last == "”" and first == ".":  # the quotation may have ended the sentence
            last = plain(whole[-3:]).rstrip("”’")[-1:]
        if last + first in _FIRST_WINS:
            part = _cut(part[0], slice(1, None)) + part[1:]
        elif last + first in _SECOND_WINS:
            whole[-1:] = _cut(whole[-1], slice(-1))
            return _append(whole, part)
    whole += part


def _is_words(run: Run) -> bool:
    return not run.is_formula and not run.prose


def _cut(run: Run, kept: slice) -> Text:
    return [replace(run, text=run.text[kept])] if run.text[kept] else []
