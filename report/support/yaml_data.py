"""The one reader of YAML. Every value is text, so that `1.10` and `no` stay what was typed.

It builds the data from the parser's events. PyYAML's own loaders keep no lines, and cannot be
stopped while aliases multiply a small file or brackets nest.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from report.support.errors import InputError
from report.support.places import Place
from report.support.text import quoted

MAX_DEPTH = 100
MAX_VALUES = 1_500_000  # more than a bibliography of the largest size has
MAX_REPEATED_CHARACTERS = 1_000_000

# A page or a PDF that settings are copied from has these, and YAML takes them for letters.
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_SPACE = rf"(?:[ \t]|{_ODD_SPACE.pattern})"
_LAYOUT = re.compile(
    rf"^{_SPACE}*+(?:-{_SPACE}++)*+(?:[\w.<-]++{_SPACE}*+:{_SPACE}++)?|(?<!\s){_SPACE}++$",
    re.MULTILINE,
)


class Fields(dict[str, Any]):
    """A YAML mapping, which knows where each of its keys stands."""

    __slots__ = ("places", "repeated")

    def __init__(self) -> None:
        super().__init__()
        self.places: dict[str, Place] = {}
        self.repeated: dict[str, Place] = {}  # keys that stand twice; the later value is kept

    def put(self, key: str, value: Any, place: Place) -> None:
        self[key], self.places[key] = value, place

    def require_once(self, key: str) -> None:
        if key in self.repeated:
            raise InputError(f"{self.repeated[key]}: {quoted(key)} is given twice. Keep one.")

    def merged(self, later: "Fields") -> "Fields":
        """Return both as one. Mappings are merged and lists joined; otherwise the later wins."""
        both = Fields()
        both.repeated = self.repeated | later.repeated
        for key, value in self.items():
            both.put(key, value, self.places[key])
        for key, value in later.items():
            earlier = self.get(key)
            if isinstance(earlier, Fields) and isinstance(value, Fields):
                value = earlier.merged(value)
            elif isinstance(earlier, list) and isinstance(value, list):
                value = earlier + value
            both.put(key, value, later.places[key])
        return both


class Items(list[Any]):
    """A YAML list, which knows where each of its items stands."""

    __slots__ = ("places",)

    def __init__(self) -> None:
        super().__init__()
        self.places: list[Place] = []


def with_plain_spaces(text: str) -> str:
    """Return YAML with ordinary spaces wherever it is laid out with no-break ones."""
    if not _ODD_SPACE.search(text):
        return text
    return _LAYOUT.sub(lambda layout: _ODD_SPACE.sub(" ", layout[0]), text)


def loader() -> Any:
    """Return PyYAML's loader in C, which is ten times as fast, if this installation has it."""
    import yaml

    return getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_yaml(text: str, file: str, *, lines_above: int = 0, only_first: bool = False) -> Any:
    """Return text, `Items` or `Fields`; None if there is nothing.

    With `only_first`, whatever follows the first document is left unread.
    """
    import yaml

    start = Place(file, lines_above + 1)
    text = with_plain_spaces(text)
    try:
        events = yaml.parse(text, loader())
        return _Builder(events, start).document(only_first=only_first)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, max(text.find(chr(int(error.character))), 0))
        raise InputError(
            f"{start.below(line)}: this is not valid YAML: it holds a control character. Remove it."
        ) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        raise InputError(
            f"{start.below(line)}: this is not valid YAML: {error.problem}. Indent with spaces, "
            "and put text that holds a colon or a backslash in 'single quotes'."
        ) from None


class _Anchored(NamedTuple):
    """A value that aliases may repeat, with its size and depth as if they were written out."""

    value: Any
    characters: int
    depth: int


class _Builder:
    def __init__(self, events: Iterator[Any], start: Place) -> None:
        self._events, self._start = events, start
        self._anchored: dict[str, _Anchored] = {}
        self._values = self._characters = self._repeated = self._deepest = 0

    def document(self, *, only_first: bool) -> Any:
        value, documents = None, 0
        for event in self._events:
            if _kind(event) == "DocumentStartEvent":
                content = self._value(next(self._events), 0)
                if content == "":
                    continue  # as after a closing line of ---
                if documents:
                    raise self._refusal(event, "a second YAML document begins. Remove the ---")
                value, documents = content, documents + 1
                if only_first:
                    break
        return value

    def _value(self, event: Any, depth: int) -> Any:
        self._values += 1
        if self._values > MAX_VALUES:
            raise self._refusal(event, f"the YAML has more values than the limit of {MAX_VALUES:,}")
        if _kind(event) == "AliasEvent":
            return self._alias(event, depth)
        if not event.anchor:
            return self._content(event, depth)
        characters, deepest, self._deepest = self._characters, self._deepest, depth
        value = self._content(event, depth)
        size = self._characters - characters
        self._anchored[event.anchor] = _Anchored(value, size, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        return value

    def _content(self, event: Any, depth: int) -> Any:
        self._characters += 1
        if _kind(event) == "ScalarEvent":
            if "\0" in event.value:  # as in "notes\01.qmd"
                raise self._refusal(event, "\\0 is no character. Put this text in 'single quotes'")
            self._characters += len(event.value)
            return event.value
        self._reach(depth + 1, event)
        if _kind(event) == "SequenceStartEvent":
            return self._list(depth + 1)
        return self._mapping(depth + 1)

    def _list(self, depth: int) -> Items:
        items = Items()
        for event in self._until("SequenceEndEvent"):
            items.places.append(self._place(event))
            items.append(self._value(event, depth))
        return items

    def _mapping(self, depth: int) -> Fields:
        fields, merges = Fields(), []
        for event in self._until("MappingEndEvent"):
            key, place = self._value(event, depth), self._place(event)
            value = self._value(next(self._events), depth)
            if not isinstance(key, str):
                key = "{…}"  # `{{ name }}` reads as a key that is a mapping
            if key == "<<":
                sources = value if isinstance(value, list) else [value]
                if not all(isinstance(source, Fields) for source in sources):
                    raise self._refusal(event, "`<<` takes a mapping's alias, as in `<<: *name`")
                merges += sources
                continue
            if key in fields:
                fields.repeated[key] = place
            fields.put(key, value, place)
        # A mapping's own keys win over those that `<<` brings, and the first of these over others.
        for source in merges:
            for key, value in source.items():
                if key not in fields:
                    fields.put(key, value, source.places[key])
        return fields

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchored:
            raise self._refusal(
                event,
                f"this is not valid YAML: the alias {quoted('*' + event.anchor)} names nothing "
                "above it. Put text that begins with a star in 'single quotes'",
            )
        anchored = self._anchored[event.anchor]
        self._characters += anchored.characters
        self._repeated += anchored.characters
        if self._repeated > MAX_REPEATED_CHARACTERS:
            limit = f"{MAX_REPEATED_CHARACTERS:,} characters"
            raise self._refusal(event, f"the YAML's aliases repeat more than the limit of {limit}")
        self._reach(depth + anchored.depth, event)
        return anchored.value

    def _reach(self, depth: int, event: Any) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise self._refusal(event, f"the YAML nests deeper than the limit of {MAX_DEPTH}")

    def _until(self, end: str) -> Iterator[Any]:
        while _kind(event := next(self._events)) != end:
            yield event

    def _place(self, event: Any) -> Place:
        return self._start.below(event.start_mark.line)

    def _refusal(self, event: Any, cause: str) -> InputError:
        return InputError(f"{self._place(event)}: {cause}.")


def _kind(event: Any) -> str:
    return type(event).__name__
