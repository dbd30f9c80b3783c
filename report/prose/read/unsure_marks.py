"""The classes and ids whose text a project's style sheet hides in some places, or until a click.

.post .later { display: none }    .peek p { opacity: 0 }    #first { visibility: hidden }
"""

import re
from collections.abc import Iterator
from typing import Any

import tinycss2

from report.prose.syntax.html.secrecy import style_hides
from report.prose.syntax.html.styles import Style, colour_of, declarations

_DEEPEST, _LONGEST = 5, 200
# At a selector's end: one class or id, on any element that holds text, or on the text in that.
_MARKED = re.compile(
    r"(?:^|[\s>+~])(?:div|span|p|section|aside|blockquote|li|td)?([.#][^\W\d][\w-]*)"
    r"(?::not\([^()]*\))?(?:[\s>]+(?:\*|p|span|div))?\Z"
)


def unsure_marks(css: str) -> set[str]:
    """Return each `.class` and `#id` that a rule hides. One for paper or a phone does not count."""
    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    selectors = _hiding_selectors(rules, "", 0)
    return {found[1] for selector in selectors if (found := _MARKED.search(selector[-_LONGEST:]))}


def _hiding_selectors(rules: Any, around: str, depth: int) -> Iterator[str]:
    for rule in (rule for rule in rules if rule.type == "qualified-rule"):
        own = [each.strip() for each in tinycss2.serialize(rule.prelude).split(",")]
        # Sass joins a rule to the one around it. Only a selector's end matters here.
        selectors = [
            each.replace("&", around) if "&" in each else f"{around} {each}" for each in own
        ]
        if _conceals(declarations(rule.content)):
            yield from selectors
        if depth < _DEEPEST and any(token.type == "{} block" for token in rule.content):
            inner = tinycss2.parse_blocks_contents(rule.content)
            yield from _hiding_selectors(inner, selectors[-1][-_LONGEST:], depth + 1)


def _conceals(style: Style) -> bool:
    ink = colour_of(style.get("color", ""))
    ground = colour_of(style.get("background-color") or style.get("background", ""))
    is_blotted = bool(ink and ground and ground.alpha and ink.vanishes_on(ground))
    return style_hides(style) or is_blotted or style.get("filter", "").startswith("blur")
