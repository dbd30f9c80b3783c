"""What sets one metric apart from the others, short of its counting, which needs NumPy."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    name: Mapping[str, str]
    title: Mapping[str, str]
    procedure: Mapping[str, str]
    # A mean of the documents' own shares is undefined if none has anything to find.
    is_mean: bool = False


DEFAULT_METRIC = "entity"
# A gap with an adjusted p-value below this is called clear.
LEVEL = 0.05
METRICS = {
    "token": Metric(
        {"tr": "Belirteç", "en": "Token"},
        {"tr": "Belirteç doğruluğu", "en": "Token accuracy"},
        {"tr": "En sık etiketi her belirtece yaz", "en": "Write the majority label on every token"},
    ),
    "entity": Metric(
        {"tr": "Varlık", "en": "Entity"},
        {"tr": "Varlık F1 skoru", "en": "Entity F1"},
        {"tr": "Hiçbir şeyi işaretleme", "en": "Mark nothing"},
    ),
    "document": Metric(
        {"tr": "Belge", "en": "Document"},
        {"tr": "Belge doğruluğu", "en": "Document accuracy"},
        {"tr": "Hep en sık sınıfı söyle", "en": "Answer the majority class"},
    ),
    "overlap": Metric(
        {"tr": "Örtüşme", "en": "Overlap"},
        {"tr": "Örtüşme", "en": "Overlap"},
        {"tr": "Her şeyi işaretle", "en": "Mark everything"},
        is_mean=True,
    ),
}


def lead_first(lead: str | None) -> list[str]:
    return sorted(METRICS, key=lambda key: key != lead)
