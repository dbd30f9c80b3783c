"""HTML that a cell displays, such as `df.style`, written anew from its text, tables and colours.

Only the tags and styles that are listed here reach the page, and nothing that is hidden does.
"""

import contextlib
import re
import textwrap
from functools import partial
from itertools import zip_longest
from xml.etree.ElementTree import Element, SubElement, tostring

import cssselect2
import tinycss2
import tinyhtml5

from report.handout.model import require_within_limit
from report.prose.cells.nesting import require_shallow
from report.prose.cells.outputs import Gap, Html, Markdown, Output, Text
from report.prose.syntax.divs import kind_of
from report.prose.syntax.html.cleaning import cleaned
from report.prose.syntax.html.secrecy import block_attributes, is_hidden_element, style_hides
from report.prose.syntax.html.verbatim import opening_of
from report.prose.syntax.solution_words import may_title_solution, titles_solution
from report.render.tables import Width, fit_of, is_joined_name, width_of
from report.support.text import visible_lines

_KEPT = """a b blockquote br caption code dd div dl dt em hr i img li ol p pre s span strong sub sup
    table tbody td tfoot th thead tr u ul"""
_AS_BLOCK = """address article aside body center details fieldset figcaption figure footer header
    legend main nav section summary"""
_AS_SPAN = "abbr bdi big cite data dfn font ins label mark nobr output picture q small time var"
# What each tag becomes. A heading would be missing from the contents, so it is a bold line.
_TAGS = {
    **{tag: tag for tag in _KEPT.split()},
    **dict.fromkeys(_AS_BLOCK.split(), "div"),
    **dict.fromkeys(_AS_SPAN.split(), "span"),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "p"),
    **dict.fromkeys(("kbd", "samp", "tt"), "code"),
    **dict.fromkeys(("del", "strike"), "s"),
}
_UNSEEN = {"html", "head", "title", "meta", "link", "style", "template", "col", "colgroup"}
_UNSEEN |= {"base", "wbr", "progress", "meter"}  # a bar stands beside its numbers
_MEDIA = {"iframe", "video", "audio", "source", "embed", "object", "svg", "math"}
_INTERACTIVE = {"script", "noscript", "canvas", "form", "input", "button", "select", "textarea"}
_KNOWN = {*_TAGS, *_UNSEEN, *_MEDIA, *_INTERACTIVE}

_PROPERTIES = (
    "color",
    "background",
    "background-color",
    "font-weight",
    "font-style",
    "text-decoration",
)
_LIST_TYPES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
_PLAIN_VALUE = re.compile(r"(?:(?:rgba?|hsla?|linear-gradient)\(|[\w#%., )-])+")
_TAG_START = re.compile(
    r"""</?(?P<name>[A-Za-z][\w:-]*+)(?=(?P<rest>(?:="[^"]*"|='[^']*'|[^<>])*+>)?)"""
)
_SCRIPT = re.compile(r"<script\b[^<>]*>.*?(?:</script\s*>|\Z)", re.IGNORECASE | re.DOTALL)
_EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=\s]+")
_WEB = re.compile(r"https?://\S+", re.IGNORECASE)
_NUMBER = re.compile(r"[-−+$€₺%]*[0-9][0-9.,]*(?:e[-+]?[0-9]+)?%?")

_Style = dict[str, str]


def html_outputs(html: str, plain: Text | None) -> list[Output]:
    """Return what a handout can show of the HTML. `plain` is the same thing as text, if any."""
    # A plotting library's script has megabytes, which would take long to parse.
    html = visible_lines(_SCRIPT.sub("<script></script>", html))
    custom = frozenset(re.findall(r"</(\w+-[\w-]+)>", html))
    escaped = _TAG_START.sub(partial(_tag_or_text, custom), html)
    require_shallow(escaped)
    root = tinyhtml5.parse(escaped, namespace_html_elements=False)
    if any(map(_may_be_solution, root.iter())):
        return [Markdown(textwrap.dedent(html))]  # only prose can be kept for the key
    cleaner = _Cleaner(_styles(root))
    body = cleaner.cleaned(root.find("body"))
    gaps: list[Output] = list(dict.fromkeys(cleaner.gaps))
    if root.find("head/script") is not None and not gaps:
        gaps.append(Gap())

    if any("dataframe" in table.get("class", "") for table in root.iter("table")):
        gaps = [gap for gap in gaps if gap != Gap()]  # Colab puts buttons around a DataFrame
    elif Gap() in gaps and plain and root.find(".//pre") is not None:
        return [plain]  # scikit-learn and xarray only fold that same text away behind buttons
    if body is None or not (_text_of(body) or body.find(".//img") is not None):
        return gaps
    body = _checked(body)
    warnings = [_fit(table) for table in list(body.iter("table"))]
    body.set("class", "html")
    written = tostring(body, encoding="unicode", method="html")
    return [Html(written, bool(warnings), max(warnings, default="")), *gaps]


