"""What holds no prose, and is taken whole: a script, a video, a widget, `<pre>` and `<svg>`.

<iframe src="https://example.org"></iframe>, {{< video a.mp4 >}}, {{< pagebreak >}}
"""

import re
from html import escape
from urllib.parse import quote

from report.prose.read.mathml import tex_of_mathml
from report.prose.read.maths import formula_at
from report.prose.read.segments import Embed, Segment
from report.prose.read.spot import Spot
from report.prose.read.style_sheets import sheet_of
from report.prose.syntax.html.secrecy import is_hidden_element
from report.prose.syntax.html.tags import (
    EMBEDS,
    EMPTIED,
    NOTHING,
    TAG,
    HtmlTag,
    closed_names,
    is_element,
    tag_of,
)
from report.prose.syntax.html.verbatim import COMMENT, drawing_file, preformatted
from report.support.resources import data_uri

_SHORTCODE = re.compile(
    r"""\{\{<\s*(?:pagebreak|video\s+(?:src=)?(?P<address>"[^"]*"|'[^']*'|[^\s>]+)"""
    r"(?P<options>[^>]*))\s*>\}\}"
)
_DOCTYPE = re.compile(r"(?m)^<!doctype html>(?=\s*<html)", re.IGNORECASE)
_TITLE = re.compile(r'\btitle="([^"]*)"')
_VIDEO_SITE = re.compile(r"youtu\.?be|vimeo|panopto|dailymotion|loom\.com|\.(?:mp4|webm)\b")
_MUST_BE_CLOSED = ("script", "style", "pre", "svg", "math", "textarea", "title")
_KINDS = {"script": "script", "video": "video", "audio": "audio"}
_MARGIN = re.compile(r"[ \t>]*>[ \t]?")


def read_media_shortcode(spot: Spot) -> Segment | None:
    if not (shortcode := _SHORTCODE.match(spot.source, spot.start)):
        return None
    if not shortcode["address"]:
        return Embed(spot.place, shortcode[0], "\\newpage{}")
    title = _TITLE.search(shortcode["options"])
    stand_in = gap_tag("video", shortcode["address"].strip("\"'"), title[1] if title else "")
    return Embed(spot.place, shortcode[0], stand_in)


def read_embed(spot: Spot) -> Segment | None:
    if doctype := _DOCTYPE.match(spot.source, spot.start):
        return Embed(spot.place, doctype[0], NOTHING)
    opening = TAG.match(spot.source, spot.start)
    if opening and _is_sentence_mark(opening):
        # The page cannot tell by itself, if only a formula or a comment shows what these are.
        return Embed(spot.place, opening[0], escape(opening[0]))
    if not opening or opening["slash"] or opening["name"].lower() not in EMBEDS:
        return None
    is_above = spot.source[spot.start - 1 : opening.end() + 1] == f"\n{opening[0]}\n"
    is_sure = opening["attributes"] or (is_above and opening["name"] in _MUST_BE_CLOSED)
    if not is_element(opening, closed_names(spot.source)) and not (is_above and is_sure):
        return None
    tag = tag_of(opening)
    end = None if tag.is_empty else _end_of(tag, spot.source, opening.end(), bool(is_sure))
    if end is None and not is_sure:
        return None  # it is only spoken of
    if end is None and tag.name in _MUST_BE_CLOSED and not opening["end"]:
        return spot.mistake(tag.text, f"this <{tag.name}> is never closed. Add </{tag.name}>.")
    text = spot.text_to(end or opening.end())
    if tag.name == "script" and (kind := tag.given.keys.get("type", "")).startswith("math/tex"):
        tex = text[len(tag.text) :].rpartition("<")[0]
        return formula_at(spot, spot.start + len(text), tex, display="display" in kind)
    try:
        if tag.name == "math" and not is_hidden_element(tag):
            tex = tex_of_mathml(_without_quote_marks(spot, text))
            is_display = tag.given.keys.get("display") == "block"
            return formula_at(spot, spot.start + len(text), tex, display=is_display)
        return Embed(spot.place, text, _stand_in(tag, _without_quote_marks(spot, text)), tag)
    except ValueError as error:
        return spot.mistake(text, str(error))


def _is_sentence_mark(tag: re.Match[str]) -> bool:
    return tag[0].lower() in ("<s>", "</s>") and not is_element(tag, closed_names(tag.string))


def _end_of(tag: HtmlTag, source: str, start: int, is_sure: bool) -> int | None:
    """Return where an element ends, unless another of its kind begins first."""
    depth = 1
    for found in re.compile(rf"<(/?){tag.name}\b[^<>]*>", re.IGNORECASE).finditer(source, start):
        if found[1]:
            depth -= 1
        elif tag.name == "svg" and is_sure:
            depth += 1
        elif tag.name != "script" or not is_sure:
            return None
        if not depth:
            return found.end()
    return None


def _without_quote_marks(spot: Spot, text: str) -> str:
    margin = _MARGIN.match(spot.source, spot.source.rfind("\n", 0, spot.start) + 1)
    return text.replace(f"\n{margin[0].rstrip()}", "\n") if margin else text


def _stand_in(tag: HtmlTag, text: str) -> str:
    """Return the one line that the page's parser gets in an element's place."""
    keys = tag.given.keys
    if tag.name == "style":
        return f'<hr hidden {EMPTIED} sheet="{quote(sheet_of(tag, text))}">'
    if tag.name == "title" or is_hidden_element(tag) or keys.get("type") == "hidden":
        return f"<hr hidden {EMPTIED}>" if tag.name == "pre" else NOTHING
    if tag.name == "pre":
        preformatted(text)  # so that its mistakes are named with the others
        return f'<pre source="{quote(text)}"></pre>'
    text = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if tag.name == "svg":
        if re.search(r"\{\{ .*? \}\}|\{% ", text):
            raise ValueError("a value is not read in <svg>. Draw the picture in a cell.")
        uri = data_uri("image/svg+xml", drawing_file(text).encode())
        title = re.search(r"<title>([^<]*)</title>", text)
        alt = keys.get("aria-label") or (title[1] if title else "")
        return f'<img src="{uri}" alt="{_one_line(alt)}">'
    address = "" if tag.name == "script" else _address_in(text)
    if "{{" in address or "{%" in address:
        raise ValueError(f"a value is not read in <{tag.name}>. Write a link: [words](address).")
    kind = _KINDS.get(tag.name, "video" if _VIDEO_SITE.search(address) else "widget")
    return gap_tag(kind, address, keys.get("title", ""), text.count("\n"))


def _address_in(text: str) -> str:
    """Return an element's own address, or else that of its first `<source>`."""
    for match in TAG.finditer(text):
        keys = tag_of(match).given.keys
        if address := keys.get("src") or keys.get("data") or keys.get("data-src"):
            return address
    return ""


def gap_tag(kind: str, address: str, title: str, breaks: int = 0) -> str:
    """Return the line that the page makes a link or a marked gap of."""
    address, title = _one_line(address), _one_line(title)
    return f'<embed gap="{kind}" breaks={breaks} src="{address}" title="{title}">'


def _one_line(value: str) -> str:
    return escape(" ".join(value.split())).replace("|", "&#124;").replace("`", "&#96;")
