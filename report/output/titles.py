"""The titles of other handouts on a course's page.

A title may be a heading with formulas and values, so it is known only once its handout is built.
Until all are, a page holds a mark for each.
"""

import re
from collections.abc import Mapping, Sequence

from markupsafe import Markup, escape

from report.render.edition import Edition

# Between characters for private use, which escaping leaves alone.
_MARK = re.compile("\U0010fff0title [0-9]+ [a-z]+\U0010fff0".encode())


def title_mark(place: int, language: str) -> str:
    """Return what stands for the title of the handout at this place in the course's contents."""
    return f"\U0010fff0title {place} {language}\U0010fff0"


def marks_to_titles(handouts: Sequence[Sequence[Edition]]) -> dict[bytes, bytes]:
    """Return the HTML for each mark, from each handout's editions."""
    return {
        title_mark(place, edition.language).encode(): _title_html(edition).encode()
        for place, editions in enumerate(handouts)
        for edition in editions
    }


def _title_html(edition: Edition) -> Markup:
    opening, title = edition.sections[0], escape(edition.title)
    if opening.language:  # it is not yet translated
        title = Markup('<span lang="{}">{}</span>').format(opening.language, title)
    if opening.number:
        return Markup('<span class="number">{}</span> {}').format(opening.number, title)
    return title


def with_titles(page: bytes, titles: Mapping[bytes, bytes]) -> bytes:
    """Return the page with a title for each mark, and with faces for any emoji in those."""
    from report.render.fonts import fallback_faces

    shown = b"\n".join(titles.get(mark, b"") for mark in _MARK.findall(page))
    if faces := fallback_faces(shown.decode(), for_page=True):
        page = page.replace(b"</style>", faces.encode() + b"</style>", 1)
    return _MARK.sub(lambda mark: titles.get(mark[0], mark[0]), page)
