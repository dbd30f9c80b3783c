"""The settings that hide or run things, as Quarto resolves them.

They stand at several levels: a project, a course, a folder, the file. A nearer level wins, and
within a level a format's own settings win. Cells run once for the page and the paper, so whatever
either format hides is hidden.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from report.handout.settings.fields import is_empty, listed, near_miss, truth
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields

MAX_FORMATS = 50
MAX_KEYS = 1_000  # side by side

INTERACTIVITY = "ipynb-shell-interactivity"
# Which of a cell's values IPython displays, from the fewest to the most.
INTERACTIVITIES = ("none", "last_expr", "last", "last_expr_or_assign", "all")

_HIDING_SWITCHES = ("echo", "eval", "include", "output")
_SWITCHES = (*_HIDING_SWITCHES, "warning", "error", "enabled")
FOLDING_KEYS = ("code-fold", "code-summary")
_CELL_KEYS = (*_SWITCHES, INTERACTIVITY, *FOLDING_KEYS)
_DOCUMENT_SWITCHES = ("draft", "number-sections")
SETTING_KEYS = (
    *_CELL_KEYS,
    *_DOCUMENT_SWITCHES,
    *("execute", "format", "knitr", "engine", "server", "metadata-file", "metadata-files"),
)

_HIDING_WORD = re.compile(
    r"(?<![a-z])(?:hide|hidden|remove|solutions?|answers?|[cç][oö]z[uü]m|cevap|d-none)(?![a-z])"
)
# Where knitr, Quarto and Jupyter Book take such a word.
_MARKING_KEY = re.compile(r"results|fig[-.]show|tags|class(?:es)?|(?:class|attr)[-.].*")
_SLIDE_FORMATS = ("revealjs", "beamer", "pptx", "s5", "slidy", "slideous", "dzslides")
# In these Quarto hides code and warnings unless it is told otherwise.
_FORMATS_WITHOUT_CODE = (*_SLIDE_FORMATS, "dashboard")
_PAGE_AND_PAPER = ("html", "pdf", "typst")


class Setting(NamedTuple):
    """A value as it was typed. A doubtful one stops the build only if a cell depends on it."""

    value: Any
    place: Place


Settings = Mapping[str, Setting]


def format_names(level: Fields) -> dict[str, Place]:
    """Return the formats that a level asks for."""
    given = level.get("format")
    if isinstance(given, Fields):
        names = {name: given.places[name] for name in given if truth(given[name]) is not False}
    else:
        names = {name: level.places["format"] for name in listed(given) if isinstance(name, str)}
    if len(names) > MAX_FORMATS:
        raise InputError(f"{level.places['format']}: more formats than the limit of {MAX_FORMATS}.")
    return names


def base_format(name: str) -> str:
    """Return `revealjs` for an extension's `clean-revealjs`, and `html` for `html+emoji`."""
    words = re.split("[-+]", name)
    known = (*_FORMATS_WITHOUT_CODE, *_PAGE_AND_PAPER)
    return next((word for word in reversed(words) if word in known), name)


def formats_that_count(formats: Mapping[str, Place]) -> list[str]:
    """Return those that our page and paper stand for. Notes may well be slides besides."""
    if not any(base_format(name) == "html" for name in formats):
        return list(formats) or ["html"]
    return [name for name in formats if base_format(name) in _PAGE_AND_PAPER]


def stands_for_slides(settings: Fields) -> bool:
    """Whether the formats that our page and paper stand for include slides."""
    formats = formats_that_count(format_names(settings))
    return any(base_format(name) in _SLIDE_FORMATS for name in formats)


def settings_for(name: str, place: Place | None, levels: Sequence[Fields]) -> Settings:
    """Return the settings of the format that is named at `place`. The nearest level comes last."""
    found: dict[str, Setting] = {}
    if place and base_format(name) in _FORMATS_WITHOUT_CODE:
        found = dict.fromkeys(("echo", "warning"), Setting("false", place))
    for level in levels:
        if not is_empty(level.get("server")):  # a Shiny application
            found["echo"] = Setting("false", level.places["server"])
    for level in levels:
        found |= _settings_in(level)
        found |= _settings_in(section(level, "format", name))
    return found


def most_hidden(choices: Sequence[Settings]) -> dict[str, Setting]:
    """Return settings that show only what each of these shows."""
    found = {}
    for key in dict.fromkeys(key for settings in choices for key in settings):
        setting = min((each.get(key) for each in choices), key=lambda s: _shows(key, s))
        if setting:
            found[key] = setting
    return found


