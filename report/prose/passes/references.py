"""Filling the slots, and the cross-references that waited for their labels."""

import re
from functools import partial

from markdown_it.token import Token

from report.language.numbers import Printed
from report.prose.labels import can_refer_to, reference_words, unknown_name
from report.prose.page import Page
from report.prose.passes.formulas import formula_text
from report.prose.slots import SLOT, Exhibit, Formula, Reference
from report.prose.syntax.tokens import text_token
from report.render.references import Wording
from report.support.places import Place
from report.support.text import visible_lines

_TYPED_SUFFIX = re.compile(r"['’][^\W\d]+")
_EQUALS = re.compile(rf"(?<![<>!=])=\s*({SLOT.pattern})")


def require_known_names(page: Page) -> None:
    named = [(token.content, line) for token, line in page.walk("reference")]
    for line in page.lines:
        contents = (page.slots[index] for index in page.slots.indexes(line.text))
        named += [(c.name, line.place) for c in contents if isinstance(c, Reference)]
    page.refuse_all(
        (line, unknown_name(page, name)) for name, line in named if not can_refer_to(page, name)
    )


def offer_labels(page: Page) -> None:
    """Give the edition the names by which other handouts may refer to it."""
    references = page.edition.references
    references.labels, references.slugs = page.labels, page.env["slugs"]
    page.edition.whole_references = references


def write_references(page: Page) -> None:
    """`@fig-a`. A suffix typed after it is made to agree with the number that it gets."""
    for inline, place in page.walk("inline"):
        words, inline.children = inline.children or [], []
        for word, following in zip(words, [*words[1:], text_token("")], strict=False):
            if word.type != "reference":
                inline.children.append(word)
                continue
            suffix, own_place = "", word.meta.get("place", place)
            typed = following.type == "text" and _TYPED_SUFFIX.match(following.content)
            if typed and page.language_at(place).code == "tr":
                suffix, following.content = typed[0], following.content[typed.end() :]
            text = reference_words(page, word.content, own_place, Wording(word.info, suffix))
            meta = word.meta | {"is_reference": True}
            link = Token("link_open", "a", 1, {"href": f"#{word.content}"}, meta=meta)
            inline.children += [link, text_token(text), Token("link_close", "a", -1)]


def fill_slots(page: Page) -> None:
    for token, place in page.walk():
        if token.type == "text":
            token.content = _EQUALS.sub(partial(_without_equals_before_bound, page), token.content)
        if token.type in ("inline", "formula"):  # their content is only their source
            continue
        token.content = filled(page, token.content, place, as_typed=True)
        token.attrs = {
            key: filled(page, str(text), place, as_typed=key in ("href", "src"))
            for key, text in token.attrs.items()
        }


def _without_equals_before_bound(page: Page, found: re.Match[str]) -> str:
    """So that `p = {{ p | pvalue }}` never reads "p = < 0.001"."""
    value = page.slots[int(found[2])]
    return found[1] if isinstance(value, Printed) and value.startswith("<") else found[0]


def filled(page: Page, text: str, place: Place, *, as_typed: bool = False) -> str:
    """Return the text with its slots filled. In code or an address, a formula is `as_typed`."""

    def content(slot: re.Match[str]) -> str:
        value = page.slots[int(slot[1])]
        if isinstance(value, Exhibit):
            raise page.mistake(place, f"the {value.kind} must stand in a paragraph of its own.")
        if isinstance(value, Reference) and not can_refer_to(page, value.name):
            raise page.mistake(place, unknown_name(page, value.name))
        if isinstance(value, Reference):
            try:
                return reference_words(page, value.name, place, Wording(cases=value.cases))
            except ValueError as error:
                raise page.mistake(place, str(error)) from None
        if isinstance(value, Formula):
            return value.source if as_typed else formula_text(page, value)
        return visible_lines(value)

    return SLOT.sub(content, text)
