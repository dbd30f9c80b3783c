"""Builds each text for the running code, and beside it the text that the translation would build.

A value is computed once. Only the laying out of text is done twice.
"""

import builtins
import contextlib
import io
import operator
import sys
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Number
from typing import Any, NamedTuple

from report.prose.cells.translation.calls import SEARCHING_METHODS, SPLITTING_METHODS
from report.prose.cells.translation.faults import Fault
from report.prose.cells.translation.glossary import Entry, Glossary, joined
from report.prose.cells.translation.pieces import in_pieces, with_parts
from report.prose.cells.translation.strings import Literal
from report.prose.cells.translation.values import is_labelled, translated
from report.support.patching import replaced

_CONVERSIONS: dict[int, Callable[[Any], Any]] = {ord("s"): str, ord("r"): repr, ord("a"): ascii}
_FILLING_METHODS = ("format", "format_map", "join")
_LAYOUT_MODULES = ("builtins", "textwrap", "tabulate", "json", "pprint")


class Made(NamedTuple):
    """A text of the running code, and its translation if it has one."""

    text: str
    entry: Entry | None = None

    @property
    def other(self) -> Entry | str:
        return self.entry or self.text


class Recorder:
    """What the rewritten code calls. `literals` are those that it names by their numbers."""

    def __init__(self, glossary: Glossary, literals: Sequence[Literal]) -> None:
        self._glossary, self._literals = glossary, literals
        self._texts: dict[int, str] = {}
        # While a value is laid out: the texts that its items' own `__repr__` build.
        self._inner: dict[str, Entry] | None = None
        self.printed: list[Made] = []  # since the output was last taken
        self.faults: set[Fault] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        """A function that is sent to another process takes along a recorder that nobody reads."""
        return Recorder, (Glossary(), ())

    def constant(self, number: int, text: str) -> str:
        """Return a plain literal, as an object of its own."""
        if number not in self._texts and self._literals:
            literal = self._literals[number]
            literal.is_reached = True
            differing = frozenset([literal] if literal.pair.differs else [])
            entry = Entry(literal.wordings[1], differing)
            self._texts[number] = self._glossary.add(text, entry, is_built=False)
        return self._texts.get(number, text)

    def field(self, value: Any, conversion: int, spec: str) -> Made:
        """Format one field of an f-string."""
        convert = _CONVERSIONS.get(conversion, _itself)
        return self._laid_out(value, lambda each: format(convert(each), spec))

    def f_string(self, number: int | None, *parts: str | Made) -> str:
        """Join an f-string's words and fields. `number` is its literal's, if that differs."""
        text = "".join(part if isinstance(part, str) else part.text for part in parts)
        others = [part if isinstance(part, str) else part.other for part in parts]
        if number is not None and self._literals:
            literal = self._literals[number]
            literal.is_reached = True
            fields = [part.other for part in parts if isinstance(part, Made)]
            others = [p if isinstance(p, str) else fields[p] for p in literal.pair.parts]
            others.append(Entry("", frozenset([literal])))
        return self._noted(text, joined(others))

    def operation(self, name: str, left: Any, right: Any) -> Any:
        """Add, multiply or apply `%`, by the operator's name in the module `operator`."""
        function = getattr(operator, name)
        result = function(left, right)
        if type(result) is str:
            result = self._noted(result, self._again(function, left, right))
            if name == "iadd":
                self._glossary.forget(left)
        return result

    def measured(self, value: Any) -> Any:
        """Return what `len` is given, and note a fault if its translation has another length."""
        entry = self._glossary.find(value) if type(value) is str else None
        if entry and len(entry.text) != len(value):
            self._refuse(entry, "counts its letters")
        return value

    def spelled(self, column: Any) -> Any:
        """Return a column whose `.str` is used, and note a fault for each translated text in it."""
        for value in column.tolist() if is_labelled(column) and column.ndim == 1 else ():
            if isinstance(value, str) and (entry := self._glossary.find(value)):
                self._refuse(entry, "works on its letters with `.str`")
        return column

    def _refuse(self, entry: Entry, deed: str) -> None:
        text = (
            f"but a cell {deed}, so the result would not hold for the translation. "
            "Write the same string in both."
        )
        self.faults.update(Fault(literal, text) for literal in entry.literals)

    def watched(self, function: Any) -> Any:
        """Return a function that does the same, and records its text if it only lays text out."""
        owner = getattr(function, "__self__", None)
        if function is builtins.print:
            return self._print
        if isinstance(owner, str):
            if function.__name__ in _FILLING_METHODS or self._glossary.find(owner):
                return partial(self._method, owner, function.__name__)
        elif is_labelled(owner) and function.__name__.startswith("to_"):
            return partial(self._call, getattr(type(owner), function.__name__), owner)
        elif function in (sys.stdout.write, sys.stderr.write):
            return partial(self._write, function)
        elif function in (str, repr):
            return partial(self._converted, function)
        elif str(getattr(function, "__module__", "")).partition(".")[0] in _LAYOUT_MODULES:
            return partial(self._call, function)
        return function

    def _print(self, *values: Any, **options: Any) -> None:
        made = [self._laid_out(value, str) for value in values]
        print(*(each.text for each in made), **options)
        if _is_shown(options.get("file") or sys.stdout):
            separator, end = (
                self._laid_out(usual if options.get(name) is None else options[name], str)
                for name, usual in (("sep", " "), ("end", "\n"))
            )
            parts = [*[part for each in made for part in (separator, each)][1:], end]
            text = "".join(part.text for part in parts)
            self.printed.append(Made(text, joined(part.other for part in parts)))

    def _write(self, write: Callable[[str], int], text: str) -> int:
        count = write(text)
        if _is_shown(sys.stdout):
            self.printed.append(self._laid_out(text, str))
        return count

    def _converted(self, convert: Callable[..., str], /, *values: Any, **options: Any) -> str:
        if len(values) != 1 or options:
            return convert(*values, **options)
        return self._noted(*self._laid_out(values[0], convert))

    def _method(self, text: str, name: str, /, *values: Any, **options: Any) -> Any:
        if name == "join" and len(values) == 1:
            values = (list(values[0]),)  # a generator can be read only once
        if name in SEARCHING_METHODS:
            return self._searched(text, name, *values)
        if name not in SPLITTING_METHODS:
            return self._call(getattr(type(text), name), text, *values, **options)
        pieces, entry = getattr(text, name)(*values, **options), self._glossary.find(text)
        assert entry
        others = getattr(entry.text, name)(*values, **options)
        pairs = set(zip(pieces, others, strict=False))
        if len(pieces) != len(others) or not len(pairs) == len(set(pieces)) == len(set(others)):
            self._refuse(entry, "splits it into pieces that do not match the translation's")
            return pieces
        return [self._noted(p, entry._replace(text=o)) for p, o in zip(pieces, others, strict=True)]

    def _searched(self, text: str, name: str, *values: Any) -> Any:
        """Search a text, and note a fault if its translation gives another answer."""
        answer, entry = getattr(text, name)(*values), self._glossary.find(text)
        with contextlib.suppress(ValueError):  # from `index`
            if not entry or getattr(entry.text, name)(*values) == answer:
                return answer
        assert entry
        self._refuse(entry, f"searches its letters with `{name}`")
        return answer

    def _call(self, function: Callable[..., Any], /, *values: Any, **options: Any) -> Any:
        result = function(*values, **options)
        if type(result) is not str:  # it has written a file, which must not happen twice
            return result
        return self._noted(result, self._again(function, *values, **options))

    def _laid_out(self, value: Any, lay_out: Callable[[Any], str]) -> Made:
        if isinstance(value, Number):
            return Made(lay_out(value))
        with replaced(self, _inner={}):
            text, inner = lay_out(value), self._inner
        if inner and not self._glossary.find(text) and not is_labelled(value):
            return Made(text, with_parts(text, inner, self._glossary.find))
        if isinstance(value, BaseException) and len(value.args) == 1 and text == value.args[0]:
            value = value.args[0]
        if isinstance(value, str) or is_labelled(value):
            entry = self._again(lay_out, value)
            if entry or is_labelled(value):
                return Made(text, entry)
        return Made(text, self._glossary.find(text) or self._in_pieces(text, value))

    def _in_pieces(self, text: str, value: Any) -> Entry | None:
        """Translate the strings in a value's text. Those that it holds are known exactly."""
        held: dict[str, Entry] = {}

        def note(string: str) -> str:
            if entry := self._glossary.find_exactly(string):
                held[string] = entry
            return string

        translated(value, note)
        return in_pieces(text, lambda piece: held.get(piece) or self._glossary.find(piece))

    def _again(self, function: Callable[..., Any], /, *values: Any, **options: Any) -> Entry | None:
        """Return what a function makes of the translated values, or None if none has any words."""
        used = set[Literal]()

        def words(text: str) -> str:
            entry = self._glossary.find(text)
            used.update(entry.literals if entry else ())
            return entry.text if entry else text

        values, options = translated((values, options), words)
        if used:
            # If the translation cannot be laid out, it is shown nowhere, which stops the build.
            with contextlib.suppress(ValueError, TypeError, LookupError, AttributeError):
                return Entry(function(*values, **options), frozenset(used))
        return None

    def _noted(self, text: str, entry: Entry | None) -> str:
        if not entry or not entry.literals:
            return text
        if self._inner is not None and any(map(str.isalpha, text)):
            self._inner[text] = entry
        return self._glossary.add(text, entry)


def _itself(value: Any) -> Any:
    return value


def _is_shown(stream: Any) -> bool:
    """Return whether a stream leads to the cell's output, and not to a file or a buffer."""
    return stream in (sys.stdout, sys.stderr) and not isinstance(stream, io.StringIO)
