"""An SVG's CSS, worked out and written on each element.

WeasyPrint gives a size of zero to any font size that it cannot read, and paints black any colour
that it cannot, so words would vanish. It also gives up a whole sheet at one unknown selector.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

from report.render.pdf.svg.elements import kind_of
from report.render.pdf.svg.values import Variables, computed

_MEDIUM = 16  # pixels
_PIXELS = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}
_NAMED_SIZES = {
    "xx-small": "9px",
    "x-small": "10px",
    "small": "13px",
    "medium": "16px",
    "large": "18px",
    "x-large": "24px",
    "xx-large": "32px",
    "smaller": "83%",
    "larger": "120%",
}
_SIZE = re.compile(r"([0-9]*\.?[0-9]+(?:e[-+]?[0-9]+)?)([a-z%]*)")
# As in `italic bold 12px/1.2 Helvetica, sans-serif`.
_FONT = re.compile(
    rf"(?P<manner>(?:\S+\s+)*?)(?P<size>[0-9.]+[a-z%]+|{'|'.join(_NAMED_SIZES)})"
    r"(?:\s*/\s*\S+)?\s+(?P<family>.+)",
    re.DOTALL,
)
# Paper shows a picture as a wide, light screen does.
_OTHER_MEDIUM = re.compile("dark|max-|<|not |forced|contrast|print")
_PROPERTY = re.compile("[a-z][a-z-]*")
_OTHER_PAINT = re.compile(r"none|inherit|context-|url\(|color-mix\(|\w+\(from ")
# What the HTML in a `foreignObject` takes from the drawing around it.
INHERITED = ("color", "font-family", "font-size", "font-style", "font-weight", "text-align")


class _Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


def apply_styles(root: Element) -> None:
    """Turn all styles into attributes, and those of any HTML into one `style` an element."""
    matcher = cssselect2.Matcher()
    sheets = [element for element in root.iter() if kind_of(element) == "style"]
    for sheet in sheets:
        sheet.text = _add_rules(matcher, sheet.text or "")
    # All are matched first, since a selector may ask for an attribute that is about to change.
    wrappers = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
    declared = {wrapper.etree_element: _cascade(wrapper, matcher) for wrapper in wrappers}

    def visit(element: Element, outer: Variables, text: dict[str, str], is_html: bool) -> None:
        own = {name: value for name, value, _ in declared[element] if name.startswith("--")}
        variables = Variables(own, outer) if own else outer
        styles = [
            (name, value)
            for name, written, _ in declared[element]
            if _PROPERTY.fullmatch(name) and (value := computed(written, variables))
        ]
        if is_html:
            element.set("style", ";".join(f"{name}:{value}" for name, value in styles))
        else:
            _write_attributes(element, styles, variables, float(text["font-size"][:-2]))
            text = text | {n: element.attrib[n] for n in INHERITED if n in element.attrib}
        if kind_of(element) == "foreignObject":
            element.attrib |= text
        for child in element:
            visit(child, variables, text, is_html or kind_of(element) == "foreignObject")

    visit(root, Variables({}), {"font-size": f"{_MEDIUM}px"}, is_html=False)


def _add_rules(matcher: Any, css: str) -> str:
    """Give the matcher a sheet's rules, and return what is left for WeasyPrint: its fonts."""
    fonts = []
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "at-rule" and rule.lower_at_keyword == "font-face":
            fonts.append(rule.serialize())
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            if rule.content and not _OTHER_MEDIUM.search(tinycss2.serialize(rule.prelude)):
                fonts.append(_add_rules(matcher, tinycss2.serialize(rule.content)))
        elif rule.type == "qualified-rule":
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue
            for selector in selectors:
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, _parsed(tinycss2.serialize(rule.content)))
    return "\n".join(fonts)


def _cascade(wrapper: Any, matcher: Any) -> list[_Declaration]:
    """Return an element's declarations, the weakest first."""
    declarations = [declaration for *_, rule in matcher.match(wrapper) for declaration in rule]
    declarations += _parsed(wrapper.etree_element.get("style", ""))
    return sorted(declarations, key=lambda declaration: declaration.is_important)


@lru_cache(maxsize=1024)
def _parsed(css: str) -> list[_Declaration]:
    return [
        _Declaration(
            part.name if part.name.startswith("--") else part.lower_name,
            tinycss2.serialize(part.value).strip(),
            part.important,
        )
        for part in tinycss2.parse_blocks_contents(css, skip_comments=True)
        if part.type == "declaration"
    ]


def _write_attributes(
    element: Element, styles: list[tuple[str, str]], variables: Variables, outer_size: float
) -> None:
    """Put styles over an element's attributes. Like a browser, leave out what cannot be read."""
    element.attrib.pop("style", None)
    attributes = [
        (name, value if name.endswith("href") else computed(value, variables))
        for name, value in element.attrib.items()
    ]
    element.attrib.clear()
    for name, value in [*attributes, *_longhands(styles)]:
        if value is not None and name == "font-size":
            value = _font_size(value, outer_size)
        elif value is not None and name in ("fill", "stroke") and not _is_paint(value):
            value = None
        elif value is not None and name == "font-family":
            # WeasyPrint would take the quotes and spaces in a list as part of the names.
            value = ",".join(family.strip(" \n\"'") for family in value.split(","))
        if value is not None:
            element.set(name, value)


def _longhands(styles: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Yield the styles, with `font` taken apart."""
    for name, value in styles:
        if name != "font":
            yield name, value
        elif font := _FONT.fullmatch(value):
            manner = font["manner"].split()
            weights = [word for word in manner if word == "bold" or word.isdigit()]
            yield "font-style", "italic" if {"italic", "oblique"} & set(manner) else "normal"
            yield "font-weight", weights[0] if weights else "normal"
            yield "font-size", font["size"]
            yield "font-family", font["family"]


def _font_size(written: str, outer: float) -> str | None:
    """Return a size in pixels. WeasyPrint would apply one such as 80% again at each child."""
    size = _SIZE.fullmatch(_NAMED_SIZES.get(written, written).strip().lower())
    units = _PIXELS | {"%": outer / 100, "em": outer, "ex": outer / 2, "rem": _MEDIUM}
    return f"{float(size[1]) * units[size[2]]:.4f}px" if size and size[2] in units else None


@lru_cache(maxsize=1024)
def _is_paint(value: str) -> bool:
    return bool(_OTHER_PAINT.match(value.strip()) or parse_color(value))
