"""Many jobs as one output: a course's handouts, each student's sheet, or both."""

import math
import pickle
import re
from collections import defaultdict
from collections.abc import Iterator, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from operator import call

from report.output import index
from report.output.answers import answer_files, answer_rows
from report.output.books import Book, Chapter, book_files, book_name
from report.output.build import MOODLE, PAGE, PDF, PRINT, RESULTS, Built, Output
from report.output.copies import finished_alike, for_each_student
from report.output.disk import FilesOnDisk
from report.output.manifest import sheet_lists
from report.output.moodle.bank import Bank
from report.output.parts import parts_of
from report.output.plan import Plan, Sheet
from report.output.print_run import print_files, with_print_layouts
from report.output.ranges import unequal_totals
from report.output.repetition import Repetition
from report.output.search import search_data
from report.output.sheets import Outcome, sheets_without_pdfs, with_pdfs
from report.output.titles import marks_to_titles, with_titles
from report.render.edition import Edition
from report.render.references import Fillings
from report.support.errors import BuildError, InputError, OlcutError
from report.support.terminal import counted, progress
from report.support.workers import CORES, batched_map

_SEARCHABLE, _CHAPTER, _WAITING = "searchable", "chapter", "waiting"
_FINISHED_A_PROCESS = 8  # since a fork costs as much as a page does


@dataclass
class Site:
    files: MutableMapping[str, bytes] = field(default_factory=FilesOnDisk)
    key_files: MutableMapping[str, bytes] = field(default_factory=FilesOnDisk)
    warnings: list[str] = field(default_factory=list)
    sheets: dict[Sheet, Built] = field(default_factory=dict)  # less their files and their text
    # What a course's search and PDFs, and a print run, are made from. It is never written out.
    extracts: MutableMapping[str, bytes] = field(default_factory=dict)
    # Of each sheet that has waited for the others: what its references came to.
    fillings: dict[Sheet, Fillings] = field(default_factory=dict)
    shared: set[str] = field(default_factory=set)  # the handouts that are built once for all
    news: list[str] = field(default_factory=list)  # to tell once the files are written

    def hold(self, sheet: Sheet, built: Built) -> None:
        """Keep a sheet that cannot be finished before the others are built."""
        self.extracts[self._waiting_name(sheet)] = pickle.dumps(built)
        for variant, code in (built.shared_codes or {sheet.variant: built.code}).items():
            self._add_outline(Sheet(variant, sheet.handout), replace(built, code=code))

    def held(self, sheet: Sheet) -> bytes:
        return self.extracts[self._waiting_name(sheet)]

    def _waiting_name(self, sheet: Sheet) -> str:
        owner = Sheet("", sheet.handout) if sheet.handout in self.shared else sheet
        return owner.prefix + _WAITING

    def add(self, sheet: Sheet, built: Built) -> None:
        for own, files in ((self.files, built.files), (self.key_files, built.key_files)):
            own.update((sheet.prefix + name, data) for name, data in files.items())
        for is_key, text in built.searchable.items():
            self.extracts[_extract_name(sheet, _SEARCHABLE, is_key)] = text
        for language, question in built.questions.items():
            self.extracts[_question_name(sheet, language)] = pickle.dumps(question)
        for is_key, chapters in built.chapters.items() if sheet.handout else ():
            for chapter in chapters:
                name = _extract_name(sheet, f"{_CHAPTER}-{chapter.language}", is_key)
                self.extracts[name] = pickle.dumps(chapter)
        self._add_outline(sheet, built)

    def _add_outline(self, sheet: Sheet, built: Built) -> None:
        self.warnings += [warning for warning in built.warnings if warning not in self.warnings]
        editions = list(map(_outline_of, built.editions))
        self.sheets[sheet] = Built(warnings=built.warnings, editions=editions, code=built.code)

    def searchable(self, sheet: Sheet, *, is_key: bool) -> bytes:
        return self.extracts[_extract_name(sheet, _SEARCHABLE, is_key)]

    def chapter(self, sheet: Sheet, language: str, *, is_key: bool) -> Chapter:
        """Return a sheet's part for the course's PDF: in that language, or else in its own."""
        own = [edition.language for edition in self.sheets[sheet].editions_for(key=is_key)]
        name = f"{_CHAPTER}-{language if language in own else own[0]}"
        chapter: Chapter = pickle.loads(self.extracts[_extract_name(sheet, name, is_key)])
        return chapter

    def solutions_withheld(self) -> dict[str, int]:
        """Return, by variant, how many solutions its handouts withhold from the students."""
        counts: dict[str, int] = defaultdict(int)
        for sheet, built in self.sheets.items():
            counts[sheet.variant] += max(edition.solutions_withheld for edition in built.editions)
        return counts

    def write_moodle(self, plan: Plan) -> None:
        bank = Bank(plan, self.sheets, lambda *which: self.extracts[_question_name(*which)])
        self.key_files.update(bank.files())
        self.warnings += bank.warnings()
        self.news += bank.left_out()

    def write_answers(self) -> None:
        rows = (
            row
            for (variant, handout), built in self.sheets.items()
            for row in answer_rows(
                variant, Sheet("", handout).prefix, built.code, built.editions_for(key=True)
            )
        )
        if self.key_files:
            self.key_files.update(answer_files(rows))


