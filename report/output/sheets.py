"""Building many sheets, each from a clean state.

A sheet's code runs in a process of its own, whose parent has run no author's code. So nothing
that one sheet sets, such as a pandas option, reaches the next. Sheets that have no Python can set
nothing, and so may share a process.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import TypeVar

from report.handout.turns import taking_turns_to_write
from report.output.build import PDF, Built, Output, build_without_pdf, with_pdf
from report.output.plan import Plan, Sheet
from report.output.preloading import preload, rehearse_handout
from report.render.pdf.styles import kept_styles
from report.support.errors import BuildError, OlcutError
from report.support.pool import pooled_map
from report.support.rehearsal import forget_rehearsal
from report.support.terminal import progress_held
from report.support.workers import (
    CORES,
    WorkerDied,
    can_fork,
    isolated_map,
    workers_are_enabled,
)

_PLAIN_SHEETS_A_PROCESS = 8  # a new process takes a tenth longer over its first

Outcome = tuple[Sheet, Built | OlcutError]
_Result = TypeVar("_Result")


def sheets_without_pdfs(plan: Plan, output: Output, sheets: Sequence[Sheet]) -> Iterator[Outcome]:
    """Yield each sheet's files, or its error."""
    if len(sheets) == 1 and not plan.variants and not workers_are_enabled():
        # No other sheet follows, and nothing forks. A preview's single page need not wait.
        yield sheets[0], _build_or_fail(plan, output, sheets[0])
        return
    if can_fork():
        preload(plan, output)
    groups = list(_by_process(plan, sheets))
    outcomes = isolated_map(partial(_build_each, plan, output), _rehearsed_first(plan, groups))
    for group in groups:
        try:
            yield from zip(group, next(outcomes), strict=True)
        except WorkerDied as error:
            names = ", ".join(_sheet_name(plan, sheet) for sheet in group)
            raise BuildError(f"{names}: {error}") from None


def _rehearsed_first(plan: Plan, groups: Iterable[list[Sheet]]) -> Iterator[list[Sheet]]:
    """Yield the groups. Before a class's sheets of a handout, do what is the same for them all."""
    for name, alike in groupby(groups, lambda group: group[0].handout):
        own = list(alike)
        try:
            if len(own) > CORES and can_fork():
                rehearse_handout(plan, name)
            yield from own
        finally:
            forget_rehearsal()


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


def with_pdfs(output: Output, outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    """Return the sheets again, each with its PDFs if the output has any."""
    return map_layouts(_with_pdf, outcomes) if PDF in output.documents else outcomes


def map_layouts(
    lay_out: Callable[[Outcome], _Result], outcomes: Iterable[Outcome]
) -> Iterator[_Result]:
    """Work as `map` does. A handout's sheets share fonts, styles and most of their lines."""
    return pooled_map(lay_out, outcomes, lambda outcome: outcome[0].handout, kept_styles)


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


def _with_pdf(outcome: Outcome) -> Outcome:
    sheet, built = outcome
    try:
        return sheet, with_pdf(built) if isinstance(built, Built) else built
    except OlcutError as error:
        return sheet, error


def _sheet_name(plan: Plan, sheet: Sheet) -> str:
    source = str(plan.handouts[sheet.handout].source)
    return f"{source}, variant {sheet.variant}" if sheet.variant else source
