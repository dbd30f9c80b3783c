"""The students' results, summary and attachments hold only what their page prints."""

import json
import re
from pathlib import Path

import pytest

from tests.support import ROOT, cell, edition_text, page_in, results_in, unpacked, write

SOLVED = "::: {#exr-a}\nAsk.\n\n::: {.solution}\n{% answer m | number(2) %}\n:::\n:::\n"
CODE = "import olcut\nhandout = olcut.Handout(values={'m': 64.918273, 'given': 5})"
ANSWER = re.compile(rb"64[.,]9")


def has_answer(folder="out"):
    return any(ANSWER.search(data) for data in unpacked(folder))


def page(body, front=""):
    return f"---\ntitle: T\n{front}\n---\n{body}\n"


def test_a_rounded_value_is_public_only_as_it_is_printed(notes):
    write("h/handout.py", CODE)
    prose = "The mean is about {{ m | number(0) }}.\n\n" + SOLVED
    assert notes(prose, formats="html,pdf", options=["--key", "key"]).status == 0
    assert results_in()["values"] == {"m": 65}
    assert "| m | 65 |" in Path("out/summary.md").read_text()
    assert not has_answer()
    assert results_in("key")["values"]["m"] == 64.918273


@pytest.mark.parametrize(
    ("shown", "value"),
    [
        ("{{ x }}", 0.1235),
        ("{{ x | percent }}", 0.123),
        ("{{ x | score(2) }}", 0.12),
        ("{{ x | signed(1) }}", 0.1),
        ("{{ x | scientific(1) }}", 0.12),
        ("{{ x | number(1) | locative }}", 0.1),
        (r"$\val{x | number(2)}$", 0.12),
        ("`{python} x | number(2)`", 0.12),
        ("{{ x | number(1) }} or {{ x | number(3) }} or {{ x | number(2) }}", 0.123),
    ],
)
def test_each_format_gives_away_only_its_own_digits(notes, shown, value):
    done = notes(tr=cell("x = m = 0.123456789", include="false") + f"{shown}\n\n{SOLVED}")
    assert done.status == 0, done.err
    assert results_in()["values"] == {"x": value}


def test_a_p_value_below_the_smallest_shown_is_public_as_that_text(notes):
    notes(cell("m = 0.000123", include="false") + "{{ m | pvalue }}\n\n" + SOLVED)
    assert results_in()["values"] == {"m": "< 0.001"}


@pytest.mark.parametrize(
    "secret",
    [
        "{% if false %}\n" + SOLVED + "{% endif %}",
        "{% for _ in [] %}\n::: {.solution}\nSo.\n:::\n{% endfor %}",
        "::: {.content-hidden}\n{{ m }}\n:::",
        "::: {.content-hidden}\n{{ m }}\n:::\n\n" + SOLVED,
        "<!-- The answer is {{ m }}. -->",
        "{# The answer is {{ m }}. #}",
        "::: {#exr-a}\nFind the mean, whose solution is kept elsewhere.\n:::",
        r"$x = \phantom{\val{m}}$" + "\n\n" + SOLVED,
    ],
)
def test_any_secret_in_the_source_leaves_only_the_printed_values(notes, secret):
    write("h/handout.py", CODE)
    assert notes("Given {{ given }}.\n\n" + secret, formats="json").status == 0
    assert results_in()["values"] == {"given": 5}


@pytest.mark.parametrize(
    ("front", "prose"),
    [("", "<!-- A note. -->"), ("", "::: {.hidden}\nA draft.\n:::"), ("solutions: shown", SOLVED)],
)
def test_a_page_with_no_secret_publishes_all_its_values_unrounded(notes, front, prose):
    write("h/handout.py", CODE)
    assert notes(prose, front=front, formats="json").status == 0
    assert results_in()["values"] == {"m": 64.918273, "given": 5}


def test_a_secret_counts_in_a_language_that_is_not_built(notes):
    write("h/handout.py", CODE)
    assert notes("Text.", SOLVED, formats="json", options=["--lang", "en"]).status == 0
    assert results_in()["values"] == {}


