"""Settings as an author types them in YAML: in front matter, `course.yml` or a cell's options."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any

from report.language.words import plain_words
from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted
from report.support.yaml_data import Fields, loader, read_yaml, with_plain_spaces

MAX_YAML_CHARACTERS = 100_000

_UNSPACED_COMMENT = re.compile(r"[ \t]++#++[^\s#].*")
_TRUE = ("true", "yes", "y", "on")
_FALSE = ("false", "no", "n", "off")
# Words that a site's own keys may well be, although each is spelt nearly as one of ours.
_OTHERS_KEYS = (
    "abstracts",
    "dates",
    "institutes",
    "langs",
    "log",
    "logos",
    "notice",
    "resolution",
    "resolutions",
    "titles",
)


def read_fields(text: str, file: str, lines_above: int = 0) -> Fields:
    """Read lines of `key: value`, and refuse what YAML would drop in silence."""
    start = Place(file, lines_above + 1)
    if not text.strip():
        return Fields()
    if len(text.strip()) > MAX_YAML_CHARACTERS:
        limit = f"{MAX_YAML_CHARACTERS:,} characters"
        raise InputError(f"{start}: the YAML is longer than the limit of {limit}.")
    fields = as_fields(read_yaml(text, file, lines_above=lines_above), text, start)
    for key in fields:
        fields.require_once(key)
    _require_nothing_cut(with_plain_spaces(text), start)
    return fields


def as_fields(data: Any, text: str, start: Place) -> Fields:
    """Return what was read from `text`, if that is a mapping or nothing."""
    if data is None:
        return Fields()
    if isinstance(data, Fields):
        return data
    lines = (line.strip() for line in text.split("\n"))
    first = next((n for n, line in enumerate(lines) if line and not line.startswith("#")), 0)
    cause = "expected lines of `key: value`, with a space after the colon."
    raise InputError(f"{start.below(first)}: {cause}")


def _require_nothing_cut(text: str, start: Place) -> None:
    """Refuse `Homework #3`, whose end YAML drops. `# a note`, with its space, is a comment."""
    import yaml

    if "#" not in text:
        return
    ends = (yaml.ScalarToken, yaml.ValueToken, yaml.BlockEntryToken)
    for token in yaml.scan(text, loader()):
        is_quoted = getattr(token, "style", None)
        cut = isinstance(token, ends) and _UNSPACED_COMMENT.match(text, token.end_mark.index)
        is_switch = str(getattr(token, "value", "")).lower() in ("true", "false")
        if cut and not is_quoted and not is_switch and token.end_mark.column:
            raise InputError(
                f"{start.below(token.end_mark.line)}: YAML takes {quoted(cut[0].strip())} for a "
                "comment. To keep it, put the whole text in 'single quotes'; for a comment, "
                "put a space after the #."
            )


def in_lower_case(fields: Fields, known: Iterable[str]) -> Fields:
    """Return the fields with `Title` and `TİTLE` as `title`, and likewise for each known key."""
    names = {plain_words(name): name for name in known}
    lowered = Fields()
    lowered.repeated = dict(fields.repeated)
    for key, value in fields.items():
        name = names.get(plain_words(key), key) if key[:1].isupper() else key
        if name in lowered:
            raise InputError(f"{fields.places[key]}: {quoted(name)} is given twice. Keep one.")
        lowered.put(name, value, fields.places[key])
    return lowered


def truth(value: Any) -> bool | None:
    """Return what a value means in any version of YAML, or None if it is neither true nor false."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if word in _TRUE or word in _FALSE:
        return word in _TRUE
    return None


def is_empty(value: Any) -> bool:
    return value in (None, "", "null", "~")


def listed(value: Any) -> list[Any]:
    """Return the items of a field that takes one value or several."""
    if is_empty(value):
        return []
    return value if isinstance(value, list) else [value]


def require_no_slip(key: str, known: Iterable[str], place: Place) -> None:
    """Refuse a slip in one of our keys. Other tools' keys are passed over."""
    if key not in _OTHERS_KEYS and (name := near_miss(key, known)):
        raise InputError(f"{place}: there is no key {quoted(key)}. Did you mean '{name}'?")


def near_miss(key: str, known: Iterable[str]) -> str:
    """Return the known key that a key is nearly spelt as, or an empty string."""
    typed = key[:100].lower().replace(".", "-").replace("_", "-")
    for name in known:
        if abs(len(typed) - len(name)) > len(name) // 2:
            continue  # it cannot be near, and the comparison is slow
        if sorted(typed) == sorted(name) or SequenceMatcher(None, typed, name).ratio() > 0.84:
            return name
    return ""
