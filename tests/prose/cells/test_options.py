"""A cell's options: captions, the way its code is shown, and slips."""

import pytest

from tests.prose.cells.support import PLOT, captions, outputs
from tests.support import cell, edition_text, page_in, pdf_text, table_rows, text_of

TWO_PLOTS = f"{PLOT}\nplt.show()\nprint('between')\nplt.plot([3]);"
TWO_FRAMES = "import pandas as pd\ndisplay(pd.DataFrame({'a': [1]}), pd.DataFrame({'b': [2]}))"


def alts():
    return [svg["aria-label"] for svg in page_in().select(".drawing svg")]


def test_one_figure_has_each_languages_caption_and_ticks(notes):
    turkish = cell(PLOT, label="fig-a", fig_cap="Doğru $y$", fig_alt="Çizgi") + "@fig-a’da"
    assert notes(cell("", label="fig-a", fig_cap="A line, $y$") + "@fig-a", turkish).err == ""
    page = page_in()
    assert text_of(*page.select("#tr-fig-a .drawing text")).startswith("0,5 1,5")
    assert text_of(*page.select("#en-fig-a .drawing text")).startswith("0.5 1.5")
    assert alts() == ["Çizgi", "A line, y"]
    assert "Şekil 1’de" in edition_text(page, "tr")


def test_a_list_of_captions_makes_a_figure_of_each(notes):
    options = {"label": "fig-a", "fig_cap": "[Up, 'Flat at {{ 3 }}']", "fig_alt": "[Line, Dot]"}
    assert notes(cell(TWO_PLOTS, **options) + "See @fig-a-2.").err == ""
    assert captions() == ["Figure 1. Up", "Figure 2. Flat at 3"]
    assert alts() == ["Line", "Dot"]
    assert edition_text(page_in(), "en").endswith("See Figure 2.")


def test_one_caption_holds_all_the_figures_in_their_order(notes):
    assert notes(cell(TWO_PLOTS, label="fig-a", fig_cap="Both")).err == ""
    assert captions() == ["Figure 1. Both"]
    assert len(page_in().select("#en-fig-a .drawing")) == 2
    assert outputs() == ["figure", "between", "figure"]


def test_subcaptions_letter_the_parts_of_one_figure(notes):
    options = {"label": "fig-a", "fig_cap": "Both", "fig_subcap": "[Up, '*Flat*']"}
    done = notes(cell(TWO_PLOTS, **options) + "See @fig-a and @fig-a-2.", formats="html,pdf")
    assert done.err == ""
    assert captions() == ["(a) Up", "(b) Flat", "Figure 1. Both"]
    assert alts() == ["Up", "Flat"]
    assert page_in().select("#en-fig-a #en-fig-a-2")
    assert pdf_text().count("See Figure 1 and Figure 1 (b).") == 1


def test_subcap_true_gives_letters_alone(notes):
    assert notes(cell(TWO_PLOTS, fig_cap="Both", fig_subcap="true")).err == ""
    assert captions() == ["(a)", "(b)", "Figure 1. Both"]


def test_subcaptions_of_a_single_figure_follow_its_caption(notes):
    assert notes(cell(PLOT, fig_cap="Both.", fig_subcap="[Left, Right]")).err == ""
    assert captions() == ["Figure 1. Both. (a) Left (b) Right"]


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"tbl_cap": "[A, B]"}, ["Table 1. A", "Table 2. B"]),
        ({"tbl_cap": "All", "tbl_subcap": "[A, B]"}, ["Table 1. All", "(a) A", "(b) B"]),
    ],
)
def test_tables_take_lists_of_captions_too(notes, options, shown):
    assert notes(cell(TWO_FRAMES, **options)).err == ""
    assert captions() == shown


def test_one_cell_captions_both_its_figures_and_its_tables(notes):
    code = f"{PLOT}\nplt.show()\n{TWO_FRAMES}\nplt.plot([3])\nplt.show()\n{TWO_FRAMES}"
    assert notes(cell(code, label="fig-a", fig_cap="Lines", tbl_cap="Counts")).err == ""
    assert captions() == ["Figure 1. Lines", "Table 1. Counts"]
    assert not page_in().select("#en-fig-a table")


def test_a_table_in_markdown_takes_the_cells_caption(notes):
    code = "from IPython.display import Markdown\nMarkdown('| a |\\n|---|\\n| 1 |')"
    assert notes(cell(code, label="tbl-a", tbl_cap="One") + "@tbl-a").err == ""
    assert captions() == ["Table 1. One"]
    assert table_rows(page_in(), "en-tbl-a") == [["a"], ["1"]]


def test_echo_fenced_shows_the_fence_and_the_other_options(notes):
    assert notes(cell("1 + 1", echo="fenced", output="false")).err == ""
    assert page_in().select_one("pre").text == "```{python}\n#| output: false\n1 + 1\n```"


def test_an_annotation_is_a_numbered_mark_and_a_string_is_not(notes):
    code = "x = '# <3>'  # <1>\ny = 2  # why # <2>"
    assert notes(cell(code) + "\n1. First.\n2. Second.").err == ""
    assert [mark.text for mark in page_in().select("pre .annotation")] == ["1", "2"]
    assert page_in().select_one("pre").text == "x = '# <3>'  # 1\ny = 2  # why # 2"


@pytest.mark.parametrize(
    ("prose", "said"),
    [
        (
            cell("x = 1", fig_cap="Lost"),
            "5: the cell has a figure's label or caption, but shows no",
        ),
        (cell(PLOT, label="fig-a", tbl_cap="Lost"), "5: the cell has a table's label or caption"),
        (cell(PLOT, fig_cap="[A, B]"), "5: `fig-cap` lists 2 texts, but the cell shows only 1"),
        (cell(TWO_PLOTS, fig_subcap="[A, B, C]"), "5: `fig-subcap` lists 3 texts"),
        (cell("1", output="maybe"), "6: `output` is true or false"),
        (cell("1", fig_cap="{a: b}"), "6: `fig-cap` must be text"),
        (cell("1", echo="true", fig_cap="a: b"), "7: this is not valid YAML"),
        (
            cell("1", fig_caption="A"),
            "6: there is no option 'fig-caption'. Did you mean 'fig-cap'?",
        ),
        (cell("1", caption="A"), "6: there is no option 'caption'"),
        (cell("1", tab_cap="A"), "6: there is no option 'tab-cap'"),
        (cell("1", lable="fig-a"), "6: there is no option 'lable'. Did you mean 'label'?"),
        (cell("1", warnings="true"), "6: there is no option 'warnings'"),
        (cell("", file="a.py"), "6: the option 'file' is not read"),
    ],
)
def test_an_option_that_would_lose_something_stops_the_build(notes, prose, said):
    done = notes(prose)
    assert done.status == 2
    assert done.err.startswith(f"h/en.md:{said}")


def test_quartos_options_for_layout_are_passed_over(notes):
    names = """cache classes code-fold code-line-numbers code-overflow code-summary column
        fig-align fig-asp fig-cap-location fig-format fig-height fig-link fig-pos fig-scap fig-width
        layout layout-align layout-ncol layout-valign message out-width output-location panel
        tbl-cap-location tbl-colwidths title"""
    assert notes(cell("1", **dict.fromkeys(names.split(), "1"))).err == ""
