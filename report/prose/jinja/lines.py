"""What Jinja made, as lines of Markdown that know their place in the source."""

import re
from collections.abc import Iterator

from report.prose.page import Line
from report.prose.slots import BLOCK_MARK, BRACE_MARK, CLAIM_MARK, LINE_MARK

# What keeps a line inside its quotes and list items.
_CONTAINERS = re.compile(r"(?:[ \t]*(?:>|(?:[-+*]|\(?\w{1,3}[.)])(?=[ \t])))*[ \t]*")


def markdown_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    number = 1
    for marked in text.replace(BRACE_MARK, "").split("\n"):
        claims = tuple(map(int, CLAIM_MARK.findall(marked)))
        marked = CLAIM_MARK.sub("", marked)
        number = int(ending[-1]) if (ending := LINE_MARK.findall(marked)) else number
        for piece in _pieces(marked):
            own = LINE_MARK.search(piece)
            lines.append(Line(int(own[1]) if own else number, LINE_MARK.sub("", piece), claims))
    return lines


def _pieces(line: str) -> Iterator[str]:
    """An exhibit gets a line of its own, in the same list item or quote."""
    if BLOCK_MARK not in line:
        yield line
        return
    containers = _CONTAINERS.match(line)
    assert containers
    lead, indent = containers[0], re.sub(r"[^\s>]", " ", containers[0])
    for index, piece in enumerate(line[containers.end() :].split(BLOCK_MARK)):
        if index % 2 and lead == indent:
            yield indent  # or a paragraph above would take in an indented line
        if index % 2 or LINE_MARK.sub("", piece).strip():
            yield lead + BLOCK_MARK * (index % 2) + piece.lstrip()
            lead = indent
