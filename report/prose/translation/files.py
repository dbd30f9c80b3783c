"""Reading a handout's two files, and finding out which of them is the source."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from report.handout.folder import Folder
from report.handout.includes import ANY_INCLUDE
from report.language.detection import language_of, telling_words
from report.prose.read.files import read_file
from report.prose.read.flags import read_flags
from report.prose.read.markdown import read_markdown
from report.prose.read.source import require_no_mistakes
from report.prose.read.style_sheets import Sheet, sheets_in
from report.prose.translation.copies import is_copy
from report.prose.translation.matching import match_by_text
from report.prose.translation.pairs import Comparison, Pair, State, compare, lasting_copies
from report.prose.translation.record import Record, read_record, start_again
from report.prose.translation.sections import OPENING, Prose, cut_sections
from report.support.errors import BuildError, InputError
from report.support.places import Place

# With no record, so many words must tell a text's language for it to count as a copy. English
# needs more, since Turkish notes quote it, and names of code are made of it.
_WORDS_OF_A_COPY = {"tr": 4, "en": 12}


def read_prose(folder: Folder, language: str, name: str) -> Prose:
    source = folder.source(name)
    flags = read_flags(folder, source)
    read = read_file(folder, source, flags, _other_sheets(folder, name))
    source = replace(source, warnings=(*source.warnings, *read.warnings))
    return Prose(language, Place(source.file, 1), source, read.segments, flags)


def _other_sheets(folder: Folder, name: str) -> Iterator[Sheet]:
    """Yield the style sheets of the other language's file, since both files make one page."""
    names = folder.language_files().values()
    for other in (each for each in names if each != name and name in names):
        with contextlib.suppress(InputError):  # the build reports it, if it needs that file
            if "<style" in folder.read(other).lower():
                source = folder.source(other)
                yield from sheets_in(read_markdown(source.text, Place(source.file, 1)))


def comparison_for(folder: Folder, built: Sequence[Prose]) -> Comparison | None:
    """Compare the translation with its source, if it is to be built and is known to be one."""
    files = folder.language_files()
    if not any(prose.source.name in files.values() for prose in built):
        return None
    record = read_record(folder)
    if record:
        require_source(folder, record)
    if len(files) < 2 or (record and [p.source.name for p in built] == [files[record.source]]):
        return None

    def both() -> dict[str, Prose]:
        known = {prose.source.name: prose for prose in built}
        return {c: known.get(name) or read_prose(folder, c, name) for c, name in files.items()}

    if not record:
        with contextlib.suppress(InputError):  # the build reports it, if it needs that file
            return _with_copies(*both().values()) if _may_hold_copy(folder) else None
        return None
    proses = both()
    source = proses.pop(record.source)
    (translation,) = proses.values()
    require_no_mistakes(source.segments)
    comparison = compare(source, translation, record.entries)
    require_own_record(folder, record, comparison)
    _require_no_strays(comparison)
    return comparison


def require_source(folder: Folder, record: Record) -> None:
    if record.source not in folder.language_files():
        raise InputError(
            f"{folder.shown(folder.record_name)}: the source is {record.source}.md, and there "
            "is no such file. Restore it, or delete this record to keep the translation alone."
        )


def require_own_record(folder: Folder, record: Record, comparison: Comparison) -> None:
    """Stop at the record of another handout, as a copied folder has."""
    if not describes(record, comparison):
        raise InputError(
            f"{folder.shown(folder.record_name)}: this is the record of other files: nothing in "
            f"it is in {comparison.source.start.file} or {comparison.translation.start.file}. "
            f"{start_again(folder)}"
        )


def describes(record: Record, comparison: Comparison) -> bool:
    """Whether either file has the title or any section that the record has."""
    sides = (
        ([pair.source for pair in comparison.pairs], [entry.source for entry in record.entries]),
        (comparison.sections, [entry.in_translation for entry in record.entries]),
    )
    for sections, earlier in sides:
        now = [section.wording for section in sections]
        for one, other in zip(now[: OPENING + 1], earlier, strict=False):
            if one.text and (one.text == other.text or one.heading == other.heading != ""):
                return True
        if len(match_by_text(now, earlier).pairs) > OPENING + 1:
            return True
    # Of a handout with no sections, too little is left to tell by.
    return len(record.entries) == len(comparison.pairs) == OPENING + 1


def _require_no_strays(comparison: Comparison) -> None:
    """Stop at sections that would be lost: those that cannot translate any of the source's."""
    lacking = sum(pair.translation is None for pair in comparison.pairs)
    if len(comparison.strays) > lacking:
        raise BuildError("\n".join([*stray_messages(comparison), "Nothing was written."]))


def stray_messages(comparison: Comparison) -> list[str]:
    return [
        f"{section.place}: the section `{section.wording.heading}` has no source in "
        f"{comparison.source.start.file}. Write it there too, or remove it. If it translates one, "
        "give both headings the same {#name}."
        for section in comparison.strays
    ]


def _may_hold_copy(folder: Folder) -> bool:
    """Tell quickly whether the two files share enough prose for a closer look."""
    names = folder.language_files().values()
    ones, others = (_lines_of(folder, name) for name in names)
    shared = set(ones) & set(others)
    told = telling_words(" ".join(line for line in ones if line in shared))
    return any(told[code] >= least for code, least in _WORDS_OF_A_COPY.items())


def _lines_of(folder: Folder, name: str) -> list[str]:
    """Return a file's lines, its front matter's among them, and those that it includes."""
    text = folder.read(name)
    return (folder.source(name).text if ANY_INCLUDE.search(text) else text).split("\n")


def _with_copies(one: Prose, other: Prose) -> Comparison | None:
    """With no record: take the sections that are the same in both files for untranslated."""
    require_no_mistakes(one.segments, other.segments)
    sections = {prose.language: cut_sections(prose) for prose in (one, other)}
    if len(sections[one.language]) != len(sections[other.language]):
        return _with_old_copy(*sorted((one, other), key=lambda p: -len(sections[p.language])))
    twins = [(own.wording, twin.wording) for own, twin in zip(*sections.values(), strict=True)]
    same = (own for own, twin in twins if any(is_copy(own, twin, code) for code in sections))
    text = " ".join(f"{wording.heading} {wording.prose}" for wording in same)
    language = language_of(text)
    if not language or not language_of(text, _WORDS_OF_A_COPY[language]):
        return None
    source, translation = (one, other) if one.language == language else (other, one)
    pairs = [
        Pair(own, twin, None, State.CURRENT)
        for own, twin in zip(sections[language], sections[translation.language], strict=True)
    ]
    copies = lasting_copies(pairs, language)
    pairs = [pair._replace(state=State.COPY) if pair.source in copies else pair for pair in pairs]
    return Comparison(source, translation, pairs, [], sections[translation.language], False)


def _with_old_copy(source: Prose, translation: Prose) -> Comparison | None:
    """With no record: take a file for untranslated if it is its source less some new sections."""
    own, theirs = cut_sections(source), cut_sections(translation)
    wordings, language = [section.wording for section in theirs], source.language
    text = " ".join(wording.prose for wording in wordings)
    if language_of(text, _WORDS_OF_A_COPY[language]) != language:
        return None
    matched = match_by_text(wordings, [section.wording for section in own]).pairs
    for index, wording in enumerate(wordings):
        twin = own[matched[index]].wording if index in matched else None
        if not twin or not (twin.reads_like(wording) or is_copy(twin, wording, language)):
            return None
    pairs = [Pair(section, None, None, State.COPY) for section in own]
    return Comparison(source, translation, pairs, [], theirs, False)
