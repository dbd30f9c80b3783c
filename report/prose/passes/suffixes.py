"""A Turkish suffix that is typed after a value is made to agree with it: {{ 3 }}’da is 3’te."""

import re

from markdown_it.token import Token

from report.language.numbers import Printed
from report.language.suffixes import agreeing_suffixes
from report.prose.maths.tex import VALUE
from report.prose.page import Page
from report.prose.slots import SLOT, Formula
from report.support.places import Place

_APOSTROPHE_AND_SUFFIX = r"(?P<apostrophe>['’])(?P<suffix>[^\W\d_]+)"
_AFTER_SLOT = re.compile(SLOT.pattern + _APOSTROPHE_AND_SUFFIX)
_AT_START = re.compile(_APOSTROPHE_AND_SUFFIX)
_FINAL_SLOT = re.compile(SLOT.pattern + r"\Z")


def mend_typed_suffixes(page: Page) -> None:
    for inline, place in page.walk("inline"):
        if page.language_at(place).code != "tr":
            continue
        slot = None  # that the words so far end in, whatever emphasis opens or closes after it
        for word in inline.children or ():
            if word.type == "text" and word.content:
                _mend_text(page, word, slot, word.meta.get("place", place))
                slot = _FINAL_SLOT.search(word.content[-20:])
            elif word.type == "formula":
                slot = _final_value(word.meta["formula"])
            elif word.type != "text" and not word.nesting:
                slot = None


def _final_value(formula: Formula) -> re.Match[str] | None:
    return SLOT.match(formula.values[-1]) if formula.tex.rstrip().endswith(VALUE) else None


def _mend_text(page: Page, text: Token, slot_before: re.Match[str] | None, place: Place) -> None:
    def mended(slot: re.Match[str], typed: re.Match[str]) -> str:
        value = page.slots[int(slot[1])]
        return typed["apostrophe"] + _agreeing(page, value, typed["suffix"], place)

    if slot_before and (typed := _AT_START.match(text.content)):
        text.content = mended(slot_before, typed) + text.content[typed.end() :]
    text.content = _AFTER_SLOT.sub(
        lambda found: (
            found.string[found.start() : found.start("apostrophe")] + mended(found, found)
        ),
        text.content,
    )


def _agreeing(page: Page, value: object, typed: str, place: Place) -> str:
    if not isinstance(value, Printed) or not value[-1:].isnumeric():
        return typed
    suffixes = agreeing_suffixes(value, typed)
    if len(suffixes) > 1:
        readings = " or ".join(f"{value}’{suffix}" for suffix in suffixes)
        raise page.mistake(
            place,
            f"the typed suffix of {value}’{typed} does not agree, and may mean {readings}. "
            "Let a filter add it, as in {{ value | accusative }} or {{ value | possessive }}.",
        )
    return suffixes[0] if suffixes else typed
