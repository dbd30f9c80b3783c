"""The students' edition. Solutions leave before the Markdown is read, so they leave no trace."""

import re
from typing import Any

from report.language.numbers import Printed
from report.prose.page import Line, Page
from report.prose.syntax.divs import kind_of, paired_divs
from report.prose.syntax.markdown import block_tokens

_FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\](?!:)")
_HALF_INDENTED = re.compile(r" {1,3}(?!\[\^|:::)\S")


def without_solutions(page: Page) -> list[Line]:
    """Also without the footnotes that only they use."""
    tokens = block_tokens(page, [line.text for line in page.lines])
    gone: set[int] = set()
    for start, end in paired_divs(tokens)[0]:
        if kind_of(tokens[start].meta["attributes"]) == "solution":
            first, last = (tokens[index].map or [0] for index in (start, end))
            gone.update(range(first[0], last[0] + 1))
    if not gone:
        return page.lines
    notes = {
        token.meta["label"]: range(*token.map)
        for token in tokens
        if token.type == "footnote_reference_open" and token.map
    }
    unused = set(notes)
    waiting = set(range(len(page.lines))) - gone.union(*notes.values())
    while waiting:
        used = {
            label for row in waiting for label in _FOOTNOTE.findall(page.lines[row].text)
        } & unused
        unused -= used
        waiting = {row for label in used for row in notes[label]} - gone
    for label in sorted(unused):
        below = next((line for line in page.lines[notes[label].stop :] if line.text.strip()), None)
        if (
            below
            and _HALF_INDENTED.match(below.text)
            and page.lines[notes[label][0]].text[0] == "["
        ):
            raise page.mistake(
                below.number,
                f"this is no part of the footnote [^{label}], which is withheld. "
                "Indent it by four spaces to make it so, or by none to publish it.",
            )
    gone.update(*(notes[label] for label in unused))
    return [Line(line.number, "") if row in gone else line for row, line in enumerate(page.lines)]


def count_solutions(page: Page) -> int:
    tokens = block_tokens(page, [line.text for line in page.lines])
    kinds = [kind_of(tokens[start].meta["attributes"]) for start, _ in paired_divs(tokens)[0]]
    return kinds.count("solution")


def ends_with_withheld(page: Page, kept: list[Line]) -> bool:
    """Tell whether a solution was withheld from below the last heading."""
    headings = [row for row, line in enumerate(kept) if line.text.startswith("#")]
    start = max(headings, default=0)
    return any(line.text.startswith(":::") for line in set(page.lines[start:]) - set(kept[start:]))


def shown_values(page: Page) -> dict[str, Any]:
    """Only what is printed as it is. A sum or a comparison tells less than its terms would."""
    values: dict[str, Any] = {}
    for index in (index for line in page.lines for index in page.slots.indexes(line.text)):
        if path := page.slots.paths.get(index):
            *parents, name = path.split(".")
            text, holder = page.slots[index], values
            for parent in parents:
                holder = holder.setdefault(parent, {}) if isinstance(holder, dict) else {}
            if isinstance(holder, dict):
                has_number = isinstance(text, Printed) and text.number is not None
                holder[name] = text.number if has_number else str(text)  # type: ignore[union-attr]
    return values
