"""HTML within a line: emphasis, colours, links and anchors, nested rightly however they were typed.

<b>bold</b>, <font color="red">red</font>, <a href="https://example.org">a link</a>
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from report.prose.page import Page
from report.prose.syntax.html.secrecy import is_hidden_element
from report.prose.syntax.html.styles import colour_of, ground_of, style_of
from report.prose.syntax.html.tags import (
    BLOCKS,
    EMBEDS,
    HTML_TOO_DEEP,
    MAX_HTML_DEPTH,
    HtmlTag,
    paired_tags,
)
from report.prose.syntax.tokens import descendants, html_token, text_token, words_of
from report.support.places import Place

_TAGS = {
    **dict.fromkeys(("b", "strong"), "strong"),
    **dict.fromkeys(("i", "em", "cite", "dfn", "var"), "em"),
    **dict.fromkeys(("s", "del", "strike"), "s"),
    **dict.fromkeys(("u", "ins"), "u"),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), "code"),
    "sub": "sub",
    "sup": "sup",
}
_TAGS_OF_STYLES = (
    ("font-weight", re.compile("bold|[6-9]00"), "strong"),
    ("font-style", re.compile("italic|oblique"), "em"),
    ("vertical-align", re.compile("sub"), "sub"),
    ("vertical-align", re.compile("super"), "sup"),
)
_WITHHOLDABLE = ("div_open", "div_close", "footnote_reference_open", "footnote_reference_close")
_NAME_OR_BOX = re.compile(r"\A\[[ xX]\] |\}\Z")
_SCRIPT = re.compile(r"(?:javascript|vbscript|data):", re.IGNORECASE)
_ADDRESS = re.compile(r"(?![^/?#]*:)|(?:https?|ftp|mailto|tel):", re.IGNORECASE)


class _Open(NamedTuple):
    source: Token
    openings: list[Token]
    runs_on: bool  # whether its closing tag is still to come, if need be in a later block


def read_words(page: Page) -> None:
    tags = [word for word in descendants(page.tokens) if word.type == "html_tag"]
    if not tags:
        return
    closings = paired_tags(word.meta["tag"] for word in tags)
    for start in closings:
        tags[start].meta["is_closed"] = True
    writer = _Writer(page, {id(tags[end]): tags[start] for start, end in closings.items()})
    for token in list(descendants(page.tokens)):
        words = token.children or []
        if token.type in _WITHHOLDABLE:
            writer.pass_edge(is_opening=token.type.endswith("_open"))
        elif words and token.type != "inline":  # an image's caption
            token.children = _Writer(page, writer.opening_of).line(words)
        elif words and (takes_style(token) or any(word.type == "html_tag" for word in words)):
            token.children = _without_empty_pairs(writer.line(words), token.meta["place"])


def takes_style(inline: Token) -> bool:
    """Whether a line may be put inside a style. A later pass may need its first or last word."""
    words = words_of(inline)
    is_figure = len(words) == 1 and words[0].type == "image" and "is_tag" not in words[0].meta
    is_caption = "exhibit" in inline.meta or "slot" in inline.meta
    return bool(words) and not (is_figure or is_caption or _NAME_OR_BOX.search(inline.content))


def _without_empty_pairs(words: Sequence[Token], place: Place) -> list[Token]:
    """Drop the links and styles that hold nothing. A line of nothing else leaves no paragraph."""
    kept: list[Token] = []
    for word in words:
        if word.type in ("link_close", "style_close") and kept[-1].nesting > 0:
            kept.pop()
        else:
            kept.append(word)
    return kept if words_of(Token("inline", "", 0, children=kept)) else [anchor_token("", place)]


def anchor_token(name: str, place: Place) -> Token:
    """Return a token that a link may lead to, and that shows nothing."""
    token = html_token("")
    token.meta |= {"anchor": name, "place": place, "arranges_paper": True}
    return token


def with_text_style(tag: HtmlTag, words: list[Token]) -> list[Token]:
    """Return the words in the type and the colour that a block gives them."""
    openings = list(_styles(tag))
    return [*openings, *words, *_closings(openings)]


class _Writer:
    def __init__(self, page: Page, opening_of: dict[int, Token]) -> None:
        self._page, self.opening_of = page, opening_of
        self._opened: list[_Open] = []
        self._words: list[Token] = []
        self._around: list[list[_Open]] = []  # what was open where each enclosing block began

    def pass_edge(self, *, is_opening: bool) -> None:
        """Enter or leave a block. What was opened in it ends with it, since it may be withheld."""
        if is_opening:
            self._around.append(list(self._opened))
        elif self._around:
            outer = set(map(id, self._around.pop()))
            self._opened = [each for each in self._opened if id(each) in outer]

    def line(self, words: Sequence[Token]) -> list[Token]:
        self._words = [_copy(token) for each in self._opened for token in each.openings]
        for word in words:
            if word.type == "html_tag" and word.tag != "center":
                self._tag(word, word.meta["tag"])
            elif word.nesting > 0:
                self._open(_Open(word, [word], False))
            elif word.nesting < 0:
                self._close(next(o for o in reversed(self._opened) if o.source.nesting), word)
            else:
                self._words.append(word)
        self._words += _closings([token for each in self._opened for token in each.openings])
        self._opened = [each for each in self._opened if each.runs_on]
        return self._words

    def _tag(self, word: Token, tag: HtmlTag) -> None:
        place = word.meta["place"]
        if "gap" in tag.given.keys and tag.name == "embed":
            self._words.append(_gap(tag.given.keys["gap"], tag, place))
        elif tag.is_closing:
            opening = self.opening_of.get(id(word))
            if found := next((each for each in self._opened if each.source is opening), None):
                self._close(found)
                self._words += _beside(found.source.meta["tag"], "”")
        elif is_hidden_element(tag):  # the reader has emptied it
            self._words.append(anchor_token("", place))
        elif tag.name in EMBEDS:  # it is only spoken of
            self._words.append(text_token(tag.text))
        else:
            self._open_element(word, tag)
        if tag.name in BLOCKS and self._words:  # in a heading or a title
            self._words.append(text_token(" "))

    def _open_element(self, word: Token, tag: HtmlTag) -> None:
        place, is_closed = word.meta["place"], "is_closed" in word.meta
        same = (each for each in self._opened if each.source.tag == tag.name)
        if left_open := next((e for e in same if not e.runs_on and not e.source.nesting), None):
            self._close(left_open)
            if not is_closed and not tag.given.pairs:  # as in `<b>Note<b>`
                return
        if tag.name in ("sub", "sup") and not is_closed:  # or x² + 1 would read as x to the 2 + 1
            raise self._page.mistake(place, f"<{tag.name}> needs its </{tag.name}>.")
        if tag.given.name:
            self._words.append(anchor_token(tag.given.name, place))
        self._words += _beside(tag, "“")
        openings = list(_styles(tag))
        if tag.name in _TAGS:
            openings.insert(0, Token("style_open", _TAGS[tag.name], 1))
        address = "".join(tag.given.keys.get("href", "").strip().split("\n"))
        if tag.name == "button" or _SCRIPT.match(re.sub(r"[\0- ]", "", address)):
            self._words.append(_gap("widget" if tag.name == "button" else "script", tag, place))
        elif tag.name == "a" and address not in ("", "#"):
            address = address if _ADDRESS.match(address) else ""  # such as a file on a disk
            openings.insert(0, Token("link_open", "a", 1, {"href": address}, meta={"place": place}))
        if not tag.is_empty:
            self._open(_Open(word, openings, is_closed))

    def _open(self, opened: _Open) -> None:
        self._opened.append(opened)
        self._words += opened.openings
        if sum(not each.source.nesting for each in self._opened) > MAX_HTML_DEPTH:
            raise self._page.mistake(opened.source.meta["place"], HTML_TOO_DEEP)

    def _close(self, closed: _Open, closing: Token | None = None) -> None:
        """End one element. Those that were opened inside it end too, and begin again after it."""
        depth = next(n for n, each in enumerate(self._opened) if each is closed)
        inner = [token for each in self._opened[depth + 1 :] for token in each.openings]
        self._words += _closings(inner)
        self._words += [closing] if closing else _closings(closed.openings)
        self._words += map(_copy, inner)
        del self._opened[depth]


def _beside(tag: HtmlTag, quotation_mark: str) -> list[Token]:
    """Return what stands at an element's edge. Without its margin, 1 and 2 would read as 12."""
    if tag.name == "q":
        return [text_token(quotation_mark)]
    style = style_of(tag.given)
    is_apart = any(name.startswith(("margin", "float")) for name in style)
    return [text_token(" ")] if is_apart or "block" in style.get("display", "") else []


