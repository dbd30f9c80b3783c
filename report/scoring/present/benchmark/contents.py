"""A benchmark's report as a handout: its tables, and the values that its prose is worded by."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

from report.handout.model import Handout, Table
from report.language.formats import LANGUAGES, Language
from report.output.blocks import unique_labels
from report.output.build import Output
from report.output.results import FILE_NAME, Results
from report.scoring.present.benchmark import set_tables
from report.scoring.present.benchmark.changes import benchmark_news
from report.scoring.present.benchmark.tables import (
    across_sets,
    fitted,
    leading_metrics,
    metric_title,
    ranked_systems,
    systems_to_show,
)
from report.scoring.present.contents import FEW_UNITS, listed_names
from report.scoring.present.selection import metric_groups, shown_systems
from report.scoring.present.summary import notices, report_title, with_two_runs
from report.scoring.present.terms import IN_PERCENT, NOUNS, item_noun
from report.scoring.present.verdicts import compared_system
from report.scoring.read.notices import Notice
from report.scoring.score.metrics import LEVEL, METRICS
from report.support.text import shortened

_MOST_NOTICES = 10  # of each set

TableMaker = Callable[[Language], Table]


def benchmark_handout(results: Results, output: Output, *, percent: bool = False) -> Handout:
    contents, old = _Contents(results), output.against
    sets = [contents.of_set(name, number) for number, name in enumerate(results["sets"], 1)]
    first = next(iter(results["sets"].values()))
    values = {
        "title": report_title(results),
        "systems": len(results["systems"]),
        "overviews": [contents.overview(metric) for metric in leading_metrics(results)],
        "means": contents.means(),
        "missing": contents.missing(),
        "sets": sets,
        "with_warnings": contents.listed_sets(own["key"] for own in sets if own["has_warnings"]),
        "bootstrap": first["bootstrap"],
        "level": LEVEL,
        "in_percent": percent and IN_PERCENT,
        "files": output.names,
        "since": old
        and {
            "file": old[FILE_NAME],
            "news": {
                code: benchmark_news(old, results, Language(code, percent)) for code in LANGUAGES
            },
        },
    }
    return Handout(values=values, tables=contents.tables)


class _Contents:
    """Gives the values of each part of the report, and gathers the tables that those name."""

    def __init__(self, results: Results) -> None:
        self._results, self._sets = results, results["sets"]
        self._names, self._set_names = unique_labels(results["systems"]), unique_labels(self._sets)
        self.tables: dict[str, TableMaker] = {}

    def overview(self, metric: str) -> dict[str, Any]:
        """Return what is said of one metric across the sets."""
        results, shown = self._results, systems_to_show(self._results, metric)

        @cache
        def parts(language: Language) -> list[Table]:
            return fitted(across_sets(results, metric, shown, language))

        def part(index: int, language: Language) -> Table:
            return parts(language)[index]

        makers = [partial(part, index) for index in range(len(parts(Language("en"))))]
        tiers = results["rankings"][metric]
        undefined = [name for name, own in self._sets.items() if not own["rankings"].get(metric)]
        return {
            "title": metric_title(metric),
            "noun": METRICS[metric].english_noun,
            "tables": self._add(f"across-{metric}", makers),
            "shown": len(shown),
            "has_runs": any(_has_runs(own, shown) for own in self._sets.values()),
            "with_mean": sum(map(len, tiers)),
            "winners": self._listed(tiers[0] if tiers else []),
            "best": results["systems"][tiers[0][0]][metric]["score"] if tiers else None,
            "undefined": self.listed_sets(undefined),
        }

    def means(self) -> dict[str, Any] | None:
        """Return what is said of the means on every metric, if there are any."""
        results = self._results
        ranked = ranked_systems(results, results["metric"])
        complete = [name for name in ranked if name not in results["missing"]]
        if len(self._sets) == 1 or not complete:
            return None
        winners = [tiers[0] for tiers in results["rankings"].values() if tiers]
        shown = shown_systems(complete, winners)
        return {
            "tables": self._add("means", self._score_tables(results, shown)),
            "is_cut": len(shown) < len(complete),
            "has_undefined": len(winners) < len(results["rankings"]),
        }

    def missing(self) -> list[dict[str, Any]]:
        """Return the systems that some sets lack. Those that the same sets lack stand together."""
        alike: dict[tuple[str, ...], list[str]] = {}
        for system, sets in self._results["missing"].items():
            alike.setdefault(tuple(sets), []).append(system)
        return [
            {"systems": self._listed(systems), "sets": self.listed_sets(sets)}
            for sets, systems in alike.items()
        ]

    def of_set(self, name: str, number: int) -> dict[str, Any]:
        own = self._sets[name]
        data, lead, compare = own["data"], own["metric"], compared_system(own)
        ranked = [system for tier in own["rankings"][lead] for system in tier]
        winners = [tiers[0] for tiers in own["rankings"].values() if tiers]
        shown = shown_systems(ranked, winners, compare)
        pairs = set_tables.pairs_to_show(own, shown)
        if pairs:
            self.tables[f"gaps-{number}"] = partial(set_tables.gaps_table, own, pairs, self._names)
        in_articles, units = "articles" in data, data.get("articles", data["documents"])
        item = item_noun(in_columns=bool(own["inputs"][0]["dialect"]), in_articles=in_articles)
        runs = {s: len(own["systems"][s][lead].get("runs") or [None]) for s in shown}
        return {
            "key": name,
            "name": self._set_names[name],
            "title": own["title"],
            "data": data,
            "item": item,
            "in_articles": in_articles,
            "unit": NOUNS["article"] if in_articles else item,
            "is_judged": units > 1,
            "few_units": units < FEW_UNITS,
            "is_strict": own["settings"]["strict"],
            "is_trained": own["settings"]["baselines_from"] == "train",
            "systems": len(ranked),
            "shown": len(shown),
            "runs": [{"name": self._names[s], "count": n} for s, n in runs.items() if n > 1],
            "with_two_runs": self._listed(with_two_runs(own)),
            "planned": None if compare is None else self._names[compare],
            "pairs": sum(gap["metric"] == lead for gap in own["comparisons"]),
            "shown_pairs": len(pairs),
            "verdict": self._verdict(own, ranked),
            "score_tables": self._add(f"scores-{number}", self._score_tables(own, shown)),
            **self._notices(own),
            "signature": own["signature"],
        }

    def listed_sets(self, names: Iterable[str]) -> dict[str, Any]:
        return listed_names(list(names), self._set_names)

    def _verdict(self, own: Results, ranked: Sequence[str]) -> dict[str, Any]:
        """Return who leads a set, and what the tests say of the winners or the planned system."""
        lead, compare = own["metric"], compared_system(own)
        winners = own["rankings"][lead][0]
        subjects = winners if compare is None else [compare]
        gaps = [gap for gap in own["comparisons"] if gap["metric"] == lead]
        clear = {tuple(gap["systems"]) for gap in gaps if gap["clear"]}
        rivals = [name for name in ranked if name not in subjects]
        ahead = [name for name in rivals if all((name, s) in clear for s in subjects)]
        behind = [name for name in rivals if all((s, name) in clear for s in subjects)]
        margins: Mapping[str, Results] = {
            name: own["systems"][name][lead]["over_baseline"] for name in ranked
        }
        above = [name for name in ranked if margins[name]["difference"] > 0]
        return {
            "title": metric_title(lead),
            "winners": self._listed(winners),
            "best": own["systems"][winners[0]][lead]["score"],
            "ahead": self._listed(ahead),
            "close": self._listed([name for name in rivals if name not in (*ahead, *behind)]),
            "behind": self._listed(behind),
            "not_above": self._listed([name for name in ranked if name not in above]),
            "barely_above": self._listed([name for name in above if not margins[name]["clear"]]),
        }

    def _notices(self, own: Results) -> dict[str, Any]:
        """Return a set's warnings, and the first of each other kind, which its runs may repeat."""
        found, first_of_kind = list(notices(own)), dict[str, Notice]()
        for notice in found:
            first_of_kind.setdefault(notice.kind, notice)
        warnings = [notice for notice in found if notice.is_warning]
        others = [notice for notice in first_of_kind.values() if not notice.is_warning]
        shown, counts = [*warnings, *others][:_MOST_NOTICES], Counter(n.kind for n in found)
        alike = [0 if notice.is_warning else counts[notice.kind] - 1 for notice in shown]
        return {
            "notices": [
                {
                    "source": self._names.get(notice.source) or shortened(notice.source),
                    "is_warning": notice.is_warning,
                    "text": {code: notice.worded(code, Language(code).count) for code in LANGUAGES},
                    "alike": count,
                }
                for notice, count in zip(shown, alike, strict=True)
            ],
            "more_notices": len(found) - len(shown) - sum(alike),
            "has_warnings": bool(warnings),
        }

    def _score_tables(self, part: Results, shown: Sequence[str]) -> list[TableMaker]:
        names = {name: self._names[name] for name in shown}
        groups = metric_groups(part["baselines"])
        return [partial(set_tables.scores_table, part, names, metrics) for metrics in groups]

    def _add(self, name: str, makers: Sequence[Callable[..., Table]]) -> list[str]:
        """Keep a table and any that continue it, and return their names."""
        named = {f"{name}-{number}": maker for number, maker in enumerate(makers, 1)}
        self.tables |= named
        return list(named)

    def _listed(self, systems: Sequence[str]) -> dict[str, Any]:
        return listed_names(systems, self._names)


def _has_runs(own: Results, systems: Iterable[str]) -> bool:
    return any("runs" in own["systems"].get(name, {}).get("entity", {}) for name in systems)
