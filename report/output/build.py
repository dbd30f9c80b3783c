"""From a job to its files. Nothing is written here, and libraries load only when needed."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from report.handout.folder import Folder
from report.handout.links.files import read_linked_file
from report.handout.model import Handout
from report.handout.variants import Variant, variant_of
from report.language.formats import LANGUAGES, Language
from report.output.answers import sheet_code
from report.output.blocks import Block
from report.output.books import Chapter, chapter_of
from report.output.diff import SECTION, TITLE, Changes, changes_since, handout_changes
from report.output.drawing import draw_figures
from report.output.manifest import FILES_LIST, Manifest
from report.output.moodle.record import Question
from report.output.public import Contents, key_contents, public_contents, with_prose
from report.output.publish import check_folder
from report.output.results import Results, encode_results
from report.output.search import searchable_text
from report.output.summary import MOST_ROWS, summary_markdown
from report.render.edition import Edition, Frame
from report.render.pdf.document import Manuscript, pdf_helpers, render_pdf
from report.render.pdf.layout import Pdf, load_weasyprint
from report.render.pdf.losses import require_words_on_paper, undrawn_warning
from report.render.pdf.styles import kept_styles
from report.render.references import with_names_for_marks
from report.support.errors import InputError
from report.support.helpers import has_helpers
from report.support.terminal import progress, warn
from report.support.workers import workers_are_enabled

FORMATS = ("html", "pdf", "json")
PRINT, MOODLE = "print", "moodle"
KEY_FORMATS = (PRINT, MOODLE)  # hold names or answers, so only the key's folder gets them
PAGE, PDF, RESULTS, SUMMARY = "index.html", "report.pdf", "results.json", "summary.md"
# Between noncharacters, which no value can hold.
VARIANT_MARK, CODE_MARK = "\ufdefvariant\ufdef", "\ufdefcode\ufdef"
_MOST_CHANGES = 100

Files = dict[str, bytes]


@dataclass(frozen=True)
class Output:
    folder: Path
    languages: Sequence[str] | None = None  # by default, all that there is prose for
    formats: Sequence[str] = FORMATS
    against: Results | None = None
    own_files: Mapping[str, str] = field(default_factory=dict)  # of formats that one job adds
    key: Path | None = None
    shows_unfinished: bool = False  # translations that are behind, as a preview does
    offers_key_formats: bool = False  # as `build` does, and `score` does not

    def __post_init__(self) -> None:
        for_key = KEY_FORMATS if self.offers_key_formats else ()
        for option, chosen, known in (
            ("--lang", LANGUAGES if self.languages is None else self.languages, LANGUAGES),
            ("--format", self.formats, (*FORMATS, *self.own_files, *for_key)),
        ):
            if not chosen or not set(chosen) <= set(known) or len(set(chosen)) < len(chosen):
                raise InputError(
                    f"{option} takes one or more of {', '.join(known)}, each once, "
                    f"not '{','.join(chosen)}'."
                )

    @property
    def documents(self) -> list[str]:
        return [name for kind, name in (("html", PAGE), ("pdf", PDF)) if kind in self.formats]

    @property
    def key_formats(self) -> list[str]:
        return [kind for kind in self.formats if kind in KEY_FORMATS]

    @property
    def shows_prose(self) -> bool:
        """Whether any of its files holds the text and the figures, as `results.json` does not."""
        return bool(self.documents or self.key_formats)

    @property
    def lays_out_paper(self) -> bool:
        return PDF in self.documents or PRINT in self.formats

    @property
    def manifest(self) -> Manifest:
        return Manifest(self.folder, FILES_LIST)

    @property
    def key_manifest(self) -> Manifest | None:
        return replace(self.manifest, folder=self.key) if self.key else None

    @property
    def names(self) -> list[str]:
        """Return the names of the files that these formats give."""
        own = [name for kind, name in self.own_files.items() if kind in self.formats]
        return [*self.documents, RESULTS, SUMMARY, *own]

    def check(self) -> None:
        check_folder(self.manifest, self.names)


@dataclass(frozen=True)
class Job:
    """Every kind of document comes down to this."""

    folder: Folder
    handout: Handout
    results: Results
    summary: Callable[[Results, Language], Iterable[Block]] = lambda *_: ()
    changes: Changes = handout_changes
    downloads: Mapping[str, bytes] = field(default_factory=dict)
    variant: Variant | None = None
    frame: Frame = field(default_factory=Frame)
    key_frame: Frame = field(default_factory=Frame)  # whose neighbours may be drafts
    is_draft: bool = False  # and so only in the key
    shares_secrets: bool = False  # whether a page with the same code withholds something
    has_generated_prose: bool = False  # which no one edits, so that its sections are not recorded
    saves_memory: bool = False  # by laying out the PDF's parts in turn, which takes longer
    # If its code takes nothing from its variant, this one build serves all of these.
    sharers: Sequence[Variant] = ()
    uses_variant: Callable[[], bool] = lambda: True


class PageParts(NamedTuple):
    """What a page holds besides its editions."""

    frame: Frame
    has_pdf: bool
    downloads: Mapping[str, bytes]


@dataclass
class Built:
    """A job's files, and what must be known of it beside other jobs."""

    files: Files = field(default_factory=dict)
    key_files: Files = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    editions: list[Edition] = field(default_factory=list)  # the students', then the key's
    variant: str = ""
    code: str = ""  # by which a variant's sheet is matched with its key
    # Of one build for many students, which has marks for the two above: the codes, by variant.
    shared_codes: dict[str, str] = field(default_factory=dict)
    # Of the pages that are still to be made, by whether it is the key's.
    pages: dict[bool, PageParts] = field(default_factory=dict)
    # What a course's own files are made from, by whether it is the key's.
    chapters: dict[bool, list[Chapter]] = field(default_factory=dict)
    searchable: dict[bool, bytes] = field(default_factory=dict)
    # What its Moodle questions may link to, until they are made; None if none are wanted.
    question_files: Files | None = None
    questions: dict[str, Question] = field(default_factory=dict)  # by language

    def editions_for(self, *, key: bool) -> list[Edition]:
        return [edition for edition in self.editions if edition.is_key == key]

    @property
    def waits_for_others(self) -> bool:
        """Whether it refers to other handouts, and so cannot be finished before they are built."""
        return any(e.references.open or e.whole_references.open for e in self.editions)


