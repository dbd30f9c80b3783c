"""Cutting a source into segments from left to right, so that whatever opens first wins."""

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NoReturn

from report.prose.read.code import TICKS, read_code_span
from report.prose.read.comments import read_html_comment, read_jinja_comment, read_link_comment
from report.prose.read.dollars import read_dollars
from report.prose.read.embeds import read_embed
from report.prose.read.kramdown import read_kramdown
from report.prose.read.maths import read_backslash
from report.prose.read.segments import (
    CodeSpan,
    Comment,
    Embed,
    InlinePython,
    Maths,
    Mistake,
    RawSpan,
    Segment,
    Tag,
    Text,
)
from report.prose.read.spot import Spot
from report.prose.read.tags import is_silent, read_tag
from report.support.errors import LimitMessage
from report.support.places import Place

# Each may have cost a search to the end of the file.
_MOST_MISTAKES = 1000
MAX_FORMULAS = 20_000
TOO_MANY_FORMULAS = LimitMessage(f"more formulas than the limit of {MAX_FORMULAS:,}.")

_RULES: dict[str, Callable[[Spot], Segment | None]] = {
    "<!--": read_html_comment,
    "<": read_embed,
    "[//]:": read_link_comment,
    "[comment]:": read_link_comment,
    "{#": read_jinja_comment,
    "{:": read_kramdown,
    "{{": read_tag,
    "{%": read_tag,
    "`": read_code_span,
    "$": read_dollars,
    "\\": read_backslash,
}
_OPENING = re.compile("|".join(map(re.escape, _RULES)))
_JINJA_OPENINGS = ("{#", "{{", "{%")
_END_RAW = re.compile(r"\{%[-+]?\s*endraw\s*[-+]?%\}")
_LONE_VALUE = re.compile(r"(`+)(\{\{ [^{}]* \}\})\1")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_SPACES = re.compile(r"[ \t]*")


class TooManyMistakes(Exception):
    pass


class Cutter:
    def __init__(
        self, source: str, place: Place, *, has_jinja: bool, has_tags: bool = True
    ) -> None:
        self.source, self.segments = source, list[Segment]()
        self.position = 0  # all before it has been read
        self._text_start = 0  # of the text that is in no segment yet
        self._place, self._has_jinja, self._has_tags = place, has_jinja, has_tags
        self._line_starts = [0, *(end.end() for end in re.finditer("\n", source))]
        self._raw: Tag | None = None  # the `{% raw %}` that is in force
        self._mistakes = self._formulas = 0

    def row_of(self, position: int) -> int:
        return bisect_right(self._line_starts, position) - 1

    def start_of(self, row: int) -> int:
        return self._line_starts[row]

    def place_of(self, position: int) -> Place:
        return self._place.below(self.row_of(position))

    def read_to(self, block_end: int, *, is_in_list: bool = False) -> None:
        """Read up to a block's end, or past it if a comment, a tag or a formula runs on."""
        while opening := _OPENING.search(self.source, self.position, block_end):
            start = opening.start()
            if segment := self._segment_at(opening, block_end, is_in_list):
                self.add(start, segment)
            else:
                self.position = min(self._after_sign(start), len(self.source))
        self.position = max(self.position, block_end)

    def end_of_unseen(self, start: int) -> int | None:
        """Return the end of a line that holds only comments and tags that print nothing."""
        while opening := _OPENING.match(self.source, start):
            if opening[0] in ("`", "$", "\\", "{{", "<"):
                return None
            segment = self._segment_at(opening, start, False)
            if not segment or not (isinstance(segment, Comment) or is_silent(segment)):
                return None
            spaces = _SPACES.match(self.source, start + len(segment.text))
            start = spaces.end() if spaces else start
            if self.source[start : start + 1] in ("\n", ""):
                return start
        return None

    def add(self, start: int, segment: Segment) -> None:
        self.end_text(start)
        self.segments += self._as_read(segment)
        self.position = self._text_start = start + len(segment.text)
        self._mistakes += isinstance(segment, Mistake)
        if self._mistakes > _MOST_MISTAKES:
            raise TooManyMistakes
        self._formulas += isinstance(segment, Maths)
        if self._formulas > MAX_FORMULAS:
            self.give_up(segment.place, TOO_MANY_FORMULAS)

    def give_up(self, place: Place, message: str) -> NoReturn:
        """Stop reading a source that is past a limit, since the rest of it could take long."""
        self.segments.append(Mistake(place, "", message))
        raise TooManyMistakes

    def end_text(self, end: int) -> None:
        """Make segments of the text that has been passed over up to here."""
        for line in _LINE.finditer(self.source, self._text_start, end):
            self.segments.append(Text(self.place_of(line.start()), line[0]))
        self._text_start = max(self._text_start, end)

    def finish(self) -> list[Segment]:
        self.read_to(len(self.source))
        self.end_text(len(self.source))
        if self._raw:
            message = "this {% raw %} is never closed. End it with {% endraw %}."
            self.segments.append(Mistake(self._raw.place, "", message))
        return self.segments

    def _segment_at(self, opening: re.Match[str], block_end: int, in_list: bool) -> Segment | None:
        start = opening.start()
        if opening[0] in _JINJA_OPENINGS and not self._has_jinja:
            return None
        is_shortcode = self.source.startswith("{{<", start)
        if opening[0] in _JINJA_OPENINGS and not self._has_tags and not is_shortcode:
            return None
        if opening[0] in _JINJA_OPENINGS and self._raw and not _END_RAW.match(self.source, start):
            return None
        return _RULES[opening[0]](
            Spot(self.source, start, self.place_of(start), block_end, in_list)
        )

    def _after_sign(self, start: int) -> int:
        """Return where to go on after a sign that opened nothing."""
        if ticks := TICKS.match(self.source, start):
            return ticks.end()
        is_escape = self.source[start] == "\\" and self.source[start + 1 : start + 2] != "\n"
        return start + 2 if is_escape else start + 1

    def _as_read(self, segment: Segment) -> list[Segment]:
        """Return what a segment comes to, given whether Jinja is read where it stands."""
        place, text = segment.place, segment.text
        if isinstance(segment, Tag) and segment.statement in ("raw", "endraw"):
            self._raw = segment if segment.statement == "raw" else None
            return [Comment(place, text)]
        if isinstance(segment, RawSpan):
            before, _, after = text.partition(segment.content)
            inner = Cutter(segment.content, place, has_jinja=False).finish()
            end = place.below(text.count("\n"))
            return [Embed(place, before, ""), *inner, Embed(end, after, "")]
        if self._raw or not self._has_jinja:
            return [CodeSpan(place, text) if isinstance(segment, InlinePython) else segment]
        if (
            self._has_tags
            and isinstance(segment, CodeSpan)
            and (value := _LONE_VALUE.fullmatch(text))
        ):
            return [Text(place, value[1]), Tag(place, value[2]), Text(place, value[1])]
        return [segment]
