"""`--format print`: the whole class's sheets as one PDF, and their keys as another.

A sheet is laid out for it in its student's language alone, with their name. That layout goes
nowhere else, so no name can reach the students' folder.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import tee

from report.handout.roster.names import Student
from report.language.formats import Language
from report.output.build import Built, lay_out
from report.output.plan import Plan, Sheet
from report.output.sheets import Outcome, map_layouts
from report.render.edition import Frame
from report.render.head import Fields
from report.render.pdf.document import Manuscript
from report.support.errors import InputError, OlcutError
from report.support.terminal import progress
from report.support.text import visible

SHEETS, KEYS = "print/sheets.pdf", "print/keys.pdf"
_MOST_IDS_NAMED = 10

_Layouts = tuple[dict[str, bytes], list[str]]  # by the file that each is for; and the warnings


def with_print_layouts(
    plan: Plan, outcomes: Iterable[Outcome], kept: MutableMapping[str, bytes]
) -> Iterator[Outcome]:
    """Yield the outcomes, and put each sheet's layouts into `kept`, for `print_files`."""
    given, same = tee(outcomes)
    results = map_layouts(partial(_layouts_or_error, plan), given)
    for result, (sheet, built) in zip(results, same, strict=True):
        if isinstance(result, OlcutError):
            yield sheet, result
            continue
        assert isinstance(built, Built)
        layouts, warnings = result
        kept.update((sheet.prefix + file, data) for file, data in layouts.items())
        yield sheet, replace(built, warnings=list(dict.fromkeys(built.warnings + warnings)))


def print_files(plan: Plan, kept: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    """Yield the print run's files, with their names. Only one layout is in memory at a time."""
    from report.render.pdf.print_run import Bundle, bound_print_run

    variants, handouts = plan.variants or [""], plan.names(with_drafts=False)

    def bundles(file: str) -> Iterator[Bundle]:
        for place, variant in enumerate(variants, start=1):
            progress(f"Binding {file}: {place} of {len(variants)}")
            pdfs = (kept[Sheet(variant, name).prefix + file] for name in handouts)
            yield Bundle(_bookmark(plan, variant), pdfs)

    for file in (SHEETS, KEYS):
        yield file, bound_print_run(bundles(file))


def with_students(plan: Plan, students: Sequence[Student]) -> Plan:
    """Return the plan of a print run for these students, who are none without a roster."""
    if not plan.names(with_drafts=False):
        raise InputError("Every handout is a draft, so --format print has nothing to print.")
    warnings = [*_language_warnings(plan, students), *_letter_warnings(students)]
    by_id = {student.id: student for student in students}
    return replace(plan, students=by_id, warnings=[*plan.warnings, *warnings])


def _language_warnings(plan: Plan, students: Sequence[Student]) -> Iterator[str]:
    ids = defaultdict(list)
    for student in students:
        if student.language:
            ids[student.language].append(student.id)
    entries = [plan.handouts[name] for name in plan.names(with_drafts=False)]
    for code, own in ids.items():
        if lacking := [str(entry.source) for entry in entries if code not in entry.languages]:
            yield (
                f"the roster asks for the language {code} for {_some_of(own)}, but this is not "
                f"built in it, and is printed in the other: {', '.join(lacking)}."
            )


def _letter_warnings(students: Sequence[Student]) -> Iterator[str]:
    from report.render.fonts import characters_missing_for

    if ids := [own.id for own in students if characters_missing_for(f"{own.name} {own.id}")]:
        yield (
            "the bundled fonts lack letters of some students' names. The system's fonts stand in, "
            f"and a box where none has the letter. Look at the sheets of {_some_of(ids)}."
        )


def _some_of(ids: Sequence[str]) -> str:
    named, more = ", ".join(ids[:_MOST_IDS_NAMED]), len(ids) - _MOST_IDS_NAMED
    return f"{named} and {more} more" if more > 0 else named


def _bookmark(plan: Plan, variant: str) -> str:
    if student := plan.students.get(variant):
        return visible(f"{student.id} {student.name}".strip())
    first = plan.handouts[plan.names(with_drafts=False)[0]].languages[0]
    return Frame(variant).variant_line(Language(first)) if variant else ""


def _layouts_or_error(plan: Plan, outcome: Outcome) -> _Layouts | OlcutError:
    sheet, built = outcome
    try:
        return _layouts(plan, sheet, built) if isinstance(built, Built) else built
    except OlcutError as error:
        return error


def _layouts(plan: Plan, sheet: Sheet, built: Built) -> _Layouts:
    from report.render.html import printed_sheet_html

    layouts, warnings = {}, list[str]()
    if plan.handouts[sheet.handout].is_draft:
        return {}, []
    # The number of a variant is no student's id, so that field is then left to be filled in.
    student = plan.students.get(sheet.variant, Student(""))
    frame = Frame(sheet.variant, plan.course.title if plan.course else {}, code=built.code)
    for file, is_key in ((SHEETS, False), (KEYS, True)):
        editions = built.editions_for(key=is_key)
        edition = next((own for own in editions if own.language == student.language), editions[0])
        html = printed_sheet_html(edition, frame, Fields(student.name, student.id))
        manuscript = Manuscript(html, edition.formulas)
        layouts[file] = lay_out([edition], [manuscript], {}, warnings).data
    return layouts, warnings
