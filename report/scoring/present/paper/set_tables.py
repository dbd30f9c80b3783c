"""The report's tables of numbers for one test set, with captions that stand alone."""

from collections.abc import Collection, Iterator

from report.language.formats import Language
from report.render.tex.tables import Float
from report.scoring.present import breakdowns, captions, tables
from report.scoring.present.paper.scored_set import ScoredSet
from report.scoring.present.selection import MOST_TYPES, Selection, numbered_groups
from report.scoring.score.bootstrap import CONFIDENCE
from report.scoring.score.metrics import LEVEL

Named = Iterator[tuple[str, Float]]


def set_tables(scored: ScoredSet, metrics: Collection[str], language: Language) -> dict[str, Float]:
    """Return the tables by name. Those of scores, gaps and p-values have only these metrics."""
    chosen = Selection(scored.board, scored.lead)
    groups = numbered_groups(metrics)
    return dict(
        [
            *_scores(scored, chosen, groups, language),
            *(_pairs(scored, chosen, groups, language) if scored.is_tested else ()),
            *_breakdowns(chosen, language),
            *_types(chosen, language),
        ]
    )


def _stop(language: Language) -> str:
    """Return the end of a caption's first sentence, for a table of scores."""
    return " (%)." if language.in_percent else "."


def _scores(
    scored: ScoredSet, chosen: Selection, groups: dict[str, list[str]], language: Language
) -> Named:
    board, unit = scored.board, language.show(scored.unit)
    caption = language.pick(tr="Skorlar", en="Scores")
    if language.in_percent:
        caption += " (%)"
    if board.units.size > 1:
        confidence = language.percent(CONFIDENCE, 0)
        caption += language.pick(
            tr=f" ve {confidence} güven aralıkları ({unit}ler yeniden örneklenerek)",
            en=f", with {confidence} confidence intervals from resampling the {unit}s",
        )
    caption += "." + language.show(captions.means(board, chosen.shown))
    caption += language.show(captions.shown_of_all(board, chosen.lead, chosen.shown))
    names = {name: chosen.names[name] for name in chosen.shown}
    for ending, keys in groups.items():
        table = tables.scores_table(board.with_columns(keys), names, language, intervals=True)
        yield f"scores{ending}", Float(table, caption)


def _pairs(
    scored: ScoredSet, chosen: Selection, groups: dict[str, list[str]], language: Language
) -> Named:
    board, pick = scored.board, language.pick
    confidence, level = language.percent(CONFIDENCE, 0), language.number(LEVEL, 2)
    points = pick(tr=" (yüzde puan)", en=" in percentage points") if language.in_percent else ""
    which = language.show(captions.planned_pairs(board)) + language.show(
        captions.pairs_of_all(board, chosen.lead, chosen.compared, chosen.rivals, chosen.shown)
    )
    of_gaps = pick(
        tr=f"Sistemler arasındaki farklar{points} ve {confidence} güven aralıkları. ≈ işareti, "
        f"Holm düzeltmeli p değeri {level} ya da daha büyük olan farkı gösterir.",
        en=f"Differences between the systems{points}, with {confidence} confidence intervals. The "
        f"sign ≈ marks one whose p-value is not below {level} after Holm’s adjustment.",
    )
    of_p_values = pick(
        tr="Holm düzeltmeli eşli p değerleri; altlarında düzeltilmemiş değerler.",
        en="Paired p-values after Holm’s adjustment, with the unadjusted ones below.",
    )
    for name, make, caption in (
        ("gaps", tables.gaps_table, of_gaps),
        ("p-values", tables.p_values_table, of_p_values),
    ):
        for ending, keys in groups.items():
            table = make(board.with_columns(keys), chosen.pairs, language)
            yield name + ending, Float(table, caption + which)


def _breakdowns(chosen: Selection, language: Language) -> Named:
    board, systems, pick, stop = chosen.board, chosen.shown, language.pick, _stop(language)
    shown = language.show(captions.shown_of_all(board, chosen.lead, systems))
    means = language.show(captions.means(board, systems))
    groups = language.show(captions.small_numbers(board, systems))

    caption = pick(tr="Aralıklarda kesinlik, duyarlılık ve F1", en="Precision, recall and F1")
    caption += stop + means + language.show(captions.macro_types(board, systems)) + shown
    yield "averages", Float(breakdowns.averages_table(board, systems, language), caption)

    caption = pick(tr="Aralık uzunluğuna göre F1", en="F1 by span length") + stop + groups + shown
    yield "lengths", Float(breakdowns.lengths_table(board, systems, language), caption)

    if board.spans[systems[0]].by_seen:
        caption = pick(
            tr="Eğitimde görülmüş ve görülmemiş aralıklarda F1",
            en="F1 on spans seen and unseen in training",
        )
        caption += stop + groups + shown
        yield "seen", Float(breakdowns.seen_table(board, systems, language), caption)

    caption = pick(tr="Aralık hatalarının dağılımı.", en="Span errors by kind.") + means + shown
    yield "errors", Float(tables.errors_table(board, systems, language), caption)


def _types(chosen: Selection, language: Language) -> Named:
    board = chosen.board
    for number, system in enumerate(chosen.detailed, 1):
        name, types = chosen.names[system], board.types(system)
        caption = language.pick(
            tr=f"{name} sisteminin türlere göre skorları", en=f"Scores by type for {name}"
        )
        caption += _stop(language) + language.show(captions.means(board, [system]))
        caption += language.show(captions.macro_types(board, [system]))
        if len(types) > MOST_TYPES:
            caption += language.pick(
                tr=f" Toplam {len(types)} satırdan ilk {MOST_TYPES} tanesi gösterilmiştir.",
                en=f" Shown are the first {MOST_TYPES} of {len(types)}.",
            )
        table = breakdowns.types_table(board, system, types[:MOST_TYPES], (), language)
        yield f"types-{number}", Float(table, caption)
