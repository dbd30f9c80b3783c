"""`benchmark.yml`: what it means, and how its mistakes are named."""

import unicodedata
from argparse import ArgumentParser
from pathlib import Path

import pytest

from report.cli.set_options import add_set_options
from tests.snapshot import assert_snapshot
from tests.support import conll, results_in, write

GOLD = "B-PER I-PER O | O B-LOC O | B-LOC O O"
ONE_SET = "sets:\n  a:\n    gold: gold.txt\n    systems: {x: x.txt, y: y.txt}\n"


@pytest.fixture
def run(olcut):
    write("gold.txt", conll(GOLD))
    write("x.txt", conll(GOLD.replace("I-PER", "O")))
    write("y.txt", conll(GOLD.replace("B-LOC", "O", 1)))

    def score(text, *options):
        return olcut("score", write("benchmark.yml", text), "--format", "json", *options)

    return score


@pytest.fixture
def sets(run):
    def score(text, *options):
        done = run(text, *options)
        assert done.status == 0, done.err
        return results_in()["sets"]

    return score


@pytest.fixture
def mistakes(run):
    def score(text, *options):
        done = run(text, *options)
        assert done.status == 2
        assert not Path("out").exists()
        return done.err

    return score


def test_all_mistakes_are_named_at_once_before_anything_is_read(mistakes):
    write("damaged.txt", b"\xff\x00")
    write("runs/seed1.txt", conll(GOLD))
    text = """\
titel: Taggers
percent: true
gold: gold.txt
sets:
  first:
    gold: damaged.txt
    systems: {x: x.txt}
  second:
    gold: gold.tx
    trian: gold.txt
    strict: perhaps
    tag-column: 0
    tag_column: 2
    resample: [article]
    metric: f1
    encoding:
    labels: runs
    rename: {PERSON: PER, PER: [A]}
    systems:
      x: x.txt
      x: y.txt
      none: seed*.txt
      empty:
      nested: {file: x.txt}
      listed:
        - runs/seed1.txt
        - runs/seed2.txt
        - runs/seed*.txt
  third:
    gold: gold.txt
    compare: z
    systems: {all: "*.txt", y: y.txt}
  fourth:
    systems: [x.txt, y.txt]
  fifth: gold.txt
  sixth: {merged: true, gold: gold.txt, systems: {x: x.txt}, rename: [A=B, A=C]}
"""
    assert_snapshot("benchmark-mistakes.txt", mistakes(text))


@pytest.mark.parametrize("text", ["", "- a\n", "gold.txt", "title: Only\n", "sets: []\n"])
def test_a_file_without_sets_is_shown_an_example(mistakes, text):
    assert "sets: {news: {gold: test.conll" in mistakes(text)


def test_limits_are_stated(mistakes):
    many = "".join(f"  s{n}: {{gold: gold.txt, systems: {{x: x.txt}}}}\n" for n in range(201))
    assert "benchmark.yml:1: there are 201 sets, and the limit is 200" in mistakes(f"sets:\n{many}")
    for number in range(101):
        write(f"runs/{number}.txt", "")
    assert "limit of 100 files fit" in mistakes(ONE_SET.replace("y.txt", "runs/*"))


def test_names_stay_as_they_were_typed(sets):
    body = "{gold: gold.txt, systems: {1.10: x.txt, 1.1: y.txt, null: y.txt}}"
    names = ["2017", "no", "1.10", "010", "2020-01-01"]
    found = sets("sets:\n" + "".join(f"  {name}: {body}\n" for name in names))
    assert list(found) == names
    assert list(found["no"]["systems"]) == ["1.10", "1.1", "null"]


def test_every_option_of_a_set_is_a_key_in_either_spelling(mistakes):
    for action in add_set_options(ArgumentParser()):
        for key in (action.dest, action.option_strings[0].removeprefix("--")):
            message = mistakes(f"{ONE_SET}    {key}: [[]]\n")
            assert message.startswith(f"benchmark.yml:5: `{action.option_strings[0][2:]}` ")


