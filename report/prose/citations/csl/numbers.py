"""Numbers, ordinals and ranges of pages."""

import re

from report.prose.citations.csl.style import Style

_NUMBER = r"[^\W\d]*\d+[^\W\d]*"
_NUMERIC = re.compile(rf"{_NUMBER}(?:\s*[-–,&]\s*{_NUMBER})*")
_RANGE = re.compile(r"(?<![\w-])(\w+)\s*(?:-+|–|—)\s*(\w+)(?![\w-])")
_ROMAN = {
    1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl",
    10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i",
}  # fmt: skip


def is_numeric(value: str) -> bool:
    return bool(_NUMERIC.fullmatch(value))


def is_plural(value: str) -> bool:
    """Tell whether a value holds several numbers, as `3-5` and `3, 8` do."""
    return len(re.findall(r"[\w.]*\d[\w.]*|\b[ivxlc]+\b", value, re.IGNORECASE)) > 1


def in_form(number: int, form: str, style: Style) -> str:
    """Return a number as `numeric`, `ordinal`, `long-ordinal` or `roman`."""
    if form == "roman" and 0 < number < 4000:
        letters = ""
        for value, letter in _ROMAN.items():
            count, number = divmod(number, value)
            letters += letter * count
        return letters
    if form == "long-ordinal" and (word := style.term(f"long-ordinal-{number:02}")):
        return word
    if form in ("ordinal", "long-ordinal"):
        names = (f"ordinal-{number % 100:02}", f"ordinal-{number % 10:02}", "ordinal", "ordinal-04")
        return str(number) + next(filter(None, map(style.term, names)), "")
    return str(number)


def with_numbers_in_form(value: str, form: str, style: Style) -> str:
    if not is_numeric(value):
        return value
    value = re.sub(r"\s*-\s*(?=\d)", "–", value)
    if form == "numeric":
        return value
    return re.sub(r"\b\d{1,9}\b", lambda found: in_form(int(found[0]), form, style), value)


def with_page_ranges(pages: str, style: Style) -> str:
    """Return pages with the style's dash, and each last page as short as the style has it."""
    dash = style.term("page-range-delimiter") or "–"
    form = style.root.get("page-range-format", "")
    return _RANGE.sub(lambda found: found[1] + dash + _last_page(found[1], found[2], form), pages)


def _last_page(first: str, last: str, form: str) -> str:
    if not (form and first.isdecimal() and last.isdecimal()) or len(last) > len(first):
        return last
    last = first[: len(first) - len(last)] + last
    shared = next((n for n in range(len(last)) if first[n] != last[n]), 0)
    changed = len(last) - shared
    if form == "minimal":
        return last[-changed:]
    if form == "minimal-two":
        return last[-max(changed, 2) :]
    if form.startswith("chicago") and len(first) > 2 and not first.endswith("00"):
        if form != "chicago-16" and len(first) == 4 and changed > 2:
            return last
        return last[-changed:] if first[-2] == "0" else last[-max(changed, 2) :]
    return last
