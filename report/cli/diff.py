"""`olcut diff OLD.json NEW.json`."""

import unicodedata
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from report.cli.options import amount
from report.language.formats import LANGUAGES, Language
from report.output.build import RESULTS
from report.output.diff import MOST_ROWS, changes_markdown
from report.output.results import Results
from report.scoring.present.benchmark.changes import benchmark_changes
from report.scoring.present.changes import read_scores, score_changes, system_scores
from report.scoring.present.gate import judge
from report.scoring.score.metrics import METRICS
from report.support.errors import BuildError, InputError
from report.support.text import quoted, visible


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD.json", type=Path, help="a results.json, or the folder that holds it")
    add("new", metavar="NEW.json", type=Path)
    add(
        "--fail-on-drop",
        metavar="X",
        type=amount,
        help="fail if a score fell by more than X, or cannot be compared",
    )
    add("--metric", metavar="NAME", help="guard only this metric, such as entity (default: all)")
    add(
        "--guard",
        metavar="NAME",
        action="append",
        default=[],
        help="guard only this system, value or test set (repeatable)",
    )
    add("--lang", type=str.lower, choices=LANGUAGES, default="en", help="default: en")


def run(arguments: Namespace) -> None:
    old, new = (
        read_scores(p / RESULTS if p.is_dir() else p) for p in (arguments.old, arguments.new)
    )
    language = Language(arguments.lang)

    metric = None if arguments.metric is None else _metric_named(arguments.metric, old, new)
    compare = partial(benchmark_changes if "sets" in new else score_changes, lead=metric)
    print(changes_markdown(old, new, compare, language, MOST_ROWS), flush=True)
    if arguments.fail_on_drop is None and not arguments.guard:
        return
    allowed = arguments.fail_on_drop or 0
    guards = [unicodedata.normalize("NFC", name) for name in arguments.guard]
    verdict = judge(old, new, allowed, metric, guards)
    faults = {f"Fell by more than {allowed:g}:": verdict.fallen, "Guarded, but gone:": verdict.gone}
    lines = [line for lead, names in faults.items() if names for line in (lead, *_listed(names))]
    if verdict.gone and "sets" in old:
        lines.append("If that is meant, name what stays with --guard: SET, SYSTEM or SET/SYSTEM.")
    elif verdict.gone:
        lines.append(
            "If that is meant, name the scores that stay with --guard. A list's items are paired "
            "by their names, or else by position."
        )
    if lines:
        raise BuildError("\n".join(lines))


def _metric_named(name: str, old: Results, new: Results) -> str:
    """Return the key of one of the four metrics, or of a user's own that either file has."""
    parts = [part for file in (old, new) for part in (file, *file.get("handouts", {}).values())]
    known = dict.fromkeys([*METRICS, *(m for part in parts for _, m in system_scores(part))])
    for spelling in (name, name.lower()):
        if spelling in known:
            return spelling
    raise InputError(f"--metric takes one of {visible(', '.join(known))}, not {quoted(name)}.")


def _listed(names: Sequence[str]) -> list[str]:
    lines = [f"    {visible(name)}" for name in names[:MOST_ROWS]]
    if len(names) > MOST_ROWS:
        lines.append(f"    and {len(names) - MOST_ROWS} more")
    return lines
