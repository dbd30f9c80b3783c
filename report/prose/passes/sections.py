"""The headings: numbering them, and cutting the finished tokens at them."""

import re
from itertools import pairwise

from markdown_it.token import Token

from report.language.numbers import Printed
from report.prose.labels import add_label, anchor, name_label
from report.prose.page import Page
from report.prose.passes.references import filled
from report.prose.slots import SLOT
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    Attributes,
    attributes_of,
    is_outermost,
    plain_text,
)
from report.render.edition import Section

_DEEPEST_SECTION = 2


def number_sections(page: Page) -> None:
    """Give each heading a name and a label, and each numbered section its number."""
    slugs = page.env["slugs"] = {}
    numbers: list[int] = []  # of the latest numbered section, such as [2, 1]
    sections = 0
    label = Printed("")  # of the latest section
    in_unnumbered = False
    for opening, heading in pairwise(page.tokens):
        if opening.type != "heading_open":
            continue
        depth, place = int(opening.tag[1]) - 1, opening.meta["place"]  # the title's is 0
        given = _take_attributes(heading)
        own_name = page.slots.as_typed(given.name)
        if depth > _DEEPEST_SECTION or not is_outermost(opening):  # it goes by its section's label
            name = own_name or f"heading-{len(page.labels)}"
            name_label(page, name, label, place)
            opening.attrs["id"] = anchor(page, name)
        else:
            name = own_name or f"section-{sections}"
            sections += 1
            if depth == 1:
                in_unnumbered = "unnumbered" in given.classes
            if not depth or in_unnumbered or "unnumbered" in given.classes:
                number, words = "", filled(page, plain_text(heading), place)
                label = name_label(page, name, Printed(words), place)
            else:
                numbers = _next_numbers(numbers, depth)
                number = ".".join(map(str, numbers))
                label = add_label(page, "section", name, opening, number)
            opening.meta |= {"name": name, "number": number}
        for slug in _slugs(plain_text(heading)):
            slugs.setdefault(slug, name)


def _next_numbers(numbers: list[int], depth: int) -> list[int]:
    """Return what follows section 2.1: 3 at depth 1, and 2.2 at depth 2."""
    *above, last = [*numbers, 0, 0][:depth]
    return [*above, last + 1]


def cut_sections(page: Page) -> None:
    """Give the edition its sections, as HTML."""
    starts = [index for index, token in enumerate(page.tokens) if "number" in token.meta]
    for start, end in pairwise([*starts, len(page.tokens)]):
        opening, heading, _, *body = page.tokens[start:end]
        name, place, number = (opening.meta[key] for key in ("name", "place", "number"))
        texts = plain_text(heading), page.html([heading]), page.html(body)
        if any(map(SLOT.search, texts)):
            raise page.mistake(place, "a value in this section stands where it cannot be shown.")
        page.edition.sections.append(Section(name, int(opening.tag[1]), place, number, *texts))


def _take_attributes(heading: Token) -> Attributes:
    """Take `{#name .class}` off the end of a heading."""
    # A title from the front matter has no source, and stays as it is.
    if heading.content and heading.children and (last := heading.children[-1]).type == "text":
        found = FINAL_ATTRIBUTES.search(last.content)
        if found:
            last.content = last.content[: found.start()]
            return attributes_of(found[1])
    return heading.meta.get("attributes") or Attributes()


def _slugs(title: str) -> list[str]:
    """The names that Pandoc and GitHub give a heading, which links may use."""
    slug = "-".join(re.sub(r"[^\w\s.-]", "", SLOT.sub("", title).replace("İ", "i").lower()).split())
    return [slug, re.sub(r"^[\W\d_]+", "", slug), slug.replace(".", "")]
