"""`olcut build [FILE-OR-DIR]`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from report.cli import jobs, options
from report.cli.profiles import held_for_other_profiles
from report.handout.roster.names import read_students
from report.handout.roster.students import read_roster
from report.handout.variants import MAX_VARIANTS
from report.output.answers import ANSWER_FILES
from report.output.build import (
    KEY_FORMATS,
    MOODLE,
    PDF,
    PRINT,
    Built,
    Output,
    build_in_stages,
    load_renderers,
)
from report.output.key import require_apart, require_no_key_left, require_no_students_edition
from report.output.plan import Plan, Sheet
from report.output.print_run import KEYS, SHEETS, print_files, with_print_layouts, with_students
from report.output.publish import check_folder, publish_together
from report.output.rebuild import course_keeps_other_text, earlier_profiles, sheet_changes
from report.output.site import Site, build_site
from report.render.pdf.document import pdf_helpers
from report.render.pdf.layout import require_pango
from report.support.errors import BuildError, InputError, OlcutError
from report.support.terminal import complain, warn
from report.support.workers import enable_workers


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    options.add_output_options(parser, *KEY_FORMATS)
    add("--watch", action="store_true", help="build again on each save")
    add("--key", metavar="DIR", type=Path, help="also write the solutions and answers.csv there")
    add("--variants", metavar="N", type=_count, help="N editions, each with its own numbers")
    add(
        "--roster",
        metavar="FILE",
        type=Path,
        help="an edition for each id in this CSV or .xlsx file",
    )
    add("--fail-on-warning", action="store_true", help="write nothing if there is any warning")
    add("--fail-on-withheld", action="store_true", help="write nothing if anything is withheld")
    jobs.add_source_options(parser)


def run(arguments: Namespace) -> None:
    if arguments.variants and arguments.roster:
        raise InputError("--variants and --roster both say who gets a sheet. Give one of them.")
    if arguments.key:
        require_apart(arguments.out, arguments.key)
    output = replace(options.chosen_output(arguments), key=arguments.key)
    if output.key_formats and not output.key:
        raise InputError(
            f"--format {','.join(output.key_formats)} needs --key DIR. Its files hold names or "
            "answers, so they are written there alone."
        )
    if output.key_manifest:
        require_no_students_edition(output.key_manifest)
        check_folder(output.key_manifest, [*output.documents, *ANSWER_FILES])
    if output.key_manifest and PRINT in output.formats:
        check_folder(output.key_manifest, [SHEETS, KEYS])
        require_pango()
    if not arguments.watch:
        return _build_once(output, arguments)
    from report.cli.watch import watch

    load_renderers(output)
    if not arguments.quiet:
        print(f"Watching {jobs.source_of(arguments)}. Ctrl-C stops.", flush=True)
    outputs = [folder for folder in (output.folder, output.key) if folder]
    build = partial(_build_once, output, arguments)
    watch(jobs.source_of(arguments), outputs, lambda _: build, _show_error)


def _show_error(error: OlcutError | None) -> None:
    if error:
        complain(str(error))


def _build_once(output: Output, arguments: Namespace) -> None:
    require_no_key_left(output.manifest)
    plan = _plan(output, arguments)
    private = (arguments.roster, output.folder, output.key)
    plan = replace(plan, private=tuple(path.resolve() for path in private if path))
    warned, of_profile = 0, _profile_warnings(output, plan) if arguments.profile else []
    for site in _sites(plan, output, arguments):
        warnings = [*of_profile, *_course_warnings(output, site), *site.warnings]
        for warning in warnings[warned:]:
            warn(warning)
        warned = len(warnings)
        if warned and arguments.fail_on_warning:
            raise BuildError("Nothing was written, since --fail-on-warning was given.")
        if arguments.fail_on_withheld:
            _require_nothing_withheld(plan, site)
        # Counting reads the whole folder, so it is done only for a line that will be printed.
        changes = None if arguments.quiet else sheet_changes(output.manifest, site.files)
        folders = {output.manifest: site.files}
        if output.key_manifest:
            folders[output.key_manifest] = site.key_files
        publish_together(folders)

    for manifest, files in folders.items():
        options.report_written(manifest.folder, _outline(files), arguments)
    news = [str(changes)] if changes and changes.earlier else []
    if any((withheld := site.solutions_withheld()).values()):
        news.append(_withheld_message(list(withheld.values())))
    news += site.news
    if plan.profiles:
        news.append(f"Built with the profile {','.join(plan.profiles)}.")
    if plan.drafts:
        news.append(f"Held back as drafts: {', '.join(plan.drafts)}.")
    if news and not arguments.quiet:
        print("\n".join(news), flush=True)


def _plan(output: Output, arguments: Namespace) -> Plan:
    roster, numbers = arguments.roster, [str(n + 1) for n in range(arguments.variants or 0)]
    if PRINT not in output.formats:
        return jobs.plan_of(arguments, read_roster(roster) if roster else numbers)
    students = read_students(roster) if roster else []
    plan = jobs.plan_of(arguments, [student.id for student in students] or numbers)
    return with_students(plan, students)


def _profile_warnings(output: Output, plan: Plan) -> list[str]:
    """Warn where one audience's edition, such as the teacher's, takes the place of another's."""
    earlier = earlier_profiles(output.folder)
    if earlier is None or set(earlier) == set(plan.profiles):
        return []
    before = f"the profile {','.join(earlier)}" if earlier else "no profile"
    return [
        f"{output.folder} was built with {before}, and now gets the profile "
        f"{','.join(plan.profiles)}. If that folder is published, give each profile its own --out."
    ]


