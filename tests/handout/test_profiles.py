"""`--profile`, and what must not reach another profile's readers."""

import pytest

from tests.handout.projects import build, is_published, names, project, refusal
from tests.support import page_in, results_in, text_of, write

SITE = "project: {render: [a.qmd]}\n"


def block(attributes, text="zebra"):
    return f"# A\n\n::: {{{attributes}}}\n{text}\n:::\n"


def test_with_no_profile_a_hidden_block_stays_hidden(olcut):
    project(SITE, a=block('.content-hidden when-profile="student"'))
    build(olcut)
    assert not is_published("zebra")


@pytest.mark.parametrize("key", ["when", "unless"])
def test_with_no_profile_a_visible_block_stops_the_build(olcut, key):
    project(SITE, a=block(f'.content-visible {key}-profile="teacher"'))
    said = refusal(olcut)
    assert said.startswith("p/a.qmd:3: ")
    assert "--profile" in said


def test_a_file_with_no_project_takes_a_profile(olcut):
    write("a.qmd", block('.content-visible when-profile="web"', "## Part\n\nzebra"))
    assert build(olcut, "--profile", "web", source="a.qmd").err == ""
    assert text_of(page_in().select("section.edition")[1]).endswith("zebra")


def test_the_students_build_removes_all_of_the_teacher_s(olcut):
    prose = block('.content-visible when-profile="teacher"', "zebra {{ answer }}")
    project(SITE + "profile: {default: student}", a=prose, key="# Zebra key")
    write("p/_quarto-teacher.yml", "project: {render: [key.qmd]}")
    write("p/handout.py", "import olcut\nhandout = olcut.Handout(values={'answer': 987})")
    assert "profile student." in build(olcut).out
    done = build(olcut, "--profile", "teacher")
    assert "out was built with the profile student" in done.err
    assert names() == ["a", "key"]
    assert is_published("zebra 987")
    assert build(olcut).err == ""
    assert names() == ["a"]
    assert not is_published("ebra")
    assert results_in()["handouts"]["a"]["values"] == {}


def test_a_value_that_only_the_teacher_s_chapter_prints_is_not_public(olcut):
    project(SITE, a="# A", key="# Key\n\n{{ answer }}")
    write("p/_quarto-teacher.yml", "project: {render: [key.qmd]}")
    write("p/handout.py", "import olcut\nhandout = olcut.Handout(values={'answer': 987})")
    build(olcut)
    assert results_in()["handouts"]["a"]["values"] == {}


@pytest.mark.parametrize(
    ("settings", "condition", "chosen", "said"),
    [
        ("", "student", "studnet", "Did you mean 'student'?"),
        ("", "öğrenci", "ogrenci", "Did you mean 'öğrenci'?"),
        ("profile: {group: [student, teacher]}", "student", "pupil", "are: student, teacher."),
        ("profile: {default: student}", "Student", "student", "p/a.qmd:3: is 'Student' a slip"),
        ("", "student, guest", "student", "p/a.qmd:3: 'student, guest' is no profile."),
    ],
)
def test_a_slip_in_a_profile_s_name_publishes_nothing(olcut, settings, condition, chosen, said):
    project(SITE + settings, a=block(f'.content-hidden when-profile="{condition}"'))
    assert said in refusal(olcut, "--profile", chosen)


def test_any_other_name_gives_the_students_edition_with_a_warning(olcut):
    project(SITE, a=block('.content-visible when-profile="teacher"'))
    assert "The profiles are: teacher." in build(olcut, "--profile", "student").err
    assert not is_published("zebra")


def test_the_shell_s_profile_must_be_confirmed(olcut, monkeypatch):
    monkeypatch.setenv("QUARTO_PROFILE", "student")
    project(SITE + "profile: {default: teacher}", a=block('.content-hidden when-profile="student"'))
    assert "Say which with --profile." in refusal(olcut)


def test_a_change_that_a_profile_shows_puts_its_translation_behind(olcut):
    given = '.content-hidden when-profile="slides"'
    project(SITE + "profile: {default: web}\nlang: tr", a=block(given, "Sınav pazartesi günü."))
    write("p/a.en.qmd", block(given, "The exam is on Monday."))
    assert olcut("translate", "p", "--from", "tr").status == 0
    write("p/a.qmd", block(given, "Sınav salı günü."))
    build(olcut)
    assert not is_published("Monday")
