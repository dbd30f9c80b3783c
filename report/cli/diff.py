"""`olcut diff OLD.json NEW.json`."""

import unicodedata
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from report.cli.options import amount
from report.language.formats import LANGUAGES, Language
from report.output.build import RESULTS
from report.output.diff import changes_markdown, course_changes
from report.output.results import Results
from report.scoring.present.changes import read_scores, score_changes
from report.scoring.present.gate import judge
from report.scoring.score.metrics import METRICS
from report.support.errors import BuildError
from report.support.terminal import warn

_MOST_ROWS = 500


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD.json", type=Path, help="a results.json, or the folder that holds it")
    add("new", metavar="NEW.json", type=Path)
    add("--fail-on-drop", metavar="X", type=amount, help="exit 1 if a score fell by more than X")
    add("--metric", type=str.lower, choices=METRICS, help="guard only this metric (default: all)")
    add(
        "--guard",
        metavar="NAME",
        action="append",
        default=[],
        help="guard only this system or value, and fail if it is gone (repeatable)",
    )
    add("--lang", type=str.lower, choices=LANGUAGES, default="en", help="default: en")


def run(arguments: Namespace) -> None:
    old, new = (
        read_scores(p / RESULTS if p.is_dir() else p) for p in (arguments.old, arguments.new)
    )
    language = Language(arguments.lang)

    compare = partial(score_changes, lead=arguments.metric)
    is_course = "handouts" in old and "handouts" in new
    changes = (
        course_changes(old, new, language, compare) if is_course else compare(old, new, language)
    )
    print(changes_markdown(changes, language, _MOST_ROWS), flush=True)
    if arguments.fail_on_drop is None and not arguments.guard:
        return
    allowed = arguments.fail_on_drop or 0
    guards = [unicodedata.normalize("NFC", name) for name in arguments.guard]
    if is_course:
        old, new = _as_one(old), _as_one(new)
    verdict = judge(old, new, allowed, arguments.metric, guards)
    for warning in verdict.warnings:
        warn(warning)
    faults = {f"Fell by more than {allowed:g}:": verdict.fallen, "Guarded, but gone:": verdict.gone}
    if lines := ["\n    ".join([lead, *names]) for lead, names in faults.items() if names]:
        raise BuildError("\n".join(lines))


def _as_one(course: Results) -> Results:
    """For the gate: `week1/A` is a system, and `week1.mean` or `scores.week1.f1` a value."""
    handouts = course["handouts"].items()
    values = {name: own.get("values", {}) for name, own in handouts}
    scores = {name: own["scores"] for name, own in values.items() if "scores" in own}
    systems = {
        f"{name}/{k}": v for name, own in handouts for k, v in own.get("systems", {}).items()
    }
    return {"values": values | {"scores": scores}, "systems": systems}