def build(job: Job, output: Output) -> Files:
    """Return the students' files, and print the warnings."""
    *_, built = build_in_stages(job, output)
    for warning in built.warnings:
        warn(warning)
    return built.files


def build_in_stages(job: Job, output: Output) -> Iterator[Built]:
    """Yield the files without the PDF, which takes longest, and then with it."""
    if PDF not in output.documents:
        yield build_without_pdf(job, output)
        return
    with pdf_helpers() if workers_are_enabled() else nullcontext():
        if not has_helpers():
            load_weasyprint()  # to tell of a missing Pango before any cell runs
        built = build_without_pdf(job, output)
        yield built
        progress("Laying out the PDF")
        yield with_pdf(built, in_turn=job.saves_memory)


def build_without_pdf(job: Job, output: Output) -> Built:
    """Do all that runs the author's code."""
    progress("Checking the prose")
    students, key = _write_editions(job, output)
    built, computed = Built(editions=key if job.is_draft else [*students, *key]), job.results
    variant = job.variant or variant_of("", 0)
    if output.shows_prose or variant.id:  # a sheet's code follows its figures too
        progress("Drawing the figures")
        draw_figures(job.folder, job.handout, variant, built.editions)
    if students[0].executed is not None:
        computed = computed | {"executed": students[0].executed}
    if variant.id:
        built.variant, built.code = variant.id, sheet_code(variant, students[0])
        if not job.uses_variant():
            built.variant, built.code = VARIANT_MARK, CODE_MARK
            built.shared_codes = {own.id: sheet_code(own, students[0]) for own in job.sharers}
        computed = computed | {"variant": built.variant, "code": built.code}

    old = output.against
    if not job.is_draft:
        public = public_contents(students, computed, old, shares_secrets=job.shares_secrets)
        built.files = _files(job, public, output)
    if key:
        whole = key_contents(key, computed, old)
        built.key_files = _files(job, whole, output)
    if output.documents:
        built.files |= _linked_files(job, built.editions_for(key=False), output.folder)
        built.key_files |= _linked_files(job, key, output.key) if output.key else {}
    for is_key in {e.is_key for e in built.editions} if PAGE in output.documents else ():
        frame = replace(job.key_frame if is_key else job.frame, code=built.code)
        frame = replace(frame, variant=built.variant)
        built.pages[is_key] = PageParts(frame, PDF in output.documents, job.downloads)
    if MOODLE in output.formats and not job.is_draft and any(e.exercises for e in students):
        linked = {name: path for edition in key for name, path in edition.linked_files.items()}
        built.question_files = {name: read_linked_file(path) for name, path in linked.items()}
        built.question_files |= job.downloads
    built.warnings = list(dict.fromkeys(text for e in built.editions for text in e.warnings))
    return built if built.waits_for_others else with_pages(built)


def _linked_files(job: Job, editions: Sequence[Edition], out: Path) -> Files:
    """Read the files that the editions link to. A cell may write one anew for each sheet."""
    folder, files = out / job.frame.variant / job.frame.current, {}
    for edition in editions:
        for name, path in edition.linked_files.items():
            # An output may be built into the handout's own folder, where the file lies already.
            if name not in files and (folder / name).resolve() != path:
                files[name] = read_linked_file(path)
    return files


