"""Lining a prediction up with gold, token for token."""

from itertools import islice
from operator import ne

import numpy as np

from report.scoring.read.source import Source
from report.scoring.score.tagging import Array
from report.support.errors import InputError
from report.support.text import quoted, shortened


def align(gold: Source, prediction: Source) -> None:
    if gold.characters and not _has_same_words(gold, prediction):
        raise InputError(
            f"{prediction.place(0)}: this has a tag for each token, but gold, {gold.path}, has "
            "character offsets, and other tokens. Give the prediction as offsets too."
        )
    unbroken = prediction.is_file and len(prediction.bounds) == 2 < len(gold.bounds)
    by_lines = any(notice.kind == "document_lines" for notice in prediction.notices)
    if unbroken and not by_lines and prediction.bounds[-1] == gold.bounds[-1]:
        prediction.bounds = gold.bounds
        prediction.notice("cut")
    _require_same_shape(gold, prediction)

    differs = _differing_words(gold, prediction)
    if not differs.any():
        return
    count, first = int(differs.sum()), int(differs.argmax())
    found, expected = prediction.word(first), gold.word(first)
    if 2 * count > len(differs):
        raise InputError(
            f"{prediction.place(first)}: {count:,} of {len(differs):,} tokens differ from gold, "
            f"starting with {quoted(found)} for {quoted(expected)} at {gold.place(first)}. "
            "This is probably the wrong file."
        )
    prediction.notice(
        "respelt",
        count=count,
        place=prediction.place(first, short=True),
        found=shortened(found),
        expected=shortened(expected),
    )


def require_same_gold(first: Source, other: Source) -> None:
    _require_same_shape(first, other)
    ids = {name: tag_id for tag_id, name in enumerate(first.tag_names)}
    translated = np.array([ids.get(name, -1) for name in other.tag_names], dtype=np.int16)
    for differs in (translated[other.tag_ids] != first.tag_ids, _differing_words(first, other)):
        if differs.any():
            token = int(differs.argmax())
            raise InputError(
                f"{other.place(token)}: the token or its gold tag differs from "
                f"{first.place(token)}. Merged files must hold the same gold."
            )


def _require_same_shape(gold: Source, other: Source) -> None:
    shared = min(len(gold.bounds), len(other.bounds))
    unequal = np.flatnonzero(gold.bounds[:shared] != other.bounds[:shared])
    if len(unequal):
        document = int(unequal[0])
        start = int(gold.bounds[document - 1])
        found, expected = other.bounds[document] - start, gold.bounds[document] - start
        raise InputError(
            f"{other.place(start)}: document {document} has length {found}, but in gold, at "
            f"{gold.place(start)}, it has length {expected}. "
            f"{_first_parting(gold, other, start, start + min(found, expected))}"
            "Each gold token needs one tag."
        )
    if len(gold.bounds) != len(other.bounds):
        parting = int(gold.bounds[shared - 1])
        fewer = len(other.bounds) < len(gold.bounds)
        raise InputError(
            f"{other.place(parting)}: there are {'fewer' if fewer else 'more'} documents than in "
            f"gold, {len(other.bounds) - 1:,} against {len(gold.bounds) - 1:,}: "
            f"gold {'goes on' if fewer else 'ends'} at {gold.place(parting)}. "
            "Each gold document needs one prediction."
        )


def _first_parting(gold: Source, other: Source, start: int, end: int) -> str:
    pairs = islice(zip(gold.words or (), other.words or (), strict=False), start, end)
    for token, (expected, found) in enumerate(pairs, start):
        if expected != found:
            return (
                f"They part at {other.place(token)} ({quoted(found)}) and "
                f"{gold.place(token)} ({quoted(expected)}). "
            )
    return ""


def _has_same_words(gold: Source, other: Source) -> bool:
    return bool(gold.words and other.words and gold.words.digest() == other.words.digest())


def _differing_words(gold: Source, other: Source) -> Array:
    if gold.words is None or other.words is None or _has_same_words(gold, other):
        return np.zeros(0, dtype=bool)
    return np.fromiter(map(ne, gold.words, other.words), dtype=bool)
