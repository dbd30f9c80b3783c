"""The four metrics.

Each one reads a document as two counts, a part and a whole. Scores are exact
fractions of those counts, so that two systems that tie really compare equal.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from operator import eq

METRICS = ("token", "entity", "document", "overlap")
OUTSIDE = "O"

Tags = Sequence[str]
Span = tuple[int, int, str]  # first token, one past the last token, label
Spans = Sequence[Span]
Counts = tuple[int, int]  # part, whole


def find_spans(tags: Tags) -> Spans:
    spans, start = [], 0
    for label, run in groupby(tags):
        end = start + len(list(run))
        if label != OUTSIDE:
            spans.append((start, end, label))
        start = end
    return spans


# On a tie, max() keeps the label that comes first in the document.
def derived_class(spans: Spans, default: str) -> str:
    sizes: dict[str, int] = {}
    for start, end, label in spans:
        sizes[label] = sizes.get(label, 0) + end - start
    return max(sizes, key=sizes.__getitem__) if sizes else default


def token_counts(gold: Tags, output: Tags) -> Counts:
    return sum(map(eq, gold, output)), len(gold)


def entity_counts(gold: Spans, output: Spans) -> Counts:
    hits = len(set(gold).intersection(output)) if output else 0
    return 2 * hits, len(gold) + len(output)


def document_counts(gold: str, output: str) -> Counts:
    return int(gold == output), 1


# Each word that the output marks pays for one gold word at most: repeats are clipped.
def overlap_counts(words: Sequence[str], gold: Spans, output: Spans) -> Counts:
    if not gold:
        return 0, 0
    wanted: dict[str, int] = {}
    for start, end, _ in gold:
        for word in words[start:end]:
            wanted[word] = wanted.get(word, 0) + 1
    whole = sum(wanted.values())
    for start, end, _ in output:
        for word in filter(wanted.get, words[start:end]):
            wanted[word] -= 1
    return whole - sum(wanted.values()), whole


def pooled(counts: Iterable[Counts]) -> Fraction:
    parts = wholes = 0
    for part, whole in counts:
        parts, wholes = parts + part, wholes + whole
    return Fraction(parts, wholes) if wholes else Fraction(0)


# Documents with nothing to find are left out. Equal shares are added once, for speed.
def averaged(counts: Iterable[Counts]) -> Fraction:
    shares = Counter((part, whole) for part, whole in counts if whole)
    total = sum(Fraction(n * part, whole) for (part, whole), n in shares.items())
    return Fraction(total, shares.total())


def ranking(scores: Mapping[str, Fraction]) -> list[list[str]]:
    """Tiers of systems, best first. Systems that tie share a tier."""
    levels = sorted(set(scores.values()), reverse=True)
    return [[name for name in scores if scores[name] == level] for level in levels]
