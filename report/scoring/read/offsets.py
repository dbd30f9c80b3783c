"""JSON documents that give their spans as character offsets."""

from array import array
from dataclasses import dataclass, field
from typing import Any

from report.scoring.read.headers import PREDICTION, names_role
from report.scoring.read.jsonl import Values, is_span
from report.scoring.read.layers import unread_prediction
from report.scoring.read.limits import MAX_DOCUMENTS
from report.scoring.read.source import too_many_documents
from report.scoring.read.tags import integer_of
from report.support.errors import InputError
from report.support.text import quoted

OFFSETS_FORM = '{"text": "Ada geldi", "spans": [{"start": 0, "end": 3, "label": "PER"}]}'
_SPAN_LISTS = ("spans", "ents", "entities", "label", "labels")
_STARTS, _ENDS = ("start", "start_offset", "start_char"), ("end", "end_offset", "end_char")
_TYPES = ("label", "entity_group", "type", "entity")

RawSpan = tuple[int, int, str, str | None]  # start, end, type, and the words that it quotes


@dataclass
class OffsetFile:
    """As it was written. Spans are checked once gold's text is at hand."""

    path: str
    key: str | None = None  # under which the spans stand
    other_key: str | None = None  # under which other spans stand
    lines: "array[int]" = field(default_factory=lambda: array("q"))
    texts: list[str | None] = field(default_factory=list)
    spans: list[tuple[RawSpan, ...]] = field(default_factory=list)
    classes: list[str] = field(default_factory=list)
    unaccepted: list[int] = field(default_factory=list)  # lines that Prodigy's user turned down


def has_offsets(record: Any) -> bool:
    if isinstance(record, list):
        return bool(record) and (is_span(record[0]) or _is_pair(record))
    if not isinstance(record, dict) or {"tags", "ner_tags"} & _given(record):
        return False
    lists = [record[key] for key in _SPAN_LISTS if isinstance(record.get(key), list)]
    if any(is_span(spans[0]) for spans in lists if spans):
        return True
    return not any(lists) and ("text" in record or (bool(lists) and "tokens" not in record))


def read_offsets(path: str, records: Values, *, is_prediction: bool) -> OffsetFile:
    file, keys, has_spans = OffsetFile(path), "", False
    for line, record in records:
        if isinstance(record, list) and _is_pair(record):
            record = {**record[1], "text": record[0]}
        try:
            key, spans = _span_list(record)
            text = record.get("text") if isinstance(record, dict) else None
            if not isinstance(text, str) and (text is not None or not is_prediction):
                raise InputError(f'offsets need the document\'s "text", as in {OFFSETS_FORM}.')
            file.spans.append(tuple(map(_span, spans or ())))
        except InputError as error:
            raise InputError(f"{path}:{line}: {error}") from None
        file.key, has_spans = file.key or key, has_spans or spans is not None
        file.lines.append(line)
        file.texts.append(text)
        if len(file.lines) > MAX_DOCUMENTS:
            raise too_many_documents(path)
        if isinstance(record, dict):
            keys = keys or ", ".join(record)
            _read_the_rest(file, record, spans or [], is_prediction)
    if not has_spans:
        raise InputError(
            f'{path}:{file.lines[0]}: no object has "tags", "ner_tags" or "spans"; the first '
            f"one's keys are {quoted(keys)}. Offsets are read as {OFFSETS_FORM}."
        )
    return file


def _read_the_rest(
    file: OffsetFile, record: dict[str, Any], spans: list[Any], is_prediction: bool
) -> None:
    line = file.lines[-1]
    if not is_prediction and isinstance(label := record.get("label"), str) and label.strip():
        file.classes.append(label)
    if record.get("answer") in ("reject", "ignore"):
        file.unaccepted.append(line)
    if {"tags", "ner_tags"} & _given(record) and not spans:
        raise InputError(f"{file.path}:{line}: this has tags, but the first document has offsets.")
    for key, value in record.items():
        if type(value) is not list or value == spans:
            continue
        are_spans = bool(value) and is_span(value[0]) and span_type(value[0]) is not None
        if is_prediction and (are_spans or not value) and names_role(key, PREDICTION):
            raise unread_prediction(f"{file.path}:{line}", file.key or "spans", key)
        if are_spans and key != "tokens":
            file.other_key = file.other_key or key


def _given(record: dict[str, Any]) -> set[str]:
    return {key for key, value in record.items() if value is not None}


def _is_pair(record: list[Any]) -> bool:
    """spaCy's training data: a text, and its annotations."""
    return len(record) == 2 and isinstance(record[0], str) and isinstance(record[1], dict)


def _span_list(record: Any) -> tuple[str | None, list[Any] | None]:
    if isinstance(record, list):
        return None, record
    if not isinstance(record, dict):
        raise InputError(f"expected a document such as {OFFSETS_FORM}.")
    lists = {key: record[key] for key in _SPAN_LISTS if isinstance(record.get(key), list)}
    # A list of strings under `label` holds the document's classes.
    lists = {k: v for k, v in lists.items() if not (v and k[0] == "l" and isinstance(v[0], str))}
    filled = [key for key, spans in lists.items() if spans]
    for other in filled[1:]:
        if [_span(s)[:3] for s in lists[other]] != [_span(s)[:3] for s in lists[filled[0]]]:
            raise InputError(
                f"{quoted(filled[0])} and {quoted(other)} hold different spans. Keep one of them."
            )
    for key in _SPAN_LISTS[:3]:
        if not filled and record.get(key):
            raise InputError(f"{quoted(key)} must be a list, as in {OFFSETS_FORM}.")
    first = next(iter(filled or lists), None)
    return first, None if first is None else lists[first]


def _span(given: Any) -> RawSpan:
    start = end = words = None
    if isinstance(given, list) and len(given) >= 3:
        start, end = given[:2]
    elif isinstance(given, dict):
        start, end = _first(given, _STARTS), _first(given, _ENDS)
        words = _first(given, ("text", "word"))
    if type(start) is not int or type(end) is not int:
        start, end = integer_of(str(start)), integer_of(str(end))  # pandas writes 3.0
    name = span_type(given)
    if type(start) is not int or type(end) is not int or type(name) not in (str, int):
        raise InputError(
            f"the span {quoted(str(given))} needs a type, and whole numbers as its start and "
            f"end, as in {OFFSETS_FORM}."
        )
    return start, end, str(name), words if isinstance(words, str) else None


def span_type(span: Any) -> Any:
    if isinstance(span, dict):
        return _first(span, _TYPES)
    return span[2] if isinstance(span, list) and len(span) >= 3 else None


def _first(span: dict[str, Any], keys: tuple[str, ...]) -> Any:
    for key in keys:
        if key in span:
            return span[key]
    return None
