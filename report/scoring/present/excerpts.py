"""Pieces of the text that the report quotes, as values for its prose."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import Any

import numpy as np

from report.output.blocks import unique_labels
from report.scoring.present.failures import Instance
from report.scoring.score.scoreboard import Scoreboard
from report.scoring.score.tagging import Gold, SpanArrays
from report.support.text import shortened

_CONTEXT = 6
_MOST_TOKENS = 16
_MOST_SPANS = 3
_LONGEST_WORD = 24


def failure_excerpt(board: Scoreboard, system: str, instance: Instance) -> dict[str, Any]:
    """Return a span in its context, and what gold and the system mark there."""
    gold, tokens = board.gold, instance.tokens
    output, types = board.runs[system][instance.run], unique_labels(board.types(system))
    document = int(np.searchsorted(gold.bounds, tokens.start, side="right"))
    first, last = gold.bounds[document - 1 : document + 1].tolist()
    start, end = max(first, tokens.start - _CONTEXT), min(last, tokens.stop + _CONTEXT)
    pieces = [
        _piece("…" if start > first else ""),
        _piece(_text(gold, range(start, tokens.start))),
        _piece(_text(gold, tokens), is_marked=True),
        _piece(_text(gold, range(tokens.stop, end))),
        _piece("…" if end < last else ""),
    ]
    right = _touching(gold.tagging.entities, tokens, gold.offsets)
    given = _touching(output.entities, tokens, gold.offsets)
    # Spans of characters may have the same tokens, and still differ.
    sides = [spans.in_tokens(gold.offsets) for spans in (right, given)]
    needs_lengths = len(sides[0].paired_with(sides[1])[0]) > len(right.paired_with(given)[0])

    def described(spans: SpanArrays) -> dict[str, Any]:
        in_tokens = spans.in_tokens(gold.offsets)
        own_tokens = list(map(range, in_tokens.starts.tolist(), in_tokens.ends.tolist()))
        shown = [
            {
                "type": types[spans.names[spans.types[n]]],
                "text": _text(gold, own),
                "characters": int(spans.ends[n] - spans.starts[n]) if needs_lengths else 0,
            }
            for n, own in enumerate(own_tokens[:_MOST_SPANS])
        ]
        more = len(spans) - len(shown)
        return {"spans": shown, "more": more, "is_the_marked": own_tokens == [tokens]}

    return {
        "document": document,
        "run": instance.run + 1 if len(board.runs[system]) > 1 else 0,
        "pieces": [piece for piece in pieces if piece["text"]],
        "gold": described(right),
        "predicted": described(given),
        # Strict matching sets such spans aside.
        "is_ill_formed": not given and bool(_touching(output.spans, tokens, None)),
    }


def disputed_excerpt(
    board: Scoreboard, systems: Sequence[str], tokens: range
) -> list[dict[str, Any]]:
    """Return the words in pieces, marked where a system's tag is not gold's."""
    if board.gold.words is None:
        return []
    taggings = board.gold.tagging, *(board.runs[name][0] for name in systems)
    tags = zip(*(tagging.tags(tokens.start, tokens.stop) for tagging in taggings), strict=True)
    is_wrong = {token: len(set(own)) > 1 for token, own in zip(tokens, tags, strict=True)}
    pieces = []
    for is_marked, group in groupby(tokens, is_wrong.__getitem__):
        own = list(group)
        pieces.append(_piece(_text(board.gold, range(own[0], own[-1] + 1)), is_marked=is_marked))
    return pieces


def _piece(text: str, *, is_marked: bool = False) -> dict[str, Any]:
    return {"text": text, "is_marked": is_marked}


def _touching(spans: SpanArrays, tokens: range, offsets: Any) -> SpanArrays:
    own = spans.in_tokens(offsets)
    return spans.select((own.starts < tokens.stop) & (own.ends > tokens.start))


def _text(gold: Gold, tokens: range) -> str:
    """Return some tokens of one document. Where it has no words, their numbers stand for them."""
    shown = tokens[:_MOST_TOKENS]
    if not shown:
        return ""
    if gold.words is None:
        first = int(gold.bounds[gold.document_of[tokens.start]])
        words = [str(token - first + 1) for token in shown]
    else:
        own = islice(gold.words.starting_at(tokens.start), len(shown))
        words = [shortened(word, _LONGEST_WORD) for word in own]
    if len(tokens) > len(shown):
        words.append("…")
    return " ".join(words)