def _outline_of(edition: Edition) -> Edition:
    """Return what other sheets and the front pages may ask of an edition, less its text."""
    return replace(
        edition,
        sections=[replace(edition.sections[0], html="")],
        insets=[],
        values={},
        printed_values={},
        warnings=[],
        images={},
    )


def _extract_name(sheet: Sheet, kind: str, is_key: bool) -> str:
    return f"{sheet.prefix}{'key' if is_key else 'students'}/{kind}"


def _question_name(sheet: Sheet, language: str) -> str:
    return _extract_name(sheet, f"{MOODLE}-{language}", is_key=True)


def build_site(plan: Plan, output: Output) -> Site:
    """Build each sheet, and join them. One error reports the mistakes of all of them."""
    site = Site(extracts=FilesOnDisk())
    add_missing_sheets(site, plan, output)
    join_sheets(site, plan, output)
    return site


def add_missing_sheets(site: Site, plan: Plan, output: Output) -> None:
    sheets = plan.sheets(with_drafts=bool(output.key))
    _build_sheets(site, plan, output, [sheet for sheet in sheets if sheet not in site.sheets])
    site.sheets = {sheet: site.sheets[sheet] for sheet in sheets}


def join_sheets(site: Site, plan: Plan, output: Output) -> None:
    """Add all that depends on several sheets: their titles, the front pages and the answers."""
    site.warnings[:] = dict.fromkeys([*plan.warnings, *site.warnings])
    for is_key in (False, True) if output.key else (False,):
        if plan.course and PAGE in output.documents:
            _fill_titles(site, plan, is_key=is_key)
        _add_front_pages(site, plan, output, is_key=is_key)
    if plan.course and PDF in output.documents:
        _add_books(site, plan, output)
    if PRINT in output.formats:
        site.key_files.update(print_files(plan, site.extracts))
    site.write_answers()
    if MOODLE in output.formats:
        site.write_moodle(plan)
    if plan.variants:
        site.files.update(sheet_lists(site.files))
    site.warnings += unequal_totals(site.sheets)
    said = {(sheet.handout, built.editions[0].digest) for sheet, built in site.sheets.items()}
    if len(plan.variants) > 1 and len(said) == len(site.sheets) // len(plan.variants):
        site.warnings.append("every variant has the same numbers. Draw them from `variant.random`.")