def _course_warnings(output: Output, site: Site) -> list[str]:
    """Warn of the copies that a course has of this handout. Stop if they may hold its secrets."""
    if not course_keeps_other_text(output.folder, site.files):
        return []
    cause = f"{output.folder} is part of a course, whose PDFs and search keep its earlier text"
    if any(map(_withholds, site.sheets.values())):
        raise BuildError(f"{cause}, and may show what is now withheld. Build the whole course.")
    return [f"{cause}. Build the whole course to renew them."]


def _withholds(built: Built) -> bool:
    return any(edition.keeps_secrets or edition.hides_blocks for edition in built.editions)


def _require_nothing_withheld(plan: Plan, site: Site) -> None:
    """Stop if the sources hold what the students do not get. It is for sources that are public."""
    reasons = {plan.handouts[name].source: "this is a draft" for name in plan.drafts}
    for sheet, built in site.sheets.items():
        source = plan.handouts[sheet.handout].source
        if _withholds(built):
            reasons.setdefault(source, "this has an exercise, a solution or a hidden part")
    for source, profile in held_for_other_profiles(plan.course).items() if plan.course else ():
        reasons[source] = f"only the profile {profile} lists this"
    if reasons:
        lines = [f"{source}: {reason}." for source, reason in reasons.items()]
        lines.append(
            "Nothing was written, since --fail-on-withheld was given. Anyone can read what is "
            "withheld in a public repository and in its history, so make the repository private. "
            "If all may be read, write `solutions: shown`, and remove drafts and hidden parts."
        )
        raise BuildError("\n".join(lines))


def _outline(files: Iterable[str]) -> list[str]:
    """Return the files and folders at the top of an output, less the middle of a long list."""
    names = list(dict.fromkeys("".join(name.partition("/")[:2]) for name in files))
    return names if len(names) < 9 else [*names[:3], "…", *names[-2:]]


def _withheld_message(counts: Sequence[int]) -> str:
    """Say how many solutions the students do not get, from a count for each variant."""
    least, most = min(counts), max(counts)
    number = str(most) if least == most else f"{least} to {most}"
    noun = "solution" if number == "1" else "solutions"
    whose = "each variant" if len(counts) > 1 else "the students"
    return f"Withheld {number} {noun} from {whose}."


def _sites(plan: Plan, output: Output, arguments: Namespace) -> Iterator[Site]:
    """Yield the output. Under `--watch`, one handout's page comes first, before its PDF."""
    # An author's code may hold threads, which a fork would lose. With many sheets it runs only in
    # the workers; with one, there are workers only for the bundled lesson.
    if plan.course or plan.variants or arguments.source is None:
        enable_workers()
    # The bundled lesson starts its helpers later, once its redraws have left a core idle.
    is_one_sheet = arguments.source and len(plan.sheets(with_drafts=bool(output.key))) == 1
    with pdf_helpers() if is_one_sheet and PDF in output.documents else nullcontext():
        if plan.course or plan.variants:
            yield build_site(plan, output)
        else:
            yield from _stages(plan, output, arguments)


def _stages(plan: Plan, output: Output, arguments: Namespace) -> Iterator[Site]:
    sheet, shows_stages = Sheet("", ""), arguments.watch and not arguments.fail_on_warning
    with plan.open(sheet) as job:
        stages = build_in_stages(job, output)
        for built in stages if shows_stages else list(stages)[-1:]:
            site = Site({}, {}, list(plan.warnings))
            site.add(sheet, built)
            site.write_answers()
            if MOODLE in output.formats:
                site.write_moodle(plan)
            # Under --watch, the page does not wait for this either.
            if PRINT in output.formats and (PDF in built.files or PDF not in output.documents):
                _add_print_run(site, plan, built)
            yield site


def _add_print_run(site: Site, plan: Plan, built: Built) -> None:
    ((_, outcome),) = with_print_layouts(plan, [(Sheet("", ""), built)], site.extracts)
    if isinstance(outcome, OlcutError):
        raise outcome
    site.warnings += [warning for warning in outcome.warnings if warning not in site.warnings]
    site.key_files.update(print_files(plan, site.extracts))


def _count(text: str) -> int:
    if not 1 <= options.whole(text) <= MAX_VARIANTS:
        raise ArgumentTypeError(f"the number of variants is from 1 to {MAX_VARIANTS:,}")
    return int(text)
