"""HTML's tags, and which angle brackets are only text.

<td colspan=2> and </td>, but not List<String>, n<a and m>3, or cp <source> <target>
"""

import html
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from report.prose.syntax.tokens import Attributes
from report.support.errors import LimitMessage

MAX_HTML_DEPTH = 40
HTML_TOO_DEEP = LimitMessage(
    f"this is nested deeper than the limit of {MAX_HTML_DEPTH} HTML elements."
)
# The mark of a hidden element whose content the reader has dropped.
EMPTIED = "emptied"
NOTHING = f"<wbr hidden {EMPTIED}>"


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
LISTS = _names("ul ol dl")
ITEMS = _names("li dt dd")
CELLS = _names("td th")
ROW_GROUPS = _names("thead tbody tfoot")
TABLE_PARTS = CELLS | ROW_GROUPS | _names("tr caption")
# These only hold other blocks, as `:::` does.
DIVISIONS = _names(
    "div p details summary figure figcaption section article aside header footer nav main "
    "address form fieldset legend html body head template noscript dialog"
)
# These hold no prose. The reader takes each whole, and leaves a stand-in.
EMBEDS = _names(
    "script style pre svg math iframe video audio object embed canvas textarea select input title"
)
_WITHOUT_EFFECT = _names("meta link col colgroup")
BLOCKS = (DIVISIONS | HEADINGS | LISTS | ITEMS | TABLE_PARTS | _WITHOUT_EFFECT) | _names(
    "table blockquote hr pre style"
)
# HTML has no such elements, but authors guess at them, and a browser shows only their content.
_GUESSED = _names("left right centre justify middle bold italic underline red green blue h7 h8")
INLINES = _GUESSED | _names(
    "a b strong i em u s del ins strike mark small big sub sup span font center code tt kbd samp "
    "var cite dfn q abbr acronym time nobr label button picture source img br wbr "
    "bdi bdo blink marquee"
)
VOID = _names("img br wbr hr meta link col source embed input")
ELEMENTS = BLOCKS | INLINES | EMBEDS
# Authors leave these open. Any other that is bare and never closed is a word: `cp <source>`.
_OFTEN_UNCLOSED = (HEADINGS | LISTS | ITEMS | CELLS) | _names(
    "b strong i em u sub sup font center p div tr br wbr hr details summary blockquote"
)
# Annotated text and XML have these names too: `<TIME>noon</TIME>`, `<book><title>`.
_ANNOTATIONS = _GUESSED | _names("time label address source object input title head")
_SWITCHES = _names("hidden open controls autoplay allowfullscreen async defer scoped reversed")

_VALUE = r""""[^"]*"|'[^']*'|(?:[^\s"'<>/]|/(?!>))+"""
_ATTRIBUTE = re.compile(rf"([\w:.%-]+)(?:\s*=\s*({_VALUE}))?")
TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[A-Za-z][A-Za-z0-9-]*+)"
    rf"""(?P<attributes>(?:(?:[\s,;]++|(?<=["']))[\w:.%-]++(?:\s*=\s*(?:{_VALUE}))?)*+)"""
    r"[\s,;]*+(?P<end>/?)\s*>"
)
_BROKEN_TAG = re.compile(
    r"""<(?P<name>[A-Za-z]\w*+)(?:\s+(?:[\w-]+\s+)?[\w-]{2,}\s*=\s*["'“”]"""
    r"|\s[^<>\n]{0,200}(?:\bhidden\b|display\s*:\s*none)[^<>\n]{0,200}>|(?<=details)(?:\s|\Z))"
)
_CLOSING = re.compile(r"</([A-Za-z][A-Za-z0-9-]*)\s*>")
_CODE_SPAN = re.compile(r"\\`|(``?)[^`\n]++\1")
_DOCUMENT = re.compile(r"</html>|<head>\s*+<(?:link|meta|script|style|title)", re.IGNORECASE)
_WITH_ATTRIBUTES = re.compile(r"<([A-Za-z]++)\s++(?:hidden|[\w-]++\s*=)")
# A language model's tokens, where they can strike nothing out: `<s> I am`, `P(I|<s>)`, `<unk>`.
_SENTENCE_MARK = re.compile(r"""<s>(?:[\s,|)"'”’]|</?s>|\[INST)|[(|]\s*</s>|<unk>|<pad>""", re.I)