def _checked(body: Element) -> Element:
    """Return what the cleaner of all authors' HTML leaves of an element."""
    html = cleaned(tostring(body, encoding="unicode", method="html"))
    checked: Element = tinyhtml5.parse(html, namespace_html_elements=False).find("body")
    checked.tag = "div"
    return checked[0] if len(checked) == 1 and not checked[0].tail else checked


def _tag_or_text(custom: frozenset[str], start: re.Match[str]) -> str:
    """Escape what only looks like a tag, as in `<NA>` and `a<b`. pandas does not.

    `custom` are the elements of a library's own, such as `<py-script>`.
    """
    ends_name = re.match(r"[\s/>]", start["rest"] or "")  # not so in $a<b$ and $c>d$
    is_tag = ends_name and (start["name"].lower() in _KNOWN or start["name"] in custom)
    return start[0] if is_tag else "&lt;" + start[0][1:]


class _Cleaner:
    def __init__(self, styles: dict[Element, _Style]) -> None:
        self._styles = styles
        self.gaps: list[Gap] = []

    def cleaned(self, element: Element | None) -> Element | None:
        """Return a copy with only what is allowed, or None if the element is not shown."""
        if element is None or not isinstance(element.tag, str):  # the latter is a comment
            return None
        tag, style = element.tag.rpartition("}")[2], self._styles[element]
        if _is_hidden(element, style):
            # A cell keeps its place, or the numbers after it would move to another column.
            return Element(tag) if tag in ("td", "th") else None
        if tag in _UNSEEN:
            return None
        source = element.get("src", "")
        if "-" in tag and _text_of(element):  # a browser shows a custom element's text
            tag = "span"
        if tag not in _TAGS or (tag == "img" and not _EMBEDDED_IMAGE.fullmatch(source)):
            self.gaps.append(Gap(source if tag != "script" and _WEB.fullmatch(source) else ""))
            return None

        copy = Element(_TAGS[tag], _attributes(element, style))
        copy.text = element.text
        for child in element:
            if (kept := self.cleaned(child)) is not None:
                if _are_spaced(style, self._styles[child]):  # or 1 and 2 would read as 12
                    kept.text, kept.tail = f" {kept.text or ''}", " "
                copy.append(kept)
            if len(copy):
                copy[-1].tail = (copy[-1].tail or "") + (child.tail or "")
            else:
                copy.text = (copy.text or "") + (child.tail or "")
        return copy


def _are_spaced(parent: _Style, child: _Style) -> bool:
    """Whether styles that are not kept set a child apart from its neighbours."""
    is_laid_out = parent.get("display", "").endswith(("flex", "grid"))
    return is_laid_out or any(name.startswith("margin") for name in child)


def _is_hidden(element: Element, style: _Style) -> bool:
    if "hidden" in element.attrib or style_hides(style):
        return True
    tag = opening_of(element) if "class" in element.attrib else None
    return bool(tag and is_hidden_element(tag))


def _may_be_solution(element: Element) -> bool:
    if element.tag == "summary":
        title = _text_of(element)
        return titles_solution(title) or may_title_solution(title, is_expected=False)
    is_named = element.attrib and element.tag in _TAGS and element.tag not in ("td", "th")
    tag = opening_of(element) if is_named else None
    return bool(tag and kind_of(block_attributes(tag)) == "solution")


