"""The page or chapter that a citation points to, as in `[@key, pp. 3-5]`."""

import re
from typing import NamedTuple

from report.prose.citations.csl.style import Style

_LABELS = (
    "book", "chapter", "column", "figure", "folio", "issue", "line", "note", "opus", "page",
    "paragraph", "part", "section", "sub-verbo", "verse", "volume",
)  # fmt: skip
_NUMBER = r"(?:[^\W\d]*\d+(?:[.:]?\w)*|[ivxlc]+\b|[IVXLC]+\b)"
_LOCATOR = re.compile(
    rf",?\s*(?P<word>[^\W\d]+\.|[^\W\d]+(?=\s)|§§?|¶¶?)??\s*"
    rf"(?P<value>{_NUMBER}(?:(?:\s*[-–]+\s*|,\s*){_NUMBER})*)(?![\w’'])"
)


class Locator(NamedTuple):
    label: str  # CSL's name, such as `page`
    value: str
    typed: str  # all that was read, with its comma


def read_locator(after_key: str, style: Style) -> Locator | None:
    """Return the locator with which the words after a key begin. A bare number is a page."""
    if not (found := _LOCATOR.match(after_key)):
        return None
    if not found["word"]:
        has_digit = any(letter.isdigit() for letter in found["value"])
        return Locator("page", found["value"], found[0]) if has_digit else None
    # A style may shorten a word in its own way, and the usual way is still understood.
    for term in (term for locale in style.locales for term in locale.iter("term")):
        if term.get("name") in _LABELS and found["word"].lower() in term.itertext():
            return Locator(term.attrib["name"], found["value"], found[0])
    return None
