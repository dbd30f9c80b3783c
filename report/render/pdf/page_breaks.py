"""Choosing between splitting a block and moving it to the next page.

CSS can only say always or never. Here a block that does not fit moves whole, unless that would
leave too much of its page blank. Only the layout knows how much that is. A numbered figure or table
may also let the paragraphs after it go first, as in a book.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from weasyprint.layout import block

from report.render.pdf.floats import may_go_first
from report.support.patching import replaced

_PIXELS_A_MM = 96 / 25.4
# The most that a block may leave blank, by its class. A table loses most by being split.
_MOST_BLANK_MM = {"table": 80, "scroll": 80, "listing": 45, "cell": 45, "box": 45}
_MOST_ROWS = 30  # a longer table is likely to be split wherever it starts, and counts as a listing
_FLOAT_FROM_MM = 60  # for a smaller blank, the author's order is kept
_PAGE_MM = 255  # the height of a page's text in print.css, less a little for rounding

_place_block = block._in_flow_layout


@contextlib.contextmanager
def pages_well_broken() -> Iterator[None]:
    with replaced(block, _in_flow_layout=_placed):
        yield


def _placed(
    context: Any, parent: Any, index: int, asked: Any, earlier: list[Any], *others: Any
) -> Any:
    """Place a parent's next box after the `earlier` ones of its page, and choose how it breaks.

    It stands in for WeasyPrint's `_in_flow_layout`, and passes the `others` on to that.
    """
    box = parent.children[index]  # not the one that is asked for, if two have changed places
    box.position_x, box.position_y = asked.position_x, asked.position_y
    context.furthest_page = max(getattr(context, "furthest_page", 0), context.current_page)
    place = partial(_place_block, context, parent, index, box, earlier, *others)
    if box.element is not parent.element and _is_question(box.element):
        return _placed_question(context, parent, index, box, earlier, others)
    kind = _kind_of(box.element)
    is_exhibits_body = _is_exhibit(parent.element) and not _is_exhibit(box.element)
    if kind is None or is_exhibits_body or box.element is parent.element:
        return place()

    if earlier and _shows_output_of(box.element, earlier[-1].element):
        # Text can be split to stay with its code. A table or a figure would take the code along.
        is_near_foot = _room_mm(context, earlier[-1], earlier[:-1]) <= _MOST_BLANK_MM["table"]
        _restyle(earlier[-1], break_after="avoid" if kind == "cell" or is_near_foot else "auto")
    elif _may_float(context, parent, index, earlier):
        if outcome := _if_it_fits(place, box, earlier, others):
            return outcome
        children = parent.children = list(parent.children)
        children[index], children[index + 1] = children[index + 1], children[index]
        return _placed(context, parent, index, box, earlier, *others)
    if kind == "figure":
        return place()

    most_blank = _MOST_BLANK_MM[kind]
    _restyle(box, break_inside="auto" if _room_mm(context, box, earlier) > most_blank else "avoid")
    outcome = place()
    if _is_placed(box, earlier) and earlier[-1].height < most_blank * _PIXELS_A_MM:
        _restyle(earlier[-1], break_inside="avoid")  # if what follows pulls it along, it goes whole
    return outcome


def _is_question(element: Any) -> bool:
    """Whether an element is an exercise that is answered on the paper."""
    if element is None or "exercise" not in element.get("class", "").split():
        return False
    classes = (inner.get("class", "").split() for inner in element.iter())
    return any(name in ("scored", "choices", "room") for names in classes for name in names)


def _placed_question(
    context: Any, parent: Any, index: int, box: Any, earlier: list[Any], others: Sequence[Any]
) -> Any:
    """Place a question whole, however much that leaves blank. One that no page holds flows on."""
    place = partial(_place_block, context, parent, index, box, earlier, *others)
    _restyle(box, break_inside="avoid")
    if not earlier:  # it begins a page, or goes on from the last
        return place()
    top, room, tried = box.position_y, _room_mm(context, box, earlier), list(earlier)
    before = _copies_of(others)
    outcome = place()
    if _is_placed(box, earlier):
        return outcome
    # Try it as though the rest of this page were a whole one.
    bottom, box.position_y = context.page_bottom, top
    context.page_bottom += (_PAGE_MM - room) * _PIXELS_A_MM
    _place_block(context, parent, index, box, tried, *_copies_of(before))
    context.page_bottom, box.position_y = bottom, top
    if _is_placed(box, tried):
        return outcome  # which moves it to the next page
    _put_back(others, before)
    _restyle(box, break_inside="auto")
    return place()


def _copies_of(others: Sequence[Any]) -> list[Any]:
    """Copy WeasyPrint's lists of margins and of positioned boxes, which a try would add to."""
    return [list(each) if type(each) is list else each for each in others]


