"""The lesson reads true whatever the corpus."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from jinja2 import Environment

from report import Lesson
from report.handout.folder import Folder
from report.lesson.findings import find
from report.lesson.handout import lesson_handout
from report.prose.editions import write_editions
from report.support.resources import TEMPLATES
from tests.support import METRICS, edition_text, page_in, results_in, table_rows, text_of, write

# Seeds that lie less than a corpus apart share notes.
SEEDS = [20270218, 30010000, *range(1_000_000, 31_000_000, 1_000_000)]


def written(**settings):
    findings = find(Lesson(**settings))
    editions, _ = write_editions(
        Folder(TEMPLATES / "lesson"), lesson_handout(findings), ["tr", "en"]
    )
    prose = [
        text_of(*BeautifulSoup("".join(s.html for s in e.sections), "html.parser").select("p, li"))
        for e in editions
    ]
    return findings.run, editions[0].verdicts, *prose


@pytest.mark.parametrize("language", ["tr", "en"])
def test_no_result_is_typed_in_the_prose(language):
    source = (TEMPLATES / "lesson" / f"{language}.md").read_text(encoding="utf-8")
    formulas = re.findall(r"\$\$.*?\$\$|\$.*?\$", source)
    assert set(re.findall(r"\d+", "".join(formulas))) == {"1", "2"}  # as in F_1 and 2PR
    source = re.sub(r"\$\$.*?\$\$|\$.*?\$", "", source)
    tokens = Environment(comment_start_string="{# ").lex(source)
    typed = "".join(text for _, kind, text in tokens if kind in ("data", "string", "float"))
    # The rules' names, a metric's name and the numbers of a list.
    assert re.findall(r"\S*\d\S*", re.sub(r"NL\d\d|F1|(?m:^\d\. )", "", typed)) == []
    assert re.findall(r"\{\{-?\s*\(?\d", source) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_the_sentences_follow_the_scores(seed):
    run, verdicts, turkish, english = written(seed=seed, draws=2)
    scores = run.scores
    best = {m: [k for k, s in scores[m].items() if s == max(scores[m].values())] for m in METRICS}
    marks = {k: sum(t != "O" for tags in output for t in tags) for k, output in run.outputs.items()}
    four = sorted(map("".join, best.values())) == list("ABCD")
    assert verdicts["four-winners"] == four

    for true, in_turkish, in_english in [
        (four, "başka bir sistemi birinci ilan", "Each metric names a different winner"),
        (four, "dört ayrı birinci çıkardı", "Four metrics gave four different winners"),
        (best["token"] == ["B"], "B bu ölçütü", "B wins that metric"),
        (best["entity"] == ["A"], "ile birinci olur", "A wins that metric"),
        (best["overlap"] == ["D"], "Örtüşmeyi ise", "Yet it wins overlap"),
        (best["overlap"] == ["B", "D"], "B ve D birinciliği paylaşır", "B and D tie for first"),
        (min(marks, key=marks.get) == "C", "C en az belirteci", "C marks the fewest"),
        (scores["entity"]["B"] < scores["entity"]["A"], "gerisinde kalır", "below A’s"),
    ]:
        assert (in_turkish in turkish) == true, in_turkish
        assert (in_english in english) == true, in_english

    places = [" and ".join(names) + " (a tie)" * (len(names) > 1) for names in best.values()]
    assert (
        "First place goes to {} on token accuracy, to {} on entity F1, to {} on document "
        "accuracy, and to {} on overlap.".format(*places)
    ) in english


def test_the_named_seeds_are_the_cases_they_stand_for():
    assert "A comes first" in written(seed=20270218, draws=0)[3]
    assert "to B and D (a tie) on overlap" in written(seed=30010000, draws=0)[3]


@pytest.mark.parametrize(
    "settings",
    [
        {"notes": 3, "held_out": 2},
        {"notes": 12, "held_out": 3},
        {"notes": 60, "held_out": 59},
        {"phrase_threshold": 0, "token_threshold": 0},
        {"phrase_threshold": 1, "token_threshold": 1},
        {"seed": 0},
        {"seed": 2**63 - 1},
    ],
    ids=str,
)
def test_extreme_settings_still_give_a_handout(olcut, settings):
    settings = {"notes": 200, "held_out": 50, "draws": 1} | settings
    options = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    done = olcut(*options, "--format", "html", "--lang", "tr")
    assert done.status == 0
    assert done.err == ""
    assert results_in()["settings"].items() >= settings.items()


def test_settings_that_make_a_sentence_false_give_the_list_of_claims(olcut, tmp_path):
    done = olcut("--notes", 2, "--held-out", 1)
    assert done.status == 1
    assert re.search(r'en.md:\d+: the claim "enough-notes-to-resample" is false', done.err)
    assert not (tmp_path / "out").exists()


def test_a_teacher_edits_a_copy_of_the_prose(olcut, tmp_path):
    assert olcut("new", "ders", "--lesson").status == 0
    code, prose = tmp_path / "ders" / "handout.py", tmp_path / "ders" / "en.md"
    write(code, code.read_text().replace("= Lesson()", "= Lesson(seed=7, notes=900, draws=0)"))
    write(prose, prose.read_text(encoding="utf-8").replace("Natural Language", "Our Own"))
    done = olcut("build", "ders", "--notes", 800, "--format", "json", "--lang", "en")
    assert done.status == 0
    assert [results_in()["settings"][key] for key in ("seed", "notes")] == [7, 800]
    assert (tmp_path / "out" / "summary.md").read_text(encoding="utf-8").startswith("# Our Own")


def test_no_phrase_is_said_to_cross_a_threshold_that_cannot_be_passed():
    *_, english = written(notes=300, held_out=90, draws=0, phrase_threshold=1)
    assert "other side" not in english
    assert "No rate can pass this threshold" in english


def test_the_exercises_answers_follow_from_their_table(olcut):
    assert olcut("--draws", 0, "--lang", "en", "--format", "html", "--key", "key").err == ""
    rows = table_rows(page_in(), "en-practice")[1:]
    gold, output = ({(row[0], span) for row in rows for span in row[n].split("; ")} for n in (2, 3))
    marked = sum(int(b) - int(a) + 1 for _, s in gold for a, b in re.findall(r"(\d+)–(\d+)", s))
    tokens = sum(int(row[1]) for row in rows)
    answers = [
        float(line.split(",")[2]) for line in Path("key/answers.csv").read_text().splitlines()[1:]
    ]
    hits = len(gold & output)
    assert answers[:3] == [hits, 2 * hits / (len(gold) + len(output)), (tokens - marked) / tokens]
    assert "Solution" not in edition_text(page_in(), "en")
