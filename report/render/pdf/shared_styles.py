"""One computed style for all like elements, in all the PDFs that share a style sheet.

A style works out each property when it is first asked for, which takes a fifth of a short PDF's
time. A class's sheets have the same elements with other words, so only the first need do that.
Like the other short cuts, this changes no byte of the PDF.
"""

import contextlib
import math
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from weasyprint import css
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.formatting_structure import boxes
from weasyprint.layout import absolute, block, inline, page, percent, table

from report.support.patching import replaced

_MOST_STYLES = 2_000  # that are kept for the next PDF
_SIDES = ("top", "right", "bottom", "left")
# The sizes of a box of text before it is measured. No rule can set them.
_TEXT_BOX = {
    **{
        name.format(side): 0
        for name in ("margin_{}", "padding_{}", "border_{}_width")
        for side in _SIDES
    },
    **{"width": "auto", "min_width": 0, "max_width": math.inf},
    **{"height": "auto", "min_height": 0, "max_height": math.inf},
}
# Where no rule sets one of these, it is simply the parent's value or the initial one.
_PLAIN_PROPERTIES = {
    name
    for name in INITIAL_VALUES
    if name not in {"display", "float", "position", "page", *INITIAL_NOT_COMPUTED}
    and not name.startswith("text_decoration")
}
_LOGICAL_SIDES = ("_block", "_inline", "block_size", "inline_size", "_start_", "_end_")

_compute_property = css.ComputedStyle.__missing__
_set_computed_styles = css.StyleFor.set_computed_styles
_resolve_percentages = percent.resolve_percentages


class SharedStyles:
    """The styles that have been computed. WeasyPrint copies one before it makes it differ."""

    def __init__(self) -> None:
        self._styles: dict[Hashable, Any] = {}

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        """Have the PDF that is laid out within this block take its styles from here."""
        if len(self._styles) > _MOST_STYLES:
            self._styles.clear()

        def set_style(style_for: Any, *arguments: Any, **options: Any) -> None:
            self._set_style(style_for, *arguments, **options)

        with contextlib.ExitStack() as stack:
            stack.enter_context(replaced(css.StyleFor, set_computed_styles=set_style))
            for kind in (css.AnonymousStyle, css.ComputedStyle):
                stack.enter_context(replaced(kind, copy=_copier(kind)))
            stack.enter_context(replaced(css.ComputedStyle, __missing__=_property_value))
            for module in (absolute, block, inline, page, table):
                stack.enter_context(replaced(module, resolve_percentages=_set_sizes))
            yield

    def _set_style(
        self,
        style_for: Any,
        element: Any,
        parent: Any,
        root: Any = None,
        pseudo_type: str | None = None,
        base_url: str | None = None,
        target_collector: Any = None,
    ) -> None:
        """Give an element its style, which follows from its parent's and from its own rules."""
        styles = style_for.get_computed_styles()
        rules = style_for.get_cascaded_styles().get((element, pseudo_type), {})
        # A kept style holds its parent and its rules, so nothing else can come to have their ids.
        key = (id(styles.get((parent, None))), pseudo_type, *map(_hashable, rules.items()))
        if key not in self._styles:
            _set_computed_styles(style_for, element, parent, root, pseudo_type, base_url)
            self._styles[key] = styles[element, pseudo_type]
        style = styles[element, pseudo_type] = self._styles[key]
        if target_collector and style["anchor"]:
            target_collector.collect_anchor(style["anchor"])


def _hashable(rule: tuple[str, Any]) -> Hashable:
    name, (value, (origin, layer, specificity)) = rule
    try:
        hash(value)
    except TypeError:
        value = ("at", id(value))
    return name, value, origin, layer, *specificity


def _copier(kind: Any) -> Callable[[Any], Any]:
    """Return a `copy` for a kind of style, whose result knows the style that it was made from."""
    copy = kind.copy

    def copy_with_original(style: Any) -> Any:
        copied = copy(style)
        copied.original = getattr(style, "original", style)
        return copied

    return copy_with_original


def _property_value(style: Any, name: str) -> Any:
    """Return a property's value at once if no rule sets it, which is so for nine in ten."""
    original = getattr(style, "original", None)
    # Of all that is changed in a copy, only the font's size bears on other properties.
    if original is not None and style.get("font_size") in (None, original["font_size"]):
        value = style[name] = original[name]
        return value
    if not hasattr(style, "is_plain"):
        # A rule for `margin-inline` sets `margin-left` too, under another name.
        given = " ".join(style.cascaded)
        style.is_plain = not style.is_root_element and not any(s in given for s in _LOGICAL_SIDES)
    if not style.is_plain or name in style.cascaded or name not in _PLAIN_PROPERTIES:
        return _compute_property(style, name)
    value = style[name] = style.parent_style[name] if name in INHERITED else INITIAL_VALUES[name]
    return value


def _set_sizes(box: Any, containing_block: Any) -> None:
    """Give a box the sizes that its style asks for, in a container of this size."""
    if type(box) is boxes.TextBox:
        vars(box).update(_TEXT_BOX)
        return
    # A copy may be changed at any time, and a table sets its cells' borders.
    if hasattr(box.style, "original") or box.style["border_collapse"] == "collapse":
        _resolve_percentages(box, containing_block)
        return
    size = containing_block
    if isinstance(size, boxes.Box):
        size = (size.width, size.height)
    key, known = (*size, type(box)), vars(box.style).setdefault("known_sizes", {})
    if key in known:
        vars(box).update(known[key])
    else:
        _resolve_percentages(box, containing_block)
        known[key] = {name: getattr(box, name) for name in _TEXT_BOX}
