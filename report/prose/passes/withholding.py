"""Pruning what a reader must not see. It leaves the tokens before any number is given out."""

import re
from collections.abc import Iterable, Sequence

from markdown_it.token import Token

from report.prose.page import Line, Page
from report.prose.passes.exams.choices import remove_ticks
from report.prose.syntax.divs import kind_of, paired_divs
from report.prose.syntax.footnotes import marks_in, note_ranges
from report.prose.syntax.hiding import is_hidden
from report.prose.syntax.tokens import descendants

_HALF_INDENTED = re.compile(r" {1,3}(?!\[\^|:::)\S")


def withheld_blocks(page: Page, *, solutions: bool) -> list[range]:
    """Return the tokens of each outermost block that is hidden or, if asked for, a solution."""
    blocks: list[range] = []
    for start, end in paired_divs(page.tokens).pairs:
        given = page.tokens[start].meta["attributes"]
        is_inner = bool(blocks) and start in blocks[-1]
        if not is_inner and (is_hidden(given) or (solutions and kind_of(given) == "solution")):
            blocks.append(range(start, end + 1))
    return blocks


def withholds_anything(page: Page) -> bool:
    """Whether the students lack a solution, a tick, or a hidden block that Jinja has filled."""
    blocks = withheld_blocks(page, solutions=page.withholds_solutions)
    if page.withholds_solutions and any(token.meta.get("is_ticked") for token in page.tokens):
        return True
    # A hidden block's prose is mostly gone already. Its fences and their title are three tokens.
    return any(len(block) > 3 or _is_solution(page, block) for block in blocks)


def prune(page: Page) -> None:
    """Remove the withheld blocks, and the footnotes and links that only they use."""
    tokens = page.tokens
    is_for_students = page.withholds_solutions and page.edition.withholds
    blocks = withheld_blocks(page, solutions=is_for_students)
    page.edition.solutions_withheld = sum(_is_solution(page, block) for block in blocks)
    gone = {index for block in blocks for index in block}
    for note in _unused_notes(tokens, gone):
        _require_whole_note(page, tokens[note.start])
        gone.update(note)
    gone |= _unused_links(page, gone)

    _note_withheld_ending(page, gone)
    for index in gone:
        for row in range(*tokens[index].map or (0, 0)):
            page.lines[row] = Line(page.lines[row].place, "")
    tokens[:] = [token for index, token in enumerate(tokens) if index not in gone]
    if is_for_students:
        page.edition.solutions_withheld += remove_ticks(page)


def mark_what_only_the_key_has(page: Page) -> None:
    """Mark the tokens that the students lack, so that all else can have the students' numbers."""
    blocks = withheld_blocks(page, solutions=page.withholds_solutions)
    withheld = {index for block in blocks for index in block}
    withheld.update(*_unused_notes(page.tokens, withheld) if withheld else ())
    for token in descendants(page.tokens[index] for index in withheld):
        token.meta["is_withheld"] = True


def _is_solution(page: Page, block: range) -> bool:
    return not is_hidden(page.tokens[block.start].meta["attributes"])


def _unused_notes(tokens: Sequence[Token], gone: set[int]) -> list[range]:
    notes = note_ranges(tokens)
    in_notes = {index for ranges in notes.values() for note in ranges for index in note}
    unused, waiting = set(notes), set(range(len(tokens))) - in_notes - gone
    while waiting:
        used = {
            mark.meta["label"] for mark in marks_in(tokens[index] for index in waiting)
        } & unused
        unused -= used
        waiting = {index for label in used for note in notes[label] for index in note} - gone
    return [note for label in sorted(unused) for note in notes[label] if note.start not in gone]


def _require_whole_note(page: Page, note: Token) -> None:
    """Refuse a paragraph that is indented as if it went on with a withheld footnote."""
    _, row = note.map or (0, 0)
    while row < len(page.lines) and not page.lines[row].text.strip():
        row += 1
    if not note.level and row < len(page.lines) and _HALF_INDENTED.match(page.lines[row].text):
        raise page.mistake(
            page.lines[row].place,
            f"this is no part of the footnote [^{note.meta['label']}], which is withheld. "
            "Indent it by four spaces to make it so, or by none to publish it.",
        )


def _unused_links(page: Page, gone: set[int]) -> set[int]:
    """Return the definitions of links that no token uses which stays."""
    kept = [token for index, token in enumerate(page.tokens) if index not in gone]
    links = [link for link in _links(kept) if "label" in link.meta]
    defined = {token.meta["id"] for token in kept if token.type == "definition"}
    page.refuse_all(
        (link.meta["place"], "this link's address is defined in a withheld block. Move it out.")
        for link in links
        if link.meta["label"] not in defined
    )
    used = {link.meta["label"] for link in links}
    definitions = ((n, token) for n, token in enumerate(page.tokens) if token.type == "definition")
    return {index for index, token in definitions if token.meta["id"] not in used}


def _links(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in descendants(tokens) if token.type in ("link_open", "image")]


def _note_withheld_ending(page: Page, gone: set[int]) -> None:
    """Record whether the last heading heads what is withheld, so that it heads nothing else."""
    closings = [n for n, token in enumerate(page.tokens) if token.type == "heading_close"]
    last = max(set(closings) - gone, default=len(page.tokens))
    after = page.tokens[last + 1 : last + 2]
    page.env["ends_with_withheld"] = last + 1 in gone and after[0].type == "div_open"
