"""The values that the lesson's prose can use.

Teachers keep copies of that prose, so a name that was once released must stay.
"""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from report.lesson.exercises import practice_values
from report.lesson.experiment import generator
from report.lesson.experiment.vocabulary import CLASS_OF
from report.lesson.findings import Findings
from report.lesson.redraws import champions, has_four_winners, token_gap
from report.lesson.settings import SETTINGS, Lesson
from report.lesson.wording import LABEL_NAMES, note_gloss, note_text
from report.scoring.score import bootstrap
from report.scoring.score.definitions import OUTSIDE, ranking

_NEAR = 0.05


def lesson_values(findings: Findings) -> dict[str, Any]:
    lesson, run, board = findings.lesson, findings.run, findings.board
    results = board.metrics
    settings = {name: getattr(lesson, name) for name in SETTINGS if name != "draws"}
    example = run.held_out[findings.example]
    return {
        **settings,
        "training": len(run.training),
        "chance": {
            "second": generator.SECOND_CHANCE,
            "borrow": generator.BORROW_CHANCE,
            "filler": generator.FILLER_CHANCE,
            "region": generator.REGION_CHANCE,
        },
        "data": _data(findings),
        "majority": {
            "label": LABEL_NAMES[run.model.majority_label],
            "is_outside": run.model.majority_label == OUTSIDE,
            "note_class": LABEL_NAMES[run.model.majority_class],
        },
        **{m: {key: e.value for key, e in result.scores.items()} for m, result in results.items()},
        "baseline": {m: result.baseline for m, result in results.items()},
        "best": {m: result.best for m, result in results.items()},
        "margin": {m: result.margins[result.winners[0]].value for m, result in results.items()},
        "winners": {m: result.winners for m, result in results.items()},
        "ranking": {m: result.order.replace(" ", "\xa0") for m, result in results.items()},
        "different_rankings": len({result.order for result in results.values()}),
        "four_winners": has_four_winners(run.scores),
        "champions": champions(run.scores),
        "marked": {
            key: int((tagging.spans.ends - tagging.spans.starts).sum())
            for key, tagging in board.systems.items()
        },
        "predicted": {key: spans.micro.predicted for key, spans in board.spans.items()},
        "errors": {key: spans.errors for key, spans in board.spans.items()},
        "example": {
            "number": len(run.training) + findings.example,
            "text": {
                "tr": f"“{note_text(example)}”",
                "en": f"“{note_text(example)}” ({note_gloss(example)})",
            },
            "note_class": LABEL_NAMES[example.label],
        },
        "bootstrap": {"confidence": bootstrap.CONFIDENCE, "resamples": bootstrap.RESAMPLES},
        "worked": _worked(findings),
        "practice": practice_values(run),
        "thresholds": _thresholds(findings),
        **_luck(findings),
    }


def _data(findings: Findings) -> dict[str, Any]:
    run = findings.run
    tags = [tag for note_tags in run.gold.tags for tag in note_tags]
    seen = {note.phrases for note in run.training}
    return {
        "tokens": len(tags),
        "marked": len(tags) - tags.count(OUTSIDE),
        "unmarked": tags.count(OUTSIDE),
        "unmarked_fifths": round(5 * tags.count(OUTSIDE) / len(tags)),
        "spans": sum(map(len, run.gold.spans)),
        "long_spans": sum(
            spans[0][1] > len(note.phrases[0].split())
            for note, spans in zip(run.held_out, run.gold.spans, strict=True)
        ),
        "first_phrase_decides": all(CLASS_OF[n.phrases[0]] == n.label for n in run.held_out),
        "seen_in_training": sum(note.phrases in seen for note in run.held_out),
    }


def _worked(findings: Findings) -> dict[str, Any]:
    """System A's counts, which stand beside the formulas."""
    results = findings.board.metrics
    totals = {metric: result.counts[0].sum(axis=0).tolist() for metric, result in results.items()}
    return {
        **{m: dict(zip(("part", "whole"), totals[m], strict=True)) for m in ("token", "document")},
        "shares": results["overlap"].scores["A"].value * findings.lesson.held_out,
    }


def _thresholds(findings: Findings) -> dict[str, Any]:
    """A's best entity score at any threshold, and its scores at the one that the exercise tries."""
    sweep, scores = findings.sweeps["A"], findings.run.scores
    tried = 0 if sweep.chosen else Lesson.phrase_threshold
    at_tried = sweep.at(tried)
    tokens = scores["token"] | {"A": at_tried["token"]}
    return {
        "best_entity": float(max(step["entity"] for step in sweep.scores)),
        "tried": tried,
        "entity": float(at_tried["entity"]),
        "entity_gain": _printed_gap(at_tried["entity"], scores["entity"]["A"]),
        "token": float(at_tried["token"]),
        "wins_tokens": ranking(tokens)[0] == ["A"],
        "lead": _printed_gap(tokens["A"], tokens["B"]),
    }


def _printed_gap(one: Fraction, other: Fraction) -> float:
    """Return one score minus another as a student finds it, from their four printed decimals."""
    return float(Decimal(f"{float(one):.4f}") - Decimal(f"{float(other):.4f}"))


def _luck(findings: Findings) -> dict[str, Any]:
    run, results, draws = findings.run, findings.board.metrics, findings.draws
    lead = results["token"].gap("B", "A")
    low, high = lead.interval or (None, None)
    gaps = [gap for result in results.values() for gap in result.gaps.values()]
    threshold = findings.lesson.phrase_threshold
    return {
        "gaps": {"count": len(gaps), "clear": sum(gap.clear for gap in gaps)},
        "lead": {"value": lead.value, "low": low, "high": high, "clear": lead.clear},
        "near": {
            "width": _NEAR,
            # Fillers are never marked and no rate is above 1, so those cannot change sides.
            "phrases": sum(
                round(abs(rate - threshold), 12) <= _NEAR and phrase in CLASS_OF and threshold < 1
                for phrase, rate in run.model.phrase_rates.items()
            ),
        },
        "draws": {
            **findings.redraws,
            "b_ties_d": sum(draw["overlap"]["B"] == draw["overlap"]["D"] for draw in draws),
            "b_ahead": sum(token_gap(draw) > 0 for draw in draws),
            "a_ahead": sum(token_gap(draw) < 0 for draw in draws),
        },
    }
