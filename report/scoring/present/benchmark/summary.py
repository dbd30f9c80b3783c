"""A benchmark in a screenful, for `summary.md` and the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from report.handout.model import Cell, Table
from report.language.formats import Language
from report.language.numbers import Printed
from report.output.blocks import Block, blocks_markdown, literal_list, unique_labels
from report.output.results import Results
from report.scoring.present.benchmark.changes import benchmark_news
from report.scoring.present.benchmark.tables import (
    across_sets,
    fitted,
    leading_metrics,
    metric_title,
    ranked_systems,
    systems_to_show,
)
from report.scoring.present.summary import metric_verdict, planned_pairs, warnings
from report.scoring.present.terms import IN_PERCENT
from report.scoring.read.notices import Notice
from report.support.text import markdown_literal

_MOST_WARNINGS = 5


def terminal_tables(results: Results, language: Language) -> Iterator[Table]:
    """Yield the tables across the sets, with every system. Each has its metric in its corner."""
    for metric in leading_metrics(results):
        across = across_sets(results, metric, ranked_systems(results, metric), language)
        for table in map(_on_single_lines, fitted(across)):
            yield Table([metric_title(metric), *table.header[1:]], table.rows)


def set_warnings(results: Results) -> Iterator[tuple[str, Notice]]:
    """Yield each warning about the input, after the name of its set."""
    for name, part in results["sets"].items():
        yield from ((name, notice) for notice in warnings(part))


def benchmark_summary(
    results: Results, language: Language, old: Results | None = None
) -> Iterator[Block]:
    pick, sets = language.pick, unique_labels(results["sets"])
    yield pick(
        tr="Ortalamada her sınama kümesinin ağırlığı aynıdır. Ortalamalar arasındaki farklar "
        "test edilmedi.",
        en="Each test set has the same weight in the mean. Gaps between means were not tested.",
    )
    if language.in_percent:
        yield language.show(IN_PERCENT)
    if old and (text := benchmark_news(old, results, language)):
        lead = pick(tr="Önceki sonuçlara göre", en="Since the earlier results")
        yield f"**{lead}:** {markdown_literal(text)}"
    for metric in leading_metrics(results):
        yield from _scores(results, metric, language)
    yield "\n".join(_verdict(sets[name], own, language) for name, own in results["sets"].items())
    if results["missing"]:
        names = unique_labels(results["systems"])
        lead = pick(
            tr="Her kümede bulunmadığı için ortalaması olmayan",
            en="Missing from a set, and so without a mean",
        )
        yield f"{lead}: {literal_list([names[name] for name in results['missing']])}."
    found = list(set_warnings(results))
    for name, notice in found[:_MOST_WARNINGS]:
        text = f"{sets[name]}, {notice.source}: {notice.worded(language.code, language.count)}"
        yield f"**{pick(tr='Uyarı', en='Warning')}:** {markdown_literal(text)}"
    if found[_MOST_WARNINGS:]:
        more = language.count(len(found) - _MOST_WARNINGS)
        yield pick(
            tr=f"Kalan {more} uyarı için: `results.json`.",
            en=f"Warnings that are only in `results.json`: {more}.",
        )
    lead = pick(tr="İmza", en="Signature")
    yield "\n".join(
        f"- {lead} ({markdown_literal(sets[name])}): {markdown_literal(part['signature'])}"
        for name, part in results["sets"].items()
    )


def _scores(results: Results, metric: str, language: Language) -> Iterator[str]:
    yield f"**{language.show(metric_title(metric))}**"
    shown = systems_to_show(results, metric)
    for table in fitted(across_sets(results, metric, shown, language)):
        # As Markdown, it is not cut again, which would lose the baseline or the mean.
        yield blocks_markdown([_on_single_lines(table)], language, len(table.rows))
    if left_out := len(results["systems"]) - len(shown):
        count = language.count(left_out)
        yield language.pick(
            tr=f"Kalan {count} sistem için: `results.json`.",
            en=f"Systems that are only in `results.json`: {count}.",
        )


def _verdict(label: str, own: Results, language: Language) -> str:
    """Return a list's item that gives one set's verdict on its leading metric."""
    metric = language.show(metric_title(own["metric"]))
    text = f"{metric_verdict(own, own['metric'], language)} {planned_pairs(own, language)}"
    return f"- **{markdown_literal(label.strip())}** ({metric}): {text.strip()}"


def _on_single_lines(table: Table) -> Table:
    """Return a table whose notes stand beside their values, and not below them."""

    def joined(cell: object) -> object:
        if isinstance(cell, Cell) and cell.note is not None:
            return replace(cell, value=Printed(f"{cell.value}\xa0{cell.note}"), note=None)
        return cell

    return Table(table.header, [list(map(joined, row)) for row in table.rows])