class HtmlTag(NamedTuple):
    name: str  # in lower case
    is_closing: bool
    is_empty: bool  # whether it needs no closing tag
    given: Attributes
    text: str  # as typed


def tag_of(match: re.Match[str]) -> HtmlTag:
    """Return what a match of `TAG` says."""
    name, identity, classes, pairs = match["name"].lower(), "", list[str](), list[tuple[str, str]]()
    for key, typed in _ATTRIBUTE.findall(match["attributes"]):
        is_quoted = typed.startswith(("'", '"'))
        value = html.unescape(typed[1:-1] if is_quoted else typed.strip("“”").rstrip(",;"))
        key = re.sub(r"^data-(?=when-|unless-)", "", key.lower())
        if key == "id" or (key == "name" and name == "a"):
            identity = identity or value
        elif key == "class":
            classes += value.split()
        else:
            pairs.append((key, value))
    # A browser takes `<div hidden/>` for an opening tag.
    is_empty = name in VOID or (name == "a" and bool(match["end"]) and "href" not in dict(pairs))
    given = Attributes(identity, tuple(classes), tuple(pairs))
    return HtmlTag(name, bool(match["slash"]), is_empty, given, match[0])


@lru_cache(maxsize=8)
def closed_names(source: str) -> frozenset[str]:
    """Return the names, as typed, of the elements that a source closes outside backticks.

    A name is left out if the source shows that it is an annotation or a token there.
    """
    if "<" not in source:
        return frozenset()
    prose = _CODE_SPAN.sub("", source)
    closed = frozenset(_CLOSING.findall(prose))
    names = {typed.lower() for typed in closed}
    is_annotated = not names <= ELEMENTS
    words = {
        typed
        for typed in closed
        if typed.lower() in _ANNOTATIONS and (is_annotated or typed.isupper())
    }
    if _DOCUMENT.search(prose):
        words.clear()
    lowered = prose.lower()
    if _SENTENCE_MARK.search(source) or lowered.count("<s>") != lowered.count("</s>"):
        words |= {"s", "S"}
    with_attributes = set(_WITH_ATTRIBUTES.findall(prose))
    return closed - (words - with_attributes)


def is_element(match: re.Match[str], closed: frozenset[str]) -> bool:
    """Whether a match of `TAG` is HTML. `closed` is what `closed_names` gives for its file."""
    typed, name, start = match["name"], match["name"].lower(), match.start()
    before = match.string[max(start - 2, 0) : start]
    if name not in ELEMENTS or before == "](":
        return False
    if match["slash"]:
        return typed in closed or not (name == "s" or name in _ANNOTATIONS)
    if first := _ATTRIBUTE.search(match["attributes"]):
        if first[2] or first[1].lower() in _SWITCHES:
            return True
        return len(name) > 1 and (typed in closed or "=" in match["attributes"])
    if typed in closed or name in ("br", "hr"):
        return True
    if name in ("dt", "dd") and closed.isdisjoint(("dl", "DL")):  # a determiner: <DT>?<JJ>*<NN>
        return False
    is_type = before[-1:].isalnum() and typed[0].isupper()
    return not is_type and (name in _OFTEN_UNCLOSED or name in closed)


def broken_tags(text: str) -> list[re.Match[str]]:
    """Return the starts of what can only be meant as tags, in a text whose tags were taken out."""
    return [start for start in _BROKEN_TAG.finditer(text) if start["name"].lower() in ELEMENTS]


def broken_tag_message(start: re.Match[str]) -> str:
    return (
        f"this <{start['name']}> tag cannot be read. Check its quotation marks and its >, "
        "or write \\< for the sign."
    )


def paired_tags(tags: Iterable[HtmlTag]) -> dict[int, int]:
    """Return the index of each element's closing tag by that of its opening, if it has one."""
    closings: dict[int, int] = {}
    opened: dict[str, list[int]] = defaultdict(list)
    for index, tag in enumerate(tags):
        # A browser ends a heading at the closing tag of any level.
        waiting = opened["h1" if tag.name in HEADINGS else tag.name]
        if tag.is_closing and waiting:
            closings[waiting.pop()] = index
        elif not tag.is_closing and not tag.is_empty:
            waiting.append(index)
    return closings
