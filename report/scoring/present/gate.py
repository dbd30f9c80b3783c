"""The gate: whether a score fell between two `results.json` files.

It passes only if it has compared every score that it guards, and one of them could have failed.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from report.output.diff import NOISE
from report.output.public import KEY_AUDIENCE
from report.output.results import Results
from report.scoring.present.changes import has_same_gold, is_same_kind, system_scores
from report.scoring.present.pairing import in_old_order
from report.support.errors import InputError
from report.support.text import quoted, shortened, suggestion

# Such as "0.91", "0,91" or "91%", which is how `csv` or a format leaves a number.
_NUMBER_AS_TEXT = re.compile(r"\s*[-+−%]?\d+([.,]\d+)?\s*%?\s*")

# "systems", a system and a metric; "sets", a set, a system and a metric; or "values" and the keys
# that lead to one.
_Path = tuple[str, ...]


@dataclass
class Verdict:
    fallen: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)


def judge(
    old: Results, new: Results, allowed: float, metric: str | None, guards: Sequence[str]
) -> Verdict:
    """Return the guarded scores that fell or are gone, or raise if none can be compared.

    Without `guards`, it guards the systems and a handout's `scores`. More of another value may be
    bad.
    """
    if not is_same_kind(old, new):
        raise InputError(
            "The gate cannot compare the two files: they come from different kinds of document."
        )
    before, after = _scores(old, new, guards)
    guarded = _guarded(before, metric, guards)
    for place, old_part, new_part in _guarded_parts(old, new, guarded):
        if reason := _why_incomparable(old_part, new_part, guarded):
            raise InputError(f"The gate cannot compare the two files: {place}{reason}")

    verdict = Verdict()
    for path, score in guarded.items():
        # A whole branch that became None leaves each of its scores undefined.
        holder = path
        while holder and holder not in after:
            holder = holder[:-1]
        if not holder or (holder != path and _is_number(after[holder])):
            verdict.gone.append(_name(path))
        elif isinstance(score, str):
            _require_same_text(path, score, after[holder])
        elif not _is_number(now := after[holder]) or _fell(score, now, allowed):
            verdict.fallen.append(f"{_name(path)}: {_shown(score)} -> {_shown(now)}")
    if not verdict.fallen and not verdict.gone:
        numbers = [path for path, score in guarded.items() if _is_number(score)]
        _require_room_to_fall([(before[path], after[path]) for path in numbers], allowed)
    return verdict


def _scores(
    old: Results, new: Results, guards: Sequence[str]
) -> tuple[dict[_Path, Any], dict[_Path, Any]]:
    """Return both files' scores and values, under the paths that they have in the old one."""
    if "sets" in old:
        return _in_each_set(old), _in_each_set(new)
    old, new = _as_one(old), _as_one(new)
    old_values, new_values = old.get("values", {}), new.get("values", {})
    names = [name for name in old_values if guards or name == "scores"]
    old = old | {"values": {name: old_values[name] for name in names}}
    new = new | {"values": in_old_order(old_values, new_values, names)}
    before, after = (
        {("systems", *key): score for key, score in system_scores(results).items()}
        | dict(_leaves(results["values"], ("values",)))
        for results in (old, new)
    )
    return before, after


def _in_each_set(benchmark: Results) -> dict[_Path, Any]:
    """Return a benchmark's scores without its means, in which a rise would hide a fall."""
    return {
        ("sets", name, *key): score
        for name, own in benchmark["sets"].items()
        for key, score in system_scores(own).items()
    }


def _as_one(results: Results) -> Results:
    """Join a course's handouts: `week1/A` is a system, and `scores.week1.f1` a value."""
    if "handouts" not in results:
        return results
    handouts = results["handouts"].items()
    values = {name: own.get("values", {}) for name, own in handouts}
    scores = {name: own["scores"] for name, own in values.items() if "scores" in own}
    systems = {
        f"{name}/{k}": v for name, own in handouts for k, v in own.get("systems", {}).items()
    }
    return {"values": values | {"scores": scores}, "systems": systems}


