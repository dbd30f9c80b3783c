"""The titles of other handouts on a course's page.

A title may be a heading with formulas and values, so it is known only once its handout is built.
Until all are, a page holds a mark for each.
"""

import re
from collections.abc import Mapping, Sequence

from markupsafe import escape

# Between characters for private use, which escaping leaves alone.
_MARK = re.compile("\U0010fff0title [0-9]+ [a-z]+\U0010fff0".encode())


def title_mark(place: int, language: str) -> str:
    """Return what stands for the title of the handout at this place in the course's contents."""
    return f"\U0010fff0title {place} {language}\U0010fff0"


def marks_to_titles(titles: Sequence[Mapping[str, str]]) -> dict[bytes, bytes]:
    """Return the HTML for each mark, from each handout's titles by language."""
    return {
        title_mark(place, language).encode(): escape(title).encode()
        for place, own in enumerate(titles)
        for language, title in own.items()
    }


def with_titles(page: bytes, titles: Mapping[bytes, bytes]) -> bytes:
    return _MARK.sub(lambda mark: titles.get(mark[0], mark[0]), page)
