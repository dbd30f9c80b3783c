"""Kramdown's braces, which Jekyll's and MkDocs's pages have, and Liquid's comments.

{: .note}, {:target="_blank"}, {:toc}, {::comment} … {:/comment}, {% comment %} … {% endcomment %}
"""

import re
from dataclasses import replace

from report.prose.read.segments import AttributeList, Comment, Embed, Segment
from report.prose.read.spot import Spot
from report.prose.syntax.divs import kind_of
from report.prose.syntax.hiding import may_hide
from report.prose.syntax.html.secrecy import block_attributes, element_doubts, is_hidden_element
from report.prose.syntax.html.styles import WHITE
from report.prose.syntax.html.tags import HtmlTag
from report.prose.syntax.tokens import Flags, attributes_of
from report.support.text import quoted

_ITEM = r"""[.#][^\W\d][\w-]*|[\w-]+=(?:"[^"\n]*"|'[^'\n]*'|[\w%.-]+)|toc\b"""
_LIST = re.compile(rf"\{{:(?P<items>(?:[ \t]*(?:{_ITEM}))++)[ \t]*\}}")
_SWITCH = re.compile(r"\{::options [^{}]*/\}|\{::nomarkdown\}|\{:/(?:nomarkdown)?\}")
_COMMENT_ENDS = (
    (re.compile(r"\{::comment\}"), re.compile(r"\{:/(?:comment)?\}"), "{:/comment}"),
    (
        re.compile(r"\{%-?\s*comment\s*-?%\}"),
        re.compile(r"\{%-?\s*(?:(?P<inner>comment)|endcomment)\s*-?%\}"),
        "{% endcomment %}",
    ),
)
_IMAGE_BEFORE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)\Z")
_LONGEST_LEAD = 1000


def read_kramdown(spot: Spot) -> Segment | None:
    if comment := read_long_comment(spot):
        return comment
    if switch := _SWITCH.match(spot.source, spot.start):
        return Comment(spot.place, switch[0])
    if not (found := _LIST.match(spot.source, spot.start)):
        return None
    text, braces = found[0], _in_pandocs_braces(found)
    given = attributes_of(braces)
    if refusal := hiding_refusal(text, {}):
        return spot.mistake(text, refusal)
    if "start" in given.keys:
        return spot.mistake(text, f"{quoted(text)} is not read. Type each item's own number.")
    line = spot.source[max(spot.start - _LONGEST_LEAD, 0) : spot.start].rpartition("\n")[2]
    if _IMAGE_BEFORE.search(line):
        return Embed(spot.place, text, braces)
    if given.name:
        return Embed(spot.place, text, f'<a id="{given.name}"></a>')
    return AttributeList(spot.place, text, given)


def hiding_refusal(text: str, flags: Flags) -> str:
    """Return the message for braces that would hide something on the site, or else nothing."""
    if not (found := _LIST.fullmatch(text)):
        return ""
    given = replace(attributes_of(_in_pandocs_braces(found)), flags=flags)
    tag = HtmlTag("div", False, False, given, text)
    as_block = block_attributes(tag)
    is_secret = is_hidden_element(tag) or may_hide(as_block) or kind_of(as_block) == "solution"
    if is_secret or next(element_doubts(tag, WHITE), None):
        remedy = "Put what is withheld in ::: {.solution} or ::: {.hidden}, or else remove this."
        return f"{quoted(text)} withholds nothing here. {remedy}"
    return ""


def _in_pandocs_braces(found: re.Match[str]) -> str:
    return "{" + " ".join(re.findall(_ITEM, found["items"])) + "}"


def read_long_comment(spot: Spot) -> Segment | None:
    """Read a comment that lies between two tags. Liquid's may hold others."""
    for opening, ending, remedy in _COMMENT_ENDS:
        if not (opened := opening.match(spot.source, spot.start)):
            continue
        depth = 1
        for tag in ending.finditer(spot.source, opened.end()):
            depth += 1 if tag.groupdict().get("inner") else -1
            if not depth:
                return Comment(spot.place, spot.text_to(tag.end()))
        return spot.mistake(opened[0], f"this comment is never closed. End it with {remedy}.")
    return None
