"""A scoreboard's record in a screenful, for `summary.md` and the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from report.handout.model import Cell, Table
from report.language.formats import Language
from report.output.blocks import Block, blocks_markdown, literal_list, unique_labels
from report.output.results import Results
from report.scoring.present.changes import news
from report.scoring.present.selection import metric_groups, shown_systems
from report.scoring.present.terms import (
    EVALUATION_REPORT,
    IN_PERCENT,
    SYSTEM,
    baseline_heading,
    item_noun,
    order_text,
    with_deviation,
)
from report.scoring.present.verdicts import compared_system
from report.scoring.read.notices import Notice
from report.scoring.score.metrics import (
    DEFAULT_METRIC,
    METRICS,
    PROCEDURES,
    lead_first,
    metric_name,
)
from report.support.text import markdown_literal, shortened

_MOST_WARNINGS = 5


def report_title(results: Results) -> Any:
    return results.get("title") or EVALUATION_REPORT


def score_table(results: Results, language: Language) -> Table:
    """Return all the systems by the leading metric, and the baselines below them."""
    return _table(results, _ranked(results), list(results["baselines"]), language)


def _ranked(results: Results) -> list[str]:
    tiers = results["rankings"][results.get("metric", DEFAULT_METRIC)]
    return [name for tier in tiers for name in tier]


def _table(
    results: Results, systems: Sequence[str], metrics: Sequence[str], language: Language
) -> Table:
    def score(value: float | None, sd: float | None = None) -> str | None:
        return None if value is None else with_deviation(value, sd, language)

    def cell(name: str, metric: str) -> Cell:
        leads = any(name in tier for tier in results["rankings"][metric][:1])
        found = results["systems"][name][metric]
        return Cell(score(found["score"], found.get("sd")), best=len(names) > 1 and leads)

    names = unique_labels(results["systems"])
    rows: list[list[object]] = [[names[n], *(cell(n, m) for m in metrics)] for n in systems]
    floors = (score(results["baselines"][metric]) for metric in metrics)
    rows.append([baseline_heading(names, language), *floors])
    return Table([SYSTEM, *map(metric_name, metrics)], rows)


def score_summary(
    results: Results, language: Language, old: Results | None = None
) -> Iterator[Block]:
    yield _sizes(results, language)
    if language.in_percent:
        yield language.show(IN_PERCENT)
    if old and (text := news(old, results, language)):
        lead = language.pick(tr="Önceki sonuçlara göre", en="Since the earlier results")
        yield f"**{lead}:** {markdown_literal(text)}"
    ranked = _ranked(results)
    winners = [tiers[0] for tiers in results["rankings"].values() if tiers]
    shown = shown_systems(ranked, winners, compared_system(results))
    for metrics in metric_groups(results["baselines"]):
        # As Markdown, it is not cut again, which would lose the winners and the baselines.
        yield blocks_markdown([_table(results, shown, metrics, language)], language, len(shown) + 1)
    if left_out := len(ranked) - len(shown):
        count = language.count(left_out)
        yield language.pick(
            tr=f"Kalan {count} sistem için: `results.json`.",
            en=f"Systems that are only in `results.json`: {count}.",
        )
    yield "\n".join(
        f"- **{markdown_literal(metric_name(key)[language.code].strip())}:** "
        + metric_verdict(results, key, language)
        for key in lead_first(results["baselines"], results.get("metric"))
    )
    if plan := planned_pairs(results, language):
        yield plan
    if few := with_two_runs(results):
        names = literal_list([unique_labels(results["systems"])[name] for name in few])
        yield language.pick(
            tr=f"Şu sistemlerde koşular arasındaki yayılımı ölçmek için iki koşu çok az: {names}.",
            en=f"For {names}, two runs are too few to measure the spread between runs.",
        )
    for notice in warnings(results)[:_MOST_WARNINGS]:
        text = f"{notice.source}: {notice.worded(language.code, language.count)}"
        yield f"**{language.pick(tr='Uyarı', en='Warning')}:** {markdown_literal(text)}"
    if "signature" in results:
        lead = language.pick(tr="İmza", en="Signature")
        yield f"{lead}: {markdown_literal(results['signature'])}"


def _sizes(results: Results, language: Language) -> str:
    data = results["data"]
    if "inputs" in results:
        in_columns = bool(results["inputs"][0]["dialect"])
        item = item_noun(in_columns=in_columns, in_articles="articles" in data)
        items = language.pick(tr=item["tr"], en=f"{item['en']}s").capitalize()
    else:
        items = language.pick(tr="Ayrılmış not", en="Held-out notes")
    names = {
        "articles": language.pick(tr="Yeniden örneklenen makale", en="Articles resampled"),
        "documents": items,
        "tokens": language.pick(tr="Belirteç", en="Tokens"),
        "spans": language.pick(tr="Altın aralık", en="Gold spans"),
    }
    return " · ".join(
        f"{name}: {language.count(data[key])}" for key, name in names.items() if key in data
    )


def with_two_runs(results: Results) -> list[str]:
    """Return the systems whose spread rests on two runs, which makes their intervals very wide."""
    return [
        name
        for name, system in results["systems"].items()
        if any(system[m].get("sd") and len(system[m]["runs"]) == 2 for m in results["baselines"])
    ]


def notices(results: Results) -> Iterator[Notice]:
    inputs = results.get("inputs", ())
    runs = Counter(source["system"] for source in inputs)
    met: Counter[str] = Counter()
    for source in inputs:
        name = source["system"] or source["file"]
        if source["system"] and runs[name] > 1:
            met[name] += 1
            name = f"{name} #{met[name]}"
        yield from (Notice(notice["kind"], name, notice) for notice in source["notices"])


def warnings(results: Results) -> list[Notice]:
    return [notice for notice in notices(results) if notice.is_warning]


def planned_pairs(results: Results, language: Language) -> str:
    """Say in Markdown which pairs were tested and counted, if `--compare` chose them."""
    compare = compared_system(results)
    if compare is None or not any(pair["interval"] for pair in results["comparisons"]):
        return ""
    name = markdown_literal(unique_labels(results["systems"])[compare])
    count = language.count(len(results["systems"]) - 1)
    return language.pick(
        tr=f"Yalnızca {name} sistemini içeren çiftler test edildi; Holm düzeltmesi her ölçütte "
        f"{count} çift sayar.",
        en=f"Only pairs with {name} were tested, so Holm’s adjustment counts {count} on each "
        "metric.",
    )


def _rivals(results: Results, metric: str, language: Language) -> dict[str, set[str]]:
    """Return the systems by what the tests say of them, which is in Markdown."""
    judged = [p for p in results["comparisons"] if p["metric"] == metric and p["interval"]]
    clear = [pair["systems"] for pair in judged if pair["clear"]]
    close = [pair["systems"] for pair in judged if not pair["clear"]]
    compare = compared_system(results)
    if compare is None:
        winners = results["rankings"][metric][0]
        lead = language.pick(tr="Birinciyle farkı şans payı içinde", en="Within chance of the best")
        return {lead: {lower for higher, lower in close if higher in winners} - {*winners}}
    name = markdown_literal(unique_labels(results["systems"])[compare])
    ahead, within, behind = language.pick(
        tr=(
            f"Belirgin biçimde {name} sisteminin önünde",
            f"{name} sistemiyle farkı şans payı içinde",
            f"Belirgin biçimde {name} sisteminin gerisinde",
        ),
        en=(f"Clearly ahead of {name}", f"Within chance of {name}", f"Clearly behind {name}"),
    )
    return {
        ahead: {higher for higher, lower in clear if lower == compare},
        within: {system for pair in close for system in pair} - {compare},
        behind: {lower for higher, lower in clear if higher == compare},
    }


def metric_verdict(results: Results, metric: str, language: Language) -> str:
    """Say in Markdown how the systems rank on a metric, and what the tests make of that."""
    tiers = results["rankings"][metric]
    if not tiers:
        return language.pick(tr="bu veride tanımsız.", en="undefined on this data.")
    names, labels = [name for tier in tiers for name in tier], unique_labels(results["systems"])
    order = shortened(order_text(tiers, labels), 200)
    parts = [markdown_literal(order).replace(" \\> ", " > ") + "."]
    for lead, rivals in _rivals(results, metric, language).items():
        if rivals:
            parts.append(f"{lead}: {literal_list([labels[n] for n in names if n in rivals])}.")
    own = results.get("own_metrics", {}).get(metric)
    if own or "inputs" in results:  # the lesson's own baselines are its subject
        procedure = PROCEDURES[own["baseline"]] if own else METRICS[metric].procedure
        lead = language.pick(tr="Taban yordamı", en="Baseline procedure")
        parts.append(f"{lead}: “{language.show(procedure)}”.")
    weak = [n for n in names if results["systems"][n][metric]["over_baseline"]["difference"] <= 0]
    if results["baselines"][metric] == 1:
        parts.append(
            language.pick(tr="Tabanın üstünde yer yok.", en="There is no room above the baseline.")
        )
    elif weak:
        lead = language.pick(tr="Tabanı geçemeyen", en="Not above the baseline")
        parts.append(f"{lead}: {literal_list([labels[name] for name in weak])}.")
    return " ".join(parts)
