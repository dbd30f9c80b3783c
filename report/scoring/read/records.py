"""JSON documents that hold a tag for each token."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from report.scoring.read.headers import PREDICTION, names_role
from report.scoring.read.jsonl import FORM, Values, is_span
from report.scoring.read.layers import unread_prediction
from report.scoring.read.lists import RawDocument, collect_documents
from report.scoring.read.offsets import OffsetFile, has_offsets, read_offsets, span_type
from report.scoring.read.source import LayerBuilder, Source, TagColumn, no_tokens
from report.support.errors import InputError
from report.support.text import quoted

_USUAL_KEYS = {"id", "tokens", "tags", "ner_tags", "label"}
# Integers under these keys are not the ids of entity tags.
_OTHER_INTEGERS = re.compile(
    r"(^|_)(mask|[ux]?pos|chunks?|heads?|deps?|deprel|idx|index|starts?|ends?|offsets?)(_|$)"
    r"|^((input|word|token|token_type|sentence)_)?ids?$"
)
_MOST_LAYERS = 20
_BATCH_TAGS = 8192


def read_records(path: str, values: Values, *, is_prediction: bool) -> Source | OffsetFile:
    records = ((line, _with_plain_keys(value)) for line, value in values)
    first = next(records, None)
    if first is None:
        raise no_tokens(path)
    if has_offsets(first[1]) or first[1] == []:
        return read_offsets(path, chain([first], records), is_prediction=is_prediction)
    reader = _Reader(path, is_prediction)
    source = collect_documents(path, reader.documents(chain([first], records)), is_file=True)
    source.column = reader.key
    source.add_layers(reader.layers())
    return source


def _with_plain_keys(value: Any) -> Any:
    if not isinstance(value, dict) or value.keys() <= _USUAL_KEYS:
        return value
    return {key.strip().lower(): item for key, item in value.items()}


class _Reader:
    def __init__(self, path: str, is_prediction: bool) -> None:
        self._path, self._is_prediction = path, is_prediction
        self._layers: dict[str, tuple[LayerBuilder, list[str]]] = {}
        self.key: str | None = None

    def documents(self, records: Values) -> Iterator[RawDocument]:
        for line, record in records:
            if isinstance(record, list) and self._is_prediction:
                yield RawDocument(line, None, record, None)
                continue
            if not isinstance(record, dict):
                raise InputError(f"{self._path}:{line}: the line is not a JSON object. {FORM}")
            key = "ner_tags" if record.get("tags") is None else "tags"
            tokens, tags = record.get("tokens"), record.get(key)
            if tags is None or (tokens is None and not self._is_prediction):
                wanted = '"tags" or "ner_tags"' if tags is None else '"tokens"'
                keys = quoted(", ".join(k for k, value in record.items() if value is not None))
                raise InputError(
                    f"{self._path}:{line}: the object has no {wanted}; its keys are {keys}."
                )
            if isinstance(tags, dict):
                raise InputError(
                    f"{self._path}:{line}: the line holds a whole table, column by column. {FORM}"
                )
            self.key = self.key or key
            for other, value in record.items():
                if type(value) is list and other not in (key, "tokens"):
                    self._add_layer(line, key, tags, other, value)
            label = None if self._is_prediction else record.get("label")
            yield RawDocument(line, tokens, tags, None if label == "" else label)

    def layers(self) -> Iterator[LayerBuilder]:
        for builder, waiting in self._layers.values():
            builder.add(TagColumn(waiting))
            yield builder

    def _add_layer(self, line: int, key: str, tags: Any, other: str, value: list[Any]) -> None:
        kinds = set(map(type, value))
        are_tags = kinds <= {str, int}
        # In a data set with a column of predictions added, the tags are still gold's.
        is_prediction = self._is_prediction and value != tags and names_role(other, PREDICTION)
        if is_prediction and (are_tags or is_span(value[0])):
            raise unread_prediction(f"{self._path}:{line}", key, other)
        if not are_tags and is_span(value[0]) and span_type(value[0]):
            value, are_tags = [f"B-{span_type(span)}" for span in value], True
        if not value or not are_tags or (int in kinds and _OTHER_INTEGERS.search(other)):
            return
        if other not in self._layers and len(self._layers) < _MOST_LAYERS:
            self._layers[other] = LayerBuilder(other), []
        if other in self._layers:
            builder, waiting = self._layers[other]
            waiting.extend(map(str, value))
            if len(waiting) > _BATCH_TAGS:
                builder.add(TagColumn(waiting))
                waiting.clear()
