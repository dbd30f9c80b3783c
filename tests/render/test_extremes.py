"""What is too wide, too tall or oddly shaped for the paper still reaches it whole."""

import textwrap
from itertools import pairwise

import numpy as np
import pdfplumber
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from tests.render.test_paper import SIDE, tags_in
from tests.support import cell, page_in, pdf_pages, text_of


@pytest.fixture
def paper(notes):
    """Builds the prose, and gives each page's darkness by row and column, a point a pixel."""

    def build(prose):
        assert notes(prose, formats="html,pdf") == (0, "", "")
        pages = pypdfium2.PdfDocument("out/report.pdf")
        return [255 - page.render(grayscale=True).to_numpy().squeeze() for page in pages]

    return build


def lines_on_paper():
    with pdfplumber.open("out/report.pdf") as pdf:
        return [line for page in pdf.pages for line in page.extract_text().splitlines()]


def table(*rows):
    return "".join(f"|{'|'.join(row)}|\n" for row in (rows[0], ["--"] * len(rows[0]), *rows[1:]))


def test_a_formula_taller_than_the_page_keeps_every_row(paper):
    *_, page = paper("Text.\n\n$$\\begin{matrix}" + r"\rule{9em}{1.5em}\\" * 40 + r"\end{matrix}$$")
    is_rule = page[:, page.shape[1] // 2 + 20] > 128
    assert (np.diff(is_rule.astype(int)) == 1).sum() == 40


@pytest.mark.parametrize("tex", [r"\mathclap{%s}", r"\rlap{$%s$}", r"\smash{%s}"])
def test_what_overhangs_a_formula_is_drawn(paper, tex):
    rule = r"\rule{6em}{2em}"
    plain, overhanging = (int(paper(f"$$x {t}$$")[0].sum()) for t in (rule, tex % rule))
    assert overhanging == pytest.approx(plain, rel=0.05)


def test_a_table_of_long_formulas_stays_between_the_margins(paper):
    formula = "$" + "+".join(f"P(A_{n})" for n in range(9)) + "$"
    (page,) = paper(table(["Law", "One", "Two", "Name"], ["Union", formula, formula, "Poincaré"]))
    assert page[:, -int(SIDE) + 3 :].max() == 0
    assert any(
        line.startswith("Union P") and line.endswith(" Poincaré") for line in lines_on_paper()
    )


@pytest.mark.parametrize(
    "prose",
    [
        table(["W" * 9] * 9 + ["Last"], ["M" * 8] * 10),
        table(["m" * 20] * 4 + ["Last"], ["1"] * 5),
        textwrap.indent(table(["Heading"] * 11 + ["Last"], ["1234.567"] * 12), "> " * 8),
        cell(f"import IPython\nIPython.display.HTML('<table><td colspan=2>{'x' * 200} Last')"),
    ],
)
def test_a_table_that_is_wider_than_it_was_counted_stays_between_the_margins(paper, prose):
    (page,) = paper(prose)
    assert page[:, -int(SIDE) + 3 :].max() == 0
    assert "Last" in pdf_pages()[0]


def test_a_link_in_a_table_that_is_scaled_down_moves_with_it(paper):
    paper(table(["m" * 20] * 4 + ["[Last](https://example.org)"], ["1"] * 5))
    with pdfplumber.open("out/report.pdf") as pdf:
        (link,), (word,) = pdf.hyperlinks, pdf.pages[0].search("Last")
    assert link["x0"] == pytest.approx(word["x0"], abs=1)


def test_only_the_long_word_of_a_table_breaks(paper):
    paper(table(["Week", "Marks", "Reading"], ["12", "100", "x" * 150]))
    assert "Week Marks Reading" in lines_on_paper()


@pytest.mark.parametrize("shown", ["", ".style"])
def test_a_wide_frames_headings_wrap_only_at_their_underscores(paper, shown):
    columns = "[f'median_house_value_{c}' for c in 'abcdefghijkl']"
    frame = f"pandas.DataFrame([[1] * 12], columns={columns})"
    paper(cell(f"import pandas\n{frame}{shown}", echo="false"))
    text = "\n".join(lines_on_paper())
    assert [text.count(piece) for piece in ("median_", "house_", "value_")] == [12, 12, 12]


def test_a_number_in_the_first_column_stays_whole(paper):
    frame = "pandas.DataFrame([[-245.9109] * 14], columns=[f'a_long_name_{n}' for n in range(14)])"
    paper(cell(f"import pandas\n{frame}", echo="false"))
    assert " ".join(["−245.9109"] * 14) in lines_on_paper()


@pytest.mark.parametrize("prose", [table(*[["1234.567"] * 30] * 2), "$$" + "x + " * 60 + "x$$"])
def test_what_shrinks_past_reading_is_warned_of(notes, prose):
    assert "en.md:5: on paper this" in notes(prose).err


def test_a_worded_tag_stands_clear_of_its_formula(paper):
    paper(r"$$\rule{38em}{1em} \tag{total variance}$$")
    with pdfplumber.open("out/report.pdf") as pdf:
        (rule,), (tag,) = pdf.pages[0].rects[-1:], pdf.pages[0].search("total variance")
    assert rule["width"] > 380
    assert tag["top"] > rule["bottom"]


@pytest.mark.parametrize(("size", "given"), [((100, 900), "width=50%"), ((900, 60), "height=3cm")])
def test_an_image_that_must_shrink_keeps_its_proportions(notes, size, given):
    notes("")
    Image.new("RGB", size).save("h/a.png")
    assert notes(f"![A](a.png){{{given}}}", formats="pdf").status == 0
    with pdfplumber.open("out/report.pdf") as pdf:
        (image,) = pdf.images
    assert image["width"] / image["height"] == pytest.approx(size[0] / size[1], rel=0.01)


def test_sixteen_bits_of_grey_keep_their_tones(notes):
    notes("")
    Image.fromarray(np.array([[0, 32896, 65535]], np.uint16)).save("h/a.png")
    assert notes("![A](a.png)", formats="pdf").status == 0
    (image,) = PdfReader("out/report.pdf").pages[0].images
    assert np.asarray(image.image.convert("L")).tolist() == [[0, 128, 255]]


def test_a_legend_beyond_a_figures_edge_is_kept(handout):
    code = """from matplotlib.figure import Figure
def plot(language):
    figure = Figure(figsize=(4, 2))
    figure.subplots().plot([1, 2], label="train")
    figure.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return figure"""
    handout('{% figure "f" %}A.{% endfigure %}', code=code, parts="figures={'f': plot}")
    drawing = page_in().select_one("#en-f svg")
    assert float(drawing.find("text", string="train")["x"]) + 20 < float(
        drawing["viewbox"].split()[2]
    )


@pytest.mark.parametrize(
    "items",
    [
        ["1) one", "a) x", "b) y", "2) two", "A) x", "B) y", "3) three"],
        ["(a) x", "(b) y", "1) one", "2) two"],
        ["(b) x", "(d) y"],
        ["C) x", "D) y"],
        ["xvii. x", "xviii. y"],
    ],
)
def test_each_item_keeps_its_own_letter_or_number(paper, items):
    paper("\n".join(items))
    assert [text_of(item) for item in page_in().select("main li")] == [i.split()[1] for i in items]
    assert lines_on_paper()[1:-1] == items
    assert page_in().select("ol[type] > li:not([style])") == []


def test_a_letter_on_a_wrapped_line_stays_in_its_sentence(notes):
    notes("See part\n(c) of it, by\nC. Kaya.")
    assert page_in().select("main li") == []


def test_a_heading_keeps_its_formula_in_the_running_head_and_the_outline(paper):
    paper("## The $x^2$ test\n\n" + "Text.\n\n" * 50)
    assert PdfReader("out/report.pdf").outline[1][0].title == "1 The x^2 test"
    assert "1 The x^2 test" in pdf_pages()[1]


def test_a_table_without_rows_has_no_head_without_a_body(paper, tmp_path):
    paper("| x | y |\n|---|---|")
    assert {tag["/S"] for tag in tags_in(tmp_path / "out")} & {"/THead", "/TBody"} == {"/TBody"}


@pytest.mark.parametrize(
    "block",
    [
        "$$\\sum_{i=1}^n \\frac{x_i}{n}$$\n\n" * 13,
        table(["A", "B"], *[["word " * 90] * 2] * 3),
    ],
)
def test_a_run_of_formulas_or_tall_rows_leaves_no_gap(paper, block):
    first, *_ = paper("Text.\n\n" * 16 + f"## Next\n\n{block}\n\n" + "More.\n\n" * 9)
    assert first[560:780].max() > 0


def test_a_term_stays_with_its_definition(paper):
    paper("".join(f"Term\n: {'word ' * (5 + 9 * n % 40)}\n\n" for n in range(90)))
    lines = lines_on_paper()
    assert {after.split()[0] for line, after in pairwise(lines) if line == "Term"} == {"word"}
