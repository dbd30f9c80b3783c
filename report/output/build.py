"""From a job to its files. Nothing is written here, and libraries load only when needed."""

import importlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.variants import Variant, variant_of
from report.language.formats import LANGUAGES, Language
from report.output.answers import sheet_code
from report.output.blocks import Block
from report.output.books import Chapter, chapter_of
from report.output.diff import SECTION, TITLE, Changes, changes_since, handout_changes
from report.output.drawing import draw_figures
from report.output.manifest import FILES_LIST, Manifest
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
from report.support.errors import InputError
from report.support.helpers import has_helpers
from report.support.terminal import progress, warn
from report.support.workers import workers_are_enabled

FORMATS = ("html", "pdf", "json")
PAGE, PDF, RESULTS, SUMMARY = "index.html", "report.pdf", "results.json", "summary.md"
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

    def __post_init__(self) -> None:
        for option, chosen, known in (
            ("--lang", LANGUAGES if self.languages is None else self.languages, LANGUAGES),
            ("--format", self.formats, (*FORMATS, *self.own_files)),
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


@dataclass
class Built:
    """A job's files, and what must be known of it beside other jobs."""

    files: Files = field(default_factory=dict)
    key_files: Files = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    editions: list[Edition] = field(default_factory=list)  # the students', then the key's
    variant: str = ""
    code: str = ""  # by which a variant's sheet is matched with its key
    # What a course's own files are made from, by whether it is the key's.
    chapters: dict[bool, list[Chapter]] = field(default_factory=dict)
    searchable: dict[bool, bytes] = field(default_factory=dict)

    def editions_for(self, *, key: bool) -> list[Edition]:
        return [edition for edition in self.editions if edition.is_key == key]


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
        yield with_pdf(built)


def build_without_pdf(job: Job, output: Output) -> Built:
    """Do all that runs the author's code."""
    progress("Checking the prose")
    students, key = _write_editions(job, output)
    built, computed = Built(editions=key if job.is_draft else [*students, *key]), job.results
    variant = job.variant or variant_of("", 0)
    if output.documents or variant.id:  # a sheet's code follows its figures too
        progress("Drawing the figures")
        draw_figures(job.folder, job.handout, variant, built.editions)
    if variant.id:
        built.variant, built.code = variant.id, sheet_code(variant, students[0])
        computed = computed | {"variant": built.variant, "code": built.code}

    old = output.against
    if not job.is_draft:
        public = public_contents(students, computed, old, shares_secrets=job.shares_secrets)
        built.files = _files(job, public, replace(job.frame, code=built.code), output)
    if key:
        whole = key_contents(key, computed, old)
        built.key_files = _files(job, whole, replace(job.key_frame, code=built.code), output)
    if job.frame.course and PAGE in output.documents:
        for is_key in {edition.is_key for edition in built.editions}:
            built.searchable[is_key] = searchable_text(built.editions_for(key=is_key))
    built.warnings = list(dict.fromkeys(text for e in built.editions for text in e.warnings))
    return built


def with_pdf(built: Built) -> Built:
    """Add the PDF to each audience's files. It runs none of the author's code."""
    with kept_styles():
        for is_key, files in ((False, built.files), (True, built.key_files)):
            if editions := built.editions_for(key=is_key):
                pdf = _pdf(built, editions, files)
                files[PDF] = pdf.data
                built.chapters[is_key] = list(map(chapter_of, editions, pdf.parts))
                # Messages list the documents first.
                files |= {name: files.pop(name) for name in list(files) if name not in (PAGE, PDF)}
    return built


def _pdf(built: Built, editions: Sequence[Edition], files: Files) -> Pdf:
    from report.render.html import page_labels, print_html

    attachments = {name: data for name, data in files.items() if name not in (SUMMARY, PAGE)}
    frame, labels = Frame(built.variant, code=built.code), page_labels(editions)
    manuscripts = [
        Manuscript(print_html(edition, editions, frame), edition.formulas, labels[edition.language])
        for edition in editions
    ]
    require_words_on_paper(editions, [manuscript.html for manuscript in manuscripts])
    pdf = render_pdf(manuscripts, attachments)
    if pdf.undrawn and (warning := undrawn_warning(pdf.undrawn, editions)) not in built.warnings:
        built.warnings.append(warning)
    return pdf


def _files(job: Job, contents: Contents, frame: Frame, output: Output) -> Files:
    """Return one audience's files but the PDF, and add any changes to its editions."""
    files, first = {}, contents.editions[0]
    if not job.has_generated_prose:
        contents = with_prose(contents, output.formats)
    if contents.old is not None and output.documents:
        for edition in contents.editions:
            _append_changes(job, edition, contents.old, contents.results)
    if PAGE in output.documents:
        from report.render.html import screen_html

        has_pdf = PDF in output.documents
        files[PAGE] = screen_html(contents.editions, frame, has_pdf, job.downloads).encode()
    title = first.title
    if first.is_key:
        title += Language(first.language).pick(tr=" (cevap anahtarı)", en=" (answer key)")
    compared = replace(output, against=contents.old)
    files |= data_files(job, title, contents.results, compared, first.language)
    return {**files, **job.downloads}


def _append_changes(job: Job, edition: Edition, old: Results, new: Results) -> None:
    from report.prose.editions import append_section

    language = Language(edition.language)
    markdown = changes_since(old, new, job.changes, language, _MOST_CHANGES)
    append_section(edition, SECTION, language.show(TITLE), markdown)


def data_files(job: Job, title: str, results: Results, output: Output, code: str) -> Files:
    """Return `results.json`, and `summary.md` in the language `code`."""
    language, old = Language(code), output.against
    changes = None
    if old is not None:
        changes = changes_since(old, results, job.changes, language, MOST_ROWS)
    summary = summary_markdown(title, job.summary(results, language), results, changes, language)
    return {RESULTS: encode_results(results), SUMMARY: summary.encode()}


def load_renderers(output: Output, *, with_figures: bool = True) -> None:
    """Import the slow libraries now, so that each fork of this process starts with them."""
    if PDF in output.documents and not has_helpers():
        load_weasyprint()
        importlib.import_module("report.render.pdf.book")
    if output.documents:
        from report.render.html import load_templates

        load_templates(for_paper=PDF in output.documents)
    if output.documents and with_figures:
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
