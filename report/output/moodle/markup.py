"""An edition as HTML that stands alone in Moodle: with its own styles, TeX and files.

Moodle reads gaps, formulas and file addresses out of the HTML's source, with no regard for code or
attributes. So each sign by which it knows them is written as an entity.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple
from urllib.parse import quote, unquote
from xml.etree import ElementTree

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement, PreformattedString

from report.output.moodle.mathjax import for_mathjax
from report.render.drawings import paper_address
from report.render.edition import (
    INSET_MARK,
    PAPER_ONLY,
    Drawing,
    Edition,
    FigureInset,
    FormulaInset,
    without_marked,
)
from report.render.html import render_template
from report.render.palette import ACCENT, MUTED
from report.render.pixels import data_at
from report.support.text import visible_lines

OWN_FILE = "@@PLUGINFILE@@/"

_RULE, _WASH = "1px solid #adb5bd", "rgba(0,0,0,.05)"
# By a tag's name or a class. The rest is left to Moodle's theme.
_STYLES = {
    "img": "max-width:100%",
    "table": "border-collapse:collapse;margin:.5em 0",
    "th": f"padding:.3em .6em;border:{_RULE}",
    "td": f"padding:.3em .6em;border:{_RULE}",
    "pre": f"padding:.6em .8em;background:{_WASH};white-space:pre;overflow-x:auto",
    "blockquote": f"padding-left:1em;border-left:{_RULE}",
    "small": "display:block",
    ".box": f"margin:1.2em 0;padding-left:.9em;border-left:3px solid {ACCENT}",
    ".callout": f"padding:.6em .9em;background:{_WASH}",
    ".box-title": "font-weight:bold",
    ".points": "font-weight:normal;margin-left:.6em",
    ".exhibit": "margin:1em 0",
    ".caption": f"font-size:.9em;color:{MUTED}",
    ".scroll": "overflow-x:auto",
    ".alone": "display:block;margin:1em 0",
    ".logo": "float:right;max-height:3.6em",
    ".centred": "text-align:center",
    ".n": "text-align:right",
    ".underline": "text-decoration:underline",
    ".smallcaps": "font-variant:small-caps",
    ".mark": "background:#ffec99",
    ".best": "font-weight:bold",
    ".wrong": "font-weight:bold;color:#9c3a00",
    ".total": "font-weight:bold",
    ".space": "display:inline-block",
    ".task": "list-style:none",
    ".choices": "list-style:none;padding-left:0",
    ".right": "font-weight:bold",
    ".footnotes": "font-size:.9em",
    ".equation": "display:flex;align-items:center;gap:1em;margin:.5em 0",
    ".equation-body": "display:block;flex:1;min-width:0;overflow:auto hidden;text-align:center",
    ".annotation": f"padding:0 .4em;border:{_RULE};border-radius:1em",
}
_READ_BY_MOODLE = re.compile(r"[{\\$]|@(?=@)")
# In TeX: what would open a gap, and a bracket after a row's end.
_READ_IN_TEX = re.compile(r"\{(?=[0-9]*:)|(?<=\\\\)[][()]|@(?=@)")
# What opens a formula, or an emoticon such as (n). Neither is found where a tag divides it.
_OPENER = re.compile(r"&#(?:92|36);|\((?=[hnyNY]\))")
_CODE = ("pre", "code")  # which MathJax passes over
_SPARE_FONTS = ",Arial,Helvetica,sans-serif"
_PIXELS_A_POINT, _PIXELS_AN_EM = 4 / 3, 15
_DEEPEST_HEADING = 6


class Text(NamedTuple):
    """One of a question's texts, and the files that it shows or links to, by name."""

    html: str
    files: Mapping[str, bytes]


class Verbatim(PreformattedString):
    """Source that Moodle is meant to read: a gap or a formula."""


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def sheet_tree(edition: Edition) -> BeautifulSoup:
    """Return what an edition's page shows, less any folded solution."""

    def placeholder(mark: re.Match[str]) -> str:
        return f'<span data-inset="{mark[1]}"></span>'

    html = without_marked(render_template("moodle.html", edition=edition), PAPER_ONLY)
    tree = parsed(INSET_MARK.sub(placeholder, html))
    for tag in tree.select("[data-inset]"):
        inset = edition.insets[int(str(tag["data-inset"]))]
        if isinstance(inset, FormulaInset):
            tag.replace_with(_formula(inset, is_in_code=bool(tag.find_parent(_CODE))))
        elif isinstance(inset, FigureInset):
            assert inset.drawing
            tag.replace_with(_figure(inset.drawing, inset.alt))
        else:
            tag.decompose()
    return tree


def _formula(inset: FormulaInset, *, is_in_code: bool) -> PageElement:
    tex = "" if is_in_code else for_mathjax(inset.tex, inset.language)
    if not tex:
        (image,) = parsed(inset.outline.image(inset.colour)).find_all("img")
        # For a site that cleans all HTML, and so drops a width in ems.
        image["width"] = str(round(inset.outline.ems * _PIXELS_AN_EM))
        return image
    source = _READ_IN_TEX.sub(_entity, escape(visible_lines(tex), quote=False))
    return Verbatim(rf"\[{source}\]" if inset.stands_alone else rf"\({source}\)")


