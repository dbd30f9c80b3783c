"""A link or a marked gap for what a static page cannot hold: a video, a widget, an image's address.

Nothing is ever fetched.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from markdown_it.token import Token

from report.prose.page import Page, also_at
from report.prose.passes.images import is_missing_on_site
from report.prose.passes.references import filled
from report.prose.syntax.tokens import plain_text, text_token
from report.support.places import Place


class _Kind(NamedTuple):
    tr: str
    en: str
    cause: str


_KINDS = {
    "image": _Kind("Resim", "Image", "an image on the web is not fetched"),
    "missing": _Kind("Resim", "Image", "an image's file is not in the site"),
    "video": _Kind("Video", "Video", "a video cannot be played here"),
    "audio": _Kind("Ses kaydı", "Audio", "a sound cannot be played here"),
    "widget": _Kind("Etkileşimli içerik", "Interactive content", "a widget cannot run here"),
    "tex": _Kind("LaTeX ile yazılmış bölüm", "A part in LaTeX", "raw LaTeX is not typeset"),
    "script": _Kind("Betik", "Script", "a script is never published"),
}
_WEB = re.compile(r"(?:https?:)?//", re.IGNORECASE)
_SCHEME = re.compile(r"[^/?#]*:")
_VIDEO_FILE = re.compile(r"\.(?:mp4|webm|mov|ogv|m4v)$", re.IGNORECASE)
_YOUTUBE_PLAYER = re.compile(
    r"(?:https?:)?//(?:www\.)?youtube(?:-nocookie)?\.com/embed/([\w-]{11})$"
)


def mark_gaps(page: Page) -> None:
    places: dict[str, dict[Place, None]] = defaultdict(dict)
    for inline, _ in page.walk("inline"):
        words, links = list[Token](), 0
        for word in inline.children or ():
            links += {"link_open": 1, "link_close": -1}.get(word.type, 0)
            if kind := _kind_of(page, word):
                place = word.meta.get("place", inline.meta["place"])
                places[kind][place] = None
                words += _stand_in(page, word, _KINDS[kind], place, is_in_link=links > 0)
            else:
                words.append(word)
        inline.children = words
    for kind, (first, *others) in places.items():
        message = f"{_KINDS[kind].cause}, so a link or a note stands in its place."
        page.warn(first, message + also_at(others))


def _kind_of(page: Page, word: Token) -> str:
    if word.type != "image":
        return word.info if word.type == "gap" and word.info in _KINDS else ""
    if _VIDEO_FILE.search(address := str(word.attrs["src"])):
        return "video"
    if is_missing_on_site(page, address):
        return "missing"
    return "image" if _WEB.match(address) else ""


def _stand_in(
    page: Page, word: Token, kind: _Kind, place: Place, *, is_in_link: bool
) -> list[Token]:
    language, address = page.language_at(place), str(word.attrs["src"])
    label = language.pick(tr=kind.tr, en=kind.en)
    title = filled(page, plain_text(word), place) if word.type == "image" else word.content
    if is_in_link:  # such as a badge, whose link is what matters
        return [text_token(title or label)]
    opening, closing = (
        Token("gap_open", "span", 1, {"class": "gap"}),
        Token("gap_close", "span", -1),
    )
    if (
        not address
        or kind is _KINDS["missing"]
        or (_SCHEME.match(address) and not _WEB.match(address))
    ):
        absent = language.pick(tr="burada yer almıyor", en="not included")
        return [opening, text_token(f"{title or label}: {absent}"), closing]
    address = _YOUTUBE_PLAYER.sub(r"https://www.youtube.com/watch?v=\1", address)
    link = Token("link_open", "a", 1, {"href": address}, meta={"place": place})
    words = [link, text_token(title or address), Token("link_close", "a", -1)]
    return [opening, text_token(f"{label}: "), *words, closing]
