"""The finished handout, read back and held to the lesson's printed output."""

import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tests.snapshot import assert_snapshot, tables_text
from tests.support import (
    GOLDEN,
    METRICS,
    edition_text,
    files_in,
    page_in,
    pdf_pages,
    results_in,
    run_process,
    table_rows,
    text_of,
)

PRINTED = (GOLDEN / "printed-output.txt").read_text()
LINES = PRINTED.splitlines()
SCORES = {line[0]: line.split()[-4:] for line in LINES[5:9]}
RANKINGS = [line.partition(": ")[2] for line in LINES[9:13]]
BASELINES = [line.split()[-3:] for line in LINES[14:18]]
SCORE = re.compile(r"\+?\d[.,]\d{4}")

both_languages = pytest.mark.parametrize("language", ["tr", "en"])


def spelt(numbers, language):
    return [number.replace(".", ",") if language == "tr" else number for number in numbers]


@pytest.fixture(scope="module")
def page(lesson):
    return page_in(lesson)


@pytest.fixture(scope="module")
def paper(lesson):
    """The PDF's lines of text, by language."""
    pages = pdf_pages(lesson)
    english = next(n for n, text in enumerate(pages) if "Türkçesi: sayfa" in text)
    halves = {"tr": pages[:english], "en": pages[english:]}
    return {
        language: [" ".join(line.split()) for text in texts for line in text.split("\n")]
        for language, texts in halves.items()
    }


def test_print_gives_the_printed_output_byte_for_byte():
    assert run_process("print") == (0, PRINTED, "")


def test_the_script_beside_the_handout_gives_it_too(lesson):
    output = subprocess.check_output([sys.executable, "-I", "-S", lesson / "lesson.py"])
    assert output.decode() == PRINTED


@both_languages
def test_the_pages_tables_hold_the_printed_numbers(page, language):
    scores = table_rows(page, f"{language}-scores")[1:5]
    assert {row[0][0]: row[1:] for row in scores} == {
        name: spelt(numbers, language) for name, numbers in SCORES.items()
    }
    baselines = table_rows(page, f"{language}-baselines")[1:]
    assert [SCORE.findall(" ".join(row)) for row in baselines] == [
        spelt(row, language) for row in BASELINES
    ]
    best = [text_of(cell) for cell in page.select(f"#{language}-scores .best")]
    assert sorted(best) == sorted(spelt([row[1] for row in BASELINES], language))


@both_languages
def test_the_pages_output_listings_are_the_printed_output(page, language):
    blocks = page.select(f"section[lang={language}] pre.output")
    assert "".join(block.get_text() + "\n" for block in blocks) == PRINTED


@both_languages
def test_the_pages_figure_names_the_printed_rankings(page, language):
    alt = page.select_one(f"#{language}-crossings svg")["aria-label"].replace("\xa0", " ")
    assert re.findall(r"\w(?: > \w){3}", alt) == RANKINGS


@both_languages
def test_the_pdfs_tables_hold_the_printed_numbers(paper, language):
    tables = [line for line in paper[language] if line not in map(squeezed, LINES)]
    rows = [SCORE.findall(line) for line in tables]
    for numbers in (*SCORES.values(), *BASELINES):
        assert spelt(numbers, language) in rows


def squeezed(line):
    return " ".join(line.split())


@both_languages
def test_no_line_of_code_or_output_wraps_in_the_pdf(page, paper, language):
    listed = "\n".join(pre.get_text() for pre in page.select(f"section[lang={language}] pre"))
    lines = [squeezed(line) for line in (*listed.split("\n"), *LINES) if line.strip()]
    assert len(lines) > 100
    assert [line for line in lines if line not in paper[language]] == []


def test_every_listing_is_code_that_the_script_runs(page, lesson):
    script = (lesson / "lesson.py").read_text(encoding="utf-8")
    listings = page.select("section[lang=en] pre:not(.output)")
    functions = [part for pre in listings for part in re.split(r"\n\n(?=\S)", pre.get_text())[1:]]
    assert len(functions) > len(listings) > 5
    assert [function for function in functions if function not in script] == []
    assert all(pre.select(".k") for pre in listings)


def test_each_listing_runs_beside_the_script_and_has_every_name_that_it_uses(
    page, lesson, tmp_path
):
    (tmp_path / "lesson.py").write_bytes((lesson / "lesson.py").read_bytes())
    # The listing's functions stand in for the script's, so that their bodies run too.
    experiment = (
        "\nimport lesson\nvars(lesson).update(vars())\n"
        "run = run_experiment(Settings(20260218, 1600, 500, 0.75, 0.4))\n"
        "print(*printed_blocks(run), sep='', end='')\n"
    )
    for pre in page.select("section[lang=en] pre:not(.output)"):
        (tmp_path / "copied.py").write_text(pre.get_text() + experiment, encoding="utf-8")
        output = subprocess.check_output([sys.executable, "-S", "copied.py"], cwd=tmp_path)
        assert output.decode() == PRINTED


