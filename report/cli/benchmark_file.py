"""Reading `benchmark.yml`. Every mistake in it is named at once, before anything is scored.

A set's options are those of `olcut score`. They come from the command's own parser, so an option
that is added there can be written in the file too.
"""

import unicodedata
from argparse import Action, ArgumentTypeError
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report.cli.benchmark_paths import Mistakes, PathFinder, with_places
from report.handout.settings.fields import truth
from report.scoring.evaluation import require_compared_system
from report.scoring.read.limits import MAX_SETS, MAX_SYSTEMS
from report.support.errors import InputError
from report.support.places import Place
from report.support.reading import read_text
from report.support.text import quoted, suggestion
from report.support.yaml_data import Fields, read_yaml

_MAX_BYTES = 2_000_000
_EXAMPLE = "sets: {news: {gold: test.conll, systems: {crf: crf.txt}}}"

Options = dict[str, Any]  # those that were given, by the names that the parser has for them


@dataclass(frozen=True)
class PlannedSet:
    """A test set that is ready to be scored."""

    place: Place
    gold: Path | None  # None if each file is a merged one
    systems: list[tuple[str, Path]]  # a name stands once for each of its runs
    options: Options


@dataclass(frozen=True)
class BenchmarkFile:
    title: str | None
    metric: str | None  # that was named for all the sets
    sets: dict[str, PlannedSet]


def read_benchmark_file(
    path: Path, actions: Sequence[Action], command_line: Options, others: Collection[str]
) -> BenchmarkFile:
    """Return a benchmark's sets, each with the options that apply to it.

    `actions` define a set's options, and `command_line` has those that were given there. `others`
    names the options that only the command line takes.
    """
    shown = str(path)
    data = read_yaml(read_text(path, shown, _MAX_BYTES), shown)
    if not isinstance(data, Fields):
        raise InputError(f"{shown}:1: a benchmark lists its test sets, as in `{_EXAMPLE}`.")
    return _Reader(path, actions, others).benchmark(data, command_line)


def _joined(general: Options, particular: Options) -> Options:
    """Return both as one. The lists of repeatable options are joined; otherwise the later wins."""
    lists = {
        name: general[name] + value
        for name, value in particular.items()
        if isinstance(value, list) and name in general
    }
    return general | particular | lists


