"""What changed in the scores of two `results.json` files."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from report.language.formats import Language
from report.language.numbers import is_number
from report.output.blocks import Block, unique_labels
from report.output.diff import (
    CHANGE,
    NOISE,
    SIDES,
    added_and_removed,
    differing,
    handout_changes,
    movement,
    titled,
)
from report.output.results import Results, dict_of, is_finite, list_of, read_results
from report.scoring.present.leaders import Succession, headline, names_text, successions
from report.scoring.present.terms import METRIC, SETTING_NAMES, SYSTEM, baseline_heading, order_text
from report.scoring.present.verdicts import (
    flipped_verdicts,
    is_comparison,
    is_difference,
    other_pairs_note,
)
from report.scoring.score.metrics import DEFAULT_METRIC, METRICS, metric_name
from report.support.errors import InputError
from report.support.text import markdown_literal


def read_scores(path: Path) -> Results:
    """Any kind of `results.json`, with its scores checked too."""
    shapes = {
        "data": is_finite,
        "draws": is_finite,
        "baselines": dict_of(_is_score),
        "systems": dict_of(_is_system),
        "metric": lambda name: isinstance(name, str),
        "comparisons": list_of(is_comparison),
        "rankings": dict_of(list_of(list_of(lambda name: isinstance(name, str)))),
    }
    results = read_results(path, shapes)
    if results.get("kind") == "benchmark" and not results.get("sets"):
        raise InputError(f'{path}: the file is damaged at "sets". Build it again.')
    return results


def system_scores(results: Results) -> dict[tuple[str, str], float | None]:
    systems = results.get("systems", {}).items()
    return {(n, m): system[m]["score"] for n, system in systems for m in _metrics_of(system)}


def is_same_kind(old: Results, new: Results) -> bool:
    return all((key in old) == (key in new) for key in ("systems", "handouts", "sets"))


def has_same_gold(old: Results, new: Results) -> bool:
    return bool(old.get("data", {}).get("fingerprint") == new.get("data", {}).get("fingerprint"))


def has_same_scoring(old: Results, new: Results) -> bool:
    """Return whether the settings agree that can change the score of an unchanged output."""
    before, after = old.get("settings", {}), new.get("settings", {})
    keys = "strict", "outside", "rename"
    return all((before.get(key) or None) == (after.get(key) or None) for key in keys)


def news(old: Results, new: Results, language: Language, lead: str | None = None) -> str:
    """Say in plain text what became of the leaders, if the two files can be compared."""
    found = _successions(old, new, lead)
    if not found or incomparability(old, new, language):
        return ""
    text = headline(found, list({**old["systems"], **new["systems"]}), language)
    if not has_same_scoring(old, new):
        text += language.pick(
            tr=" İki değerlendirmenin ayarları aynı değil; fark bundan da gelebilir.",
            en=" The two were scored with different settings, which may account for a change.",
        )
    return text


def incomparability(old: Results, new: Results, language: Language) -> str:
    """Return the end of a warning that the two files' scores cannot be compared, or nothing."""
    if not is_same_kind(old, new):
        return language.pick(
            tr="iki dosya aynı türden belgelere ait değil.",
            en="the two files come from different kinds of document.",
        )
    if not has_same_gold(old, new):
        return language.pick(
            tr="altın veri aynı değil; skorlar doğrudan karşılaştırılamaz.",
            en="the gold data is not the same, so the scores are not comparable.",
        )
    return ""


def score_changes(
    old: Results,
    new: Results,
    language: Language,
    lead: str | None = None,
    *,
    with_headline: bool = True,
) -> Iterator[Block]:
    """Yield all that changed. The metric `lead` comes first; otherwise the largest changes do.

    A report needs no headline, since its opening has it.
    """
    pick, found = language.pick, _successions(old, new, lead)
    if reason := incomparability(old, new, language):
        yield f"**{pick(tr='Uyarı', en='Warning')}:** {reason}"
        if "sets" in old or "sets" in new:
            return  # a mean over several sets is not to be set against one set's score
    elif with_headline and any(each.fallen or each.has_new_leaders for each in found):
        yield markdown_literal(news(old, new, language, lead))
    yield from _comings_and_goings(old, new, language)
    labels = unique_labels([*old.get("systems", {}), *new.get("systems", {})])
    if note := other_pairs_note(old, new, language):
        yield note
    yield from _leaders_table(found, labels, language)
    yield from titled(
        pick(tr="Değişen yargılar", en="Verdicts that flipped"),
        [METRIC, pick(tr="Sistem − rakibi", en="System − rival"), *SIDES],
        flipped_verdicts(old, new, labels, lead or new.get("metric", DEFAULT_METRIC), language),
    )

    before, after = system_scores(old), system_scores(new)
    moved = [row for row in differing(before, after) if row[0] in before and row[0] in after]
    moved.sort(key=lambda row: (row[0][1] != lead, -abs((row[2] or 0) - (row[1] or 0))))
    baselines = differing(old.get("baselines", {}), new.get("baselines", {}))
    moved += [((baseline_heading(labels, language), m), a, b) for m, a, b in baselines]
    rows = [
        [labels.get(n, n), metric_name(m), *movement(a, b, language, 4)] for (n, m), a, b in moved
    ]
    title = language.pick(tr="Değişen skorlar", en="Scores that moved")
    yield from titled(title, [SYSTEM, METRIC, *SIDES, CHANGE], rows)
    yield from _fallen_types(old, new, labels, language)

    rows = [
        [metric_name(metric), order_text(a, labels), order_text(b, labels)]
        for metric, a, b in differing(_tiers(old), _tiers(new))
        if a and b and _among(a, b) != _among(b, a)
    ]
    title = language.pick(tr="Değişen sıralamalar", en="Rankings that changed")
    yield from titled(title, [METRIC, *SIDES], rows)
    shown = _as_shown(old, language), _as_shown(new, language)
    yield from handout_changes(*shown, language.unscaled)


