"""A scoreboard as plain data, in the shape that `results.json` documents."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from report.scoring.score import bootstrap
from report.scoring.score.estimates import Estimate, mean_and_deviation
from report.scoring.score.metrics import Metric
from report.scoring.score.scoreboard import Scoreboard
from report.scoring.score.spans import MEASURES, NO_MATCHES, Matches, SpanAnalysis, pooled_confusion
from report.scoring.score.units import ARTICLE


def scoreboard_record(board: Scoreboard) -> dict[str, Any]:
    gold, results = board.gold, board.metrics
    spans = gold.tagging.spans
    with_marks = np.count_nonzero(results["overlap"].counts[0, :, 1]) if "overlap" in results else 0
    own = {name: _own_metric(m) for name, m in board.all_metrics.items() if m.is_own}
    return {
        "data": {
            "documents": gold.documents,
            **({"articles": board.units.size} if board.units.name == ARTICLE else {}),
            "tokens": int(gold.bounds[-1]),
            "marked_tokens": int((spans.ends - spans.starts).sum()),
            "spans": len(spans),
            "types": len(spans.type_counts()),
            "left_out_of_overlap": gold.documents - int(with_marks),
            "fingerprint": gold.fingerprint(),
        },
        "baselines": {m: results[m].baseline if m in results else None for m in board.all_metrics},
        **({"own_metrics": own} if own else {}),
        "majority": {"tag": board.majority.tag, "class": board.majority.document_class},
        "systems": {name: _system(board, name) for name in board.systems},
        "rankings": {m: results[m].ranking if m in results else [] for m in board.all_metrics},
        "bootstrap": {
            "resamples": bootstrap.RESAMPLES,
            "seed": bootstrap.SEED,
            "confidence": bootstrap.CONFIDENCE,
            "unit": board.units.name,
        },
        "comparisons": [
            {"metric": metric, "systems": list(pair), **_difference(gap)}
            | {"p": gap.p, "p_holm": gap.p_holm}
            for metric, result in results.items()
            for pair, gap in result.gaps.items()
        ],
    }


def _own_metric(metric: Metric) -> dict[str, Any]:
    return {"baseline": metric.procedure_key, "procedures": dict(metric.tried)}


def _system(board: Scoreboard, name: str) -> dict[str, Any]:
    has_runs = len(board.runs[name]) > 1
    undefined = ("score", "interval", "over_baseline", *(("runs", "sd") if has_runs else ()))
    record: dict[str, Any] = {metric: dict.fromkeys(undefined) for metric in board.all_metrics}
    for metric, result in board.metrics.items():
        record[metric] = {
            "score": result.scores[name].value,
            "interval": _interval(result.scores[name]),
            "over_baseline": _difference(result.margins[name]),
        }
        if has_runs:
            record[metric] |= {"runs": result.runs[name].runs, "sd": result.runs[name].sd}
    analyses, types = board.analyses[name], board.types(name)
    record["entity"] |= {
        **_mean_of([_span_details(analysis, types) for analysis in analyses]),
        "f1": record["entity"]["score"],
        "confusion": [
            {"gold": gold, "predicted": predicted, "spans": n / len(analyses) if has_runs else n}
            for (gold, predicted), n in pooled_confusion(analyses).most_common()
        ],
    }
    return record


def _span_details(analysis: SpanAnalysis, types: Sequence[str]) -> dict[str, Any]:
    groups = {"by_length": analysis.by_length, "by_seen": analysis.by_seen}
    return {
        **_matches(analysis.micro),
        "macro": {measure: analysis.macro(measure) for measure in MEASURES},
        "types": {name: _matches(analysis.types.get(name, NO_MATCHES)) for name in types},
        "errors": analysis.errors,
        **{key: {k: asdict(m) for k, m in group.items()} for key, group in groups.items() if group},
    }


def _mean_of(runs: Sequence[Any]) -> Any:
    if isinstance(runs[0], dict):
        return {key: _mean_of([run[key] for run in runs]) for key in runs[0]}
    return mean_and_deviation(runs)[0]


def _matches(matches: Matches) -> dict[str, Any]:
    return {key: getattr(matches, key) for key in (*MEASURES, "hits", "gold", "predicted")}


def _difference(estimate: Estimate) -> dict[str, Any]:
    return {"difference": estimate.value, "interval": _interval(estimate), "clear": estimate.clear}


def _interval(estimate: Estimate) -> list[float] | None:
    return list(estimate.interval) if estimate.interval else None
