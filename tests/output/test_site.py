"""Variants and courses."""

import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest

from report.handout.roster.students import read_roster
from report.support.errors import InputError
from tests.support import cell, page_in, results_in, run_process, text_of, write

DRAW = cell("n = variant.random.randrange(10**6)", include="false") + "{{ n }}\n"


def tree(folder):
    return {
        str(p.relative_to(folder)): p.read_bytes()
        for p in Path(folder).rglob("[!.]*")
        if p.is_file()
    }


def test_a_late_student_changes_nobody_elses_sheet(olcut):
    olcut("new", "h")
    write("early.csv", "id,name\n007,Zebra\nb,Zebra\n")
    write("late.csv", "id,name\na,Zebra\nb,Zebra\n007,Zebra\n")
    assert olcut("build", "h", "--roster", "early.csv", "--out", "early", "--quiet") == (0, "", "")
    # With workers, and in other company.
    assert run_process("build", "h", "--roster", "late.csv", "--key", "key", "--quiet") == (
        0,
        "",
        "",
    )
    assert tree("early").items() < tree("out").items()
    assert results_in("out/a")["values"] != results_in("out/b")["values"]
    assert not any(b"Zebra" in data for data in tree("out").values())
    assert [line.split(",")[0] for line in Path("key/answers.csv").read_text().splitlines()] == [
        "variant",
        "a",
        "b",
        "007",
    ]


def test_the_seed_changes_every_sheet_and_fewer_variants_leave_no_old_one(notes):
    notes(DRAW, options=["--variants", 3])
    before = [results_in(f"out/{n}")["values"] for n in (1, 2)]
    assert notes(options=["--variants", 2, "--seed", 9]).err == ""
    assert not {results_in(f"out/{n}")["values"]["n"] for n in (1, 2)} & {v["n"] for v in before}
    assert sorted(path.name for path in Path("out").glob("*/")) == ["1", "2"]


def test_a_failed_claim_names_its_variants_and_nothing_is_written(notes):
    done = notes('{% claim "c" variant.id in "13" %}Odd.{% endclaim %}', options=["--variants", 4])
    assert done.status == 1
    assert done.err.split("\n")[0] == "In variants 2, 4:"
    assert done.err.count("is false") == 1
    assert not Path("out").exists()


def test_variants_that_are_all_the_same_are_warned_of(notes):
    assert (
        "every variant has the same numbers"
        in notes("{{ variant.id }} {{ 5 }}", options=["--variants", 2]).err
    )


def test_each_student_gets_a_corpus_and_a_copy_adds_its_own_parts(olcut):
    olcut("new", "ders", "--lesson")
    parts = "values={'week': 8}, tables={'own': Table(['a'], [['b']])}"
    write(
        "ders/handout.py",
        f"from olcut import *\nhandout = Lesson(notes=300, held_out=90, draws=0, {parts})",
    )
    with Path("ders/en.md").open("a") as prose:
        prose.write('\nWeek {{ week }}.\n\n{% table "own" %}Ours.{% endtable %}')
    assert (
        olcut(
            "build", "ders", "--variants", 2, "--lang", "en", "--format", "json", "--key", "key"
        ).err
        == ""
    )
    assert results_in("out/1")["data"]["fingerprint"] != results_in("out/2")["data"]["fingerprint"]
    assert results_in("out/1")["values"]["week"] == 8
    assert Path("key/answers.csv").read_text().count("\n") == 11


@pytest.mark.parametrize(
    "content",
    [
        "id\n007\nb\n",
        '\ufeffAd;ID\r\n"Kaya, A";007\r\n;\r\nEce; b \r\n',
        "sep=;\nad;İD\nx;007\n\ny;b",
        "Class list,,\n,Id,Name\n,007,x\n,b,y\n",
        "name\tid\nx\t007\ny\tb\n",
        "ad;id\nIşık;007\nÇağla;b\n".encode("cp1254"),
        "ad\tİD\r\nIşık\t007\r\nÇağla\tb\r\n".encode("utf-16"),
    ],
)
def test_a_roster_as_a_spreadsheet_saves_it(tmp_path, content):
    assert read_roster(write(tmp_path / "r.csv", content)) == ["007", "b"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("id\na\n\nA\n", "r.csv:4: the id 'A' is on line 2 too"),
        *(
            (f"id;x\n{name};1\n", "r.csv:2: .* no safe name")
            for name in ("../a", "a/b", ".a", "a.", "CON", "=1")
        ),
        ("id,name\n,Ece\n", "r.csv:2: the id is empty"),
        ("name,id\nKaya, Ada,7\n", "more cells than the header"),
        ("name\n1\n", "no row has a cell `id`"),
        ("id\n", "1 to 2,000 ids"),
    ],
)
def test_a_bad_roster(tmp_path, content, said):
    with pytest.raises(InputError, match=said):
        read_roster(write(tmp_path / "r.csv", content))