def _successions(old: Results, new: Results, lead: str | None) -> list[Succession]:
    lead = lead or new.get("metric", DEFAULT_METRIC)
    return successions(old, new, system_scores(old), system_scores(new), lead)


def _comings_and_goings(old: Results, new: Results, language: Language) -> Iterator[str]:
    before, after = old.get("systems", {}), new.get("systems", {})
    yield from added_and_removed(
        before, after, language.pick(tr="sistemler", en="Systems"), language
    )
    if new.get("kind") == "score" and before.keys() - after and after.keys() - before:
        yield language.pick(
            tr="Sistemler adlarıyla eşlenir; bir sistemin adı da dosyasından gelir. Yalnızca "
            "dosyanın adı değiştiyse onu sistemin eski adıyla, `NAME=PATH` biçiminde verin; "
            "skorları o zaman karşılaştırılır.",
            en="Systems are paired by name, and a system is named after its file. If a file only "
            "has a new name, give it as `NAME=PATH` with the system’s earlier name, and its "
            "scores will be compared.",
        )


def _leaders_table(
    found: Sequence[Succession], labels: Mapping[str, str], language: Language
) -> list[Block]:
    rows = [
        [
            metric_name(each.metric),
            *(
                f"{names_text(side.names, labels, language)} ({language.score(side.score)})"
                for side in (each.before, each.after)
            ),
            movement(each.before.score, each.after.score, language, 4)[-1]
            if each.has_new_best
            else language.signed(0.0),
        ]
        for each in found
        if len(labels) > 1 and (each.has_new_leaders or each.has_new_best)
    ]
    title = language.pick(tr="Birinciler ve en iyi skorlar", en="Leaders and best scores")
    return titled(title, [METRIC, *SIDES, CHANGE], rows)


def _fallen_types(
    old: Results, new: Results, labels: Mapping[str, str], language: Language
) -> list[Block]:
    before, after = _type_scores(old), _type_scores(new)
    fallen = [key for key in before if key in after and after[key] < before[key] - NOISE]
    fallen.sort(key=lambda key: after[key] - before[key])
    types = unique_labels(name for _, name in fallen)
    rows = [
        [labels[key[0]], types[key[1]], *movement(before[key], after[key], language, 4)]
        for key in fallen
    ]
    title = language.pick(tr="F1 skoru düşen türler", en="Types whose F1 fell")
    return titled(title, [SYSTEM, language.pick(tr="Tür", en="Type"), *SIDES, CHANGE], rows)


def _type_scores(results: Results) -> dict[tuple[str, str], float]:
    """Return the F1 by system and type."""
    return {
        (name, type_name): own["f1"]
        for name, system in results.get("systems", {}).items()
        for type_name, own in system.get("entity", {}).get("types", {}).items()
        if own.get("f1") is not None
    }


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
        if key == "baselines_from" and value == "gold":
            return language.pick(tr="altın veri", en="gold")
        return value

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
        _is_entry(value[metric]) for metric in _metrics_of(value)
    )


def _is_entry(value: Any) -> bool:
    """Return whether this is what a system has under a metric."""
    if not isinstance(value, dict) or not _is_score(value.get("score", "")):
        return False
    margin = value.get("over_baseline")
    has_types = dict_of(lambda own: isinstance(own, dict) and _is_score(own.get("f1")))
    return (margin is None or is_difference(margin)) and has_types(value.get("types", {}))


def _metrics_of(system: dict[str, Any]) -> list[str]:
    """Return the keys of a system's metrics. Later releases may add other keys beside them."""
    return [
        key
        for key, entry in system.items()
        if key in METRICS or (isinstance(entry, dict) and "score" in entry)
    ]
