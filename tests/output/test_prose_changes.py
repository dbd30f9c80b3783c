"""`olcut diff` and `--against` name the sections whose prose changed, and give nothing away."""

import json
import shutil
from pathlib import Path

import pytest

from tests.prose.withholding import exercise, has_zebra, solution
from tests.support import ROOT, cell, conll, page_in, results_in, write

NO_CHANGE = "No change in prose, scores, rankings, claims, values or settings.\n"
BIBLIOGRAPHY = "@book{a, author={Kaya, Ali}, title={Counts}, year={2020}}\n"
SETUP = cell("n = 1\nm = 2", include="false")
PAPER = '.content-visible when-format="pdf"'


def sections(**bodies):
    return "".join(f"## {title}\n\n{body}\n\n" for title, body in bodies.items())


def rows_of(markdown):
    rows = [line.strip("| ").split(" | ") for line in markdown.splitlines() if line[:2] == "| "]
    return [tuple(row[1:]) for row in rows if row[0] in ("English", "Turkish")]


@pytest.fixture
def build(olcut):
    def run(prose, *options, front="title: T", formats="json"):
        write("h/a.bib", BIBLIOGRAPHY)
        settings = "bibliography: a.bib\nnumber-sections: false"
        write("h/en.md", f"---\n{front}\n{settings}\n---\n{prose}\n")
        done = olcut("build", "h", "--format", formats, *options)
        assert done.status == 0, done.err

    return run


@pytest.fixture
def diff(build, olcut):
    def run(before, after, front="title: T"):
        build(before, "--out", "old")
        build(after, front=front)
        return olcut("diff", "old", "out").out

    return run


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("The exam is today.", "The exam is postponed."),
        ("One. Two.", "One.\n\nTwo."),
        ("A word.", "A *word*."),
        ("It is $x + 1$.", "It is $x + 2$."),
        ("It is {{ n }}, not {{ m }}.", "It is {{ m }}, not {{ n }}."),
        ("See [@a, p. 12].", "See [@a, p. 13]."),
        ("[Here](https://a.example)", "[Here](https://b.example)"),
        ("Note.^[One]", "Note.^[Two]"),
        ("```\nif a:\n    b\nc\n```", "```\nif a:\n    b\n    c\n```"),
        (cell("k = 1"), cell("k = 2")),
        ("| a |\n|---|\n| 1 |\n\n: One {#tbl-a}", "| a |\n|---|\n| 1 |\n\n: Two {#tbl-a}"),
        ("- a\n- b", "- a\n  - b"),
        ("::: {.callout-note}\nA b\n:::", "::: {.callout-warning}\nA b\n:::"),
        (solution("One", PAPER), solution("Two", PAPER)),
    ],
)
def test_an_edit_names_its_section_alone(diff, before, after):
    old, new = (SETUP + sections(A="First.", B=body, C="Last.") for body in (before, after))
    assert rows_of(diff(old, new)) == [("B", "changed")]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("One two $a + b$ `c d` [@a, p. 2].", "One\ntwo  $a +\nb$ `c\nd` [@a,\np. 2]."),
        ("One two.", "\n\n<!-- Why? -->\nOne {# so #}two. <!-- x -->"),
        ("- a\n- b", "* a\n\n" + solution("Draft.", ".hidden") + "* b"),
        ("A[^x]\n\n[^x]: Note.", "A^[Note.]"),
        ("[A](https://a.example)", "[A][x]\n\n[x]: https://a.example"),
        (exercise("Ask.\n\n" + solution("One.")), exercise("Ask.\n\n" + solution("Two.\n\n- a"))),
    ],
)
def test_what_no_reader_sees_is_no_change(diff, before, after):
    assert diff(sections(A=before), sections(A=after)) == NO_CHANGE


def test_a_changed_value_is_reported_only_as_a_value(diff):
    prose = "## Part {{ n }}\n\nIt is {{ n }}, or $\\val{n + 1}$.\n\n" + cell("print(n)")
    said = diff(*(cell(f"n = {n}", include="false") + prose for n in (1, 2)))
    assert "| n | 1 | 2 |" in said
    assert rows_of(said) == []


def test_other_output_is_not_called_no_change(diff):
    said = diff(*(cell(f"print({n})", echo="false") for n in (1, 2)))
    assert said.startswith("The prose and the recorded values are the same, but")


def test_new_numbers_of_tables_notes_and_equations_are_no_change(diff):
    def numbered(name):
        table = f"| a |\n|---|\n| 1 |\n\n: Caption {{#tbl-{name}}}\n\n"
        return f"{table}$$x$$ {{#eq-{name}}}\n\nSee @tbl-{name} and @eq-{name}.^[Note]"

    said = diff(sections(B=numbered("b")), sections(A=numbered("a"), B=numbered("b")))
    assert rows_of(said) == [("A", "added")]


def test_a_footnote_belongs_to_the_section_of_its_mark(diff):
    old, new = (sections(A="A[^x]", B=f"Last.\n\n[^x]: {note}") for note in ("One", "Two"))
    assert rows_of(diff(old, new)) == [("A", "changed")]