@pytest.mark.parametrize("rename", ["LOC=PLACE", "[LOC=PLACE]", "{LOC: PLACE}"])
def test_options_mean_what_they_do_on_the_command_line(sets, olcut, rename):
    keys = f"    strict: yes\n    rename: {rename}\n    metric: Token\n    outside: [PER]\n"
    found = sets(f"{ONE_SET}{keys}    title: A  set\n")
    options = "--strict", "--rename", "LOC=PLACE", "--metric", "token", "--outside", "PER"
    olcut("score", "gold.txt", "x.txt", "y.txt", *options, "--title", "A set", "--format", "json")
    assert found["a"] == results_in()


def test_options_above_the_sets_and_on_the_command_line_reach_every_set(sets):
    text = f"""\
title: In the file
strict: true
outside: PER
compare: x
{ONE_SET}  b:
    gold: gold.txt
    strict: false
    systems: {{x: x.txt, y: y.txt}}
"""
    found = sets(text, "--outside", "LOC", "--compare", "y", "--train", "x.txt", "--title", "Given")
    shared = {"outside": ["LOC", "PER"], "baselines_from": "train", "compare": "y"}
    assert found["a"]["settings"] == {"strict": True, **shared}
    assert found["b"]["settings"] == {"strict": False, **shared}
    assert results_in()["title"] == "Given"


def test_a_default_that_is_given_on_the_command_line_wins_too(sets):
    assert sets(f"{ONE_SET}    metric: token\n", "--metric", "entity")["a"]["metric"] == "entity"


def test_options_that_do_not_fit_a_set_are_refused(mistakes):
    assert "benchmark.yml:3: the set 'a' is merged" in mistakes(ONE_SET, "--merged")
    assert "there is no system named 'z'" in mistakes(ONE_SET, "--compare", "z")
    assert "stands alone" in mistakes(ONE_SET, "x.txt")


def test_a_merged_set_needs_no_gold(sets):
    write("both.txt", "a B-PER B-PER\nb O B-PER\n")
    found = sets("sets:\n  a: {merged: true, systems: {x: both.txt}}\n")
    assert found["a"]["systems"]["x"]["entity"]["precision"] == 0.5


def test_paths_start_from_the_files_folder_however_they_are_typed(run, olcut):
    for name in ("seed2.txt", "seed10.txt", unicodedata.normalize("NFD", "ç1.txt"), "lr[1].txt"):
        write(f"a [b]/runs/{name}", conll(GOLD))
    text = """\
sets:
  a:
    gold: ..\\gold.txt
    systems:
      seeds: runs\\seed*.txt
      mac: ./runs/ç*.txt
      literal: runs/lr[1].txt
      above: ../{x,y}.txt
"""
    done = olcut("score", write("a [b]/benchmark.YAML", text), "--format", "json")
    assert done.status == 0, done.err
    files = [unicodedata.normalize("NFC", i["file"]) for i in results_in()["sets"]["a"]["inputs"]]
    runs = ["seed2.txt", "seed10.txt", "ç1.txt", "lr[1].txt", "x.txt", "y.txt"]
    assert files == ["gold.txt", *runs]


def test_paths_lead_up_from_where_a_linked_folder_lies(run, olcut):
    write("project/gold.txt", conll("B-PER O"))
    write("project/x.txt", conll("B-PER O"))
    write("project/paper/b.yml", "sets: {a: {gold: ../gold.txt, systems: {x: ../x.txt}}}")
    Path("link").symlink_to("project/paper")
    assert olcut("score", "link/b.yml", "--format", "json").status == 0
    assert results_in()["sets"]["a"]["data"]["tokens"] == 2


def test_a_run_that_is_named_in_braces_must_be_there(mistakes):
    message = mistakes(ONE_SET.replace("{x: x.txt, y: y.txt}", "{x: '{x,y,z}.txt'}"))
    assert "benchmark.yml:4: there is no file z.txt." in message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1254"])
def test_a_file_that_windows_saved_is_read_alike(sets, encoding):
    text = ONE_SET.replace(" a:", " söyleşi:")
    assert sets(text.replace("\n", "\r\n").encode(encoding)) == sets(text)


def test_an_error_in_a_sets_files_names_the_set(mistakes):
    write("y.txt", conll(GOLD.replace("LOC", "loc")))
    first, *_ = mistakes(ONE_SET).splitlines()
    assert first == "benchmark.yml:2: the set 'a' cannot be scored."
