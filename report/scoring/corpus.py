"""Gold, predictions and training data, brought into one scheme and made ready to score."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np

from report.scoring.own_metrics import Spelling, count_own_metrics
from report.scoring.read import background, layers, missing, pairing, type_names
from report.scoring.read.align import align, require_same_gold
from report.scoring.read.limits import MAX_SYSTEMS
from report.scoring.read.naming import Naming
from report.scoring.read.notices import Notice
from report.scoring.read.offsets import OffsetFile
from report.scoring.read.schemes import ParsedTags, converted, read_tags, scheme_of
from report.scoring.read.source import Source
from report.scoring.read.tags import (
    OTHER_COLUMN,
    PLAIN,
    Labels,
    has_untyped_prefixes,
    type_bare_prefixes,
    type_of,
)
from report.scoring.read.texts import as_source
from report.scoring.score.counts import Majority, learn_majority
from report.scoring.score.definitions import OUTSIDE
from report.scoring.score.scoreboard import Scoreboard, score_systems
from report.scoring.score.spans import Seen
from report.scoring.score.tagging import Array, Gold, SpanArrays, Tagging
from report.scoring.score.units import ARTICLE, SENTENCE
from report.support.errors import InputError
from report.support.functions import OwnFunction
from report.support.text import quoted, shortened

OFFSETS = "offsets"
# Fewer articles give intervals that are rougher than those of their sentences.
_FEWEST_ARTICLES = 10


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
    named_as: str | None  # the heading or key by which an option chose that


class Corpus:
    """Takes the sources one at a time, so that no prediction's words stay in memory."""

    def __init__(
        self,
        given: Source | OffsetFile,
        *,
        strict: bool = False,
        naming: Naming | None = None,
        trust_offsets: bool = False,
    ) -> None:
        self._trust_offsets = trust_offsets
        self.strict, self.naming = strict, naming or Naming()
        self.inputs: list[Input] = []
        self._systems: dict[str, list[Tagging]] = {}
        self._seen: Seen | None = None
        self._majority: Majority | None = None
        # The first marked tag met, as (is plain, tag, place): all later files must be of its kind.
        self._precedent: tuple[bool, str, str] | None = None
        self._ill_formed: ParsedTags | None = None  # gold's tags, if they needed repairs
        self._doubts: list[type_names.Doubt] = []
        self._known_sets: list[Collection[str]] = []
        if self.naming.labels:
            names = map(self.naming.peek, self.naming.labels.values())
            self._known_sets.append(set(map(type_of, names)))

        # Predictions are aligned with all of gold's tokens, and scored on those that have a tag.
        self._written = self._resolved(_without_left_out(given))
        self._golds_labels = set(self.naming.used_labels)
        self._known = missing.known_tokens(self._written, self.naming)
        self._untyped = has_untyped_prefixes(self._written)
        if self._untyped:
            self._written.notice("untyped")
        if self._written.words is None:
            self._written.notice("no_tokens")
        self._source, tags, self._scheme = self._read_gold(self._written, self._known, ())
        gold = self._source
        self._types = set(tags.type_names)
        self._undefined = []
        if _has_foreign_classes(gold, tags):
            gold.notice("foreign_classes")
            self._undefined.append("document")
        self._gold = _as_gold(gold, self._tagging(gold, tags, self._scheme, "gold"), gold.classes)
        self._ill_formed = tags if self.inputs[0].repairs else None

    def add_system(self, name: str, given: Source | OffsetFile) -> None:
        """Add a prediction. Under a name that is in use, it is another run of that system."""
        require_system_count(sum(map(len, self._systems.values())) + 1)
        given = self._in_golds_order(given)
        if isinstance(given, Source):
            align(self._written, given)
        source = self._resolved(given, self._written)
        if self._known is not None:
            missing.blank_missing(source, self._known)
        tags = self._read(source)
        scheme = scheme_of(source, tags, self._scheme)
        if self._known is not None:
            source = missing.without_missing(source, tags, self._known, scheme)
            tags = read_tags(source)
        foreign = [type_name for type_name in tags.type_names if type_name not in self._types]
        if foreign and len(self._types) > 1:
            source.notice("foreign_types", count=len(foreign), found=shortened(foreign[0]))
        tagging = self._tagging(source, tags, scheme, "system", name)
        if self._equals_gold(source, tagging):
            layers.refuse_gold_as_prediction(self._source, source, self.naming)
        else:
            layers.refuse_second_prediction(self._source, source, self.naming)
        if PLAIN in tags.prefixes and foreign:
            background.refuse_background(source, self.naming, known=self._types)
        type_names.refuse_twins(source, tagging.spans, self._types, self.naming)
        self._note_doubts(source, tagging, is_aligned=True)
        self._systems.setdefault(name, []).append(tagging)

    def add_training(self, given: Source | OffsetFile) -> None:
        source = self._resolved(_without_left_out(given))
        known = missing.known_tokens(source, self.naming)
        source, tags, scheme = self._read_gold(source, known, self._types)
        tagging = self._tagging(source, tags, scheme, "train")
        self._note_doubts(source, tagging, is_aligned=False)
        self._known_sets.append(tags.type_names)
        # Where gold's classes are derived from its tags, the majority class must be too.
        training = _as_gold(source, tagging, source.classes if self._gold.classes else None)
        self._majority = learn_majority(training)
        self._seen = Seen(training, self._gold) if training.words and self._gold.words else None

    def require_same_gold(self, given: Source) -> None:
        source = self._resolved(self._in_golds_order(given))
        layers.refuse_second_gold(source, self.naming)
        if self._known is not None and len(source.tag_ids) == len(self._known):
            missing.blank_missing(source, self._known)
        self._read(source)
        require_same_gold(self._written, source)

    def check_names(self) -> None:
        """Judge the types, and the names in the options, once every file has been read."""
        type_names.refuse_doubts(self._doubts, self._known_sets)
        gold, is_file = self.inputs[0], self._source.is_file
        for option, name in self.naming.unmatched():
            details = {"option": f"--{option}" if is_file else option, "found": shortened(name)}
            notice = Notice("unmatched", gold.file, {**details})
            self.inputs[0] = gold = replace(gold, notices=(*gold.notices, notice))

    def labels_beyond_gold(self) -> Labels | None:
        """Return the integer tags' names, unless gold's fingerprint shows all that were used."""
        return self.naming.labels if self.naming.used_labels - self._golds_labels else None

    def score(
        self,
        majority: Majority | None = None,
        resample: str | None = None,
        metrics: Mapping[str, OwnFunction] | None = None,
        document_name: Callable[[int], str] = "gold[{}]".format,
        compare: str | None = None,
    ) -> Scoreboard:
        """Score the systems. `resample` names the unit of intervals and tests.

        `metrics` are a user's own. If one fails, the message has that document's name. With
        `compare`, only that system is tested against the others.
        """
        gold, systems = self._gold, self._systems
        majority = majority or self._majority or learn_majority(gold)
        spelling = Spelling(self._scheme, is_untyped=self._untyped)
        return score_systems(
            gold,
            systems,
            majority,
            self._seen,
            articles=self._resampled_articles(resample),
            undefined=self._undefined,
            own=count_own_metrics(metrics or {}, gold, systems, majority, spelling, document_name),
            compare=compare,
        )

    def _resampled_articles(self, resample: str | None) -> Array | None:
        """Return each document's article, or None if the documents are resampled one by one."""
        articles = self._source.articles
        if resample == ARTICLE and articles is None:
            raise InputError(
                f"{self._source.path}: articles cannot be resampled, since gold marks none. "
                "Put a -DOCSTART- line before each article, or resample sentences."
            )
        if resample == SENTENCE or articles is None:
            return None
        count = 1 + np.count_nonzero(np.diff(articles))
        return articles if resample == ARTICLE or count >= _FEWEST_ARTICLES else None

    def _in_golds_order(self, given: Source | OffsetFile) -> Source | OffsetFile:
        """Return a prediction's documents for those of gold that are scored."""
        gold, register = self._written.register, given.register
        by_id = pairing.order_by_id(gold, register)
        order = pairing.order_by_position(gold, register) if by_id is None else by_id
        pairing.refuse_rejected(register, order)
        if order is None or order == list(range(len(register.lines))):
            return given
        if order != sorted(order):
            given.notices.append(Notice("reordered", given.path))
        return given.select(order)

    def _resolved(self, given: Source | OffsetFile, gold: Source | None = None) -> Source:
        if isinstance(given, OffsetFile):
            given = as_source(given, gold, self.naming, is_trusted=self._trust_offsets)
        else:
            self.naming.resolve(given)
        if given.classes and self.naming.renamed:
            given.classes = [self.naming.renamed.get(name, name) for name in given.classes]
        return given

    def _read_gold(
        self, source: Source, known: Array | None, types: Collection[str]
    ) -> tuple[Source, ParsedTags, str | None]:
        """Return gold or training data without its missing values, its tags, and its scheme."""
        if known is not None:
            place = source.place(int(known.argmin()), short=True)
            source.notice("missing", count=int(np.count_nonzero(~known)), place=place)
            missing.blank_missing(source, known)
        tags = self._read(source)
        scheme = scheme_of(source, tags)
        layers.refuse_second_gold(source, self.naming)
        if known is not None:
            source = missing.without_missing(source, tags, known, scheme)
            tags = read_tags(source)
        if PLAIN in tags.prefixes:
            background.refuse_background(source, self.naming, known=types)
        type_names.refuse_twins(source, tags.spans, types, self.naming)
        return source, tags, scheme

    def _note_doubts(self, source: Source, tagging: Tagging, *, is_aligned: bool) -> None:
        gold = self._gold.tagging.spans
        self._doubts += type_names.doubts_of(
            source, tagging.spans, gold, self.naming, is_aligned=is_aligned
        )

    def _equals_gold(self, source: Source, tagging: Tagging) -> bool:
        gold = self._gold.tagging
        if source.characters:
            return _are_same(gold.entities, tagging.entities)
        return _are_same(gold.spans, tagging.spans)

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
        spans = tags.spans
        broken = tags.ill_formed(scheme)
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

        tag_ids, names = source.tag_ids, source.tag_names
        if scheme and self._scheme and scheme != self._scheme:
            tag_ids, names = converted(
                tags, self._scheme, self._ill_formed if role == "system" else None
            )
            source.notice("converted", scheme=scheme, target=self._scheme)

        entities = spans.select(~broken) if discounted else spans
        if source.characters:
            scheme, entities = OFFSETS, source.characters.spans
        elif self._source.characters and role == "system":
            starts, ends = self._source.characters.tokens
            entities = replace(
                entities, starts=starts[entities.starts], ends=ends[entities.ends - 1]
            )

        sizes = source.documents, len(tag_ids), len(entities if source.characters else spans)
        notices = tuple(replace(notice, source=system or source.name) for notice in source.notices)
        layout = source.dialect, source.column, source.named_as
        self.inputs.append(
            Input(role, system, source.name, scheme, *sizes, repairs, notices, *layout)
        )
        return Tagging(tag_ids, np.array(names, dtype=object), spans, entities)


def _without_left_out(given: Source | OffsetFile) -> Source | OffsetFile:
    """Return gold or training data without rejected documents, and those that mark articles."""
    register = given.register
    if register.rejected:
        first = int(register.lines[register.rejected[0]])
        details = {"count": len(register.rejected), "line": first}
        given.notices.append(Notice("unaccepted", given.path, {**details}))
    if register.article_marks:
        count = len(register.article_marks)
        given.notices.append(Notice("article_marks", given.path, {"count": count}))
    return given.select(register.kept()) if register.leaves_out else given


def _has_foreign_classes(gold: Source, tags: ParsedTags) -> bool:
    """Say whether most marked documents have a label that no system's spans could give them."""
    if not gold.classes:
        return False
    marked = set((np.searchsorted(gold.bounds, tags.spans.starts, side="right") - 1).tolist())
    types = set(tags.type_names) - {OUTSIDE}
    return 2 * sum(gold.classes[document] not in types for document in marked) > len(marked)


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
