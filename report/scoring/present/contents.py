"""The evaluation report as a handout: the values that its prose is worded by."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from report.handout.model import Handout
from report.language.formats import LANGUAGES, Language
from report.output.blocks import unique_labels
from report.output.build import Output
from report.output.results import FILE_NAME, Results
from report.scoring.present import captions
from report.scoring.present.breakdowns import MOST_NAMED_COLUMNS
from report.scoring.present.changes import has_same_gold, incomparability, is_same_kind, news
from report.scoring.present.excerpts import disputed_excerpt, failure_excerpt
from report.scoring.present.exhibits import Exhibits
from report.scoring.present.selection import MOST_TYPES
from report.scoring.present.summary import notices, report_title, with_two_runs
from report.scoring.present.terms import IN_PERCENT, NOUNS
from report.scoring.score.metrics import LEVEL, lead_first
from report.scoring.score.scoreboard import MetricResult
from report.scoring.score.tagging import NO_CLASS
from report.scoring.score.units import ARTICLE
from report.support.text import shortened

MOST_NOTICES = 30
MOST_LISTED = 6
FEW_UNITS = 30


def report_handout(
    exhibits: Exhibits, results: Results, output: Output, *, percent: bool = False
) -> Handout:
    board = exhibits.board
    found = sorted(notices(results), key=lambda notice: not notice.is_warning)
    runs = [len(runs) for runs in board.runs.values()]
    values = {
        "title": report_title(results),
        "data": results["data"],
        "settings": results["settings"],
        "bootstrap": results["bootstrap"],
        "signature": results["signature"],
        "level": LEVEL,
        "lead": captions.lead_phrase(board, exhibits.lead),
        "files": output.names,
        "since": output.against and _since(output.against, results, percent),
        "in_percent": percent and IN_PERCENT,
        "systems": len(board.runs),
        "runs": {"fewest": min(runs), "most": max(runs)},
        "with_two_runs": listed_names(with_two_runs(results), exhibits.names),
        "shows_means": any(len(board.runs[name]) > 1 for name in exhibits.shown),
        "captions": {
            "means": captions.means(board, exhibits.shown),
            "groups": captions.small_numbers(board, exhibits.shown),
            "macro": captions.macro_types(board, exhibits.shown),
            "best": captions.means(board, [r.winners[0] for r in board.metrics.values()]),
            "shown": captions.shown_of_all(board, exhibits.lead, exhibits.shown),
            "pairs": captions.pairs_of_all(
                board, exhibits.lead, exhibits.compared, exhibits.rivals, exhibits.shown
            ),
            "planned": captions.planned_pairs(board),
        },
        "more_groups": list(exhibits.groups)[1:],
        "compared": len(exhibits.compared),
        "planned": None if board.compare is None else {"name": exhibits.names[board.compare]},
        "item": exhibits.item,
        "unit": exhibits.unit,
        "in_sentences": exhibits.item == NOUNS["sentence"],
        "in_articles": board.units.name == ARTICLE,
        "is_judged": board.units.size > 1,
        "few_units": board.units.size < FEW_UNITS,
        "has_document_metric": "document" in board.metrics,
        "has_overlap": "overlap" in board.metrics,
        "has_classes": bool(board.gold.classes),
        "has_offsets": board.gold.offsets is not None,
        "has_words": board.gold.words is not None,
        "has_seen": "seen" in exhibits.tables,
        "majority": {
            "tag": shortened(board.majority.tag),
            "document_class": shortened(board.majority.document_class),
            "is_unmarked": board.majority.document_class == NO_CLASS and not board.gold.classes,
        },
        **_verdicts(exhibits),
        "detailed": [_details(exhibits, name) for name in exhibits.detailed],
        "failures": [_failures(exhibits, name) for name in exhibits.failures],
        "disputed": exhibits.disputed,
        "examples": [
            {
                "document": example.document,
                "is_excerpt": example.is_excerpt,
                "pieces": disputed_excerpt(board, exhibits.compared, example.tokens),
            }
            for example in exhibits.examples
        ],
        "notices": [
            {
                "source": exhibits.names.get(notice.source) or shortened(notice.source),
                "is_warning": notice.is_warning,
                "text": {code: notice.worded(code, Language(code).count) for code in LANGUAGES},
            }
            for notice in found[:MOST_NOTICES]
        ],
        "more_notices": len(found[MOST_NOTICES:]),
        "has_warnings": any(notice.is_warning for notice in found),
    }
    return Handout(values=values, tables=exhibits.tables, figures=exhibits.figures)


def _since(old: Results, new: Results, percent: bool) -> dict[str, Any]:
    """Return what the opening says of the earlier results."""
    return {
        "file": old[FILE_NAME],
        "news": {code: news(old, new, Language(code, percent)) for code in LANGUAGES},
        "fault": {code: incomparability(old, new, Language(code)) for code in LANGUAGES},
        "is_comparable": is_same_kind(old, new) and has_same_gold(old, new),
    }


def _verdicts(exhibits: Exhibits) -> dict[str, Any]:
    board, names = exhibits.board, exhibits.names
    results = [board.metrics[key] for key in lead_first(board.metrics, exhibits.lead)]
    gaps = [gap for result in results for gap in result.gaps.values()]
    champions = [name for name in exhibits.ranked if all(name in r.winners for r in results)]
    beaten = {behind for r in results for (_, behind), gap in r.gaps.items() if gap.clear}
    # Only a system that was tested against every other can be said to be behind none.
    tested = exhibits.ranked if board.compare is None or len(names) == 2 else [board.compare]
    return {
        "metrics": [_metric(result, exhibits) for result in results],
        "undefined": [
            {"title": metric.title, "is_document": key == "document", "is_own": metric.is_own}
            for key, metric in board.all_metrics.items()
            if key not in board.metrics
        ],
        "own_metrics": [key for key, result in board.metrics.items() if result.metric.is_own],
        "different_rankings": len({repr(result.ranking) for result in results}),
        "all_tie": all(len(result.ranking) == 1 for result in results),
        "has_ties": any(
            len({*tier} & {*exhibits.shown}) > 1 for result in results for tier in result.ranking
        ),
        "champions": listed_names(champions, names),
        # If every system is clearly behind somewhere, no one order fits all the clear gaps.
        "all_beaten": len(beaten) == len(names),
        "unbeaten": listed_names([name for name in tested if name not in beaten], names),
        "has_untested_neighbours": any(
            _has_untested_neighbours(result, exhibits.shown) for result in results
        ),
        "comparisons": {
            "count": len(gaps),
            "pairs": len(results[0].gaps),
            "unclear": sum(not gap.clear for gap in gaps),
        },
    }


def _has_untested_neighbours(result: MetricResult, shown: Sequence[str]) -> bool:
    """Return whether the figure of the rankings has a gap on this metric that was not tested."""
    order = [name for name in result.ranked if name in shown]
    return any(
        not result.has_gap(higher, lower)
        for higher, lower in pairwise(order)
        if result.scores[higher].value != result.scores[lower].value
    )


def _rivals(result: MetricResult, compare: str | None) -> dict[str, list[str]]:
    """Sort the others by their gap to `compare`, or else name those that are close to a winner."""
    if compare is None:
        behind = result.ranked[len(result.winners) :]
        close = [n for n in behind if not all(result.gaps[w, n].clear for w in result.winners)]
        return {"close": close}
    gaps = {name: result.gap(name, compare) for name in result.ranked if name != compare}
    return {
        "clearly_ahead": [name for name, gap in gaps.items() if gap.clear and gap.value > 0],
        "close": [name for name, gap in gaps.items() if not gap.clear],
        "clearly_behind": [name for name, gap in gaps.items() if gap.clear and gap.value < 0],
    }


def _metric(result: MetricResult, exhibits: Exhibits) -> dict[str, Any]:
    names = exhibits.names
    rivals = _rivals(result, exhibits.board.compare)
    margins = [(name, result.margins[name]) for name in result.ranked]
    unclear = [name for name, margin in margins if margin.value > 0 and not margin.clear]
    short_of_runs = [name for name in unclear if result.is_short_of_runs(name)]
    return {
        "title": result.metric.title,
        "best": result.best,
        "baseline": result.baseline,
        "procedure": result.metric.procedure_key or "majority_class",
        # In the tables' order, so that those which are named are those which are shown.
        "winners": listed_names(sorted(result.winners, key=exhibits.ranked.index), names),
        "runner_up": len(result.ranking) > 1,
        **{verdict: listed_names(systems, names) for verdict, systems in rivals.items()},
        "has_room": result.baseline < 1,
        "not_above": listed_names([name for name, margin in margins if margin.value <= 0], names),
        "barely_above": listed_names(
            [name for name in unclear if name not in short_of_runs], names
        ),
        "short_of_runs": listed_names(short_of_runs, names),
    }


def _details(exhibits: Exhibits, system: str) -> dict[str, Any]:
    types, found = exhibits.board.types(system), exhibits.failures[system]
    shown = types[:MOST_TYPES]
    return {
        "name": exhibits.names[system],
        "types": len(types),
        "means": captions.means(exhibits.board, [system]),
        "macro": captions.macro_types(exhibits.board, [system]),
        "shown": len(shown),
        "numbered": len(types) > MOST_NAMED_COLUMNS,
        "marked_types": sum(name in shown for name in found.marked_types),
        "marked_pairs": sum({*pair} <= {*shown} for pair in found.marked_pairs),
    }


def _failures(exhibits: Exhibits, system: str) -> dict[str, Any]:
    board, found = exhibits.board, exhibits.failures[system]
    types, weakest, confusions = unique_labels(board.types(system)), found.weakest, found.confusions
    return {
        "name": exhibits.names[system],
        "runs": len(board.runs[system]),
        "marks_nothing": not any(run.spans or run.entities for run in board.runs[system]),
        "invented": listed_names(board.invented_types(system), types),
        # Only a span with the right boundaries can have the wrong type.
        "could_confuse": len(types) > 1 and any(run.micro.hits for run in board.analyses[system]),
        "weakest": weakest
        and {
            "types": listed_names(weakest.types, types),
            "is_every_type": weakest.is_every_type,
            "f1": weakest.f1,
            "example": failure_excerpt(board, system, weakest.instance),
        },
        "confusion": confusions
        and {
            "gold": types[confusions.pairs[0][0]],
            "predicted": types[confusions.pairs[0][1]],
            "as_common": len(confusions.pairs) - 1,
            "spans": confusions.spans[0],
            "total": sum(confusions.spans),
            "is_steady": len(set(confusions.spans)) == 1,
            "is_shown_already": bool(weakest and weakest.instance == confusions.instance),
            "example": failure_excerpt(board, system, confusions.instance),
        },
    }


def listed_names(names: Sequence[str], labels: Mapping[str, str]) -> dict[str, Any]:
    """Return the first few names' labels, and how many more there are, for a sentence."""
    shown = [labels[name] for name in names[:MOST_LISTED]]
    return {"count": len(names), "shown": shown, "more": len(names) - len(shown)}
