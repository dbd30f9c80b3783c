"""Ordered lists. A marker is shown as it was typed, and only a repeated one counts on.

(a) first        a. red          25. a number that begins a sentence
(b) second       a. green        75. stays that number

A marker's count may be a value: {{ loop.index }}. an item
"""

from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.list import markTightParagraphs

from report.prose.syntax.markers import Marker, marker_of, value_marker_of
from report.prose.syntax.tokens import line_text

# How far away the next item may be. An exercise's solution often stands between two.
_NEIGHBOURHOOD = 100
# An indent of this much is always enough for an item's further blocks, even under `(iii)`.
_FULL_INDENT = 4
_NARROW_MARKER = 3  # characters, for which a list's usual indent has room
# No sentence is wrapped onto these, as one may be onto `(a)` or `i. e.`.
_SURE_BEGINNINGS = ("1.", "1)", "a.", "a)", "#.", "#)")


def plugin(parser: MarkdownIt) -> None:
    interrupted = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.before("list", "ordered_list", _ordered_list, {"alt": interrupted})


def _ordered_list(state: StateBlock, row: int, end: int, silent: bool) -> bool:
    typed = _marker_at(state, row)
    if not typed or not _may_begin(state, row, typed, silent):
        return False
    if silent:
        return True

    opening_index, opening = len(state.tokens), state.push("ordered_list_open", "ol", 1)
    outer_type, state.parentType = state.parentType, "list"
    shown = [replace(typed, count="1") if typed.count == "#" else typed]
    is_tight = _read_item(state, row, end, typed, shown)
    while state.line < end and state.sCount[state.line] >= state.blkIndent:
        following = _marker_at(state, state.line)
        if not following or not (marker := _as_shown(state, following, typed, shown)):
            break
        typed = following
        shown.append(marker)
        is_tight &= not state.isEmpty(state.line - 1)
        is_tight &= _read_item(state, state.line, end, typed, shown)
    state.push("ordered_list_close", "ol", -1)
    state.parentType = outer_type

    opening.attrs, opening.map = _list_attributes(shown), [row, state.line]
    if is_tight:
        markTightParagraphs(state, opening_index)
    return True


def _as_shown(state: StateBlock, typed: Marker, last: Marker, shown: list[Marker]) -> Marker | None:
    """Return what a further item shows. None means that it begins a list of its own.

    `last` is the marker that was typed before it, and `shown` are those of the list so far.
    """
    if typed.follows(shown[-1]):
        return typed
    if typed.value and last.value and typed.count != "#":  # ranks may tie, or count down
        return typed if _style(typed) == _style(last) else None
    if typed.value and typed.count != "#":
        return None
    is_repeat = typed.repeats(last) and not _is_ordinal(state, state.line)
    # Once a repeat has counted on, so does the rest: 1. 2. 2. 3.
    if is_repeat or typed.follows(last) or typed.count == "#":
        return shown[-1].counted_on(shown[0])
    return None


def _marker_at(state: StateBlock, row: int) -> Marker | None:
    return None if state.is_code_block(row) else _marker_in(state, row)


def _marker_in(state: StateBlock, row: int) -> Marker | None:
    text = line_text(state, row)
    return marker_of(text) or value_marker_of(text, state.env.get("slots"))


def _open_markers(state: StateBlock) -> list[Marker]:
    """Return the markers of the items that are being read."""
    markers: list[Marker] = state.env.setdefault("open_markers", [])
    return markers


def _may_begin(state: StateBlock, row: int, marker: Marker, silent: bool) -> bool:
    """Whether the row begins an item, and not a sentence or a line that one was wrapped onto."""
    interrupts = silent and state.parentType == "paragraph" and state.sCount[row] >= state.blkIndent
    if marker.value and marker.may_be_a_word:
        return _value_may_begin(state, row, marker, interrupts)
    if not interrupts:
        if not marker.may_be_a_word or any(map(marker.follows, _open_markers(state))):
            return True
        return _has_next(state, row, marker) or _has_previous(state, row, marker)
    if line_text(state, row) == marker.as_typed:
        return False
    if str(marker) in _SURE_BEGINNINGS or (
        marker.is_first and state.blkIndent and not marker.may_be_a_word
    ):
        return True
    return _has_next(state, row, marker)


def _value_may_begin(state: StateBlock, row: int, marker: Marker, interrupts: bool) -> bool:
    """A value alone begins or ends a sentence, so it is a marker only among other markers."""
    if line_text(state, row) == marker.as_typed:
        return False
    below = _marker_in(state, row + 1) if row + 1 < state.lineMax else None
    if below and below.value and _style(below) == _style(marker):
        return True
    if interrupts:
        return marker.is_first and _has_next(state, row, marker)
    for other in _open_markers(state):
        if marker.follows(other) or (other.value and _style(other) == _style(marker)):
            return True
    below = _marker_below(state, row)
    counts_down = below is not None and bool(below.value) and marker.follows(below)
    return counts_down or _has_next(state, row, marker) or _has_previous(state, row, marker)


