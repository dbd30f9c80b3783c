"""`olcut new DIR`."""

import os
import shlex
import subprocess
from argparse import ArgumentParser, Namespace
from pathlib import Path

from report.cli.options import report_written
from report.cli.workflow import course_workflow
from report.handout.course import has_course_file
from report.handout.folder import CODE_FILE
from report.output.publish import replace_files
from report.support.errors import InputError
from report.support.resources import TEMPLATES

# The folders that the manual builds into. A key that is committed can be read with the sources.
_IGNORED = b"/out/\n/site/\n/key/\n/marks/\n.venv/\n__pycache__/\n"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the handout goes")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--lesson", action="store_true", help="copy the lesson's prose instead")
    course = "start a course, or give one that is there its workflow"
    kinds.add_argument("--course", action="store_true", help=course)


def run(arguments: Namespace) -> None:
    files = _first_files(arguments)
    workflow = course_workflow() if arguments.course else None
    has_own_gitignore = os.path.lexists(arguments.folder / ".gitignore")
    if workflow:
        files |= workflow.files
        if not has_own_gitignore:
            files[".gitignore"] = _IGNORED
    for name in files:
        if os.path.lexists(arguments.folder / name):
            raise InputError(
                f"{arguments.folder / name}: the file exists, and nothing is overwritten. "
                "Choose another folder."
            )
    arguments.folder.mkdir(parents=True, exist_ok=True)
    replace_files(arguments.folder, files)
    report_written(arguments.folder, sorted(files) if arguments.course else files, arguments)
    if workflow:
        print(workflow.note)
        print(
            f"For GitHub to run it, {arguments.folder} must be the top of a repository. "
            "Keep that private, since the sources hold the solutions."
        )
        if has_own_gitignore:
            print("Your .gitignore is kept. Have it list /key/, so that no key is committed.")
    quoted = subprocess.list2cmdline if os.name == "nt" else shlex.join
    print("Build it with:", quoted(["olcut", "build", str(arguments.folder)]))


def _first_files(arguments: Namespace) -> dict[str, bytes]:
    """Return the prose and code to start from. A course that is there already needs none."""
    if arguments.course and has_course_file(arguments.folder):
        return {}
    model = TEMPLATES / (
        "lesson" if arguments.lesson else "course" if arguments.course else "starter"
    )
    paths = sorted(
        model.rglob("*.*"), key=lambda path: (path.name != CODE_FILE, path.name != "tr.md", path)
    )
    return {p.relative_to(model).as_posix(): p.read_bytes() for p in paths if p.suffix != ".pyc"}