class _Reader:
    def __init__(self, path: Path, actions: Sequence[Action], others: Collection[str]) -> None:
        self._start = Place(str(path), 1)
        self._actions, self._others = {action.dest: action for action in actions}, others
        self._mistakes = Mistakes()
        self._paths = PathFinder(path, self._mistakes)

    def benchmark(self, data: Fields, command_line: Options) -> BenchmarkFile:
        fields = self._known_keys(data, ["sets"], belongs_elsewhere=["gold", "systems"])
        for_all, command_line = self._options(fields), dict(command_line)
        # A title above the sets is the report's, and not each set's.
        title = command_line.pop("title", for_all.pop("title", None))
        sets = {}
        for name, given, place in self._sets(fields):
            own = self._known_keys(given, ["gold", "systems"], belongs_elsewhere=["sets"])
            options = _joined(_joined(for_all, self._options(own)), command_line)
            sets[name] = self._set(name, own, options, place)
        names = {name for planned in sets.values() for name, _ in planned.systems}
        if len(names) > MAX_SYSTEMS:
            self._mistakes.add(
                fields.places["sets"],
                f"the sets have {len(names)} different systems, and the limit is {MAX_SYSTEMS}. "
                "Give a system the same name in each set.",
            )
        self._mistakes.raise_if_any()
        return BenchmarkFile(title, (for_all | command_line).get("metric"), sets)

    def _sets(self, fields: Fields) -> Iterator[tuple[str, Fields, Place]]:
        sets, place = fields.get("sets"), fields.places.get("sets", self._start)
        if not isinstance(sets, Fields) or not sets:
            self._mistakes.add(place, f"`sets` gives each test set a name, as in `{_EXAMPLE}`.")
            return
        if len(sets) > MAX_SETS:
            self._mistakes.add(
                place, f"there are {len(sets):,} sets, and the limit is {MAX_SETS}. Part them."
            )
            return
        for name, given, own_place in self._named(sets, "set"):
            if isinstance(given, Fields):
                yield name, given, own_place
            else:
                text = f"the set {quoted(name)} needs `gold` and `systems`, indented below it."
                self._mistakes.add(own_place, text)

    def _set(self, name: str, fields: Fields, options: Options, place: Place) -> PlannedSet:
        gold, subject = None, f"the set {quoted(name)}"
        if options.get("merged") and "gold" in fields:
            self._mistakes.add(
                fields.places["gold"],
                f"{subject} is merged, so its gold is in each system's file. Remove `gold`, or "
                "give `merged: true` to the other sets alone.",
            )
        elif "gold" in fields:
            gold = self._paths.one_file("gold", fields["gold"], fields.places["gold"])
        elif not options.get("merged"):
            self._mistakes.add(
                place, f"{subject} has no `gold`. For files that hold both, write `merged: true`."
            )

        systems, systems_place = fields.get("systems"), fields.places.get("systems", place)
        if not isinstance(systems, Fields) or not systems:
            self._mistakes.add(
                systems_place,
                f"{subject} needs `systems`, with a name for each, as in "
                "`systems: {crf: crf.txt, bert: bert/seed*.txt}`.",
            )
            return PlannedSet(place, gold, [], options)
        named = list(self._named(systems, "system"))
        roles = {"gold": gold, "train": options.get("train"), "labels": options.get("labels")}
        runs = self._paths.runs(named, roles)
        if len(runs) > MAX_SYSTEMS:
            self._mistakes.add(
                systems_place,
                f"{subject} has {len(runs):,} systems, counting each run, and the limit is "
                f"{MAX_SYSTEMS}.",
            )
        names = [name for name, _, _ in named]
        if "compare" not in fields and names == [options.get("compare")]:
            del options["compare"]  # it was meant for the sets that have rivals
        self._check_options(subject, options, names, fields, place)
        return PlannedSet(place, gold, runs, options)

    def _check_options(
        self, subject: str, options: Options, systems: Sequence[str], fields: Fields, place: Place
    ) -> None:
        """Note the options that do not fit this set, wherever they were given."""
        renamings = options.get("rename", [])
        if len(dict(renamings)) < len(set(renamings)):
            text = f"in {subject}, `rename` gives one type two new names. Keep one of them."
            self._mistakes.add(fields.places.get("rename", place), text)
        if "compare" in options:
            try:
                require_compared_system("compare", options["compare"], systems)
            except InputError as error:
                text = f"{subject} cannot take {error}"
                if "compare" not in fields:
                    text += " To leave a set out, write `compare` in the other sets alone."
                self._mistakes.add(fields.places.get("compare", place), text)

    def _named(self, fields: Fields, noun: str) -> Iterator[tuple[str, Any, Place]]:
        """Yield the sets or the systems. A name is the text that was typed, even `no` or `1.10`."""
        self._note_repeated(fields)
        met = set()
        for typed, value in fields.items():
            name, place = unicodedata.normalize("NFC", typed), fields.places[typed]
            if not name.strip():
                self._mistakes.add(place, f"this {noun} has no name.")
            elif name in met:
                self._mistakes.add(place, f"{quoted(name)} is given twice. Keep one.")
            else:
                met.add(name)
                yield name, value, place

    def _known_keys(
        self, given: Fields, own: Sequence[str], belongs_elsewhere: Sequence[str]
    ) -> Fields:
        """Return the fields that mean something here, with `_` for `-` in their keys."""
        self._note_repeated(given)
        known, fields = [*own, *self._actions], Fields()
        for typed, value in given.items():
            key, place = typed.replace("-", "_"), given.places[typed]
            if key in fields:
                self._mistakes.add(place, f"{quoted(typed)} is given twice. Keep one.")
            elif key in known:
                fields.put(key, value, place)
            elif key in self._others:
                text = f"`{typed}` is no key of this file. Pass --{typed} on the command line."
                self._mistakes.add(place, text)
            elif key in belongs_elsewhere:
                text = f"`{typed}` does not belong here. Indent it as in `{_EXAMPLE}`."
                self._mistakes.add(place, text)
            else:
                spellings = [name.replace("_", "-") for name in known]
                advice = suggestion(typed.lower(), spellings)
                advice = advice or f" The keys here are {', '.join(spellings)}."
                self._mistakes.add(place, f"{quoted(typed)} is an unknown key.{advice}")
        return fields

    def _note_repeated(self, fields: Fields) -> None:
        for key, place in fields.repeated.items():
            self._mistakes.add(place, f"{quoted(key)} is given twice. Keep one.")

    def _options(self, fields: Fields) -> Options:
        options = {}
        for name in filter(self._actions.__contains__, fields):
            value = self._option(self._actions[name], fields[name], fields.places[name])
            if value is not None:
                options[name] = value
        return options

    def _option(self, action: Action, given: Any, place: Place) -> Any:
        """Return an option's value as the command line would give it, or None after a mistake."""
        if action.nargs == 0:
            switch = truth(given) if isinstance(given, str) else None
            if switch is None:
                self._mistakes.add(place, f"`{_key_of(action)}` is true or false.")
            return switch
        if action.type is Path:
            return self._paths.one_file(_key_of(action), given, place)
        if not isinstance(action.default, list):
            return self._value(action, given, place)
        # A repeatable option takes a list, and one of the form OLD=NEW a mapping too.
        if isinstance(given, Fields) and "=" in str(action.metavar):
            self._note_repeated(given)
            items = [
                (f"{old}={new}" if isinstance(new, str) else new, given.places[old])
                for old, new in given.items()
            ]
        else:
            items = with_places(given, place)
        values = [self._value(action, item, own_place) for item, own_place in items]
        return [value for value in values if value is not None]

    def _value(self, action: Action, given: Any, place: Place) -> Any:
        key = _key_of(action)
        if not isinstance(given, str) or not given.strip():
            fault = "has no value" if isinstance(given, str) else "takes one value, as plain text"
            self._mistakes.add(place, f"`{key}` {fault}.")
            return None
        try:
            value = action.type(given) if callable(action.type) else given
        except ArgumentTypeError as error:
            self._mistakes.add(place, f"`{key}`: {error}.")
            return None
        if action.choices and value not in action.choices:
            choices = ", ".join(action.choices)
            self._mistakes.add(place, f"`{key}` is one of {choices}, not {quoted(given)}.")
            return None
        return value


def _key_of(action: Action) -> str:
    return action.dest.replace("_", "-")
