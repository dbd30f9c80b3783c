"""An author's image files, embedded in the page and the PDF."""

import io
import re
from pathlib import PurePath
from urllib.parse import unquote
from xml.etree import ElementTree

from markdown_it.token import Token

from report.handout.cells.bundles import Bundle
from report.handout.folder import NoSuchFile
from report.handout.notebooks.layout import ATTACHMENT
from report.prose.cells.mime import picture_in
from report.prose.page import Page
from report.prose.passes.references import filled
from report.prose.syntax.tokens import Attributes, plain_text, text_token, words_of
from report.render.pdf.gaps import Feature, lacking_on_paper
from report.render.pixels import MAX_IMAGE_BYTES, data_at, require_small_image
from report.render.scripts import held_svg, without_scripts
from report.support.patching import replaced
from report.support.places import Place
from report.support.resources import data_uri
from report.support.text import quoted

_RASTER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_LENGTH = re.compile(r"([0-9]*\.?[0-9]+) ?(%|px|cm|mm|in|pt|r?em)?")
ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:image/([a-z]+)", re.IGNORECASE)
_OUTSIDE_STYLE = re.compile(r"""@import|url\((?!\s*["']?(?:#|data:))""", re.IGNORECASE)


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
    fallback = page.language_at(place).pick(tr="Resim", en="Image")
    if embedded := _EMBEDDED.match(name):
        data, name = data_at(str(image.attrs["src"])), f"the embedded image.{embedded[1]}"
        image.attrs["src"] = embedded_image(page, name, data, place)
    elif name.startswith(ATTACHMENT) and page.source.notebook:
        image.attrs["src"] = _attached_image(page, str(image.attrs["src"]), place)
    else:
        image.attrs["src"] = image_uri(page, name, place)
        if not image.meta.get("is_in_choice"):
            fallback = PurePath(name).stem
        elif alt == PurePath(name).name:  # which an editor wrote, and which may be `right.png`
            alt = ""
    image.children = [text_token(alt or fallback)]
    styles = dict(re.findall(r"(?<![\w-])(width|height)\s*:\s*([^;]*)", keys.get("style", "")))
    # One measure is enough, and a second would distort an image that must shrink.
    for side in ("width", "height"):
        if (given := filled(page, (keys | styles).get(side, "auto"), place).strip()) != "auto":
            if not (length := _LENGTH.fullmatch(given)):
                if image.meta.get("is_tag"):  # a browser passes over it too
                    continue
                raise ValueError(f"the image's {side} is {quoted(given)}. Write 50%, 300px or 8cm.")
            if side == "width" or length[2] != "%":
                image.attrs["style"] = f"{side}:{length[1]}{length[2] or 'px'}"
                return


def _attached_image(page: Page, address: str, place: Place) -> str:
    notebook = page.folder.source(PurePath(place.file).name).notebook
    assert notebook
    if not (picture := picture_in(Bundle(notebook.attachment(address, place)))):
        raise ValueError(f"{address} is no PNG, JPEG, GIF, WebP or SVG image")
    return embedded_image(page, picture.name, picture.data, place)


def is_missing_on_site(page: Page, address: str) -> bool:
    """Whether a site's page names an image that the site lacks too. It then gets a marked gap."""
    if ADDRESS.match(address) or not page.folder.is_site_page(page.source.name):
        return False
    try:
        page.folder.own_file(unquote(address), MAX_IMAGE_BYTES)
    except (ValueError, OSError) as error:
        return isinstance(error, NoSuchFile)
    return False


def image_uri(page: Page, name: str, place: Place) -> str:
    if ADDRESS.match(name):
        raise ValueError(
            f"the image {name[:80]} is an address, and a build fetches nothing. "
            "Save it in the handout's folder"
        )
    data = page.folder.own_file(name, MAX_IMAGE_BYTES).read_bytes()
    return embedded_image(page, name, data, place)


def embedded_image(page: Page, name: str, data: bytes, place: Place) -> str:
    """Check an image, and return it as a `data:` address."""
    require_small_image(name, data)
    if re.search(r"\.svg(?:[?#]|$)", name, re.IGNORECASE):
        _require_self_contained(name, data)
        data = without_scripts(data)
        for feature in lacking_on_paper(data):
            _warn_of_gap(page, feature, name, place)
        uri = data_uri("image/svg+xml", data)
        page.edition.images.setdefault(uri, f"{place}: {name}")
        return uri
    from PIL import Image, ImageFile

    # Pillow reads AVIF only from version 11.3 on.
    is_avif = data[4:11] == b"ftypavi" and ".avif" in Image.registered_extensions()
    try:
        with (
            # WeasyPrint turns this on, and a file that is cut short would pass for whole.
            replaced(ImageFile, LOAD_TRUNCATED_IMAGES=False),
            Image.open(
                io.BytesIO(data), formats=("AVIF",) if is_avif else _RASTER_FORMATS
            ) as image,
        ):
            image.load()
            if is_avif:  # which older browsers cannot show
                image.save(webp := io.BytesIO(), "WEBP", quality=90)
                return data_uri("image/webp", webp.getvalue())
            if image.mode.startswith("I"):  # 16 bits of grey, of which the PDF would clip all but 8
                eight = image.point(lambda level: level / 257).convert("L")
                eight.save(png := io.BytesIO(), "PNG")
                data = png.getvalue()
            return data_uri(image.get_format_mimetype() or "", data)
    except (OSError, SyntaxError):
        raise ValueError(f"{name} is damaged, or is no PNG, JPEG, GIF, WebP or SVG image") from None


def _warn_of_gap(page: Page, feature: Feature, name: str, place: Place) -> None:
    """Give one warning for each feature, which lists all the images that have it."""
    warnings = page.edition.warnings
    cause = (
        f"holds {feature.en} ({feature.svg_name}), which the PDF cannot show, so a note there "
        "says so. Export it with plain SVG text, or as PNG."
    )
    for index, warning in enumerate(warnings):
        if cause in warning:
            warnings[index] += f" So does {name}, at {place}."
            return
    page.warn(place, f"{name} {cause}")


def _require_self_contained(name: str, svg: bytes) -> None:
    """Refuse an SVG that needs another file, or that holds an image past the limits."""
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError as error:
        raise ValueError(f"{name} is not valid SVG ({error})") from None
    for element in root.iter():
        kind = element.tag.rpartition("}")[2]
        targets = [value for key, value in element.attrib.items() if key.endswith("href")]
        styles = [*element.attrib.values(), (element.text or "") if kind == "style" else ""]
        linked = kind not in ("a", "script") and any(
            not t.startswith(("#", "data:")) for t in targets
        )
        if linked or any(map(_OUTSIDE_STYLE.search, styles)):
            raise ValueError(f"{name} refers to another file. Save it with everything embedded")
        for target in (target for target in targets if target.startswith("data:")):
            require_small_image(f"an image inside {name}", data_at(target))
            if held := held_svg(target):
                _require_self_contained(name, held)
