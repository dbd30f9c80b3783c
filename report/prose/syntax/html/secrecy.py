"""Which elements are hidden, and which may be meant to withhold something and would not.

<div hidden>, <span style="display: none">, <template>, <font color="white">
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from report.prose.syntax.divs import is_tabset, kind_of
from report.prose.syntax.hiding import hiding_doubts, is_hidden, may_hide
from report.prose.syntax.html.styles import BLACK, Colour, Style, colour_of, ground_of, style_of
from report.prose.syntax.html.tags import DIVISIONS, HtmlTag
from report.prose.syntax.names import suggests_withholding
from report.prose.syntax.tokens import Attributes
from report.support.text import quoted

_NEVER_SHOWN = ("template", "noscript", "head", "title")
_KEYS_READ = re.compile(r"hidden|(?:data-)?visibility|(?:when|unless)-.*|collapse|layout.*")
_HIDING_VALUES = {
    "display": re.compile("none"),
    "visibility": re.compile("hidden|collapse"),
    "content-visibility": re.compile("hidden"),
    "opacity": re.compile(r"0*\.?0+%?"),
    "font-size": re.compile(r"0*\.?0+[a-z%]*"),
    "color": re.compile("transparent"),
    "-webkit-text-fill-color": re.compile("transparent"),
}
# Each of these is a known way to put text out of sight, but has other uses too.
_OUT_OF_SIGHT = re.compile(
    r"(?:max-)?(?:height|width):[01](?:px|pt)?;|(?:max-)?(?:height|width):0[a-z%]+;"
    r"|(?:left|right|top|text-indent|margin-left|margin-top):-[0-9]{3}"
    r"|filter:(?:blur|opacity)|clip(?:-path)?:|(?:transform:scale[xy]?\(|scale:)0[);]"
    r"|font-size:(?:[0-2](?:\.[0-9]+)?p[xt]|0?\.[01][0-9]*r?em|[0-9]%)|opacity:0?\.0"
    r"|font:0"
)
_MISTYPED_HIDING = re.compile(r"display\s*[:=]\W*(?:none|hidden)|visibility\s*[:=]\W*(?:hid|none)")
_REMEDY = "Put it in ::: {.solution} or ::: {.hidden} to withhold it"


def style_hides(style: Style) -> bool:
    if "text" in (style.get("background-clip"), style.get("-webkit-background-clip")):
        # The letters are painted with the background.
        style = {name: value for name, value in style.items() if not name.endswith("color")}
    return any(hiding.fullmatch(style.get(name, "")) for name, hiding in _HIDING_VALUES.items())


def style_shows(style: Style) -> bool:
    """Whether a style could undo another that hides."""
    return not style_hides(style) and not {"display", "visibility", "opacity"}.isdisjoint(style)


def style_may_hide(style: Style) -> bool:
    return any(_OUT_OF_SIGHT.match(f"{name}:{value};") for name, value in style.items())


def block_attributes(tag: HtmlTag) -> Attributes:
    """Return the attributes of the `:::` block that says what a tag says."""
    given = tag.given
    classes = list(given.classes)
    pairs = [(key, value) for key, value in given.pairs if _KEYS_READ.fullmatch(key)]
    is_shut = tag.name == "dialog" and "open" not in given.keys
    is_speakers = tag.name in ("div", "aside") and "notes" in classes
    classes = [name for name in classes if name != "notes"]
    if tag.name in _NEVER_SHOWN or is_shut or is_speakers or style_hides(style_of(given)):
        classes.append("hidden")
    if tag.name == "details":
        classes.insert(0, "callout-note")
        pairs.append(("collapse", "true"))
    elif tag.name == "div":
        pairs += [(key, value) for key, value in given.pairs if key in ("title", "name")]
    # As in Quarto, only a `div` is numbered for its name.
    name = given.name if tag.name == "div" or given.name.startswith("sol-") else ""
    return replace(given, name=name, classes=tuple(classes), pairs=tuple(pairs))


def is_hidden_element(tag: HtmlTag) -> bool:
    return is_hidden(block_attributes(tag))


def element_doubts(tag: HtmlTag, around: Colour | None) -> Iterator[str]:
    """Yield a message for each sign that a published element is not meant to be read.

    `around` is the colour behind it.
    """
    given, style = block_attributes(tag), style_of(tag.given)
    yield from hiding_doubts(given)
    is_solution = kind_of(given) == "solution"
    if tag.name not in DIVISIONS and (is_solution or may_hide(given)):
        yield f"a class withholds nothing here, on <{tag.name}>. {_REMEDY}, or use a <div>."
        return
    if is_solution:
        return
    names = [*given.classes, tag.given.name] if tag.name in (*DIVISIONS, "span") else given.classes
    is_folded = "collapse" in given.classes and "show" not in given.classes
    if name := next(filter(suggests_withholding, names), "collapse" if is_folded else ""):
        yield f"the name or class {quoted(name)} withholds nothing. {_REMEDY}, or else remove that."
    if is_tabset(given):
        yield "tabs are read only as ::: {.panel-tabset}. Write that in the place of this tag."
    ink, ground = colour_of(style.get("color", "")), ground_of(tag.given, around)
    if tag.name in ("span", "mark") and "color" not in style and ground != around:
        ink = BLACK
    if ink and ground and ink.alpha and ink.vanishes_on(ground):
        yield f"text in its background's colour can still be read. {_REMEDY}, or recolour it."
    elif not tag.is_empty and (style_may_hide(style) or _MISTYPED_HIDING.search(tag.text.lower())):
        yield f"this style may be meant to hide the text. {_REMEDY}, or else remove the style."
