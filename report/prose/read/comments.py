"""Comments. One ends only at its own closing sign, whatever blocks or fences it holds.

<!-- HTML's --> and {# Jinja's #}, but not a {#name}

[//]: # (Markdown's)
"""

import re

from report.prose.read.segments import Comment, Segment
from report.prose.read.spot import Spot

_BRACE = re.compile(r"#\}|[{}]")
_SPACED_NAME = re.compile(r"\{#[ \t][^{}\n]*(?<!#)\}")
_OPENING = re.compile(r"\{#\s")
_DEEPEST = 20  # of braces. Without a limit, each `{#` could cost a search to the file's end
_LINK_COMMENT = re.compile(
    r"\[\S+\]:[ \t]*(?:#|<>)(?!\w)(?:[ \t]*\((?:.|\n(?![ \t>]*\n)){0,5000}?\)[ \t]*$|.*)",
    re.MULTILINE,
)
# Its brackets pair up, and so do any in the rest of its line.
_PAIRED = r"(?:[^()\n]|\([^()\n]*+\))*+"
_WITHIN_A_LINE = re.compile(rf"(?m)\[\S+\]:[ \t]*(?:#|<>)[ \t]*\({_PAIRED}\)(?={_PAIRED}$)")
_LONGEST_LEAD = 200
_SWALLOWS = (
    "this opens a comment, which would swallow all up to a later #}. "
    "Close it with #}; for a name, write {#name} with no space."
)


def read_html_comment(spot: Spot) -> Segment:
    # As in HTML, `<!-->` is a whole comment.
    end = spot.source.find("-->", spot.start + 2)
    if end < 0:
        return spot.mistake("<!--", "this comment is never closed. End it with -->.")
    return Comment(spot.place, spot.text_to(end + 3))


def read_link_comment(spot: Spot) -> Segment | None:
    """Read the well-known trick of a link's definition that nothing uses."""
    comment = _LINK_COMMENT.match(spot.source, spot.start)
    if not comment:
        return None
    lead = spot.source[max(spot.start - _LONGEST_LEAD, 0) : spot.start].rpartition("\n")[2]
    if lead.strip(" \t>") and (short := _WITHIN_A_LINE.match(spot.source, spot.start)):
        return Comment(spot.place, short[0])  # the sentence goes on after it
    return Comment(spot.place, comment[0])


def read_jinja_comment(spot: Spot) -> Segment | None:
    source, start = spot.source, spot.start
    if source[start + 2 : start + 3].isalnum():
        end = _end_of_unspaced(source, start + 2)
        return Comment(spot.place, spot.text_to(end)) if end else None
    end = source.find("#}", start + 2)
    if end < 0 and not _OPENING.match(source, start):
        return None
    if end < 0 or _SPACED_NAME.match(source, start) or _OPENING.search(source, start + 2, end):
        return spot.mistake("{#", _SWALLOWS)
    return Comment(spot.place, spot.text_to(end + 2))


def _end_of_unspaced(source: str, start: int) -> int | None:
    """Return where `{#word … #}` ends, or None if its brace closes first, as a name's does."""
    depth = 0
    for brace in _BRACE.finditer(source, start):
        if brace[0] == "{":
            depth += 1
            if depth > _DEEPEST:
                return None
        elif depth:
            depth -= 1
        else:
            return brace.end() if brace[0] == "#}" else None
    return None
