"""`olcut export DIR`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from report.cli.options import add_lesson_options, lesson_options, report_written
from report.lesson.experiment.run import run_experiment
from report.lesson.export import exported_files
from report.lesson.settings import Lesson, experiment_settings
from report.output.manifest import Manifest
from report.output.publish import publish


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the files go")
    add_lesson_options(parser)


def run(arguments: Namespace) -> None:
    lesson = Lesson(draws=0, **lesson_options(arguments))
    files = exported_files(run_experiment(experiment_settings(lesson)))
    publish(Manifest(arguments.folder, ".olcut-export"), files)
    report_written(arguments.folder, files, arguments)
