"""`olcut score GOLD PRED...` and `olcut score benchmark.yml`."""

import unicodedata
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from report.cli.options import add_output_options, chosen_output, report_written
from report.cli.set_options import add_set_options, evaluate_set
from report.cli.terminal_table import terminal_table
from report.language.formats import Language
from report.output.publish import publish
from report.scoring.present.paper import ALL_TABLES
from report.scoring.score.metrics import DEFAULT_METRIC
from report.support.errors import InputError
from report.support.terminal import progress, warn
from report.support.text import quoted
from report.support.workers import enable_workers

_BENCHMARK_ENDINGS = (".yml", ".yaml")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        help="gold, then each prediction as PATH or NAME=PATH; repeat a NAME for several runs. "
        "Or one benchmark.yml, which lists several test sets",
    )
    add_set_options(parser)
    parser.add_argument(
        "--percent", action="store_true", help="show 41.86 for 0.4186, except in results.json"
    )
    add_output_options(parser, "tex")


def run(arguments: Namespace) -> None:
    enable_workers()  # before NumPy loads
    if any(file.lower().endswith(_BENCHMARK_ENDINGS) for file in arguments.files):
        from report.cli.benchmark import score_benchmark

        score_benchmark(arguments)
    else:
        _score_one_set(arguments)


def _score_one_set(arguments: Namespace) -> None:
    from report.scoring.present.summary import score_table, warnings
    from report.scoring.writing import build_report

    files = arguments.files
    if len(dict(arguments.rename)) < len(set(arguments.rename)):
        raise InputError("--rename gives one type two new names. Keep one of them.")
    if not arguments.merged and len(files) < 2:
        raise InputError(
            "score needs a gold file and at least one prediction. "
            "For files that hold both, pass --merged. A benchmark's file ends in .yml."
        )
    output = chosen_output(arguments, tex=ALL_TABLES)
    gold = None if arguments.merged else Path(files[0])
    systems = named_systems(files if arguments.merged else files[1:])
    evaluation = evaluate_set(gold, systems, arguments)
    metric = arguments.metric or DEFAULT_METRIC
    results, written = build_report(
        evaluation, output, metric, arguments.title, percent=arguments.percent
    )
    publish(output.manifest, written)
    progress()
    for notice in warnings(results):
        warn(f"{notice.source}: {notice.worded('en')}")
    if not arguments.quiet:
        language = Language("en", arguments.percent)
        print(terminal_table(score_table(results, language), language))
    report_written(output.folder, written, arguments)


def named_systems(given: Sequence[str]) -> list[tuple[str, Path]]:
    """Each file by its `NAME=`, or else by as little of its path as tells it from the rest.

    Only a name that is typed again makes runs of one system.
    """
    files: list[tuple[list[str], Path]] = []
    typed: dict[str, list[str]] = {}
    candidates = []
    for text in given:
        name, equals, path = text.partition("=")
        # `lr=0.1/pred.txt` may well be a path.
        named = bool(name and equals and path) and not Path(text).exists()
        if named:
            name = unicodedata.normalize("NFC", name)
            files.append((typed.setdefault(name, [name]), Path(path)))
        else:
            candidates.append(_longer_and_longer(Path(text)))
            files.append((candidates[-1], Path(text)))
    candidates += typed.values()

    while True:
        names = [unicodedata.normalize("NFC", options[0]) for options in candidates]
        uses = Counter(names)
        clashing = [c for c, name in zip(candidates, names, strict=True) if uses[name] > 1]
        if not clashing:
            return [(unicodedata.normalize("NFC", options[0]), file) for options, file in files]
        if all(len(options) == 1 for options in clashing):
            raise InputError(
                f"Two systems would be named {quoted(clashing[0][0])}. "
                "Name each as NAME=PATH; the same NAME for both makes them runs of one system."
            )
        for options in clashing:
            del options[: len(options) > 1]


def _longer_and_longer(path: Path) -> list[str]:
    folders = [part for part in path.parent.parts if part != path.anchor]
    names = ["/".join([*folders[len(folders) - n :], path.stem]) for n in range(len(folders) + 1)]
    return [*names, path.name]
