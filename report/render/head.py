"""The head of an exam or a printed sheet: its title block, rearranged, and the student's fields."""

import re
from typing import NamedTuple

from report.render.edition import Edition

# As `prose/passes/titles` writes them. Their texts are escaped, so they hold no such tags.
_TITLE_BLOCK = re.compile(r'<div class="title-block">\n(.*?)</div>\n', re.DOTALL)
_LOGO = re.compile(r'<img class="logo" [^>]*>')
_LINE = re.compile(r'<p class="([\w-]+)">.*?</p>', re.DOTALL)


class Fields(NamedTuple):
    """What is printed in a head's fields. An empty one is left for the student to fill in."""

    name: str = ""
    id: str = ""


class Head(NamedTuple):
    """Each text is HTML, with its insets' marks."""

    logo: str
    institute: str
    details: str  # the subtitle, the authors and the date
    total_points: str
    text_below: str  # the rest of the first section


def head_of(edition: Edition) -> Head:
    opening = edition.sections[0].html
    if not (block := _TITLE_BLOCK.search(opening)):
        return Head("", "", "", "", opening)

    def lines(*kinds: str) -> str:
        return "\n".join(line[0] for line in _LINE.finditer(block[1]) if line[1] in kinds)

    return Head(
        logo="".join(_LOGO.findall(block[1])),
        institute=lines("institute"),
        details=lines("subtitle", "byline"),
        total_points=lines("total-points"),
        text_below=opening[: block.start()] + opening[block.end() :],
    )
