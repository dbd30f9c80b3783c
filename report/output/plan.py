"""What a build is to make: which handouts, for whom."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from report.handout.course import Course, course_around, folder_at
from report.handout.folder import Folder
from report.handout.held_back import HeldBack
from report.handout.libraries import Needs, work_without_python
from report.handout.roster.names import Student
from report.handout.settings.metadata import Metadata, require_known_language
from report.handout.surroundings import ChapterNumber, Surroundings
from report.handout.twins import original_of
from report.language.formats import LANGUAGES
from report.output.build import Job
from report.output.parts import parts_of
from report.output.titles import title_mark
from report.prose.chapters import chapter_numbers
from report.prose.sharing import SharedCode
from report.prose.typed_names import CourseNames
from report.render.edition import Edition, Frame, ListedHandout
from report.support.errors import InputError, OlcutError


class Sheet(NamedTuple):
    """One handout for one student. A part is empty where there are no variants, or no course."""

    variant: str
    handout: str

    @property
    def prefix(self) -> str:
        return "".join(f"{part}/" for part in self if part)


# Runs the author's `handout.py`. The rest of their code must run while the job is open.
OpenJob = Callable[[Sheet], AbstractContextManager[Job]]


@dataclass(frozen=True)
class Entry:
    """What is known of a handout before any of its code runs."""

    source: Path
    languages: Sequence[str]  # to build it in
    titles: Mapping[str, str]  # in its front matter, by language
    is_draft: bool
    shares_secrets: bool  # whether a page with the same code withholds something
    chapter: ChapterNumber | None = None  # in a book
    work_without_python: int = 0  # a measure of it, or 0 if the handout may run any


@dataclass(frozen=True)
class Plan:
    open_job: OpenJob
    course: Course | None
    variants: Sequence[str]
    handouts: Mapping[str, Entry]  # by name, which is empty for one that is built alone
    names_given: CourseNames | None = None  # by the course that is built, or that lies around it
    private: tuple[Path, ...] = ()  # the roster and the output folders
    covers: Mapping[str, Edition] = field(default_factory=dict, kw_only=True)  # by language
    keeps_sheets_apart: bool = field(default=False, kw_only=True)  # even those without Python
    includers: Mapping[Path, Sequence[Path]] = field(default_factory=dict, kw_only=True)
    held_back: HeldBack | None = field(default=None, kw_only=True)
    executes: bool | None = field(default=None, kw_only=True)  # by --execute or --no-execute
    needs: Needs = field(default_factory=Needs, kw_only=True)
    profiles: Sequence[str] = field(default=(), kw_only=True)  # the active ones
    warnings: Sequence[str] = field(default=(), kw_only=True)  # of the build as a whole
    students: Mapping[str, Student] = field(default_factory=dict, kw_only=True)  # of a print run

    @property
    def drafts(self) -> list[str]:
        return [name for name, entry in self.handouts.items() if entry.is_draft]

    def sheets(self, *, with_drafts: bool) -> list[Sheet]:
        """Return the sheets to build, student by student."""
        names = self.names(with_drafts=with_drafts)
        return [Sheet(variant, name) for variant in self.variants or [""] for name in names]

    def names(self, *, with_drafts: bool) -> list[str]:
        return [name for name, entry in self.handouts.items() if with_drafts or not entry.is_draft]

    @contextlib.contextmanager
    def open(self, sheet: Sheet) -> Iterator[Job]:
        """Open a sheet's job, with what the plan knows of its place among the others."""
        entry = self.handouts[sheet.handout]
        with self.open_job(sheet) as job:
            job.folder.surroundings = self._surroundings(entry)
            yield replace(
                job,
                frame=self.frame(sheet, with_drafts=False),
                key_frame=self.frame(sheet, with_drafts=True),
                is_draft=entry.is_draft,
                shares_secrets=entry.shares_secrets,
            )

    def _surroundings(self, entry: Entry) -> Surroundings:
        alone = Surroundings(
            private=self.private, includers=self.includers, held_back=self.held_back
        )
        if (names := self.names_given) is None:
            return alone
        return replace(
            alone,
            chapter=entry.chapter,
            handouts=names.course.handouts,
            names=names,
            permalinks=names.permalinks,
        )

    def frame(self, sheet: Sheet, *, with_drafts: bool) -> Frame:
        """Return what stands around a sheet: its variant, its course and that one's handouts."""
        if not self.course:
            return Frame(sheet.variant)
        names = self.names(with_drafts=with_drafts)
        listed = []
        for place, name in enumerate(names):
            marks = {code: title_mark(place, code) for code in self.handouts[name].languages}
            # One that cannot be read has no language. The build will stop at it.
            listed.append(ListedHandout(name, marks or dict.fromkeys(LANGUAGES, name)))
        parts = {code: parts_of(self.course, names, code) for code in LANGUAGES}
        return Frame(sheet.variant, self.course.title, listed, sheet.handout, parts)


