"""What each key of `numbers.tex` stands for."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from report.language.formats import Language
from report.output.results import Results
from report.render.tex.numbers import Entry
from report.scoring.present.paper.scored_set import ScoredSet
from report.scoring.score.estimates import Estimate, mean_and_deviation
from report.scoring.score.metrics import DEFAULT_METRIC, LEVEL
from report.scoring.score.spans import MEASURES

Path = tuple[str, ...]

_UNDEFINED = "this is undefined on the data, as there is nothing to divide by"
_ONE_RUN = "the system has one run, so there is no deviation"
_ONE_UNIT = "one document cannot be resampled, so there is no interval and no test"
_NOT_COMPARED = "this pair was not tested, as --compare names neither system"
_NO_MEAN = "there is no mean, as a set lacks this score"
_MEANS = "means over the sets have no interval and no test. Name a set"


def entries(
    sets: Mapping[Path, ScoredSet], means: Mapping[Path, Results], language: Language
) -> Iterator[Entry]:
    """Yield all scores, then the pairs on each leading metric, then the other pairs.

    The sets, and a benchmark's record of their means, come under what their keys start with.
    """
    for start, record in means.items():
        yield from _means(start, record, language)
    for start, scored in sets.items():
        yield from _scores(start, scored, language)
    for start, scored in sets.items():
        yield from _pairs(start, scored, scored.lead, language)
    for start, record in means.items():
        yield from _gaps_of_means(start, record, language)
    for start, scored in sets.items():
        for metric in scored.board.metrics:
            if metric != scored.lead:
                yield from _pairs(start, scored, metric, language)


def _score(path: Path, value: float | None, why_not: str, language: Language) -> Entry:
    return Entry(path, refusal=why_not) if value is None else Entry(path, language.score(value))


def _scores(start: Path, scored: ScoredSet, language: Language) -> Iterator[Entry]:
    board = scored.board
    for name, runs in board.analyses.items():
        for metric in board.all_metrics:
            path = (*start, name, metric)
            if metric not in board.metrics:
                yield Entry(path, refusal="the metric is undefined on this data")
                continue
            result = board.metrics[metric]
            low, high = result.scores[name].interval or (None, None)
            yield Entry(path, language.score(result.scores[name].value))
            yield _score((*path, "low"), low, _ONE_UNIT, language)
            yield _score((*path, "high"), high, _ONE_UNIT, language)
            yield _score((*path, "sd"), result.runs[name].sd, _ONE_RUN, language)
        path = (*start, name, DEFAULT_METRIC)
        for measure in ("precision", "recall"):
            mean, _ = mean_and_deviation([getattr(run.micro, measure) for run in runs])
            yield _score((*path, measure), mean, _UNDEFINED, language)
        yield Entry((*path, "f1"), language.score(board.metrics[DEFAULT_METRIC].scores[name].value))
    # The word comes last, since a system is often called "baseline".
    for metric, result in board.metrics.items():
        yield Entry((*start, metric, "baseline"), language.score(result.baseline))


def _pairs(start: Path, scored: ScoredSet, metric: str, language: Language) -> Iterator[Entry]:
    result = scored.board.metrics[metric]
    for first, second in _both_orders(result.ranked):
        path = (*start, first, second, metric)
        if result.has_gap(first, second):
            yield from _gap(path, result.gap(first, second), _ONE_UNIT, language)
        else:
            difference = float(result.runs[first].mean - result.runs[second].mean)
            yield from _gap(path, Estimate(difference, None), _NOT_COMPARED, language)


def _both_orders(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    for first, second in combinations(names, 2):
        yield first, second
        yield second, first


def _gap(path: Path, gap: Estimate, why_untested: str, language: Language) -> Iterator[Entry]:
    """Yield a pair's gap, interval and p-value, and the claim that the first system is ahead."""
    difference = language.signed(gap.value)
    yield Entry((*path, "gap"), difference)
    if gap.interval is None or gap.p_holm is None:
        for ending in (("gap", "low"), ("gap", "high"), ("p",), ("p=",)):
            yield Entry((*path, *ending), refusal=why_untested)
        yield Entry(path, refusal=why_untested, is_claim=True)
        return
    yield Entry((*path, "gap", "low"), language.signed(gap.interval[0]))
    yield Entry((*path, "gap", "high"), language.signed(gap.interval[1]))
    p = language.pvalue(gap.p_holm)
    relation = p if p.startswith("<") else f"= {p}"
    yield Entry((*path, "p"), p)
    yield Entry((*path, "p="), relation)
    facts = f"gap {difference.replace('−', '-')}, p {relation}"
    if gap.value <= 0:
        refusal = f"the first system is not ahead ({facts})"
    else:
        refusal = "" if gap.clear else f"the gap is within chance ({facts}, not below {LEVEL})"
    yield Entry(path, refusal=refusal, is_claim=True)


def _means(start: Path, record: Results, language: Language) -> Iterator[Entry]:
    for name, system in record["systems"].items():
        for metric, own in system.items():
            path = (*start, name, metric)
            yield _score(path, own["score"], _NO_MEAN, language)
            for ending in ("low", "high", "sd"):
                yield Entry((*path, ending), refusal=_MEANS)
        for measure in MEASURES:
            value = system[DEFAULT_METRIC][measure]
            yield _score((*start, name, DEFAULT_METRIC, measure), value, _NO_MEAN, language)
    for metric, baseline in record["baselines"].items():
        yield _score((*start, metric, "baseline"), baseline, _NO_MEAN, language)


def _gaps_of_means(start: Path, record: Results, language: Language) -> Iterator[Entry]:
    for metric, tiers in record["rankings"].items():
        means = {name: record["systems"][name][metric]["score"] for tier in tiers for name in tier}
        for first, second in _both_orders(list(means)):
            gap = Estimate(means[first] - means[second], None)
            yield from _gap((*start, first, second, metric), gap, _MEANS, language)
