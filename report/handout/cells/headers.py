"""knitr's options, which stand on the line of a cell's fence.

```{python name, echo=FALSE, fig.cap="The marks"}
"""

import re

from report.handout.settings.execution import Setting
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

_OPTION = re.compile(
    r"""(?<![\w.-])(?P<key>[\w.-]+)\s*=\s*"""
    r"""(?:(?P<quote>["'])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*)(?P=quote)"""
    r"|(?P<value>[^,\s()]+(?:\([^()]*\))?))"
)
_LABEL = re.compile(
    r"""[\s,]*["']?(\w[\w.-]*+(?: \w[\w.-]*+)*)["']?(?:\s*(?:,|$)|\s+(?=[\w.]+\s*=))"""
)
_ESCAPE = re.compile(r"""\\(["'\\])""")
_TRUTHS = {"T": "true", "F": "false"}
_CAPTIONS = ("fig.cap", "fig.alt", "fig.subcap")
# The rest are about output, which only a Python cell has.
_OF_ANY_CELL = ("echo", "eval", "include", "label", *_CAPTIONS)


def header_settings(header: str, place: Place, is_python: bool) -> dict[str, Setting]:
    """Return what the options say. `header` is what follows the language."""
    typed = {}
    if label := _LABEL.match(header):
        typed["label"], header = label[1], header[label.end() :]
    unread = [_OPTION.sub("", header).replace(",", " ").strip()]
    for option in _OPTION.finditer(header):
        key, value = option["key"], option["value"]
        if value and key in _CAPTIONS:  # only R could work it out
            unread.append(option[0])
        typed[key] = _TRUTHS.get(value, value) if value else _ESCAPE.sub(r"\1", option["text"])
    if is_python and any(unread):
        raise InputError(
            f"{place}: {quoted(next(filter(None, unread)))} is not read. Write ```{{python}} "
            "alone, and options below it, as in `#| echo: false`."
        )
    if typed.get("results") == "asis":
        typed["output"] = typed.pop("results")
    return {
        key: Setting(value, place)
        for key, value in typed.items()
        if is_python or key in _OF_ANY_CELL
    }