def _marker_below(state: StateBlock, row: int) -> Marker | None:
    return _nearest_marker(state, row, range(row + 1, min(row + _NEIGHBOURHOOD, state.lineMax)))


def _has_next(state: StateBlock, row: int, marker: Marker) -> bool:
    below = _marker_below(state, row)
    return below is not None and (
        below.follows(marker) or (marker.is_first and below.repeats(marker))
    )


def _has_previous(state: StateBlock, row: int, marker: Marker) -> bool:
    rows_above = range(row - 1, max(row - _NEIGHBOURHOOD, -1), -1)
    above = _nearest_marker(state, row, rows_above)
    return above is not None and marker.follows(above)


def _nearest_marker(state: StateBlock, row: int, others: range) -> Marker | None:
    """Return the first marker among the other rows that is indented and spelt as this row's is."""
    own = _marker_in(state, row)
    for other in others:
        is_level = state.sCount[other] == state.sCount[row]
        marker = _marker_in(state, other) if is_level else None
        if own and marker and _style(marker) == _style(own):
            return marker
    return None


def _style(marker: Marker) -> tuple[object, ...]:
    return marker.opening, marker.closing, marker.is_number, marker.count.isupper()


def _is_ordinal(state: StateBlock, row: int) -> bool:
    """Whether a paragraph begins with a Turkish ordinal, as in `25. yüzdelik`."""
    number, _, words = line_text(state, row).partition(". ")
    if not number.isdigit() or not state.isEmpty(row - 1):
        return False
    language_of_row = state.env.get("language_of_row", lambda _: "")
    is_turkish, is_lower = language_of_row(row) == "tr", words[:1].islower()
    if int(number) > 1:
        return is_turkish or is_lower
    is_sentence = words.endswith(".") or not state.isEmpty(row + 1)
    return is_turkish and is_lower and is_sentence


def _list_attributes(shown: list[Marker]) -> dict[str, str | int | float]:
    first, attributes, styles = shown[0], dict[str, str | int | float](), []
    if first.is_number and (start := int(first.count)) != 1:
        attributes["start"] = start
        styles.append(f"counter-reset:list-item {start - 1}")  # WeasyPrint does not read `start`
    elif first.is_first and not first.is_number:
        attributes["type"] = first.count
    # A long marker would hang off a phone's edge, and 1923. would read as 23.
    if (widest := max(len(str(marker)) for marker in shown)) > _NARROW_MARKER:
        styles.append(f"padding-left:{0.5 * widest:.1f}em")
    if styles:
        attributes["style"] = ";".join(styles)
    return attributes


def _is_as_counted(markers: list[Marker]) -> bool:
    """Whether a browser's own count gives the last of a list's markers so far."""
    first, last = markers[0], markers[-1]
    if not first.is_number or not last.is_number:
        return False
    return str(last) == f"{int(first.count) + len(markers) - 1}."


def _read_item(state: StateBlock, row: int, end: int, typed: Marker, shown: list[Marker]) -> bool:
    """Read one item and all that it holds. Return whether no blank line parts its blocks."""
    item = state.push("list_item_open", "li", 1)
    item.meta["marker"] = shown[-1]
    if not _is_as_counted(shown):
        item.attrs["style"] = f"list-style-type:'{shown[-1]} '"

    line_start, marker_shift, marker_column = (
        state.bMarks[row],
        state.tShift[row],
        state.sCount[row],
    )
    marker_start = line_start + marker_shift
    words_start = state.skipSpaces(marker_start + len(typed.as_typed))
    marker_and_gap = str(typed) + state.src[marker_start + len(typed.as_typed) : words_start]
    if words_start >= state.eMarks[row]:  # the words begin on the next line
        marker_and_gap = f"{typed} "
    indent = min(len(marker_and_gap.expandtabs(_FULL_INDENT)), _FULL_INDENT)

    # The blocks within are read as if the marker were just that much indentation.
    outer_list_indent, outer_indent, was_tight = state.listIndent, state.blkIndent, state.tight
    state.listIndent, state.tight = outer_indent, True
    state.blkIndent = state.sCount[row] = marker_column + indent
    state.bMarks[row], state.tShift[row] = words_start, 0
    _open_markers(state).append(typed)
    state.md.block.tokenize(state, row, end)
    _open_markers(state).pop()
    is_tight = state.tight
    state.listIndent, state.blkIndent, state.tight = outer_list_indent, outer_indent, was_tight
    state.bMarks[row], state.tShift[row], state.sCount[row] = (
        line_start,
        marker_shift,
        marker_column,
    )

    item.map = [row, state.line]
    state.push("list_item_close", "li", -1)
    return is_tight
