"""What changed between two benchmarks: in each set, and in the means if the sets are the same."""

from collections.abc import Iterator

from report.language.formats import Language
from report.output.blocks import Block, unique_labels
from report.output.diff import NOISE, added_and_removed, movement
from report.output.results import Results
from report.scoring.present.changes import (
    has_same_gold,
    has_same_scoring,
    incomparability,
    is_same_kind,
    news,
    score_changes,
    system_scores,
)
from report.scoring.score.metrics import DEFAULT_METRIC, metric_name
from report.support.text import markdown_literal

_MOST_NAMED = 6


def benchmark_changes(
    old: Results,
    new: Results,
    language: Language,
    lead: str | None = None,
    *,
    with_headline: bool = True,
) -> Iterator[Block]:
    """Yield all that changed, as `score_changes` does for one set."""
    if not is_same_kind(old, new):
        yield from score_changes(old, new, language)
        return
    pick, before, after = language.pick, old["sets"], new["sets"]
    if reason := why_means_differ(old, new, language):
        yield f"**{pick(tr='Uyarı', en='Warning')}:** {markdown_literal(reason)}"
    if with_headline and (losses := _losses(old, new, lead, language)):
        yield markdown_literal(losses)
    things = pick(tr="sınama kümeleri", en="Test sets")
    yield from added_and_removed(before, after, things, language)

    if not reason and (
        blocks := list(score_changes(old, new, language, lead, with_headline=False))
    ):
        yield from (f"### {pick(tr='Kümelerin ortalaması', en='The mean over the sets')}", *blocks)
    labels = unique_labels(after)
    for name in filter(before.__contains__, after):
        if blocks := list(score_changes(before[name], after[name], language, lead)):
            label = markdown_literal(labels[name])
            yield from (f"### {pick(tr='Sınama kümesi', en='Test set')}: {label}", *blocks)


def benchmark_news(old: Results, new: Results, language: Language) -> str:
    """Say in plain text what fell or is gone in any set, and what became of the best mean."""
    warning = language.pick(tr="Uyarı", en="Warning")
    if not is_same_kind(old, new):
        return f"{warning}: {incomparability(old, new, language)}"
    sentences = [_losses(old, new, None, language)]
    if reason := why_means_differ(old, new, language):
        sentences.append(f"{warning}: {reason}")
    # A leader that only left one set has lost its mean, and would be called gone altogether.
    elif old.get("missing") == new["missing"] and (text := news(old, new, language)):
        sentences.append(language.pick(tr=f"Ortalamalar: {text}", en=f"The means: {text}"))
    return " ".join(filter(None, sentences))


def why_means_differ(old: Results, new: Results, language: Language) -> str:
    """Return the end of a warning that the two files' means are of different data, or nothing."""
    before, after = old["sets"], new["sets"]
    shared = [name for name in after if name in before]
    changed = [name for name in shared if not has_same_gold(before[name], after[name])]
    gone = [name for name in before if name not in after]
    added = [name for name in after if name not in before]
    causes = [
        f"{lead}: {_first_few(list(unique_labels(names).values()), ', ', language)}"
        for lead, names in (
            (language.pick(tr="altın verisi değişen", en="gold changed"), changed),
            (language.pick(tr="çıkarılan", en="removed"), gone),
            (language.pick(tr="eklenen", en="added"), added),
        )
        if names
    ]
    if not causes:
        return ""
    return language.pick(
        tr=f"sınama kümeleri aynı değil ({'; '.join(causes)}); ortalamalar karşılaştırılmadı.",
        en=f"the test sets are not the same ({'; '.join(causes)}), so the means are not compared.",
    )


def _losses(old: Results, new: Results, lead: str | None, language: Language) -> str:
    """Say in which sets a leading score fell, a system is gone, or the settings changed."""
    before, after = old["sets"], new["sets"]
    sets = unique_labels(after)
    names = unique_labels(name for part in before.values() for name in part.get("systems", {}))
    falls, gone, rescored = [], [], []
    for name in filter(before.__contains__, after):
        earlier, later = system_scores(before[name]), system_scores(after[name])
        staying = {system for system, _ in later}
        leaving = dict.fromkeys(system for system, _ in earlier if system not in staying)
        gone += [f"{names[system]} ({sets[name]})" for system in leaving]
        if not has_same_gold(before[name], after[name]):
            continue
        if not has_same_scoring(before[name], after[name]):
            rescored.append(sets[name])
        metric = lead or after[name].get("metric", DEFAULT_METRIC)
        for system in names:
            was, now = earlier.get((system, metric)), later.get((system, metric))
            if was is not None and now is not None and now < was - NOISE:
                *_, change = movement(was, now, language, 4)
                where = f"{sets[name]}, {language.show(metric_name(metric))}"
                falls.append((now - was, f"{names[system]} ({where}) {change}"))
    sentences = [
        f"{lead_in}: {_first_few(parts, '; ', language)}."
        for lead_in, parts in (
            (
                language.pick(tr="Bir kümede skoru düşen", en="Fell in a set"),
                [text for _, text in sorted(falls)],
            ),
            (language.pick(tr="Bir kümede artık bulunmayan", en="Gone from a set"), gone),
            (
                language.pick(
                    tr="Öncekinden farklı ayarlarla puanlanan",
                    en="Scored with other settings than before",
                ),
                rescored,
            ),
        )
        if parts
    ]
    return " ".join(sentences)


def _first_few(parts: list[str], separator: str, language: Language) -> str:
    text = separator.join(parts[:_MOST_NAMED])
    if len(parts) <= _MOST_NAMED:
        return text
    more = language.count(len(parts) - _MOST_NAMED)
    return text + language.pick(tr=f" ve {more} tane daha", en=f" and {more} more")