READING = page("About {{ m | number(0) }}.")
IMPORTING = cell("from data import m", include="false")
SHARING = {
    "one handout.py": {
        "c/handout.py": CODE,
        "c/reading.qmd": READING,
        "c/quiz.qmd": page(SOLVED),
    },
    "a module of the course": {
        "c/data.py": "m = 64.918273",
        "c/reading.qmd": page(IMPORTING + "About {{ m | number(0) }}."),
        "c/quiz.qmd": page(IMPORTING + SOLVED),
    },
    "a module behind another": {
        "c/data.py": "m = 64.918273",
        "c/quizzes.py": "from data import *",
        "c/reading.qmd": page(IMPORTING + "About {{ m | number(0) }}."),
        "c/quiz.qmd": page(cell("from quizzes import m", include="false") + SOLVED),
    },
    "a draft": {
        "c/handout.py": CODE,
        "c/reading.qmd": READING,
        "c/quiz.qmd": page("{{ m }}", "draft: true"),
    },
}


@pytest.mark.parametrize("source", ["c", "c/reading.qmd"])
@pytest.mark.parametrize("files", SHARING.values(), ids=SHARING)
def test_pages_that_share_code_withhold_together(olcut, files, source):
    write("c/course.yml", "title: C\nhandouts: [reading.qmd, quiz.qmd]")
    for name, content in files.items():
        write(name, content)
    done = olcut("build", source, "--format", "html")
    assert done.status == 0, done.err
    assert not has_answer()


def test_weeks_that_share_a_module_from_above_withhold_together_without_a_course(olcut):
    importing = cell("import sys\nsys.path.append('..')\nfrom data import m", include="false")
    write("c/data.py", "m = 64.918273")
    write("c/week/en.md", page(importing + "About {{ m | number(0) }}."))
    write("c/quiz/en.md", page(importing + SOLVED))
    assert olcut("build", "c/week", "--format", "json").status == 0
    assert results_in()["values"] == {"m": 65}


def test_a_page_with_code_of_its_own_is_not_held_back_by_a_quiz_beside_it(olcut):
    write("c/course.yml", "title: C\nhandouts: [week, quiz]")
    for name, prose in (("week", READING), ("quiz", page(SOLVED))):
        write(f"c/{name}/handout.py", CODE)
        write(f"c/{name}/en.md", prose)
    assert olcut("build", "c", "--format", "json").status == 0
    assert results_in("out/week")["values"] == {"m": 64.918273, "given": 5}
    assert results_in("out/quiz")["values"] == {}


@pytest.mark.parametrize("old", ["key/results.json", "copy.json"])
def test_a_page_that_withholds_nothing_is_not_compared_with_a_key(notes, old):
    write("h/handout.py", CODE)
    notes(SOLVED, formats="json", options=["--key", "key"])
    write("copy.json", Path("key/results.json").read_bytes())
    write("h/handout.py", "import olcut\nhandout = olcut.Handout()")
    done = notes("Text.", options=["--against", old])
    assert done.status == 2
    assert "--against names a key's results" in done.err


def test_a_stored_key_is_known_by_its_folder(notes):
    built = ROOT / "tests/stored/course/built"
    assert notes("Text.", options=["--against", built / "key/007/week1/results.json"]).status == 2
    assert notes("Text.", options=["--against", built / "out/007/week1/results.json"]).status == 0


@pytest.mark.parametrize(("old", "said"), [(64.918273, "No change"), (58.918273, "59 65")])
def test_an_old_value_is_compared_as_it_would_be_printed(notes, old, said):
    write("h/handout.py", CODE)
    write("old.json", json.dumps({"format": 1, "values": {"m": old}}))
    prose = "About {{ m | number(0) }}.\n\n" + SOLVED
    assert notes(prose, options=["--against", "old.json"]).status == 0
    assert said in " ".join(page_in().select("section")[-1].get_text(" ").split())
    assert ".918" not in edition_text(page_in(), "en") + Path("out/summary.md").read_text()


