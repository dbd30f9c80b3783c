"""What sets one metric apart from the others, short of its counting, which needs NumPy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from report.language.formats import LANGUAGES
from report.support.errors import InputError
from report.support.text import quoted


@dataclass(frozen=True)
class Metric:
    name: Mapping[str, str]
    title: Mapping[str, str]
    procedure: Mapping[str, str]
    # A mean of the documents' own shares is undefined if none has anything to find.
    is_mean: bool = False
    # Of a user's own metric: the score of each procedure that was tried as its baseline.
    tried: Mapping[str, float] = field(default_factory=dict)

    @property
    def is_own(self) -> bool:
        return bool(self.tried)

    @property
    def english_noun(self) -> str:
        """Its title inside an English sentence, such as "entity F1"."""
        title = self.title["en"]
        return title[0].lower() + title[1:]

    @property
    def procedure_key(self) -> str | None:
        """The key of its baseline in `PROCEDURES`. Document accuracy's is not among them."""
        return next((key for key, words in PROCEDURES.items() if words == self.procedure), None)


DEFAULT_METRIC = "entity"
# A gap with an adjusted p-value below this is called clear.
LEVEL = 0.05
MAX_OWN_METRICS = 30
MAX_NAME_LENGTH = 60

# They learn nothing, and one of them is the baseline of a user's own metric.
PROCEDURES = {
    "mark_nothing": {"tr": "Hiçbir şeyi işaretleme", "en": "Mark nothing"},
    "majority_tag": {
        "tr": "En sık etiketi her belirtece yaz",
        "en": "Write the majority label on every token",
    },
    "mark_everything": {"tr": "Her şeyi işaretle", "en": "Mark everything"},
}
# Those that every evaluation has.
METRICS = {
    "token": Metric(
        {"tr": "Belirteç", "en": "Token"},
        {"tr": "Belirteç doğruluğu", "en": "Token accuracy"},
        PROCEDURES["majority_tag"],
    ),
    "entity": Metric(
        {"tr": "Varlık", "en": "Entity"},
        {"tr": "Varlık F1 skoru", "en": "Entity F1"},
        PROCEDURES["mark_nothing"],
    ),
    "document": Metric(
        {"tr": "Belge", "en": "Document"},
        {"tr": "Belge doğruluğu", "en": "Document accuracy"},
        {"tr": "Hep en sık sınıfı söyle", "en": "Answer the majority class"},
    ),
    "overlap": Metric(
        {"tr": "Örtüşme", "en": "Overlap"},
        {"tr": "Örtüşme", "en": "Overlap"},
        PROCEDURES["mark_everything"],
        is_mean=True,
    ),
}


def own_metric(name: str, baseline: str, tried: Mapping[str, Fraction]) -> Metric:
    """Return a user's metric, given the key of its baseline's procedure and each one's score."""
    names = metric_name(name)
    scores = {procedure: float(score) for procedure, score in tried.items()}
    return Metric(names, names, PROCEDURES[baseline], tried=scores)


def metric_name(key: str) -> Mapping[str, str]:
    """Return a metric's name in each language. A user's own has only the one."""
    return METRICS[key].name if key in METRICS else dict.fromkeys(LANGUAGES, key)


def lead_first(metrics: Iterable[str], lead: str | None) -> list[str]:
    return sorted(metrics, key=lambda key: key != lead)


def require_own_metrics(metrics: object) -> None:
    """Refuse anything but functions under names of their own."""
    require_named_functions("metrics", metrics, MAX_OWN_METRICS)
    assert isinstance(metrics, Mapping)
    taken = {name.casefold() for metric in METRICS.values() for name in metric.name.values()}
    for name in metrics:
        if name.strip().casefold() in taken:
            raise InputError(f"metrics: {quoted(name)} is a metric already. Choose another name.")


def require_named_functions(option: str, given: object, most: int) -> None:
    """Refuse anything but a dict from names, which can head a table's row, to functions."""
    if not isinstance(given, Mapping):
        raise InputError(f'{option} maps names to functions, as in {option}={{"mine": function}}.')
    if len(given) > most:
        raise InputError(f"{option} has {len(given)} functions, and the limit is {most}.")
    for name, function in given.items():
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise InputError(
                f"{option}: a name is a string of 1 to {MAX_NAME_LENGTH} characters, "
                f"and {quoted(str(name))} is not."
            )
        if not callable(function):
            raise InputError(
                f"{option}: {quoted(name)} must be a function, not a value of the type "
                f"{type(function).__name__}. Give the function's name, without calling it."
            )
