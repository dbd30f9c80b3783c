"""The seeded generator of field notes, and their gold labelling."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from report.lesson.experiment.vocabulary import CLASS_OF, CLASSES, FILLERS, PHRASES, REGIONS, SHARES
from report.scoring.score.definitions import OUTSIDE, Tags

SECOND_CHANCE = 0.55
BORROW_CHANCE = 0.34
FILLER_CHANCE = 0.62
REGION_CHANCE = 0.30
RUNNING_SHARES = dict(zip(CLASSES, accumulate(SHARES.values()), strict=True))


class Note(NamedTuple):
    label: str
    phrases: tuple[str, ...]

    @property
    def words(self) -> list[str]:
        return " ".join(self.phrases).split()


def random_stream(seed: int, index: int) -> Iterator[float]:
    """Draws in [0, 1). Each note has its own stream, so no note depends on another."""
    state = seed + 41000 + index
    state = (state ^ (state >> 16)) * 2246822507 % 2**32
    state = (state ^ (state >> 13)) * 3266489909 % 2**32
    state ^= state >> 16
    while True:
        state = (state * 1664525 + 1013904223) % 2**32
        yield state / 2**32


def pick(draws: Iterator[float], items: Sequence[str]) -> str:
    return items[int(next(draws) * len(items))]


def pick_class(draws: Iterator[float]) -> str:
    draw = next(draws)
    for name, total in RUNNING_SHARES.items():
        if total > draw:
            return name
    return CLASSES[-1]


def make_note(seed: int, index: int) -> Note:
    draws = random_stream(seed, index)
    label = pick_class(draws)
    phrases = [pick(draws, PHRASES[label])]
    if next(draws) < SECOND_CHANCE:
        phrases.append(pick(draws, PHRASES[label]))
    if next(draws) < BORROW_CHANCE:
        phrases.append(pick(draws, PHRASES[pick(draws, CLASSES)]))
    if next(draws) < FILLER_CHANCE:
        phrases.append(pick(draws, FILLERS))
    if next(draws) < REGION_CHANCE:
        phrases.append(pick(draws, REGIONS))
    return Note(label, tuple(phrases))


def gold_label(phrase: str, note_label: str) -> str:
    return note_label if CLASS_OF.get(phrase) == note_label else OUTSIDE


def gold_tags(note: Note) -> Tags:
    return [gold_label(p, note.label) for p in note.phrases for _ in p.split()]