def _figure(drawing: Drawing, alt: str) -> PageElement:
    """Return a figure as an image, which cannot use olcut's fonts and so names others too."""
    svg = data_at(paper_address(drawing)).decode()
    svg = re.sub(r'( font-family="[^"]*)', rf"\1{_SPARE_FONTS}", svg)
    points = float(ElementTree.fromstring(svg).attrib["width"].removesuffix("pt"))
    attributes = {
        "src": f"data:image/svg+xml,{quote(svg)}",
        "alt": alt,
        "class": "alone",
        "style": f"width:{points * _PIXELS_A_POINT:.0f}px;background:white",
    }
    return Tag(name="img", attrs=attributes, can_be_empty_element=True)


def attach_files(tree: Tag, linked: Mapping[str, bytes]) -> dict[str, bytes]:
    """Point each image and each link to a file at Moodle's copy, and return those files.

    A link to another handout keeps only its words, as Moodle has no such page.
    """
    files = {}

    def attached(data: bytes, name: str) -> str:
        # A folder named by the contents keeps namesakes apart. Moodle drops some signs from names.
        path = hashlib.sha256(data).hexdigest()[:12] + "/" + re.sub(r"[^\w.-]|\.(?=\.)", "_", name)
        files[path] = data
        return OWN_FILE + quote(path)

    for image in tree.select("img[src^='data:']"):
        address = str(image["src"])
        ending = re.split("[/+;,]", address, maxsplit=2)[1]  # as in data:image/svg+xml;
        image["src"] = attached(data_at(address), f"image.{ending}")
    for link in tree.select("a[href]"):
        address = str(link["href"])
        path, mark, fragment = address.partition("#")
        if (name := unquote(path)) in linked:
            link["href"] = attached(linked[name], name.rpartition("/")[2]) + mark + fragment
        elif path and not re.match("[A-Za-z]+:", path):
            link.unwrap()
    return files


def rename_anchors(tree: Tag, prefix: str) -> None:
    """Make a text's names its own, on a page that holds several. Drop links that lead nowhere."""
    names = set()
    for tag in tree.select("[id]"):
        names.add(str(tag["id"]))
        tag["id"] = f"{prefix}-{tag['id']}"
    for tag in tree.select("[aria-labelledby]"):
        tag["aria-labelledby"] = f"{prefix}-{tag['aria-labelledby']}"
    for link in tree.select("a[href^='#']"):
        if unquote(name := str(link["href"])[1:]) in names:
            link["href"] = f"#{prefix}-{name}"
        else:
            link.unwrap()


def moodle_html(parent: Tag) -> str:
    """Return the HTML of what a tag holds.

    The outer tags keep Moodle's filters off it, which would link a glossary's words and turn 8-)
    into a picture.
    """
    inner = "".join(_contents(parent, is_in_code=False)).strip()
    return f'<nolink><span class="nolink">{inner}</span></nolink>'


def _contents(parent: Tag, *, is_in_code: bool) -> Iterator[str]:
    for child in parent.children:
        if isinstance(child, Tag):
            yield from _element(child, is_in_code=is_in_code or child.name in _CODE)
        elif isinstance(child, Verbatim):
            yield child
        elif isinstance(child, NavigableString) and not isinstance(child, PreformattedString):
            text = _inert(child)
            yield text if is_in_code else _OPENER.sub(r"<span>\g<0></span>", text)


def _element(tag: Tag, *, is_in_code: bool) -> Iterator[str]:
    """Yield a tag with styles for its classes, which might mean something else to Moodle."""
    attributes = {name: " ".join(tag.get_attribute_list(name)) for name in tag.attrs}
    selectors = [tag.name, *(f".{name}" for name in attributes.pop("class", "").split())]
    styles = [*(_STYLES.get(selector) for selector in selectors), attributes.pop("style", "")]
    if style := ";".join(filter(None, styles)):
        attributes["style"] = style
    note = attributes.pop("data-note", "")
    name = tag.name
    if name == "span" and not attributes and not note:
        yield from _contents(tag, is_in_code=is_in_code)
        return
    if re.fullmatch("h[1-6]", name):  # Moodle's page has the first two levels
        name = f"h{min(int(name[1]) + 2, _DEEPEST_HEADING)}"
    yield f"<{name}"
    for key, value in attributes.items():
        own = OWN_FILE if key in ("src", "href") and value.startswith(OWN_FILE) else ""
        yield f' {key}="{own}{_inert(value.removeprefix(own), quote=True)}"'
    yield ">"
    if not tag.is_empty_element:
        yield from _contents(tag, is_in_code=is_in_code)
        yield f" [{_inert(note)}]</{name}>" if note else f"</{name}>"


def _inert(text: str, *, quote: bool = False) -> str:
    return _READ_BY_MOODLE.sub(_entity, escape(visible_lines(text), quote=quote))


def _entity(sign: re.Match[str]) -> str:
    return f"&#{ord(sign[0])};"
