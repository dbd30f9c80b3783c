"""What a figure or a table holds is lettered under its one number, as in Quarto."""

import pdfplumber
import pytest
from PIL import Image

from tests.support import cell, edition_text, page_in, pdf_text, text_of, write

LEFT, RIGHT = "![Left](a.png){#fig-a}", "![Right](a.png){#fig-b}"
TABLE = "| a |\n|---|\n| 1 |\n\n"


@pytest.fixture(autouse=True)
def picture(olcut):
    Image.new("RGB", (600, 200), "teal").save(write("h/a.png", b""))


def block(name, *parts):
    return f"::: {{#{name}}}\n" + "\n\n".join(parts) + "\n:::\n\n"


def captions(folder="out"):
    return [text_of(caption) for caption in page_in(folder).select(".caption")]


def test_images_in_one_figure_are_lettered_on_the_page_and_on_paper(notes):
    after = "![Next](a.png){#fig-c}\n\nSee @fig-all, @fig-b, [-@fig-a] and @fig-c."
    assert notes(block("fig-all", LEFT, RIGHT, "Both") + after, formats="html,pdf").err == ""
    shown = ["(a) Left", "(b) Right", "Figure 1. Both", "Figure 2. Next"]
    said = "See Figure 1, Figure 1 (b), 1 (a) and Figure 2."
    assert captions() == shown
    assert edition_text(page_in(), "en").endswith(said)
    assert page_in().select("#en-fig-all #en-fig-b img")
    assert " ".join([*shown, said]) in pdf_text()


@pytest.mark.parametrize(
    ("prose", "shown", "said"),
    [
        (
            block("fig-x", "![Plain](a.png)", "![](a.png){#fig-a}", RIGHT, "All"),
            ["Plain", "(a)", "(b) Right", "Figure 1. All"],
            "Figure 1 (b)",
        ),
        (
            block("fig-x", LEFT, block("fig-b", "![](a.png)", "Inner"), "All"),
            ["(a) Left", "(b) Inner", "Figure 1. All"],
            "Figure 1 (b)",
        ),
        (
            block("tbl-x", TABLE + ": One {#tbl-a}", TABLE + ": Two {#tbl-b}", "All"),
            ["Table 1. All", "(a) One", "(b) Two"],
            "Table 1 (b)",
        ),
        (
            block(
                "fig-x", LEFT, cell("import matplotlib.pyplot as p\np.plot([1]);", label="fig-b")
            ),
            ["(a) Left", "(b)", "Figure 1."],
            "Figure 1 (b)",
        ),
        (
            block("exm-x", LEFT, RIGHT),
            ["Figure 1. Left", "Figure 2. Right"],
            "Figure 2",
        ),
    ],
)
def test_each_named_part_has_a_letter(notes, prose, shown, said):
    assert notes(prose + ("@tbl-b" if "tbl-b" in prose else "@fig-b")).err == ""
    assert captions() == shown
    assert edition_text(page_in(), "en").endswith(said)


def test_a_turkish_suffix_agrees_with_the_letter(notes):
    prose = block("fig-x", LEFT, RIGHT, "İkisi") + '@fig-a’te, {{ ref("fig-b") | dative }}'
    assert notes(tr=prose).status == 0
    assert edition_text(page_in(), "tr").endswith("Şekil 1 (a)’da, Şekil 1 (b)’ye")


def test_a_solution_inside_a_figure_moves_no_letter_in_the_key(notes):
    solution = "::: {.solution}\n![Secret](a.png){#fig-s}\n:::"
    assert notes(block("fig-x", LEFT, solution, RIGHT, "All"), options=["--key=key"]).status == 0
    assert captions() == ["(a) Left", "(b) Right", "Figure 1. All"]
    assert captions("key") == ["(a) Left", "Figure S1. Secret", "(b) Right", "Figure 1. All"]


@pytest.mark.parametrize("layout", ["layout-ncol=2", "layout-nrow=2", 'layout="[[1,-1,2],[1]]"'])
def test_pictures_stand_in_the_rows_that_are_asked_for(notes, visit, tmp_path, layout):
    prose = block(f"fig-x {layout}", LEFT, RIGHT, "![](a.png)", "All")
    assert notes(prose, formats="html,pdf").err == ""
    one, two, three = (each.bounding_box() for each in visit(tmp_path / "out").locator("img").all())
    assert one["y"] == two["y"] < three["y"]
    assert one["x"] + one["width"] < two["x"]
    with pdfplumber.open("out/report.pdf") as pdf:
        one, two, three = pdf.pages[0].images
    assert one["top"] == pytest.approx(two["top"])
    assert one["x1"] < two["x0"]
    assert three["top"] > two["bottom"]
