"""The mark of a section that is not yet translated, in real Chromium and on paper."""

import re

import pytest

from tests.prose.translation.support import edit, front
from tests.support import pdf_pages, run_process, write

MARK = "Not yet translated"
SENTENCE = "Bu bölümde bir örneklemin bize neler söyleyebileceğini inceliyoruz. "
BLOCKS = (
    SENTENCE * 6,
    "| A | B |\n|--|--|\n" + "| bir | iki |\n" * 8,
    "::: {.callout-note}\nBir.\n\nİki.\n\nÜç.\n:::",
    "```python\n" + "x = 1\n" * 12 + "```",
    "### Alt bölüm\n\nBir cümle.",
)


def succeed(*arguments):
    done = run_process(*arguments)
    assert done.status == 0, done.err


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """A page whose title and first section are behind, and whose second section is not."""
    folder = tmp_path_factory.mktemp("behind")
    # Code has one height at any width, so the marked paragraph lies at no fixed share of the whole.
    long = f"{SENTENCE * 12}\n\n" * 6 + "Aranan paragraf.\n\n```\n" + "x\n" * 60 + "```\n"
    write(folder / "tr.md", front("Hafta") + f"Giriş.\n\n## Sınav\n\n{long}\n## Son\n\nBitti.\n")
    write(folder / "en.md", front("Week") + "Start.\n\n## Exam\n\nOld.\n\n## End\n\nDone.\n")
    succeed("translate", folder, "--from", "tr")
    edit(folder / "tr.md", "Hafta", "İlk hafta")
    edit(folder / "tr.md", "Aranan", "İşte aranan")
    succeed("build", folder, "--out", folder / "out", "--format", "html")
    return folder / "out"


@pytest.mark.parametrize("has_scripts", [True, False])
def test_side_by_side_the_mark_stands_under_its_heading_in_the_translations_column(
    visit, out, has_scripts
):
    page = visit(out, fragment="#both-tr-section-1", java_script_enabled=has_scripts)
    turkish, english = page.locator("#only-tr-section-1"), page.locator("#only-en-section-1")
    mark = english.get_by_text(MARK).bounding_box()
    heading, text = english.locator("h2").bounding_box(), english.locator(".in-source")
    assert turkish.bounding_box()["y"] == english.bounding_box()["y"]
    assert mark["x"] >= turkish.bounding_box()["x"] + turkish.bounding_box()["width"]
    assert heading["y"] + heading["height"] <= mark["y"] < text.bounding_box()["y"]
    assert text.is_visible()
    assert turkish.locator(".behind").count() == 0
    assert page.locator("#only-en-section-2 .behind").count() == 0


def test_the_turkish_view_has_no_mark_and_the_english_one_has_marks_of_one_size(visit, out):
    page = visit(out, fragment="#tr")
    marks = page.get_by_text(MARK).all()
    assert [mark.is_visible() for mark in marks] == [False, False]
    page.check("#show-en")
    under_title, under_heading = (mark.bounding_box() for mark in marks)
    assert under_title["width"] == under_heading["width"]


def test_a_change_of_view_keeps_the_paragraph_of_a_section_that_is_behind(visit, out):
    page = visit(out, fragment="#en")
    english, turkish = (
        page.locator(f"section[lang={code}] >> text=İşte aranan") for code in ("en", "tr")
    )
    english.evaluate("p => scrollBy(0, p.getBoundingClientRect().top - 60)")
    page.check("#show-tr")
    assert turkish.bounding_box()["y"] == pytest.approx(60, abs=3)


def test_on_paper_a_mark_is_never_parted_from_its_heading_or_its_text(tmp_path):
    trials = [(block, room) for block in BLOCKS for room in range(182, 222, 6)]
    prose = "".join(
        f"## Dolgu\n\nDolgu.\n\n\\vspace{{{room}mm}}\n\n## Hedef\n\n{block}\n\n\\newpage\n\n"
        for block, room in trials
    )
    write(tmp_path / "h/tr.md", front("Hafta") + prose + "Son.\n")
    succeed("translate", tmp_path / "h")
    succeed("build", tmp_path / "h", "--out", tmp_path / "out", "--lang", "en", "--format", "pdf")
    foot_and_head = re.compile(r"(?m)^(?:Hafta\b.*|(?:EN-)?\d+)$")
    pages = [" ".join(foot_and_head.sub("", text).split()) for text in pdf_pages(tmp_path / "out")]
    found = [page for page in pages if re.search(f"Hedef {MARK} .", page)]
    assert len(found) == len(trials)
    assert not any(page.endswith((MARK, "Alt bölüm")) for page in pages)
    # Some have moved on and some have not, so the heights lie on both sides of the break.
    assert {f"Dolgu {MARK}" in page for page in found} == {True, False}
