"""The lesson's settings, redraws and export, from the command line."""

import re
import subprocess
import sys

import pytest

from tests.support import METRICS, ROOT, files_in, results_in, write


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--notes 1", "--notes must be a whole number from 2 to 100,000"),
        ("--notes 100001", "--notes must be a whole number from 2 to 100,000"),
        ("--notes 1.600", "not a whole number in plain digits"),
        ("--notes 500", "leaves none of the 500 notes for training"),
        ("--held-out 0", "--held-out must be"),
        ("--seed -1", "--seed must be"),
        ("--phrase-threshold 75", "must be from 0 to 1"),
        ("--token-threshold nan", "not a number"),
        ("--draws -1", "--draws must be"),
        ("--draws 1000 --notes 100000", "use --draws 100 or fewer"),
        ("--lang de", "--lang takes one or more of tr, en"),
        ("--format docx", "--format takes one or more of html, pdf, json"),
        ("--sed 1", "unrecognized arguments"),
        ("biuld", "invalid choice"),
    ],
)
def test_impossible_values(olcut, options, said):
    done = olcut(*options.split())
    assert done.status == 2
    assert done.out == ""
    assert said in done.err


def test_the_script_carries_the_settings_of_its_build(olcut):
    options = "--seed 5 --notes 300 --held-out 80 --phrase-threshold 0,6 --token-threshold 0.5"
    assert olcut(*options.split(), "--draws", 0, "--format", "json").status == 0
    printed = olcut("print", *options.split()).out
    assert printed.startswith("ayrilmis 80 not")
    assert subprocess.check_output([sys.executable, "out/lesson.py"]).decode() == printed


def test_two_hundred_redraws(olcut):
    assert olcut("--draws", 200, "--format", "json", "--lang", "en").status == 0
    draws = results_in()["draws"]
    assert draws["four_winners"] == 86
    for metric in METRICS:
        assert sum(draws["wins"][metric].values()) + draws["ties"][metric] == 200


def test_exported_files_score_as_the_lesson_does(olcut, lesson):
    assert olcut("export", "data").status == 0
    files = [f"data/{name}.jsonl" for name in ("gold", "A", "B", "C", "D")]
    assert olcut("score", *files, "--train", "data/train.jsonl", "--format", "json").status == 0
    for key in ("data", "systems", "baselines", "rankings", "comparisons"):
        assert results_in()[key] == results_in(lesson)[key]


def test_the_readmes_example_prints_what_it_shows(olcut):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    _, *steps = re.search("```console\n(.*?)```", readme, re.DOTALL)[1].split("$ olcut ")
    assert len(steps) == 2
    for step in steps:
        command, _, shown = step.partition("\n")
        assert olcut(*command.split()) == (0, shown, "")


def test_export_replaces_its_own_files_and_no_others(olcut):
    assert olcut("export", "data").status == olcut("export", "data", "--seed", 1).status == 0
    write("mine/gold.jsonl", "my gold")
    assert olcut("export", "mine").status == 2
    assert files_in("mine") == {"gold.jsonl": b"my gold"}
