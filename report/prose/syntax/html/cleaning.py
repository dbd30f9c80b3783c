"""The one list of the HTML that may reach a page from its author, in prose or from a cell."""

import re
from functools import cache

import nh3

_TAGS = """a b blockquote br caption code dd div dl dt em hr i img li ol p pre s span strong sub sup
    table tbody td tfoot th thead tr u ul"""
_PROPERTIES = """color background background-color font-weight font-style text-decoration
    counter-reset list-style-type"""
_EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[\w+/=\s]+")


def cleaned(html: str) -> str:
    """Return HTML without any script, handler, id or class, and with nothing to fetch.

    Take hidden elements out first, since they would lose only what hides them.
    """
    return _cleaner().clean(html)


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(_TAGS.split()),
        attributes={
            "*": {"style", "colspan", "rowspan", "start", "width"},
            "a": {"href"},
            "img": {"src", "alt"},
        },
        attribute_filter=_kept_value,
        filter_style_properties=set(_PROPERTIES.split()),
        url_schemes={"http", "https", "data"},
        link_rel=None,
    )


def _kept_value(_: str, attribute: str, value: str) -> str | None:
    if attribute == "src":
        return value if _EMBEDDED_IMAGE.fullmatch(value) else None
    if attribute == "href":
        return value if value.lower().startswith(("http://", "https://")) else None
    if attribute == "style" and re.search(r"url|image|\\", value, re.IGNORECASE):
        return None
    return value
