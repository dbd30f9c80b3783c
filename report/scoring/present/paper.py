"""`tables.tex`: the report's tables of numbers, for a paper."""

from collections.abc import Iterator

from report.language.formats import Language
from report.render.tex import tex_file, tex_table
from report.scoring.present import captions
from report.scoring.present.exhibits import MOST_TYPES, Exhibits
from report.scoring.score.bootstrap import CONFIDENCE
from report.scoring.score.metrics import LEVEL


def tables_tex(exhibits: Exhibits, signature: str, language: Language) -> bytes:
    tables = [
        tex_table(exhibits.tables[name](language), caption, f"tab:{name}", language)
        for name, caption in _captions(exhibits, language)
        if name in exhibits.tables
    ]
    return tex_file(tables, signature).encode()


def _captions(exhibits: Exhibits, language: Language) -> Iterator[tuple[str, str]]:
    board, pick = exhibits.board, language.pick
    unit = language.show(exhibits.unit)
    confidence, level = language.percent(CONFIDENCE, 0), language.number(LEVEL, 2)

    def cut(shown: int, of: int) -> str:
        note = pick(
            tr=f" Toplam {of} satırdan ilk {shown} tanesi gösterilmiştir.",
            en=f" Shown are the first {shown} of {of}.",
        )
        return note if shown < of else ""

    shown = language.show(captions.shown_of_all(board, exhibits.lead, exhibits.shown))
    compared = language.show(
        captions.pairs_of_all(
            board, exhibits.lead, exhibits.compared, exhibits.rivals, exhibits.shown
        )
    )
    compared = language.show(captions.planned_pairs(board)) + compared
    means = language.show(captions.means(board, exhibits.shown))

    def for_each_group(name: str, caption: str) -> Iterator[tuple[str, str]]:
        return ((name + ending, caption) for ending in exhibits.groups)

    if board.units.size == 1:
        caption = pick(tr="Skorlar.", en="Scores.")
    else:
        caption = pick(
            tr=f"Skorlar ve {confidence} güven aralıkları ({unit}ler yeniden örneklenerek).",
            en=f"Scores, with {confidence} confidence intervals from resampling the {unit}s.",
        )
    yield from for_each_group("scores", caption + means + shown)
    if board.units.size > 1 and len(board.runs) > 1:
        caption = pick(
            tr=f"Sistemler arasındaki farklar ve {confidence} güven aralıkları. ≈ işareti, Holm "
            f"düzeltmeli p değeri {level} altında olmayan farkı gösterir.",
            en=f"Differences between the systems, with {confidence} confidence intervals. The "
            f"sign ≈ marks one whose p-value is not below {level} after Holm’s adjustment.",
        )
        yield from for_each_group("gaps", caption + compared)
        caption = pick(
            tr="Holm düzeltmeli eşli p değerleri; altlarında düzeltilmemiş değerler.",
            en="Paired p-values after Holm’s adjustment, with the unadjusted ones below.",
        )
        yield from for_each_group("p-values", caption + compared)
    groups = language.show(captions.small_numbers(board, exhibits.shown))
    macro = language.show(captions.macro_types(board, exhibits.shown))
    caption = pick(tr="Aralıklarda kesinlik, duyarlılık ve F1.", en="Precision, recall and F1.")
    yield "averages", caption + means + macro + shown
    yield "lengths", pick(tr="Aralık uzunluğuna göre F1.", en="F1 by span length.") + groups + shown
    caption = pick(
        tr="Eğitimde görülmüş ve görülmemiş aralıklarda F1.",
        en="F1 on spans seen and unseen in training.",
    )
    yield "seen", caption + groups + shown
    caption = pick(tr="Aralık hatalarının dağılımı.", en="Span errors by kind.")
    yield "errors", caption + means + shown
    for number, system in enumerate(exhibits.detailed, 1):
        name = exhibits.names[system]
        caption = pick(
            tr=f"{name} sisteminin türlere göre skorları.",
            en=f"Scores by type for {name}.",
        )
        caption += language.show(captions.means(board, [system]))
        caption += language.show(captions.macro_types(board, [system]))
        yield f"types-{number}", caption + cut(MOST_TYPES, len(board.types(system)))
