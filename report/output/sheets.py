"""Building many sheets, each from a clean state.

A sheet's code runs in a process of its own, whose parent has run no author's code. So nothing
that one sheet sets, such as a pandas option, reaches the next. Sheets that have no Python can set
nothing, and so may share a process.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice

from report.handout.turns import taking_turns_to_write
from report.output.build import PDF, Built, Output, build_without_pdf, with_pdf
from report.output.plan import Plan, Sheet
from report.output.preloading import preload
from report.render.pdf.styles import kept_styles
from report.support.errors import BuildError, OlcutError
from report.support.helpers import has_helpers
from report.support.terminal import progress_held
from report.support.workers import (
    CORES,
    WorkerDied,
    can_fork,
    isolated_map,
    parallel_map,
    workers_are_enabled,
)

# One process lays out several PDFs, since they share its fonts. Few, so that memory stays flat.
_PDFS_A_PROCESS = 8
_PLAIN_SHEETS_A_PROCESS = 8  # a new process takes a tenth longer over its first

Outcome = tuple[Sheet, Built | OlcutError]


def sheets_without_pdfs(plan: Plan, output: Output, sheets: Sequence[Sheet]) -> Iterator[Outcome]:
    """Yield each sheet's files, or its error."""
    if len(sheets) == 1 and not plan.variants and not workers_are_enabled():
        # No other sheet follows, and nothing forks. A preview's single page need not wait.
        yield sheets[0], _build_or_fail(plan, output, sheets[0])
        return
    if can_fork():
        preload(plan, output)
    groups = list(_by_process(plan, sheets))
    outcomes = isolated_map(partial(_build_each, plan, output), groups)
    for group in groups:
        try:
            yield from zip(group, next(outcomes), strict=True)
        except WorkerDied as error:
            names = ", ".join(_sheet_name(plan, sheet) for sheet in group)
            raise BuildError(f"{names}: {error}") from None


def _by_process(plan: Plan, sheets: Sequence[Sheet]) -> Iterator[list[Sheet]]:
    """Yield the sheets of each process, in order. Those without Python are shared out evenly."""

    def work(sheet: Sheet) -> int:
        if sheet.variant or plan.keeps_sheets_apart:
            return 0
        return plan.handouts[sheet.handout].work_without_python

    for lacks_python, neighbours in groupby(sheets, lambda sheet: work(sheet) > 0):
        run = list(neighbours)
        if not lacks_python:
            yield from ([sheet] for sheet in run)
            continue
        count = CORES * math.ceil(len(run) / (CORES * _PLAIN_SHEETS_A_PROCESS))
        share, done = sum(map(work, run)) / count, 0
        groups: dict[int, list[Sheet]] = defaultdict(list)
        for sheet in run:
            groups[int((done + work(sheet) / 2) / share)].append(sheet)
            done += work(sheet)
        yield from groups.values()


def with_pdfs(plan: Plan, output: Output, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    if PDF not in output.documents:
        yield from outcomes
        return
    size = min(math.ceil(max(len(plan.variants), 1) / CORES), _PDFS_A_PROCESS)
    # Helpers serve this process alone, and give each language a core.
    for batch in (map if has_helpers() else parallel_map)(_add_pdfs, _batches(outcomes, size)):
        yield from batch


def _build_each(plan: Plan, output: Output, sheets: Sequence[Sheet]) -> list[Built | OlcutError]:
    return [_build_or_fail(plan, output, sheet) for sheet in sheets]


def _build_or_fail(plan: Plan, output: Output, sheet: Sheet) -> Built | OlcutError:
    root = plan.course.path if plan.course else plan.handouts[sheet.handout].source
    try:
        with progress_held(), taking_turns_to_write(root), plan.open(sheet) as job:
            return build_without_pdf(job, _handout_output(plan, output, sheet))
    except OlcutError as error:
        return error


def _handout_output(plan: Plan, output: Output, sheet: Sheet) -> Output:
    """Return the options as they apply to one handout of a course."""
    if not plan.course:
        return output
    old = output.against and output.against.get("handouts", {}).get(sheet.handout)
    return replace(output, languages=plan.handouts[sheet.handout].languages, against=old)


def _batches(outcomes: Iterable[Outcome], size: int) -> Iterator[list[Outcome]]:
    for _, of_one_handout in groupby(outcomes, lambda outcome: outcome[0].handout):
        while batch := list(islice(of_one_handout, size)):
            yield batch


def _add_pdfs(batch: Sequence[Outcome]) -> list[Outcome]:
    finished = []
    with kept_styles():
        for sheet, built in batch:
            try:
                finished.append((sheet, with_pdf(built) if isinstance(built, Built) else built))
            except OlcutError as error:
                finished.append((sheet, error))
    return finished


def _sheet_name(plan: Plan, sheet: Sheet) -> str:
    source = str(plan.handouts[sheet.handout].source)
    return f"{source}, variant {sheet.variant}" if sheet.variant else source
