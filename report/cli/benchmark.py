"""`olcut score benchmark.yml`."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from functools import partial
from operator import call
from pathlib import Path

from report.cli.benchmark_file import BenchmarkFile, PlannedSet, read_benchmark_file
from report.cli.options import chosen_output, report_written
from report.cli.set_options import add_set_options, evaluate_set
from report.cli.terminal_table import terminal_table
from report.language.formats import Language
from report.output.publish import publish
from report.output.results import Results
from report.scoring.benchmark import set_results
from report.scoring.present.benchmark.record import benchmark_record
from report.scoring.present.benchmark.summary import set_warnings, terminal_tables
from report.scoring.present.paper import ALL_TABLES
from report.scoring.score.metrics import DEFAULT_METRIC
from report.scoring.score.scoreboard import Standings
from report.scoring.writing import build_benchmark_report
from report.support.errors import InputError
from report.support.terminal import progress, progress_held, warn
from report.support.text import quoted
from report.support.workers import enable_workers, parallel_map


def score_benchmark(arguments: Namespace) -> None:
    if len(arguments.files) > 1:
        raise InputError("A benchmark's file stands alone. List its gold and systems inside it.")
    actions = add_set_options(ArgumentParser())
    defaults = {action.dest: action.default for action in actions}
    values = {name: getattr(arguments, name) for name in defaults}
    given = {name: value for name, value in values.items() if value != defaults[name]}
    others = vars(arguments).keys() - {*defaults, "files"}
    plan = read_benchmark_file(Path(arguments.files[0]), actions, given, others)
    output = chosen_output(arguments, tex=ALL_TABLES)

    sets, boards = {}, {}
    for number, (name, planned) in enumerate(plan.sets.items(), 1):
        progress(f"Scoring set {number} of {len(plan.sets)}: {name}")
        with progress_held():
            options = Namespace(**defaults | planned.options)
            # A process that has held one set stays large, and each of its workers would copy it.
            (scored,) = parallel_map(call, [partial(_score_set, name, planned, options)])
        sets[name], boards[name] = scored
    record, metric = benchmark_record(sets), _leading_metric(plan, sets)
    results, written = build_benchmark_report(
        record, boards, output, metric, plan.title, percent=arguments.percent
    )
    publish(output.manifest, written)
    progress()
    for name, notice in set_warnings(results):
        warn(f"in the set {quoted(name)}, {notice.source}: {notice.worded('en')}")
    if not arguments.quiet:
        language = Language("en", arguments.percent)
        tables = terminal_tables(results, language)
        print("\n\n".join(terminal_table(table, language) for table in tables))
    report_written(output.folder, written, arguments)


def _score_set(name: str, planned: PlannedSet, options: Namespace) -> tuple[Results, Standings]:
    """Return one set's results. Its data is dropped here, before the next set is read."""
    enable_workers()  # also in a worker, since no author's code runs here
    try:
        evaluation = evaluate_set(planned.gold, planned.systems, options)
    except InputError as error:
        message = f"{planned.place}: the set {quoted(name)} cannot be scored.\n{error}"
        if option := re.search(r"(?<=\s--)[a-z][a-z-]+", str(error)):
            message += f"\nFor this set alone, write --{option[0]} as its key `{option[0]}`."
        raise InputError(message) from None
    results = set_results(evaluation, options.metric or DEFAULT_METRIC, options.title)
    return results, evaluation._board.for_a_paper()


def _leading_metric(plan: BenchmarkFile, sets: Mapping[str, Results]) -> str:
    """Return the metric that was named for all the sets, or else the one that leads them all.

    The first may be undefined on some sets. One that was named for a single set may not.
    """
    for name, planned in plan.sets.items():
        asked = planned.options.get("metric", DEFAULT_METRIC)
        if asked not in (sets[name]["metric"], plan.metric):
            raise InputError(
                f"{planned.place}: the metric {asked} is undefined on the set {quoted(name)}. "
                "Let another lead it."
            )
    leads = {own["metric"] for own in sets.values()}
    return plan.metric or (leads.pop() if len(leads) == 1 else DEFAULT_METRIC)
