"""Names and classes that would be published, although they may be meant to withhold."""

import re
from collections.abc import Iterator
from dataclasses import replace

from report.prose.checks.coverage import Finding
from report.prose.checks.leaks import AS_A_BLOCK
from report.prose.page import Page
from report.prose.passes.withholding import withheld_blocks
from report.prose.syntax.divs import naming_doubts
from report.prose.syntax.hiding import may_hide
from report.prose.syntax.names import harmful_classes, suggests_withholding
from report.prose.syntax.tokens import (
    FINAL_ATTRIBUTES,
    Attributes,
    attributes_of,
    descendants,
)
from report.support.places import Place
from report.support.text import quoted

_BARE_HIDDEN = re.compile(r"\]\{[^{}]*(?<![\w.#=\"'-])hidden\b[^{}]*\}")
# A heading may be named `solution` for its words. These take the form of a box's name.
_BOX_NAME = re.compile(r"exr-.*|\w{2,4}[-_:].*")


def require_harmless_labelling(page: Page) -> None:
    withheld = set().union(*withheld_blocks(page, solutions=True))
    mistakes = list[Finding]()
    for index, token in enumerate(page.tokens):
        if index in withheld:
            continue
        place = token.meta["place"]
        if token.type == "div_open":
            mistakes += [(place, doubt) for doubt in naming_doubts(token.meta["attributes"])]
        for own_place, given in _attributes_in(page, index):
            if doubt := _doubt(replace(given, flags=page.at(own_place).flags)):
                mistakes.append((own_place, doubt))
    page.refuse_all(mistakes)


def _attributes_in(page: Page, index: int) -> Iterator[tuple[Place, Attributes]]:
    """Yield the attributes of a fence, a heading or a caption, and of the words that it holds."""
    token = page.tokens[index]
    place = token.meta["place"]
    if token.type == "fence":
        language, brace, rest = token.info.strip().partition("{")
        given = attributes_of(brace + rest.removesuffix("}"))
        if suggests_withholding(language.strip()):
            yield place, Attributes(classes=(language.strip(),))
        yield place, given if language else _without_language(given)
    if token.type != "inline":
        return
    is_heading = page.tokens[index - 1].type == "heading_open"
    if is_heading or ("is_below" in token.meta and token.map):
        text = (
            token.meta["unescaped"] if is_heading else page.lines[(token.map or [0, 0])[1] - 1].text
        )
        if ending := FINAL_ATTRIBUTES.search(text):
            given = attributes_of(page.slots.as_typed(ending[1]))
            is_for_words = is_heading and not _BOX_NAME.fullmatch(given.name)
            yield place, replace(given, name="") if is_for_words else given
    if _BARE_HIDDEN.search(token.meta.get("unescaped", "")):
        yield place, Attributes(classes=("hidden",))
    for word in descendants(token.children or ()):
        if own := word.meta.get("attributes"):
            yield word.meta["place"], _without_language(own) if word.type == "code_inline" else own


def _without_language(given: Attributes) -> Attributes:
    """Return the attributes of code less the first class, which may name any language."""
    if given.classes and suggests_withholding(given.classes[0]):
        return given
    return replace(given, classes=given.classes[1:])


def _doubt(given: Attributes) -> str:
    if may_hide(given):
        return f"these attributes withhold nothing here. {AS_A_BLOCK}."
    if suggests_withholding(given.name):
        return f"the name {quoted(given.name)} withholds nothing here. {AS_A_BLOCK}, or rename it."
    if classes := harmful_classes(given.classes, given.flags):
        cause = f"the class {quoted(classes[0])} is not read, and withholds nothing."
        return f"{cause} {AS_A_BLOCK}, or remove the class."
    return ""
