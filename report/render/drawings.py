"""matplotlib's SVG, as the page and the PDF each need it."""

import math
import re
from html import escape, unescape

from markupsafe import Markup

from report.render.edition import Drawing
from report.support.resources import data_uri

_OPENING = re.compile(r'<svg[^>]*? width="([\d.]+)pt"[^>]*? (viewBox="[^"]*")[^>]*>')
# As text, or as outlines of 100 units where the figure has a formula.
_TYPE_SIZE = re.compile(r"font-size: ([\d.]+)px|scale\((0\.\d+) -0\.")
_SMALLEST_PIXELS = 11
_STYLE_SHEET = re.compile(r"<style.*?</style>", re.DOTALL)
# Text has its < and > escaped, so these see only tags.
_TAG = re.compile(r"<[^>]*>")
_STYLE = re.compile(r' style="([^"]*)"')
_NO_TURN = re.compile(r' transform="rotate\(-?0 [^)]*\)"')


def inline_drawing(drawing: Drawing, alt: str) -> str:
    """Only inline SVG gets a browser's page fonts and colours."""

    def opening(match: re.Match[str]) -> str:
        svg = Markup(
            '<svg class="{}" role="img" aria-label="{}" {} style="max-width:{}em;min-width:{}px">'
        )
        kind, points = "kept" if drawing.keeps_colours else "drawn", float(match[1])
        # Where its type would be too small to read, it scrolls instead.
        sizes = (
            float(size or 0) or 100 * float(scale)
            for size, scale in _TYPE_SIZE.findall(drawing.svg)
        )
        smallest = min(sizes, default=_SMALLEST_PIXELS)
        least = math.ceil(points * _SMALLEST_PIXELS / max(smallest, 6))
        return svg.format(kind, alt, Markup(match[2]), round(points / 11.5, 1), least)

    # Inline, the figure's style sheet would apply to the whole page.
    svg = _OPENING.sub(opening, _STYLE_SHEET.sub("", drawing.svg, count=1), count=1)
    return f'<div class="scroll drawing" tabindex="0">{svg}</div>'


def drawing_image(drawing: Drawing, alt: str) -> str:
    """Only an image gets alt text in the PDF. Without CSS and idle groups, it is drawn sooner."""
    idle: list[bool] = []

    def lighter(match: re.Match[str]) -> str:
        tag = match[0]
        if tag.startswith(("<g>", "<g ")) and not tag.endswith("/>"):
            idle.append(tag == "<g>")
        if tag == "<g>" or (tag == "</g>" and idle.pop()):
            return ""
        return _STYLE.sub(_attributes, _NO_TURN.sub("", tag))

    svg = _TAG.sub(lighter, _STYLE_SHEET.sub("", drawing.svg, count=1))
    svg = svg.replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    return Markup('<img src="{}" alt="{}">').format(data_uri("image/svg+xml", svg.encode()), alt)


def _attributes(style: re.Match[str]) -> str:
    # WeasyPrint would take the quotes and spaces in a list of fonts as part of their names.
    declarations = unescape(style[1]).replace("'", "").replace(", ", ",").split(";")
    pairs = (declaration.partition(":") for declaration in declarations)
    return "".join(
        f' {name.strip()}="{escape(value.strip())}"' for name, _, value in pairs if value
    )
