"""Gold, predictions and training data, brought into one scheme and made ready to score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from report.scoring.read.align import align, require_same_gold
from report.scoring.read.layers import refuse_gold_as_prediction, unread_prediction, warn_of_layers
from report.scoring.read.limits import MAX_SYSTEMS
from report.scoring.read.notices import Notice
from report.scoring.read.offsets import OffsetFile
from report.scoring.read.schemes import ParsedTags, own_scheme, read_tags, scheme_beside
from report.scoring.read.source import Source
from report.scoring.read.tags import (
    OTHER_COLUMN,
    PLAIN,
    Labels,
    has_untyped_prefixes,
    resolve_tags,
    type_bare_prefixes,
    warn_of_background,
)
from report.scoring.read.texts import as_source
from report.scoring.score.counts import Majority, learn_majority
from report.scoring.score.definitions import OUTSIDE
from report.scoring.score.scoreboard import Scoreboard, score_systems
from report.scoring.score.spans import Seen
from report.scoring.score.tagging import Gold, SpanArrays, Tagging
from report.support.errors import InputError
from report.support.text import quoted, shortened

OFFSETS = "offsets"


@dataclass(frozen=True)
class Input:
    """What was read from one source. `system` is None for gold and training data."""

    role: str
    system: str | None
    file: str
    scheme: str | None
    documents: int
    tokens: int
    spans: int
    repairs: int
    notices: tuple[Notice, ...]
    dialect: dict[str, object] | None
    tags_from: int | str | None  # a column, counted from 1, or a key


class Corpus:
    """Takes the sources one at a time, so that no prediction's words stay in memory."""

    def __init__(
        self,
        given: Source | OffsetFile,
        *,
        strict: bool = False,
        outside: Sequence[str] = (),
        labels: Labels | None = None,
    ) -> None:
        self.strict, self.outside, self._labels = strict, tuple(outside), labels
        self.inputs: list[Input] = []
        self._source = gold = self._resolved(given)
        self._systems: dict[str, list[Tagging]] = {}
        self._seen: Seen | None = None
        # The first marked tag met, as (is plain, tag, place): all later files must be of its kind.
        self._precedent: tuple[bool, str, str] | None = None

        self._untyped = has_untyped_prefixes(gold)
        if self._untyped:
            gold.notice("untyped")
        if gold.words is None:
            gold.notice("no_tokens")
        tags = self._read(gold)
        if PLAIN in tags.prefixes:
            warn_of_background(gold)
        warn_of_layers(gold, self.outside, labels)
        self._scheme, self._types = own_scheme(gold, tags), set(tags.type_names)
        if gold.classes and len(self._types) > 1 and self._types.isdisjoint(gold.classes):
            gold.notice("foreign_classes")
        tagging = self._tagging(gold, tags, self._scheme, "gold")
        self._gold = _as_gold(gold, tagging, gold.classes)
        self._majority: Majority | None = None

    def add_system(self, name: str, given: Source | OffsetFile) -> None:
        """Under a name that is in use, this is another run of that system."""
        require_system_count(sum(map(len, self._systems.values())) + 1)
        if isinstance(given, Source):
            align(self._source, given)
        source = self._resolved(given, self._source)
        tags = self._read(source)
        foreign = [type_name for type_name in tags.type_names if type_name not in self._types]
        if foreign and len(self._types) > 1:
            source.notice("foreign_types", count=len(foreign), found=shortened(foreign[0]))
        scheme = scheme_beside(source, tags, self._scheme)
        tagging = self._tagging(source, tags, scheme, "system", name)
        self._refuse_gold_in_disguise(source, tagging)
        self._systems.setdefault(name, []).append(tagging)

    def add_training(self, given: Source | OffsetFile) -> None:
        source = self._resolved(given)
        tags = self._read(source)
        warn_of_layers(source, self.outside, self._labels)
        tagging = self._tagging(source, tags, own_scheme(source, tags), "train")
        # Where gold's classes are derived from its tags, the majority class must be too.
        training = _as_gold(source, tagging, source.classes if self._gold.classes else None)
        self._majority = learn_majority(training)
        self._seen = Seen(training, self._gold) if training.words and self._gold.words else None

    def require_same_gold(self, source: Source) -> None:
        resolve_tags(source, self.outside, self._labels)
        self._read(source)
        require_same_gold(self._source, source)

    def score(self, majority: Majority | None = None) -> Scoreboard:
        majority = majority or self._majority or learn_majority(self._gold)
        return score_systems(self._gold, self._systems, majority, self._seen)

    def _resolved(self, given: Source | OffsetFile, gold: Source | None = None) -> Source:
        if isinstance(given, OffsetFile):
            return as_source(given, gold, self.outside, self._labels)
        resolve_tags(given, self.outside, self._labels)
        return given

    def _refuse_gold_in_disguise(self, source: Source, tagging: Tagging) -> None:
        """A perfect score is believed only if the file holds no other prediction."""
        gold = self._gold.tagging
        if not source.characters:
            if source.layers and _are_same(gold.spans, tagging.spans):
                refuse_gold_as_prediction(self._source, source, self.outside, self._labels)
            return
        other, own = source.characters.other_key, self._source.characters
        if other and own and other != own.other_key and _are_same(gold.entities, tagging.entities):
            raise unread_prediction(source.place(0), str(source.column), other)

    def _read(self, source: Source) -> ParsedTags:
        if self._untyped:
            type_bare_prefixes(source)
        tags = read_tags(source)
        if tags.prefixes:
            tag_id = next(i for i, tag in enumerate(source.tag_names) if tag != OUTSIDE)
            plain, tag = PLAIN in tags.prefixes, source.tag_names[tag_id]
            self._precedent = self._precedent or (plain, tag, source.place_of_tag(tag_id))
            if plain != self._precedent[0]:
                raise InputError(
                    f"{source.place_of_tag(tag_id)}: the tag {quoted(tag)} has "
                    f"{'no' if plain else 'a'} prefix, unlike {quoted(self._precedent[1])} at "
                    f"{self._precedent[2]}. Plain labels and prefixed tags do not mix."
                    + (OTHER_COLUMN if source.is_file else "")
                )
        return tags

    def _tagging(
        self,
        source: Source,
        tags: ParsedTags,
        scheme: str | None,
        role: str,
        system: str | None = None,
    ) -> Tagging:
        spans = tags.spans()
        broken = tags.ill_formed(scheme, spans)
        repairs = int(broken.sum())
        discounted = self.strict and role == "system"
        if repairs:
            token = int(spans.starts[broken.argmax()])
            if self.strict and role == "gold":
                raise InputError(
                    f"{source.place(token)}: the gold span that starts here is ill-formed in "
                    f"{scheme} ({repairs} in all). Correct gold, or score without strict matching."
                )
            kind, place = (
                "discounted" if discounted else "repaired",
                source.place(token, short=True),
            )
            source.notice(kind, count=repairs, scheme=str(scheme), place=place)
            if scheme == "IOB1" and not tags.ill_formed("IOB2", spans).any():
                source.notice("iob2_beside_iob1")

        tag_ids, names = source.tag_ids, source.tag_names
        if scheme and self._scheme and scheme != self._scheme:
            tag_ids, names = tags.written_in(self._scheme)
            source.notice("converted", scheme=scheme, target=self._scheme)

        entities = spans.select(~broken) if discounted else spans
        if source.characters:
            scheme, entities = OFFSETS, source.characters.spans
        elif self._source.characters and role == "system":
            starts, ends = self._source.characters.tokens
            entities = replace(
                entities, starts=starts[entities.starts], ends=ends[entities.ends - 1]
            )

        sizes = len(source.bounds) - 1, len(tag_ids), len(entities if source.characters else spans)
        notices = tuple(replace(notice, source=system or source.name) for notice in source.notices)
        layout = source.dialect, source.column
        self.inputs.append(
            Input(role, system, source.name, scheme, *sizes, repairs, notices, *layout)
        )
        return Tagging(tag_ids, np.array(names, dtype=object), spans, entities)


def _as_gold(source: Source, tagging: Tagging, classes: list[str] | None) -> Gold:
    offsets = source.characters.tokens if source.characters else None
    return Gold(tagging, source.bounds, source.words, classes, offsets)


def _are_same(first: SpanArrays, second: SpanArrays) -> bool:
    return len(first) == len(second) and bool(first.hits_in(second).all())


def require_system_count(count: int) -> None:
    if count > MAX_SYSTEMS:
        raise InputError(
            f"One report takes at most {MAX_SYSTEMS} systems, counting each run. "
            "Score them in groups."
        )
