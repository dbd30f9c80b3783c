"""The field's terms in both languages, for tables, figures and summaries."""

from collections.abc import Iterable, Mapping, Sequence

from report.language.formats import Language
from report.language.numbers import Printed

ERROR_NAMES = {
    "exact": {"tr": "Tam", "en": "Exact"},
    "wrong_label": {"tr": "Yanlış etiket", "en": "Wrong label"},
    "split": {"tr": "Bölünmüş", "en": "Split"},
    "wrong_boundary": {"tr": "Yanlış sınır", "en": "Wrong boundary"},
    "missed": {"tr": "Kaçırılmış", "en": "Missed"},
    "spurious": {"tr": "Fazladan", "en": "Spurious"},
}

SETTING_NAMES = {
    "strict": {"tr": "katı eşleşme", "en": "strict matching"},
    "outside": {"tr": "O sayılan etiketler", "en": "tags that mean O"},
    "rename": {"tr": "yeniden adlandırılan türler", "en": "renamed types"},
    "baselines_from": {"tr": "tabanların öğrenildiği veri", "en": "baselines learned from"},
    "compare": {
        "tr": "öbürleriyle karşılaştırılan sistem",
        "en": "system compared with the others",
    },
    "seed": {"tr": "tohum", "en": "seed"},
    "notes": {"tr": "not sayısı", "en": "notes"},
    "held_out": {"tr": "ayrılmış not sayısı", "en": "held-out notes"},
    "phrase_threshold": {"tr": "öbek eşiği", "en": "phrase threshold"},
    "token_threshold": {"tr": "belirteç eşiği", "en": "token threshold"},
    "draws": {"tr": "yeniden çekiliş sayısı", "en": "redraws"},
}

# The Turkish words all take the same suffixes, which the report's prose relies on.
NOUNS = {
    "document": {"tr": "belge", "en": "document"},
    "sentence": {"tr": "cümle", "en": "sentence"},
    "article": {"tr": "makale", "en": "article"},
}

BASELINE = {"tr": "Taban", "en": "Baseline"}
GOLD = {"tr": "Altın", "en": "Gold"}
METRIC = {"tr": "Ölçüt", "en": "Metric"}
SYSTEM = {"tr": "Sistem", "en": "System"}
EVALUATION_REPORT = {"tr": "Değerlendirme raporu", "en": "Evaluation report"}
IN_PERCENT = {
    "tr": "Skorlar yüzde, farklar yüzde puan olarak verilmiştir.",
    "en": "Scores are percentages, and differences are percentage points.",
}


def item_noun(*, in_columns: bool, in_articles: bool) -> dict[str, str]:
    """Return what one of gold's items is called. A JSON record or a list may be a whole text."""
    return NOUNS["sentence" if in_columns or in_articles else "document"]


def baseline_heading(systems: Iterable[str], language: Language) -> str:
    return unlike(systems, language, BASELINE, {"tr": "Basit taban", "en": "Trivial baseline"})


def gold_heading(systems: Iterable[str], language: Language) -> str:
    return unlike(systems, language, GOLD, {"tr": "Altın etiketleme", "en": "Gold labelling"})


def with_deviation(score: float, sd: float | None, language: Language) -> Printed:
    if sd is None:
        return language.score(score)
    return Printed(f"{language.score(score)}\xa0±\xa0{language.score(sd)}")


def order_text(tiers: Sequence[Sequence[str]], labels: Mapping[str, str]) -> str:
    return " > ".join(" = ".join(labels.get(name, name) for name in tier) for tier in tiers)


def unlike(names: Iterable[str], language: Language, usual: object, other: object) -> str:
    """Return a heading that none of a user's names looks like."""
    taken = {name.strip().casefold() for name in names}
    heading = language.show(other if language.show(usual).casefold() in taken else usual)
    while heading.casefold() in taken:
        heading = f"({heading})"
    return heading
