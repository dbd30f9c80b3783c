"""A Markdown cell, read as Jupyter reads it: whatever it leaves open ends with it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from report.prose.read.markdown import read_markdown
from report.prose.read.segments import Cell, CodeBlock, Comment, Mistake, Segment, Text
from report.prose.syntax.html.tags import (
    DIVISIONS,
    ELEMENTS,
    EMBEDS,
    TAG,
    closed_names,
    is_element,
    paired_tags,
    tag_of,
)
from report.support.places import Place

_FENCE = re.compile(r"(`{3,}|~{3,})")
_CELL_FENCE = re.compile(
    r"(?m)^([ \t>]*(?:```+|~~~+))[ \t]*\{(python|r|julia)\}[ \t]*$(?!\s*# ?\|)"
)
_IDLE_CELL = (
    "in a Markdown cell this code is not run, and its options hide nothing. "
    "Move it into a code cell; to show it as it is, write ```python."
)
# Colab needs no space after the signs. But `#1` and `#hashtag` are words.
_TIGHT_HEADING = re.compile(
    r" {0,3}(?:#{2,6}(?=[^\s#])|#(?=[A-ZÇĞİÖŞÜ]\w*[^\W0-9A-F]|\*\*|[0-9]+[.)]))"
)
_BOLD = re.compile(
    r"(?<![\w*\\)\]])(?P<stars>\*{2,3})(?P<before> *)(?P<words>[^*\s](?:[^*\n]*[^*\s\\])?)"
    r"(?P<after> *)(?P=stars)(?!\*)"
)
_LINE_MARKS = re.compile(r"[ \t>]*(?:(?:#+|[-+*]|[0-9]+[.)]) +)?")
_STARRED_NAME = re.compile(r"(?:kw\w*|args|params|options|dict)\b|[0-9]\b(?![.)])|[,)]")
_ESCAPE_OR_TAG = re.compile(rf"\\.|{TAG.pattern}")


def read_cell_prose(source: str, place: Place, *, has_tags: bool) -> list[Segment]:
    """Cut the source of a cell, whose first line is at `place`, into segments."""
    # Only a code cell runs.
    source = _CELL_FENCE.sub(r"\1\2", source)
    segments = read_markdown(source, place, has_tags=has_tags)
    if (start := _start_of_open_comment(segments)) is not None:
        line = place.below(source.count("\n", 0, start))
        above = read_markdown(source[:start], place, has_tags=has_tags)
        segments = [*above, Comment(line, source[start:-1]), Text(segments[-1].place, "\n")]
    read: list[Segment] = []
    for segment in segments:
        starts_line = not read or read[-1].text.endswith("\n")
        if isinstance(segment, Text):
            segment = replace(segment, text=_as_commonmark(segment.text, starts_line=starts_line))
        elif isinstance(segment, CodeBlock):
            segment = _closed(segment, "" if starts_line else read[-1].text)
        elif isinstance(segment, Cell) and segment.language == "python":
            segment = Mistake(segment.place, segment.text, _IDLE_CELL)
        read.append(segment)
    return read


def self_contained(markdown: str) -> str:
    """Return the Markdown of a stored output, with any open fence or element closed."""
    segments = read_cell_prose(f"{markdown}\n", Place("", 1), has_tags=False)
    if any(isinstance(segment, Mistake) for segment in segments):
        return markdown
    return "".join(segment.text for segment in segments) + "\n" + closing_tags([segments])[0]


def leaves_comment_open(source: str) -> bool:
    if "<!--" not in source.rpartition("-->")[2]:
        return False
    return _start_of_open_comment(read_markdown(source, Place("", 1), has_tags=False)) is not None


def _as_commonmark(text: str, *, starts_line: bool) -> str:
    """Return a line with the spaces that CommonMark needs. Colab is more lenient."""
    if starts_line and (heading := _TIGHT_HEADING.match(text)):
        text = f"{heading[0]} {text[heading.end() :]}"

    def tightened(bold: re.Match[str]) -> str:
        stars, before, words, after = bold.group("stars", "before", "words", "after")
        is_first = starts_line and _LINE_MARKS.fullmatch(text, 0, bold.start())
        # Otherwise they may be Python's: 2 ** 3 ** 4, and **kwargs.
        if (before and not is_first) or _STARRED_NAME.match(words) or not (before or after):
            return bold[0]
        return f"{stars}{words}{stars}{after}"

    return _BOLD.sub(tightened, text) if "**" in text else text


def _start_of_open_comment(segments: Sequence[Segment]) -> int | None:
    """Return where a line begins with a comment that is never closed. Jupyter hides the rest."""
    position, starts_line = 0, True
    for segment in segments:
        if isinstance(segment, Mistake) and segment.text == "<!--" and starts_line:
            return position
        position, starts_line = position + len(segment.text), segment.text.endswith("\n")
    return None


def _closed(code: CodeBlock, before: str) -> CodeBlock:
    """Return fenced code with its closing fence. `before` is what precedes it on its first line."""
    fence = _FENCE.match(code.text)
    if not fence or before.strip() or len(before) > 3:  # a list or a quote ends it in any case
        return code
    closing = re.compile(rf"\n[ \t]*{fence[1]}{fence[1][0]}*[ \t]*\Z")
    if closing.search(code.text):
        return code
    return replace(code, text=f"{code.text}\n{before}{fence[1]}")


def closing_tags(cells: Sequence[Sequence[Segment]]) -> list[str]:
    """Return for each cell the tags that close the HTML elements which it leaves open.

    A division that a later cell closes stays open, as in Quarto. It may hide the cells between.
    """
    closed = closed_names("".join(s.text for cell in cells for s in cell if isinstance(s, Text)))
    left_open: list[list[str]] = []
    waiting: dict[str, list[int]] = defaultdict(list)  # the cells that left a division open
    for number, segments in enumerate(cells):
        left_open.append([])
        for name, is_closing in _unpaired_tags(segments, closed):
            if not is_closing:
                left_open[number].append(name)
                waiting[name].append(number)
            elif name in DIVISIONS - {"p"} and waiting[name]:
                left_open[waiting[name].pop()].remove(name)
    return ["".join(f"</{name}>" for name in reversed(names)) for names in left_open]


def _unpaired_tags(
    segments: Sequence[Segment], closed: frozenset[str]
) -> Iterator[tuple[str, bool]]:
    """Yield the name of each tag that has no partner in its cell, and whether it closes."""
    prose = "".join(s.text if isinstance(s, Text) else "\0" for s in segments)
    matches = (found for found in _ESCAPE_OR_TAG.finditer(prose) if found["name"])
    tags = [tag_of(match) for match in matches if is_element(match, closed)]
    closings = paired_tags(tags)
    paired = {*closings, *closings.values()}
    for index, tag in enumerate(tags):
        if index not in paired and not tag.is_empty and tag.name in ELEMENTS - EMBEDS:
            yield tag.name, tag.is_closing