def _put_back(others: Sequence[Any], copies: Sequence[Any]) -> None:
    for each, copy in zip(others, copies, strict=True):
        if type(each) is list:
            each[:] = copy


def _may_float(context: Any, parent: Any, index: int, earlier: Sequence[Any]) -> bool:
    """Whether a box is a numbered figure or table, and may change places with the text after it."""
    # The contents' page is laid out again, and later pages that are kept rely on the order so far.
    is_repeated = context.current_page < context.furthest_page
    if is_repeated or not earlier or index + 1 == len(parent.children):
        return False
    exhibit, after = parent.children[index : index + 2]
    return (
        _kind_of(exhibit.element) in ("figure", "table")
        and "id" in exhibit.element.attrib
        and _room_mm(context, exhibit, earlier) > _FLOAT_FROM_MM
        and may_go_first(after.element, earlier[-1].element)
    )


def _if_it_fits(
    place: Callable[[], Any], box: Any, earlier: Sequence[Any], others: Sequence[Any]
) -> Any:
    """Place a box whole. If it does not fit, undo the try and return None."""
    top, before = box.position_y, _copies_of(others)
    _restyle(box, break_inside="avoid")
    outcome = place()
    if _is_placed(box, earlier):
        return outcome
    box.position_y = top
    _put_back(others, before)
    return None


def _is_placed(box: Any, earlier: Sequence[Any]) -> bool:
    return bool(earlier) and earlier[-1].element is box.element


def _is_exhibit(element: Any) -> bool:
    return element is not None and "exhibit" in element.get("class", "").split()


def _kind_of(element: Any) -> str | None:
    if element is None:
        return None
    if element.tag == "pre":
        return "listing"
    classes = element.get("class", "").split() if element.tag == "div" else ()
    kind = next((name for name in (*_MOST_BLANK_MM, "figure") if name in classes), None)
    if kind in ("table", "scroll") and len(element.findall(".//tr")) > _MOST_ROWS:
        return "listing"
    return kind


def _shows_output_of(element: Any, before: Any) -> bool:
    """Whether an element is what the code in the element `before` it has printed or drawn."""
    kinds = {"cell": ("cell", "table", "figure"), "listing": ("cell",)}
    is_output = _kind_of(element) in kinds.get(_kind_of(before) or "", ())
    return is_output and _holds_code(before) and not _holds_code(element)


def _holds_code(exhibit: Any) -> bool:
    return any(pre.get("class") != "output" for pre in exhibit.findall("pre"))


def _room_mm(context: Any, box: Any, earlier: Sequence[Any]) -> float:
    """Return what would be blank if a box moved on, with the headings and code that go with it."""
    top = box.position_y
    for leader in reversed(earlier):
        if not leader.is_in_normal_flow() or leader.style["break_after"] != "avoid":
            break
        top = leader.position_y
    return float(context.page_bottom - top) / _PIXELS_A_MM


def _restyle(box: Any, **properties: str) -> None:
    if any(box.style[name] != value for name, value in properties.items()):
        box.style = box.style.copy()  # like boxes share one
        box.style.update(properties)
