"""Nothing withheld reaches a student."""

import csv
import io
import re
from pathlib import Path

import pytest

from report.output.answers import AnswerRow, answer_files
from tests.support import (
    cell,
    edition_text,
    files_in,
    page_in,
    pdf_pages,
    pdf_text,
    results_in,
    unpacked,
    write,
)

CODE = """
from matplotlib.figure import Figure
from olcut import Handout, Table
def plot(language):
    figure = Figure()
    figure.subplots().set_title("zebrafigure")
    return figure
handout = Handout(
    values={"data": {"shown": 5, "answer": 987654, "zebrakey": "zebravalue"}},
    tables={"t": Table(["zebratable"], [[1]])},
    figures={"f": plot},
)"""
PROSE = f"""{cell("late = 424242", include="false")}
::: {{#exr-one}}
Given {{{{ data.shown }}}} and {{{{ (data.answer > 0) | int }}}}, and a note.[^open]

::: {{.solution}}
## Zebratitle
Zebraword {{% answer data.answer %}}, {{% answer late / 1000 %}}
and {{% answer "=zebra()" %}} [@zebracite].[^zebra]
{{% claim "zebraclaim" late > 0 %}}$\\text{{zebraformula}}$ {{{{ data.zebrakey }}}}{{% endclaim %}}

{{% figure "f" %}}Zebracaption.{{% endfigure %}}
{{% table "t" %}}Zebracaption.{{% endtable %}}

{cell("print('zebracell')")}
:::
:::

$$ x $$ {{#eq-after}}

[^open]: Shown.
[^zebra]: Zebranote.[^inner]
[^inner]: Zebrainner.
"""
SECRET = re.compile(rb"zebra|987\D?654|424\D?242", re.IGNORECASE)


def secrets_in(folder):
    return {found.lower() for data in unpacked(folder) for found in SECRET.findall(data)}


@pytest.fixture
def build(notes):
    write("h/handout.py", CODE)
    write("h/a.bib", "@book{zebracite, title = {Zebrabook}}")

    def run(*options, front="", formats="html,pdf"):
        return notes(PROSE, front=f"bibliography: a.bib\n{front}", formats=formats, options=options)

    return run


def test_the_key_has_everything_and_the_students_nothing(build):
    assert build("--key", "key") == (0, "", "")
    assert secrets_in("out") == set()
    assert results_in()["values"] == {"data": {"shown": 5}}
    assert results_in()["claims"] == {}
    text = edition_text(page_in("key"), "en").lower()
    for road in (
        "word",
        "title",
        "value",
        "figure",
        "caption",
        "table",
        "cell",
        "note",
        "inner",
        "book",
    ):
        assert f"zebra{road}" in text
    assert "figure s1" in text
    assert "(1)" in edition_text(page_in(), "en")
    assert all("Answer key" in page for page in pdf_pages("key"))
    with Path("key/answers.csv").open(newline="") as file:
        assert [row[:3] for row in csv.reader(file)] == [
            ["variant", "exercise", "answer"],
            ["", "exr-one", "987654"],
            ["", "exr-one", "424.242"],
            ["", "exr-one", "'=zebra()"],
        ]


def test_a_value_of_handout_py_that_no_page_prints_reaches_only_the_key(notes):
    values = {"shown": 5, "unused": "zebra"}
    write("h/handout.py", f"import olcut\nhandout = olcut.Handout(values={values})")
    prose = "::: {#exr-a}\nGiven {{ shown }}.\n\n::: {.solution}\nSo.\n:::\n:::"
    assert notes(prose, options=["--key", "key"]).status == 0
    assert results_in("out")["values"] == {"shown": 5}
    assert secrets_in("out") == set()
    assert results_in("key")["values"] == values


@pytest.mark.parametrize("start", ["=", "+", "-", "@", " =", "\t", "\r"])
def test_text_that_a_spreadsheet_would_run_is_guarded_in_the_answers(start):
    text = answer_files([AnswerRow("1", "exr-a", f"{start}A1")])["answers.csv"].decode()
    (row,) = csv.DictReader(io.StringIO(text, newline=""))
    assert row["answer"] == f"'{start}A1"


def test_a_negative_number_in_the_answers_stays_a_number():
    assert b",-2.5," in answer_files([AnswerRow("1", "exr-a", -2.5)])["answers.csv"]


EXERCISE = "::: {.exercise}\nAsk.\n\n::: {.solution}\nSo.\n:::\n:::\n\n"


