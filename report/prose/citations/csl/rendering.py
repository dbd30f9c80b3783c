"""Walking a style's elements for one work."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from report.prose.citations.csl import dates, numbers
from report.prose.citations.csl.formatting import formatted
from report.prose.citations.csl.locators import Locator
from report.prose.citations.csl.names import Detail, NameList
from report.prose.citations.csl.style import Style
from report.prose.citations.text import Text, joined, plain, text_from, with_case_kept
from report.prose.citations.work import Person, Work

# What <style>, <citation> and <bibliography> call the options of <name> that others have too.
_INHERITED = {"name-form": "form", "name-delimiter": "delimiter"}
_SORT_OPTIONS = {"names-min": "et-al-min", "names-use-first": "et-al-use-first"}
_LABEL_TERMS = {
    "number-of-pages": "page",
    "number-of-volumes": "volume",
    "chapter-number": "chapter",
}


@dataclass
class Item:
    """A work, with what the list and the other works decide about it."""

    work: Work
    number: int = 0
    # These tell it from works whose citations would read alike.
    year_suffix: str = ""
    least_names: int = 0
    details: dict[Person, Detail] = field(default_factory=dict)
    is_ambiguous: bool = False


@dataclass
class Rendering:
    """One use of an item: a citation, an entry of the list, or a key to sort by."""

    style: Style
    section: Element  # <citation> or <bibliography>
    item: Item
    locator: Locator | None = None
    positions: frozenset[str] = frozenset(["first"])
    sort_key: Element | None = None
    author_stand_in: Text | None = None  # shown in place of the first names; may be empty

    # What the walk has met.
    author: Text = field(default_factory=list, init=False)
    people: list[Person] = field(default_factory=list, init=False)
    shows_locator: bool = field(default=False, init=False)
    _asked: int = field(default=0, init=False)
    _found: list[str] = field(default_factory=list, init=False)
    _spent: set[str] = field(default_factory=set, init=False)
    _substituted: Element | None = field(default=None, init=False)
    _has_year_suffix: bool = field(default=False, init=False)

    def parts(self, elements: Iterable[Element]) -> list[Text]:
        """Return the text of each element that has any."""
        texts = []
        for element in elements:
            if element.tag == "choose":
                texts += self.parts(next((b for b in element if self._holds(b)), ()))
            elif text := self._element_text(element):
                texts.append(text)
        return texts

    def variable(self, name: str) -> Text:
        """Return a variable that is neither people nor a date."""
        texts = self.item.work.texts
        match name:
            case "citation-number":
                return text_from(str(self.item.number))
            case "year-suffix":
                return text_from(self.item.year_suffix)
            case "locator":
                return text_from(self.locator.value if self.locator else "")
            case "page-first":
                return text_from(re.split("[-–,]", plain(texts.get("page", [])))[0].strip())
            case "citation-label":
                label = texts.get(name) or text_from(_made_up_label(self.item.work))
                return label + text_from(self._implied_year_suffix())
            case "event":
                return texts.get("event-title", [])
        return texts.get(name, [])

    def _element_text(self, element: Element) -> Text:
        language = self.item.work.language(self.style.language)
        match element.tag:
            case "group":
                text = self._group(element, element.get("delimiter", ""))
            case "names":
                return self._names(element)
            case "date":
                text = self._date(element)
            case "number":
                text = self._number(element)
            case "label":
                text, language = self._label(element), self.style.language
            case "text" if "macro" in element.attrib:
                text = self._group(self.style.macros[element.attrib["macro"]], "")
            case "text" if "variable" in element.attrib:
                text = self._variable_text(element)
            case "text" if "term" in element.attrib:
                text, language = self._term(element), self.style.language
            case _:
                text = text_from(element.get("value", ""))
        return formatted(text, element.attrib, self.style, language)

    def _group(self, element: Element, delimiter: str) -> Text:
        """Return the children's text, or nothing if they ask for variables and find none."""
        asked, found = self._asked, len(self._found)
        text = joined(self.parts(element), delimiter)
        if self._asked > asked and len(self._found) == found:
            return []
        if text and element.tag == "macro":
            self._found.append("")
        return text

    def _takes(self, name: str, is_given: bool) -> bool:
        """Note that a variable is asked for, and tell whether it is to be shown."""
        self._asked += 1
        if not is_given or name in self._spent:
            return False
        self._found.append(name)
        if self._substituted is not None:  # what stands in for the author is not shown again
            self._spent.add(name)
        return True

    def _variable_text(self, element: Element) -> Text:
        name = element.attrib["variable"]
        text = self.variable(name)
        if element.get("form") == "short":
            text = self.variable(f"{name}-short") or text
        if name == "year-suffix":  # its lack empties no group
            return text
        if not self._takes(name, bool(text)):
            return []
        if name in ("page", "locator"):
            return self._pages(name, text)
        if name == "DOI":
            text = text_from(re.sub(r"^https?://(dx\.)?doi\.org/", "", plain(text)))
        return with_case_kept(text) if name in ("DOI", "URL") else text

    def _pages(self, name: str, text: Text) -> Text:
        if name == "locator" and self.locator:
            self.shows_locator = True
            if self.locator.label != "page":
                return text_from(re.sub(r"(?<=\d)-+(?=\d)", "–", plain(text)))
        return text_from(numbers.with_page_ranges(plain(text), self.style))

    def _number(self, element: Element) -> Text:
        name = element.get("variable", "")
        text = self.variable(name)
        if not self._takes(name, bool(text)):
            return []
        if name in ("page", "locator"):
            return self._pages(name, text)
        if not numbers.is_numeric(plain(text)):
            return text
        form = element.get("form", "numeric")
        return text_from(numbers.with_numbers_in_form(plain(text), form, self.style))

    def _term(self, element: Element) -> Text:
        name, plural = element.attrib["term"], element.get("plural") == "true"
        term = self.style.term(name, element.get("form", "long"), plural=plural)
        if name == "no date" and term and (letter := self._implied_year_suffix()):
            term += f"-{letter}"
        return text_from(term)

    def _label(self, element: Element) -> Text:
        name = element.get("variable", "")
        if not (value := plain(self.variable(name))):
            return []
        term = self.locator.label if name == "locator" and self.locator else name
        is_plural = value != "1" if name.startswith("number-of") else numbers.is_plural(value)
        return self._label_term(element, _LABEL_TERMS.get(term, term), is_plural)

    def _label_term(self, label: Element, term: str, is_plural: bool) -> Text:
        plural = {"always": True, "never": False}.get(label.get("plural", ""), is_plural)
        return text_from(self.style.term(term, label.get("form", "long"), plural=plural))

    def _date(self, element: Element) -> Text:
        name = element.get("variable", "")
        date = self.item.work.dates.get(name)
        # A style may set the year, and then the month. Words cannot be parted so.
        if date and date.literal and [found for found in self._found if found][-1:] == [name]:
            date = None
        if not self._takes(name, date is not None) or date is None:
            return []
        if self.sort_key is not None:
            return text_from(dates.date_sort_key(element, date, self.style) + " ")
        takes_suffix = name == "issued" and dates.shows_year(element)
        suffix = self._implied_year_suffix() if takes_suffix else ""
        return dates.date_text(element, date, self.style, suffix)

    def _implied_year_suffix(self) -> str:
        """Return the letter for the first year that is shown, unless the style places it."""
        if not self.item.year_suffix or self._has_year_suffix:
            return ""
        self._has_year_suffix = True
        return "" if self.style.uses_variable("year-suffix") else self.item.year_suffix

    def _names(self, element: Element) -> Text:
        outer = self._substituted
        # A bare <names> inside <substitute> is set like the one that it stands in for.
        model = outer if outer is not None and element.find("name") is None else element
        people = self.item.work.people
        roles = [r for r in element.get("variable", "").split() if self._takes(r, r in people)]
        text = self._roles(roles, element, model) if roles else self._substitute(element, model)
        if text and outer is None and not self.author:
            self.author = text
            if self.author_stand_in is not None:
                text = self.author_stand_in
        language = self.item.work.language(self.style.language)
        return formatted(text, element.attrib, self.style, language)

    def _substitute(self, element: Element, model: Element) -> Text:
        outer, self._substituted = self._substituted, model
        candidates = (joined(self.parts([child])) for child in element.iterfind("substitute/*"))
        text = next(filter(None, candidates), [])
        self._substituted = outer
        if text:
            self._found.append("")
        return text

    def _roles(self, roles: list[str], element: Element, model: Element) -> Text:
        lists = {role: self.item.work.people[role] for role in roles}
        if set(lists) == {"editor", "translator"} and lists["editor"] == lists["translator"]:
            lists = {"editortranslator": lists["editor"]}
        names = self._name_list(model)
        if names.options.get("form") == "count":
            return text_from(str(sum(len(names.shown_people(p)) for p in lists.values())))
        tags = [child.tag for child in model]
        texts = []
        for role, people in lists.items():
            self.people += names.shown_people(people)
            pieces = [names.text(people)]
            if (label := model.find("label")) is not None and self.sort_key is None:
                term = self._label_term(label, role, len(people) > 1)
                pieces.append(formatted(term, label.attrib, self.style, self.style.language))
                if "name" in tags[tags.index("label") :]:
                    pieces.reverse()
            texts.append(joined(pieces))
        return joined(texts, element.get("delimiter", names.options.get("names-delimiter", "")))

    def _name_list(self, model: Element) -> NameList:
        name, et_al = (next(model.iterfind(tag), Element(tag)) for tag in ("name", "et-al"))
        inherited = self.style.root.attrib | self.section.attrib
        options = {_INHERITED.get(key, key): value for key, value in inherited.items()}
        options |= name.attrib
        if "subsequent" in self.positions:
            for option in ("min", "use-first"):
                if later := options.get(f"et-al-subsequent-{option}"):
                    options[f"et-al-{option}"] = later
        details: Mapping[Person, Detail] = {}
        if self.sort_key is not None:
            given = self.sort_key.attrib
            options |= {option: given[key] for key, option in _SORT_OPTIONS.items() if key in given}
        else:  # the list too, so that the reader finds the work that a citation means
            first = max(int(options.get("et-al-use-first") or 1), self.item.least_names)
            options["et-al-use-first"] = str(first)
            details = self.item.details
        language = self.item.work.language(self.style.language)
        is_sort_key = self.sort_key is not None
        return NameList(self.style, options, name, et_al, details, language, is_sort_key)

    def _holds(self, branch: Element) -> bool:
        results = [
            self._passes(test, value)
            for test, values in branch.attrib.items()
            if test != "match"
            for value in values.split()
        ]
        if branch.get("match") == "none":
            return not any(results)
        return any(results) if branch.get("match") == "any" else all(results)

    def _passes(self, test: str, value: str) -> bool:
        work = self.item.work
        match test:
            case "type":
                return work.type == value
            case "variable":
                return value in work.people or value in work.dates or bool(self.variable(value))
            case "is-numeric":
                return numbers.is_numeric(plain(self.variable(value)))
            case "is-uncertain-date":
                return value in work.dates and work.dates[value].is_uncertain
            case "locator":
                return self.locator is not None and self.locator.label == value
            case "position":
                return self.section.tag == "citation" and value in self.positions
            case "disambiguate":
                return self.item.is_ambiguous
        return False


def _made_up_label(work: Work) -> str:
    """Return a label such as `Efro79` or `MaRaSc08`."""
    people = (work.people.get("author") or work.people.get("editor") or [Person("Xyz")])[:4]
    length = {1: 4, 2: 2, 3: 2, 4: 1}[len(people)]
    letters = "".join(person.family[:length] for person in people)
    issued = work.dates.get("issued")
    return letters + (f"{issued.start.year % 100:02}" if issued and issued.start else "")