def _styles(tag: HtmlTag) -> Iterator[Token]:
    """Yield an opening for each thing that is kept of an element's style."""
    style = style_of(tag.given)
    for name, values, own_tag in _TAGS_OF_STYLES:
        if values.match(style.get(name, "")) and (tag.name not in BLOCKS or "align" not in name):
            yield Token("style_open", own_tag, 1)
    lines = style.get("text-decoration-line", style.get("text-decoration", "")).split()
    for line, own_tag in (("underline", "u"), ("line-through", "s")):
        if line in lines:
            yield Token("style_open", own_tag, 1)
    if "overline" in lines:  # as in a mean
        yield Token("style_open", "span", 1, {"style": "text-decoration:overline"})
    ground = ground_of(tag.given, None) if tag.name not in BLOCKS else None
    if tag.name == "mark" or (ground and not ground.is_grey):
        yield Token("style_open", "span", 1, {"class": "mark"})
    # A grey would vanish on a dark page, and a pale colour without its own ground.
    ink = colour_of(style.get("color", ""))
    if ink and ink.alpha and not ink.is_grey and not ink.is_pale:
        yield Token("style_open", "span", 1, {"class": "inked", "style": f"color:{ink}"})


def _closings(openings: Sequence[Token]) -> list[Token]:
    return [
        Token(each.type.replace("_open", "_close"), each.tag, -1) for each in reversed(openings)
    ]


def _copy(opening: Token) -> Token:
    return opening.copy(attrs=dict(opening.attrs), meta=dict(opening.meta))


def _gap(kind: str, tag: HtmlTag, place: Place) -> Token:
    address, title = (tag.given.keys.get(key, "") for key in ("src", "title"))
    # The line that stands in for an element has the place of that element's last.
    if (breaks := tag.given.keys.get("breaks", "")).isdecimal():
        place = place.below(-int(breaks))
    return Token("gap", "", 0, {"src": address}, content=title, info=kind, meta={"place": place})
