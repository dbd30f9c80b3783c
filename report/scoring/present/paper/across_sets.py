"""`tables/main.tex` of a benchmark: one metric on every set, and its mean."""

from collections.abc import Mapping
from dataclasses import replace

from report.handout.model import Cell, Table, ToneCell
from report.language.formats import Language
from report.language.numbers import Printed
from report.output.results import Results
from report.render.tex.tables import Float
from report.scoring.present import captions
from report.scoring.present.benchmark import tables
from report.scoring.present.paper.main_table import (
    best_in_bold,
    mark,
    marks_explained,
    others_untested,
)
from report.scoring.present.paper.scored_set import ScoredSet
from report.scoring.present.terms import SYSTEM, unlike
from report.scoring.score.metrics import LEVEL

# More sets than this run down the page, unless the systems are more still.
_MOST_SIDE_BY_SIDE = 8
# In a table with more columns of scores, a deviation stands below its mean.
_MOST_WITH_DEVIATION_BESIDE = 4


def tables_across_sets(
    results: Results, sets: Mapping[str, ScoredSet], language: Language
) -> dict[str, Float]:
    """Return `main` for the leading metric, and `main-2` and so on for those that lead a set."""
    return {
        "main" if number == 1 else f"main-{number}": Float(
            _table(results, sets, metric, language), _caption(results, sets, metric, language)
        )
        for number, metric in enumerate(tables.leading_metrics(results), 1)
    }


def _table(
    results: Results, sets: Mapping[str, ScoredSet], metric: str, language: Language
) -> Table:
    systems = tables.ranked_systems(results, metric)
    is_turned = len(sets) > max(_MOST_SIDE_BY_SIDE, len(systems))
    columns = len(systems) if is_turned else len(sets) + 1

    def cell(scored: ScoredSet, system: str) -> Cell:
        plain = tables.score_cell(scored.results, system, metric, language)
        if not isinstance(plain.value, Printed):
            return plain
        marked = ToneCell(
            plain.value, mark(scored.board, metric, system), best=plain.best, note=plain.note
        )
        if plain.note and columns <= _MOST_WITH_DEVIATION_BESIDE:
            return replace(marked, value=Printed(f"{plain.value}\xa0{plain.note}"), note=None)
        return marked

    mean = ToneCell(unlike(sets, language, tables.MEAN, tables.MEAN_OF_SETS), "total")
    rows = [
        [
            name,
            *(cell(scored, name) for scored in sets.values()),
            tables.score_cell(results, name, metric, language),
        ]
        for name in systems
    ]
    if is_turned:
        header, *turned = zip([tables.TEST_SET, *sets, mean], *rows, strict=True)
        return Table(header, turned)
    return Table([SYSTEM, *sets, mean], rows)


def _caption(
    results: Results, sets: Mapping[str, ScoredSet], metric: str, language: Language
) -> str:
    pick, title = language.pick, language.show(tables.metric_title(metric))
    if language.in_percent:
        title += " (%)"
    caption = pick(
        tr=f"{title}: sınama kümelerindeki değerler ve bunların ağırlıksız ortalaması.",
        en=f"{title} on each test set, and the unweighted mean.",
    )
    if len(results["systems"]) > 1:
        caption += best_in_bold(language)
    on_runs = (captions.means(own.board, list(own.board.analyses)) for own in sets.values())
    caption += max(map(language.show, on_runs), key=len)
    if results["missing"]:
        caption += pick(
            tr=" Bir kümede eksik olan sistemin ortalaması yoktur.",
            en=" A system that is missing from a set has no mean.",
        )
    return caption + _marks(sets, metric, language)


def _marks(sets: Mapping[str, ScoredSet], metric: str, language: Language) -> str:
    """Explain the marks. Each set may have its own system to compare with."""
    by_compare: dict[str | None, list[str]] = {}
    for name, scored in sets.items():
        if scored.is_tested and metric in scored.board.metrics:
            by_compare.setdefault(scored.board.compare, []).append(name)
    if not by_compare:
        return ""
    text = ""
    for compare, names in by_compare.items():
        if len(names) < len(sets):
            listed = language.listed(names)
            text += language.pick(tr=f" {listed} için:", en=f" On {listed}:")
        text += marks_explained(compare, None, language) + "."
        if compare is not None and any(len(sets[name].board.analyses) > 2 for name in names):
            text += others_untested(language)
    level = language.number(LEVEL, 2)
    return text + language.pick(
        tr=f" Testler eşlidir (her kümede Holm düzeltmesiyle p\xa0<\xa0{level}); ortalamalar test "
        "edilmemiştir.",
        en=f" Tests are paired, with p\xa0<\xa0{level} after Holm’s adjustment within each set; "
        "means are not tested.",
    )
