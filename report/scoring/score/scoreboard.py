"""Systems scored on each metric, with baselines, intervals and comparisons."""

import math
import sys
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from typing import Self

import numpy as np

from report.scoring.score.bootstrap import percentile_interval, resampled_scores
from report.scoring.score.counts import COUNTERS, Majority
from report.scoring.score.definitions import pooled, ranking
from report.scoring.score.estimates import (
    Estimate,
    RunScores,
    estimate_gap,
    estimate_margin,
    p_with_runs,
)
from report.scoring.score.metrics import METRICS, Metric
from report.scoring.score.own import OwnCounts, share
from report.scoring.score.significance import holm
from report.scoring.score.spans import Seen, SpanAnalysis, analyse_spans
from report.scoring.score.swaps import swap_test
from report.scoring.score.tagging import Array, Gold, Tagging
from report.scoring.score.units import Groups, Units, group_documents, swapped_groups, units_of
from report.support.terminal import progress


@dataclass(frozen=True)
class MetricResult:
    metric: Metric
    counts: Array  # of each system's first run, by [system, document, part or whole]
    baseline: float
    baseline_samples: Array | None
    runs: dict[str, RunScores]
    scores: dict[str, Estimate]
    margins: dict[str, Estimate]  # score minus baseline
    ranking: list[list[str]]
    # Higher-ranked minus lower-ranked. A pair that `compare` leaves untested is not here.
    gaps: dict[tuple[str, str], Estimate]

    @property
    def winners(self) -> list[str]:
        return self.ranking[0]

    @property
    def ranked(self) -> list[str]:
        return [name for tier in self.ranking for name in tier]

    @property
    def best(self) -> float:
        return self.scores[self.winners[0]].value

    @property
    def order(self) -> str:
        return " > ".join(" = ".join(tier) for tier in self.ranking)

    def is_short_of_runs(self, name: str) -> bool:
        """Return whether every run beats the baseline, and only their spread leaves a doubt."""
        scores, samples = self.runs[name], self.baseline_samples
        if scores.samples is None or samples is None or self.margins[name].clear:
            return False
        low, _ = percentile_interval(scores.samples - samples)
        return low > 0 and min(scores.runs) > self.baseline

    def has_gap(self, first: str, second: str) -> bool:
        """Return whether these two systems were compared, in either order."""
        return (first, second) in self.gaps or (second, first) in self.gaps

    def gap(self, first: str, second: str) -> Estimate:
        """`first` minus `second`, whichever ranks higher. They must have been compared."""
        if (first, second) in self.gaps:
            return self.gaps[first, second]
        reverse = self.gaps[second, first]
        interval = reverse.interval and (-reverse.interval[1], -reverse.interval[0])
        return replace(reverse, value=-reverse.value, interval=interval)


@dataclass(frozen=True)
class Standings:
    """All that a table of numbers shows of a scoreboard. It does not hold the documents."""

    all_metrics: dict[str, Metric]
    metrics: dict[str, MetricResult]  # without those that the data leaves undefined
    analyses: dict[str, list[SpanAnalysis]]  # one a run
    units: Units
    compare: str | None = None  # the system that is in every tested pair; None tests all pairs
    longest_name: int = 60  # that a table shows whole

    @property
    def spans(self) -> dict[str, SpanAnalysis]:
        """Of each system's first run."""
        return {name: analyses[0] for name, analyses in self.analyses.items()}

    def types(self, system: str) -> list[str]:
        """Those that gold or any of the system's runs uses, the commonest in gold first."""
        return list({name: None for run in self.analyses[system] for name in run.types})

    def invented_types(self, system: str) -> list[str]:
        """Return the types that any of the system's runs uses, and gold does not."""
        runs = self.analyses[system]
        return list({t: None for run in runs for t, found in run.types.items() if not found.gold})

    def with_columns(self, metrics: Sequence[str]) -> Self:
        """Return this for a table that has only these metrics."""
        return replace(self, all_metrics={key: self.all_metrics[key] for key in metrics})


@dataclass(frozen=True, kw_only=True)
class Scoreboard(Standings):
    gold: Gold
    runs: Mapping[str, Sequence[Tagging]]
    majority: Majority

    @property
    def systems(self) -> dict[str, Tagging]:
        """Each system's first run."""
        return {name: runs[0] for name, runs in self.runs.items()}

    def for_a_paper(self) -> Standings:
        """Return the standings with whole names, in a size that does not grow with the data."""
        nothing = np.empty(0)
        metrics = {key: replace(result, counts=nothing) for key, result in self.metrics.items()}
        units = self.units._replace(of_document=nothing)
        return Standings(self.all_metrics, metrics, self.analyses, units, self.compare, sys.maxsize)

    def judged_by_intervals(self) -> "Scoreboard":
        """Return this with each gap judged by its own interval, as the lesson teaches."""
        metrics = {
            key: replace(
                result, gaps={p: gap.judged_by_interval() for p, gap in result.gaps.items()}
            )
            for key, result in self.metrics.items()
        }
        return replace(self, metrics=metrics)


