"""`olcut preview` shows a translation while it is being written, and outlasts its mistakes."""

import pytest
from bs4 import BeautifulSoup

from tests.cli.test_preview import fetch
from tests.prose.translation.support import append, edit, front
from tests.support import cell, eventually, run_process, text_of, write

IN_PROGRESS = "This is the translation in progress."
CELL = cell("marks = [52, 61]\ntotal = sum(marks)")
TR = f"""\
## Veri

{CELL}

Notların toplamı {{{{ total }}}} eder.

## Sınav

Sınav salı günü yapılacak.
"""
EN = f"""\
## Data

{CELL}

The marks add up to {{{{ total }}}}.

## The exam

The exam is on Tuesday.
"""


@pytest.fixture
def week(tmp_path):
    """A course's one week, whose translation is recorded."""
    write(tmp_path / "c/course.yml", "title: {tr: Ders, en: Course}\nhandouts: [week]\n")
    write(tmp_path / "c/week/tr.md", front("Birinci hafta") + TR)
    write(tmp_path / "c/week/en.md", front("Week one") + EN)
    assert run_process("translate", tmp_path / "c", "--from", "tr").status == 0
    return tmp_path / "c/week"


def english(address):
    """The words of each English section below the title."""
    page = BeautifulSoup(fetch(address), "html.parser")
    return [text_of(section) for section in page.select("section.edition[lang=en]")[1:]]


def once_shown(words, address):
    eventually(lambda: words in " ".join(english(address)))
    return english(address)


@pytest.mark.parametrize(("source", "page"), [("c", "week/"), ("c/week", "")])
def test_a_translation_is_marked_from_its_sources_edit_until_it_is_recorded(
    preview, week, source, page
):
    address = preview(source)[1] + page
    assert "Not yet" not in " ".join(once_shown("Tuesday", address))

    edit(week / "tr.md", "salı", "cuma")
    data, exam = once_shown(IN_PROGRESS, address)
    assert "Not yet translated" not in data
    assert "Not yet translated" in exam
    assert "Tuesday" in exam

    edit(week / "en.md", "Tuesday", "Friday")
    assert IN_PROGRESS in once_shown("Friday", address)[1]

    assert run_process("translate", week, "--done").status == 0
    eventually(lambda: english(address)[1:] == ["2 The exam The exam is on Friday."])


def test_an_exercise_is_shown_before_its_choices_and_its_answer_are_written(preview, week):
    solution = "::: {.solution}\nZebra {% answer total %}\n:::"
    choices = "- [x] Bu\n- [ ] Şu"
    append(
        week / "tr.md", f"\n::: {{#exr-a}}\nHangisi {{{{ 7 }}}}?\n\n{choices}\n\n{solution}\n:::\n"
    )
    append(week / "en.md", "\n::: {#exr-a}\nWhich one is\n:::\n")
    address = preview("c/week")[1]
    exam = once_shown("Not yet translated", address)[1]
    assert "Which one is" in exam
    assert "Zebra" not in fetch(address)


def test_only_what_the_page_cannot_mark_is_a_warning_over_it(preview, visit, week):
    edit(week / "tr.md", "Notların", "Bütün notların")
    edit(week / "tr.md", "## Sınav\n\nSınav salı günü yapılacak.\n", "")
    page = visit(preview("c/week")[1])
    page.wait_for_selector("text=no longer has is left out")
    assert "lists what to do" not in page.inner_text("body")


def test_a_section_that_is_not_begun_shows_the_source(preview, week):
    append(week / "tr.md", "\n## Ödev\n\nÖdevi haftaya kadar teslim edin.\n")
    homework = once_shown("Ödevi", preview("c/week")[1])[2]
    assert "Not yet translated" in homework
    assert IN_PROGRESS not in homework


@pytest.mark.parametrize(
    ("old", "new"),
    [("total", "toplam"), ("[52, 61]", "[52, 61, 78]")],
    ids=["a name is gone", "a cell has new data"],
)
def test_an_old_translation_that_cannot_be_built_gives_way_to_the_source_alone(
    preview, week, old, new
):
    edit(week / "tr.md", old, new)
    edit(week / "tr.md", "salı", "cuma")
    address = preview("c/week")[1]
    data, exam = once_shown("Notların toplamı", address)
    assert "Not yet translated" in data
    assert IN_PROGRESS in exam

    edit(week / "en.md", old, new)
    assert IN_PROGRESS in once_shown("The marks add up", address)[0]


def test_an_old_translation_may_lack_what_a_new_section_refers_to(preview, week):
    edit(week / "tr.md", "eder.\n", "eder.\n\n$$ t = a + b $$ {#eq-sum}\n")
    edit(week / "tr.md", "salı", "cuma")
    append(week / "tr.md", "\n## Ödev\n\nÖdevde @eq-sum kullanılacak.\n")
    data, exam, homework = once_shown("Ödevde", preview("c/week")[1])
    assert "Notların toplamı" in data
    assert IN_PROGRESS in exam
    assert "Denklem 1" in homework


def test_the_section_being_written_outlasts_many_old_ones_that_fail_in_turn(preview, week):
    for number in range(6):
        append(week / "tr.md", f"\n## Ek {number}\n\nİlk not {{{{ marks[0] }}}} oldu.\n")
        append(week / "en.md", f"\n## More {number}\n\nThe first is {{{{ marks[0] }}}}.\n")
    assert run_process("translate", week, "--done").status == 0
    edit(week / "tr.md", "marks", "notlar")
    edit(week / "en.md", CELL, CELL.replace("marks", "notlar"))
    data, _, *others = once_shown("İlk not 52", preview("c/week")[1])
    assert "The marks add up to 113." in data
    assert all("İlk not 52" in section for section in others)


def test_an_old_translation_may_lack_what_another_week_links_to(preview, week):
    edit(week / "tr.md", "## Sınav", "## Sınav {#sec-exam}")
    write(week.parent / "next/tr.md", "# Ek\n\n[Sınav](../week/tr.md#sec-exam) için çalışın.\n")
    write(week.parent / "next/en.md", "# More\n\nRevise for [it](../week/en.md#sec-exam).\n")
    edit(week.parent / "course.yml", "[week]", "[week, next]")
    assert "Not yet translated" in once_shown("Not yet", preview("c")[1] + "week/")[1]


@pytest.mark.parametrize(
    "slip", ["{{ total", "{{ totl }}", "::: {.callout-note}\nOn", "$\\frac{1$", "@eq-none", "<!--"]
)
def test_a_slip_in_the_translation_is_named_over_a_page_that_goes_on(preview, visit, week, slip):
    edit(week / "tr.md", "salı", "cuma")
    edit(week / "en.md", "The exam is on Tuesday.", slip)
    page = visit(preview("c/week")[1], fragment="#en")
    page.wait_for_selector("section[lang=en] >> text=Sınav cuma günü")
    page.wait_for_selector("text=/cannot be shown as it stands.*en.md:17/")


def test_a_mistake_in_the_source_is_still_an_error(preview, visit, week):
    edit(week / "tr.md", "salı", "{{ gun }}")
    page = visit(preview("c/week")[1])
    page.wait_for_selector("[role=alert]:has-text('tr.md:17')")
    assert "cannot be shown" not in page.inner_text("body")
