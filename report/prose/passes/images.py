"""An author's image files, embedded in the page and the PDF."""

import io
import re
from pathlib import PurePath
from urllib.parse import unquote
from xml.etree import ElementTree

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.passes.references import filled
from report.prose.syntax.tokens import Attributes, plain_text, text_token, words_of
from report.support.places import Place
from report.support.resources import data_uri
from report.support.text import quoted

MAX_IMAGE_BYTES = 20_000_000

_RASTER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LENGTH = re.compile(r"([0-9]*\.?[0-9]+) ?(%|px|cm|mm|in|pt|r?em)?")
_ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)
_OUTSIDE_STYLE = re.compile(r"""@import|url\((?!\s*["']?(?:#|data:))""", re.IGNORECASE)

_NOT_ON_PAPER = {
    rb"<(\w+:)?foreignObject": "HTML (foreignObject)",
    rb"<(\w+:)?textPath": "text along a path",
    rb"baseline-shift\W+(su[bp]|[0-9.]*[1-9])": "raised or lowered text (baseline-shift)",
    rb"text-decoration(-line)?\W+(under|over|line-)": "text with a line (text-decoration)",
    rb"<(\w+:)?(text|tspan)\b[^<>]*paint-order\W+stroke": "text with a halo (paint-order)",
    rb"(fill|stroke|color)\W+(var|light-dark)\(": "colours that CSS computes",
    rb"<(\w+:)?fe(DropShadow|ColorMatrix|Flood)": "filters",
}


def embed_images(page: Page) -> None:
    mistakes = []
    for inline, place in page.walk("inline"):
        words = words_of(inline)
        for image in (word for word in words if word.type == "image"):
            try:
                _embed(page, image, place := image.meta.get("place", place))
            except (ValueError, OSError) as error:
                mistakes.append((place, str(error)))
            if len(words) == 1:
                image.attrs["class"] = "alone"
    page.refuse_all(mistakes)


def _embed(page: Page, image: Token, place: Place) -> None:
    name, keys = unquote(str(image.attrs["src"])), image.meta.get("attributes", Attributes()).keys
    alt = filled(page, keys.get("fig-alt") or plain_text(image), place)
    image.children = [text_token(alt or PurePath(name).stem)]
    image.attrs["src"] = image_uri(page, name, place)
    styles = dict(re.findall(r"(?<![\w-])(width|height)\s*:\s*([^;]*)", keys.get("style", "")))
    # One measure is enough, and a second would distort an image that must shrink.
    for side in ("width", "height"):
        if (given := filled(page, (keys | styles).get(side, "auto"), place).strip()) != "auto":
            if not (length := _LENGTH.fullmatch(given)):
                raise ValueError(f"the image's {side} is {quoted(given)}. Write 50%, 300px or 8cm.")
            if side == "width" or length[2] != "%":
                image.attrs["style"] = f"{side}:{length[1]}{length[2] or 'px'}"
                return


def image_uri(page: Page, name: str, place: Place) -> str:
    if _ADDRESS.match(name):
        raise ValueError(
            f"the image {name[:80]} is an address, and a build fetches nothing. "
            "Save it in the handout's folder"
        )
    data = page.folder.own_file(name, MAX_IMAGE_BYTES).read_bytes()
    return embedded_image(page, name, data, place)


def embedded_image(page: Page, name: str, data: bytes, place: Place) -> str:
    """Check an image, and return it as a `data:` address."""
    if name.lower().endswith(".svg"):
        _require_self_contained(name, data)
        for pattern, feature in _NOT_ON_PAPER.items():
            if re.search(pattern, data):
                remedy = "Export it with plain SVG text, or as PNG."
                page.warn(place, f"{name} holds {feature}, which the PDF cannot show. {remedy}")
        uri = data_uri("image/svg+xml", data)
        page.edition.images.setdefault(uri, f"{place}: {name}")
        return uri
    from PIL import Image

    try:
        with Image.open(io.BytesIO(data), formats=_RASTER_FORMATS) as image:
            image.load()
            if image.mode.startswith("I"):  # 16 bits of grey, of which the PDF would clip all but 8
                eight = image.point(lambda level: level / 257).convert("L")
                eight.save(png := io.BytesIO(), "PNG")
                data = png.getvalue()
            return data_uri(image.get_format_mimetype() or "", data)
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise ValueError(f"{name} is damaged, or is no PNG, JPEG, GIF, WebP or SVG image") from None


def _require_self_contained(name: str, svg: bytes) -> None:
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError as error:
        raise ValueError(f"{name} is not valid SVG ({error})") from None
    for element in root.iter():
        kind = element.tag.rpartition("}")[2]
        targets = [value for key, value in element.attrib.items() if key.endswith("href")]
        styles = [*element.attrib.values(), (element.text or "") if kind == "style" else ""]
        linked = kind != "a" and any(not t.startswith(("#", "data:")) for t in targets)
        if linked or any(map(_OUTSIDE_STYLE.search, styles)):
            raise ValueError(f"{name} refers to another file. Save it with everything embedded")
