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


def number_sections(page: Page) -> None:
    numbers: list[int] = []
    count, label, in_plain = 0, Printed(""), False
    for opening, heading in pairwise(page.tokens):
        if opening.type != "heading_open":
            continue
        is_section = is_outermost(opening) and opening.tag <= "h3"
        depth, place = int(opening.tag[1]) - 1, opening.meta["place"]
        given = _take_attributes(heading)
        name = given.name or (f"section-{count}" if is_section else f"heading-{len(page.labels)}")
        is_plain = "unnumbered" in given.classes or not depth
        in_plain = is_plain if depth == 1 else in_plain
        if not is_section:  # it goes by its section's number
            name_label(page, name, label, place)
            opening.attrs["id"] = anchor(page, name)
        elif is_plain or in_plain:
            label = name_label(page, name, Printed(filled(page, plain_text(heading), place)), place)
            opening.meta |= {"name": name, "number": ""}
        else:
            if depth:
                *above, last = [*numbers, 0, 0][:depth]
                numbers = [*above, last + 1]
            opening.meta |= {"name": name, "number": ".".join(map(str, numbers))}
            label = add_label(page, "section", name, opening, opening.meta["number"] or "0")
        count += is_section
        for slug in _slugs(plain_text(heading)):
            page.env.setdefault("slugs", {}).setdefault(slug, name)


def cut_sections(page: Page) -> None:
    starts = [index for index, token in enumerate(page.tokens) if "number" in token.meta]
    for start, end in pairwise([*starts, len(page.tokens)]):
        opening, heading, _, *body = page.tokens[start:end]
        name, place, number = (opening.meta[key] for key in ("name", "place", "number"))
        texts = plain_text(heading), page.html([heading]), page.html(body)
        if any(map(SLOT.search, texts)):
            raise page.mistake(place, "a value in this section stands where it cannot be shown.")
        page.edition.sections.append(Section(name, int(opening.tag[1]), place, number, *texts))


def _take_attributes(heading: Token) -> Attributes:
    # A title from the front matter has no source, and stays as it is.
    for last in (heading.children or ())[-1:] if heading.content else ():
        if last.type == "text" and (found := FINAL_ATTRIBUTES.search(last.content)):
            last.content = last.content[: found.start()]
            return attributes_of(found[1])
    return heading.meta.get("attributes") or Attributes()


def _slugs(title: str) -> list[str]:
    """The names that Pandoc and GitHub give a heading, which links may use."""
    slug = "-".join(re.sub(r"[^\w\s.-]", "", SLOT.sub("", title).replace("İ", "i").lower()).split())
    return [slug, re.sub(r"^[\W\d_]+", "", slug), slug.replace(".", "")]
