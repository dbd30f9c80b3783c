"""A student's own tagger and metric."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support import ROOT, edition_text, page_in, pdf_text, results_in, table_rows, write

SMALL = "notes=200, held_out=60, draws=0"
SILENT = "def silent(train):\n    return lambda tokens: ['O'] * len(tokens)\n"
ACCURACY = "def right(gold, tags):\n    return sum(map(str.__eq__, gold, tags)), len(gold)\n"


@pytest.fixture
def build(olcut):
    """Builds a copy of the lesson whose `handout.py` has this code, from line 2."""

    def run(code, arguments, *options):
        shutil.copytree(ROOT / "templates/lesson", "ders", dirs_exist_ok=True)
        opening = "from olcut import Lesson\n"
        write("ders/handout.py", f"{opening}{code}\nhandout = Lesson({SMALL}, {arguments})\n")
        return olcut("build", "ders", "--quiet", *(options or ("--format", "html")))

    return run


def section(language, folder="out"):
    heading = page_in(folder).select_one(f"#{language}-your-own")
    return " ".join(heading.parent.get_text().split())


def test_the_lines_of_a_new_copy_add_one_section_and_change_no_other(olcut, lesson):
    assert olcut("new", "ders", "--lesson").status == 0
    code = Path("ders/handout.py")
    write(code, code.read_text().replace("\n# handout = ", "\nhandout = "))
    assert olcut("build", "ders", "--quiet") == (0, "", "")

    page = page_in()
    for language in ("tr", "en"):
        ours, theirs = (
            [s.get_text() for s in p.select(f"section.edition[lang={language}]")[1:]]
            for p in (page_in(lesson), page)
        )
        assert theirs[:-2] + theirs[-1:] == ours
    assert Path("out/lesson.py").read_bytes() == (lesson / "lesson.py").read_bytes()

    results, before = results_in(), results_in(lesson)
    assert list(results["systems"]) == list("ABCDE")
    assert results["claims"] == before["claims"]
    for name, system in before["systems"].items():
        assert results["systems"][name] == system | {"marked": results["systems"][name]["marked"]}
    assert results["baselines"] == before["baselines"] | {"marked": 1}
    assert "No system beats the baseline." in section("en")
    assert "The baseline procedure is “Mark everything”, which scores 1.0000." in section("en")
    assert "Hiçbir sistem tabanı geçemiyor." in section("tr")
    assert "No system beats the baseline." in " ".join(pdf_text().split())

    score = results["systems"]["E"]["token"]["score"]
    place = 1 + sum(other["token"]["score"] > score for other in results["systems"].values())
    ordinal = {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")
    assert f"Token accuracy: {ordinal}, with {score:.4f}" in section("en")
    assert f"{score:.4f} ile {place}. sırada".replace("0.", "0,", 1) in section("tr")


def test_a_tagger_gets_what_export_writes_and_is_scored_as_score_would(build, olcut):
    code = """import json
