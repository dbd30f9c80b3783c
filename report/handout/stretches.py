"""Telling code and comments from prose, for what must be done before the prose can be read.

That is taking out YAML blocks, and putting in included files and variables. The prose's reader has
the last word: it refuses any shortcode that this has passed over.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

# Whatever opens first wins, so that a fence in a comment is none, and nor is a comment in code.
# What is never closed runs to the end, since the prose's reader refuses it anyway.
NOT_PROSE = r"""
      ^[ \t>]*+(?:(?:[-+*]|\d+[.)])[ \t]++)?(?P<fence>`{3,}+(?!.*`)|~{3,}+)
        (?s:.*?)(?:^[ \t>]*+(?P=fence)[`~]*[^\S\n]*+$|\Z)
    | \\[\\`<]
    | (?P<ticks>`++)(?:.{0,1000}?(?<!`)(?P=ticks)(?!`))?
    | <!(?=--)(?s:.*?)(?:-->|\Z)
    | \{\#\s(?s:.*?)(?:\#\}|\Z)
    | \{%-?\s*raw\s*-?%\}(?s:.*?)(?:endraw|\Z)
"""
_NOT_PROSE = re.compile(NOT_PROSE, re.MULTILINE | re.VERBOSE)
_NO_SHORTCODES = re.compile(r"""[^\n]*\{[^\n]*\bshortcodes\s*=\s*["']?false""")


class Kind(Enum):
    PROSE = auto()
    FENCE = auto()
    CODE_SPAN = auto()
    UNREAD = auto()  # a comment, or anything else in which a shortcode is only text


class Stretch(NamedTuple):
    kind: Kind
    start: int
    end: int


def stretches_of(text: str) -> Iterator[Stretch]:
    """Yield the stretches that make up the text, in their order."""
    done = 0
    for found in _NOT_PROSE.finditer(text):
        yield Stretch(Kind.PROSE, done, found.start())
        if found["fence"] and not turns_shortcodes_off(found[0]):
            yield Stretch(Kind.FENCE, *found.span())
        else:
            yield Stretch(Kind.CODE_SPAN if found["ticks"] else Kind.UNREAD, *found.span())
        done = found.end()
    yield Stretch(Kind.PROSE, done, len(text))


def outside_code(text: str, tags: re.Pattern[str], write: Callable[[re.Match[str]], str]) -> str:
    """Replace each tag that begins in prose. It may hold code of its own."""
    stretches = list(stretches_of(text))

    def written(tag: re.Match[str]) -> str:
        stretch = stretches[bisect_right(stretches, tag.start(), key=attrgetter("start")) - 1]
        return write(tag) if stretch.kind is Kind.PROSE else tag[0]

    return tags.sub(written, text)


def turns_shortcodes_off(fence: str) -> bool:
    """Whether a fence opens with `{shortcodes=false}`."""
    opening = fence.partition("\n")[0]
    return "shortcodes" in opening and bool(_NO_SHORTCODES.match(opening[:1000]))