def _leaves(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    """Yield each leaf with its path, which stays a tuple, since a key may hold a dot."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(item, (*path, str(key)))
    else:
        yield path, value


def _guarded(
    scores: Mapping[_Path, Any], metric: str | None, guards: Sequence[str]
) -> dict[_Path, Any]:
    """Return the numbers to guard, and any beside them that are written as text."""

    def is_guarded(path: _Path) -> bool:
        if guards:
            return any(_covers(guard, path) for guard in guards)
        return path[0] != "values" or path[1] == "scores"

    of_metric = {p: score for p, score in scores.items() if metric is None or _is_of(metric, p)}
    numbers = [path for path, score in of_metric.items() if _is_number(score)]
    wanted = f"{metric} score" if metric else "score"
    from_the_key = (
        "If a handout withholds solutions, the students' results hold only what their page "
        "prints: compare the key's."
    )
    for guard in guards:
        if not any(_covers(guard, path) for path in numbers):
            known = {
                name
                for path in numbers
                for name in ([_name(path)] if path[0] == "values" else _owners(path))
            }
            raise InputError(
                f"--guard {quoted(guard)}: the old file has no {wanted} under that name."
                + (suggestion(guard, sorted(known)) or f" {from_the_key}")
            )
    if not any(map(is_guarded, numbers)):
        raise InputError(
            f"--fail-on-drop has nothing to guard: the old file has no {wanted}. In a handout, put "
            f'the numbers under the value "scores", or name one with --guard. {from_the_key}'
        )
    return {
        path: score
        for path, score in of_metric.items()
        if is_guarded(path)
        if _is_number(score) or (isinstance(score, str) and _NUMBER_AS_TEXT.fullmatch(score))
    }


def _is_of(metric: str, path: _Path) -> bool:
    return metric in path[2:] if path[0] == "values" else metric == path[-1]


def _covers(guard: str, path: _Path) -> bool:
    if path[0] != "values":
        return guard in _owners(path)
    return any(guard == ".".join(path[1:end]) for end in range(2, len(path) + 1))


def _owners(path: _Path) -> list[str]:
    """Return the names under which a system's score is guarded: its own, its set's, or both."""
    return [*path[1:-1], "/".join(path[1:-1])]


def _guarded_parts(
    old: Results, new: Results, guarded: Mapping[_Path, Any]
) -> Iterator[tuple[str, Results, Results]]:
    """Yield the two files, or each handout or test set that has a guarded score, with its place."""
    parts = "sets" if "sets" in old else "handouts"
    if parts not in old:
        yield "", old, new
        return
    owners = {_part_of(path) for path in guarded}
    for name, own in old[parts].items():
        if name in owners and name in new[parts]:
            yield f"in {shortened(name)}, ", own, new[parts][name]


def _part_of(path: _Path) -> str:
    """Return the handout of a course, or the set of a benchmark, that holds a score."""
    if path[0] == "sets":
        return path[1]
    if path[0] == "systems":
        return path[1].rpartition("/")[0]
    return path[2] if path[1] == "scores" else path[1]


def _why_incomparable(old: Results, new: Results, guarded: Mapping[_Path, Any]) -> str | None:
    if not has_same_gold(old, new):
        return "the gold data is not the same. Score both against the same gold."
    if old.get("variant") != new.get("variant"):
        return "they are of different variants. Compare a variant with itself."
    if old.get("audience") == KEY_AUDIENCE != new.get("audience"):
        return "only the old one is a key's, and the students' may be rounded. Compare two keys."
    strict = [bool(results.get("settings", {}).get("strict")) for results in (old, new)]
    if strict[0] != strict[1] and any(_is_of("entity", path) for path in guarded):
        return "only one was scored with --strict. Score both in the same way."
    return None


def _require_same_text(path: _Path, old: str, new: Any) -> None:
    if new != old:
        raise InputError(
            f"The gate cannot compare {shortened(_name(path))}, which changed: in the old file it "
            f"is the text {quoted(old)}. Make it a number, or name the others with --guard."
        )


def _require_room_to_fall(pairs: Sequence[tuple[float, float]], allowed: float) -> None:
    """Stop if every old score could fall to zero and still pass."""
    highest = max(old for old, _ in pairs)
    if allowed == 0 or highest > allowed + NOISE or min(map(min, pairs)) < 0:
        return
    remedy = "Pass a smaller number."
    if highest <= 1 and highest > allowed / 100:
        remedy = f"Scores run from 0 to 1, so for {allowed:g} points pass {allowed / 100:g}."
    elif not highest:
        remedy = "Pass 0."
    raise InputError(
        f"--fail-on-drop {allowed:g} guards nothing: no score can fall that far, as the highest is "
        f"{_shown(highest)}. {remedy}"
    )


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def _fell(old: float, new: float, allowed: float) -> bool:
    # A whole number may be too large for a float.
    return new < old and Fraction(old) - Fraction(new) > allowed + NOISE


def _shown(value: Any) -> str:
    if not _is_number(value):
        return "undefined"
    return shortened(str(value)) if isinstance(value, int) else f"{value:.6g}"


def _name(path: _Path) -> str:
    if path[0] == "values":
        return ".".join(path[1:])
    return f"{'/'.join(path[1:-1])} {path[-1]}"
