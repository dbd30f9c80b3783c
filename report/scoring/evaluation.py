"""Scoring from Python or from files. Nothing here loads a rendering library."""

import hashlib
import json
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from operator import call
from pathlib import Path
from typing import TYPE_CHECKING, Any

from report.handout.model import Table
from report.language.formats import Language
from report.scoring.corpus import Corpus, Input, require_system_count
from report.scoring.present.record import scoreboard_record
from report.scoring.read.files import FileReader
from report.scoring.read.labels import as_labels
from report.scoring.read.lists import from_lists
from report.scoring.read.naming import Naming
from report.scoring.read.trainer import without_ignored
from report.scoring.score import bootstrap
from report.scoring.score.metrics import DEFAULT_METRIC, require_own_metrics
from report.scoring.score.units import ARTICLE, SENTENCE
from report.support.errors import InputError
from report.support.functions import OwnFunction
from report.support.text import quoted, unknown_name
from report.support.version import VERSION
from report.support.workers import parallel_map

if TYPE_CHECKING:
    from report.scoring.present.exhibits import Exhibits

TagLists = Iterable[Iterable[str | int]]
# From one document's gold and predicted tags to (right, out of).
MetricFunction = Callable[[list[str], list[str]], tuple[float, float]]


class Runs:
    """Several predictions of one system, such as from training with different seeds."""

    def __init__(self, *runs: TagLists) -> None:
        if not runs:
            raise InputError("Runs needs at least one prediction: Runs(first, second).")
        self._runs = runs


class Evaluation:
    """Systems scored on each metric. Made by `evaluate`; shown by `write_report`."""

    def __init__(
        self,
        corpus: Corpus,
        resample: str | None = None,
        metrics: Mapping[str, MetricFunction] | None = None,
        compare: str | None = None,
    ) -> None:
        corpus.check_names()
        own = {
            name: OwnFunction(function, f"the metric {quoted(name)}")
            for name, function in (metrics or {}).items()
        }
        self._board = corpus.score(resample=resample, metrics=own, compare=compare)
        self._labels = corpus.labels_beyond_gold()
        self._inputs = corpus.inputs
        trained = any(source.role == "train" for source in corpus.inputs)
        self._settings: dict[str, Any] = {
            "strict": corpus.strict,
            "outside": sorted(set(corpus.naming.outside)),
            "baselines_from": "train" if trained else "gold",
        }
        if corpus.naming.renamed:
            self._settings["rename"] = [
                f"{a}={b}" for a, b in sorted(corpus.naming.renamed.items())
            ]
        if compare is not None:
            self._settings["compare"] = compare

    @property
    def scores(self) -> dict[str, dict[str, float | None]]:
        """By system, then by metric. An undefined score is None."""
        results, keys = self._board.metrics, self._board.all_metrics
        return {
            name: {m: results[m].scores[name].value if m in results else None for m in keys}
            for name in self._board.systems
        }

    @property
    def baselines(self) -> dict[str, float | None]:
        results, keys = self._board.metrics, self._board.all_metrics
        return {m: results[m].baseline if m in results else None for m in keys}

    @property
    def rankings(self) -> dict[str, list[list[str]]]:
        """By metric: tiers of systems, best first. Tied systems share a tier."""
        results, keys = self._board.metrics, self._board.all_metrics
        return {m: [list(t) for t in results[m].ranking] if m in results else [] for m in keys}

    @property
    def tables(self) -> dict[str, Callable[[Language], Table]]:
        """The report's tables by name, for a `Handout`."""
        return dict(self._exhibits.tables)

    @property
    def figures(self) -> dict[str, Callable[[Language], Any]]:
        """The report's figures by name, for a `Handout`."""
        return dict(self._exhibits.figures)

    @cached_property
    def _exhibits(self) -> "Exhibits":
        from report.scoring.present.exhibits import Exhibits

        return Exhibits(self._board, self._inputs, DEFAULT_METRIC, parts_metrics=False)

    def to_dict(self) -> dict[str, Any]:
        """Every result, with the keys that `results.json` has."""
        record = scoreboard_record(self._board)
        return {
            "signature": self._signature(record["data"]["fingerprint"]),
            "settings": dict(self._settings),
            **record,
            "inputs": [_input_record(source) for source in self._inputs],
        }

    def __repr__(self) -> str:
        return f"<Evaluation scores={self.scores} baselines={self.baselines}>"

    def _signature(self, fingerprint: str) -> str:
        settings = self._settings
        unit = f",unit={ARTICLE}" if self._board.units.name == ARTICLE else ""
        parts = {
            "olcut": VERSION,
            "scheme": self._inputs[0].scheme or "none",
            "columns": _columns_read(self._inputs),
            "tokens": _token_columns(self._inputs),
            "labels": _digest(self._labels) if self._labels else "",
            "spans": "strict" if settings["strict"] else "conlleval",
            "outside": ",".join(dict.fromkeys(["O", *settings["outside"]])),
            "rename": ",".join(settings.get("rename", ())),
            "baselines": settings["baselines_from"],
            "bootstrap": f"{bootstrap.RESAMPLES},seed={bootstrap.SEED}{unit}",
            "compare": _one_word(settings["compare"]) if "compare" in settings else "",
            "data": fingerprint,
        }
        return " ".join(f"{key}:{value}" for key, value in parts.items() if value)


