"""A style's file, and the words and date forms of its locale."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from report.support.errors import InputError
from report.support.text import quoted

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
# The forms to try in turn, for a term that lacks the one asked for.
_FALLBACKS = {
    "verb-short": ("verb-short", "verb", "long"),
    "symbol": ("symbol", "short", "long"),
    "verb": ("verb", "long"),
    "short": ("short", "long"),
}


@dataclass(frozen=True)
class Style:
    language: str
    root: Element
    citation: Element
    bibliography: Element | None
    macros: dict[str, Element]
    locales: list[Element]  # the one that wins comes first
    terms: dict[tuple[str, str], Element]  # by name and form

    def term(self, name: str, form: str = "long", *, plural: bool = False) -> str:
        for tried in _FALLBACKS.get(form, ("long",)):
            if (term := self.terms.get((name, tried))) is not None:
                if len(term):
                    return term.findtext("multiple" if plural else "single", "")
                return term.text or ""
        return ""

    def date_format(self, form: str) -> Element:
        found = (locale.find(f"date[@form='{form}']") for locale in self.locales)
        return next(element for element in found if element is not None)

    def has_locale_option(self, name: str) -> bool:
        found = (options for locale in self.locales for options in locale.iter("style-options"))
        return next((o.get(name) == "true" for o in found if name in o.attrib), False)

    def uses_variable(self, name: str) -> bool:
        return any(element.get("variable") == name for element in self.root.iter("text"))


@lru_cache(maxsize=4)  # the students' edition and the key's share it
def read_style(text: str, file: str, language: str) -> Style:
    try:
        root = _parsed(text)
    except ElementTree.ParseError as error:
        raise InputError(
            f"{file}:{error.position[0]}: this style is not valid XML: {error}. "
            "Download the .csl file itself, and not the page that shows it."
        ) from None
    citation = _usable_citation(root, file)
    macros = {macro.get("name", ""): macro for macro in root.findall("macro")}
    for element in root.iter():
        if (name := element.get("macro")) and name not in macros:
            raise InputError(f"{file}: this style calls the macro {quoted(name)}, which it lacks.")
    locales = _locales(root, language)
    terms: dict[tuple[str, str], Element] = {}
    for locale in locales:
        # The endings of ordinals come from one locale, as a set.
        has_ordinals = any(name.startswith("ordinal") for name, _ in terms)
        for term in locale.iter("term"):
            name = term.get("name", "")
            if not (has_ordinals and name.startswith("ordinal")):
                terms.setdefault((name, term.get("form", "long")), term)
    return Style(language, root, citation, root.find("bibliography"), macros, locales, terms)


def _usable_citation(root: Element, file: str) -> Element:
    if (parent := root.find("info/link[@rel='independent-parent']")) is not None:
        name = quoted(parent.get("href", "").rpartition("/")[2])
        raise InputError(
            f"{file}: this style only points to another, {name}. Download that one instead."
        )
    if root.get("class") == "note":
        raise InputError(
            f"{file}: this is a note style, which puts citations in footnotes, and those are not "
            "supported. Choose an author-date or a numeric style, or leave `csl` out."
        )
    citation = root.find("citation")
    if citation is None or citation.find("layout") is None:
        raise InputError(
            f"{file}: this is not a CSL style, since it has no <citation> with a <layout>. "
            "Name a .csl file, or leave `csl` out."
        )
    return citation


def _locales(root: Element, language: str) -> list[Element]:
    dialect = "tr-TR" if language == "tr" else "en-US"
    if language == "en" and root.get("default-locale") == "en-GB":
        dialect = "en-GB"
    own = [
        locale
        for code in (dialect, language, None)
        for locale in root.findall("locale")
        if locale.get(_LANG) == code
    ]
    return [*own, _standard_locale(dialect)]


@cache
def _standard_locale(dialect: str) -> Element:
    package = find_spec("citeproc")  # which finds it without the cost of importing it
    assert package and package.origin
    path = Path(package.origin).parent / "data" / "locales" / f"locales-{dialect}.xml"
    return _parsed(path.read_text(encoding="utf-8"))


def _parsed(text: str) -> Element:
    root = ElementTree.fromstring(text.lstrip())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