def plan_build(
    open_job: OpenJob,
    source: Path,
    course: Course | None,
    *,
    variants: Sequence[str] = (),
    languages: Sequence[str] | None = None,
    shows_drafts: bool = False,
    profiles: Sequence[str] = (),
    executes: bool | None = None,
) -> Plan:
    shared, handouts, needs = SharedCode(course), {}, Needs()
    includers: dict[Path, list[Path]] = {}
    published: list[Path] = []
    around = course or course_around(source, profiles)
    listed_as = _name_in(around, source) if around and not course else ""
    names = CourseNames(around, without=listed_as) if around else None
    held_back = HeldBack(around) if around else None
    chapters = chapter_numbers(around) if around and around.is_book else {}
    for name, path in (course.handouts if course else {"": source}).items():
        titles, drafts, files, pages, metadata = {}, {}, {}, [], {}
        work = 0
        # A handout that cannot be read reports that when it is built, beside the others' mistakes.
        with contextlib.suppress(OlcutError):
            folder = course.folder(name) if course else folder_at(path, profiles)
            files = folder.files(_languages_of(folder, languages))
            pages = [folder.path / file for file in files.values()]
            sources = {file: folder.source(file) for file in files.values()}
            for file, read in sources.items():
                for included in set(read.included):
                    includers.setdefault(included, []).append(folder.path / file)
            folder.executes = executes
            needs.add(folder, sources.values())
            metadata = {code: sources[file].metadata for code, file in files.items()}
            titles = {code: own.title for code, own in metadata.items()}
            drafts = {folder.shown(files[code]): own.draft for code, own in metadata.items()}
            if _source_is_draft(folder, metadata):
                drafts = dict.fromkeys(drafts, True)
            if course and names is not None and held_back:
                held_back.note(name, sources.values())
                names.note(name, folder, sources)
            work = work_without_python(folder)
        for code in metadata if not languages and len(metadata) == 1 else ():
            require_known_language(metadata[code], files[code])
        is_draft = not shows_drafts and _is_draft(drafts, in_course=bool(course))
        shares_secrets = shared.is_shared_with_secrets(pages)
        chapter = chapters.get(name or listed_as)
        handouts[name] = Entry(path, list(files), titles, is_draft, shares_secrets, chapter, work)
        published += [] if any(drafts.values()) else pages
    if not includers.keys().isdisjoint(published):
        from report.prose.withheld_files import require_no_withheld_handout

        require_no_withheld_handout(includers, published, profiles)
    return Plan(
        open_job,
        course,
        variants,
        handouts,
        names,
        needs=needs,
        includers=includers,
        held_back=held_back,
        executes=executes,
    )


def _name_in(course: Course, source: Path) -> str:
    """Return the name under which a course lists a handout, or one of its files, if it does."""
    own = (original_of(source).resolve(), source.resolve().parent)
    return next((name for name, path in course.handouts.items() if path.resolve() in own), "")


def _languages_of(folder: Folder, wanted: Sequence[str] | None) -> list[str]:
    """Return the wanted languages of a handout or, if it is not translated yet, its own."""
    if wanted and len(wanted) == 1:
        with contextlib.suppress(OlcutError):
            return list(folder.files(wanted))
    present = folder.files()
    return [code for code in wanted or () if code in present] or list(present)


def _source_is_draft(folder: Folder, known: Mapping[str, Metadata]) -> bool:
    """Whether a translation is held back with its source. `known` are the files read so far."""
    if not (folder.path / folder.record_name).exists():
        return False
    files = folder.language_files().items()
    drafts = [c for c, name in files if (known.get(c) or folder.source(name).metadata).draft]
    if not drafts or not set(folder.files().items()) <= set(files):
        return False
    from report.prose.translation.record import read_record

    record = read_record(folder)
    return bool(record and record.source in drafts)


def _is_draft(by_file: Mapping[str, bool], *, in_course: bool) -> bool:
    drafts = [file for file, is_draft in by_file.items() if is_draft]
    if drafts and len(drafts) < len(by_file):
        raise InputError(
            f"{drafts[0]}:1: this is a draft, and the other language is not. To hold the handout "
            "back, write `draft: true` in both; to publish the other language alone, pass --lang."
        )
    if drafts and not in_course:
        raise InputError(
            f"{drafts[0]}:1: this is a draft, so it is not published. See it with "
            "`olcut preview`, or remove `draft: true`."
        )
    return bool(drafts)
