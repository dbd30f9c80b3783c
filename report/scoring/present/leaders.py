"""What became of each metric's leaders between two `results.json` files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from report.language.formats import Language
from report.language.suffixes import with_suffix
from report.output.blocks import unique_labels
from report.output.diff import NOISE, movement
from report.output.results import Results
from report.scoring.score.metrics import METRICS, lead_first, metric_name

_MOST_NAMED = 6

Scores = Mapping[tuple[str, str], float | None]  # by system and metric


@dataclass(frozen=True)
class Leaders:
    """The systems that share one metric's first place."""

    names: list[str]
    score: float


@dataclass(frozen=True)
class Succession:
    metric: str
    before: Leaders
    after: Leaders
    now: dict[str, float]  # the scores of the earlier leaders that are still there

    @property
    def fallen(self) -> list[str]:
        """Return the earlier leaders that fell, from the one that fell furthest."""
        names = [name for name, score in self.now.items() if score < self.before.score - NOISE]
        return sorted(names, key=self.now.__getitem__)

    @property
    def has_new_leaders(self) -> bool:
        return set(self.before.names) != set(self.after.names)

    @property
    def has_new_best(self) -> bool:
        return abs(self.after.score - self.before.score) > NOISE


def successions(
    old: Results, new: Results, before: Scores, after: Scores, lead: str | None
) -> list[Succession]:
    """Return one for each metric that has a leader in both files, with `lead` first."""
    found = []
    for metric in lead_first(new.get("rankings", {}), lead):
        earlier, later = _leaders(old, before, metric), _leaders(new, after, metric)
        if earlier and later:
            scores = {name: after.get((name, metric)) for name in earlier.names}
            now = {name: score for name, score in scores.items() if score is not None}
            found.append(Succession(metric, earlier, later, now))
    return found


def _leaders(results: Results, scores: Scores, metric: str) -> Leaders | None:
    first = [name for tier in results.get("rankings", {}).get(metric, [])[:1] for name in tier]
    own = {name: score for name in first if (score := scores.get((name, metric))) is not None}
    return Leaders(list(own), max(own.values())) if own else None


def headline(found: Sequence[Succession], systems: Sequence[str], language: Language) -> str:
    """Say in plain text what became of the first metric's leader, and where else one fell."""
    wording, (first, *others) = _Wording(systems, language), found
    sentences = [wording.fate(first), wording.successor(first)]
    for lead, parts in wording.elsewhere(others):
        if parts:
            sentences.append(f"{lead}: {'; '.join(parts)}.")
    return " ".join(filter(None, sentences))


def names_text(names: Sequence[str], labels: Mapping[str, str], language: Language) -> str:
    shown = [labels[name] for name in names[:_MOST_NAMED]]
    if more := len(names) - len(shown):
        count = language.count(more)
        shown.append(language.pick(tr=f"{count} sistem daha", en=f"{count} more"))
    return language.listed(shown)


class _Wording:
    def __init__(self, systems: Sequence[str], language: Language) -> None:
        self.labels, self.language, self.pick = unique_labels(systems), language, language.pick

    def fate(self, found: Succession) -> str:
        """Say what became of the earlier leader. Of several, it is the one that fared worst."""
        title, before = self._title(found.metric), found.before
        if not found.now:
            names, score = self._names(before.names), self.language.score(before.score)
            verb = "is" if len(before.names) == 1 else "are"
            return self.pick(
                tr=f"{title} ölçütünde önceden {score} ile birinci olan {names} "
                "yeni sonuçlarda yok.",
                en=f"On {title}, {names} led with {score}, and {verb} not among the new results.",
            )
        name = min(found.now, key=found.now.__getitem__)
        label = self.labels[name]
        if len(self.labels) == 1:
            who = label
        elif len(before.names) == 1:
            who = self.pick(tr=f"önceden birinci olan {label}", en=f"the earlier leader, {label},")
        else:
            who = self.pick(
                tr=f"önceki birincilerden {label}", en=f"one of the earlier leaders, {label},"
            )
        change = self._change(before.score, found.now[name])
        return self.pick(
            tr=f"{title} ölçütünde {who} sisteminin skoru {change}.",
            en=f"On {title}, {who} {change}.",
        )

    def successor(self, found: Succession) -> str:
        """Say who leads now, and how that compares if the earlier leaders are gone."""
        if len(self.labels) == 1:
            return ""
        if not found.has_new_leaders and len(found.after.names) == 1:
            return self.pick(tr="Sistem yine birinci.", en="It still leads.")
        names, score = self._names(found.after.names), self.language.score(found.after.score)
        if len(found.after.names) == 1:
            text = self.pick(
                tr=f"Şimdi {names} {score} ile birinci.", en=f"Now {names} leads with {score}."
            )
        else:
            text = self.pick(
                tr=f"Şimdi {names} {score} ile birinciliği paylaşıyor.",
                en=f"Now {names} tie for first with {score}.",
            )
        if not found.now and found.has_new_best:
            change = self._change(found.before.score, found.after.score)
            text += self.pick(tr=f" En iyi skor {change}.", en=f" The best score {change}.")
        return text

    def elsewhere(self, others: Sequence[Succession]) -> Iterator[tuple[str, list[str]]]:
        """Yield the other metrics on which a leader fell, and then those with another leader."""
        falls = []
        for found in (found for found in others if found.fallen):
            name = found.fallen[0]
            *_, change = movement(found.before.score, found.now[name], self.language, 4)
            who = f"{self.labels[name]}, " if len(self.labels) > 1 else ""
            falls.append(f"{self._title(found.metric)} ({who}{change})")
        if len(self.labels) == 1:
            yield self.pick(tr="Öbür ölçütlerdeki düşüşler", en="Falls on other metrics"), falls
            return
        lead = self.pick(
            tr="Önceki birincisinin skoru düşen öbür ölçütler",
            en="Other metrics whose earlier leader fell",
        )
        yield lead, falls
        lead = self.pick(
            tr="Birincisi değişen öbür ölçütler", en="Other metrics whose first place changed"
        )
        changed = (found for found in others if found.has_new_leaders)
        yield lead, [f"{self._title(f.metric)} ({self._names(f.after.names)})" for f in changed]

    def _change(self, old: float, new: float) -> str:
        if abs(new - old) <= NOISE:
            score = self.language.score(new)
            return self.pick(tr=f"değişmedi ({score})", en=f"stays at {score}")
        start, end, change = movement(old, new, self.language, 4)
        size = change[1:]  # without its sign
        if self.language.code == "tr":
            way = f"{with_suffix(start, 'ablative')} {with_suffix(end, 'dative')}"
            return f"{size} azalarak {way} düştü" if new < old else f"{size} artarak {way} çıktı"
        return f"{'fell' if new < old else 'rose'} by {size}, from {start} to {end}"

    def _names(self, names: Sequence[str]) -> str:
        return names_text(names, self.labels, self.language)

    def _title(self, metric: str) -> str:
        if metric not in METRICS or self.language.code == "tr":
            return self.language.show(metric_name(metric))
        return METRICS[metric].english_noun