@both_languages
def test_van_rijsbergens_book_has_its_edition(page, language):
    edition = {"tr": "2. bs.", "en": "2nd ed."}[language]
    assert f"(1979). Information Retrieval. {edition} Butterworths." in edition_text(page, language)


def test_numbers_follow_the_language_in_prose_tables_and_axes(lesson):
    page = page_in(lesson)
    for verbatim in page.select("pre, span.number, a"):
        verbatim.decompose()
    for label in page.select("svg text, td, th"):
        label.append(" ")
    turkish, english = edition_text(page, "tr"), edition_text(page, "en")
    assert "3.305" in turkish
    assert "3,305" in english
    assert re.findall(r"\b0\.\d+|\d%", turkish) == re.findall(r"\b0,\d+|%\d", english) == []
    assert "0,5" in text_of(*page.select("#tr-distances svg text"))


def test_the_results_hold_the_reference_values(lesson):
    results = results_in(lesson)
    assert {
        name: [f"{system[metric]['score']:.4f}" for metric in METRICS]
        for name, system in results["systems"].items()
    } == SCORES
    assert results["draws"]["count"] == 50
    assert results["draws"]["four_winners"] == 19
    assert results["claims"]["four-winners"] is True
    # Exact, wrong label, split, wrong boundary, missed, spurious.
    assert {n: list(s["entity"]["errors"].values()) for n, s in results["systems"].items()} == {
        "A": [323, 24, 3, 89, 61, 11],
        "B": [322, 34, 20, 124, 0, 44],
        "C": [200, 0, 0, 300, 0, 0],
        "D": [46, 279, 0, 175, 0, 0],
    }


def test_the_summary_is_a_screenful_in_the_first_language(lesson):
    summary = (lesson / "summary.md").read_text(encoding="utf-8")
    assert "| A | 0,8136 | **0,6779** | 0,8320 | 0,8423 |" in summary
    assert summary.count("\n") < 40


def test_the_page_is_one_small_file_whose_links_all_lead_somewhere(lesson, page):
    assert len(files_in(lesson)["index.html"]) < 1_000_000
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))
    targets = {element["href"] for element in page.select("a")}
    files = {"report.pdf", "report.pdf#nameddest=en", "lesson.py"}
    assert targets - {f"#{name}" for name in ids} == files
    assert all(len(svg["aria-label"]) > 40 for svg in page.select(".figure svg"))


def test_the_pdf_is_a4_tagged_and_carries_its_results_and_script(lesson):
    reader = PdfReader(lesson / "report.pdf")
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in reader.pages} == {
        (595, 842)
    }
    assert reader.root_object["/MarkInfo"]["/Marked"]
    assert b'pdfuaid:part="1"' in reader.root_object["/Metadata"].get_data()
    assert dict(reader.attachments) == {
        name: [(lesson / name).read_bytes()] for name in ("lesson.py", "results.json")
    }


def test_the_pdf_uses_only_the_bundled_fonts_and_its_turkish_can_be_selected(lesson, paper):
    fonts = PdfReader(lesson / "report.pdf").pages[0]["/Resources"]["/Font"].values()
    families = {font.get_object()["/BaseFont"].partition("+")[2][:8] for font in fonts}
    assert families == {"Spectral", "Fira-San", "Fira-Mon", "Formulas"}
    assert "Doğal Dil İşleme" in " ".join(paper["tr"])
    assert set("ıİğşçöü") <= set("".join(paper["tr"]))


def test_contents_bookmarks_and_running_heads_agree_on_where_sections_are(lesson, page):
    reader, pages = PdfReader(lesson / "report.pdf"), pdf_pages(lesson)
    for language, title, marks in zip(
        ("tr", "en"), reader.outline[::2], reader.outline[1::2], strict=True
    ):
        sections = [mark for mark in marks if not isinstance(mark, list)]
        headings = page.select(f"section[lang={language}] h2")
        assert [squeezed(mark.title) for mark in sections] == list(map(text_of, headings))
        first = reader.get_destination_page_number(title)
        contents = re.sub(r"[ .]", "", "\n".join(pages[first : first + 2]))
        for mark in sections:
            number = reader.get_destination_page_number(mark)
            assert f"{mark.title.replace(' ', '')}{number - first + 1}\n" in contents + "\n"
            assert number == first or title.title in pages[number]


@both_languages
def test_one_language_alone(olcut, language):
    options = "--lang", language, "--format", "html", "--draws", 0, "--notes", 300, "--held-out", 90
    assert olcut(*options).status == 0
    page = page_in()
    assert {element["lang"] for element in page.select("[lang]")} == {language}
    assert page.select("input, a[href$=pdf]") == []
    assert sorted(files_in("out")) == ["index.html", "lesson.py", "results.json", "summary.md"]


def test_the_summarys_text(lesson):
    summary = (lesson / "summary.md").read_text(encoding="utf-8")
    assert_snapshot("lesson-summary.md", summary)


@both_languages
def test_the_tables_text(page, language):
    assert_snapshot(f"lesson-tables-{language}.txt", tables_text(page, language))
