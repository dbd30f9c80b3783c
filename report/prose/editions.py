"""From a folder's prose to checked editions: the stages, in order.

file ─► segments ─► Jinja and cells ─► one Markdown parse ─► prune ─► number ─► resolve ─► edition
"""

import re
from collections.abc import Sequence
from functools import partial

from report.handout.draws import with_same_draws
from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.variants import Variant, variant_of
from report.prose.cells.groups import enclose_groups
from report.prose.cells.notebook import Notebook
from report.prose.cells.pairing import require_same_cells
from report.prose.checks import (
    agreement,
    coverage,
    definitions,
    early,
    giveaways,
    labelling,
    leaks,
    lookalikes,
    rounding,
    warnings,
    withheld,
)
from report.prose.checks.parallels.cited_pages import note_cited_pages
from report.prose.checks.parallels.lists import note_lists
from report.prose.checks.site_settings import require_site_settings
from report.prose.citations.write import write_citations
from report.prose.fingerprint import note_numbers_in_questions, record_digests
from report.prose.further_mistakes import further_mistakes
from report.prose.jinja.claims import require_true_claims, verdicts
from report.prose.jinja.names import Names, plain_values
from report.prose.jinja.source import jinja_source
from report.prose.jinja.template import Template
from report.prose.opening import Files
from report.prose.page import Page
from report.prose.passes import (
    alerts,
    bare_addresses,
    blocks,
    boxes,
    captions,
    exercises,
    exhibits,
    footnotes,
    formulas,
    gaps,
    images,
    layout,
    links,
    media,
    output_formulas,
    parsing,
    references,
    sections,
    slides,
    solutions,
    suffixes,
    tables,
    tasks,
    titles,
    withholding,
)
from report.prose.passes.exams import (
    answers,
    choices,
    letters,
    points,
    settings,
    sheet,
    shuffling,
    typed_letters,
)
from report.prose.passes.html import elements
from report.prose.printed import record_what_is_printed
from report.prose.read.secrets import keeps_secrets
from report.prose.read.segments import HiddenBlock
from report.prose.read.source import require_no_mistakes
from report.prose.section_digests import keep_cited_words, record_section_digests
from report.prose.syntax.grammar import markdown_parser
from report.render.edition import Edition, Editions, Section
from report.support.errors import InputError, LimitError, OlcutError

_TRIES_WITH_UNFINISHED = 4  # each runs the cells
_TABLE_TITLE = re.compile(r'<p>(?=<strong>[^<]*</strong></p>\s*<div class="scroll")')
# These run once, on all that Jinja gave.
_PARSE = (
    parsing.parse_markdown,
    media.enclose_conditional_code,
    leaks.require_blocks_read,
    coverage.require_nothing_fell_through,
    definitions.require_sound_definitions,
    alerts.read_alerts,
    elements.read_html,
    solutions.read_titled_callouts,
    solutions.read_solution_tabs,
    solutions.read_solutions_in_code,
    elements.require_sure_ends,
    labelling.require_harmless_labelling,
    lookalikes.require_no_lookalikes,
    settings.read_settings,
    choices.read_choices,
)
# The rest run for the students and for the key. First, what holds what.
_ARRANGE = (
    withholding.prune,
    withholding.mark_what_only_the_key_has,
    shuffling.put_in_order,
    footnotes.gather_footnotes,
    slides.drop_slide_marks,
    layout.centre_paragraphs,
    layout.hide_empty_paragraphs,
    tasks.mark_tasks,
    media.mark_media,
    boxes.open_boxes,
    exhibits.read_exhibits,
    captions.add_captions,
    captions.require_captions_placed,
    boxes.note_enclosing_boxes,
    titles.add_title,
    media.mark_spans,
    media.mark_footnotes,
)
# These fill the table of labels before any is written, because a reference may point ahead.
_NUMBER = (
    exhibits.number_exhibits,
    enclose_groups,
    boxes.number_boxes,
    exercises.tie_solutions,
    answers.record_answers,
    typed_letters.require_no_typed_letters,
    letters.hide_names_in_choices,
    points.share_points,
    sheet.head_questions,
    sheet.add_total,
    giveaways.note_answers_and_questions,
    formulas.read_formulas,
    warnings.note_typed_numbers,
    note_numbers_in_questions,
    note_lists,
    note_cited_pages,
    keep_cited_words,
    write_citations,
)
_RESOLVE = (
    letters.letter_choices,
    references.require_known_names,
    references.write_references,
    suffixes.mend_typed_suffixes,
    bare_addresses.link_bare_addresses,
    references.fill_slots,
    gaps.mark_gaps,
    elements.name_anchors,
    links.resolve_links,
    formulas.draw_formulas,
    output_formulas.draw_formulas_in_pre,
    images.embed_images,
    tables.drop_empty_headers,
    tables.fit_tables,
    blocks.place_blocks,
    sections.cut_sections,
    media.finish_media,
)


def write_editions(
    folder: Folder,
    handout: Handout,
    codes: Sequence[str],
    variant: Variant | None = None,
    *,
    with_key: bool = False,
    shows_unfinished: bool = False,
) -> Editions:
    """Return the students' edition in each language, and the key's.

    With `shows_unfinished`, a translation that is behind is shown, as far as it can be built.
    """
    files = Files(folder, handout, codes, is_for_preview=shows_unfinished)
    variant = variant or variant_of("", 0)
    unfinished, failures = files.unfinished_sections() if shows_unfinished else [], list[str]()
    # The last try has none of them, and so is the build that readers get.
    for tries in with_same_draws(range(_TRIES_WITH_UNFINISHED) if unfinished else (), variant):
        try:
            return _editions(files, files.pages(unfinished), variant, with_key, failures)
        except OlcutError as error:
            cause = str(error).partition("\nNothing was written.")[0]
            failures.append(f"a section that is behind cannot be shown as it stands: {cause}")
            unfinished = files.not_at_fault(unfinished, cause)
            if tries:  # many old translations may fail in turn, and use up the tries
                unfinished = files.being_written(unfinished)
            if not unfinished:
                break
    pages = files.pages()
    try:
        return _editions(files, pages, variant, with_key, failures)
    except LimitError:  # it must be quick, and looking further would read all that again
        raise
    except InputError as error:
        if further := further_mistakes(files, str(error)):
            raise InputError("\n".join([str(error), *further])) from None
        raise


