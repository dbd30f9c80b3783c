"""The title and the headings: numbering them, and cutting the finished tokens at them."""

import contextlib
import re
from itertools import pairwise
from pathlib import Path

from markdown_it.token import Token

from report.language.numbers import Printed
from report.prose.page import Page
from report.prose.passes.labels import add_label, anchor, name_label
from report.prose.passes.references import filled
from report.prose.slots import SLOT
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    Attributes,
    attributes_of,
    heading_tokens,
    html_token,
    plain_text,
)
from report.render.edition import Section
from report.render.html import render_template
from report.support.text import visible

_NAME = re.compile(r"\s*(\{#[\w-]+\})\s*$")
_ISO_DATE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T]\d.*)?")


def add_title(page: Page) -> None:
    """Afterwards the title is the only `h1`, and the highest level below it makes the sections."""
    tokens, metadata = page.tokens, page.source.metadata
    if metadata is None:
        if not tokens or tokens[0].tag != "h1":
            raise page.mistake(1, "the prose must begin with its title, as in `# Title`.")
        return
    tops = [index for index in _headings(page) if tokens[index].tag == "h1"]
    is_lone = bool(tops) and tops == _headings(page)[:1]
    if is_lone and (not metadata.title or _repeats(tokens[tops[0] + 1], metadata.title)):
        title, tokens[tops[0] : tops[0] + 3] = tokens[tops[0] : tops[0] + 3], []
    else:
        if not metadata.title:
            page.warn(1, "there is no title, so the file's name stands in. Add `title:`.")
        title = heading_tokens(1, visible(metadata.title or Path(page.source.name).stem), 1)
    highest = min((int(tokens[index].tag[1]) for index in _headings(page)), default=2)
    for token, _ in page.walk("heading_open", "heading_close"):
        level = int(token.tag[1]) + 2 - highest
        token.tag = f"h{min(max(level, 2 if _is_outermost(token) else 4), 6)}"

    date = metadata.date  # any other form is shown as it was typed
    if day := _ISO_DATE.fullmatch(date):
        with contextlib.suppress(ValueError):
            date = page.language.date(day[1])
    authors = page.language.listed(metadata.author) if metadata.author else ""
    block = render_template("title.html", subtitle=metadata.subtitle, authors=authors, date=date)
    tokens[:0] = [*title, html_token(block, 1)]
    page.edition.authors = metadata.author


def number_sections(page: Page) -> None:
    numbers: list[int] = []
    count, label, in_plain = 0, Printed(""), False
    for opening, heading in pairwise(page.tokens):
        is_section = _is_outermost(opening) and opening.tag <= "h3"
        if opening.type != "heading_open" or not (is_section or page.is_pandoc):
            continue
        depth, line, given = (
            int(opening.tag[1]) - 1,
            opening.meta["line"],
            _take_attributes(page, heading),
        )
        if is_section and count and not depth:
            raise page.mistake(line, "only the title has one `#`. Begin a section with `##`.")
        name = given.name or (f"section-{count}" if is_section else f"heading-{len(page.labels)}")
        is_plain = "unnumbered" in given.classes or (page.is_pandoc and not depth)
        in_plain = is_plain if depth == 1 else in_plain
        if not is_section:  # it goes by its section's number
            name_label(page, name, label, line)
            opening.attrs["id"] = anchor(page, name)
        elif is_plain or in_plain:
            label = name_label(page, name, Printed(filled(page, plain_text(heading), line)), line)
            opening.meta |= {"name": name, "number": ""}
        else:
            if depth:
                *above, last = [*numbers, 0, 0][:depth]
                numbers = [*above, last + 1]
            opening.meta |= {"name": name, "number": ".".join(map(str, numbers))}
            label = add_label(page, "section", name, opening, opening.meta["number"] or "0")
        count += is_section
        for slug in _slugs(plain_text(heading)) if page.is_pandoc else ():
            page.env.setdefault("slugs", {}).setdefault(slug, name)


def cut_sections(page: Page) -> None:
    starts = [index for index, token in enumerate(page.tokens) if "number" in token.meta]
    for start, end in pairwise([*starts, len(page.tokens)]):
        opening, heading, _, *body = page.tokens[start:end]
        name, line, number = (opening.meta[key] for key in ("name", "line", "number"))
        texts = plain_text(heading), page.html([heading]), page.html(body)
        if any(map(SLOT.search, texts)):
            raise page.mistake(line, "a value in this section stands where it cannot be shown.")
        page.edition.sections.append(Section(name, int(opening.tag[1]), line, number, *texts))


def _repeats(heading: Token, title: str) -> bool:
    texts = plain_text(heading), heading.content
    return any(FINAL_ATTRIBUTES.sub("", text).split() == title.split() for text in texts)


def _take_attributes(page: Page, heading: Token) -> Attributes:
    # A title from the front matter has no source, and stays as it is.
    for last in (heading.children or ())[-1:] if heading.content else ():
        if last.type == "text" and (
            found := (FINAL_ATTRIBUTES if page.is_pandoc else _NAME).search(last.content)
        ):
            last.content = last.content[: found.start()]
            return attributes_of(found[1])
    return heading.meta.get("attributes") or Attributes()


def _slugs(title: str) -> list[str]:
    """The names that Pandoc and GitHub give a heading, which links may use."""
    slug = "-".join(re.sub(r"[^\w\s.-]", "", SLOT.sub("", title).replace("İ", "i").lower()).split())
    return [slug, re.sub(r"^[\W\d_]+", "", slug), slug.replace(".", "")]


def _headings(page: Page) -> list[int]:
    return [n for n, t in enumerate(page.tokens) if t.type == "heading_open" and _is_outermost(t)]


def _is_outermost(token: Token) -> bool:
    return token.level == 0 and not token.meta.get("boxes")
