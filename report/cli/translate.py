"""`olcut translate FILE-OR-DIR`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from report.cli.profiles import add_profile_option
from report.handout.contents.names import COURSE_FILE
from report.handout.course import COURSE_FILES, Course, course_at, folder_at, require_handout
from report.handout.folder import RECORD_FILE, Folder
from report.handout.twins import named_language, original_of
from report.language.detection import language_of
from report.language.formats import LANGUAGES
from report.output.publish import replace_files
from report.prose.cells.translation.literals import same_but_for_literals
from report.prose.read.files import read_file
from report.prose.read.source import require_no_mistakes
from report.prose.translation import files
from report.prose.translation.copies import untranslated
from report.prose.translation.listing import changed_words, listing, passages_left
from report.prose.translation.notices import language_name, title_of, translate_command
from report.prose.translation.pairs import Comparison, Pair, State, compare
from report.prose.translation.record import Record, encode_record, read_record
from report.prose.translation.recording import copy_of, first_record, record_in_step
from report.prose.translation.sections import Prose
from report.support.errors import InputError, OlcutError
from report.support.places import Place
from report.support.terminal import warn


class _NoTranslation(InputError):
    """A handout has nothing for this command to work on. The others of its course still may."""


@dataclass
class _Step:
    """What is to be done for one handout. Nothing is written until all are known."""

    folder: Folder
    lines: list[str]
    files: dict[str, bytes] = field(default_factory=dict)
    has_changes: bool = False  # that `--done` would record


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="FILE-OR-DIR", type=Path, help="a file, a handout's folder or a course's")
    add("--done", action="store_true", help="record that the translation is up to date")
    add(
        "--from",
        dest="source",
        type=str.lower,
        choices=LANGUAGES,
        help="the source's language, where there is no record yet and it is not plain",
    )
    add_profile_option(parser)


def run(arguments: Namespace) -> None:
    path = arguments.folder
    path = path.parent if path.name in (*COURSE_FILES, RECORD_FILE) else path
    if course := course_at(path, arguments.profile):
        steps = _course_steps(course, arguments.source, is_done=arguments.done)
    else:
        folder = folder_at(original_of(path), arguments.profile)
        require_handout(path, folder)
        _require_source_named_rightly(folder, arguments.source)
        steps = [_step(folder, arguments.source, is_done=arguments.done)]
    profile = ["--profile", ",".join(arguments.profile)] if arguments.profile else []
    for step in steps:
        if step.files:
            replace_files(step.folder.path, step.files)
        print("\n".join(step.lines))
        # Never for the whole course, which would also pass the weeks that nobody has looked at.
        if step.has_changes:
            command = translate_command(step.folder.shown_handout, "--done", *profile)
            print(f"When the translation is up to date, run: {command}")
    if course and any(step.files and step.has_changes for step in steps):
        print("\n".join(_course_advice(course)), end="")


def _course_advice(course: Course) -> Iterator[str]:
    """Yield a line for what a two-language course needs besides its translations."""
    if len(set(course.title.values())) == 1:
        keys = "`tr` and `en` under `title`"
        if course.file != COURSE_FILE:
            keys = "`title-tr` and `title-en`"
        yield f"For the course's title in both languages, write {keys} in {course.file}."
    if any(source.is_file() and source.stem in LANGUAGES for source in course.handouts.values()):
        yield "The course lists a tr or an en file by name. List its translation too."
    yield ""


def _course_steps(course: Course, source: str | None, *, is_done: bool) -> list[_Step]:
    steps = list[_Step]()
    passed_over, mistakes = list[str](), list[str]()
    for name in course.handouts:
        try:
            folder = course.folder(name)
            # A week that has its source keeps it.
            own_source = None if (folder.path / folder.record_name).exists() else source
            steps.append(_step(folder, own_source, is_done=is_done))
        except _NoTranslation as error:
            passed_over.append(str(error))
        except OlcutError as error:
            mistakes.append(str(error))
    if mistakes or not steps:
        raise InputError("\n".join([*passed_over, *mistakes, "Nothing was written."]))
    for message in passed_over:
        warn(message)
    return steps


def _require_source_named_rightly(folder: Folder, source: str | None) -> None:
    if source and (present := folder.language_files()) and source not in present:
        raise InputError(
            f"{folder.shown(f'{source}.md')}: there is no such file to translate from."
        )


def _lone_file(folder: Folder, source: str | None) -> dict[str, str]:
    """Return a file that has no translation yet, by its language. That is never assumed."""
    ((code, name),) = folder.files().items()
    own = folder.source(name)
    if own.metadata.lang or named_language(name):
        return {code: name}
    language = source or (code if own.metadata.project_lang else language_of(own.text))
    if not language:
        raise _NoTranslation(
            f"{folder.shown(name)}: this names no language. Name it with --from tr or --from en."
        )
    return {language: name}


def _step(folder: Folder, source: str | None, *, is_done: bool) -> _Step:
    present = folder.language_files() or _lone_file(folder, source)
    if record := read_record(folder):
        files.require_source(folder, record)
    proses = {code: files.read_prose(folder, code, file) for code, file in present.items()}
    _require_readable(proses, record if not is_done and not source else None)
    if len(proses) == 1:
        return _start(folder, *proses.values(), is_done=is_done)
    if not record:
        if not source:
            raise _NoTranslation(
                f"{folder.shown_handout}: there are both languages, and no record of which is the "
                "source. Name it with --from tr or --from en."
            )
        return _finish(folder, _compared(proses, Record(source, []), is_in_step=True))
    comparison = _compared(proses, record, is_in_step=is_done)
    if source and source != record.source:
        if (comparison.behind or comparison.leftovers) and not is_done:
            cause = f"{comparison.translation.start.file} can become the source once it is in step."
            raise InputError("\n".join([*listing(comparison), cause]))
        return _finish(folder, _compared(proses, Record(source, []), is_in_step=True))
    if not is_done:
        files.require_own_record(folder, record, comparison)
        return _Step(folder, list(listing(comparison)), has_changes=bool(comparison.behind))
    if not files.describes(record, comparison):
        comparison = _compared(proses, Record(record.source, []), is_in_step=True)
    return _finish(folder, comparison)


def _require_readable(proses: dict[str, Prose], record: Record | None) -> None:
    """Stop at a mistake in either file. One in the translation of a record is only reported.

    A build goes on while a translation is half written, and so must the list of what is left.
    """
    strict = [prose for code, prose in proses.items() if not record or code == record.source]
    require_no_mistakes(*(prose.segments for prose in strict))
    try:
        require_no_mistakes(*(prose.segments for prose in proses.values()))
    except InputError as error:
        warn(str(error))


def _compared(proses: dict[str, Prose], record: Record, *, is_in_step: bool) -> Comparison:
    (translation,) = (prose for code, prose in proses.items() if code != record.source)
    return compare(proses[record.source], translation, record.entries, is_in_step=is_in_step)


def _start(folder: Folder, source: Prose, *, is_done: bool) -> _Step:
    (language,) = LANGUAGES.keys() - {source.language}
    name = folder.translation_name(source.source.name, language)
    if is_done:
        command = translate_command(folder.shown_handout)
        raise _NoTranslation(
            f"{folder.shown(name)}: there is no such file. Start it with: {command}"
        )
    if os.path.lexists(folder.path / name):
        raise InputError(f"{folder.shown(name)}: this is no file, and nothing is overwritten.")
    record = first_record(source)
    made = {
        name: copy_of(folder, source, language).encode(),
        folder.record_name: encode_record(record),
    }
    copied = source.source.copied_to(folder.shown(name))
    segments = read_file(folder, copied, source.flags).segments
    copy = replace(source, language=language, start=Place(copied.file, 1), segments=segments)
    lines = [f"Copied {source.start.file} to {folder.shown(name)}, for you to translate."]
    return _Step(folder, [*lines, *listing(compare(source, copy, record.entries))], made, True)


def _finish(folder: Folder, comparison: Comparison) -> _Step:
    if comparison.strays:
        raise InputError("\n".join(files.stray_messages(comparison)))
    record = record_in_step(comparison)
    after = compare(comparison.source, comparison.translation, record.entries)
    lines = [f"Recorded {folder.shown(folder.record_name)}.", *_taken_on_trust(comparison, after)]
    return _Step(folder, [*lines, *listing(after)], {folder.record_name: encode_record(record)})


def _taken_on_trust(before: Comparison, after: Comparison) -> Iterator[str]:
    """Yield a line for each section that now counts as up to date, and does not look it."""
    language = before.source.language
    for pair, now in zip(before.pairs, after.pairs, strict=True):
        if not pair.translation or pair.state is State.CURRENT or now.state is not State.CURRENT:
            continue
        lead = f"  {pair.translation.place}: {title_of(pair.translation)} counts as up to date"
        if pair.entry and pair.translation.wording == pair.entry.translation:
            yield f"{lead}, though only its source was edited."
            yield from changed_words(pair, before.source)
        elif untranslated(pair.source.wording, pair.translation.wording, language):
            yield f"{lead}, though it has words of the {language_name(language)}."
            yield from passages_left(pair, language)
        if _has_other_code(pair):
            yield (
                f"  {pair.translation.place}: the cells of {title_of(pair.translation)} are not "
                "those of its source. Make the same change in them, or a build will stop."
            )


def _has_other_code(pair: Pair) -> bool:
    assert pair.translation
    own, theirs = pair.source.wording.cells, pair.translation.wording.cells
    return len(own) != len(theirs) or any(
        _has_statements(other) and _has_statements(code) and not same_but_for_literals(code, other)
        for code, other in zip(own, theirs, strict=True)
    )


def _has_statements(code: str) -> bool:
    """Whether a cell has code of its own, and not just the label of the other language's."""
    return any(line.strip() and not line.startswith("#") for line in code.split("\n"))