def _attributes(element: Element, style: _Style) -> dict[str, str]:
    kept = {
        name: element.attrib[name]
        for name in ("colspan", "rowspan", "start", "width")
        if element.get(name, "").isdecimal()
    }
    if element.tag == "a" and _WEB.fullmatch(element.get("href", "")):
        kept["href"] = element.attrib["href"]
    if element.tag == "img":
        kept |= {"src": element.attrib["src"], "alt": element.get("alt", "")}

    css = {name: style[name] for name in _PROPERTIES if _PLAIN_VALUE.fullmatch(style.get(name, ""))}
    if re.fullmatch("h[1-6]", element.tag):
        css.setdefault("font-weight", "600")
    if element.tag == "ol" and "start" in kept:  # which WeasyPrint does not read
        css["counter-reset"] = f"list-item {int(kept['start']) - 1}"
    if element.tag == "ol" and element.get("type") in _LIST_TYPES:
        css["list-style-type"] = _LIST_TYPES[element.attrib["type"]]
    if "background-color" in css:
        css.setdefault("color", "black")  # a dark page's own ink would vanish on it
    if css:
        kept["style"] = ";".join(f"{name}:{value}" for name, value in css.items())
    return kept


def _styles(root: Element) -> dict[Element, _Style]:
    """Return each element's properties, from the style sheets and from its own attribute."""
    matcher = cssselect2.Matcher()
    for sheet in root.iter("style"):
        for rule in tinycss2.parse_stylesheet(sheet.text or ""):
            if rule.type == "qualified-rule":
                with contextlib.suppress(cssselect2.SelectorError):  # as a browser does
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, _declarations(rule.content))
    styles = {}
    for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree():
        style: _Style = {}
        for _, _, pseudo_element, declared in matcher.match(wrapper):  # the weakest rule first
            if not pseudo_element:
                style |= declared
        element = wrapper.etree_element
        styles[element] = style | _declarations(element.get("style", ""))
    return styles


def _declarations(css: object) -> _Style:
    return {
        found.lower_name: tinycss2.serialize(found.value).strip().lower()
        for found in tinycss2.parse_blocks_contents(css, skip_comments=True)
        if found.type == "declaration"
    }


def _fit(table: Element) -> str:
    """Align a table's numbers and fit it to the paper. Return a warning if it gets too small."""
    require_within_limit(sum(map(len, table.iter("tr"))))
    rows = [row for row in table.iter("tr") if all(cell.get("colspan", "1") == "1" for cell in row)]
    # Columns are counted from the right, since the headings on the left may span several rows.
    columns = [
        [cell for cell in column if cell is not None]
        for column in zip_longest(*(reversed(row) for row in rows))
    ]
    if not columns:
        return ""
    widths = [list(map(_width, cells)) for cells in columns]
    if fit_of(widths).breaks_words:
        for heading in table.iter("th"):
            _let_wrap_at_underscores(heading)
        widths = [list(map(_width, cells)) for cells in columns]
    fit = fit_of(widths)
    for cells, cell_widths in zip(columns, widths, strict=True):
        is_numeric = any(cell.tag == "td" and _is_number(cell) for cell in cells)
        for cell, width in zip(cells, cell_widths, strict=True):
            classes = ["n" if is_numeric else "", fit.cell_class(width)]
            if any(classes):
                cell.set("class", " ".join(classes).strip())

    # The element itself becomes the box that scrolls, so that its parent need not be found.
    inner = Element("table", {"class": fit.classes, "style": f"--fit:{fit.scale or 1}"})
    inner.extend(table)
    table.tag, table.attrib, table[:] = "div", {"class": "scroll", "tabindex": "0"}, [inner]
    return fit.warning


def _let_wrap_at_underscores(heading: Element) -> None:
    if heading.text and is_joined_name(heading.text) and not len(heading):
        heading.text, *rest = re.split(r"(?<=[^\W_]_)(?=[^\W_])", heading.text)
        for piece in rest:
            SubElement(heading, "wbr").tail = piece


def _width(cell: Element) -> Width:
    if cell.find("wbr") is None:
        return width_of(_text_of(cell), _is_number(cell))
    return width_of(" ".join(cell.itertext()), is_number=False)


def _text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _is_number(cell: Element) -> bool:
    return bool(_NUMBER.fullmatch(_text_of(cell)))