@pytest.mark.parametrize(
    ("front", "row"),
    [
        ("title: U", ("U", "renamed from “T”")),
        ("title: T\ndate: 2027-02-18", ("T", "changed")),
        ("title: T\nabstract: Short.", ("T", "changed")),
    ],
)
def test_the_front_matter_counts(diff, front, row):
    assert rows_of(diff(sections(A="a"), sections(A="a"), front)) == [row]


def test_sections_are_followed_through_additions_moves_and_new_names(diff):
    old = sections(A="a", B="b", C="c", D="d", E="e") + "## F {#f}\n\nf"
    new = sections(New="new", E="e", A="a", Bee="b", D="dd") + "## G {#f}\n\ng"
    assert rows_of(diff(old, new)) == [
        ("New", "added"),
        ("E", "moved"),
        ("Bee", "renamed from “B”"),
        ("D", "changed"),
        ("G", "renamed from “F”; changed"),
        ("C", "removed"),
    ]


def test_a_repeated_heading_is_paired_with_its_neighbour(diff):
    old = sections(A="a", B="b", Example="one")
    new = sections(A="a", Example="new") + sections(B="b", Example="two")
    assert rows_of(diff(old, new)) == [("Example", "added"), ("Example", "changed")]


def test_a_course_names_the_week_and_the_language(olcut):
    write("c/course.yml", "title: C\nhandouts: [one, two]")
    for name in ("one/tr", "one/en", "two/tr", "two/en"):
        write(f"c/{name}.md", "# T\n\n## Sınav\n\nText.\n")
    olcut("build", "c", "--format", "json", "--out", "old")
    write("c/two/tr.md", "# T\n\n## Sınav\n\nErtelendi.\n")
    olcut("build", "c", "--format", "json")
    said = olcut("diff", "old", "out", "--lang", "tr").out
    assert said.startswith("### two\n")
    assert said.endswith("| :-- | :-- | :-- |\n| Türkçe | 1 Sınav | değişti |\n")


@pytest.mark.parametrize(
    "secret",
    [
        lambda word: exercise("Ask.\n\n" + solution(f"{word}[^n] [@a] $$x$$\n\n[^n]: {word}")),
        lambda word: exercise("- [x] One\n- [ ] Two" if word == "a" else "- [ ] One\n- [x] Two"),
        lambda word: f"$1 + \\phantom{{{word}}} \\textcolor{{white}}{{{word}}}$",
        lambda word: f"```python\n### BEGIN SOLUTION\n{word} = 1\n### END SOLUTION\n```",
        lambda word: solution(word, PAPER),
    ],
)
def test_the_students_results_are_the_same_whatever_is_withheld(build, secret):
    build(sections(A=secret("a"), B="End."), "--out", "old", formats="html")
    build(sections(A=secret("zebra"), B="End."), formats="html")
    assert Path("old/results.json").read_bytes() == Path("out/results.json").read_bytes()


def test_two_keys_name_a_changed_solution_and_quote_none_of_it(build, olcut):
    for name, word in (("first", "horse"), ("second", "zebra")):
        build(sections(A=exercise("Ask.\n\n" + solution(word))), "--key", name)
    said = olcut("diff", "first", "second").out
    assert rows_of(said) == [("A", "changed")]
    assert "zebra" not in said
    assert "not for the same readers" in olcut("diff", "second", "out").out


@pytest.mark.parametrize(
    "now", [solution(sections(Zebra="z"), ".hidden"), "", sections(Horse="z")], ids=repr
)
def test_an_earlier_title_does_not_reach_the_students(build, now):
    build(sections(A="a", Zebra="z"), "--out", "old")
    build(sections(A="b") + now, "--against", "old/results.json", formats="html,pdf")
    assert not has_zebra("out")
    assert [cell.get_text() for cell in page_in().select("td")[:3]] == ["English", "A", "changed"]
    assert len(rows_of(Path("out/summary.md").read_text())) == 2


def test_a_title_stays_text_among_the_changes(build):
    build("", "--out", "old")
    build("## `<b>|*x* @fig-a a^b^`\n\nz", "--against", "old/results.json", formats="html")
    assert page_in().select("td")[1].get_text() == "<b>|*x* @fig-a a^b^"


def test_nothing_is_claimed_of_prose_that_an_old_file_lacks(olcut):
    shutil.copytree(ROOT / "tests/stored/0.1.0/starter", "h")
    olcut("build", "h", "--format", "json")
    said = olcut("diff", ROOT / "tests/stored/0.1.0/starter.json", "out").out
    assert said.startswith("No change in scores")
    assert "The prose was not compared" in said


def test_a_report_of_scores_records_no_prose(olcut):
    gold = write("gold.txt", conll("B-PER O | O"))
    assert olcut("score", gold, gold, "--format", "html").status == 0
    assert "prose" not in results_in()


@pytest.mark.parametrize(
    "damaged", [[], {"en": []}, {"en": {"shown": "", "sections": [{"title": 1}]}}]
)
def test_a_damaged_record_is_refused(build, olcut, damaged):
    build("Text.")
    done = olcut("diff", write("old.json", json.dumps(results_in() | {"prose": damaged})), "out")
    assert done.status == 2
    assert 'damaged at "prose"' in done.err
