"""The list of what is behind, for a translator to work through."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain

from report.prose.read.segments import Comment, Text
from report.prose.translation.copies import is_whole_copy, untranslated
from report.prose.translation.files import stray_messages
from report.prose.translation.notices import language_name, title_of
from report.prose.translation.pairs import Comparison, Pair, State
from report.prose.translation.sections import Prose, Section
from report.support.places import Place
from report.support.text import shortened, visible

_CONTEXT_WORDS, _MOST_WORDS, _MOST_CHANGES = 4, 80, 30
_OPENING_WORDS, _LONGEST_LINE = 8, 70


def listing(comparison: Comparison) -> Iterator[str]:
    """Yield the lines that name each section which needs work, and what has changed in it."""
    own, behind = comparison.translation.start.file, comparison.behind
    if behind:
        count = "1 section is" if len(behind) == 1 else f"{len(behind)} sections are"
        yield f"{own}: {count} behind {comparison.source.start.file}."
    elif not comparison.leftovers:
        yield f"{own} is up to date."
    after = comparison.translation.start
    for pair in comparison.pairs:
        if pair.state is not State.CURRENT:
            yield from _entry(pair, after, comparison.source)
        if pair.translation:
            after = _end_of(pair.translation)
    yield from _shared_files(comparison)
    for section in comparison.removed:
        yield f"  {section.place}: {title_of(section)} is no longer in the source. Remove it."
    yield from (f"  {message}" for message in stray_messages(comparison))


def _shared_files(comparison: Comparison) -> Iterator[str]:
    """Yield a line for each included file whose prose must be copied before it is translated."""
    shared: dict[str, None] = {}
    for pair in comparison.behind:
        own = {line.as_typed().file for line in pair.source.lines}
        for segment in pair.translation.segments if pair.translation else ():
            file = segment.place.as_typed().file
            if file in own and isinstance(segment, Text) and re.search(r"\w\w", segment.text):
                shared[file] = None
    for file in shared:
        yield (
            f"  {file} is included in both languages. Translate a copy of it, "
            f"and include that in {comparison.translation.start.file}."
        )


def _entry(pair: Pair, after: Place, prose: Prose) -> Iterator[str]:
    """Yield a section's lines. `after` is where the translation of the one above it ends."""
    source, translation = pair.source, pair.translation
    lead = f"  {source.place} → {translation.place if translation else after}: {title_of(source)}"
    if pair.state is State.COPY:
        yield from _copy_entry(lead, pair, prose.language)
    elif pair.state is State.MISSING:
        yield f"{lead} is missing from the translation. Add it below that line."
    elif not pair.entry:
        advice = (
            "Its translation is not recorded yet." if translation else "Add it below that line."
        )
        yield f"{lead} is new. {advice}"
        yield from changed_words(pair, prose)
    else:
        yield f"{lead} has changed.{' So has its translation.' if pair.is_edited else ''}"
        yield from list(changed_words(pair, prose)) or [
            "      Its words are the same, but its paragraphs or indents are not."
        ]


def _copy_entry(lead: str, pair: Pair, language: str) -> Iterator[str]:
    assert pair.translation
    own, theirs = pair.source.wording, pair.translation.wording
    if is_whole_copy(own, theirs) or theirs.is_blank_beside(own):
        yield f"{lead} is not translated yet."
    else:
        yield f"{lead} still has {language_name(language)} in its translation."
        yield from passages_left(pair, language)


def passages_left(pair: Pair, language: str) -> Iterator[str]:
    """Yield the first line of each passage that a translation has only copied."""
    assert pair.translation
    wording = pair.translation.wording
    left = untranslated(pair.source.wording, wording, language)
    passages = [passage for passage in wording.passages if passage in left]
    texts = _texts_by_line(pair.translation)
    for passage in passages[:_MOST_CHANGES] if texts else ():
        # A passage has lost its values and its markup, so no line need have it whole.
        opening = set(passage.split()[:_OPENING_WORDS])
        shared = {line: len(opening.intersection(text.split())) for line, text in texts.items()}
        line = max(shared, key=shared.__getitem__)
        yield f"      {line}: {visible(shortened(texts[line].strip(), _LONGEST_LINE))}"


def changed_words(pair: Pair, prose: Prose) -> Iterator[str]:
    """Yield each change in the source as `git diff --word-diff` writes it, with its line."""
    section, before = pair.source, pair.entry.source.words if pair.entry else []
    after, lines = section.wording.words, _lines_of_words(section, prose)
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > 2000)
    groups = list(matcher.get_grouped_opcodes(_CONTEXT_WORDS))
    for group in groups[:_MOST_CHANGES]:
        pieces = []
        for kind, start, end, own_start, own_end in group:
            if kind == "equal":
                pieces += after[own_start:own_end]
            if kind in ("delete", "replace"):
                pieces.append(f"[-{_shortened(before[start:end])}-]")
            if kind in ("insert", "replace"):
                pieces.append(f"{{+{_shortened(after[own_start:own_end])}+}}")
        first = next(own_start for kind, _, _, own_start, _ in group if kind != "equal")
        line = lines[min(first, len(lines) - 1)] if lines else section.place
        yield f"      {line}: {visible(' '.join(pieces))}"
    if len(groups) > _MOST_CHANGES:
        yield f"      and {len(groups) - _MOST_CHANGES} more changes"


def _lines_of_words(section: Section, prose: Prose) -> list[Place]:
    if section.wording.is_front_matter:
        return list(_lines_of_fields(section, prose))
    texts = _texts_by_line(section)
    return [place for place, text in texts.items() for _ in text.lstrip("> \t").split()]


def _texts_by_line(section: Section) -> dict[Place, str]:
    texts = defaultdict[Place, str](str)
    for segment in chain(section.segments, *(each.segments for each in section.uses.values())):
        for below, text in enumerate(
            [] if isinstance(segment, Comment) else segment.text.split("\n")
        ):
            texts[segment.place.below(below)] += text
    return texts


def _lines_of_fields(front_matter: Section, prose: Prose) -> Iterator[Place]:
    """Yield for each word the line of its key."""
    place = front_matter.place
    for line in front_matter.wording.text.split("\n"):
        place = prose.source.places.get(line.partition(":")[0], place)
        yield from (place for _ in line.split())


def _shortened(words: Sequence[str]) -> str:
    if len(words) > _MOST_WORDS:
        words = [*words[: _MOST_WORDS // 2], "…", *words[-_MOST_WORDS // 2 :]]
    return " ".join(words)


def _end_of(section: Section) -> Place:
    texts = [segment for segment in section.segments if segment.text.strip()]
    if not texts:
        return section.segments[-1].place if section.segments else section.place
    return texts[-1].place.below(texts[-1].text.count("\n", 0, -1))