def score_systems(
    gold: Gold,
    systems: Mapping[str, Sequence[Tagging]],
    majority: Majority,
    seen: Seen | None,
    *,
    articles: Array | None = None,
    undefined: Collection[str] = (),
    own: Mapping[str, OwnCounts] | None = None,
    compare: str | None = None,
) -> Scoreboard:
    """Score each system's runs on every metric that the data defines, and compare the systems.

    `articles` gives a number for each document. Those with the same number are then resampled and
    swapped together, and no score changes. `undefined` names metrics to leave out, and `own`
    has the counts of a user's metrics. With `compare`, only that system's pairs are compared.
    """
    counts = _count(gold, [run for runs in systems.values() for run in runs], majority)
    edges = pairwise(accumulate(map(len, systems.values()), initial=0))
    rows = {name: slice(*pair) for name, pair in zip(systems, edges, strict=True)}
    units = units_of(gold.documents, articles)
    all_metrics = dict(METRICS)
    results = _results(METRICS, counts, rows, units, undefined, compare)
    # Each is resampled apart, since its counts are floats. The resamples are the same.
    for name, counted in (own or {}).items():
        all_metrics[name] = counted.metric
        own_counts = counted.counts[:, None]
        results |= _results({name: counted.metric}, own_counts, rows, units, (), compare)
    analyses = {
        name: [analyse_spans(gold, run.entities, seen) for run in runs]
        for name, runs in systems.items()
    }
    return Scoreboard(
        all_metrics, results, analyses, units, compare, gold=gold, runs=systems, majority=majority
    )


def _results(
    metrics: Mapping[str, Metric],
    counts: Array,
    rows: Mapping[str, slice],
    units: Units,
    undefined: Collection[str],
    compare: str | None,
) -> dict[str, MetricResult]:
    """Return the defined metrics' results, from counts such as `_count` gives."""
    columns = list(metrics.values())
    groups = group_documents(counts)
    swapped = swapped_groups(columns, counts, groups, units)
    resampled = resampled_scores(columns, counts, units) if units.size > 1 else None
    results = {}
    for index, (key, metric) in enumerate(metrics.items()):
        if key in undefined or ((metric.is_mean or metric.is_own) and not counts[:, index].any()):
            continue
        results[key] = _metric_result(
            metric,
            rows,
            by_document=counts[[row.start for row in rows.values()], index].swapaxes(1, 2),
            documents=Groups(groups.counts[:, index], groups.sizes),
            swapped=Groups(swapped.counts[:, index], swapped.sizes),
            samples=None if resampled is None else resampled[:, index],
            compare=compare,
        )
    return results


def _count(gold: Gold, runs: Sequence[Tagging], majority: Majority) -> Array:
    """Counts by [row, metric, part or whole, document]: a row a run, then the baselines."""
    counts = np.zeros((len(runs) + 1, len(METRICS), 2, gold.documents), dtype=np.int32)
    for column, key in enumerate(METRICS):
        count, baseline = COUNTERS[key]
        progress(f"Scoring: {column / len(METRICS):.0%}")
        for row, run in enumerate(runs):
            counts[row, column, 0], counts[row, column, 1] = count(gold, run, majority)
        counts[-1, column, 0], counts[-1, column, 1] = baseline(gold, majority)
    return counts


def _score(metric: Metric, counts: Array, sizes: Array) -> Fraction:
    parts, wholes = counts
    if metric.is_own:
        return share(parts * sizes, wholes * sizes)
    if not metric.is_mean:
        return pooled([(int((parts * sizes).sum()), int((wholes * sizes).sum()))])
    # Shares of the same whole are added first.
    sums = np.bincount(wholes, parts * sizes)
    total = sum((Fraction(int(sums[n]), n) for n in np.flatnonzero(sums).tolist()), Fraction(0))
    return total / int(sizes[wholes > 0].sum())


def _metric_result(
    metric: Metric,
    rows: Mapping[str, slice],
    by_document: Array,
    documents: Groups,
    swapped: Groups,
    samples: Array | None,
    compare: str | None,
) -> MetricResult:
    """Return one metric's result. Counts and samples have the `rows`, then the baseline's."""

    def run_scores(row: slice) -> RunScores:
        scores = [_score(metric, run, documents.sizes) for run in documents.counts[row]]
        return RunScores(scores, None if samples is None else samples[row])

    runs, baseline = {n: run_scores(row) for n, row in rows.items()}, run_scores(slice(-1, None))
    tiers = ranking({name: scores.mean for name, scores in runs.items()})
    ranked = [name for tier in tiers for name in tier]
    pairs = [pair for pair in combinations(ranked, 2) if compare is None or compare in pair]
    gaps = [estimate_gap(runs[a], runs[b]) for a, b in pairs]
    if samples is not None and pairs:
        p_values = [
            p_with_runs(_swap_p(swapped, rows[a], rows[b]), runs[a], runs[b]) for a, b in pairs
        ]
        gaps = list(map(Estimate.judged_by_test, gaps, p_values, holm(p_values)))
    return MetricResult(
        metric,
        by_document,
        baseline=float(baseline.mean),
        baseline_samples=baseline.samples,
        runs=runs,
        scores={name: scores.estimate for name, scores in runs.items()},
        margins={name: estimate_margin(scores, baseline) for name, scores in runs.items()},
        ranking=tiers,
        gaps=dict(zip(pairs, gaps, strict=True)),
    )


def _swap_p(swapped: Groups, first: slice, second: slice) -> float:
    """Return the swap test's p-value on two systems' mean counts. A unit swaps all its runs."""
    sides = swapped.counts[first], swapped.counts[second]
    # In these proportions the means stay whole numbers, which can be counted on a grid.
    scale = math.lcm(*map(len, sides))
    one, other = (side.sum(axis=0) * (scale // len(side)) for side in sides)
    return swap_test(one, other, swapped.sizes)