def with_pages(built: Built) -> Built:
    """Add the pages, their text for a search, and any questions. It runs no author's code."""
    if built.question_files is not None:
        from report.output.moodle.question import question_of

        pairs = zip(built.editions_for(key=False), built.editions_for(key=True), strict=True)
        for students, key in pairs:
            if students.exercises:
                built.questions[key.language] = question_of(students, key, built.question_files)
        built.question_files = None
    for is_key, parts in built.pages.items():
        from report.render.html import screen_html

        editions = built.editions_for(key=is_key)
        page = {PAGE: screen_html(editions, *parts).encode()}
        if is_key:
            built.key_files = page | built.key_files
        else:
            built.files = page | built.files
        if parts.frame.course:
            built.searchable[is_key] = searchable_text(editions)
    built.pages = {}
    return built


def with_pdf(built: Built, *, in_turn: bool = False) -> Built:
    """Add the PDF to each audience's files. It runs none of the author's code."""
    with kept_styles():
        for is_key, files in ((False, built.files), (True, built.key_files)):
            if editions := built.editions_for(key=is_key):
                pdf = _pdf(built, editions, files, in_turn=in_turn)
                files[PDF] = pdf.data
                built.chapters[is_key] = list(map(chapter_of, editions, pdf.parts))
                # Messages list the documents first.
                files |= {name: files.pop(name) for name in list(files) if name not in (PAGE, PDF)}
    return built


def _pdf(built: Built, editions: Sequence[Edition], files: Files, *, in_turn: bool) -> Pdf:
    from report.render.html import page_labels, print_html

    beside = {SUMMARY, PAGE, *(name for edition in editions for name in edition.linked_files)}
    attachments = {name: data for name, data in files.items() if name not in beside}
    # A shared PDF gets each student's id and code in the place of this one.
    frame = Frame("0") if built.shared_codes else Frame(built.variant, code=built.code)
    labels = page_labels(editions)
    manuscripts = [
        Manuscript(print_html(edition, editions, frame), edition.formulas, labels[edition.language])
        for edition in editions
    ]
    return lay_out(editions, manuscripts, attachments, built.warnings, in_turn=in_turn)


def lay_out(
    editions: Sequence[Edition],
    manuscripts: Sequence[Manuscript],
    attachments: Files,
    warnings: list[str],
    *,
    in_turn: bool = False,
) -> Pdf:
    """Return the editions' manuscripts as one PDF. Add to `warnings` if it lacks a picture."""
    require_words_on_paper(editions, [manuscript.html for manuscript in manuscripts])
    pdf = render_pdf(manuscripts, attachments, in_turn=in_turn)
    if pdf.undrawn and (warning := undrawn_warning(pdf.undrawn, editions)) not in warnings:
        warnings.append(warning)
    return pdf


def _files(job: Job, contents: Contents, output: Output) -> Files:
    """Return one audience's files but the documents, and add any changes to its editions."""
    first = contents.editions[0]
    if not job.has_generated_prose:
        contents = with_prose(contents, output.formats)
    if contents.old is not None and output.documents:
        for edition in contents.editions:
            _append_changes(job, edition, contents.old, contents.results)
    title = with_names_for_marks(first.title)
    if first.is_key:
        title += Language(first.language).pick(tr=" (cevap anahtarı)", en=" (answer key)")
    compared = replace(output, against=contents.old)
    files = data_files(job, title, contents.results, compared, first.language)
    return {**files, **job.downloads}


def _append_changes(job: Job, edition: Edition, old: Results, new: Results) -> None:
    from report.prose.editions import append_section

    language = Language(edition.language, job.folder.in_percent)
    markdown = changes_since(old, new, job.changes, language, _MOST_CHANGES)
    append_section(edition, SECTION, language.show(TITLE), markdown)


def data_files(job: Job, title: str, results: Results, output: Output, code: str) -> Files:
    """Return `results.json`, and `summary.md` in the language `code`."""
    language, old = Language(code, job.folder.in_percent), output.against
    changes = None
    if old is not None:
        changes = changes_since(old, results, job.changes, language, MOST_ROWS)
    summary = summary_markdown(title, job.summary(results, language), results, changes, language)
    return {RESULTS: encode_results(results), SUMMARY: summary.encode()}


def load_renderers(output: Output, *, with_figures: bool = True) -> None:
    """Import the slow libraries now, so that each fork of this process starts with them."""
    if output.lays_out_paper and not has_helpers():
        load_weasyprint()
        importlib.import_module("report.render.pdf.book")
    if output.documents or output.lays_out_paper:
        from report.render.fonts import missing_characters
        from report.render.html import load_templates

        load_templates(for_paper=output.lays_out_paper)
        missing_characters([])  # which lists those that the fonts hold
    if MOODLE in output.formats:
        importlib.import_module("report.output.moodle.question")
    if output.shows_prose and with_figures:
        importlib.import_module("report.render.figures")


def _write_editions(job: Job, output: Output) -> tuple[list[Edition], list[Edition]]:
    from report.prose.editions import write_editions

    codes = list(job.folder.files(output.languages))
    return write_editions(
        job.folder,
        job.handout,
        codes,
        job.variant,
        with_key=bool(output.key),
        shows_unfinished=output.shows_unfinished,
    )
