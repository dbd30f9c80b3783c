"""What the search on a course's index looks through: the words of its reader's own pages."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from html.parser import HTMLParser

from markupsafe import Markup

from report.output.diff import SECTION as CHANGES
from report.render.edition import (
    INSET_MARK,
    PAPER_ONLY,
    Edition,
    FormulaInset,
    SolutionInset,
    without_marked,
)

# Any other element parts the words on its two sides.
_WITHIN_WORDS = re.compile(
    "a|abbr|b|cite|code|del|dfn|em|i|ins|kbd|mark|q|s|samp|span|strong|sub|sup|u|var|wbr"
)
_UNREAD = frozenset(("script", "style", "svg", "template"))
# A footnote's number would join the word before it, and its way back is no word.
_UNREAD_CLASSES = frozenset(("footnote-ref", "back"))
# Signs that are not seen, and would keep a word from being found.
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))


def searchable_text(editions: Sequence[Edition]) -> bytes:
    """Return a handout's sections in each language, as JSON."""
    sections = {
        edition.language: [
            {
                "id": f"{edition.language}-{section.id}" if place else edition.language,
                "heading": f"{section.number} {_text(section.heading_html, edition)}".strip(),
                "text": _text(section.html, edition),
            }
            for place, section in enumerate(edition.sections)
            if section.id != CHANGES
        ]
        for edition in editions
    }
    return _json(sections).encode()


def search_data(handouts: Mapping[str, bytes]) -> Markup:
    """Return the content of a script element, from each folder's `searchable_text`."""
    entries = (
        f'{{"folder":{_json(folder)},"sections":{sections.decode()}}}'
        for folder, sections in handouts.items()
    )
    # With no angle bracket, no text can end the element or open a comment in it.
    return Markup(f"[{','.join(entries)}]".replace("<", "\\u003c"))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _text(html: str, edition: Edition) -> str:
    text = " ".join(_words(html, edition).translate(_UNSEEN).split())
    # Python's own `"İ".lower()` leaves a second dot on the letter.
    return unicodedata.normalize("NFC", text).replace("i\u0307", "i")


def _words(html: str, edition: Edition) -> str:
    """Return what the screen shows of some HTML. Only an inset that it has a mark for is read."""
    reader = _WordReader()
    reader.feed(without_marked(html, PAPER_ONLY))
    reader.close()
    return INSET_MARK.sub(lambda mark: _inset_words(int(mark[1]), edition), "".join(reader.pieces))


def _inset_words(place: int, edition: Edition) -> str:
    inset = edition.insets[place]
    if isinstance(inset, FormulaInset):
        return inset.outline.text
    if isinstance(inset, SolutionInset):
        return f" {inset.title} {_words(inset.html, edition)} "
    return " "


class _WordReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unread: list[str] = []  # the element that is being passed over, and its like within

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        classes = (dict(attrs).get("class") or "").split()
        if self._unread:
            if tag == self._unread[0]:
                self._unread.append(tag)
        elif tag in _UNREAD or not _UNREAD_CLASSES.isdisjoint(classes):
            self._unread.append(tag)
        elif not _WITHIN_WORDS.fullmatch(tag):
            self.pieces.append(" ")

    def handle_endtag(self, tag: str) -> None:
        if self._unread:
            if tag == self._unread[0]:
                self._unread.pop()
        elif not _WITHIN_WORDS.fullmatch(tag):
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._unread:
            self.pieces.append(data)
