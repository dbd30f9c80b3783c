"""`olcut preview FILE-OR-DIR`."""

import importlib
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Container, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from report.cli import jobs, options
from report.cli.affected import unaffected_handouts
from report.cli.served import Shown
from report.cli.server import PreviewServer
from report.cli.watch import Changes, watch
from report.handout.folder import Folder
from report.output.build import Job, Output, load_renderers
from report.output.plan import Entry, OpenJob, Sheet
from report.output.site import Site, add_missing_sheets, join_sheets
from report.support.errors import OlcutError
from report.support.terminal import complain, warn
from report.support.workers import enable_workers


@dataclass(frozen=True)
class _Build:
    handouts: Mapping[str, Entry] = field(default_factory=dict)
    # The sheets before they are joined, which the next build may keep, and after.
    apart: Site = field(default_factory=lambda: Site({}, {}))
    whole: Site = field(default_factory=lambda: Site({}, {}))


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=_port, help="default: 8000, or else any free one"
    )
    options.add_language_option(parser)
    jobs.add_source_options(parser)


def run(arguments: Namespace) -> None:
    source = jobs.source_of(arguments)
    output = Output(Path(), arguments.lang, ["html"], shows_unfinished=True)
    Folder(source)  # refuses what is not there
    server, last = PreviewServer(arguments.port), _Build()
    print(f"Previewing {source} at {server.address}  Ctrl-C stops.", flush=True)
    # Each build is a fork, and starts with these loaded.
    load_renderers(output)
    importlib.import_module("report.prose.editions")

    def make_build(changes: Changes) -> Callable[[], _Build]:
        server.expect_build()
        return partial(_build, arguments, output, last, changes)

    def take(outcome: _Build | OlcutError) -> None:
        nonlocal last
        if isinstance(outcome, OlcutError):
            complain(str(outcome))
            server.show(Shown(last.whole.files, error=str(outcome)))
            return
        last = outcome
        for warning in last.whole.warnings:
            warn(warning)
        server.show(Shown(last.whole.files, warnings=last.whole.warnings))

    watch(source, [], make_build, take)


def _build(arguments: Namespace, output: Output, last: _Build, changes: Changes) -> _Build:
    """Build the handouts that the changes may bear on, and keep the others as they were."""
    plan, apart = jobs.plan_of(arguments, shows_drafts=True), Site({}, {})
    if plan.course:
        enable_workers()
        open_tracked = partial(_open_tracked, changes.track_files, plan.open_job)
        # All that a process reads is noted as its handout's.
        plan = replace(plan, open_job=open_tracked, keeps_sheets_apart=True)
        kept = unaffected_handouts(plan, last.handouts, changes)
        apart = _only(last.apart, kept)
    add_missing_sheets(apart, plan, output)
    whole = replace(apart, files=dict(apart.files), warnings=list(apart.warnings))
    join_sheets(whole, plan, output)
    return _Build(plan.handouts, apart, whole)


def _only(site: Site, handouts: Container[str]) -> Site:
    """Return a course's sheets less all but these handouts' files and warnings."""
    sheets = {sheet: built for sheet, built in site.sheets.items() if sheet.handout in handouts}
    files = {name: data for name, data in site.files.items() if name.split("/")[0] in handouts}
    warnings = dict.fromkeys(text for built in sheets.values() for text in built.warnings)
    extracts = {n: data for n, data in site.extracts.items() if n.split("/")[0] in handouts}
    fillings = {sheet: own for sheet, own in site.fillings.items() if sheet in sheets}
    return Site(files, {}, list(warnings), sheets, extracts, fillings)


def _open_tracked(
    track_files: Callable[[str], None], open_job: OpenJob, sheet: Sheet
) -> AbstractContextManager[Job]:
    track_files(sheet.handout)
    return open_job(sheet)


def _port(text: str) -> int:
    if not 0 <= options.whole(text) < 2**16:
        raise ArgumentTypeError("a port is from 0 to 65535")
    return int(text)