def learn(train):
    json.dump(train, open("seen.json", "w"))
    train[0][1].clear()
    def tag(tokens):
        tags = ["olagan" if len(token) % 2 else "O" for token in tokens]
        tokens.clear()
        return tags
    return tag"""
    assert build(code, "systems={'E': learn, 'F': learn}", "--format", "json").err == ""
    assert olcut("export", "data", "--notes", 200, "--held-out", 60).status == 0
    train, gold = (
        list(map(json.loads, Path(f"data/{name}.jsonl").read_text().splitlines()))
        for name in ("train", "gold")
    )
    seen = json.loads(Path("ders/seen.json").read_text())
    assert seen == [[note["tokens"], note["tags"]] for note in train]

    for note in gold:
        note["tags"] = ["olagan" if len(token) % 2 else "O" for token in note["tokens"]]
        del note["label"]
    write("E.jsonl", "".join(json.dumps(note) + "\n" for note in gold))
    files = "data/gold.jsonl", "E.jsonl", "--train", "data/train.jsonl"
    assert olcut("score", *files, "--format", "json", "--out", "scored").status == 0
    systems = results_in()["systems"]
    assert systems["E"] == systems["F"] == results_in("scored")["systems"]["E"]


def test_a_metric_alone_names_its_winner_and_its_baseline(build):
    assert build(ACCURACY, "metrics={'right': right}").err == ""
    results = results_in()
    assert results["baselines"]["right"] == results["baselines"]["token"]
    assert results["own_metrics"]["right"]["procedures"]["mark_everything"] == pytest.approx(
        results["systems"]["D"]["token"]["score"]
    )
    (winner,) = results["rankings"]["token"][0]
    best = results["systems"][winner]["token"]
    english = section("en")
    assert english.startswith("9 Your own metric This")
    assert f"On the metric right, {winner} comes first with {best['score']:.4f}." in english
    assert "The baseline procedure is “Mark nothing”" in english
    assert f"beat it, the best by {best['over_baseline']['difference']:.4f}." in english
    assert "No system beats" not in english


def test_many_metrics_are_parted_into_tables_that_fit_the_paper(build):
    names = [f"accuracy, of the kind {number}" for number in range(7)]
    assert build(ACCURACY, f"metrics=dict.fromkeys({names}, right)").err == ""
    tables = page_in().select_one("#en-your-own").parent.select("table")
    headers = [[cell.get_text() for cell in table.select("thead th")] for table in tables]
    assert max(map(len, headers)) == 5
    assert [name for header in headers[1:-1] for name in header[1:]] == names
    assert [cell.get_text() for cell in tables[-1].select("tbody th")] == names


def test_a_system_alone_is_told_where_it_does_not_beat_the_baseline(build):
    assert build(SILENT, "systems={'*sus* <b>': silent, 'again': silent}").err == ""
    assert section("tr").startswith("9 Kendi sistemleriniz Bu")
    assert "6 sistem arasında *sus* <b> sisteminin yeri:" in section("tr")
    overlap = "Overlap: 5th, with 0.0000, in a tie with again. That does not beat the baseline"
    assert overlap in section("en")
    assert [row[0] for row in table_rows(page_in(), "en-your-scores")][5] == "*sus* <b>"


def test_a_copy_from_the_first_release_gets_the_section_too(olcut):
    shutil.copytree(ROOT / "tests/stored/0.1.0/lesson", "ders")
    code = f"from olcut import Lesson\n{SILENT}handout = Lesson({SMALL}, systems={{'E': silent}})\n"
    write("ders/handout.py", code)
    assert olcut("build", "ders", "--format", "html").status == 0
    assert "Where E ranks among the 5 systems" in edition_text(page_in(), "en")


NOTE = r'note 140 \("[a-z, ]+"\)'


@pytest.mark.parametrize(
    ("tagger", "message"),
    [
        ("['O'] * (len(tokens) - 1)", rf"3: .* returned \d+ tags? for the \d+ tokens of {NOTE}"),
        ("['O'] * 99", "3: the system 'E' returned 99 tags for"),
        ("['yok'] * len(tokens)", f"3: .* unknown tag 'yok' for {NOTE}. The tags are 'O', 'ola"),
        ("[['O']] * len(tokens)", r"3: .* unknown tag \['O'\]"),
        ("'O' * len(tokens)", "3: .* It must return a list of tags"),
        ("None", f"3: .* returned None for {NOTE}"),
        ("{}[tokens[0]]", f"4: the system 'E' failed on {NOTE}. KeyError: '[a-z]+'"),
        ("({}[t] for t in tokens)", f"4: the system 'E' failed on {NOTE}. KeyError"),
        ("__import__('itertools').repeat('O')", "3: .* tags for the"),
    ],
)
def test_a_faulty_tagger_stops_the_build_at_its_line_and_the_note(build, tagger, message):
    code = f"def learn(train):\n    def tag(tokens):\n        return {tagger}\n    return tag"
    done = build(code, "systems={'E': learn}")
    assert done.status == 2
    assert re.match(f"ders/handout.py:{message}", done.err), done.err
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("code", "arguments", "message"),
    [
        ("def f(train):\n    1 / 0", "systems={'E': f}", "3: .* on the training notes. ZeroDiv"),
        ("def f(train):\n    pass", "systems={'E': f}", "2: the system 'E' returned None. It must"),
        ("def f(train):\n    return len", "systems={'E': f}", rf"2: .* returned \d+ for {NOTE}"),
        ("from random import choice\nf = lambda _: choice", "systems={'E': f}", "3: .* a list of"),
        ("def f(g, p):\n    1 / 0", "metrics={'m': f}", f"3: .* on {NOTE}, .* the system 'A'"),
        ("f = lambda g, p: (len(g), 1)", "metrics={'m': f}", f"2: .* for {NOTE}, .* its total"),
        ("f = lambda g, p: (0, 0)", "metrics={'m': f}", "2: the metric 'm' has no score"),
        ("f = len", "systems={'A': f}", "3: systems: 'A' is one of the lesson's own"),
        ("f = len", "metrics={'token': f}", "3: metrics: 'token' is a metric already"),
        ("f = len", "systems=[f]", "3: systems maps names to functions"),
    ],
)
def test_other_mistakes_are_placed_too(build, code, arguments, message):
    done = build(code, arguments)
    assert done.status == 2
    assert re.match(f"ders/handout.py:{message}", done.err), done.err


def test_the_note_that_fails_is_named_even_far_down_and_in_another_file(build):
    write("ders/mine.py", "calls = []\ndef f(g, p):\n    calls.append(g)\n    return len(calls), 9")
    done = build("from mine import f", "metrics={'m': f}")
    assert done.err.startswith("ders/mine.py:2: the metric 'm' returned (10, 9) for note 149 (")


def test_the_manuals_example_builds_and_its_message_is_the_real_one(olcut):
    manual = (ROOT / "docs/lesson.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    assert olcut("new", "my-lesson", "--lesson").status == 0
    write("my-lesson/handout.py", code)
    assert olcut("build", "my-lesson", "--draws", 0, "--format", "json").status == 0
    assert results_in()["systems"]["E"]["marked"]["score"] == 0
    write("my-lesson/handout.py", code.replace(" * len(tokens)", ""))
    assert f"```\n{olcut('build', 'my-lesson', '--draws', 0).err}```" in manual
