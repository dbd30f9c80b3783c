"""From what the command line names to jobs, for `build` and `preview`."""

import contextlib
import re
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from report.cli import options
from report.cli.profiles import add_profile_option, profile_warnings
from report.handout.contents.names import ListingError
from report.handout.course import COURSE_FILES, Course, course_at, folder_at, require_handout
from report.handout.dependence import VariantWatch
from report.handout.destinations import writing_into
from report.handout.draws import seeded_from
from report.handout.folder import CODE_FILE, Folder
from report.handout.model import Handout
from report.handout.values import plain_data
from report.handout.variants import Variant, variant_of
from report.lesson.settings import MAX_DRAWS, Lesson
from report.output.build import Job
from report.output.cover import covers_of
from report.output.plan import Plan, Sheet, plan_build
from report.output.rebuild import PROFILES
from report.scoring.present.changes import score_changes
from report.support.errors import InputError, OlcutError
from report.support.resources import TEMPLATES


def add_source_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    what = "a .md, .qmd or .ipynb file, a handout's folder or a course's (default: the lesson)"
    add("source", metavar="FILE-OR-DIR", nargs="?", type=Path, help=what)
    running = "run a notebook's cells, in place of its stored output; or run no cell at all"
    add("--execute", action=BooleanOptionalAction, help=running)
    add_profile_option(parser)
    options.add_lesson_options(parser)
    draws = f"redraws of the corpus (default {Lesson.draws}, 0 for none, at most {MAX_DRAWS:,})"
    add("--draws", metavar="N", type=options.whole, help=draws)


def source_of(arguments: Namespace) -> Path:
    source: Path = arguments.source or TEMPLATES / "lesson"
    return source.parent if source.name in COURSE_FILES else source


def plan_of(
    arguments: Namespace, variants: Sequence[str] = (), *, shows_drafts: bool = False
) -> Plan:
    source = source_of(arguments)
    try:
        course = course_at(source, arguments.profile)
    except ListingError as error:
        others = _mistakes_in(error.sources, arguments)
        raise InputError("\n".join(dict.fromkeys([str(error), *others]))) from None
    if course:
        folders = [course.folder(name) for name in course.handouts]
    else:
        folders = [folder_at(source, arguments.profile)]
        require_handout(source, folders[0])
        folders[0].files(arguments.lang)  # refuses what is not there
    warnings = profile_warnings(arguments.profile, course, folders)
    plan = plan_build(
        partial(_open_job, arguments, course, variants),
        source,
        course,
        variants=variants,
        languages=arguments.lang,
        shows_drafts=shows_drafts,
        profiles=arguments.profile,
        executes=arguments.execute,
    )
    covers = covers_of(course) if course else {}
    warnings += course.warnings if course else ()
    warnings += [warning for cover in covers.values() for warning in cover.warnings]
    return replace(plan, covers=covers, warnings=warnings, profiles=folders[0].profiles.active)


def _mistakes_in(sources: Sequence[Path], arguments: Namespace) -> Iterator[str]:
    """Yield what is wrong with these handouts as far as reading them shows, and run nothing."""
    from report.prose.jinja.source import jinja_source
    from report.prose.opening import Files
    from report.prose.read.source import require_no_mistakes

    for source in sources:
        try:
            folder = folder_at(source, arguments.profile)
            folder.executes = arguments.execute
            pages = Files(folder, Handout(), list(folder.files())).pages()
            require_no_mistakes(*(jinja_source(page, page.segments).mistakes for page in pages))
        except ListingError:
            return  # reading a handout of a `course.yml` reads that list again
        except OlcutError as error:
            yield str(error)


@contextlib.contextmanager
def _open_job(
    arguments: Namespace, course: Course | None, variants: Sequence[str], sheet: Sheet
) -> Iterator[Job]:
    source = source_of(arguments)
    folder = course.folder(sheet.handout) if course else folder_at(source, arguments.profile)
    folder.executes = arguments.execute
    folder.files(None if course else arguments.lang)
    seed = arguments.seed or 0
    variant = variant_of(sheet.variant, seed)
    may_be_shared = course and len(variants) > 1 and sheet.variant == variants[0]
    watch = VariantWatch(variant) if may_be_shared else None
    with seeded_from(variant, watch), writing_into(_destinations(arguments, course)):
        job = _job(folder, variant, options.lesson_options(arguments), in_course=bool(course))
        if watch:
            sharers = [variant_of(name, seed) for name in variants]
            job = replace(job, sharers=sharers, uses_variant=watch.was_used)
        yield job


def _destinations(arguments: Namespace, course: Course | None) -> list[Path]:
    """Return the folders whose files the build replaces. A preview has none."""
    tops = [getattr(arguments, option, None) for option in ("out", "key")]
    return [
        top / name for top in tops if top for name in ("", *(course.handouts if course else ()))
    ]


def _job(folder: Folder, variant: Variant, settings: dict[str, Any], *, in_course: bool) -> Job:
    """Run the folder's `handout.py`. `settings` are the lesson's, from the command line."""
    handout = given = folder.run_code()
    if callable(given):
        with folder.runner.running(folder.shown(CODE_FILE)):
            handout = given(variant.for_author)
    if folder.names:
        folder.forget_sources()
    if isinstance(handout, Lesson):
        from report.lesson.handout import lesson_job

        if variant.for_author.id:  # read as an author would, since each student has a corpus
            settings["seed"] = handout.seed if callable(given) else variant.seed
        return replace(lesson_job(replace(handout, **settings), folder), variant=variant)
    if not isinstance(handout, Handout):
        raise InputError(
            f"{folder.shown(CODE_FILE)}: the file must end with `handout = Handout(...)`, "
            "or define a function `handout(variant)` that returns one."
        )
    if "seed" in settings and (variant.id or callable(given) or _draws_numbers(folder)):
        del settings["seed"]
    if settings and not in_course:
        option = "--" + next(iter(settings)).replace("_", "-")
        raise InputError(f"{option} applies only to the lesson. Leave it out for this handout.")
    with folder.runner.running(folder.shown(CODE_FILE)):
        results: dict[str, Any] = {
            "kind": "handout",
            "values": plain_data(handout.values, "values"),
        }
    if profiles := folder.profiles.active:
        results[PROFILES] = list(profiles)
    # `--against` may name any kind of results.
    return Job(folder, handout, results, changes=score_changes, variant=variant)


def _draws_numbers(folder: Folder) -> bool:
    """Whether --seed may mean anything to a handout that has no variants."""
    texts = [folder.source(name).text for name in folder.files().values()]
    if folder.names:
        texts.append(folder.read(CODE_FILE))
    return any(re.search(r"\bvariant\b|random", text) for text in texts)
