"""`olcut mark RESPONSES`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from report.marking.marks import Marks
from report.marking.responses import read_responses
from report.output.key import require_outside_students_editions
from report.output.manifest import MARKS_LIST, Manifest
from report.output.publish import publish
from report.support.terminal import warn


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("responses", metavar="RESPONSES", type=Path, help="a CSV or .xlsx file, a student a row")
    purpose = "what `build --key` wrote; of a course, key/HANDOUT (default: key)"
    add("--key", metavar="DIR", type=Path, default=Path("key"), help=purpose)
    add("--out", metavar="DIR", type=Path, default=Path("marks"), help="default: marks")


def run(arguments: Namespace) -> None:
    require_outside_students_editions(arguments.out)
    responses = read_responses(arguments.responses, arguments.key)
    for warning in responses.warnings:
        warn(warning)
    marks = Marks(responses)
    files = marks.files()
    publish(Manifest(arguments.out, MARKS_LIST), files)
    print("\n".join(marks.summary()))
    print(f"Wrote {', '.join(files)} in {arguments.out}")
