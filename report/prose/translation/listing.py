"""The list of what is behind, for a translator to work through."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import chain

from report.prose.read.segments import Comment
from report.prose.translation.files import stray_messages
from report.prose.translation.notices import language_name, title_of
from report.prose.translation.pairs import Comparison, Pair, State
from report.prose.translation.sections import Section
from report.support.places import Place
from report.support.text import visible

_CONTEXT_WORDS, _MOST_WORDS, _MOST_CHANGES = 4, 80, 30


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
            yield from _entry(pair, after, comparison.source.language)
        if pair.translation:
            after = _end_of(pair.translation)
    for section in comparison.removed:
        yield f"  {section.place}: {title_of(section)} is no longer in the source. Remove it."
    yield from (f"  {message}" for message in stray_messages(comparison))


def _entry(pair: Pair, after: Place, language: str) -> Iterator[str]:
    """Yield a section's lines. `after` is where the translation of the one above it ends."""
    source, translation = pair.source, pair.translation
    lead = f"  {source.place} → {translation.place if translation else after}: {title_of(source)}"
    if pair.state is State.COPY:
        yield f"{lead} is not translated yet, or still has its {language_name(language)}."
    elif pair.state is State.MISSING:
        yield f"{lead} is missing from the translation. Add it below that line."
    elif not pair.entry:
        yield f"{lead} is new.{'' if translation else ' Add it below that line.'}"
        yield from _changes([], source)
    else:
        yield f"{lead} has changed."
        changes = list(_changes(pair.entry.source.words, source))
        yield from changes or [
            "      Its words are the same, but its paragraphs or indents are not."
        ]


def _changes(before: Sequence[str], section: Section) -> Iterator[str]:
    """Yield each change of words as `git diff --word-diff` writes it, with its line."""
    after, lines = section.wording.words, _lines_of_words(section)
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


def _lines_of_words(section: Section) -> list[Place]:
    texts = defaultdict[Place, str](str)
    for segment in chain(section.segments, *(each.segments for each in section.uses.values())):
        for below, text in enumerate(
            [] if isinstance(segment, Comment) else segment.text.split("\n")
        ):
            texts[segment.place.below(below)] += text
    return [place for place, text in texts.items() for _ in text.lstrip("> \t").split()]


def _shortened(words: Sequence[str]) -> str:
    if len(words) > _MOST_WORDS:
        words = [*words[: _MOST_WORDS // 2], "…", *words[-_MOST_WORDS // 2 :]]
    return " ".join(words)


def _end_of(section: Section) -> Place:
    texts = [segment for segment in section.segments if segment.text.strip()]
    if not texts:
        return section.segments[-1].place if section.segments else section.place
    return texts[-1].place.below(texts[-1].text.count("\n", 0, -1))