def evaluate(
    gold: TagLists,
    predictions: TagLists | Runs | Mapping[str, TagLists | Runs],
    *,
    tokens: Iterable[Iterable[str]] | None = None,
    classes: Iterable[str] | None = None,
    train: TagLists | None = None,
    strict: bool = False,
    outside: Iterable[str] = (),
    labels: Iterable[str] | Mapping[int, str] | None = None,
    rename: Mapping[str, str] | None = None,
    resample: str | None = None,
    metrics: Mapping[str, MetricFunction] | None = None,
    compare: str | None = None,
) -> Evaluation:
    """Score one system, or several by name, against gold: one list of tags a document.

    Overlap needs `tokens` and is undefined without them. `classes` gives each gold document's
    class, and `train` the tags from which the baselines are learned. `strict`, `outside`,
    `rename`, `resample` and `compare` are the options of `olcut score`. `labels` names integer
    tags, and leaves out the positions where gold is -100. `metrics` adds your own by name: each
    takes one document's gold and predicted tags, and returns (right, out of). Bad or ambiguous
    input raises `InputError`.
    """
    if metrics is not None:
        require_own_metrics(metrics)
    if resample not in (None, SENTENCE, ARTICLE):
        raise InputError(f"resample is {SENTENCE!r} or {ARTICLE!r}, not {quoted(str(resample))}.")
    if rename is not None and not (
        isinstance(rename, Mapping)
        and all(isinstance(n, str) and n for p in rename.items() for n in p)
    ):
        raise InputError('rename maps types to their new names, as in {"PERSON": "PER"}.')
    systems = predictions if isinstance(predictions, Mapping) else {"system": predictions}
    if not systems:
        raise InputError("predictions is empty: give at least one system.")
    runs = [
        (str(name), f"{name}, run {number}" if isinstance(given, Runs) else str(name), tags)
        for name, given in systems.items()
        for number, tags in enumerate(given._runs if isinstance(given, Runs) else [given], 1)
    ]
    require_system_count(len(runs))
    if len(set(map(str, systems))) < len(systems):
        raise InputError("Two systems would have the same name. Give each its own.")
    if isinstance(compare, list | tuple | set):
        raise InputError("compare names one system, which is tested against each other one.")
    if compare is not None:
        compare = str(compare)  # as the systems' names are
        require_compared_system("compare", compare, map(str, systems))
    names = None if labels is None else as_labels("labels", labels)
    if names:
        gold, mask = without_ignored("gold", gold)
        runs = [(name, place, mask.apply(place, tags)) for name, place, tags in runs]
        tokens = None if tokens is None else mask.apply("tokens", tokens)
        train = None if train is None else without_ignored("train", train)[0]
    naming = Naming([outside] if isinstance(outside, str) else map(str, outside), names, rename)
    corpus = Corpus(from_lists("gold", gold, tokens, classes), strict=bool(strict), naming=naming)
    for name, place, tags in runs:
        corpus.add_system(name, from_lists(place, tags))
    if train is not None:
        corpus.add_training(from_lists("train", train))
    evaluation = Evaluation(corpus, resample, metrics, compare)
    for source in corpus.inputs:
        for notice in source.notices:
            if notice.is_warning:
                warnings.warn(f"{notice.source}: {notice.worded('en')}", stacklevel=2)
    return evaluation


