"""A system's failures as a table, for a user's own handout. The report has them as prose."""

from collections.abc import Mapping
from typing import Any

from report.handout.model import Cell, Table
from report.language.formats import Language
from report.scoring.present.excerpts import failure_excerpt
from report.scoring.present.failures import Failures
from report.scoring.score.scoreboard import Scoreboard


def failures_table(
    board: Scoreboard, system: str, found: Failures, item: Mapping[str, str], language: Language
) -> Table:
    """Return a row for each example. It has two columns, so that a phone has room for the text."""
    kinds = (
        (language.pick(tr="En zayıf tür", en="Weakest type"), found.weakest),
        (language.pick(tr="En sık karışıklık", en="Commonest confusion"), found.confusions),
    )
    rows = []
    for kind, failure in kinds:
        if failure:
            excerpt = failure_excerpt(board, system, failure.instance)
            place = f"{language.show(item).capitalize()} {excerpt['document']}"
            words = (f"[{p['text']}]" if p["is_marked"] else p["text"] for p in excerpt["pieces"])
            rows.append(
                [Cell(kind, note=place), Cell(" ".join(words), note=_mistake(excerpt, language))]
            )
    return Table(language.pick(tr=["Örnek", "Metin"], en=["Example", "Text"]), rows)


def _mistake(excerpt: Mapping[str, Any], language: Language) -> str:
    gold, predicted = (_spans(excerpt[side], language) for side in ("gold", "predicted"))
    gold = gold or language.pick(tr="işaret yok", en="nothing")
    if excerpt["is_ill_formed"]:
        predicted = language.pick(tr="bozuk etiket dizisi", en="ill-formed tags")
    predicted = predicted or language.pick(tr="yok, aralık kaçırılmış", en="nothing, a miss")
    return language.pick(
        tr=f"Altın: {gold}. Önerilen: {predicted}.", en=f"Gold: {gold}. Predicted: {predicted}."
    )


def _spans(side: Mapping[str, Any], language: Language) -> str:
    parts = []
    for span in side["spans"]:
        part = span["type"] if side["is_the_marked"] else f"[{span['text']}] {span['type']}"
        if count := span["characters"]:
            unit = language.pick(tr="karakter", en="character" if count == 1 else "characters")
            part += f" ({count} {unit})"
        parts.append(part)
    if side["more"]:
        parts.append("…")
    return "; ".join(parts)
