"""In the browser: the key is marked wherever one looks, and a student finds their own sheet."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader

from tests.support import run_process, write

MARKS = {"tr": "Cevap anahtarı", "en": "Answer key"}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for language in MARKS:
        prose = "{{ variant.seed }}\n\n" * 120 + "::: {.solution}\nSo.\n:::"
        write(folder / f"h/{language}.md", f"---\ntitle: T\n---\n{prose}\n")
    write(folder / "roster.csv", "id\n007\nışık-3\n")
    options = "--roster", "roster.csv", "--key", "key", "--format", "html", "--quiet"
    assert run_process("build", "h", *options, cwd=folder) == (0, "", "")
    return folder


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("language", MARKS)
def test_a_scrolled_key_is_marked_in_the_readers_language(visit, built, language, scripts):
    page = visit(built / "key/007", 320, f"#{language}", java_script_enabled=scripts)
    page.locator(f"section[lang={language}] .solution").scroll_into_view_if_needed()
    badge = page.locator(".key-badge")
    assert badge.inner_text() == MARKS[language]
    box = badge.bounding_box()
    assert 0 <= box["y"] < 100
    assert box["x"] + box["width"] <= 320


@pytest.mark.parametrize("language", MARKS)
def test_a_key_printed_from_the_browser_is_marked_on_every_page(visit, built, language):
    pages = PdfReader(io.BytesIO(visit(built / "key/007", fragment=f"#{language}").pdf())).pages
    assert len(pages) > 2
    for text in ("".join(page.extract_text().split()) for page in pages):
        found = [code for code, mark in MARKS.items() if mark.replace(" ", "") in text]
        assert found == [language]


def test_a_student_types_an_id_and_gets_that_sheet_in_their_language(visit, built):
    page = visit(built / "out", 320, "#en")
    page.get_by_label("Your student id").fill(" ışık-3 ")
    page.get_by_role("button", name="Open").click()
    page.wait_for_url("**/*-3/index.html#en")
    assert page.locator(".variant:visible").inner_text().startswith("Variant ışık-3 · code ")


def test_a_student_who_reads_both_languages_gets_the_sheet_in_both(visit, built):
    page = visit(built / "out", fragment="#both-tr")
    page.get_by_label("Your student id").fill("007")
    page.keyboard.press("Enter")
    page.wait_for_url("**/007/*")
    assert page.locator(".variant:visible").count() == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("folder", ["out", "key"])
def test_the_front_pages_are_accessible(visit, built, folder, scheme):
    report = Axe().run(visit(built / folder, color_scheme=scheme))
    assert report.violations_count == 0, report.generate_report()
