"""The headings: numbering them, and cutting the finished tokens at them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.token import Token

from report.language.numbers import Printed
from report.prose.heading_numbers import Heading, SectionNumber, section_numbers, title_number
from report.prose.labels import HeadingWords, anchor, name_label, numbered_label
from report.prose.page import Page
from report.prose.passes.references import filled
from report.prose.passes.untranslated import other_language, with_marks
from report.prose.slots import SLOT
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    Attributes,
    attributes_of,
    is_outermost,
    plain_text,
)
from report.render.edition import Section
from report.support.places import Place

_DEEPEST_SECTION = 2


def number_sections(pages: Sequence[Page]) -> None:
    """Give each heading a name and a label, and each section the same number in both languages."""
    outlines = [_read_outline(page) for page in pages]
    for page, outline, other in zip(pages, outlines, reversed(outlines), strict=True):
        headings = outline
        if len(outline) == len(other):  # or else the languages disagree, and the build will stop
            twins = zip(outline, other, strict=True)
            headings = [own._replace(translation=twin.text) for own, twin in twins]
        adds_numbers = page.source.metadata.has_section_numbers
        chapter = page.folder.surroundings.chapter
        numbers = section_numbers(headings, adds_numbers=adds_numbers, chapter=chapter)
        if chapter and chapter.number:
            language = page.language_at(page.title_place).code
            numbers[0] = title_number(chapter, language, adds_numbers=adds_numbers)
        _label_headings(page, iter(numbers))


def _read_outline(page: Page) -> list[Heading]:
    """Take each heading's attributes off its text, and return those that begin a section."""
    outline = []
    for opening, heading in _headings(page):
        given = heading.meta["attributes"] = _take_attributes(heading)
        if _begins_section(opening):
            words = _words(page, heading)
            outline.append(Heading(_depth(opening), words, "unnumbered" in given.classes, words))
    return outline


def _label_headings(page: Page, numbers: Iterator[SectionNumber]) -> None:
    slugs: dict[str, str] = {}
    other_slugs: dict[str, str] = {}  # by which a section in the other language links to one
    automatic: dict[str, str] = {}  # Pandoc's own, which tell headings with the same words apart
    sections, uses = 0, Counter[str]()
    label = Printed("")  # of the latest section
    for opening, heading in _headings(page):
        place = opening.meta["place"]
        own_name = page.slots.as_typed(heading.meta["attributes"].name)
        if _begins_section(opening):
            name, number = own_name or f"section-{sections}", next(numbers)
            sections += 1
            label = _label(page, heading, number, place)
            opening.meta |= {"name": name, "number": number}
        else:  # it goes by its section's label
            name = own_name or f"heading-{len(page.labels)}"
            opening.attrs["id"] = anchor(page, name)
        name_label(page, name, label, place)
        for slug in _slugs(plain_text(heading)):
            slugs.setdefault(slug, name)
        if not own_name and not opening.meta.get("is_withheld"):
            automatic[_pandoc_id(page.slots.as_typed(plain_text(heading)), uses)] = name
        if page.alignment and place in page.alignment.other_headings:
            other_slugs |= dict.fromkeys(_slugs(page.alignment.other_headings[place]), name)
    page.env["slugs"] = other_slugs | slugs | automatic


def _headings(page: Page) -> list[tuple[Token, Token]]:
    """Return the token that opens each heading, with that of its text."""
    return [pair for pair in pairwise(page.tokens) if pair[0].type == "heading_open"]


def _begins_section(opening: Token) -> bool:
    return _depth(opening) <= _DEEPEST_SECTION and is_outermost(opening)


def _depth(opening: Token) -> int:
    return int(opening.tag[1]) - 1  # the title's is 0


def _words(page: Page, heading: Token) -> str:
    """Return a heading's text with its values, since a loop may print its number."""

    def value(slot: re.Match[str]) -> str:
        content = page.slots[int(slot[1])]
        return content if isinstance(content, str) else slot[0]

    return SLOT.sub(value, plain_text(heading))


def _label(page: Page, heading: Token, number: SectionNumber, place: Place) -> Printed:
    if number.cited:
        return numbered_label(page.language, number.kind, number.cited, number.spoken)
    if number.is_declined:
        return Printed(filled(page, plain_text(heading), place))
    return HeadingWords(filled(page, plain_text(heading), place))


def cut_sections(page: Page) -> None:
    """Give the edition its sections, as HTML."""
    starts = [index for index, token in enumerate(page.tokens) if "number" in token.meta]
    for start, end in pairwise([*starts, len(page.tokens)]):
        opening, heading, _, *body = page.tokens[start:end]
        name, place, number = (opening.meta[key] for key in ("name", "place", "number"))
        shown = number.added or _take_number(heading, number.typed)
        body = with_marks(page, place, body)
        texts = plain_text(heading), page.html([heading]), page.html(body)
        if any(map(SLOT.search, texts)):
            raise page.mistake(place, "a value in this section stands where it cannot be shown.")
        section = Section(
            name, int(opening.tag[1]), place, shown, *texts, other_language(page, place)
        )
        page.edition.sections.append(section)


def _take_number(heading: Token, typed: str) -> str:
    """Take the author's number off a heading, so that it is set as any other is, and return it."""
    texts = [word for word in heading.children or () if word.content]
    if not typed or plain_text(heading) == typed or texts[0].type != "text":
        return ""
    if not texts[0].content.startswith(typed):  # its emphasis ends within the number
        return ""
    texts[0].content = texts[0].content.removeprefix(typed).lstrip()
    return typed


def _take_attributes(heading: Token) -> Attributes:
    """Take `{#name .class}` off the end of a heading."""
    # A title from the front matter has no source, and stays as it is.
    if heading.content and heading.children and (last := heading.children[-1]).type == "text":
        found = FINAL_ATTRIBUTES.search(last.content)
        if found:
            last.content = last.content[: found.start()]
            return attributes_of(found[1])
    return heading.meta.get("attributes") or Attributes()


def _pandoc_id(title: str, uses: Counter[str]) -> str:
    """Return the id that Pandoc gives a heading: `example`, and to the next such `example-1`."""
    stem = found = _slugs(title)[1] or "section"
    while uses[found]:
        found = f"{stem}-{uses[stem]}"
        uses[stem] += 1
    uses[found] += 1
    return found


def _slugs(title: str) -> list[str]:
    """The names that Pandoc and GitHub give a heading, which links may use."""
    slug = "-".join(re.sub(r"[^\w\s.-]", "", SLOT.sub("", title).replace("İ", "i").lower()).split())
    return [slug, re.sub(r"^[\W\d_]+", "", slug), slug.replace(".", "")]
