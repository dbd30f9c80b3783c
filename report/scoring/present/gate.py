"""The gate: whether a score fell between two `results.json` files."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from report.language.numbers import is_number
from report.output.diff import NOISE
from report.output.results import Results, leaves
from report.scoring.present.changes import has_same_gold, system_scores
from report.support.errors import InputError
from report.support.text import quoted, shortened, suggestion

_MOST_NAMED = 8

# A system's name and a metric, or the keys that lead to a value.
_Path = tuple[str, ...]


@dataclass
class Verdict:
    fallen: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)  # of those that were named to be guarded
    warnings: list[str] = field(default_factory=list)


def judge(
    old: Results, new: Results, allowed: float, metric: str | None, guards: Sequence[str]
) -> Verdict:
    """Without `guards`: the systems, and a handout's `scores`. More of another value may be bad."""
    before, after = _scores(old), _scores(new)
    guarded = {
        path: score
        for path, score in before.items()
        if is_number(score) and (metric is None or metric in path[2:])
    }
    if guards:
        _require_guards(guards, guarded, metric, old, new)
        guarded = {p: s for p, s in guarded.items() if any(_covers(g, p) for g in guards)}
    else:
        guarded = {p: s for p, s in guarded.items() if p[0] == "systems" or p[1] == "scores"}

    verdict, gone = Verdict(), []
    for path, score in guarded.items():
        # A whole branch that became None leaves each of its scores undefined.
        holders = (path[:n] for n in range(len(path), 1, -1) if path[:n] in after)
        holder = next(holders, None)
        if holder is None or (holder != path and is_number(after[holder])):
            gone.append(_name(path))
        elif not is_number(now := after[holder]) or score - now > allowed + NOISE:
            shown = f"{now:.6g}" if is_number(now) else "undefined"
            verdict.fallen.append(f"{_name(path)}: {score:.6g} -> {shown}")
    if guards:
        verdict.gone = gone
    elif len(gone) == len(guarded):
        raise InputError(
            f"--fail-on-drop found no {f'{metric} ' if metric else ''}score that both files have. "
            "Keep the systems' names the same; in a handout, put the scores to guard under the "
            'value "scores".'
        )
    elif gone:
        named = ", ".join(gone[:_MOST_NAMED])
        if len(gone) > _MOST_NAMED:
            named += ", …"
        verdict.warnings.append(
            f"these scores are gone or renamed, so nothing guards them: {named}. "
            "To fail on that, pass --guard NAME."
        )
    verdict.warnings += _doubts(old, new, guarded, allowed)
    return verdict


def _scores(results: Results) -> dict[_Path, Any]:
    systems: dict[_Path, Any] = {("systems", *key): s for key, s in system_scores(results).items()}
    values = _branches(results.get("values", {}), ("values",))
    return systems | {path: value for path, value in values if not isinstance(value, dict | list)}


def _branches(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    """Paths stay tuples, since a key may hold a dot."""
    yield path, value
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _branches(item, (*path, str(key)))


def _name(path: _Path) -> str:
    return (" " if path[0] == "systems" else ".").join(path[1:])


def _covers(guard: str, path: _Path) -> bool:
    if path[0] == "systems":
        return guard == path[1]
    return any(guard == ".".join(path[1:end]) for end in range(2, len(path) + 1))


def _require_guards(
    guards: Sequence[str], scores: dict[_Path, Any], metric: str | None, old: Results, new: Results
) -> None:
    for guard in guards:
        if not any(_covers(guard, path) for path in scores):
            known = {path[1] if path[0] == "systems" else _name(path) for path in scores}
            raise InputError(
                f"--guard {quoted(guard)}: the old file has no {f'{metric} ' if metric else ''}"
                f"score under that name.{suggestion(guard, sorted(known))}"
            )
    if not has_same_gold(old, new):
        raise InputError(
            "--guard: the gold data is not the same in the two files, so their scores cannot be "
            "compared. Score both against the same gold."
        )


def _doubts(
    old: Results, new: Results, guarded: dict[_Path, float], allowed: float
) -> Iterator[str]:
    if not has_same_gold(old, new):
        yield "the gold data is not the same in the two files, so their scores are not comparable."
    scores = guarded.values()
    if allowed > 0 and min(scores) >= 0 and max(scores) <= min(allowed, 1):
        yield (
            f"--fail-on-drop {allowed:g} can never fail: no guarded score is above that. Scores "
            f"run from 0 to 1, so for {allowed:g} points pass {allowed / 100:g}."
        )
    holders = {path[:end] for path in guarded for end in range(2, len(path))}
    now = dict(_branches(new.get("values", {}), ("values",)))
    for path, items in _branches(old.get("values", {}), ("values",)):
        are_lists = isinstance(items, list) and isinstance(now.get(path), list)
        if path in holders and are_lists and _may_have_moved(items, now[path]):
            yield (
                f"{shortened(_name(path))} is a list, and lists are matched by position, but its "
                "items may have been reordered. Put them in a dict, by name."
            )
            return


def _may_have_moved(before: list[Any], after: list[Any]) -> bool:
    """Names in the items tell. Without any, a changed record may be another record."""
    if before == after[: len(before)]:
        return False
    names = [
        [{path: leaf for path, leaf in leaves(item) if isinstance(leaf, str)} for item in items]
        for items in (before, after[: len(before)])
    ]
    if any(names[0]):
        return names[0] != names[1]
    are_records = any(isinstance(item, dict | list) for item in before)
    is_shuffled = sorted(map(json.dumps, before)) == sorted(map(json.dumps, after))
    return are_records or is_shuffled or len(before) != len(after)
