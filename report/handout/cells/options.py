"""Reading a cell's `#|` options, and refusing those that would lose something."""

import contextlib
import io
import re
import tokenize
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from report.handout.cells.cell import PROSE_OPTIONS, SWITCHES, CodeCell
from report.handout.settings.execution import (
    FOLDING_KEYS,
    INTERACTIVITIES,
    INTERACTIVITY,
    Setting,
    Settings,
    failed_hiding,
)
from report.handout.settings.fields import read_fields, truth
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

_LABELS = ("label", "lst-label")
_KNOWN = (*SWITCHES, *_LABELS, *PROSE_OPTIONS)
# What a switch may be besides true and false.
_THIRD_SETTINGS = {"echo": "fenced", "output": "asis"}
# Quarto's options that look like ours, but only arrange what is shown.
_LAYOUT_OPTION = re.compile(
    r"(?:fig-|tbl-|lst-)?cap-location|fig[-.](?:align|asp|scap|pos|env|dpi|column)|tbl-column"
)
_KNITR_SPELLINGS = {key.replace("-", "."): key for key in PROSE_OPTIONS}
# With these, knitr takes a cell's code from elsewhere.
_CODE_ELSEWHERE = ("file", "code", "child", "ref.label")

_OPTION_LINES = re.compile(r"(?:[^\S\n]*+(?:#[ \xa0]?\|.*)?\n)*")
_OPTION_MARK = re.compile(r"^[^\S\n]*+#[ \xa0]?\|[ \xa0]?", re.MULTILINE)
_OPTION_COMMENT = re.compile(
    r"#\s*\|\s*[\w.-]+\s*:(?!.*\|)|#\W*(?:echo|include|eval)\s*[:=]\s*false\s*$", re.IGNORECASE
)


def read_cell(
    text: str, path: str, place: Place, defaults: Settings, header: Settings | None = None
) -> CodeCell:
    """Read what stands between a cell's fences, the first of which is at `place`.

    `path` is the file for tracebacks, and `header` holds the options on the fence's line.
    """
    shown, line = place
    opening = _OPTION_LINES.match(text)
    assert opening
    typed = opening[0]
    code = "\n" * typed.count("\n") + text[len(typed) :]

    fields = read_fields(_OPTION_MARK.sub("", typed), shown, line)
    below = {key: Setting(value, fields.places[key]) for key, value in fields.items()}
    given = (*(header or {}).items(), *below.items())
    own = {_KNITR_SPELLINGS.get(key, key): setting for key, setting in given}
    options: dict[str, Any] = {}
    mistakes = []
    for key, (value, option_place) in {**defaults, **own}.items():
        try:
            if key in FOLDING_KEYS:
                options[key] = value if isinstance(value, str) else ""
            elif key in _KNOWN or key not in own:
                options[key] = _setting(key, value)
            else:
                _require_harmless(key, value)
        except ValueError as error:
            mistakes.append(f"{option_place}: {error}")
    for comment in _misplaced_options(code):
        mistakes.append(
            f"{place.below(comment.start[0])}: {quoted(comment.string)} is not read. "
            "Options begin with #| and stand at the top of the cell, above all else."
        )
    if mistakes:
        raise InputError("\n".join(mistakes))
    inherited = options.keys() - own.keys()
    # Unlike `eval`, this is not for a cell to turn on again.
    if not options.pop("enabled", True):
        options["eval"] = False
        inherited.discard("eval")
    return CodeCell(path, place, code, options, typed, inherited=frozenset(inherited))


def _setting(key: str, value: Any) -> bool | str | list[str]:
    if key in SWITCHES or key == "enabled":
        return _switch(key, value)
    if key == INTERACTIVITY and value not in INTERACTIVITIES:
        raise ValueError(f"`{key}` is one of {', '.join(INTERACTIVITIES)}.")
    if key == INTERACTIVITY:
        return str(value)
    items = value if isinstance(value, list) and key not in (*_LABELS, "lst-cap") else [value]
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"`{key}` must be text. Put it in 'single quotes'.")
    texts = [" ".join(item.split()) for item in items]
    if key in _LABELS:
        return texts[0]
    if key.endswith("-subcap") and str(value).lower() in ("true", "yes", "false", "no"):
        # `true` asks for letters with no words.
        return [""] if truth(value) else []
    return [] if value == "" else texts


def _switch(key: str, value: Any) -> bool | str:
    if (is_on := truth(value)) is not None:
        return is_on
    word = str(value).lower()
    if word == _THIRD_SETTINGS.get(key):
        return word
    raise ValueError(f"`{key}` is true or false, not {quoted(str(value))}.")


def _require_harmless(key: str, value: Any) -> None:
    """Refuse an unknown option if passing over it would lose or show something."""
    if message := failed_hiding(key, value):
        raise ValueError(message)
    if key in _CODE_ELSEWHERE:
        raise ValueError(f"the option {quoted(key)} is not read. Put the code in the cell.")
    if not _LAYOUT_OPTION.fullmatch(key) and (meant := _meant_option(key)):
        raise ValueError(f"there is no option {quoted(key)}. Did you mean '{meant}'?")


def _meant_option(key: str) -> str:
    """Return the option of ours that a key is a slip for, or an empty string."""
    typed = re.sub(r"[._ ]", "-", key.lower())
    typed = typed.replace("caption", "cap").replace("figure", "fig").replace("table", "tbl")
    if close := get_close_matches(typed, _KNOWN, 1, cutoff=0.75):
        return close[0]
    for word, option in (("cap", "fig-cap"), ("alt", "fig-alt"), ("label", "label")):
        if word in typed.split("-"):
            return option
    return ""


def _misplaced_options(code: str) -> Iterator[tokenize.TokenInfo]:
    """Yield the comments that look like options, but stand below the top or lack their bar."""
    # Python has its own say about code that it cannot read, when the cell runs.
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(code).readline):
            if token.type == tokenize.COMMENT and _OPTION_COMMENT.match(token.string):
                yield token