@pytest.fixture
def course_with_draft(olcut):
    write("c/course.yml", "title: C\nhandouts: [a.md, zebra.md, b.md]")
    write("c/a.md", page("First."))
    write("c/zebra.md", "---\ntitle: Zebra\ndraft: true\n---\nZebra.\n")
    write("c/b.md", page("Last."))
    return lambda *options: olcut("build", "c", "--format", "html", *options)


@pytest.mark.parametrize("options", [[], ["--key", "key"], ["--key", "key", "--variants", 2]])
def test_students_learn_nothing_of_a_draft(course_with_draft, options):
    done = course_with_draft(*options)
    assert done.status == 0
    assert "Held back as drafts: zebra." in done.out
    assert not any(b"zebra" in data.lower() for data in unpacked("out"))
    assert not list(Path("out").rglob("zebra"))


def test_the_key_has_a_draft_in_its_place(course_with_draft):
    course_with_draft("--key", "key")
    assert "Zebra (draft: not published)" in edition_text(page_in("key"), "en")
    assert "zebra" in page_in("key/a").select_one("[rel=next]")["href"]
    assert "../b/" in page_in("out/a").select_one("[rel=next]")["href"]


def test_a_week_that_becomes_a_draft_is_taken_down(course_with_draft):
    course_with_draft()
    write("c/b.md", page("{{ unfinished }}", "draft: true"))
    assert course_with_draft().status == 0
    assert not Path("out/b").exists()


@pytest.mark.parametrize("options", [[], ["--key", "key"]])
def test_a_published_page_may_not_link_to_a_draft(course_with_draft, options):
    write("c/a.md", page("[Next](zebra.md)"))
    assert "c/a.md:5: zebra is a draft" in course_with_draft(*options).err


def test_a_draft_built_alone_stops(course_with_draft, olcut):
    done = olcut("build", "c/zebra.md")
    assert done.status == 2
    assert "this is a draft" in done.err
    assert not Path("out").exists()


def test_a_draft_in_one_language_stops(olcut):
    write("h/tr.md", page("Metin."))
    write("h/en.md", page("Text.", "draft: true"))
    assert "the other language is not" in olcut("build", "h").err
    assert olcut("build", "h", "--lang", "tr", "--format", "json").status == 0


@pytest.mark.parametrize("formats", ["html", "pdf", "json"])
def test_no_public_file_lists_the_ids(notes, formats):
    write("roster.csv", "id\n2021001\n2021002\n")
    options = ["--roster", "roster.csv", "--key", "key"]
    assert notes("{{ variant.seed }}", formats=formats, options=options).status == 0
    for path in Path("out").glob("*"):
        assert path.is_dir() or b"202100" not in path.read_bytes()
    assert not any(b"2021002" in data for data in unpacked("out/2021001"))
    if formats != "json":
        assert page_in().select("form input")
        links = page_in("key").select(".class a")
        assert [link.get_text() for link in links] == ["2021001", "2021002"]
        assert all(Path("key", link["href"].partition("#")[0]).is_file() for link in links)


@pytest.mark.parametrize(
    "hiding",
    [
        "::: {.later}\n{{ m }}\n:::",
        "It is [{{ m }}]{.content-hidden}.",
        'It is [{{ m }}]{.content-visible when-profile="teacher"}.',
        'It is [{{ m }}]{.content-hidden when-profile="student"}.',
        'It is [{{ m }}]{.content-hidden unless-profile="teacher"}.',
    ],
)
def test_a_hidden_class_or_span_withholds_for_pages_that_share_its_code(olcut, hiding):
    write("c/_quarto.yml", "css: own.css\nproject: {render: [reading.qmd, quiz.qmd]}")
    write("c/own.css", ".later { display: none }")
    write("c/handout.py", CODE)
    write("c/reading.qmd", READING)
    write("c/quiz.qmd", page(hiding))
    write("c/_quarto-student.yml", "")
    done = olcut("build", "c", "--format", "html", "--profile", "student")
    assert done.status == 0, done.err
    assert not has_answer()
