"""A few held-out notes to score by hand, and the answers."""

from typing import Any

from report.handout.model import Table
from report.language.formats import Language
from report.lesson.experiment.run import Experiment
from report.lesson.wording import LABEL_NAMES
from report.scoring.present.terms import GOLD
from report.scoring.score.definitions import Spans, entity_counts, find_spans, token_counts

_NOTES = 4


def practice_table(run: Experiment, language: Language) -> Table:
    def listed(spans: Spans) -> str | None:
        texts = (
            f"{start + 1}–{end}\xa0{language.show(LABEL_NAMES[name])}" for start, end, name in spans
        )
        return "; ".join(texts) or None

    rows = [
        [
            language.plain(len(run.training) + index),
            len(run.gold.tags[index]),
            listed(run.gold.spans[index]),
            listed(find_spans(run.outputs["B"][index])),
        ]
        for index in _chosen(run)
    ]
    return Table([*language.pick(tr=["Not", "Belirteç"], en=["Note", "Tokens"]), GOLD, "B"], rows)


def practice_values(run: Experiment) -> dict[str, Any]:
    pairs = [(run.gold.tags[index], run.outputs["B"][index]) for index in _chosen(run)]
    spans = [(find_spans(gold), find_spans(output)) for gold, output in pairs]
    hits = sum(entity_counts(*pair)[0] for pair in spans) // 2
    gold, predicted = (sum(map(len, side)) for side in zip(*spans, strict=True))
    right, tokens = map(sum, zip(*(token_counts(*pair) for pair in pairs), strict=True))
    majority = sum(tags.count(run.model.majority_label) for tags, _ in pairs)
    return {
        "notes": len(pairs),
        "hits": hits,
        "gold": gold,
        "predicted": predicted,
        "f1": 2 * hits / (gold + predicted),
        "tokens": tokens,
        "right": right,
        "majority": majority,
        "baseline": majority / tokens,
        "margin": (right - majority) / tokens,
    }


def _chosen(run: Experiment) -> list[int]:
    """The last notes that B gets wrong, and as many that it gets right."""
    last = range(len(run.held_out))[::-1]
    wrong = [n for n in last if run.outputs["B"][n] != run.gold.tags[n]][: _NOTES // 2]
    right = [n for n in last if run.outputs["B"][n] == run.gold.tags[n]][: _NOTES - len(wrong)]
    return sorted(wrong + right)
