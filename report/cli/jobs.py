"""From what the command line names to jobs, for `build` and `preview`."""

import re
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from report.cli import options
from report.handout.course import COURSE_FILE, Course, folder_at, read_course
from report.handout.folder import CODE_FILE, Folder
from report.handout.model import Handout
from report.handout.values import plain_data
from report.handout.variants import variant_of
from report.lesson.settings import MAX_DRAWS, Lesson
from report.output.build import Job
from report.output.site import Sheet
from report.scoring.present.changes import score_changes
from report.support.errors import InputError
from report.support.resources import TEMPLATES


def add_source_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    what = "a .md or .qmd file, a handout's folder or a course's (default: the lesson)"
    add("source", metavar="FILE-OR-DIR", nargs="?", type=Path, help=what)
    options.add_lesson_options(parser)
    draws = f"redraws of the corpus (default {Lesson.draws}, 0 for none, at most {MAX_DRAWS:,})"
    add("--draws", metavar="N", type=options.whole, help=draws)


def source_of(arguments: Namespace) -> Path:
    source: Path = arguments.source or TEMPLATES / "lesson"
    return source.parent if source.name == COURSE_FILE else source


def course_of(arguments: Namespace) -> Course | None:
    source = source_of(arguments)
    return read_course(source) if (source / COURSE_FILE).is_file() else None


def make_job(arguments: Namespace, course: Course | None, sheet: Sheet) -> Job:
    """Runs the author's code afresh, so that no sheet depends on those before it."""
    folder = course.folder(sheet.handout) if course else folder_at(source_of(arguments))
    folder.files(None if course else arguments.lang)
    variant, settings = (
        variant_of(sheet.variant, arguments.seed or 0),
        options.lesson_options(arguments),
    )
    handout = given = folder.run_code()
    if callable(given):
        with folder.running(folder.shown(CODE_FILE)):
            handout = given(variant)
    if isinstance(handout, Lesson):
        from report.lesson.handout import lesson_job

        if sheet.variant:
            settings["seed"] = handout.seed if callable(given) else variant.seed
        return replace(lesson_job(replace(handout, **settings), folder), variant=variant)
    if not isinstance(handout, Handout):
        raise InputError(
            f"{folder.shown(CODE_FILE)}: the file must end with `handout = Handout(...)`, "
            "or define a function `handout(variant)` that returns one."
        )
    if sheet.variant or callable(given) or _reads_variant(folder):
        settings.pop("seed", None)
    if settings and not course:
        option = "--" + next(iter(settings)).replace("_", "-")
        raise InputError(f"{option} applies only to the lesson. Leave it out for this handout.")
    with folder.running(folder.shown(CODE_FILE)):
        results = {"kind": "handout", "values": plain_data(handout.values, "values")}
    # `--against` may name any kind of results.
    return Job(folder, handout, results, changes=score_changes, variant=variant)


def _reads_variant(folder: Folder) -> bool:
    return any(re.search(r"\bvariant\.\w", folder.read(name)) for name in folder.files().values())
