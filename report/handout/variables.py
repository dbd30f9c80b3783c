"""Putting variables and settings into a page's text and its title.

{{< var course.url >}} from `_variables.yml`, and {{< meta title >}}
"""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from report.handout.paths import is_there, shown_path
from report.handout.ruled_tables import escaped_bars
from report.handout.settings.metadata import MOVING_DATE, Metadata
from report.handout.settings.quarto import MAX_SETTINGS_BYTES
from report.handout.stretches import Kind, stretches_of
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import read_text
from report.support.text import quoted
from report.support.yaml_data import Fields, read_yaml

MAX_DEPTH = 20
MAX_CHARACTERS = 2_000_000  # of all that is put into a page

VARIABLE = re.compile(
    r"(?<!\{)\{\{<[^\S\n]*(?P<kind>var|meta|env)[^\S\n]++"
    r"""(?P<quote>["']?)(?P<key>[^\n<>]{1,200}?)(?P=quote)[^\S\n]*+>\}\}"""
)
_SHOWN_FIELDS = ("title", "subtitle", "author", "authors", "date", "abstract", "institute")
_DOT = re.compile(r"(?<!\\)\.")
_BLOCK_SIGN = re.compile(r"\A([0-9]*)((?<=[0-9])[.)](?= |$)|(?<![0-9])(?:[-+*](?= |$)|[#>]))")


class Variables:
    """What a page's `var` and `meta` stand for. It reads nothing until one is asked for."""

    def __init__(self, root: Path, settings: Callable[[], Fields]) -> None:
        self._sources = {"var": cache(partial(_read_variables, root)), "meta": cache(settings)}
        self._room = MAX_CHARACTERS

    def in_text(self, text: str, file: str) -> str:
        """Return a page's text with the values in it, each on the line of its shortcode.

        An unknown one stays, for the reader to refuse unless it lies in a hidden block.
        """
        if not VARIABLE.search(text):
            return text
        pieces, done, place = [], 0, Place(file, 1)
        for kind, start, end in stretches_of(text):
            for found in () if kind is Kind.UNREAD else VARIABLE.finditer(text, start, end):
                pieces.append(text[done : found.start()])
                place, done = place.below(pieces[-1].count("\n")), found.end()
                if (value := self._value(found, place)) is None:
                    pieces.append(found[0])
                elif kind is Kind.PROSE:
                    pieces.append(_as_words(value, found))
                else:
                    pieces.append(value.replace("\n", " "))
        return "".join(pieces) + text[done:]

    def in_fields(self, given: Fields) -> Fields:
        """Return front matter with the values in its title, and in all else that is shown."""
        filled, mistakes = given.merged(Fields()), []
        for key in filter(given.__contains__, _SHOWN_FIELDS):
            try:
                filled[key] = self.in_value(given[key], given.places[key])
            except InputError as error:
                mistakes.append(str(error))
        if mistakes:
            raise InputError("\n".join(mistakes))
        return filled

    def in_metadata(self, shared: Metadata, place: Place) -> Metadata:
        """Return what a project or a course gives to its pages, with the values in it."""
        names = [name for name in _SHOWN_FIELDS if hasattr(shared, name)]
        return replace(shared, **{n: self.in_value(getattr(shared, n), place) for n in names})

    def in_value(self, value: Any, place: Place) -> Any:
        """Return a setting with the values in each of its texts."""
        mistakes = []

        def value_of(found: re.Match[str]) -> str:
            if (text := self._value(found, place)) is None:
                mistakes.append(f"{place}: {unknown_variable(found)}")
            return text or ""

        filled = _with_each_text(value, partial(VARIABLE.sub, value_of))
        if mistakes:
            raise InputError("\n".join(mistakes))
        return filled

    def _value(self, shortcode: re.Match[str], place: Place, depth: int = 1) -> str | None:
        """Return a shortcode's text with the values that it names in turn; None if it has none."""
        if depth > MAX_DEPTH:
            raise InputError(
                f"{place}: {quoted(shortcode[0])} stands for itself, or variables nest deeper "
                f"than the limit of {MAX_DEPTH}."
            )
        source = self._sources.get(shortcode["kind"])
        text = value_at(source(), shortcode["key"]) if source else None
        if not isinstance(text, str):
            return None
        if shortcode["key"].endswith("date") and MOVING_DATE.fullmatch(text):
            return None
        self._room -= len(text) + 1
        if self._room < 0:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise InputError(f"{place}: the page's variables come to more than {limit}.")

        def inner_value(inner: re.Match[str]) -> str:
            value = self._value(inner, place, depth + 1)
            return inner[0] if value is None else value

        return VARIABLE.sub(inner_value, text.strip())


def unknown_variable(shortcode: re.Match[str]) -> str:
    """Return why a shortcode has no value, and what to do."""
    if shortcode["kind"] == "env":
        return (
            f"{quoted(shortcode[0])} is not read, since builds must repeat and the environment may "
            "hold secrets. Put the value in _variables.yml, and write {{< var name >}}."
        )
    home = "_variables.yml" if shortcode["kind"] == "var" else "the front matter"
    return (
        f"{quoted(shortcode[0])} has no value. Give {quoted(shortcode['key'])} one fixed text in "
        f"{home}; to show the shortcode itself, write {{{shortcode[0]}}}."
    )


def value_at(data: Any, key: str) -> Any:
    """Return what a dotted key leads to, or None. As in Quarto, a list's items count from 1."""
    for name in _DOT.split(key):
        if isinstance(data, list) and name.isdecimal() and 0 < int(name) <= len(data):
            data = data[int(name) - 1]
        elif isinstance(data, dict):
            data = data.get(re.sub(r"\\+\.", ".", name))
        else:
            return None
    return data


def _read_variables(root: Path) -> Any:
    path = root / "_variables.yml"
    if not is_there(path):
        return None
    # `realpath` passes over a loop of links, which the reading then reports.
    if not Path(os.path.realpath(path)).is_relative_to(root.resolve()):
        cause = "this is a link to a file outside the project, so it is not read."
        raise InputError(f"{shown_path(path)}: {cause} Copy that file in.")
    return read_yaml(read_text(path, shown_path(path), MAX_SETTINGS_BYTES), shown_path(path))


def _with_each_text(value: Any, change: Callable[[str], str]) -> Any:
    if type(value) in (list, tuple):
        return type(value)(_with_each_text(item, change) for item in value)
    if isinstance(value, Fields):
        changed = Fields()
        for key, item in value.items():
            changed.put(key, _with_each_text(item, change), value.places[key])
        return changed
    if isinstance(value, dict):
        return {key: _with_each_text(item, change) for key, item in value.items()}
    return change(value) if isinstance(value, str) else value


def _as_words(value: str, shortcode: re.Match[str]) -> str:
    """Return a value as Markdown that begins no list and parts no table's cells."""
    words = re.sub(r"\n\s*\n", "<br>", value).replace("\n", " ")
    text, start, end = shortcode.string, shortcode.start(), shortcode.end()
    before = text[max(start - 1000, 0) : start].rpartition("\n")[2]
    after = text[end : end + 1000].partition("\n")[0]
    if not before.strip(" \t>-+*"):
        words = _BLOCK_SIGN.sub(r"\1\\\2", words)
    if "|" in before + after:
        words = escaped_bars(words)
    return words
