"""From a folder's prose to checked editions."""

import hashlib
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from report.handout.cells import CodeCell
from report.handout.folder import Folder
from report.handout.model import Handout
from report.handout.variants import Variant, variant_of
from report.language.formats import Language
from report.prose.cells import notebook as cells
from report.prose.cells.groups import enclose_groups
from report.prose.checks import warnings
from report.prose.checks.agreement import require_agreement, require_same_withheld
from report.prose.checks.misread import require_blocks_read
from report.prose.citations.write import write_citations
from report.prose.jinja.claims import require_true_claims, verdicts
from report.prose.jinja.names import Names, plain_values
from report.prose.jinja.template import run_template
from report.prose.maths import formulas
from report.prose.page import Line, Page
from report.prose.passes import blocks, references, sections
from report.prose.passes.withholding import (
    count_solutions,
    ends_with_withheld,
    shown_values,
    without_solutions,
)
from report.prose.read.protect import protect
from report.prose.read.source import checked_source
from report.prose.syntax import (
    boxes,
    captions,
    divs,
    exhibits,
    images,
    lists,
    markdown,
    spans,
    tables,
)
from report.prose.syntax.grammar import markdown_parser
from report.render.edition import Edition, Section
from report.support.errors import InputError

_PASSES = (
    markdown.parse_markdown,
    require_blocks_read,
    # The structure: what holds what.
    spans.close_tags,
    lists.part_lists,
    lists.mark_items,
    divs.read_alerts,
    boxes.open_boxes,
    exhibits.read_exhibits,
    captions.add_captions,
    captions.require_captions_placed,
    boxes.note_enclosing_boxes,
    sections.add_title,
    # The numbers, all before any is written, because a reference may point ahead.
    exhibits.number_exhibits,
    enclose_groups,
    boxes.number_boxes,
    formulas.read_formulas,
    warnings.note_typed_numbers,
    write_citations,
    sections.number_sections,
    # The text.
    references.require_known_names,
    markdown.require_nothing_dropped,
    references.write_references,
    references.fill_slots,
    references.resolve_links,
    formulas.draw_formulas,
    images.embed_images,
    tables.fit_tables,
    blocks.place_blocks,
    sections.cut_sections,
)


def write_editions(
    folder: Folder,
    handout: Handout,
    codes: Sequence[str],
    variant: Variant | None = None,
    *,
    with_key: bool = False,
) -> tuple[list[Edition], list[Edition]]:
    """The students' edition in each language, and the key's if it is asked for."""
    pages = [_page(folder, handout, code, name) for code, name in folder.files(codes).items()]
    names = Names({"variant": variant or variant_of("", 0), **handout.values})
    _run_templates(pages, names)
    require_true_claims({page.edition.file: page.claims for page in pages})
    for page in pages:
        page.edition.verdicts, page.edition.values = verdicts(page.claims), names.results()

    kept = [without_solutions(page) if _withholds(page) else page.lines for page in pages]
    withholds = any(lines is not page.lines for page, lines in zip(pages, kept, strict=True))
    students = key = [_typeset(page, page.lines, is_key=withholds) for page in pages]
    if len(key) == 2:
        require_agreement(*key)
        warnings.warn_of_other_numbers(*key)
    values = plain_values(names.values)
    for page in key:
        warnings.warn_of_equal_prints(page)
        warnings.warn_of_unnamed_turkish(page)
        warnings.warn_of_typed_values(page, values)

    if withholds:
        students = [
            _typeset(p, lines, withholds=True) for p, lines in zip(pages, kept, strict=True)
        ]
        if len(students) == 2 and all(map(_withholds, pages)):
            require_same_withheld(*students)
        for page, whole in zip(students, key, strict=True):
            shown = (page.claims[index] for line in page.lines for index in line.claims)
            page.edition.verdicts, page.edition.values = verdicts(shown), shown_values(page)
            page.edition.warnings = whole.edition.warnings
            page.edition.solutions_withheld = count_solutions(whole) if _withholds(page) else 0
    elif with_key:
        key = [_typeset(page, page.lines, is_key=True) for page in pages]
    return [page.edition for page in students], [page.edition for page in key if with_key]


def append_section(edition: Edition, name: str, title: str, text: str) -> None:
    """Add an unnumbered last section that the author did not write."""
    html = markdown_parser().render(text)
    edition.sections.append(Section(name, 2, 0, "", title, title, html))


def _page(folder: Folder, handout: Handout, code: str, name: str) -> Page:
    source = folder.source(name)
    parser = markdown_parser(source.metadata is not None)
    return Page(folder, handout, Language(code), source, parser, Edition(code, folder.shown(name)))


def _run_templates(pages: Sequence[Page], names: Names) -> None:
    """The languages advance together, from one cell to the next."""
    protected = [protect(page, checked_source(page)) for page in pages]
    unread = (
        f"{p.place(n)}: {text}"
        for p, f in zip(pages, protected, strict=True)
        for n, text in sorted(set(f.unread))
    )
    if message := "\n".join(unread):
        raise InputError(message)
    own = [
        cells.with_code(page, found.cells, partial(_other_cells, page))
        for page, found in zip(pages, protected, strict=True)
    ]
    cells.require_same_cells(pages, own)
    notebook = cells.Notebook(pages, own[0], names)
    runs = [
        run_template(page, found, names, partial(notebook.blocks, page, listed))
        for page, found, listed in zip(pages, protected, own, strict=True)
    ]
    with notebook.running():
        for stretch in range(len(own[0]) + 1):
            if stretch:
                notebook.run_next()
            for page, run in zip(pages, runs, strict=True):
                with page.folder.running(page.edition.file):
                    next(run, None)


def _other_cells(page: Page) -> list[CodeCell]:
    files = page.folder.files().items()
    others = (
        _page(page.folder, page.handout, *file) for file in files if file[1] != page.source.name
    )
    return [cell for other in others for cell in protect(other, other.source.text).cells]


def _withholds(page: Page) -> bool:
    return page.source.metadata is not None and page.source.metadata.solutions != "shown"


def _typeset(page: Page, lines: list[Line], **audience: bool) -> Page:
    edition = replace(deepcopy(page.edition), **audience)  # type: ignore[arg-type]
    fresh: dict[str, Any] = {"tokens": [], "env": {}, "labels": {}, "table_numbers": {}}
    fresh["env"]["ends_with_withheld"] = lines is not page.lines and ends_with_withheld(page, lines)
    page = replace(page, edition=edition, lines=lines, uses=page.uses[:], **fresh)
    for run_pass in _PASSES:
        run_pass(page)
    said = [
        slot for index, slot in enumerate(page.slots) if page.slots.paths.get(index) != "variant.id"
    ]
    edition.digest = hashlib.sha256(ascii([said, lines, page.table_numbers]).encode()).hexdigest()
    edition.names = set(page.labels)
    return page
