"""What an author's `<style>` hides. The sheet is dropped, so that would otherwise be published.

<style> .later { display: none } </style>
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import tinycss2

from report.prose.read.segments import Embed, Segment
from report.prose.syntax.html.secrecy import style_hides, style_may_hide, style_shows
from report.prose.syntax.html.styles import WHITE, Style, colour_of, declarations
from report.prose.syntax.tokens import Attributes
from report.support.places import Place

_SIMPLE = re.compile(r"(?:\w+)?(?:[.#][\w-]+)*")
_CONDITION = re.compile(r"\[[^\]]*\]|:[\w-]+(?:\([^()]*\))?|\*")
_NO_ELEMENT = re.compile(r"::|:(?:before|after)\b")
_DEEPEST = 5
# What Markdown itself makes, and so has no tag in the source.
_OF_MARKDOWN = re.compile(r"p|h[1-6]|blockquote|[uod]l|li|em|strong|del|s|code|pre|table|t[rdh]|a")


class HidingRule(NamedTuple):
    place: Place
    selector: str
    name: str  # of the element, or nothing for any
    marks: frozenset[str]  # such as `.later` and `#top`
    is_sure: bool  # whether it hides all that has these, wherever that stands

    def matches(self, name: str, given: Attributes) -> bool:
        own = {f"#{given.name}", *(f".{each}" for each in given.classes)}
        return self.name in ("", name) and self.marks <= own

    @property
    def may_hide_markdown(self) -> bool:
        is_anywhere = not re.search(r"[.#]", self.selector)
        return is_anywhere and bool(_OF_MARKDOWN.fullmatch(self.name))


def hiding_rules(segments: Sequence[Segment]) -> list[HidingRule]:
    """Return the rules of all the style sheets that hide something, or that may."""
    rules: list[tuple[HidingRule, Style]] = []
    for sheet in segments:
        if isinstance(sheet, Embed) and sheet.tag and sheet.tag.name == "style":
            css = sheet.text[len(sheet.tag.text) :].rpartition("<")[0]
            rules += _rules_in(css, sheet.place, 0)
    shown = {mark for rule, style in rules if style_shows(style) for mark in rule.marks}
    return [
        rule._replace(is_sure=rule.is_sure and style_hides(style) and shown.isdisjoint(rule.marks))
        for rule, style in rules
        if style_hides(style) or style_may_hide(style) or _is_unseen_ink(style)
    ]


def _is_unseen_ink(style: Style) -> bool:
    ink = colour_of(style.get("color", ""))
    ground = style.get("background-color") or style.get("background")
    behind = colour_of(ground) if ground else WHITE
    return bool(ink and behind and ink.vanishes_on(behind))


def _rules_in(css: Any, place: Place, depth: int) -> Iterator[tuple[HidingRule, Style]]:
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "at-rule" and rule.content and "keyframes" not in rule.lower_at_keyword:
            yield from _rules_in(rule.content, place, depth + 1) if depth < _DEEPEST else ()
        if rule.type != "qualified-rule":
            continue
        for selector in map(str.strip, tinycss2.serialize(rule.prelude).split(",")):
            if _NO_ELEMENT.search(selector):
                continue
            last = re.split(r"[\s>+~]+", _CONDITION.sub("", selector))[-1]
            name, *marks = re.split(r"(?=[.#])", last)
            is_sure = not depth and bool(_SIMPLE.fullmatch(selector))
            found = HidingRule(place, selector, name.lower(), frozenset(marks), is_sure)
            yield found, declarations(rule.content)