@pytest.fixture
def course(olcut):
    olcut("new", "c", "--course")
    return lambda *options: olcut("build", "c", "--format", "html", "--quiet", *options)


def test_every_link_of_a_course_leads_somewhere_inside_it(course):
    write("c/okuma ı.qmd", "---\ntitle: Okuma\nlang: tr\n---\n[Başa](week1/) $\\mean{y}$")
    write(
        "c/course.yml",
        Path("c/course.yml")
        .read_text(encoding="utf-8")
        .replace("- week2", "- week2\n  - okuma ı.qmd"),
    )
    assert course("--key", "key") == (0, "", "")
    listed = "An introduction to statistics The mean Spread Okuma (Turkish only) Midterm exam"
    assert text_of(*page_in().select("[lang=en] > :is(h1, .course)")) == listed
    pages = page_in("out/week2").select("section[lang=tr] .pages a")
    assert list(map(text_of, pages)) == ["← Önceki Ortalama", "Sonraki → Okuma"]
    followed = 0
    for path in (*Path("out").rglob("index.html"), *Path("key").rglob("index.html")):
        for link in page_in(path.parent).select("a[href*='index.html']"):
            file, _, name = map(unquote, link["href"].partition("#"))
            assert page_in((path.parent / file).parent).find(id=name)
            followed += 1
    assert followed > 30
    assert "week2/exr-range" in Path("key/answers.csv").read_text()


def test_one_run_reports_every_error_and_loses_nothing(course):
    course()
    before = tree("out")
    write("c/week1/tr.md", "---\ntitle: T\n---\n{{ yok }}")
    write("c/week1/en.md", "---\ntitle: T\n---\n{{ yok }}")
    write("c/week2/handout.py", "1 / 0")
    done = course()
    assert [line.split(" ")[0] for line in done.err.splitlines()] == [
        "c/week1/tr.md:4:",
        "c/week2/handout.py:1:",
    ]
    assert done.status == 2
    assert tree("out") == before


@pytest.mark.parametrize(
    ("target", "said"),
    [("../week1/en.md#man", "nothing named 'man'"), ("../week9/en.md", "no such file")],
)
def test_a_broken_link_between_handouts(course, target, said):
    write("c/week2/en.md", f"---\ntitle: T\n---\n[There]({target})")
    done = course("--lang", "en")
    assert done.status == 2
    assert done.err[:16] == "c/week2/en.md:4:"
    assert said in done.err


@pytest.mark.parametrize("options", [[], ["--key", "key"]])
def test_a_students_page_may_not_link_to_a_name_that_only_the_key_has(course, options):
    solution = "::: {#exr-a}\nAsk.\n\n::: {.solution}\n$$x$$ {#eq-hidden}\n:::\n:::"
    write("c/week1/en.md", f"---\ntitle: T\n---\n{solution}\n")
    write("c/week2/en.md", "---\ntitle: T\n---\n[There](../week1/en.md#eq-hidden)")
    done = course("--lang", "en", *options)
    assert done.status == 2
    assert "c/week2/en.md:4: week1 has nothing named 'eq-hidden'" in done.err


@pytest.mark.parametrize("handout", ["c/week1", "c/week1/en.md"])
def test_a_handout_built_alone_has_what_its_course_shares(course, olcut, handout):
    assert olcut("build", handout, "--format", "json").err == ""


def test_two_builds_of_a_course_are_compared(course, olcut):
    for week in (1, 2):
        shutil.rmtree(f"c/week{week}")
        write(f"c/week{week}/en.md", "---\ntitle: T\n---\n" + cell("scores = {'f1': 0.5}"))
    course("--out", "old")
    write("c/week2/en.md", "---\ntitle: T\n---\n" + cell("scores = {'f1': 0.25}"))
    course()
    done = olcut("diff", "old", "out/results.json", "--fail-on-drop", 0.1)
    assert done.out.startswith("### week2")
    assert "| scores.f1 | 0.50 | 0.25 |" in done.out
    assert done.status == 1
    assert "scores.week2.f1: 0.5 -> 0.25" in done.err


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("handouts: [week1]", "needs a `title`"),
        ("title: T\nhandouts: week1", "course.yml:2: `handouts` lists"),
        ("title: T\nhandouts: [week3]", "there is no 'week3'"),
        ("title: T\nhandouts: [week1, week1/]", "two handouts would go into"),
    ],
)
def test_a_bad_course_file(course, content, said):
    write("c/course.yml", content)
    assert said in course().err
