"""`olcut translate` tells a lecturer what is left to do, and where."""

import pytest

from tests.prose.translation.support import append, edit, front
from tests.support import cell, files_in, write

TR = "## Sınav\n\nSınav salı günü yapılır.\n\nBu sınav için bir kalem ve {{ 2 }} silgi getirin.\n"
EN = "## Exam\n\nThe exam is on Tuesday.\n\nBring a pen and {{ 2 }} erasers.\n"


def test_a_change_in_the_front_matter_has_the_line_of_its_key(in_step, olcut):
    in_step(TR, EN, settings="# a comment\ndate: 2027-02-15")
    edit("h/tr.md", "02-15", "02-17")
    assert "h/tr.md:4: title: Birinci hafta date: [-2027-02-15-]" in olcut("translate", "h").out


def test_the_list_says_which_translations_wait_only_to_be_recorded(in_step, olcut):
    in_step(TR, EN)
    edit("h/tr.md", "salı", "cuma")
    assert "'Sınav' has changed.\n" in olcut("translate", "h").out

    edit("h/en.md", "Tuesday", "Friday")
    append("h/tr.md", "\n## Ödev\n\nİki soru.\n")
    append("h/en.md", "\n## Homework\n\nTwo questions.\n")
    listed = olcut("translate", "h").out
    assert "'Sınav' has changed. So has its translation.\n" in listed
    assert "'Ödev' is new. Its translation is not recorded yet.\n" in listed


@pytest.mark.parametrize("options", [(), ("--done",)])
def test_a_paragraph_that_is_still_the_sources_is_named_by_its_line(olcut, options):
    write("h/tr.md", front("Birinci hafta") + TR)
    olcut("translate", "h")
    edit("h/en.md", "## Sınav\n\nSınav salı günü yapılır.", "## Exam\n\nIt is on Tuesday.")
    listed = olcut("translate", "h", *options).out
    assert "      h/en.md:9: Bu sınav için bir kalem ve {{ 2 }} silgi getirin.\n" in listed
    assert "h/en.md:7" not in listed


def test_in_a_course_each_week_is_to_be_recorded_by_itself(in_step, olcut):
    write("c/course.yml", "title: C\nhandouts: [a, b, c]\n")
    for week in "abc":
        in_step(TR, EN, folder=f"c/{week}")
    for week in "ac":
        edit(f"c/{week}/tr.md", "salı", "cuma")
    lines = olcut("translate", "c").out.split("\n")
    assert [line.partition("run: ")[2] for line in lines if "--done" in line] == [
        "olcut translate c/a --done",
        "olcut translate c/c --done",
    ]


def test_done_repeats_the_changes_that_the_translation_has_not_followed(in_step, olcut):
    in_step(TR, EN)
    edit("h/tr.md", "salı", "cuma")
    assert "[-salı-] {+cuma+}" in olcut("translate", "h", "--done").out


@pytest.mark.parametrize(
    ("code", "is_named"),
    [("print('Marks', [1, 2])", True), ("print('Marks', [1, 3])", False), ("", False)],
    ids=["old data", "new data", "only the label"],
)
def test_done_names_the_cells_at_which_a_build_would_stop(in_step, olcut, code, is_named):
    source = cell("print('Notlar', [1, 2])", label="marks")
    in_step(f"{TR}\n{source}", f"{EN}\n{cell(code, label='marks')}")
    edit("h/tr.md", "[1, 2]", "[1, 3]")
    assert ("or a build will stop" in olcut("translate", "h", "--done").out) == is_named
    assert (olcut("build", "h", "--format", "html").status == 1) == is_named


def test_a_half_written_translation_is_listed_but_not_recorded(in_step, olcut):
    in_step(TR, EN)
    edit("h/tr.md", "salı", "cuma")
    append("h/en.md", "\n::: {.callout-note}\nTo be")
    listed = olcut("translate", "h")
    assert listed.status == 0
    assert "[-salı-] {+cuma+}" in listed.out
    assert "this block is never closed" in listed.err

    before = files_in("h")
    assert olcut("translate", "h", "--done").status == 2
    assert files_in("h") == before
