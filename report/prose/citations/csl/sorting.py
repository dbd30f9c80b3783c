"""A style's `<sort>`, in the alphabet of the edition's language."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from report.language.letters import alphabetical
from report.prose.citations.csl.dates import date_sort_key
from report.prose.citations.csl.rendering import Item, Rendering
from report.prose.citations.csl.style import Style
from report.prose.citations.text import joined, plain


def sorted_places(items: Sequence[Item], section: Element, style: Style) -> list[int]:
    """Return the items' indexes in the section's order. Those that tie stay as they are."""
    places = list(range(len(items)))
    if len(items) < 2:
        return places
    for key in reversed(section.findall("sort/key")):
        words = [_words(_key_text(item, key, section, style), style.language) for item in items]
        places.sort(key=words.__getitem__, reverse=key.get("sort") == "descending")
        if "variable" in key.attrib:  # works that lack it come last, in either direction
            places.sort(key=lambda place: not words[place])
    return places


def _key_text(item: Item, key: Element, section: Element, style: Style) -> str:
    rendering = Rendering(style, section, item, sort_key=key)
    if macro := key.get("macro"):
        return plain(joined(rendering.parts(style.macros[macro])))
    name = key.get("variable", "")
    if name in item.work.dates:
        return date_sort_key(None, item.work.dates[name], style)
    if name in item.work.people:
        names = Element("names", variable=name)
        names.append(Element("name", {"form": "long", "et-al-min": "0"}))
        return plain(joined(rendering.parts([names])))
    return plain(rendering.variable(name))


def _words(text: str, language: str) -> list[str]:
    """Split a key, and pad its numbers so that 9 comes before 10."""
    padded = re.sub(r"\d+", lambda number: number[0].zfill(12), text)
    words = (alphabetical(word, language) for word in re.split(r"[\s,’-]+", padded))
    return [word for word in words if word]
