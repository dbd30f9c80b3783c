"""The boxes and tabs of MkDocs and Docusaurus, written as `:::` blocks.

??? tip "A title"          :::tip[A title]
    Its text.              Its text.
                           :::
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_INDENT = 4
_DEEPEST = 40
_FENCE = re.compile(r"[ \t>]*(?:(?:[-+*]|\d+[.)])[ \t]+)?(`{3,}(?!.*`)|~{3,})")
_INDENTED_BOX = re.compile(
    r"(?P<indent> *)(?:(?P<sign>!!!|\?\?\?\+?) ?(?P<kinds>[\w-]+(?: +[\w-]+)*)|===[+!]?(?= +\"))"
    r'(?: +"(?P<title>.*)")?\s*'
)
_FENCED_BOX = re.compile(
    r"(?P<colons> *:{3,})(?P<kind>note|tip|info|warning|caution|danger|important)"
    r"(?:\[(?P<title>.*)\]| +(?P<bare>\S.*?))?\s*"
)
_CALLOUTS = {
    **{kind: kind for kind in ("note", "tip", "warning", "important", "caution")},
    **dict.fromkeys(("hint", "success"), "tip"),
    **dict.fromkeys(("danger", "failure", "error", "bug"), "caution"),
}
_SOLUTIONS = {"solution", "solutions", "answer", "answers", "çözüm", "cozum", "cevap", "yanıt"}


class Line(NamedTuple):
    number: int  # in the text that it was made from
    text: str


def with_fenced_boxes_read(lines: Sequence[Line]) -> Iterator[Line]:
    """Yield the lines of a page for Docusaurus."""
    after = 0
    for index, line in enumerate(lines):
        if index >= after:
            after = _end_of_code(lines, index)
        if index >= after and (box := _FENCED_BOX.fullmatch(line.text)):
            given = _attributes([box["kind"]], box["title"] or box["bare"], is_folded=False)
            line = Line(line.number, f"{box['colons']} {given}")
        yield line


def with_indented_boxes_read(lines: Sequence[Line], depth: int = 0) -> Iterator[Line]:
    """Yield the lines of a page for MkDocs."""
    index = 0
    while index < len(lines):
        number, text = lines[index]
        box = _INDENTED_BOX.fullmatch(text.expandtabs(_INDENT)) if depth < _DEEPEST else None
        if not box:
            after = max(_end_of_code(lines, index), index + 1)
            yield from lines[index:after]
            index = after
            continue
        indent, body = box["indent"], _body(lines, index + 1, len(box["indent"]) + _INDENT)
        if box["sign"]:
            kinds, is_folded = box["kinds"].split(), box["sign"] == "???"
            opening = [f"::: {_attributes(kinds, box['title'], is_folded=is_folded)}"]
        else:
            opening = ["::: {.panel-tabset}", f"###### {box['title']} {{-}}"]
        yield from (Line(number, indent + each) for each in opening)
        for inner in with_indented_boxes_read(body, depth + 1):
            yield Line(inner.number, indent + inner.text)
        index += len(body) + 1
        yield Line(lines[index - 1].number, f"{indent}:::")


def _body(lines: Sequence[Line], start: int, indent: int) -> list[Line]:
    """Return the lines from `start` on that are indented so far, without that indent."""
    body = []
    for index in range(start, len(lines)):
        number, text = lines[index]
        words = text.lstrip(" \t")
        text = text[: len(text) - len(words)].expandtabs(_INDENT) + words
        if words and not text.startswith(" " * indent):
            break
        body.append(Line(number, text[indent:]))
    while body and not body[-1].text.strip():
        body.pop()
    return body


def _end_of_code(lines: Sequence[Line], index: int) -> int:
    """Return the index after the fenced code that a line opens, or its own if it opens none."""
    if not (fence := _FENCE.match(lines[index].text)):
        return index
    for below in range(index + 1, len(lines)):
        words = lines[below].text.strip(" \t>")
        if words.startswith(fence[1]) and not words.strip(fence[1][0]):
            return below + 1
    return len(lines)


def _attributes(kinds: Sequence[str], title: str | None, *, is_folded: bool) -> str:
    kind = kinds[0].lower()
    if not _SOLUTIONS.isdisjoint(map(str.lower, kinds)):
        return "{.solution}"
    if title is None and _CALLOUTS.get(kind) != kind:
        title = " ".join(kinds).capitalize()
    given = [f".callout-{_CALLOUTS.get(kind, 'note')}"]
    if title:
        given.append('title="{}"'.format(title.replace('"', "&quot;")))
    if is_folded:
        given.append('collapse="true"')
    return f"{{{' '.join(given)}}}"
