"""A style's `<name>`: a list of people."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from xml.etree.ElementTree import Element

from report.prose.citations.csl.formatting import formatted
from report.prose.citations.csl.style import Style
from report.prose.citations.text import Run, Text, joined, text_from
from report.prose.citations.work import OTHERS, Person


class Detail(IntEnum):
    """How much a name shows beyond what the style asks, to tell two people apart."""

    NONE = 0
    INITIALS = 1
    GIVEN_NAME = 2


@dataclass(frozen=True)
class NameList:
    style: Style
    options: Mapping[str, str]  # the attributes of <name>, with those that it inherits
    name: Element
    et_al: Element
    details: Mapping[Person, Detail]
    language: str  # of the work
    is_sort_key: bool

    def shown_people(self, people: list[Person]) -> list[Person]:
        """Return those who stand before any "et al."."""
        named = [person for person in people if person != OTHERS]
        least = int(self.options.get("et-al-min") or 0)
        if least and len(people) >= least:
            return named[: int(self.options.get("et-al-use-first") or 1)]
        return named

    def text(self, people: list[Person]) -> Text:
        shown = self.shown_people(people)
        names = [self._person_text(person, index) for index, person in enumerate(shown)]
        delimiter = self.options.get("delimiter", ", ")
        if self.is_sort_key or not names:
            return joined(names, ", ")
        if len(shown) == len(people):
            text = self._with_and(names, shown)
        elif self.options.get("et-al-use-last") == "true" and len(people) > len(shown) + 1:
            last = self._person_text(people[-1], len(people) - 1)
            text = joined([*names, [Run("… "), *last]], delimiter)
        else:
            term = self.style.term(self.et_al.get("term", "et-al"))
            et_al = formatted(text_from(term), self.et_al.attrib, self.style, self.style.language)
            has_delimiter = self._has_delimiter("delimiter-precedes-et-al", shown)
            text = joined([joined(names, delimiter), et_al], delimiter if has_delimiter else " ")
        return formatted(text, self.name.attrib, self.style, self.language)

    def _with_and(self, names: list[Text], people: list[Person]) -> Text:
        delimiter = self.options.get("delimiter", ", ")
        if len(names) == 1 or "and" not in self.options:
            return joined(names, delimiter)
        word = "&" if self.options["and"] == "symbol" else self.style.term("and")
        before = delimiter if self._has_delimiter("delimiter-precedes-last", people[:-1]) else " "
        return joined([joined(names[:-1], delimiter), names[-1]], f"{before}{word} ")

    def _has_delimiter(self, option: str, before: list[Person]) -> bool:
        rule = self.options.get(option, "contextual")
        if rule == "after-inverted-name":
            return self._is_inverted(len(before) - 1) and bool(before[-1].given)
        return rule == "always" or (rule == "contextual" and len(before) > 1)

    def _is_inverted(self, index: int) -> bool:
        order = self.options.get("name-as-sort-order")
        return self.is_sort_key or order == "all" or (order == "first" and index == 0)

    def _person_text(self, person: Person, index: int) -> Text:
        detail = self.details.get(person, Detail.NONE)
        demotion = self.options.get("demote-non-dropping-particle", "display-and-sort")
        is_demoted = demotion == "display-and-sort" or (self.is_sort_key and demotion != "never")
        if self.options.get("form") == "short" and not detail:
            if self.is_sort_key and is_demoted:
                return self._part("family", person.family, person.particle)
            return self._part("family", person.particle, person.family)
        given = person.given if detail == Detail.GIVEN_NAME else self._initialized(person.given)
        suffix = text_from(person.suffix)
        if not self._is_inverted(index):
            family = self._part("family", person.dropping_particle, person.particle, person.family)
            return joined([self._part("given", given), family, suffix], " ")
        if is_demoted:
            family = self._part("family", person.family)
            rest = self._part("given", given, person.dropping_particle, person.particle)
        else:
            family = self._part("family", person.particle, person.family)
            rest = self._part("given", given, person.dropping_particle)
        return joined([family, rest, suffix], self.options.get("sort-separator", ", "))

    def _part(self, name: str, *words: str) -> Text:
        string = ""
        for word in filter(None, words):
            string += word if not string or string.endswith(("’", "-")) else f" {word}"
        part = self.name.find(f"name-part[@name='{name}']")
        if part is None:
            return text_from(string)
        return formatted(text_from(string), part.attrib, self.style, self.language)

    def _initialized(self, given: str) -> str:
        if (mark := self.options.get("initialize-with")) is None:
            return given
        hyphen = "-" if self.options.get("initialize-with-hyphen") != "false" else ""
        shortens = self.options.get("initialize") != "false"
        result = ""
        for word in re.findall(r"[^\s.]+\.?(?:-[^\s.]+\.?)*", given):
            pieces = [piece for piece in word.split("-") if piece]
            is_short = all(len(piece) == 1 or piece.endswith(".") for piece in pieces)
            if word[0].islower() or not (shortens or is_short):
                result = f"{result.rstrip()} {word} "
                continue
            initials = [_initial(piece) + mark for piece in pieces]
            if hyphen:
                initials[:-1] = [initial.rstrip() for initial in initials[:-1]]
            result += hyphen.join(initials)
        return result.strip()


def _initial(word: str) -> str:
    """Return a name's first letter. One that is cut short already, as `Th.` is, stays."""
    if word.endswith("."):
        return word[:-1]
    return next((letter for letter in word if letter.isalnum()), word)