@pytest.mark.parametrize(
    ("prose", "options", "said"),
    [
        (EXERCISE, [], "Withheld 1 solution from the students."),
        (EXERCISE * 3, ["--key", "key"], "Withheld 3 solutions from the students."),
        (EXERCISE * 2, ["--variants", 3], "Withheld 2 solutions from each variant."),
        (
            f"{{% for _ in range(variant.id | int) %}}\n{EXERCISE}{{% endfor %}}",
            ["--variants", 3],
            "Withheld 1 to 3 solutions from each variant.",
        ),
    ],
)
def test_a_build_counts_each_withheld_solution_once_for_both_languages(olcut, prose, options, said):
    for language in ("tr", "en"):
        write(f"h/{language}.md", f"---\ntitle: T\n---\n{prose}")
    done = olcut("build", "h", "--format", "json", *options)
    assert done.out.splitlines()[-1] == said


def test_a_course_counts_the_withheld_solutions_of_all_its_handouts(olcut):
    write("c/course.yml", "title: T\nhandouts: [a.md, b.md]")
    write("c/a.md", f"---\ntitle: A\n---\n{EXERCISE}")
    write("c/b.md", f"---\ntitle: B\n---\n{EXERCISE * 2}")
    assert "Withheld 3 solutions" in olcut("build", "c", "--format", "json").out
    assert "Withheld 2 solutions" in olcut("build", "c/b.md", "--format", "json").out


@pytest.mark.parametrize(("front", "prose"), [("", "Text."), ("solutions: shown", EXERCISE)])
def test_a_build_that_withholds_nothing_does_not_speak_of_it(olcut, front, prose):
    write("notes.md", f"---\ntitle: T\n{front}\n---\n{prose}")
    done = olcut("build", "notes.md", "--format", "json")
    assert done.out == "Wrote results.json, summary.md in out\n"


def test_changes_against_a_key_tell_nothing(build):
    build("--key", "key", formats="json")
    assert build("--against", "key/results.json").status == 0
    assert secrets_in("out") == set()


def test_the_students_edition_over_a_key_leaves_none_of_it(build):
    build("--key", "key", "--variants", 2)
    assert secrets_in("key")
    assert build("--out", "key", formats="html").status == 0
    assert secrets_in("key") == set()
    assert sorted(files_in("key")) == ["index.html", "results.json", "summary.md"]


@pytest.mark.parametrize(
    ("changed", "out"),
    [*((name, "site/key") for name in ("answers.csv", "answers.xlsx", "report.pdf")), ("", "site")],
)
def test_a_key_that_cannot_be_removed_stops_the_build(build, changed, out):
    build("--key", "site/key")
    if changed:
        write(f"site/key/{changed}", files_in("site/key")[changed] + b"my note")
    done = build("--out", out, formats="html")
    assert done.status == 2
    assert "is part of a key" in done.err


@pytest.mark.parametrize("key", ["out", "out/key", ".", "link/key", "other/../out"])
def test_the_key_may_not_touch_the_students_folder(build, key):
    Path("link").symlink_to("out")
    assert "would be published with it" in build("--key", key).err


def test_shown_solutions_fold_on_the_page_and_end_the_pdf(build):
    assert build(front="solutions: shown").err == ""
    assert "Zebraword" in page_in().select_one("details:not([open])").get_text()
    assert re.search("Shown.*Solutions Exercise 1 Zebraword", pdf_text())


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        ("::: {#exr-a}\nQ {% answer 1 %}\n:::", "an answer belongs in"),
        ("::: {.solution}\nNever closed.", "h/en.md:5: this block is never closed"),
        ("@eq-a\n\n::: {.solution}\n$$x$$ {#eq-a}\n:::", "only inside one"),
    ],
)
def test_mistakes(notes, prose, said):
    assert said in notes(prose).err


@pytest.mark.parametrize("options", [[], ["--variants", 1]])
@pytest.mark.parametrize("key", ["www/site", "www/site/key", "www/site/a/b/key", "www"])
def test_the_key_may_not_touch_an_earlier_students_edition(notes, key, options):
    notes(EXERCISE, formats="json", options=["--out", "www/site", *options])
    before = sorted(Path("www").rglob("*"))
    done = notes(options=["--key", key])
    assert done.status == 2
    assert "which has a students' edition" in done.err
    assert sorted(Path("www").rglob("*")) == before


def test_a_key_replaces_a_key_whose_answers_were_moved_away(notes):
    notes(EXERCISE, options=["--key", "key"])
    Path("key/answers.csv").rename("answers.csv")
    assert notes(options=["--key", "key"]).status == 0
    assert notes(options=["--key", "key/again"]).status == 0
