"""Each student's copy of a week that does not depend on the variant, and so is built once.

That one build has marks for the id and the code. A copy differs only in those.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from report.language.formats import Language
from report.output.build import CODE_MARK, PAGE, PDF, RESULTS, VARIANT_MARK, Built, Files, with_pdf
from report.output.plan import Sheet
from report.output.sheets import Outcome
from report.render.edition import Frame
from report.render.pdf.document import whole_of
from report.render.references import Fillings
from report.support.workers import batched_map

# Any other id has letters that the stamp lacks, or may not fit a page's foot on one line.
_FITS_STAMP = re.compile(r"[A-Za-z0-9._-]{1,20}")
_COPIES_A_PROCESS = 8


def for_each_student(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Yield the outcomes, with each student's copy in the place of a shared one."""
    for sheet, built in outcomes:
        if isinstance(built, Built) and built.shared_codes:
            yield from ((Sheet(copy.variant, sheet.handout), copy) for copy in _copies(built))
        else:
            yield sheet, built


def finished_alike(
    sheets: Iterable[Sheet], fillings: Mapping[Sheet, Fillings], shared: Collection[str]
) -> list[list[Sheet]]:
    """Group the copies of a shared week whose references to other weeks read the same."""
    groups = defaultdict[object, list[Sheet]](list)
    for sheet in sheets:
        is_shared = sheet.handout in shared
        groups[(sheet.handout, ascii(fillings[sheet])) if is_shared else sheet].append(sheet)
    return list(groups.values())


def _copies(shared: Built) -> Iterator[Built]:
    variants = list(shared.shared_codes)
    if not shared.chapters:
        yield from (_copy(shared, variant) for variant in variants)
        return
    from report.render.pdf.stamping import load_stamp

    load_stamp()
    yield from batched_map(partial(_copy_with_pdfs, shared), variants, _COPIES_A_PROCESS)


def _copy(shared: Built, variant: str) -> Built:
    """Return a student's copy, less its PDFs."""
    code = shared.shared_codes[variant]

    def filled(files: Files) -> Files:
        own = dict(files)
        for name in files.keys() & {PAGE, RESULTS}:
            with_id = files[name].replace(VARIANT_MARK.encode(), variant.encode())
            own[name] = with_id.replace(CODE_MARK.encode(), code.encode())
        own.pop(PDF, None)
        return own

    files, key_files = filled(shared.files), filled(shared.key_files)
    copy = replace(shared, files=files, key_files=key_files, chapters={}, shared_codes={})
    copy.variant, copy.code = variant, code
    return copy


def _copy_with_pdfs(shared: Built, variant: str) -> Built:
    copy = _copy(shared, variant)
    if not _FITS_STAMP.fullmatch(variant):
        return with_pdf(copy)
    _stamp_pdfs(copy, shared)
    return copy


def _stamp_pdfs(copy: Built, shared: Built) -> None:
    """Give a copy the shared PDFs, with its own id and code."""
    from report.render.html import page_labels
    from report.render.pdf.stamping import stamped

    frame = Frame(copy.variant, code=copy.code)
    for is_key, chapters in shared.chapters.items():
        files = copy.key_files if is_key else copy.files
        copy.chapters[is_key] = []
        for chapter in chapters:
            line = frame.variant_line(Language(chapter.language))
            pdf = stamped(chapter.pdf, line, {RESULTS: files[RESULTS]})
            copy.chapters[is_key].append(chapter._replace(pdf=pdf))
        labels = page_labels(copy.editions_for(key=is_key)).values()
        files[PDF] = whole_of([chapter.pdf for chapter in copy.chapters[is_key]], labels).data
