"""What is learned from the training notes, and the four systems."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from report.lesson.experiment.generator import Note, gold_label
from report.lesson.experiment.vocabulary import CLASS_OF, CLASSES
from report.scoring.score.definitions import OUTSIDE, Tags


class Model(NamedTuple):
    label_counts: Counter[str]
    majority_label: str
    majority_class: str
    phrase_rates: dict[str, float]
    word_rates: dict[str, float]
    votes: dict[str, dict[str, int]]


def most_frequent(counts: Mapping[str, int]) -> str:
    """On a tie, the key that entered the counts first."""
    return max(counts, key=counts.__getitem__)


def marked_rates(occurrences: Sequence[tuple[str, str, int]]) -> dict[str, float]:
    """How often each item is marked, from (item, gold label, times) records."""
    seen: Counter[str] = Counter()
    marked: Counter[str] = Counter()
    for item, label, times in occurrences:
        seen[item] += times
        if label != OUTSIDE:
            marked[item] += times
    return {item: marked[item] / seen[item] for item in seen}


def learn(notes: Sequence[Note]) -> Model:
    # A Counter keeps the order of first sight, which is what breaks the ties.
    pairs = Counter((phrase, note.label) for note in notes for phrase in note.phrases)
    phrases = [(p, gold_label(p, name), n) for (p, name), n in pairs.items()]
    words = [(word, label, n) for p, label, n in phrases for word in p.split()]

    label_counts: Counter[str] = Counter()
    for _, label, times in words:
        label_counts[label] += times
    votes: dict[str, dict[str, int]] = {}
    for (phrase, name), times in pairs.items():
        if phrase in CLASS_OF:
            votes.setdefault(phrase, {})[name] = times
    class_counts = Counter(note.label for note in notes)

    return Model(
        label_counts,
        majority_label=most_frequent(label_counts),
        majority_class=most_frequent({name: class_counts[name] for name in CLASSES}),
        phrase_rates=marked_rates(phrases),
        word_rates=marked_rates(words),
        votes=votes,
    )


def guess_class(note: Note, model: Model) -> str:
    tally: dict[str, int] = {}
    for phrase in note.phrases:
        for name, votes in model.votes.get(phrase, {}).items():
            tally[name] = tally.get(name, 0) + votes
    return most_frequent(tally) if tally else model.majority_class


def phrase_selector(note: Note, model: Model, threshold: float) -> Tags:
    guess = guess_class(note, model)
    tags = []
    for phrase in note.phrases:
        chosen = model.phrase_rates.get(phrase, 0) > threshold
        tags += [guess if chosen else OUTSIDE] * len(phrase.split())
    return tags


def token_selector(note: Note, model: Model, threshold: float) -> Tags:
    guess = guess_class(note, model)
    rates = [model.word_rates.get(word, 0) for word in note.words]
    return [guess if rate > threshold else OUTSIDE for rate in rates]


def narrow_marker(note: Note) -> Tags:
    first = note.phrases[0]
    size = len(first.split())
    return [CLASS_OF[first]] * size + [OUTSIDE] * (len(note.words) - size)


def mark_everything(note: Note, model: Model) -> Tags:
    return [model.majority_class] * len(note.words)
