"""The prose that a page is sure to have, whatever its tags and its cells will give."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from report.prose.jinja.source import markdown_of, without_unseen_lines
from report.prose.page import Page
from report.prose.read import segments as kinds
from report.prose.read.blocks import pair_fences
from report.prose.read.segments import Segment
from report.prose.read.tags import opens_block
from report.prose.syntax.divs import paired_divs
from report.prose.syntax.grammar import markdown_parser
from report.prose.syntax.hiding import may_hide
from report.support.places import Place
from report.support.rehearsal import rehearsed

# Stands for what code will print. It is a word, so that it joins a name that it touches.
UNKNOWN = "zzunknownzz"

_REFERENCE_TAG = re.compile(r"""\{\{-?\s*ref\(\s*(["'])(?P<name>[\w:.-]+)\1\s*\)[\w\s|]*\}\}""")
_REFERENCE_TEX = re.compile(r"\\(?:eq)?ref\s*\{(?P<name>[\w:.-]+)\}")


def sure_prose(page: Page) -> list[Token]:
    """Return the words and the mistakes, with their places, of prose that no tag can take away."""
    has_bibliography = bool(page.source.metadata.bibliography)
    key = (sure_prose, page.language.code, has_bibliography, *map(id, page.segments))
    # The segments are kept with the words, so that no others can come to have their ids.
    _, words = rehearsed(key, lambda: (list(page.segments), _sure_words(page)))
    return words


def _sure_words(page: Page) -> list[Token]:
    if pair_fences(page.segments).is_conditional:  # then any of it may be hidden
        return []
    pieces, places, references = list[str](), [page.start], []
    for segment in _outside_tags(page.segments):
        pieces.append(_stand_in(segment))
        places[-1] = segment.place
        places += [segment.place.below(n + 1) for n in range(pieces[-1].count("\n"))]
        references += [(len(places) - 1, token) for token in _references_in(segment)]
    env = {
        "has_bibliography": page.source.metadata.bibliography,
        "language_of_row": lambda row: page.language_at(places[row]).code,
    }
    blocks = markdown_parser().parse("".join(pieces), env)
    doubtful = _rows_that_may_go(blocks)
    words = [token for row, token in references if row not in doubtful]
    for block in blocks:
        if block.type == "inline" and block.map and block.map[0] not in doubtful:
            words += _placed(block, places[block.map[0] : block.map[1] + 1])
        elif block.type == "mistake" and block.map and block.map[0] not in doubtful:
            block.meta["place"] = places[block.map[0]]
            words.append(block)
    return words


def _outside_tags(segments: Sequence[Segment]) -> Iterator[Segment]:
    """Yield the segments that stand in no condition, loop or macro, and each one's first tag."""
    depth = 0
    for segment in without_unseen_lines(segments):
        if not depth:
            yield segment
        if isinstance(segment, kinds.Tag):
            depth += opens_block(segment) - segment.statement.startswith("end")


def _stand_in(segment: Segment) -> str:
    """Return a segment as Markdown, with a word in the place of all that is not plain prose."""
    if isinstance(segment, kinds.BlockFence):
        return "".join(map(_stand_in, segment.parts))
    if isinstance(segment, kinds.Text | kinds.Backticks):
        return markdown_of(segment)
    if isinstance(segment, kinds.Comment | kinds.HiddenBlock):
        return ""
    return UNKNOWN


def _references_in(segment: Segment) -> Iterator[Token]:
    r"""Yield a token if the segment is `{{ ref("name") }}` or `\eqref{name}`."""
    found = None
    if isinstance(segment, kinds.Tag):
        found = _REFERENCE_TAG.fullmatch(segment.text)
    elif isinstance(segment, kinds.Maths):
        found = _REFERENCE_TEX.fullmatch(segment.tex)
    if found:
        yield Token("reference", "", 0, content=found["name"], meta={"place": segment.place})


def _rows_that_may_go(blocks: Sequence[Token]) -> set[int]:
    """Return the rows of the footnotes, and of the blocks that may turn out to be hidden."""
    rows: set[int] = set()
    for start, end in paired_divs(blocks).pairs:
        given = blocks[start].meta["attributes"]
        if may_hide(given) or UNKNOWN in repr(given):
            rows.update(range((blocks[start].map or [0])[0], (blocks[end].map or [0])[0]))
    for block in blocks:
        if block.type == "footnote_reference_open" and block.map:
            rows.update(range(*block.map))
    return rows


def _placed(inline: Token, places: Sequence[Place]) -> Iterator[Token]:
    row = 0
    for word in inline.children or ():
        word.meta["place"] = places[min(row, len(places) - 1)]
        row += word.type in ("softbreak", "hardbreak") and not word.markup
        yield word
