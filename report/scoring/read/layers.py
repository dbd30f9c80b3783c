"""Other columns or lists of tags than the one that was read, and what they give away."""

from collections.abc import Collection, Iterator

import numpy as np

from report.scoring.read.source import Layer, Source
from report.scoring.read.tags import (
    BARE_PREFIXES,
    IGNORED,
    UNTYPED_SPAN,
    Labels,
    integer_of,
    is_prefixed,
)
from report.scoring.score.definitions import OUTSIDE
from report.support.errors import InputError
from report.support.text import quoted, shortened

# The types of CoNLL-2003's chunk column, in English and in German.
_PHRASES = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "NC", "VC", "PC"}
# Outside, and a tag for each of a type's four prefixes.
_TAGS_A_TYPE = 4


def type_of(tag: str) -> str:
    return tag[2:] if is_prefixed(tag) else tag


def are_phrases(types: Collection[str], read: Collection[str]) -> bool:
    return not _PHRASES.isdisjoint(types) and set(read).isdisjoint(set(types) - {OUTSIDE})


def warn_of_layers(gold: Source, outside: Collection[str], labels: Labels | None) -> None:
    for layer in _rivals(gold, outside, labels):
        names = [tag for tag in layer.names if tag != OUTSIDE and tag not in outside]
        if len(layer.ids) != len(gold.tag_ids):
            continue
        if isinstance(layer.place, int) and names:
            gold.notice("other_layer", read=gold.column or 0, column=layer.place)
        elif names and (labels or layer.place == "ner_tags" or integer_of(names[0]) is None):
            gold.notice("other_list", read=str(gold.column), key=shortened(str(layer.place)))
        else:
            continue
        return


def refuse_gold_as_prediction(
    gold: Source, copy: Source, outside: Collection[str], labels: Labels | None
) -> None:
    """`copy` is a prediction whose spans are gold's. Its real tags may lie beside those."""
    for layer in _rivals(copy, outside, labels):
        if any(layer.has_same_tags(other) for other in gold.layers):
            continue  # a copy of a gold file with several layers
        if isinstance(layer.place, int):
            raise InputError(
                f"{copy.path}: column {copy.column} equals gold, and column {layer.place} holds "
                "other tags, so gold would probably be read as the prediction. Name the "
                f"prediction's column: --tag-column {layer.place}, or --tag-column {copy.column}."
            )
        raise unread_prediction(copy.place(0), str(copy.column), layer.place)


def unread_prediction(place: str, read: str, other: str) -> InputError:
    return InputError(
        f"{place}: the object has {quoted(other)} beside {quoted(read)}, which may be gold's. "
        f'Keep only the prediction, under "{read}".'
    )


def _rivals(source: Source, outside: Collection[str], labels: Labels | None) -> Iterator[Layer]:
    """The layers that could be meant in place of the one that was read."""
    for layer in source.layers:
        if layer.place == "ner_tags" or _could_be_tags(layer, source, outside, labels):
            yield layer


def _could_be_tags(
    layer: Layer, source: Source, outside: Collection[str], labels: Labels | None
) -> bool:
    read = {type_of(tag) for tag in source.tag_names}
    is_plain = not all(tag == OUTSIDE or is_prefixed(tag) for tag in source.tag_names)
    tags = [OUTSIDE if tag in outside else tag for tag in layer.names]
    numbers = [number for tag in tags if (number := integer_of(tag)) is not None]
    if numbers:
        known = labels or range(_TAGS_A_TYPE * len(read))
        return all(number in known or number == IGNORED for number in numbers)
    if not is_plain and all(tag == OUTSIDE or is_prefixed(tag) for tag in tags):
        return not are_phrases({type_of(tag) for tag in tags}, read)
    read |= BARE_PREFIXES if UNTYPED_SPAN in read else set()
    is_known = np.array([type_of(tag) in read for tag in tags])
    return bool(is_known[layer.ids].mean() >= 0.5)
