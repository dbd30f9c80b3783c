"""A file that is not `tr.md` has its translation beside it."""

from pathlib import Path

import pytest

from tests.handout.projects import build, is_published, names, outline, project, refusal
from tests.support import edition_text, page_in, write

TR = "# Ortalama\n\nBu hafta ortalama ve ortanca için bir örnek var. [Sonraki](hafta2.qmd)\n"
EN = "# The mean\n\nThis week has an example of the mean and the median. [Next](hafta2.qmd)\n"


@pytest.mark.parametrize(
    ("file", "settings"),
    [
        ("_quarto.yml", "lang: tr\nproject: {render: ['*.qmd']}"),
        ("_quarto.yml", "website: {sidebar: {contents: [hafta1.qmd, hafta2.qmd]}}"),
        ("course.yml", "title: Ders\nlang: tr\nhandouts: [hafta1.qmd, hafta2.qmd]"),
    ],
)
def test_a_course_of_files_gets_its_second_language(olcut, file, settings):
    write(f"p/{file}", settings)
    write("p/hafta1.qmd", TR)
    write("p/hafta2.qmd", TR.replace("Ortalama", "Ortanca"))
    started = olcut("translate", "p")
    assert "Copied p/hafta1.qmd to p/hafta1.en.qmd" in started.out
    assert "run: olcut translate p/hafta1.qmd --done" in started.out
    write("p/hafta1.en.qmd", EN)
    assert olcut("translate", "p/hafta1.qmd", "--done").status == 0
    (warning,) = build(olcut).err.splitlines()
    assert "p/hafta2.en.qmd: 1 section is not yet translated" in warning
    assert names() == ["hafta1", "hafta2"]
    assert outline("en") == ["The mean", "Ortanca (not yet translated)"]
    assert "an example" in edition_text(page_in("out/hafta1"), "en")
    assert page_in("out/hafta1").find("a", string="Next")["href"] == "../hafta2/index.html#en"

    write("p/hafta1.qmd", TR.replace("bir örnek", "iki örnek"))
    build(olcut, "--lang", "en")
    assert not is_published("an example")


def test_the_source_s_language_is_never_assumed(olcut):
    write("a.qmd", "# $x$\n")
    assert "Name it with --from tr" in olcut("translate", "a.qmd").err
    assert olcut("translate", "a.qmd", "--from", "en").status == 0
    assert Path("a.tr.qmd").read_text() == "# $x$\n"


def test_a_file_cannot_have_its_translation_s_language(olcut):
    project("", a="---\nlang: en\n---\n# A")
    write("p/a.en.qmd", "# A")
    assert "p/a.qmd:2: `lang` goes against" in refusal(olcut, source="p/a.qmd")


def test_a_draft_holds_its_translation_back(olcut):
    project(
        "website: {drafts: [b.qmd]}\nproject: {render: ['*.qmd']}", "a.qmd", "b.qmd", "b.tr.qmd"
    )
    build(olcut)
    assert names() == ["a"]