def evaluate_files(
    gold: Path | None,
    systems: Sequence[tuple[str, Path]],
    reader: FileReader,
    *,
    train: Path | None,
    labels: Path | None,
    strict: bool,
    rename: Mapping[str, str] | None = None,
    resample: str | None = None,
    trust_offsets: bool = False,
    compare: str | None = None,
) -> Evaluation:
    """Without `gold`, each file is a merged one. Files of one name are a system's runs."""
    require_system_count(len(systems))
    if compare is not None:
        require_compared_system("--compare", compare, (name for name, _ in systems))
    names = reader.labels(labels) if labels else None
    naming = Naming(reader.outside, names, rename)
    paths = [path for _, path in systems]
    # In a merged file --tag-column names the prediction, which training data does not have.
    gold_reader = reader if gold else replace(reader, tag_column=None)
    training = [partial(gold_reader.gold, train)] if train else []
    if gold:
        sources = parallel_map(call, [*(partial(reader.prediction, p) for p in paths), *training])
        corpus = Corpus(
            reader.gold(gold), strict=strict, naming=naming, trust_offsets=trust_offsets
        )
        for name, _ in systems:
            corpus.add_system(name, next(sources))
    else:
        pairs = parallel_map(reader.merged, paths)
        for index, (own_gold, prediction) in enumerate(pairs):
            if index == 0:
                corpus = Corpus(own_gold, strict=strict, naming=naming)
            else:
                corpus.require_same_gold(own_gold)
            corpus.add_system(systems[index][0], prediction)
        sources = map(call, training)
    if train:
        corpus.add_training(next(sources))
    _require_named_keys(reader, corpus.inputs)
    return Evaluation(corpus, resample, compare=compare)


def require_compared_system(option: str, name: str, systems: Iterable[str]) -> None:
    """Stop unless `name` is one of the systems, and has another to be tested against."""
    known = list(dict.fromkeys(systems))
    if name not in known:
        raise InputError(f"{option}: {unknown_name('system', name, known)}")
    if len(known) == 1:
        raise InputError(
            f"{option}: {quoted(name)} is the only system, so there is none to test it against. "
            "Add another, or leave the option out. Files of one name are runs of one system."
        )


def _require_named_keys(reader: FileReader, inputs: Sequence[Input]) -> None:
    """Stop at a heading or key that no file has. A file without it is read as usual."""
    for option, name, roles in (
        ("--gold-column", reader.gold_column, ("gold",)),
        ("--tag-column", reader.tag_column, ("gold", "system")),
    ):
        is_found = any(source.named_as == name for source in inputs if source.role in roles)
        if isinstance(name, str) and not is_found:
            raise InputError(f"{option} is {quoted(name)}, but no file has such a heading or key.")


def _columns_read(inputs: Sequence[Input]) -> str:
    """Return the tags' places by role, as `gold=2/3`, where there was a choice."""

    def place(source: Input) -> str | None:
        width = (source.dialect or {}).get("columns")
        if isinstance(width, int) and (width > 2 or source.tags_from != width):
            return f"{source.tags_from}/{width}"
        return None if source.dialect else source.named_as

    return _by_role(inputs, place)


def _token_columns(inputs: Sequence[Input]) -> str:
    """Return the tokens' columns by role, as `gold=2`, where they are not the first."""

    def place(source: Input) -> str | None:
        column = (source.dialect or {}).get("token_column")
        return None if column in (None, 1) else str(column)

    return _by_role(inputs, place)


def _by_role(inputs: Sequence[Input], describe: Callable[[Input], str | None]) -> str:
    found: dict[str, dict[str, None]] = {}
    for source in inputs:
        if text := describe(source):
            found.setdefault(source.role, {})[text] = None
    return ",".join(f"{role}={'+'.join(texts)}" for role, texts in found.items())


def _one_word(name: str) -> str:
    """Return a name as it stands in the signature, whose parts are parted by spaces."""
    return name if re.fullmatch(r"[\w./+=-]+", name) else json.dumps(name, ensure_ascii=False)


def _digest(labels: Mapping[int, str]) -> str:
    return hashlib.sha256(json.dumps(sorted(labels.items())).encode()).hexdigest()[:8]


def _input_record(source: Input) -> dict[str, Any]:
    notices = [
        {"kind": notice.kind, **notice.details, "message": notice.worded("en")}
        for notice in source.notices
    ]
    record = {**vars(source), "notices": notices}
    del record["named_as"]
    return record
