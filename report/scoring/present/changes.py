"""What changed in the scores of two `results.json` files."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from report.language.formats import Language
from report.language.numbers import is_number
from report.output.blocks import Block, unique_labels
from report.output.diff import (
    CHANGE,
    SIDES,
    added_and_removed,
    differing,
    handout_changes,
    movement,
    titled,
)
from report.output.results import Results, dict_of, is_finite, list_of, read_results
from report.scoring.present.summary import order_text
from report.scoring.present.terms import METRIC, SETTING_NAMES, SYSTEM, baseline_heading
from report.scoring.score.metrics import METRICS, metric_name


def read_scores(path: Path) -> Results:
    """Any kind of `results.json`, with its scores checked too."""
    shapes = {
        "data": is_finite,
        "draws": is_finite,
        "baselines": dict_of(_is_score),
        "systems": dict_of(_is_system),
        "rankings": dict_of(list_of(list_of(lambda name: isinstance(name, str)))),
    }
    return read_results(path, shapes)


def system_scores(results: Results) -> dict[tuple[str, str], float | None]:
    systems = results.get("systems", {}).items()
    return {(n, m): system[m]["score"] for n, system in systems for m in _metrics_of(system)}


def is_same_kind(old: Results, new: Results) -> bool:
    return all((key in old) == (key in new) for key in ("systems", "handouts"))


def has_same_gold(old: Results, new: Results) -> bool:
    return bool(old.get("data", {}).get("fingerprint") == new.get("data", {}).get("fingerprint"))


def score_changes(
    old: Results, new: Results, language: Language, lead: str | None = None
) -> Iterator[Block]:
    """The metric `lead` comes first; otherwise the largest changes do."""
    yield from _notes(old, new, language)
    before, after = system_scores(old), system_scores(new)
    moved = [row for row in differing(before, after) if row[0] in before and row[0] in after]
    moved.sort(key=lambda row: (row[0][1] != lead, -abs((row[2] or 0) - (row[1] or 0))))
    labels = unique_labels([*old.get("systems", {}), *new.get("systems", {})])
    baselines = differing(old.get("baselines", {}), new.get("baselines", {}))
    moved += [((baseline_heading(labels, language), m), a, b) for m, a, b in baselines]
    rows = [
        [labels.get(n, n), metric_name(m), *movement(a, b, language, 4)] for (n, m), a, b in moved
    ]
    title = language.pick(tr="Değişen skorlar", en="Scores that moved")
    yield from titled(title, [SYSTEM, METRIC, *SIDES, CHANGE], rows)

    rows = [
        [metric_name(metric), order_text(a, labels), order_text(b, labels)]
        for metric, a, b in differing(_tiers(old), _tiers(new))
        if a and b and _among(a, b) != _among(b, a)
    ]
    title = language.pick(tr="Değişen sıralamalar", en="Rankings that changed")
    yield from titled(title, [METRIC, *SIDES], rows)
    yield from handout_changes(_as_shown(old, language), _as_shown(new, language), language)


def _notes(old: Results, new: Results, language: Language) -> Iterator[str]:
    if not is_same_kind(old, new):
        yield language.pick(
            tr="**Uyarı:** iki dosya aynı türden belgelere ait değil.",
            en="**Warning:** the two files come from different kinds of document.",
        )
    elif not has_same_gold(old, new):
        yield language.pick(
            tr="**Uyarı:** altın veri aynı değil; skorlar doğrudan karşılaştırılamaz.",
            en="**Warning:** the gold data is not the same, so the scores are not comparable.",
        )
    before, after = old.get("systems", {}), new.get("systems", {})
    yield from added_and_removed(
        before, after, language.pick(tr="sistemler", en="Systems"), language
    )


def _tiers(results: Results) -> dict[str, list[list[str]]]:
    """The order within a tier is only that of the command line."""
    return {m: [sorted(t) for t in tiers] for m, tiers in results.get("rankings", {}).items()}


def _among(tiers: list[list[str]], others: list[list[str]]) -> list[list[str]]:
    """A system that comes or goes moves no other past a rival."""
    shared = {name for tier in others for name in tier}
    return [kept for tier in tiers if (kept := [name for name in tier if name in shared])]


def _as_shown(results: Results, language: Language) -> Results:
    """With the redraws among the values, and the settings in plain words."""

    def setting(key: str, value: Any) -> Any:
        if isinstance(value, bool):
            return language.pick(tr=("hayır", "evet"), en=("no", "yes"))[value]
        if isinstance(value, list):
            return ", ".join(map(str, value)) or None
        if key == "baselines_from" and value == "train":
            return language.pick(tr="eğitim verisi", en="training data")
        return language.pick(tr="altın veri", en="gold") if value == "gold" else value

    draws = {f"draws.{k}": v for k, v in results.get("draws", {}).items() if k == "four_winners"}
    settings = {
        language.show(SETTING_NAMES.get(key, key)): setting(key, value)
        for key, value in results.get("settings", {}).items()
    }
    return results | {"values": results.get("values", {}) | draws, "settings": settings}


def _is_score(value: Any) -> bool:
    return value is None or (is_number(value) and 0 <= value <= 1)


def _is_system(value: Any) -> bool:
    return isinstance(value, dict) and all(
        isinstance(value[metric], dict) and _is_score(value[metric].get("score", ""))
        for metric in _metrics_of(value)
    )


def _metrics_of(system: dict[str, Any]) -> list[str]:
    """Return the keys of a system's metrics. Later releases may add other keys beside them."""
    return [
        key
        for key, entry in system.items()
        if key in METRICS or (isinstance(entry, dict) and "score" in entry)
    ]