def _shows(key: str, setting: Setting | None) -> float:
    """Rank a value by how much it shows. A doubtful one comes first, so that it is reported."""
    if key == INTERACTIVITY:
        mode = setting.value if setting else "last_expr"
        return INTERACTIVITIES.index(mode) if mode in INTERACTIVITIES else -1
    if setting is None:
        return 1
    if key in FOLDING_KEYS:  # only the page folds, so the paper's lack of them does not count
        return 0
    if setting.value in ("fenced", "asis"):
        return 3
    if (is_on := truth(setting.value)) is None:
        return -1
    shows = not is_on if key == "draft" else is_on
    return 2 if shows else 0


def section(fields: Fields, *keys: str) -> Fields:
    """Return the mapping under these keys, or an empty one."""
    for key in keys:
        fields.require_once(key)
        inner = fields.get(key)
        fields = inner if isinstance(inner, Fields) else Fields()
    return fields


def _settings_in(fields: Fields) -> Settings:
    """Return what one mapping sets. Where it sets a switch in two ways, the one that hides wins."""
    for mapping in (fields, section(fields, "execute")):
        if len(mapping) > MAX_KEYS:
            place = list(mapping.places.values())[MAX_KEYS]
            raise InputError(f"{place}: more keys than the limit of {MAX_KEYS:,}.")
    found: dict[str, Setting] = {}
    for key, setting in (*_under_execute(fields), *_standing_alone(fields), *_of_knitr(fields)):
        if key not in found or _shows(key, setting) < _shows(key, found[key]):
            found[key] = setting
    return found


def _under_execute(fields: Fields) -> Iterator[tuple[str, Setting]]:
    given = fields.get("execute")
    if truth(given) is not None:
        yield "enabled", Setting(given, fields.places["execute"])
    elif not isinstance(given, Fields) and not is_empty(given):
        remedy = "takes lines of `name: value`, indented under it"
        raise InputError(f"{fields.places['execute']}: `execute` {remedy}.")
    execute = section(fields, "execute")
    for key, value in execute.items():
        if key in _CELL_KEYS:
            execute.require_once(key)
            yield key, Setting(value, execute.places[key])
        elif message := failed_hiding(key, value):
            raise InputError(f"{execute.places[key]}: {message}")


def _standing_alone(fields: Fields) -> Iterator[tuple[str, Setting]]:
    for key, value in fields.items():
        place = fields.places[key]
        if key in (*_CELL_KEYS, *_DOCUMENT_SWITCHES):
            fields.require_once(key)
            # To other tools, `output` is a format, `include` a file and `warning` a notice.
            is_ours = key in ("echo", "eval", *_DOCUMENT_SWITCHES, INTERACTIVITY, *FOLDING_KEYS)
            if (is_ours and not is_empty(value)) or truth(value) is not None or value == "asis":
                yield key, Setting(value, place)
        elif key == "engine" and value == "markdown":
            yield "enabled", Setting("false", place)
        elif message := _mistyped_switch(key, value):
            raise InputError(f"{place}: {message}")


def _of_knitr(fields: Fields) -> Iterator[tuple[str, Setting]]:
    """Yield only what knitr's options hide, since Quarto reads them only in a file with R."""
    options = section(fields, "knitr", "opts_chunk")
    for key, value in options.items():
        is_off = truth(value) is False or value == "F"
        if key in (*_HIDING_SWITCHES, "warning") and is_off:
            yield key, Setting("false", options.places[key])
        elif key in ("results", "fig.show", "fig-show") and (is_off or value == "hide"):
            yield "output", Setting("false", options.places[key])


def failed_hiding(key: str, value: Any) -> str:
    """Return what to say of a cell's option that is meant to hide something, and would not."""
    if message := _mistyped_switch(key, value):
        return message
    is_off = truth(value) is False
    words = " ".join(item.lower() for item in listed(value) if isinstance(item, str))
    is_marked = _MARKING_KEY.fullmatch(key) and (_HIDING_WORD.search(words) or is_off)
    if is_marked or (_HIDING_WORD.match(key.lower()) and key != "remove-hidden" and not is_off):
        return (
            f"the key {quoted(key)} hides nothing. Write `echo: false`, `output: false` or "
            "`include: false`, or put the cell in ::: {.solution}."
        )
    return ""


def _mistyped_switch(key: str, value: Any) -> str:
    if re.fullmatch(r"\w+\s*[:=]\s*(?:false|no|off)", key, re.IGNORECASE):
        return f"{quoted(key)} hides nothing. Write a colon and a plain space after the name."
    meant = ""
    if truth(value) is False:
        meant = near_miss(key, _HIDING_SWITCHES)
    elif isinstance(value, Fields) and any(truth(value.get(s)) is False for s in _HIDING_SWITCHES):
        meant = near_miss(key, ["execute"])
    if meant and meant != key:
        return f"the key {quoted(key)} hides nothing. Did you mean '{meant}'?"
    return ""
