"""What front matter and `course.yml` say about a handout."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from report.handout.paths import path_from
from report.handout.settings.execution import SETTING_KEYS, Settings
from report.handout.settings.fields import is_empty, listed, require_no_slip
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields

MOVING_DATE = re.compile(r"today|now|last-modified|`r .*|\\today")

Warn = Callable[[Place, str], None]


@dataclass(frozen=True)
class Metadata:
    title: str = ""
    subtitle: str = ""
    author: tuple[str, ...] = ()
    date: str = ""
    abstract: str = ""  # Markdown, with its line ends
    lang: str = ""
    bibliography: tuple[Path, ...] = ()
    csl: Path | None = None
    nocite: str = ""
    macros: Mapping[str, str] = field(default_factory=dict)
    solutions: str = "withheld"
    # These may come from Quarto's files as well, so `levels` sets them.
    draft: bool = False
    has_section_numbers: bool = True  # typed as `number-sections`
    execute: Settings = field(default_factory=dict)


METADATA_KEYS = tuple(each.name for each in fields(Metadata) if each.name != "has_section_numbers")


def read_metadata(given: Fields, folder: Path, inherited: Metadata, warn: Warn) -> Metadata:
    """Return the inherited metadata with what is given. Paths are taken from `folder`."""
    found = {}
    for key, value in given.items():
        name, place = "author" if key == "authors" else key, given.places[key]
        if name in SETTING_KEYS:
            continue
        if name not in METADATA_KEYS:
            require_no_slip(key, METADATA_KEYS, place)
        elif name == "date" and isinstance(value, str) and MOVING_DATE.fullmatch(value):
            cause = "the date would change from build to build, so it is left out."
            warn(place, f"{cause} Type one.")
        elif not is_empty(value):
            try:
                found[name] = _field(name, value, folder, inherited)
            except ValueError as error:
                raise InputError(f"{place}: `{key}` {error}.") from None
    return replace(inherited, **found)


def _field(name: str, value: Any, folder: Path, inherited: Metadata) -> Any:
    if name == "author":
        return tuple(map(_person, listed(value)))
    if name == "bibliography":
        own = (path_from(folder, _text(item)) for item in listed(value))
        return (*inherited.bibliography, *own)
    if name == "nocite":
        return " ".join(map(_text, listed(value)))
    if name == "csl":
        return path_from(folder, _text(value))
    if name == "macros":
        if not isinstance(value, dict):
            raise ValueError("takes lines of `name: value`, indented under it")
        # MathJax's form is a list of the TeX and its number of arguments.
        bodies = (tex[0] if isinstance(tex, list) and tex else tex for tex in value.values())
        names = (key.removeprefix("\\") for key in value)
        return {**inherited.macros, **dict(zip(names, map(_text, bodies), strict=True))}
    text = _text(value)
    if name == "abstract":
        return value.strip()
    if name == "lang" and (text := re.split("[-_]", text.lower())[0]) not in LANGUAGES:
        raise ValueError(f"must be tr or en, not {quoted(value)}")
    if name == "solutions" and text not in ("shown", "withheld"):
        raise ValueError(f"must be shown or withheld, not {quoted(text)}")
    return text


def _person(value: Any) -> str:
    name = value.get("name", value) if isinstance(value, dict) else value
    if isinstance(name, dict):
        parts = [name[part] for part in ("literal", "given", "family") if part in name]
        return " ".join(map(_text, parts or [name]))
    return _text(name)


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text. Put it in 'single quotes' if it holds a colon or a bracket")
    return " ".join(value.split())
