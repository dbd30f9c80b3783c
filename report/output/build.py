"""From a job to its files. Nothing is written here, and libraries load only when needed."""

import importlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from pathlib import Path

from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.values import leaves
from report.handout.variants import Variant
from report.language.formats import LANGUAGES, Language
from report.output.blocks import Block
from report.output.diff import TITLE, Changes, changes_markdown, handout_changes
from report.output.manifest import Manifest
from report.output.publish import check_folder
from report.output.results import Results, encode_results
from report.output.summary import summary_markdown
from report.render.edition import Drawing, Edition, Frame
from report.render.pdf.document import render_pdf
from report.render.pdf.layout import load_weasyprint
from report.support.errors import BuildError, InputError
from report.support.terminal import progress, warn
from report.support.workers import parallel_map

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
        return Manifest(self.folder, ".olcut-files")

    @property
    def key_manifest(self) -> Manifest | None:
        return replace(self.manifest, folder=self.key) if self.key else None

    def check(self) -> None:
        own = [name for kind, name in self.own_files.items() if kind in self.formats]
        check_folder(self.manifest, [*self.documents, RESULTS, SUMMARY, *own])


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
    # Whether each language's pages are a job of their own, which pays only where workers may run.
    apart: bool = False


@dataclass
class Built:
    """A job's files, and what must be known of it beside other jobs."""

    files: Files = field(default_factory=dict)
    key_files: Files = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    editions: list[Edition] = field(default_factory=list)  # the students', then the key's


def build(job: Job, output: Output) -> Files:
    """Return the students' files, and print the warnings."""
    *_, built = build_in_stages(job, output)
    for warning in built.warnings:
        warn(warning)
    return built.files


def build_in_stages(job: Job, output: Output) -> Iterator[Built]:
    """Yield the files without the PDF, which takes longest, and then with it."""
    progress("Checking the prose")
    writing = parallel_map(partial(_write_editions, job), [output])
    load_renderers(output, figures=any(map(callable, job.handout.figures.values())))
    ((students, key),) = writing
    built = Built(editions=[*students, *key])
    audiences = [(students, built.files), *([(key, built.key_files)] if key else [])]
    for editions, files in audiences:
        files |= _text_files(job, editions, output)
    if output.documents:
        from report.render.html import screen_html

        progress("Drawing the figures")
        _draw_figures(job, built.editions)
        for editions, files in audiences if PAGE in output.documents else ():
            files[PAGE] = screen_html(
                editions, job.frame, PDF in output.documents, job.downloads
            ).encode()
    built.warnings = list(dict.fromkeys(text for e in built.editions for text in e.warnings))
    if PDF in output.documents:
        yield built
        progress("Laying out the PDF")
        for editions, files in audiences:
            files[PDF] = _pdf(job, editions, files, built.warnings)
    for _, files in audiences:
        files |= {name: files.pop(name) for name in list(files) if name not in (PAGE, PDF)}
    yield built


def _pdf(job: Job, editions: Sequence[Edition], files: Files, warnings: list[str]) -> bytes:
    from report.render.html import print_html

    attachments = {name: data for name, data in files.items() if name not in (SUMMARY, PAGE)}
    formulas = (formula for edition in editions for formula in edition.formulas)
    pdf = render_pdf(print_html(editions, job.frame), attachments, formulas, apart=job.apart)
    for address in pdf.undrawn:
        name = next((e.images[address] for e in editions if address in e.images), "an image")
        warning = f"{name} cannot be drawn in the PDF, which lacks it. Export it as PNG."
        if warning not in warnings:
            warnings.append(warning)
    return pdf.data


def _text_files(job: Job, editions: Sequence[Edition], output: Output) -> Files:
    """Return one audience's data files and downloads, and add any changes to its editions."""
    first = editions[0]
    results = {**job.results, "claims": first.verdicts}
    if "values" in results and first.withholds:
        # `handout.py` may define answers, so students get only what their page prints.
        results["values"] = first.values
    elif "values" in results:
        results["values"] = results["values"] | first.values
    if job.frame.variant:
        results["variant"] = job.frame.variant
    if first.withholds and output.against is not None:
        output = replace(output, against=public_results(output.against, results))
    if output.against is not None and output.documents:
        for edition in editions:
            _append_changes(job, edition, output.against, results)
    title = first.title
    if first.is_key:
        title += Language(first.language).pick(tr=" (cevap anahtarı)", en=" (answer key)")
    return {**data_files(job, title, results, output, first.language), **job.downloads}


