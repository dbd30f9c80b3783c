"""A digest of each section's prose, by which two builds tell which sections changed.

It is taken of the tokens that this edition publishes, and never of their source, which may hold
an answer. Values, numbers that olcut gives, and the ends of lines are left out.
"""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence

from markdown_it.token import Token

from report.prose.maths.tex import PHANTOM, without_groups
from report.prose.page import Page
from report.prose.printed import with_visible_values
from report.prose.reading_order import reading_order
from report.prose.slots import SLOT, Exhibit, Formula, Reference
from report.prose.syntax.tokens import Attributes
from report.render.code import listing_html
from report.render.edition import SectionDigests
from report.render.maths import TexError, with_phantoms
from report.support.digests import short_digest, without_tags

_SPACES = re.compile(r"[ \t\n]+")
# In TeX a space matters only where it parts two words.
_IDLE_SPACE = re.compile(r"(?<![^\W\d]) | (?![^\W\d])")
# What these hold is marked by its own tokens. A hidden block may add or part one of them.
_WRAPPERS = re.compile(r"(?:paragraph|bullet_list|ordered_list|dl)_(?:open|close)")
_IMAGE_KEYS = ("fig-alt", "width", "height")


def keep_cited_words(page: Page) -> None:
    """Keep each citation as it was typed, since a style may number it or letter its year."""
    for token in page.tokens:
        if token.children and any(word.type == "cite_key" for word in token.children):
            token.meta["with_citations"] = list(token.children)


def record_section_digests(page: Page) -> None:
    """Give the edition its digests. The sections must be known, and the slots not yet filled."""
    sections: list[list[Token]] = []
    for token, _ in reading_order(page.tokens, repeats_notes=True):
        if "number" in token.meta:
            sections.append([])
        sections[-1].append(token)
    page.edition.section_digests = [_digests(page, tokens) for tokens in sections]


def _digests(page: Page, tokens: Sequence[Token]) -> SectionDigests:
    opening, heading, _, *body = tokens
    common, by_medium = list[str](), dict[str, list[str]]()
    opened: list[str] = []  # the marks of the blocks for one medium
    for token in body:
        text = _block_text(page, token)
        if not opened:
            common.append(text)
        elif len(set(opened)) == 1:  # or else no medium shows it
            by_medium.setdefault(opened[0], []).append(text)
        if "opens_medium" in token.meta:
            opened.append(token.content)
        elif "closes_medium" in token.meta:
            opened.pop()
    return SectionDigests(
        heading=_digest([opening.tag, _block_text(page, heading)]),
        body=_digest(common) if any(common) else "",
        by_medium={mark: _digest(texts) for mark, texts in by_medium.items()},
    )


def _digest(texts: Iterable[str]) -> str:
    return short_digest(ascii(list(filter(None, texts))))


def _block_text(page: Page, token: Token) -> str:
    if token.type == "inline":
        text = _words(page, token.meta.get("with_citations", token.children or ()))
        if exhibit := token.meta.get("exhibit"):
            return _mark(exhibit.kind, text, *_exhibit_texts(page, exhibit, token))
        return text
    if _WRAPPERS.fullmatch(token.type):
        return ""
    if marker := token.meta.get("marker"):
        return _mark(token.type, "value" if marker.value else str(marker))
    return _mark(token.type, token.meta.get("kind", ""), _with_names(page, token.content))


def _words(page: Page, words: Iterable[Token]) -> str:
    return _SPACES.sub(" ", "".join(_word_text(page, word) for word in words)).strip(" ")


def _word_text(page: Page, word: Token) -> str:
    if word.type == "text":
        return _with_names(page, word.content)
    if word.type == "softbreak":
        return " "
    if word.type == "formula":
        return _formula_text(page, word.meta["formula"])
    texts = [str(word.attrs.get(name, "")) for name in ("href", "src", "title", "class")]
    if word.type == "image":  # whose content is its source
        keys = word.meta.get("attributes", Attributes()).keys
        texts += [_words(page, word.children or ()), *(keys.get(key, "") for key in _IMAGE_KEYS)]
    elif word.type != "footnote_ref":
        texts += [word.content, word.info]
    return _mark(word.type, *(_with_names(page, text) for text in texts))


def _exhibit_texts(page: Page, exhibit: Exhibit, caption: Token) -> Iterator[str]:
    """Yield the code that an exhibit shows, and its name if the handout gives its content."""
    if exhibit.parts is not None:
        yield from (without_tags(part) for part in exhibit.parts if isinstance(part, str))
        return
    yield exhibit.name
    if exhibit.kind == "listing" and exhibit.name in page.handout.listings:
        with page.running(caption.meta["place"]):
            yield without_tags(listing_html(page.handout.listings[exhibit.name]))


def _with_names(page: Page, text: str) -> str:
    """Return a text in which each slot says what it stands for, and not what that comes to."""

    def name(slot: re.Match[str]) -> str:
        content = page.slots[int(slot[1])]
        if isinstance(content, Formula):
            return _formula_text(page, content)
        if isinstance(content, Reference):
            return _mark("reference", content.name, *content.cases)
        return _mark("value", page.slots.paths.get(int(slot[1]), ""))

    return SLOT.sub(name, text)


def _formula_text(page: Page, formula: Formula) -> str:
    """Return a formula's TeX less what it draws as a blank, which may be an answer."""
    tex = with_visible_values(formula)
    with contextlib.suppress(TexError):  # a cell's may have white ink. Drawing it reports a fault
        tex = without_groups(PHANTOM, with_phantoms(tex)).tex
    tex = _IDLE_SPACE.sub("", _SPACES.sub(" ", tex))
    return _mark("display" if formula.display else "formula", _with_names(page, tex))


def _mark(*parts: str) -> str:
    """Join the parts with signs that no prose holds."""
    return "\2" + "\37".join(parts) + "\3"
