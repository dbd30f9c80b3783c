"""The two elements that are kept without any Markdown in them: `<pre>` and `<svg>`."""

import re
import textwrap
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import tinyhtml5

from report.prose.syntax.html.cleaning import cleaned
from report.prose.syntax.html.pre_formulas import has_formulas
from report.prose.syntax.html.secrecy import element_doubts, is_hidden_element
from report.prose.syntax.html.styles import WHITE, Colour, ground_of
from report.prose.syntax.html.tags import (
    ELEMENTS,
    HTML_TOO_DEEP,
    INLINES,
    MAX_HTML_DEPTH,
    TAG,
    HtmlTag,
    closed_names,
    is_element,
    paired_tags,
    tag_of,
)

_SVG = "{http://www.w3.org/2000/svg}"
COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_SIGN = re.compile(rf"{TAG.pattern}|<")
_MEANINGFUL = ("b", "strong", "i", "em", "u", "s", "sub", "sup", "a")
_HIDING_RULE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_ACTIVE = ("script", "iframe", "object", "embed", "set", "animate")


class Preformatted(NamedTuple):
    text: str
    syntax: str
    html: str  # only if its tags mean more than a highlighter's colours do, or it has formulas
    has_formulas: bool


def preformatted(source: str) -> Preformatted:
    """Return what a `<pre>` shows. Raise ValueError if that cannot be told."""
    root = shown_body(_with_code_escaped(COMMENT.sub("", source)))
    if root.find(".//img") is not None:
        raise ValueError("an image cannot stand in <pre>. Move it out.")
    for element in root.iter():
        if element.tag == "br":
            element.tag, element.text = "span", "\n"
        element.tag = {"del": "s", "strike": "s", "ins": "u"}.get(element.tag, element.tag)
        element.attrib.pop("style", None)
    text = textwrap.dedent("".join(root.itertext())).strip("\n").rstrip() + "\n"
    syntax = re.search(r"""class=["'][^"']*\blang(?:uage)?-([\w+]+)""", source)
    html = ""
    is_code = bool(syntax) or root.find(".//code") is not None
    is_maths = not is_code and has_formulas(text)
    if is_maths or any(element.tag in _MEANINGFUL for element in root.iter()):
        for element in root.iter():
            element.tag = element.tag if element.tag in _MEANINGFUL else "span"
        html = cleaned(tostring(root, encoding="unicode", method="html"))
    return Preformatted(text, syntax[1] if syntax else "", html, is_maths)


def _with_code_escaped(source: str) -> str:
    """Escape each `<` that begins no tag of a line's markup, as in `vector<int>` and `a<b>c`."""
    closed = closed_names(source)
    matches = [match for match in TAG.finditer(source) if is_element(match, closed)]
    tags = [tag_of(match) for match in matches]
    closings = paired_tags(tags)
    paired, markup = {*closings, *closings.values()}, set[int]()
    for index, (match, tag) in enumerate(zip(matches, tags, strict=True)):
        if tag.name in (*INLINES, "pre", "div", "p"):
            is_bare = not (match["attributes"] or tag.is_empty or tag.is_closing)
            if index in paired or not is_bare or tag.name == "code":
                markup.add(match.start())
        elif tag.name == "details" or (match["attributes"] and is_hidden_element(tag)):
            raise ValueError(
                f"<{tag.name}> hides nothing inside <pre>. Move it out, or write &lt; to show it."
            )
    return _SIGN.sub(
        lambda sign: sign[0] if sign.start() in markup else sign[0].replace("<", "&lt;"), source
    )


def drawing_file(source: str) -> str:
    """Return an `<svg>` as a file of its own, less its scripts and what it hides."""
    drawing = shown_body(source).find(f".//{_SVG}svg")
    if drawing is None:
        raise ValueError("this drawing cannot be read. Save it as a file, and write ![](file).")
    for element in drawing.iter():
        element.tag = str(element.tag).removeprefix(_SVG)
        if element.tag == "style" and _HIDING_RULE.search(element.text or ""):
            raise ValueError("this drawing's style sheet hides a part of it. Remove that part.")
        for key, value in list(element.attrib.items()):
            is_link = element.tag == "a" and key.endswith("href")
            if is_link or key.startswith("on") or "xmlns" in key or "javascript:" in value.lower():
                del element.attrib[key]
    drawing.set("xmlns", _SVG.strip("{}"))
    drawing.tail = None
    return tostring(drawing, encoding="unicode")


def shown_body(source: str) -> Element:
    """Return the body of a piece of HTML, with nothing in it that is hidden or that runs."""
    tags = [tag_of(match) for match in TAG.finditer(source) if not match["end"]]
    depth = 0
    for tag in (tag for tag in tags if not tag.is_empty):
        depth = max(depth - 1, 0) if tag.is_closing else depth + 1
        if depth > MAX_HTML_DEPTH:
            raise ValueError(HTML_TOO_DEEP)
    body: Element = tinyhtml5.parse(source, namespace_html_elements=False).find("body")
    _prune(body, WHITE)
    return body


def _prune(parent: Element, ground: Colour | None) -> None:
    for child in parent:
        tag = opening_of(child)
        is_unseen = child.get("display") == "none" or child.get("opacity") == "0"
        if not tag or is_unseen or tag.name in _ACTIVE or is_hidden_element(tag):
            child.tag, child.attrib, child.text, child[:] = "g", {}, None, []
        elif tag.name in ELEMENTS and (doubt := next(element_doubts(tag, ground), "")):
            raise ValueError(doubt)
        else:
            _prune(child, ground_of(tag.given, ground))


def opening_of(element: Element) -> HtmlTag | None:
    """Return an element's opening tag, or None for a comment."""
    if not isinstance(element.tag, str):
        return None
    plain = {key: value for key, value in element.attrib.items() if re.fullmatch(r"[\w-]+", key)}
    match = TAG.match(tostring(Element(element.tag.rpartition("}")[2], plain), encoding="unicode"))
    return tag_of(match) if match else None