def _editions(
    files: Files, pages: Sequence[Page], variant: Variant, with_key: bool, failures: Sequence[str]
) -> Editions:
    withheld.require_same_setting(pages)
    pages[0].edition.warnings += failures
    names = Names({"variant": variant.for_author, **pages[0].handout.values})
    _run_templates(files, pages, names, variant)
    require_true_claims(claim for page in pages for claim in page.claims)
    for page in pages:
        page.edition.verdicts, page.edition.values = verdicts(page.claims), names.results()
        warnings.warn_of_values_in_code(page, names.values)
        for step in _PARSE:
            step(page)
    shuffling.draw_orders(pages, variant)

    withholds = any(map(withholding.withholds_anything, pages))
    has_secrets = any(keeps_secrets(page.segments, page.source.metadata) for page in pages)
    for page in pages:
        page.edition.keeps_secrets = withholds or has_secrets
        page.edition.hides_blocks = any(isinstance(part, HiddenBlock) for part in page.segments)
    # All is typeset even for the students alone, so that a mistake in a solution is found.
    is_key = with_key or withholds
    whole = _typeset(pages, variant, is_key=is_key)
    _check(whole, names)
    if _must_withhold_alike(pages):
        withheld.require_same_edges(*pages)
    students = whole
    if withholds or with_key:
        for page, checked in zip(pages, whole, strict=True):
            points.note_points_in_key(page, checked)
        students = _typeset(pages, variant, withholds=withholds)
        for page, checked in zip(students, whole, strict=True):
            page.edition.warnings = checked.edition.warnings
            page.edition.whole_references = checked.edition.references
    if withholds and _must_withhold_alike(pages) and all(p.withholds_solutions for p in students):
        withheld.require_same_shown(*students)
    key = whole if with_key else []
    if variant.id:  # only sheets are told apart, and by their first language
        for page in (students[0], *key[:1]):
            record_digests(page)
    return Editions([page.edition for page in students], [page.edition for page in key])


def append_section(edition: Edition, name: str, title: str, text: str) -> None:
    """Add an unnumbered last section that the author did not write."""
    # As a title, the bold line above a table stays on that table's sheet of paper.
    html = _TABLE_TITLE.sub('<p class="box-title">', markdown_parser().render(text))
    edition.sections.append(Section(name, 2, edition.sections[-1].place, "", title, title, html))


def _run_templates(files: Files, pages: Sequence[Page], names: Names, variant: Variant) -> None:
    """Run Jinja and the cells. The languages advance together, from one cell to the next."""
    sources = [jinja_source(page, page.segments) for page in pages]
    require_no_mistakes(*(source.mistakes for source in sources))
    own_cells = [
        files.with_code(page, source.cells) for page, source in zip(pages, sources, strict=True)
    ]
    running = files.running_cells(pages, own_cells)
    for page, listed in zip(pages, own_cells, strict=True):
        require_same_cells(running, page, listed)
    for page in pages:
        require_site_settings(page, names.values)
    early.require_known_targets(pages)
    notebook = Notebook(running, pages, own_cells, names)
    templates = [
        Template(page, source, names, partial(notebook.blocks, page))
        for page, source in zip(pages, sources, strict=True)
    ]
    for page, template in zip(pages, templates, strict=True) if running else ():
        formulas.require_drawable(page, template.sure_formulas)  # since cells may take long
    with notebook.running():
        for _ in running:
            for template in with_same_draws(templates, variant):
                template.render_to_next_cell()
            notebook.run_next()
        for template in with_same_draws(templates, variant):
            template.finish()


def _typeset(
    parsed: Sequence[Page], variant: Variant, *, is_key: bool = False, withholds: bool = False
) -> list[Page]:
    """Return finished copies of the pages. The languages meet halfway, to number their sections."""
    pages = [page.copy() for page in parsed]
    for page in with_same_draws(pages, variant):
        page.edition.is_key, page.edition.withholds = is_key, withholds
        for step in (*_ARRANGE, *_NUMBER):
            step(page)
    sections.number_sections(pages)
    for page in with_same_draws(pages, variant):
        record_section_digests(page)
        for step in _RESOLVE:
            step(page)
        record_what_is_printed(page)
        references.offer_labels(page)
    return pages


def _must_withhold_alike(pages: Sequence[Page]) -> bool:
    """Whether there are two pages, and neither has the half-written exercises of a preview."""
    return len(pages) == 2 and not any(p.alignment and p.alignment.unfinished for p in pages)


def _check(pages: Sequence[Page], names: Names) -> None:
    if len(pages) == 2:
        agreement.require_agreement(*pages)
    if _must_withhold_alike(pages):
        withheld.require_same_answers(*pages)
        withheld.require_same_numbers(*pages)
    values = plain_values(names.values)
    warnings.check_wording(pages, values)
    for page in pages:
        giveaways.warn_of_printed_answers(page)
        rounding.warn_of_unprinted_digits(page, values)
