"""Sentences that hold today but mislead, or that will go out of date."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from report.handout.values import leaves
from report.language.numbers import READ_TWO_WAYS, is_number
from report.prose.checks.language import check_language
from report.prose.checks.ties import require_differences_shown
from report.prose.page import Page
from report.prose.read.segments import CodeBlock, CodeSpan
from report.support.places import Place
from report.support.text import quoted

# Not part of a name, a version, a date, a time or an address.
_TYPED = re.compile(
    r"(?<![\w.,:/#=@\ufdd0])(?<!\w-)(%?)([0-9]+(?:[.,][0-9]+)*)(%?)(?![\w/\ufdd1]|[.,:-][0-9])"
)
_VALUE_TAG = re.compile(r"\{\{-?\s*\(*([^\W\d]\w*)[^{}]*\}\}")
_FORMS = {"tr": (".", ","), "en": (",", ".")}
_REGULAR = {
    code: re.compile(rf"(?:[1-9][0-9]{{0,2}}(?:\{group}[0-9]{{3}})+|[0-9]+)(?:\{point}[0-9]+)?")
    for code, (group, point) in _FORMS.items()
}
_LONGEST_LIST = 20  # in a longer one, some entry would match by chance


class Typed(NamedTuple):
    text: str
    digits: str  # in Python's spelling
    is_percent: bool
    place: Place


def check_wording(pages: Sequence[Page], values: Mapping[str, Any]) -> None:
    if len(pages) == 2:
        warn_of_other_numbers(*pages)
    for page in pages:
        require_no_values_in_title(page, {"variant", *values})
        require_differences_shown(page)
        check_language(page)
        warn_of_typed_values(page, values)


def typed_numbers(page: Page, *, in_formulas: bool = False) -> Iterator[Typed]:
    """Before the slots are filled, any number in the text was typed."""
    for token, place in page.walk("text", "formula") if in_formulas else page.walk("text"):
        formula = token.meta.get("formula") if token.type == "formula" else None
        text = (
            formula.tex.replace("{,}", ",").replace("\\%", "%").replace("=", " ")
            if formula
            else token.content
        )
        if place == page.title_place and page.source.metadata.title:
            continue  # the title block holds no values
        for match in _TYPED.finditer(text):
            code = page.language_at(place).code
            thousands, regular = _FORMS[code][0], _REGULAR[code]
            digits = match[2].replace(thousands, "") if regular.fullmatch(match[2]) else match[2]
            if (digits := digits.replace(",", ".")).count(".") < 2:
                yield Typed(match[0], digits, bool(match[1] or match[3]), place)


def note_typed_numbers(page: Page) -> None:
    page.env["typed"] = list(typed_numbers(page))
    page.env["typed_anywhere"] = list(typed_numbers(page, in_formulas=True))


def warn_of_values_in_code(page: Page, values: Container[str]) -> None:
    for code in (s for s in page.segments if isinstance(s, CodeBlock | CodeSpan)):
        found = (tag for tag in _VALUE_TAG.finditer(code.text) if tag[1] in values)
        if tag := next(found, None):
            page.warn(
                code.place.below(code.text.count("\n", 0, tag.start())),
                f"code is literal, so {quoted(tag[0])} is shown as it is, and not as its value. "
                "For the value, write it in the prose, or in backticks of its own.",
            )


def require_no_values_in_title(page: Page, values: Container[str]) -> None:
    """Stop at a value's tag in the front matter, which Jinja does not read."""
    metadata = page.source.metadata
    for text in (metadata.title, metadata.subtitle, metadata.date, *metadata.author):
        for tag in _VALUE_TAG.finditer(text):
            if tag[1] in values:
                raise page.mistake(
                    page.title_place,
                    f"the front matter takes no values, so {quoted(tag[0])} would be printed as "
                    "it is. Move it into the prose, where a first # heading may be the title.",
                )


def warn_of_typed_values(page: Page, values: Mapping[str, Any]) -> None:
    numbers = [(path, leaf) for path, leaf in leaves(_short(values)) if is_number(leaf)]
    rounded: dict[tuple[int, bool], dict[str, str]] = {}
    for typed in {typed.text: typed for typed in reversed(page.env["typed_anywhere"])}.values():
        whole, _, decimals = typed.digits.partition(".")
        if len((whole + decimals if decimals else whole.rstrip("0")).lstrip("0")) < 3:
            continue
        if (form := (len(decimals), typed.is_percent)) not in rounded:
            scale = 100 if typed.is_percent else 1
            rounded[form] = {
                f"{abs(n) * scale:.{len(decimals)}f}": path for path, n in reversed(numbers)
            }
        if path := rounded[form].get(typed.digits):
            shown = f"{path} | {'percent' if typed.is_percent else 'number'}({len(decimals)})"
            page.warn(
                typed.place,
                f"{typed.text} is typed, so it will not follow the value {path}. "
                f"Write {{{{ {shown} }}}}, or \\val{{…}} in a formula.",
            )


def warn_of_other_numbers(first: Page, second: Page) -> None:
    """What two languages may well word differently is no error, but two numbers for one are odd."""
    sections = [_by_section(page) for page in (first, second)]
    for ones, others in zip(*sections, strict=True):
        lone = _unmatched(ones, others), _unmatched(others, ones)
        for one, other in zip(*lone, strict=False):
            there = f"{other.place} has {other.text}"
            first.warn(one.place, f"{one.text} is typed here, but the same section at {there}.")


def _unmatched(ones: list[Typed], others: list[Typed]) -> list[Typed]:
    """Years, times and small counts are left out: "the 1800s" may be "19. yüzyıl"."""

    def readings(typed: Typed) -> set[object]:
        number = float(typed.digits)
        found: set[object] = {number, round(number / 100, 12) if typed.is_percent else number}
        # Python 3.11 is the same in both languages, but 1.500 is not.
        if not READ_TWO_WAYS.fullmatch(text := typed.text.strip("%")):
            found.add(text)
        return found

    known = set().union(*map(readings, others))
    return [typed for typed in ones if known.isdisjoint(readings(typed)) and not _is_idiom(typed)]


def _is_idiom(typed: Typed) -> bool:
    return bool(re.fullmatch(r"[0-9]|1[0-9]00|2000", typed.text))


def _by_section(page: Page) -> list[list[Typed]]:
    sections: list[list[Typed]] = [[] for _ in page.section_places]
    for typed in page.env["typed"]:
        if (index := page.section_at(typed.place)) is not None:
            sections[index].append(typed)
    return sections


def _short(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _short(item) for key, item in value.items()} if len(value) < 500 else None
    if isinstance(value, list):
        return list(map(_short, value)) if len(value) <= _LONGEST_LIST else None
    return value
