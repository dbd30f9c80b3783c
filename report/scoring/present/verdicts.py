"""The verdicts that flipped between two `results.json` files: on gaps, and on baselines."""

from collections.abc import Iterator, Mapping
from typing import Any

from report.language.formats import Language
from report.output.results import Results
from report.scoring.present.terms import baseline_heading
from report.scoring.score.metrics import LEVEL, lead_first, metric_name

_WITHIN_CHANCE = {"tr": "şans payı içinde", "en": "within chance"}
_CLEARLY_AHEAD = {"tr": "belirgin biçimde önde", "en": "clearly ahead"}
_CLEARLY_BEHIND = {"tr": "belirgin biçimde geride", "en": "clearly behind"}
_NOT_ABOVE = {"tr": "geçemiyor", "en": "does not beat it"}

# A metric, a system, and its rival or else None for the baseline.
_Contest = tuple[str, str, str | None]
_Verdicts = dict[_Contest, Mapping[str, str]]


def flipped_verdicts(
    old: Results, new: Results, labels: Mapping[str, str], lead: str | None, language: Language
) -> list[list[Any]]:
    """Return a row for each: the metric, the system with its rival, and the two verdicts."""
    before, after = _verdicts(old), _verdicts(new)
    flipped = []
    for contest, verdict in before.items():
        metric, system, rival = contest
        turned = after.get((metric, rival, system)) if rival is not None else None
        later = _from_the_other_side(turned) if turned else after.get(contest)
        if later and later != verdict:
            other = (
                baseline_heading(labels, language) if rival is None else labels.get(rival, rival)
            )
            row = [metric_name(metric), f"{labels.get(system, system)} − {other}", verdict, later]
            flipped.append((metric, row))
    order = lead_first(dict.fromkeys(metric for metric, _ in flipped), lead)
    return [row for _, row in sorted(flipped, key=lambda found: order.index(found[0]))]


def compared_system(results: Results) -> str | None:
    """Return the system that `--compare` named, or None if every pair was compared."""
    name = results.get("settings", {}).get("compare")
    return name if isinstance(name, str) else None


def other_pairs_note(old: Results, new: Results, language: Language) -> str:
    """Say that `--compare` made the two files test different pairs, if it did."""
    before, after = (
        {frozenset(gap["systems"]) for gap in results.get("comparisons", ())}
        for results in (old, new)
    )
    if compared_system(old) == compared_system(new) or before == after or not before or not after:
        return ""
    return language.pick(
        tr="İki dosyada aynı sistem çiftleri test edilmemiş (`--compare`). Yargılar yalnızca "
        "ikisinde de test edilen çiftlerde karşılaştırıldı. Holm düzeltmesi farklı çiftleri "
        "saydığı için bir yargı, skorlar aynı kalsa da değişebilir.",
        en="The two files did not test the same pairs of systems (`--compare`). Verdicts are "
        "compared only for pairs that both tested. Holm’s adjustment counts other pairs in each, "
        "so a verdict may flip although no score moved.",
    )


def is_comparison(value: Any) -> bool:
    return (
        is_difference(value)
        and isinstance(value.get("metric"), str)
        and isinstance(value.get("p_holm"), int | float | None)
        and isinstance(pair := value.get("systems"), list)
        and [type(name) for name in pair] == [str, str]
    )


def is_difference(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and type(value.get("difference")) in (int, float)
        and isinstance(value.get("clear"), bool | None)
    )


def _verdicts(results: Results) -> _Verdicts:
    return dict([*_on_gaps(results), *_on_baselines(results)])


def _on_gaps(results: Results) -> Iterator[tuple[_Contest, Mapping[str, str]]]:
    for gap in results.get("comparisons", ()):
        if results.get("kind") == "score":
            # Not every report's `clear` is its page's verdict, which the test decides.
            is_clear = None if gap.get("p_holm") is None else gap["p_holm"] < LEVEL
        else:
            is_clear = None if gap.get("interval") is None else gap.get("clear")
        if is_clear is not None:
            higher, lower = gap["systems"]
            yield (gap["metric"], higher, lower), _CLEARLY_AHEAD if is_clear else _WITHIN_CHANCE


def _on_baselines(results: Results) -> Iterator[tuple[_Contest, Mapping[str, str]]]:
    for name, system in results.get("systems", {}).items():
        for metric in results.get("baselines", {}):
            entry = system.get(metric)
            margin = entry.get("over_baseline") if isinstance(entry, dict) else None
            if not isinstance(margin, dict) or not is_difference(margin):
                continue
            if margin["difference"] <= 0:
                yield (metric, name, None), _NOT_ABOVE
            elif margin.get("interval") is None:
                yield (metric, name, None), {"tr": "geçiyor", "en": "beats it"}
            else:
                yield (
                    (metric, name, None),
                    _CLEARLY_AHEAD if margin.get("clear") else _WITHIN_CHANCE,
                )


def _from_the_other_side(verdict: Mapping[str, str]) -> Mapping[str, str]:
    return _CLEARLY_BEHIND if verdict == _CLEARLY_AHEAD else verdict
