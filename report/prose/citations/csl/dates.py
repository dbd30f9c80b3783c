"""A style's `<date>`."""

import re
from dataclasses import replace
from xml.etree.ElementTree import Element

from report.prose.citations.csl.formatting import formatted
from report.prose.citations.csl.numbers import in_form
from report.prose.citations.csl.style import Style
from report.prose.citations.text import Text, joined, text_from
from report.prose.citations.work import Date, Day

Part = dict[str, str]  # the attributes of a <date-part>


def date_text(element: Element, date: Date, style: Style, year_suffix: str) -> Text:
    """Return a date in the element's parts, with a letter such as that of 1960a after its year."""
    parts, delimiter = _parts(element, style)
    if not date.start:
        has_dash = year_suffix and not date.literal[-1].isdigit()
        return text_from(date.literal + (f"-{year_suffix}" if has_dash else year_suffix))
    start, end = date.start, date.end or date.start

    def shown(day: Day, chosen: list[Part]) -> Text:
        suffix = year_suffix if day is end else ""
        return joined((_part_text(part, day, style, suffix) for part in chosen), delimiter)

    # A range says once what its ends share: 3–5 May 2001.
    names = ["year", "month", "day"]
    while names and getattr(start, names[0]) == getattr(end, names[0]):
        names.pop(0)
    differing = [index for index, part in enumerate(parts) if part["name"] in names]
    if not differing:
        return shown(end, parts)
    first, last = differing[0], differing[-1] + 1
    opening = [*parts[first : last - 1], parts[last - 1] | {"suffix": ""}]
    closing = [parts[first] | {"prefix": ""}, *parts[first + 1 : last]]
    dash = parts[first].get("range-delimiter", "–")
    both = joined([_without_last_space(shown(start, opening)), shown(end, closing)], dash)
    return joined([shown(end, parts[:first]), both, shown(end, parts[last:])], delimiter)


def date_sort_key(element: Element | None, date: Date, style: Style) -> str:
    """Return the parts that an element shows, or all, as one number. Words come after numbers."""
    day = date.start
    if not day:
        if not (year := re.search(r"\d{4}", date.literal)):
            return date.literal
        day = Day(int(year[0]))
    if element is not None:
        shown = {part["name"] for part in _parts(element, style)[0]}
        day = day._replace(**{name: 0 for name in day._fields if name not in shown})
    return f"{day.year + 10_000}{day.month:02}{day.day:02}"


def shows_year(element: Element) -> bool:
    return "form" in element.attrib or any(part.get("name") == "year" for part in element)


def _parts(element: Element, style: Style) -> tuple[list[Part], str]:
    """Return the parts to show, and the delimiter between them."""
    own = {part.get("name"): part.attrib for part in element.findall("date-part")}
    if element.get("form") not in ("text", "numeric"):
        return list(own.values()), element.get("delimiter", "")
    localized = style.date_format(element.attrib["form"])
    wanted = element.get("date-parts", "year-month-day").split("-")
    parts = []
    for part in localized:
        if (name := part.get("name")) in wanted:
            affixes = {affix: part.get(affix, "") for affix in ("prefix", "suffix")}
            parts.append(part.attrib | own.get(name, {}) | affixes)
    return parts, localized.get("delimiter", "")


def _part_text(part: Part, day: Day, style: Style, year_suffix: str) -> Text:
    name, form = part["name"], part.get("form", "")
    number = getattr(day, name)
    if not number:
        return []
    if name == "year":
        string = f"{number % 100:02}" if form == "short" else str(abs(number))
        if number < 1000:
            string += style.term("bc" if number < 0 else "ad")
        string += year_suffix
    elif name == "month" and number > 12:
        string = style.term(f"season-{number - 12:02}")
    elif form == "numeric-leading-zeros":
        string = f"{number:02}"
    elif name == "month" and form != "numeric":
        string = style.term(f"month-{number:02}", form)
    elif number > 1 and style.has_locale_option("limit-day-ordinals-to-day-1"):
        string = str(number)
    else:
        string = in_form(number, form, style)
    return formatted(text_from(string), part, style, style.language)


def _without_last_space(text: Text) -> Text:
    runs = [*text[:-1], *(replace(run, text=run.text.rstrip()) for run in text[-1:])]
    return [run for run in runs if run.text]
