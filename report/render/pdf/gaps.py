"""Marked gaps, for the pictures and the parts of an SVG that WeasyPrint cannot draw."""

import re
from collections.abc import Collection
from typing import NamedTuple

from report.language.formats import Language
from report.render.pdf.svg.rewriting import simplified
from report.render.pixels import data_at


class Feature(NamedTuple):
    """Something in an SVG that a browser draws and WeasyPrint does not."""

    pattern: bytes
    svg_name: str  # for the author
    en: str
    tr: str


_FEATURES = (
    Feature(
        rb"baseline-shift\W+(su[bp]|[0-9.]*[1-9])",
        "baseline-shift",
        "raised or lowered text",
        "üst ve alt simgeler",
    ),
    Feature(
        rb'text-decoration(-line)?="(under|over|line-)',
        "text-decoration",
        "lines under, over or through text",
        "yazının altındaki ve üstündeki çizgiler",
    ),
    Feature(
        rb'(fill|stroke)="(color-mix\(|\w+\(from )',
        "color-mix",
        "colours that CSS computes",
        "CSS ile hesaplanan renkler",
    ),
    Feature(rb"<(\w+:)?fe(DropShadow|ColorMatrix|Flood)", "filter", "filters", "süzgeçler"),
)
_EDITION_OR_IMAGE = re.compile(
    r'<article lang="(?P<language>\w+)"|<img [^>]*?src="(?P<address>[^"]*)"[^>]*>'
)
_ALT = re.compile(r' alt="([^"]*)"')
_GAP = '<span class="gap" style="display:inline-block;text-align:left">{}</span>'


def lacking_on_paper(svg: bytes) -> list[Feature]:
    svg = simplified(svg)
    return [feature for feature in _FEATURES if re.search(feature.pattern, svg)]


def with_gaps(html: str, *, whole: Collection[str], undrawn: Collection[str] = ()) -> str:
    """Return the paper's HTML with a gap for each undrawn image, and after each that lacks a part.

    Images are named by their addresses. Those in `whole` are known to lack nothing.
    """
    language = Language("en")

    def marked(found: re.Match[str]) -> str:
        nonlocal language
        address = found["address"]
        if found["language"]:
            language = Language(found["language"])
        elif address in undrawn:
            alt = _ALT.search(found[0])
            return _GAP.format(f"{_no_picture(language)} {alt[1] if alt else ''}")
        elif address.startswith("data:image/svg") and address not in whole:
            features = lacking_on_paper(data_at(address))
            return found[0] + (_GAP.format(_no_parts(features, language)) if features else "")
        return found[0]

    return _EDITION_OR_IMAGE.sub(marked, str(html))


def _no_picture(language: Language) -> str:
    return language.pick(
        tr="Bu resim yalnızca web sayfasında görülebilir:",
        en="Only the web page can show this picture:",
    )


def _no_parts(features: list[Feature], language: Language) -> str:
    parts = "; ".join(language.pick(tr=feature.tr, en=feature.en) for feature in features)
    return language.pick(
        tr=f"Bu resimde şunlar yalnızca web sayfasında doğru görünür: {parts}.",
        en=f"In this picture, only the web page shows these as they are meant: {parts}.",
    )