def _build_sheets(site: Site, plan: Plan, output: Output, sheets: Sequence[Sheet]) -> None:
    repeated = [sheet for sheet in sheets if sheet.variant and sheet.variant == plan.variants[0]]
    repetition = Repetition(plan, output, repeated)
    # The first student's weeks show which need not be built for the others.
    trials = repeated if plan.course and len(plan.variants) > 1 else []
    # A handout's sheets are built together, so that their PDFs can share fonts.
    order = {name: place for place, name in enumerate(plan.handouts)}
    sheets = sorted(sheets, key=lambda sheet: order[sheet.handout])
    errors: list[tuple[Sheet, OlcutError]] = []

    def finished_sheets(wanted: Sequence[Sheet]) -> Iterator[Outcome]:
        for sheet, outcome in sheets_without_pdfs(plan, output, wanted):
            if isinstance(outcome, Built):
                repetition.note(sheet, outcome)
                if outcome.shared_codes:
                    site.shared.add(sheet.handout)
            if isinstance(outcome, Built) and outcome.waits_for_others:
                site.hold(sheet, outcome)
            else:
                yield sheet, outcome

    def add(outcomes: Iterator[Outcome]) -> None:
        outcomes = for_each_student(with_pdfs(output, outcomes))
        if PRINT in output.formats:
            outcomes = with_print_layouts(plan, outcomes, site.extracts)
        for sheet, outcome in outcomes:
            if isinstance(outcome, OlcutError):
                errors.append((sheet, outcome))
            else:
                site.add(sheet, outcome)
            progress(f"Building: {min(next(done), len(sheets))} of {len(sheets)}")

    done = count(1)
    try:
        _require_reachable_names(plan, sheets)
        progress(f"Building: 0 of {len(sheets)}")
        if trials:
            add(finished_sheets(trials))
        repetition.start(site.shared)
        tried = set(trials)
        add(finished_sheets([s for s in sheets if s not in tried and s.handout not in site.shared]))
        if any(built.waits_for_others for built in site.sheets.values()):
            add(_sheets_that_waited(site, plan, output, errors))
        _require_no_error(sorted(errors, key=lambda error: order[error[0].handout]))
        if repeated:
            progress("Waiting for the second build")
        _require_no_error(list(repetition.differences()))
    finally:
        repetition.stop()


def _require_reachable_names(plan: Plan, sheets: Sequence[Sheet]) -> None:
    if plan.course and plan.names_given is not None:
        languages = {sheet.handout: plan.handouts[sheet.handout].languages for sheet in sheets}
        if suspects := plan.names_given.users_of_unknown_names(languages):
            from report.prose.course_check import require_reachable_names

            require_reachable_names(plan.names_given, suspects, languages, plan.executes)


def _sheets_that_waited(
    site: Site, plan: Plan, output: Output, errors: list[tuple[Sheet, OlcutError]]
) -> Iterator[Outcome]:
    """Yield the sheets that refer to others, finished. A preview keeps those that read the same."""
    from report.output.references import answer_references, finished

    def finish(held: bytes, fillings: Fillings) -> Built | OlcutError:
        built = finished(held, fillings)
        if isinstance(built, Built) and not output.lays_out_paper:  # which needs the text
            built.editions = list(map(_outline_of, built.editions))
        return built

    answers = answer_references(plan, site.sheets)
    yield from answers.errors
    if errors or answers.errors:
        return
    due = [sheet for sheet, own in answers.fillings.items() if own != site.fillings.get(sheet)]
    order = {name: place for place, name in enumerate(plan.handouts)}
    due.sort(key=lambda sheet: order[sheet.handout])
    site.fillings = answers.fillings
    # Only this process may read the extracts, since a fork would share its place in their file.
    groups = finished_alike(due, site.fillings, site.shared)
    jobs = (partial(finish, site.held(sheet), site.fillings[sheet]) for sheet, *_ in groups)
    size = min(math.ceil(len(groups) / CORES), _FINISHED_A_PROCESS)
    for group, built in zip(groups, batched_map(call, jobs, size), strict=True):
        if isinstance(built, Built) and built.shared_codes:
            built.shared_codes = {own.variant: built.shared_codes[own.variant] for own in group}
        yield group[0], built


