"""What an author's `<style>` hides. The sheet is dropped, so that would otherwise be published.

<style> .later { display: none } </style>
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import tinycss2

from report.prose.read.segments import Embed, Segment
from report.prose.syntax.html.secrecy import style_hides, style_may_hide, style_shows
from report.prose.syntax.html.styles import WHITE, Style, colour_of, declarations, style_of
from report.prose.syntax.html.tags import HtmlTag
from report.prose.syntax.tokens import Attributes
from report.support.places import Place
from report.support.text import quoted

_SIMPLE = re.compile(r"(?:\w+)?(?:[.#][\w-]+)*")
_CONDITION = re.compile(r"\[[^\]]*\]|:[\w-]+(?:\([^()]*\))?|\*")
_NO_ELEMENT = re.compile(r"::|:(?:before|after)\b")
_DEEPEST = 5
# What Markdown itself makes, and so has no tag in the source.
_OF_MARKDOWN = re.compile(r"p|h[1-6]|blockquote|[uod]l|li|em|strong|del|s|code|pre|table|t[rdh]|a")

Sheet = tuple[Place, str]


class HidingRule(NamedTuple):
    place: Place
    selector: str
    name: str  # of the element, or nothing for any
    marks: frozenset[str]  # such as `.later` and `#top`
    is_sure: bool  # whether it hides all that has these, wherever that stands

    def matches(self, name: str, given: Attributes) -> bool:
        return self.name in ("", name) and self.marks <= _marks_of(given)

    @property
    def may_hide_markdown(self) -> bool:
        is_anywhere = not re.search(r"[.#]", self.selector)
        return is_anywhere and bool(_OF_MARKDOWN.fullmatch(self.name))

    @property
    def message(self) -> str:
        return (
            f"the rule for {quoted(self.selector)} may hide some text, but a style sheet is not "
            "kept. Put that text in ::: {.solution} or ::: {.hidden} to withhold it, and remove "
            "the rule."
        )


class HidingRules:
    """Rules filed by a class or an id, so that an element is tried against few of them."""

    def __init__(self, sheets: Iterable[Sheet], of_other_language: Iterable[Sheet] = ()) -> None:
        own = _hiding_rules(sheets)
        # A translation may lack its source's sheet. Files that each have rules may mean to differ.
        known = {rule.selector for rule in own}
        others = (rule for rule in _hiding_rules(of_other_language) if rule.selector not in known)
        self.all = own + [rule._replace(is_sure=rule.is_sure and not own) for rule in others]
        self._by_mark: dict[str, list[HidingRule]] = {}
        for rule in self.all:
            self._by_mark.setdefault(min(rule.marks, default=""), []).append(rule)

    def matching(self, name: str, given: Attributes) -> list[HidingRule]:
        marks = sorted({"", *_marks_of(given)})
        rules = (rule for mark in marks for rule in self._by_mark.get(mark, ()))
        return [rule for rule in rules if rule.matches(name, given)]

    def surely_hiding(self, tag: HtmlTag) -> HidingRule | None:
        sure = next((rule for rule in self.matching(tag.name, tag.given) if rule.is_sure), None)
        return None if sure and style_shows(style_of(tag.given)) else sure


def _marks_of(given: Attributes) -> set[str]:
    return {f"#{given.name}", *(f".{each}" for each in given.classes)}


def sheet_of(tag: HtmlTag, element: str) -> str:
    """Return what a `<style>` holds."""
    return element[len(tag.text) :].rpartition("<")[0]


def sheets_in(segments: Sequence[Segment]) -> Iterator[Sheet]:
    for segment in segments:
        if isinstance(segment, Embed) and segment.tag and segment.tag.name == "style":
            yield segment.place, sheet_of(segment.tag, segment.text)


def _hiding_rules(sheets: Iterable[Sheet]) -> list[HidingRule]:
    """Return the rules of these style sheets that hide something, or that may."""
    rules = [rule for place, css in sheets for rule in _rules_in(css, place, 0)]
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
