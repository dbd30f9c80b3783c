"""One run of WeasyPrint, with the same bytes each time."""

import contextlib
import ctypes
import io
import logging
import os
import re
import warnings
import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from report.language.formats import LANGUAGES
from report.render.fonts import FONTS
from report.render.pdf.outlines import embed_font
from report.render.pdf.pagination import Pagination, pagination_noted
from report.render.pdf.styles import loaded_style
from report.render.pdf.svg.rewriting import for_weasyprint
from report.render.pixels import data_at
from report.support.errors import BuildError

# Attachments and embedded fonts must carry a date, and the real one would change the bytes.
_FIXED_DATE = datetime(2000, 1, 1, tzinfo=UTC)
_SVG = "image/svg+xml"
_IMAGE = re.compile(r'(?P<start><img (?:[\w-]+="[^"]*" )*src=")(?P<address>data:[^"&]*)(?=")')
_SHARED_STYLE = re.compile("<style>(.*?)</style>", re.DOTALL)  # a document's first

_NO_PANGO = """The PDF needs the Pango library, which could not be loaded. Install it:
    Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
    macOS:           brew install pango
    Windows:         in MSYS2's UCRT64 shell, pacman -S mingw-w64-ucrt-x86_64-pango
Or build without the PDF: --format html"""


class Pdf(NamedTuple):
    data: bytes
    undrawn: list[str]  # the addresses of images that could not be drawn
    pagination: Pagination = Pagination()  # only of one that is not joined from parts
    parts: Sequence["Pdf"] = ()  # one for each manuscript that it was made from


def load_weasyprint() -> ModuleType:
    try:
        # Without Pango, the import prints advice of its own before it fails.
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "HarfBuzz-Subset will be required")
            import weasyprint
    except OSError:
        raise BuildError(_NO_PANGO) from None
    logging.getLogger("weasyprint").addFilter(_concerns_this_version)
    module: ModuleType = weasyprint
    return module


def require_pango() -> None:
    """Stop if Pango is missing. Where it has its usual name, the slow import is not needed."""
    try:
        ctypes.CDLL("libpangoft2-1.0.so.0")  # which needs all the other libraries
    except OSError:
        load_weasyprint()


def _concerns_this_version(record: logging.LogRecord) -> bool:
    # Without libharfbuzz-subset, fontTools does its work. The notice is of later versions.
    return not str(record.msg).startswith("Using fontTools instead of HarfBuzz-Subset")


def laid_out(html: str, attachments: Mapping[str, bytes], images: Mapping[str, Any]) -> Pdf:
    """Return the HTML as a PDF. `images` stand in for what their addresses hold."""
    weasyprint = load_weasyprint()
    from report.render.pdf.fitting import with_tables_fitted
    from report.render.pdf.line_breaks import line_breaks_mended
    from report.render.pdf.long_words import long_words_broken
    from report.render.pdf.page_breaks import pages_well_broken
    from report.render.pdf.tags import languages_tagged, mend_tags

    def finish(_: Any, pdf: Any) -> None:
        mend_tags(pdf)
        body = html.partition("<body")[2]  # the head has the fonts' paths on this machine
        _name_header_cells(pdf, prefix=f"{zlib.crc32(body.encode()):08x}")
        embed_font(pdf, images)

    attached = [
        weasyprint.Attachment(
            string=data, name=name, description=name, created=_FIXED_DATE, modified=_FIXED_DATE
        )
        for name, data in sorted(attachments.items())  # a reader searches them by name
    ]
    options = {"attachments": attached, "pdf_variant": "pdf/ua-1", "cache": dict(images)}
    found, fetcher = _SHARED_STYLE.search(html), _fetcher()
    css, rest = found[1] if found else "", _SHARED_STYLE.sub("", html, count=1)
    try:
        with (
            _undrawn_images() as undrawn,
            _fixed_font_dates(),
            loaded_style(css, fetcher) as style,
            line_breaks_mended(),
            long_words_broken(),
            pages_well_broken(),
            languages_tagged(),
            pagination_noted() as pagination,
        ):
            source = _parsed(rest, fetcher)
            document = source.render(style.fonts, stylesheets=[style.sheet], **options)
            document.pages = list(map(with_tables_fitted, document.pages))
            _mend_links(document.pages)
            data = document.write_pdf(finisher=finish, **options)
    except weasyprint.urls.FatalURLFetchingError as error:
        raise BuildError(f"An image refers to something outside itself: {error}") from None
    return Pdf(data, undrawn, pagination)


def _parsed(html: str, fetcher: Any) -> Any:
    """Return the document's tree. The parser is slow, so it is spared the images' data."""
    addresses: dict[str, str] = {}

    def shortened(found: re.Match[str]) -> str:
        addresses[short := f"data:{len(addresses)}"] = found["address"]
        return found["start"] + short

    source = load_weasyprint().HTML(string=_IMAGE.sub(shortened, html), url_fetcher=fetcher)
    for image in source.etree_element.iter("img"):
        if image.get("src") in addresses:
            image.set("src", addresses[image.get("src")])
    return source


def _name_header_cells(pdf: Any, prefix: str) -> None:
    """Make their names differ from those in a PDF that this one may be joined to."""
    for element in pdf.objects:
        if isinstance(element, dict) and "ID" in element:
            element["ID"].string = f"{prefix}-{element['ID'].string}"  # which its cells share


def _mend_links(pages: Sequence[Any]) -> None:
    anchors = {name for page in pages for name in page.anchors}
    for page in pages:
        # Each element inside a link would get a second, untagged one, against PDF/UA.
        page.links = [link for link in page.links if link[-1].element_tag == "a"]
        for kind, name, *_ in page.links:
            if kind == "internal" and name in LANGUAGES and name not in anchors:
                # WeasyPrint would drop a link to the other part. Joining gives it its real place.
                page.anchors[name] = (-1, 0, 0, 0)


@cache
def _fetcher() -> Any:
    """Reads the bundled fonts and `data:` addresses, and nothing else."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fonts = {path.as_uri(): path for path in FONTS.glob("*.ttf")}

    class Fetcher(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url in fonts:
                return URLFetcherResponse(url, fonts[url].read_bytes())
            if url.startswith(f"data:{_SVG}"):
                svg = for_weasyprint(data_at(url), _fetcher())
                return URLFetcherResponse(url, svg, {"Content-Type": _SVG})
            return super().fetch(url, headers)

    return Fetcher(allowed_protocols={"data"}, fail_on_errors=True)


@contextlib.contextmanager
def _undrawn_images() -> Iterator[list[str]]:
    """WeasyPrint only logs them."""
    addresses: list[str] = []

    def is_other_news(record: logging.LogRecord) -> bool:
        if not str(record.msg).startswith(("Failed to render SVG", "Failed to load image")):
            return True
        assert isinstance(record.args, tuple)
        addresses.append(str(record.args[0]))
        return False

    logger = logging.getLogger("weasyprint")
    logger.addFilter(is_other_news)
    try:
        yield addresses
    finally:
        logger.removeFilter(is_other_news)


@contextlib.contextmanager
def _fixed_font_dates() -> Iterator[None]:
    name = "SOURCE_DATE_EPOCH"
    previous = os.environ.get(name)
    os.environ[name] = str(int(_FIXED_DATE.timestamp()))
    try:
        yield
    finally:
        del os.environ[name]
        if previous is not None:
            os.environ[name] = previous
