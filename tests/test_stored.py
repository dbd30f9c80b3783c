"""What users stored with a release still opens. Files in stored/ are added to, never rewritten."""

import csv
import inspect
import json
import shutil
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

import report
from report.lesson.findings import find
from report.lesson.handout import lesson_handout
from report.output.results import leaves
from tests.prose.translation.support import shown
from tests.support import ROOT, files_in, page_in, results_in, write

STORED = ROOT / "tests" / "stored"
# Built by 590c697, with the options in `build_course`.
COURSE = STORED / "course"
COMMANDS = {
    "lesson": ["build"],
    "score": ["score", STORED / "gold.conll", STORED / "system.conll"],
    "benchmark": ["score", STORED / "benchmark.yml"],
    "handout": ["build", STORED / "handout"],
}


@pytest.mark.parametrize("kind", COMMANDS)
def test_format_1_opens_and_each_of_its_keys_is_still_written(olcut, kind):
    sample = STORED / "format-1" / f"{kind}.json"
    assert olcut(*COMMANDS[kind], "--format", "json", "--against", sample).status == 0
    # The lesson may gain claims.
    results, stored_claims = results_in(), json.loads(sample.read_bytes())["claims"]
    results["claims"] = {name: results["claims"][name] for name in stored_claims}
    done = olcut("diff", sample, write("new.json", json.dumps(results)), "--fail-on-drop", 0)
    assert done.status == 0
    assert done.out.startswith("No change")
    assert dict(leaves(json.loads(sample.read_bytes()))).keys() <= dict(leaves(results_in())).keys()


def test_a_stored_handout_still_builds_with_its_exhibits(olcut):
    assert olcut("build", STORED / "handout", "--format", "html").err == ""
    assert len(page_in().select(".exhibit")) == 5


@pytest.mark.parametrize(
    ("name", "options"),
    [("starter", ""), ("example", ""), ("lesson", "--draws 2 --notes 300 --held-out 90")],
)
def test_a_stored_folder_builds_with_the_same_values(olcut, name, options):
    folder = STORED / "0.1.0" / name
    assert olcut("build", folder, "--format", "html", "--quiet", *options.split()).status == 0
    assert olcut("diff", folder.with_suffix(".json"), "out/results.json").out[:9] == "No change"


def test_an_output_folder_with_no_list_of_its_files_is_left_alone(handout):
    shutil.copytree(STORED / "0.1.0" / "output", "out")
    done = handout("New.")
    assert done.status == 2
    assert "Move it, or choose another output folder" in done.err
    assert files_in("out") == files_in(STORED / "0.1.0" / "output")


def build_course(olcut):
    options = "--roster", COURSE / "roster.csv", "--seed", 7, "--key", "key", "--format", "json"
    done = olcut("build", COURSE / "source", *options)
    assert done.status == 0, done.err


@pytest.mark.parametrize("audience", ["out", "key"])
def test_each_student_of_a_stored_course_gets_the_same_numbers(olcut, audience):
    build_course(olcut)
    stored = COURSE / "built" / audience
    sheets = [path.parent.relative_to(stored) for path in stored.glob("*/*/results.json")]
    assert len(sheets) == 9
    for sheet in sheets:
        values = results_in(stored / sheet)["values"]
        if audience == "out" and "rate" in values:
            values["rate"] = round(values["rate"], 3)  # students get the digits that they are shown
        assert results_in(audience / sheet)["values"] == values


def test_a_stored_course_has_the_same_answers(olcut):
    def answers(key):
        with (key / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
            return [(r["variant"], r["exercise"], r["answer"]) for r in csv.DictReader(file)]

    build_course(olcut)
    assert answers(Path("key")) == answers(COURSE / "built" / "key")


def test_stored_output_folders_are_replaced_by_the_next_build(olcut):
    shutil.copytree(COURSE / "built", ".", dirs_exist_ok=True)
    done = olcut("build", COURSE / "source", "--key", "key", "--format", "json")
    assert done.status == 0, done.err
    for folder in ("out", "key"):
        subfolders = sorted(path.name for path in Path(folder).iterdir() if path.is_dir())
        assert subfolders == ["week1", "week2", "week3"]


def test_a_copy_of_the_lessons_prose_still_finds_every_name():
    parts = vars(lesson_handout(find(report.Lesson(draws=1))))
    for name in (STORED / "lesson-names.txt").read_text().split():
        assert reduce(getitem, name.split("."), parts) is not None


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("evaluate", "gold predictions tokens classes train strict outside labels"),
        ("write_report", "evaluation out languages formats against"),
        ("Handout", "values tables figures listings"),
        ("Table", "header rows"),
        ("Cell", "value best note"),
        ("Language", "code"),
        ("Lesson", "seed notes held_out phrase_threshold token_threshold draws"),
    ],
)
def test_public_parameters_keep_their_names_and_order(name, parameters):
    assert " ".join(inspect.signature(getattr(report, name)).parameters).startswith(parameters)


def test_a_stored_record_still_tells_what_is_behind(olcut):
    assert olcut("build", STORED / "translation", "--format", "html").status == 0
    assert shown() == [
        "Week one 18 February 2027 This week we look at the mean.",
        "1 The mean The class has 40 students.[1]",
        "2 Sınav Not yet translated Sınav ertelendi.",
        "3 Ödev Not yet translated İki soru var. Guests were not counted. ↑",
    ]
