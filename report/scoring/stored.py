"""`olcut.load`: the stored results of a score, for a handout's prose and claims."""

import warnings
from collections.abc import Mapping
from dataclasses import InitVar, dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from report.handout.destinations import is_destination
from report.handout.gap import Gap
from report.handout.paths import is_there, path_from
from report.language.numbers import is_number
from report.output.results import Results
from report.scoring.present.changes import read_scores, system_scores
from report.scoring.present.verdicts import compared_system
from report.scoring.score.metrics import LEVEL
from report.support.errors import CallError, InputError
from report.support.text import quoted, unknown_name, visible

_Value = TypeVar("_Value")


class _Named(dict[str, _Value]):
    """A dict that answers an unknown key with the nearest one."""

    def __init__(self, kind: str, items: Mapping[str, _Value]) -> None:
        super().__init__(items)
        self._kind = kind

    def __missing__(self, name: str) -> NoReturn:
        if not self:
            raise KeyError(f"these results have no {self._kind}s.")
        raise KeyError(unknown_name(self._kind, name, self))


@dataclass
class StoredResults:
    """What `load` returns. Its fields are what a handout's own `results.json` records of it."""

    results: InitVar[Results]
    place: InitVar[str]  # what messages call the file, or the set in it
    # By system, then by metric; None if undefined. A benchmark's are the means over its sets.
    scores: dict[str, dict[str, float | None]] = field(init=False)
    baselines: dict[str, float | None] = field(init=False)
    sets: dict[str, "StoredResults"] = field(init=False)  # of a benchmark

    def __post_init__(self, results: Results, place: str) -> None:
        self._results, self._place = results, place
        scores = system_scores(results)
        if key := _damaged_key(results, scores):
            raise self._damaged(key)
        self.baselines = _Named("metric", results["baselines"])
        by_system: dict[str, dict[str, float | None]] = {
            name: _Named("metric", {metric: scores[name, metric] for metric in self.baselines})
            for name in results["systems"]
        }
        self.scores = _Named("system", by_system)
        sets = results["sets"] if results["kind"] == "benchmark" else {}
        self.sets = _Named(
            "set",
            {
                name: StoredResults(own, f"{place}, set {quoted(name)}")
                for name, own in sets.items()
            },
        )

    def gap(self, first: str, second: str, metric: str) -> Gap:
        """Return the first system's score less the second's, with its interval and its verdict.

        An unknown name, or a pair that was not compared, raises `InputError`.
        """
        stored = self._comparison(first, second, metric)
        difference, p = stored["difference"], stored.get("p_holm")
        interval = stored["interval"] and tuple(stored["interval"])
        if stored["systems"] != [first, second]:
            # Subtracting, unlike a minus sign, leaves a zero unsigned.
            difference = 0.0 - difference
            interval = interval and (0.0 - interval[1], 0.0 - interval[0])
        # Older files give `clear` by the interval, although their reports went by the test.
        clear = bool(stored.get("clear")) if p is None else p < LEVEL
        return Gap(
            first=first,
            second=second,
            metric=metric,
            difference=difference,
            interval=interval,
            p=p,
            clear=clear,
            clearly_ahead=clear and difference > 0,
            clearly_behind=clear and difference < 0,
        )

    def _comparison(self, first: str, second: str, metric: str) -> Results:
        """Return the file's record of this pair, in whichever order it has them."""
        if self.sets:
            raise self._error(
                "a benchmark's means are not tested. Ask one of its sets, as in "
                f".sets[{quoted(next(iter(self.sets)))}].gap(…)."
            )
        for kind, name, known in (
            ("system", first, self.scores),
            ("system", second, self.scores),
            ("metric", metric, self.baselines),
        ):
            if name not in known:
                raise self._error(unknown_name(kind, name, known))
        if first == second:
            raise self._error(f"a gap lies between two systems, and both are {quoted(first)}.")
        if self.scores[first][metric] is None:
            raise self._error(f"the metric {quoted(metric)} is undefined on this data.")
        for stored in self._results["comparisons"]:
            if stored["metric"] == metric and {*stored["systems"]} == {first, second}:
                return dict(stored)
        compare = compared_system(self._results)
        if compare is None or compare in (first, second):
            raise self._damaged("comparisons")
        raise self._error(
            f"{quoted(first)} and {quoted(second)} were not tested against each other, since "
            f"--compare chose the pairs with {quoted(compare)}. Score again with one of the two "
            "after --compare, or without it."
        )

    def _damaged(self, key: str) -> InputError:
        return self._error(f'the file is damaged at "{key}". Build it again.')

    def _error(self, cause: str) -> InputError:
        return CallError(f"{self._place}: {cause}")


def load(path: str | PathLike[str]) -> StoredResults:
    """Read the `results.json` of `olcut score` or `write_report`, for one test set or several.

    The result has `scores`, `baselines`, `gap(first, second, metric)` and a benchmark's `sets`.
    In a handout, a relative path starts from its folder. Any other file raises `InputError`.
    """
    file = path_from(Path(), fspath(path))
    try:
        results = _read(file)
    except InputError as error:
        raise CallError(str(error)) from None
    stored = StoredResults(results, visible(str(file)))
    if any("p_holm" not in pair and pair["interval"] for pair in results.get("comparisons", ())):
        warnings.warn(
            f"{file} has no p-values, since the olcut that wrote it made no test. A gap's `p` is "
            "None, and `clear` says only that its interval leaves out zero. Score again to test "
            "the gaps.",
            stacklevel=2,
        )
    return stored


def _read(file: Path) -> Results:
    """Return the results of a score, unless the build at hand is about to replace them."""
    if not file.is_absolute() and not is_there(file):
        raise InputError(f"{file}: there is no such file, starting from the folder {Path.cwd()}.")
    if file.name == "results.json" and is_destination(file.parent):
        raise InputError(
            f"{file}: this build writes into that folder, and would replace the results that it "
            "reads. Give the build another folder, as with --out site."
        )
    results = read_scores(file)
    if (kind := results.get("kind")) not in ("score", "benchmark"):
        raise InputError(
            f"{file}: its kind is {quoted(str(kind))}, and load reads the results of "
            "`olcut score`. If a build has replaced them, score again into another folder."
        )
    return results


def _damaged_key(results: Results, scores: Mapping[tuple[str, str], Any]) -> str | None:
    """Return a key that `read_scores` lets pass, although it lacks what is needed here."""
    own = "sets" if results.get("kind") == "benchmark" else "comparisons"
    for key in ("kind", "systems", "baselines", own):
        if key not in results:
            return key
    if any((n, m) not in scores for n in results["systems"] for m in results["baselines"]):
        return "systems"
    return None if all(map(_is_whole, results.get("comparisons", ()))) else "comparisons"


def _is_whole(comparison: Results) -> bool:
    """Return whether a comparison has an interval or null, and only numbers that are possible."""
    interval, p = comparison.get("interval", ()), comparison.get("p_holm")
    if interval is not None and not (isinstance(interval, list) and len(interval) == 2):
        return False
    gaps = [comparison["difference"], *(interval or ())]
    return all(is_number(gap) and -1 <= gap <= 1 for gap in gaps) and (p is None or 0 <= p <= 1)
