"""What front matter and `course.yml` say about a handout."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from report.handout.paths import path_from
from report.handout.settings.execution import SETTING_KEYS, Settings
from report.handout.settings.fields import is_empty, listed, require_no_slip
from report.handout.twins import named_language
from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields

MOVING_DATE = re.compile(r"today|now|last-modified|`r .*|\\today")

Warn = Callable[[Place, str], None]


class Logo(NamedTuple):
    name: str  # as typed
    folder: Path  # of the file that names it
    alt: str
    place: Place


@dataclass(frozen=True)
class Metadata:
    title: str = ""
    subtitle: str = ""
    author: tuple[str, ...] = ()
    institute: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by language
    logo: Logo | None = None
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
    # These come only from Quarto's settings.
    project_lang: tuple[str, Place] | None = None  # as typed; it gives way to any other language
    headers: tuple[str, ...] = ()  # TeX, of which only the definitions of macros count


_NO_KEYS = ("has_section_numbers", "project_lang", "headers")
METADATA_KEYS = tuple(each.name for each in fields(Metadata) if each.name not in _NO_KEYS)


def read_metadata(given: Fields, folder: Path, inherited: Metadata, warn: Warn) -> Metadata:
    """Return the inherited metadata with what is given. Paths are taken from `folder`."""
    found: dict[str, Any] = {}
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
                if name == "logo":
                    found[name] = _logo(value, folder, place)
                else:
                    found[name] = _field(name, value, folder, inherited)
            except ValueError as error:
                raise InputError(f"{place}: `{key}` {error}.") from None
    return replace(inherited, **found)


def _field(name: str, value: Any, folder: Path, inherited: Metadata) -> Any:
    if name == "author":
        return tuple(map(_person, listed(value)))
    if name == "institute":
        by_language = in_each_language(value).items()
        return {code: tuple(map(_institute, listed(given))) for code, given in by_language}
    if name == "bibliography":
        own = (path_from(folder, _text(item)) for item in listed(value))
        return tuple(dict.fromkeys([*inherited.bibliography, *own]))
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
    if name == "lang" and (text := language_code(text)) not in LANGUAGES:
        raise ValueError(f"must be tr or en, not {quoted(value)}")
    if name == "solutions" and text not in ("shown", "withheld"):
        raise ValueError(f"must be shown or withheld, not {quoted(text)}")
    return text


def language_code(typed: str) -> str:
    """Return `tr` for `tr-TR`."""
    return re.split("[-_]", typed.strip().lower())[0]


def require_known_language(metadata: Metadata, name: str) -> None:
    """Stop if only its project names the language of the file `name`, and that is none of ours."""
    if metadata.project_lang and not metadata.lang and not named_language(name):
        typed, place = metadata.project_lang
        if language_code(typed) not in LANGUAGES:
            raise InputError(
                f"{place}: `lang` must be tr or en, not {quoted(typed)}. Or pass --lang."
            )


def in_each_language(value: Any) -> dict[str, Any]:
    """Return a value by language. It may have `tr` and `en` under it, or one of them."""
    if isinstance(value, dict) and value and value.keys() <= LANGUAGES.keys():
        return {code: value.get(code, next(iter(value.values()))) for code in LANGUAGES}
    return dict.fromkeys(LANGUAGES, value)


def _institute(value: Any) -> str:
    if not isinstance(value, dict):
        return _text(value)
    parts = [value[key] for key in ("department", "name") if key in value]
    # Filters for authors' affiliations take `short-name: Full name`.
    return ", ".join(map(_institute, parts or value.values()))


def _logo(value: Any, folder: Path, place: Place, alt: str = "") -> Logo | None:
    """Return a logo. Of several, for Quarto's sizes or its dark mode, take the one for paper."""
    if isinstance(value, list):
        value = value[0] if value else ""
    if isinstance(value, dict):
        keys = [key for key in ("path", "light", "medium", "large", "small") if key in value]
        return _logo(value[keys[0]], folder, place, _text(value.get("alt", alt))) if keys else None
    return None if value in ("", "false") else Logo(_text(value), folder, alt, place)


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