def _fill_titles(site: Site, plan: Plan, *, is_key: bool) -> None:
    """Give each page of a course the titles of the others that its reader gets."""
    files, names = site.key_files if is_key else site.files, plan.names(with_drafts=is_key)
    for variant in counted("Linking the handouts", plan.variants or [""], len(plan.variants)):
        sheets = [Sheet(variant, name) for name in names]
        titles = marks_to_titles([site.sheets[s].editions_for(key=is_key) for s in sheets])
        for sheet in sheets:
            files[sheet.prefix + PAGE] = with_titles(files[sheet.prefix + PAGE], titles)


def _add_front_pages(site: Site, plan: Plan, output: Output, *, is_key: bool) -> None:
    """Add a course's own files for each student, and the page above all the students' folders."""
    files, names = site.key_files if is_key else site.files, plan.names(with_drafts=is_key)
    variants = {
        variant: {name: site.sheets[Sheet(variant, name)] for name in names}
        for variant in plan.variants or [""]
    }
    indexed = variants.items() if plan.course else ()
    for variant, built in counted("Making the course's index", indexed, len(indexed)):
        results = {name: files[Sheet(variant, name).prefix + RESULTS] for name in names}
        searched = names if PAGE in output.documents else []
        texts = {name: site.searchable(Sheet(variant, name), is_key=is_key) for name in searched}
        search = search_data(texts)
        made = index.course_files(plan, built, results, search, output, variant, is_key=is_key)
        files.update((Sheet(variant, "").prefix + name, data) for name, data in made.items())
    if plan.variants:
        files.update(index.class_files(plan, variants, output, is_key=is_key))


def _add_books(site: Site, plan: Plan, output: Output) -> None:
    """Add the course's PDFs. Only those that are being bound are in memory."""
    progress("Binding the course's PDFs")
    batches: Iterator[list[Book]]
    if len(plan.variants) > 1:
        variants = counted("Binding the course's PDFs", plan.variants, len(plan.variants))
        batches = (list(_books(site, plan, output, variant)) for variant in variants)
    else:  # so that each core has a book
        batches = ([book] for book in _books(site, plan, output, "".join(plan.variants)))
    for file in book_files(batches):
        (site.key_files if file.is_key else site.files)[file.path] = file.data


def _books(site: Site, plan: Plan, output: Output, variant: str) -> Iterator[Book]:
    assert plan.course
    for is_key in (False, True) if output.key else (False,):
        sheets = {name: Sheet(variant, name) for name in plan.names(with_drafts=is_key)}
        built = {name: site.sheets[sheet] for name, sheet in sheets.items()}
        for code, title in index.course_headings(plan.course, built, output, is_key=is_key).items():
            yield Book(
                path=Sheet(variant, "").prefix + book_name(code),
                is_key=is_key,
                variant=variant,
                language=code,
                title=title,
                cover=plan.covers.get(code),
                parts=parts_of(plan.course, sheets, code),
                chapters={
                    n: site.chapter(sheet, code, is_key=is_key) for n, sheet in sheets.items()
                },
                drafts=plan.drafts,
            )


def _require_no_error(errors: Sequence[tuple[Sheet, OlcutError]]) -> None:
    """Raise one error for all. Variants that fail alike, but for their numbers, share a part."""
    messages: dict[str, str] = {}
    variants: dict[str, list[str]] = defaultdict(list)
    for sheet, error in errors:
        kind = re.sub(r"(?m)^ +values:.*", "", str(error))
        messages.setdefault(kind, str(error))
        if sheet.variant and sheet.variant not in variants[kind]:
            variants[kind].append(sheet.variant)
    lines = []
    for kind, message in messages.items():
        if variants[kind]:
            noun = "variant" if len(variants[kind]) == 1 else "variants"
            lines.append(f"In {noun} {', '.join(variants[kind])}:")
        lines.append(message)
    if lines:
        is_input = any(isinstance(error, InputError) for _, error in errors)
        raise (InputError if is_input else BuildError)("\n".join(lines))