def _append_changes(job: Job, edition: Edition, old: Results, new: Results) -> None:
    from report.prose.editions import append_section

    language = Language(edition.language)
    markdown = changes_markdown(job.changes(old, new, language), language, _MOST_CHANGES)
    append_section(edition, "-changes", language.show(TITLE), markdown)


def public_results(old: Results, students: Results) -> Results:
    """Return the old results with only the values and claims that the students' results have.

    The old results may be a key's, and what only they hold may be an answer.
    """
    shown = dict(leaves(students.get("values", {})))
    values = {path: value for path, value in leaves(old.get("values", {})) if path in shown}
    claims = {
        name: held for name, held in old.get("claims", {}).items() if name in students["claims"]
    }
    return old | {"values": values, "claims": claims}


def data_files(job: Job, title: str, results: Results, output: Output, code: str) -> Files:
    """Return `results.json`, and `summary.md` in the language `code`."""
    language, old = Language(code), output.against
    changes = None if old is None else job.changes(old, results, language)
    summary = summary_markdown(title, job.summary(results, language), results, changes, language)
    return {RESULTS: encode_results(results), SUMMARY: summary.encode()}


def load_renderers(output: Output, *, figures: bool = True) -> None:
    """Import the slow libraries now. Call it at a moment when this process would only wait."""
    if PDF in output.documents:
        load_weasyprint()
    if output.documents:
        from report.render.html import load_templates

        load_templates()
    if output.documents and figures:
        importlib.import_module("report.render.figures")


def _write_editions(job: Job, output: Output) -> tuple[list[Edition], list[Edition]]:
    from report.prose.editions import write_editions

    codes = list(job.folder.files(output.languages))
    return write_editions(job.folder, job.handout, codes, job.variant, with_key=bool(output.key))


def _draw_figures(job: Job, editions: Sequence[Edition]) -> None:
    """Run each figure's function once a language, so that a key shows what the students see."""
    from report.render.fonts import missing_characters

    # By language and then by name, the place of each figure that is still to be drawn.
    places: dict[str, dict[str, str]] = defaultdict(dict)
    for edition in editions:
        for figure in edition.figures:
            if not figure.drawing:
                places[edition.language].setdefault(figure.name, str(figure.place))
    drawn = parallel_map(lambda code: _draw(job, code, places[code]), places)
    drawings = dict(zip(places, drawn, strict=True))
    _require_same_numbers(drawings, places)
    for edition in editions:
        for figure in edition.figures:
            figure.drawing = figure.drawing or drawings[edition.language][figure.name]
    if missing := missing_characters(editions):
        editions[0].warnings.append(
            f"the bundled fonts lack some characters ({len(missing)}, such as "
            f"{' '.join(missing[:5])}). Fonts of the system stand in where it has them."
        )


def _draw(job: Job, code: str, places: Mapping[str, str]) -> dict[str, Drawing]:
    from report.render.figures import draw

    drawings = {}
    for name, place in places.items():
        make_figure = job.handout.figures[name]
        assert callable(make_figure)  # image files were embedded with the prose
        with job.folder.running(place):
            drawings[name] = draw(make_figure, Language(code), salt=f"{code}-{name}")
    return drawings


def _require_same_numbers(
    drawings: Mapping[str, Mapping[str, Drawing]], places: Mapping[str, Mapping[str, str]]
) -> None:
    """Stop if a figure plots other numbers in one language than in the other."""
    mistakes = []
    for first, second in combinations(drawings, 2):
        for name in sorted(drawings[first].keys() & drawings[second].keys()):
            one, other = drawings[first][name].plotted, drawings[second][name].plotted
            if one and other and not one.agrees_with(other):
                mistakes.append(
                    f'{places[first][name]}: the figure "{name}" has other numbers in each '
                    "language. Its function runs once for each, so draw any random numbers "
                    "outside it, and let the language choose only its words."
                )
    if mistakes:
        raise BuildError("\n".join(mistakes))
